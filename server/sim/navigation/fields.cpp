#include "sim/navigation/fields.h"

#include "grid/distance.h"
#include "path/fields/dead_ends.h"
#include "sim/navigation/local_steps.h"
#include "sim/navigation/reach.h"
#include "sim/state/state_hasher.h"

namespace prowl {
namespace {

using FieldKind = FieldKey::Kind;

/// The room in a tick, in cells: for fields about players, about anything else, and for flow
/// fields.
constexpr std::array<std::int64_t, 3> kRoom = {24 << 20, 8 << 20, 8 << 20};
/// A flee field has two windows, and fills both.
constexpr int kFleeWeight = 4;
/// With more fields than this, only those that are asked for last.
constexpr std::size_t kMaxKept = 2'048;
constexpr std::size_t kAmpleSpares = 16;
constexpr std::size_t kMaxWorkspaces = 16;

Rect box_on_map(const Grid& grid, Cell center, int steps) {
  return *overlap(box_around(grid.topology(), {center}, steps), grid.bounds());
}

Rect area_of(const Grid& grid, const FieldKey& key) {
  if (key.kind == FieldKind::flee) {
    return FleeField::area_for(grid, {std::span(key.cells).first(key.count), key.steps});
  }
  return *overlap(grown({key.cells[0]}, Fields::kChaseRadius), grid.bounds());
}

Aim aim_of(const Bodies& bodies, const FieldKey& key) {
  if (key.kind == FieldKind::flow) return {{key.cells[0]}, key.steps};
  const MoverGrid& ground = bodies.movers.ground(key.other_mover);
  Cell ahead = key.cells[0];
  for (int step = 0; step < key.steps && ground.moves(ahead).has(key.direction); ++step) {
    ahead = bodies.grid->neighbor(ahead, key.direction);
  }
  return {{ahead, bodies.movers.size(key.other_mover)}, 1, Aim::Need::reach};
}

/// Adds the anchors that meet an aim.
void list_ends(const MoverGrid& ground, int size, const Aim& aim, std::vector<Cell>& ends) {
  const Grid& grid = ground.grid();
  box_on_map(grid, aim.goal.anchor, aim.span(size)).for_each([&](Cell cell) {
    if (ground.fits(cell) && aim.is_met(ground, {cell, size})) ends.push_back(cell);
  });
}

void build_flee(const Bodies& bodies, Field& field, Fields::Workspace& workspace) {
  const FieldKey& key = field.key;
  const auto threats = std::span(key.cells).first(key.count);
  const int size = bodies.movers.size(key.mover);
  for (const Cell threat : threats) {
    const Aim overlapping{{threat, bodies.movers.size(key.other_mover)}};
    list_ends(bodies.movers.ground(key.mover), size, overlapping, workspace.cells);
  }
  field.flee.build(bodies.movers.ground(key.mover), bodies.movers.ground(key.other_mover),
                   {threats, key.steps, workspace.cells}, workspace.flood);
}

void shun_leaders(const MoverGrid& ground, Field& field) {
  field.shunned.clear();
  if (field.key.count == 1) return;
  field.shunned = field.parent->shunned;
  for (Cell cell = field.key.cells[field.key.count - 1];;) {
    field.shunned.push_back(cell);
    const Choices downhill = descend(ground, field.parent->chase, cell, field.key.cells[0]);
    if (downhill.empty()) return;
    cell = cell_beyond(ground.grid(), cell, downhill.front());
  }
}

// Looking here, field by field, spares each reader a cache miss.
void refresh(const Bodies& bodies, Field& field, Fields::Workspace& workspace) {
  const bool flees = field.key.kind == FieldKind::flee;
  const auto is_known = [&](Cell cell) { return field.chase.knows(cell); };
  if (!field.is_built || (!flees && !std::ranges::all_of(field.wanted, is_known))) {
    Fields::build(bodies, field, workspace);
  }
  const auto is_beyond = [&](Cell cell) { return field.chase.levels()[cell] == kBeyond; };
  field.leads_all = field.key.kind == FieldKind::chase && field.key.steps == 0 &&
                    std::ranges::none_of(field.wanted, is_beyond);
}

}  // namespace

bool Fields::is_worth_keeping(const Field& field) const {
  if (field.used + 1 == bodies_.tick) return true;
  if (live_.size() > kMaxKept || bodies_.tick - field.used > Tick(bodies_.settings.tick_rate) / 2)
    return false;
  const auto cells = std::span(field.key.cells).first(field.key.count);
  return field.subject >= bodies_.count() ||
         std::ranges::find(cells, bodies_.cell[field.subject]) != cells.end();
}

void Fields::begin_tick() {
  const bool is_spoiled = std::exchange(epoch_, bodies_.movers.epoch()) != bodies_.movers.epoch();
  const bool is_edited = bodies_.last_revision != bodies_.grid->revision();
  const int margin = layer_margin(bodies_.grid->topology(), bodies_.movers.largest_size() + 1);
  for (std::size_t i = live_.size(); i-- > 0;) {
    live_[i]->wanted.clear();
    if (!is_spoiled && is_worth_keeping(*live_[i])) {
      const FieldKey& key = live_[i]->key;
      const int beyond = margin + (key.kind == FieldKind::flee ? DeadEnds::kMargin : 0);
      if (is_edited && bodies_.has_changed(grown(area_of(*bodies_.grid, key), beyond)))
        live_[i]->is_built = false;
      continue;
    }
    auto& spare = spare_[static_cast<std::size_t>(live_[i]->key.kind)];
    spare.push_back(std::move(live_[i]));
    swap_out(live_, i);
  }
  // What a burst took is given back a little at a time.
  for (auto& spare : spare_) {
    const std::size_t ample = live_.size() + kAmpleSpares;
    if (spare.size() > ample) *spare[bodies_.tick % (spare.size() - ample)] = {};
  }
  fill_table();
  room_ = kRoom;
}

void Fields::fill_table() {
  table_.assign(std::bit_ceil((4 * live_.size()) + 4), nullptr);
  for (const auto& field : live_) place_of(field->key) = field.get();
}

Field*& Fields::place_of(const FieldKey& key) {
  Digest digest;
  digest.add(key.cells[0]).add(key.cells[key.count - 1]);
  digest.add((std::uint64_t{static_cast<std::uint32_t>(key.steps)} << 8U) | key.mover);
  for (std::size_t place = digest.value() >> 40U;; ++place) {
    Field*& field = table_[place & (table_.size() - 1)];
    if (field == nullptr || field->key == key) return field;
  }
}

bool Fields::take_room(const FieldKey& key, bool is_about_player) {
  std::int64_t& room = room_[key.kind == FieldKind::flow ? 2 : (is_about_player ? 0 : 1)];
  if (room <= 0) return false;
  room -= area_of(*bodies_.grid, key).area() * (key.kind == FieldKind::flee ? kFleeWeight : 1);
  return true;
}

Field* Fields::ask(const FieldKey& key, std::uint32_t subject) {
  Field*& place = place_of(key);
  Field* field = place;
  if (field != nullptr && field->used == bodies_.tick) return field;
  const bool is_about_player = subject != kNobody && bodies_.driver[subject] != Driver::brain;
  if (!take_room(key, is_about_player || (key.is_pack && key.count > 1))) return nullptr;
  if (field == nullptr) {
    auto& spare = spare_[static_cast<std::size_t>(key.kind)];
    if (spare.empty()) spare.push_back(std::make_unique<Field>());
    field = place = live_.emplace_back(std::move(spare.back())).get();
    spare.pop_back();
    field->key = key;
    field->is_built = false;
    if (2 * live_.size() >= table_.size()) fill_table();
  }
  field->used = bodies_.tick;
  field->subject = subject;
  field->leader = kNobody;
  return field;
}

void Fields::build(ParallelFor& parallel) {
  read_.clear();
  for (const auto& field : live_) {
    if (!field->wanted.empty()) read_.push_back(field.get());
  }
  const std::size_t shares = std::min((read_.size() + 3) / 4, kMaxWorkspaces);
  if (workspaces_.size() < shares) workspaces_.resize(shares);
  for_each_index(parallel, shares, 1, [&](std::size_t share) {
    for (std::size_t i = share; i < read_.size(); i += shares) {
      refresh(bodies_, *read_[i], workspaces_[share]);
    }
  });
}

std::size_t Fields::bytes() const {
  std::size_t bytes = 0;
  for (const auto* fields : {&live_, spare_.data(), &spare_[1], &spare_[2]}) {
    for (const auto& field : *fields)
      bytes += sizeof(Field) + field->chase.bytes() + field->flee.bytes();
  }
  return bytes;
}

void Fields::build(const Bodies& bodies, Field& field, Workspace& workspace) {
  const FieldKey& key = field.key;
  field.is_built = true;
  workspace.cells.clear();
  if (key.kind == FieldKind::flee) return build_flee(bodies, field, workspace);
  const MoverGrid& ground = bodies.movers.ground(key.mover);
  const Aim aim = aim_of(bodies, key);
  field.aim = aim.goal.anchor;
  list_ends(ground, bodies.movers.size(key.mover), aim, workspace.cells);
  shun_leaders(ground, field);
  field.chase.build(ground,
                    {area_of(*bodies.grid, key), workspace.cells, field.wanted, field.shunned,
                     bodies.movers.is_even(key.mover)},
                    workspace.flood);
}

}  // namespace prowl
