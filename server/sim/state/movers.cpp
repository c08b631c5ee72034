#include "sim/state/movers.h"

#include <algorithm>

namespace prowl {

/// A layer in the making, on the revision that it has caught up with.
struct Movers::Work {
  std::shared_ptr<const Grid> grid;
  LayerBuilder builder;
};

std::optional<Movers::Id> Movers::twin_of(const Mover& mover, std::size_t count) const {
  if (mover.size == 1 && mover.terrains.empty()) return std::nullopt;  // the grid's layer will do
  for (std::size_t id = 0; id < count; ++id) {
    const Kind& kind = kinds_[id];
    if (kind.users > 0 && kind.schedule.due != Schedule::kNever && kind.mover.size == mover.size &&
        kind.mover.terrains == mover.terrains) {
      return static_cast<Id>(id);
    }
  }
  return std::nullopt;
}

void Movers::Kind::follow(const Kind& twin) {
  schedule.due = twin.schedule.due;
  layer = twin.layer;
  work = twin.work;
  if (layer != nullptr) ground = ground.with(*layer);
}

Tick Movers::due_after(std::uint64_t chunks, Tick tick) const {
  std::uint64_t sum = 0;
  std::uint64_t most = 0;
  for (const Kind& kind : kinds_) {
    if (kind.schedule.due <= tick || kind.schedule.due == Schedule::kNever) continue;
    sum += kind.schedule.chunks;
    most = std::max(most, (kind.schedule.due - tick) * kChunksPerTick);
  }
  return tick + ((std::min(sum, most) + chunks + kChunksPerTick - 1) / kChunksPerTick);
}

Movers::Kind Movers::make_kind(const std::shared_ptr<const Grid>& grid, const Mover& mover,
                               Tick tick) const {
  Kind made{mover, *MoverGrid::create(*grid, mover)};
  if (const auto twin = twin_of(mover, kinds_.size())) {
    made.follow(kinds_[*twin]);
    return made;
  }
  if (made.ground.is_on_foot()) {
    if (mover != Mover()) made.layer = std::make_shared<Layer>(grid->layer());
    return made;
  }
  made.work = std::make_shared<Work>(Work{grid, LayerBuilder(made.ground)});
  const auto chunks = static_cast<std::uint32_t>(made.work->builder.chunks_left());
  std::uint64_t all = chunks;
  for (const Kind& kind : kinds_) all += kind.schedule.chunks;
  made.schedule =
      all > kMaxChunks ? Schedule{Schedule::kNever} : Schedule{due_after(chunks, tick), chunks};
  return made;
}

Result<Movers::Id> Movers::share(const std::shared_ptr<const Grid>& grid, const Mover& mover,
                                 Tick tick) {
  auto kind = std::ranges::find(kinds_, mover, &Kind::mover);
  if (kind == kinds_.end()) {
    kind = std::ranges::find(kinds_, std::size_t{0}, &Kind::users);
    if (kind != kinds_.end()) ++epoch_;
  }
  if (kind == kinds_.end() && kinds_.size() == kMaxMovers) {
    return failure(Code::resource_exhausted,
                   "mover: the world is at its limit of {} different ones", kMaxMovers);
  }
  if (kind == kinds_.end()) {
    kind = kinds_.insert(kind, make_kind(grid, mover, tick));
  } else if (kind->users == 0) {
    *kind = make_kind(grid, mover, tick);
  }
  ++kind->users;
  return static_cast<Id>(kind - kinds_.begin());
}

void Movers::restore(const std::shared_ptr<const Grid>& grid, std::span<const Mover> movers,
                     std::span<const Schedule> schedules, std::span<const Id> users, Tick tick) {
  std::vector<std::size_t> counts(movers.size());
  for (const Id id : users) ++counts[id];
  for (std::size_t id = 0; id < movers.size(); ++id) {
    if (counts[id] == 0) {
      kinds_.push_back({movers[id], *MoverGrid::create(*grid, movers[id])});
      continue;
    }
    Kind& kind = kinds_.emplace_back(make_kind(grid, movers[id], tick));
    kind.users = counts[id];
    if (schedules.empty()) continue;
    kind.schedule = schedules[id];
    if (const auto twin = twin_of(kind.mover, id); twin && schedule(id).due != Schedule::kNever) {
      kind.follow(kinds_[*twin]);
      continue;
    }
    if (kind.schedule.due <= tick || kind.work != nullptr) continue;
    kind.layer = nullptr;
    kind.work = std::make_shared<Work>(Work{grid, LayerBuilder(kind.ground)});
  }
}

void Movers::release(Id id, const std::shared_ptr<const Grid>& grid, Tick tick) {
  Kind& kind = kinds_[id];
  if (--kind.users > 0) return;
  const auto twin = twin_of(kind.mover, kinds_.size());
  if (twin) kinds_[*twin].schedule.chunks += kind.schedule.chunks;
  const bool makes_room = !twin && kind.schedule.chunks > 0;
  kind = {kind.mover, *MoverGrid::create(*grid, kind.mover)};
  for (Kind& other : kinds_) {
    if (!makes_room || other.schedule.due != Schedule::kNever) continue;
    const std::size_t users = other.users;
    other = make_kind(grid, other.mover, tick);
    other.users = users;
  }
}

// An edit removes no terrain, so every mover stays valid.
Movers Movers::on(const std::shared_ptr<const Grid>& grid, std::span<const GridChange> changes,
                  Tick tick) const {
  Movers moved = *this;
  std::size_t room = kChunksPerEdit;
  for (Kind& kind : moved.kinds_) {
    MoverGrid ground = *MoverGrid::create(*grid, kind.mover);
    if (ground.cheapest_steps() != kind.ground.cheapest_steps() ||
        grid->link_steps().empty() != kind.ground.grid().link_steps().empty()) {
      ++moved.epoch_;
    }
    const auto twin = moved.twin_of(kind.mover, &kind - moved.kinds_.data());
    if (twin && kind.layer != nullptr) {
      kind.ground = std::move(ground);
      kind.follow(moved.kinds_[*twin]);
      continue;
    }
    if (kind.layer != nullptr && ground.is_on_foot()) {
      kind.layer = std::make_shared<Layer>(grid->layer());
    } else if (kind.layer != nullptr) {
      LayerBuilder repair(ground, *kind.layer, changes);
      if (repair.chunks_left() <= room) {
        room -= repair.chunks_left();
        kind.layer = std::make_shared<Layer>(std::move(repair).finish(ground));
      } else {
        kind.layer = nullptr;
        kind.schedule.due = moved.due_after(repair.chunks_left(), tick);
        kind.work = std::make_shared<Work>(Work{grid, std::move(repair)});
      }
    }
    kind.ground = kind.layer != nullptr ? ground.with(*kind.layer) : std::move(ground);
  }
  return moved;
}

// Edits add to a layer's work and do not put off its tick, so what is left is spread over the ticks
// that remain.
void Movers::begin_tick(const std::shared_ptr<const Grid>& grid, Tick tick) {
  Kind* next = nullptr;
  for (Kind& kind : kinds_) {
    if (kind.schedule.due == Schedule::kNever) kind.work = nullptr;
    if (kind.work == nullptr) continue;
    if (const auto twin = twin_of(kind.mover, &kind - kinds_.data())) {
      kind.follow(kinds_[*twin]);
      continue;
    }
    Work& work = *kind.work;
    if (work.grid != grid) {
      work.builder.catch_up(kind.ground, grid->changes_since(*work.grid));
      work.grid = grid;
    }
    if (kind.schedule.due > tick) {
      if (next == nullptr || kind.schedule.due < next->schedule.due) next = &kind;
      continue;
    }
    kind.layer = std::make_shared<Layer>(
        kind.ground.is_on_foot() ? grid->layer() : std::move(work.builder).finish(kind.ground));
    kind.ground = kind.ground.with(*kind.layer);
    kind.work = nullptr;
  }
  if (next == nullptr) return;
  LayerBuilder& builder = next->work->builder;
  const std::size_t share = builder.chunks_left() / (next->schedule.due - tick + 1);
  builder.advance(next->ground, std::max<std::size_t>(share, kChunksPerTick));
}

bool Movers::can_enter_any(const TerrainSet& terrains) const {
  return std::ranges::any_of(kinds_, [&](const Kind& kind) {
    for (std::size_t id = 0; id < kind.ground.grid().terrains().size(); ++id) {
      if (kind.users > 0 && terrains[id] && kind.ground.can_enter(static_cast<TerrainId>(id)))
        return true;
    }
    return false;
  });
}

int Movers::largest_size() const {
  int size = 1;
  for (const Kind& kind : kinds_) size = std::max(size, kind.users > 0 ? kind.mover.size : 1);
  return size;
}

std::size_t Movers::bytes() const {
  std::size_t chunks = 0;
  for (const Kind& kind : kinds_) {
    if (kind.layer == nullptr || twin_of(kind.mover, &kind - kinds_.data())) continue;
    chunks += kind.layer->chunks_apart_from(kind.ground.grid().layer());
  }
  return chunks * Layer::kBytesPerChunk;
}

std::size_t Movers::bytes_of_earlier(const Grid& grid, Id id, const Layer* layer) const {
  const Kind& now = kinds_[id];
  std::size_t chunks = grid.layer().chunks_apart_from(now.ground.grid().layer());
  if (layer != nullptr)
    chunks += layer->chunks_apart_from(now.layer != nullptr ? *now.layer : grid.layer());
  return chunks * Layer::kBytesPerChunk;
}

}  // namespace prowl
