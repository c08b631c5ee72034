#include "grid/layer/regions.h"

#include <algorithm>
#include <bit>

#include "grid/layer/region_repair.h"
#include "grid/layer/row_runs.h"
#include "grid/mover.h"

namespace prowl {
namespace {

/// The neighbours that a step leads to or comes from.
Directions ties_of(const LayerChunk& cells, int slot) {
  return cells.moves[slot] | cells.moves_into(slot);
}

}  // namespace

void RegionUpdate::note(const MoverGrid& mover, Cell chunk, const LayerChunk& cells) {
  const Grid& grid = mover.grid();
  const Rect area = cells_in_chunk(grid.bounds(), chunk);
  Regions::Patches patches = Regions::flood(grid, area, cells);
  patches.exits = Regions::find_exits(mover, area, cells, patches);
  const Regions::Patches& old = before_.patches_[chunk];
  if (patches.count != old.count || patches.exits != old.exits) {
    Cell latest = *touched_.insert(chunk).first;
    for (const std::span<const Regions::Exit> exits : {std::span(old.exits), {patches.exits}}) {
      for (const Regions::Exit& exit : exits) {
        const Cell beyond = chunk_of({exit.x, exit.y});
        if (std::exchange(latest, beyond) != beyond) touched_.insert(beyond);
      }
    }
  }
  now_.patches_.replace(chunk) = std::move(patches);
}

Regions RegionUpdate::finish() && {
  std::set<Cell> changed;
  for (const Cell chunk : touched_) {
    std::vector<Regions::Join> joins = now_.find_joins(chunk);
    if (joins == now_.joins_[chunk] &&
        now_.patches_[chunk].count == before_.patches_[chunk].count) {
      continue;
    }
    now_.joins_.replace(chunk) = std::move(joins);
    changed.insert(chunk);
  }
  if (!changed.empty()) RegionRepair(before_, now_, changed).run();
  return std::move(now_);
}

Regions::Patches Regions::flood(const Grid& grid, const Rect& area, const LayerChunk& cells) {
  Patches patches;
  if (!grid.topology().is_shifted() && cells.entries == nullptr) {
    patches.count = label_by_runs(cells.fits, grid.diagonals().rule, patches.of_cell);
    return patches;
  }
  const auto slot = [&](Cell cell) { return slot_of(cell - area.origin); };
  std::vector<Cell> pending;
  area.for_each([&](Cell seed) {
    if (patches.of_cell[slot(seed)] != 0 || !has_cell(cells.fits, seed - area.origin)) return;
    const Patch patch = patches.of_cell[slot(seed)] = ++patches.count;
    pending.push_back(seed);
    while (!pending.empty()) {
      const Cell cell = pending.back();
      pending.pop_back();
      for (const Direction direction : ties_of(cells, slot(cell))) {
        const Cell next = grid.neighbor(cell, direction);
        if (!area.contains(next) || patches.of_cell[slot(next)] != 0) continue;
        patches.of_cell[slot(next)] = patch;
        pending.push_back(next);
      }
    }
  });
  return patches;
}

std::vector<Regions::Exit> Regions::find_exits(const MoverGrid& mover, const Rect& area,
                                               const LayerChunk& cells, const Patches& patches) {
  const Grid& grid = mover.grid();
  std::vector<Exit> exits;
  const auto add = [&](Cell from, Cell to) {
    const Patch patch = patches.of_cell[slot_of(from - area.origin)];
    const auto [x, y] = to - grid.bounds().origin;
    if (patch != 0)
      exits.push_back({patch, static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)});
  };
  const int reach = grid.topology().step_reach();
  const Lanes sides = ~(~Lanes{0} << reach) | ~(~Lanes{0} >> reach);
  for (int y = 0; y < area.height; ++y) {
    const bool is_inland = y >= reach && y < kChunkSide - reach;
    for (Lanes rim = cells.fits[y] & (is_inland ? sides : ~Lanes{0}); rim != 0; rim &= rim - 1) {
      const Cell cell = area.origin + Cell{std::countr_zero(rim), y};
      for (const Direction direction : ties_of(cells, slot_of(cell - area.origin))) {
        const Cell next = grid.neighbor(cell, direction);
        if (!area.contains(next)) add(cell, next);
      }
    }
  }
  mover.for_each_link_end(area, [&](Cell end) {
    for (const LinkStep& link : grid.links_from(end)) {
      if (link.suits_size(mover.size())) add(end, link.to);
    }
    for (const LinkStep& link : grid.links_into(end)) {
      if (link.suits_size(mover.size())) add(end, link.from);
    }
  });
  return exits;
}

std::vector<Regions::Join> Regions::find_joins(Cell chunk) const {
  std::vector<Join> joins;
  for (const Exit& exit : patches_[chunk].exits) {
    const Cell to{exit.x, exit.y};
    const Join join{exit.from, patch_at(to), chunk_of(to)};
    // The exits at the left and the right of a chunk take turns.
    const auto recent = joins.end() - std::min<std::ptrdiff_t>(std::ssize(joins), 2);
    if (join.to != 0 && std::find(recent, joins.end(), join) == joins.end()) joins.push_back(join);
  }
  std::ranges::sort(joins);
  return {joins.begin(), std::ranges::unique(joins).begin()};
}

}  // namespace prowl
