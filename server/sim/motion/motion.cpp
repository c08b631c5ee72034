#include "sim/motion/motion.h"

#include <numeric>

#include "base/text.h"
#include "path/prefetch.h"
#include "sim/motion/parts.h"
#include "sim/navigation/reach.h"

namespace prowl {
namespace {

constexpr int kMaxStacking = 255;
constexpr double kMaxPathBudget = 1e9;

std::optional<Cell> find_refuge(const MoverGrid& before, const MoverGrid& after, Cell from,
                                const HasRoom& has_room, bool passes_walls) {
  const auto near = nearest_refuge(before, after, from, has_room);
  return near || !passes_walls ? near : nearest_room(after, from, has_room);
}

/// A link rests on both its ends, so a change at one is logged at the other too.
void log_change(Bodies& bodies, const GridChange& change) {
  const Grid& grid = *bodies.grid;
  const bool eases = change.opens_a_way || bodies.movers.can_enter_any(change.terrains);
  bodies.changes.add({grid.revision(), change.area, eases});
  std::optional<Rect> far_ends;
  const Rect near =
      grown(change.area, layer_margin(grid.topology(), bodies.movers.largest_size() - 1));
  grid.for_each_link_end(near, [&](Cell end) {
    for (const LinkStep& link : grid.links_into(end))
      far_ends = hull(far_ends.value_or(Rect{link.from}), {link.from});
  });
  if (far_ends) bodies.changes.add({grid.revision(), *far_ends, eases});
}

}  // namespace

Status check_motion(const Grid& grid, const MotionSettings& settings) {
  if (settings.continuous && grid.topology().is_shifted()) {
    return invalid("continuous: the map is {}, and must be square or isometric",
                   name_of(grid.topology().shape(), kShapeNames));
  }
  PROWL_TRY(check_range(settings.tick_rate, 1, 1'000).at("tick_rate"));
  PROWL_TRY(check_range(settings.stacking, 1, kMaxStacking).at("stacking"));
  return check_range(static_cast<double>(settings.path_budget), 1, kMaxPathBudget)
      .at("path_budget");
}

Motion::Motion(std::shared_ptr<const Grid> grid, const MotionSettings& settings)
    : parts_(std::make_unique<Parts>(std::move(grid), settings)) {}
Motion::Motion(Motion&& other) noexcept = default;
Motion& Motion::operator=(Motion&& other) noexcept = default;
Motion::~Motion() = default;

Status Motion::add(const BodySpec& spec, bool insists) {
  Bodies& bodies = parts_->bodies;
  const MoverGrid ground = PROWL_TRY(MoverGrid::create(*bodies.grid, spec.mover).at("mover"));
  PROWL_TRY(check_round_body(spec));
  Spot spot = PROWL_TRY(find_spot(ground, spec.cell, spec.position, is_object(spec.driver)));
  const HasRoom has_room = parts_->room_for(ground, kNobody);
  if (spec.driver == Driver::brain && !has_room(spot.cell)) {
    const auto near = spec.or_nearby || insists
                          ? find_refuge(ground, ground, spot.cell, has_room, insists)
                          : std::nullopt;
    if (!near) return taken(ground.grid(), spot.cell);
    spot = {*near, middle_of(*near)};
  }
  const Movers::Id mover = PROWL_TRY(bodies.movers.share(bodies.grid, spec.mover, bodies.tick));
  bodies.add(spec, mover, spot.cell, spot.position);
  parts_->navigator.add();
  parts_->dodging.add();
  parts_->running_hash.add();
  if (parts_->tiles) parts_->tiles->add();
  if (parts_->continuous) parts_->continuous->add(spec);
  return {};
}

void Motion::remove(std::size_t index) {
  if (parts_->tiles) parts_->tiles->remove(index);
  parts_->bodies.remove(index);
  parts_->navigator.remove(index);
  parts_->dodging.remove(index);
  parts_->running_hash.remove(index);
  if (parts_->continuous) parts_->continuous->remove(index);
}

std::vector<std::uint32_t> Motion::Parts::bodies_at(std::span<const GridChange> changes) const {
  std::int64_t cells = 0;
  for (const GridChange& change : changes) cells += change.area.area();
  std::vector<std::uint32_t> found;
  if (std::cmp_greater(cells, bodies.count())) {  // then a look at every body costs less
    found.resize(bodies.count());
    std::iota(found.begin(), found.end(), 0);
    return found;
  }
  const int margin = layer_margin(bodies.grid->topology(), bodies.movers.largest_size());
  for (const GridChange& change : changes) {
    if (continuous)
      bodies.for_each_near(grown(change.area, margin),
                           [&](std::uint32_t i) { found.push_back(i); });
    if (tiles) change.area.for_each([&](Cell cell) { tiles->list_holders(cell, found); });
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

// A player that the game moves stays where the game put it.
Status Motion::set_grid(std::shared_ptr<const Grid> edited, bool insists) {
  Bodies& bodies = parts_->bodies;
  const std::vector<GridChange> changes = edited->changes_since(*bodies.grid);
  Movers movers = bodies.movers.on(edited, changes, bodies.tick);
  std::vector<std::pair<std::size_t, Cell>> evicted;  // and from where
  for (const std::size_t i : parts_->bodies_at(changes)) {
    const MoverGrid& after = movers.ground(bodies.mover[i]);
    const Cell cell = bodies.cell[i];
    if (is_placed(bodies.driver[i]) || after.fits(cell)) continue;
    const auto refuge =
        find_refuge(bodies.ground(i), after, cell, parts_->room_for(after, i), insists);
    if (!refuge) {
      for (const auto& [index, from] : evicted) parts_->shift(index, from);
      return failure(Code::failed_precondition,
                     "the edit would bury entity {} at {} with no free cell near; remove it first",
                     number(bodies.id[i]), edited->levels().own(cell));
    }
    evicted.emplace_back(i, cell);
    parts_->shift(i, *refuge);
  }
  bodies.movers = std::move(movers);
  bodies.grid = std::move(edited);
  for (const auto& [i, from] : evicted) {
    parts_->displace(i, {bodies.cell[i], middle_of(bodies.cell[i])});
  }
  for (const GridChange& change : changes) log_change(bodies, change);
  displacements_ += evicted.size();
  return {};
}

Status Motion::apply(std::size_t index, const MovePlayer& move) {
  Bodies& bodies = parts_->bodies;
  if (bodies.driver[index] == Driver::brain) {
    return failure(Code::failed_precondition, "id: {} is an NPC, and only its brain moves it",
                   number(bodies.id[index]));
  }
  const Spot spot = PROWL_TRY(
      find_spot(bodies.ground(index), move.cell, move.position, is_object(bodies.driver[index])));
  if (parts_->tiles ? spot.cell == bodies.cell[index] : spot.position == position(index)) return {};
  if (parts_->continuous) parts_->continuous->set_previous(index, position(index));
  report_move(bodies, index, spot, move.ticks);
  parts_->shift(index, spot.cell);
  parts_->forget_way(index);
  return {};
}

Status Motion::apply(std::size_t index, const Teleport& teleport, bool insists) {
  PROWL_TRY(check_npc(parts_->bodies, index));
  const MoverGrid& ground = parts_->bodies.ground(index);
  Spot spot = PROWL_TRY(find_spot(ground, teleport.cell, teleport.position));
  if (const HasRoom has_room = parts_->room_for(ground, index); !has_room(spot.cell)) {
    if (!insists) return taken(ground.grid(), spot.cell);
    const Cell near =
        find_refuge(ground, ground, spot.cell, has_room, true).value_or(cells()[index]);
    spot = {near, middle_of(near)};
  }
  parts_->displace(index, spot);
  return {};
}

Status Motion::apply(std::size_t index, const KnockBack& knock_back) {
  Bodies& bodies = parts_->bodies;
  PROWL_TRY(check_npc(bodies, index));
  PROWL_TRY(check_knock_back(*bodies.grid, bodies.cell[index], knock_back));
  const HasRoom has_room = parts_->room_for(bodies.ground(index), index);
  const Vec2 end = parts_->continuous ? parts_->continuous->knocked_to(index, knock_back)
                                      : middle_of(knocked_to(bodies, index, knock_back, has_room));
  parts_->displace(index, {cell_under(end), end});
  if (bodies.tick + knock_back.stun_ticks > bodies.effects[index].stunned_until) {
    afflict_body(bodies, index, {.effect = Effect::stun, .ticks = knock_back.stun_ticks});
  }
  return {};
}

Status Motion::apply(std::size_t index, const Afflict& afflict) {
  PROWL_TRY(check_npc(parts_->bodies, index));
  PROWL_TRY(check_affliction(afflict));
  afflict_body(parts_->bodies, index, afflict);
  return {};
}

// Another may have followed it into the cell that it left.
Status Motion::apply(std::size_t index, const Veto& veto) {
  const Bodies& bodies = parts_->bodies;
  PROWL_TRY(check_npc(bodies, index));
  PROWL_TRY(check_veto(bodies, index, veto));
  const MoverGrid& ground = bodies.ground(index);
  const HasRoom has_room = parts_->room_for(ground, index);
  const Cell from = bodies.last_move[index].from;
  const auto back = nearest_refuge(ground, ground, from, [&](Cell cell) {
    return (cell == from || cell != bodies.cell[index]) && has_room(cell);
  });
  if (!back) {
    return failure(Code::failed_precondition, "id: {} came from {}, and no cell near that is free",
                   number(bodies.id[index]), bodies.grid->levels().own(from));
  }
  const bool is_exact = parts_->continuous && *back == from;
  parts_->displace(index,
                   {*back, is_exact ? parts_->continuous->previous(index) : middle_of(*back)});
  return {};
}

Status Motion::apply(const Hazard& hazard) {
  return parts_->dodging.hazards().apply(*parts_->bodies.grid, hazard);
}

const std::vector<Cell>& Motion::cells() const { return parts_->bodies.cell; }

Cell Motion::cell_as_sensed(std::size_t index) const {
  const Bodies& bodies = parts_->bodies;
  const LastMove& last_move = bodies.last_move[index];
  const Tick first = bodies.tick + (is_placed(bodies.driver[index]) ? 1 : 0);
  return last_move.began != 0 && last_move.began >= first ? last_move.from : bodies.cell[index];
}

const BodyNews& Motion::news() const { return parts_->bodies.news; }

const SpatialIndex& Motion::nearby() const { return parts_->bodies.nearby; }

Vec2 Motion::position(std::size_t index) const {
  const Bodies& bodies = parts_->bodies;
  return bodies.settings.continuous ? bodies.position[index] : middle_of(bodies.cell[index]);
}

Vec2 Motion::facing(std::size_t index) const { return parts_->bodies.facing[index]; }
const Mover& Motion::mover(std::size_t index) const {
  return parts_->bodies.movers.mover(parts_->bodies.mover[index]);
}

MoveStatus Motion::move_status(std::size_t index) const {
  const Bodies& bodies = parts_->bodies;
  MoveStatus move_status = bodies.move_status[index];
  if (move_status.hopeless && bodies.changes.eases_since(bodies.last_revision))
    move_status.hopeless.reset();
  return move_status;
}

const MoveStatus& Motion::status_in_tick(std::size_t index) const {
  return parts_->bodies.move_status[index];
}

void Motion::prefetch_status(std::size_t index) const { prefetch_all_of(status_in_tick(index)); }

bool Motion::has_changed(const Rect& area) const { return parts_->bodies.has_changed(area); }

std::size_t Motion::navigation_bytes() const {
  return parts_->bodies.movers.bytes() + parts_->navigator.bytes();
}

int Motion::anchor_slack() const { return 2 * (parts_->bodies.movers.largest_size() - 1); }

int Motion::steps_between(std::size_t from, std::size_t to) const {
  const Bodies& bodies = parts_->bodies;
  const int steps = steps_apart(*bodies.grid, {bodies.cell[from], bodies.size(from)},
                                {bodies.cell[to], bodies.size(to)});
  return steps > 1 && parts_->continuous && parts_->continuous->puller().touch(from, to) ? 1
                                                                                         : steps;
}

bool Motion::goes_by_cells(std::size_t from, std::size_t to) const {
  if (!parts_->continuous) return true;
  const Bodies& bodies = parts_->bodies;
  const int steps = steps_apart(*bodies.grid, {bodies.cell[from], bodies.size(from)},
                                {bodies.cell[to], bodies.size(to)});
  return steps > 1 && !parts_->continuous->puller().may_touch(from, to);
}

bool Motion::can_reach(std::size_t from, std::size_t to) const {
  const Bodies& bodies = parts_->bodies;
  const StringPuller* puller = parts_->continuous ? &parts_->continuous->puller() : nullptr;
  if (puller != nullptr && puller->touch(from, to)) return true;
  return is_in_reach(bodies.ground(from), {bodies.cell[from], bodies.size(from)},
                     {bodies.cell[to], bodies.size(to)}) &&
         (puller == nullptr || !puller->can_close_on(from, to));
}

std::vector<Cell> Motion::way_ahead(std::size_t index, const MoveRequest& request,
                                    std::size_t max_cells) const {
  return parts_->navigator.way_ahead(index, request, max_cells);
}

}  // namespace prowl
