#include "runtime/interest/sector_index.h"

#include <algorithm>
#include <span>

namespace prowl {
namespace {

/// About what an edit adds to the grid before it, which older frames keep alive.
constexpr std::size_t kBytesPerRevision = std::size_t{64} << 10U;

}  // namespace

SectorIndex::SectorIndex(const FramePtr& keyframe, std::size_t max_ticks)
    : max_ticks_(max_ticks), layout_(keyframe->grid->bounds()), members_(layout_.count()) {
  records_.reserve(keyframe->entered.size());
  push(keyframe, keyframe->grid);
}

void SectorIndex::push(const FramePtr& delta, const std::shared_ptr<const Grid>& grid) {
  auto frame = std::make_shared<SectorFrame>(SectorFrame{delta, layout_});
  if (!entries_.empty()) frame->sectors = latest()->sectors;
  frame->sectors.resize(layout_.count());
  frame->grid = grid != nullptr ? grid : latest()->grid;
  apply(*delta, frame->next_event);

  Entry entry{frame, delta->bytes() + std::span(frame->sectors).size_bytes()};
  if (!entries_.empty()) entry.earlier = latest();
  if (!delta->edits.empty()) entry.bytes += kBytesPerRevision;
  for (const std::uint32_t index : rehouse()) {
    const Sector& sector = *(frame->sectors[index] = build_sector(index, delta->tick));
    entry.bytes += sizeof sector + std::span(sector.residents).size_bytes() +
                   std::span(sector.cells).size_bytes() + std::span(sector.deltas).size_bytes() +
                   std::span(sector.departures).size_bytes();
  }
  entry.origins.reserve(touched_.size());
  for (Record* record : touched_) {
    const EntityId id = record->state.id;
    entry.origins.push_back({id, record->delta.from});
    record->is_touched = false;
    if (!record->is_present) records_.erase(id);
  }
  touched_.clear();

  entry.bytes += std::span(entry.origins).size_bytes();
  bytes_ += entry.bytes;
  entries_.push_back(std::move(entry));
  trim_to(kMaxBytes);
}

void SectorIndex::trim_to(std::size_t max_bytes) {
  while (entries_.size() > 1 && (entries_.size() > max_ticks_ || bytes_ > max_bytes)) {
    bytes_ -= entries_.front().bytes;
    entries_.pop_front();
  }
}

std::shared_ptr<const SectorFrame> SectorIndex::find_delta(Tick tick) const {
  const Tick first = entries_.front().frame->whole->tick;
  if (tick < first || tick - first >= entries_.size()) return nullptr;
  const auto& frame = entries_[tick - first].frame;
  return frame->whole->is_keyframe() ? nullptr : frame;
}

std::shared_ptr<const SectorFrame> SectorIndex::find_earlier(Tick tick) const {
  return entries_[tick - entries_.front().frame->whole->tick].earlier;
}

// The first later frame that touched the entity says where it had been.
std::optional<Cell> SectorIndex::locate(EntityId id, Tick tick) {
  for (std::size_t i = tick + 1 - entries_.front().frame->whole->tick; i < entries_.size(); ++i) {
    std::vector<Origin>& origins = entries_[i].origins;
    if (!std::exchange(entries_[i].is_sorted, true)) std::ranges::sort(origins, {}, &Origin::id);
    const auto origin = std::ranges::lower_bound(origins, id, {}, &Origin::id);
    if (origin != origins.end() && origin->id == id) return origin->from;
  }
  const auto record = records_.find(id);
  return record == records_.end() ? std::nullopt : std::optional(record->second.state.cell);
}

SectorIndex::Record& SectorIndex::touch(EntityId id) {
  Record& record = records_[id];
  if (!std::exchange(record.is_touched, true)) {
    record.state.id = id;
    record.delta = {record.is_present ? std::optional(record.state.cell) : std::nullopt};
    touched_.push_back(&record);
  }
  return record;
}

void SectorIndex::apply(const Frame& frame, std::vector<std::uint32_t>& next_event) {
  for (const EntityId id : frame.left) {
    Record& record = touch(id);
    record.is_present = false;
    record.delta.left = true;
  }
  for (const EntityState& entity : frame.entered) {
    Record& record = touch(entity.id);
    record.state = entity;
    record.move_ends = frame.tick + entity.move.ticks_left;
    record.is_present = record.delta.entered = true;
  }
  for (const Move& move : frame.moves) {
    Record& record = touch(move.id);
    if (!record.delta.entered)
      record.state.move = {record.state.cell, move.ticks, 0, record.state.offset};
    record.move_ends = frame.tick + move.ticks;
    record.state.facing = move.facing;
    record.state.cell = move.to;
    record.state.offset = move.offset;
    record.delta.moved = true;
    record.delta.move_ticks = move.ticks;
  }
  for (const DecisionChange& change : frame.decisions) {
    Record& record = touch(change.id);
    record.state.decision = change.decision;
    record.delta.decided = true;
  }
  for (const EntityState& entity : frame.updated) {
    Record& record = touch(entity.id);
    record.state.facing = entity.facing;
    record.state.appearance = entity.appearance;
    record.delta.updated = true;
  }
  for (const EntityId id : frame.stopped) touch(id).delta.stopped = true;
  next_event.resize(frame.events.size());
  for (auto i = static_cast<std::uint32_t>(frame.events.size()); i-- > 0;) {
    next_event[i] = std::exchange(touch(frame.events[i].id).delta.first_event, i);
  }
}

// Adds the touched to their new sectors, and lists the sectors to build again.
std::vector<std::uint32_t> SectorIndex::rehouse() {
  std::vector<std::uint32_t> changed;
  std::vector<bool> is_listed(layout_.count());
  const auto list = [&](std::uint32_t index) {
    if (!is_listed[index]) changed.push_back(index);
    is_listed[index] = true;
  };
  for (Record* record : touched_) {
    const std::optional<Cell>& from = record->delta.from;
    if (from) list(layout_.index_of(*from));
    if (!record->is_present) continue;
    const std::uint32_t home = layout_.index_of(record->state.cell);
    if (from && layout_.index_of(*from) == home) continue;
    list(home);
    members_[home].push_back(record);
  }
  return changed;
}

std::shared_ptr<const Sector> SectorIndex::build_sector(std::uint32_t index, Tick tick) {
  auto sector = std::make_shared<Sector>();
  sector->bounds = layout_.bounds_of(index);
  sector->tick = tick;
  std::vector<Record*>& members = members_[index];
  std::erase_if(members, [&](const Record* record) {
    const auto cell = record->is_present ? std::optional(record->state.cell) : std::nullopt;
    if (cell && sector->bounds.contains(*cell)) return false;
    sector->departures.push_back({record->state.id, cell, record->delta});
    return true;
  });
  const auto quiet = std::ranges::partition(members, &Record::is_touched);
  sector->residents.reserve(members.size());
  sector->cells.reserve(members.size());
  sector->deltas.reserve(members.size() - quiet.size());
  for (const Record* record : members) {
    sector->residents.push_back(record->state);
    sector->residents.back().move.ticks_left =
        static_cast<std::uint32_t>(std::max(record->move_ends, tick) - tick);
    sector->cells.push_back(record->state.cell);
    if (record->is_touched) sector->deltas.push_back(record->delta);
  }
  return sector;
}

}  // namespace prowl
