#include "grid/regions.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "grid/grid.h"

namespace prowl {
namespace {

Cell corner_of(Cell chunk) { return {chunk.x * kChunkSide, chunk.y * kChunkSide}; }

std::uint32_t find_root(std::vector<std::uint32_t>& parent, std::uint32_t item) {
  while (parent[item] != item) item = parent[item] = parent[parent[item]];
  return item;
}

}  // namespace

RegionId Regions::of(Cell local) const {
  const Cell chunk = chunk_of(local);
  const Patch patch = patches_[chunk].of_cell[slot_of(local)];
  return patch == 0 ? kNoRegion : numbering_->region[index_of(*numbering_, chunk, patch)];
}

std::span<const RegionId> Regions::in_chunk(Cell chunk) const {
  return std::span(numbering_->region)
      .subspan(index_of(*numbering_, chunk, 1), patches_[chunk].count);
}

void Regions::repair(const Grid& grid, std::span<const Cell> chunks, bool links_changed) {
  bool changed = numbering_ == nullptr || links_changed;
  std::set<Cell> nearby;
  for (const Cell chunk : chunks) {
    Patches patches = flood(grid, chunk);
    changed |= patches.count != patches_[chunk].count;
    patches_.write(chunk) = std::move(patches);
    Rect{chunk - Cell{1, 1}, 3, 3}.for_each([&](Cell other) {
      if (patches_.extent().contains(other)) nearby.insert(other);
    });
  }
  for (const Cell chunk : nearby) {
    std::vector<Join> joins = find_joins(chunk);
    if (joins == joins_[chunk]) continue;
    joins_.write(chunk) = std::move(joins);
    changed = true;
  }
  if (changed || (!chunks.empty() && find_link_patches(grid) != numbering_->link_patches)) {
    numbering_ = std::make_shared<Numbering>(number(grid));
  }
}

Regions::Patches Regions::flood(const Grid& grid, Cell chunk) {
  const Cell corner = grid.bounds().origin + corner_of(chunk);
  const Cell room = grid.bounds().last() - corner + Cell{1, 1};
  const Rect area{corner, std::min(room.x, kChunkSide), std::min(room.y, kChunkSide)};

  Patches patches;
  const auto patch_at = [&](Cell cell) -> Patch& {
    return patches.of_cell[slot_of(cell - corner)];
  };
  std::vector<Cell> pending;
  area.for_each([&](Cell seed) {
    if (patch_at(seed) != 0 || !grid.is_open(seed)) return;
    const Patch patch = patch_at(seed) = ++patches.count;
    pending.push_back(seed);
    while (!pending.empty()) {
      const Cell cell = pending.back();
      pending.pop_back();
      for (const Direction direction : grid.moves(cell)) {
        const Cell next = grid.neighbor(cell, direction);
        if (area.contains(next) && patch_at(next) == 0) {
          patch_at(next) = patch;
          pending.push_back(next);
        } else if (!area.contains(next) || patch_at(next) != patch) {
          const Cell inside = next - corner;
          patches.exits.push_back(
              {patch, static_cast<std::int8_t>(inside.x), static_cast<std::int8_t>(inside.y)});
        }
      }
    }
  });
  return patches;
}

std::vector<Regions::Join> Regions::find_joins(Cell chunk) const {
  std::vector<Join> joins;
  for (const Exit& exit : patches_[chunk].exits) {
    const Cell to = corner_of(chunk) + Cell{exit.x, exit.y};
    const Join join{exit.from, patches_[chunk_of(to)].of_cell[slot_of(to)], chunk_of(to)};
    if (joins.empty() || joins.back() != join) joins.push_back(join);
  }
  std::ranges::sort(joins);
  return {joins.begin(), std::ranges::unique(joins).begin()};
}

std::uint32_t Regions::index_of(const Numbering& numbering, Cell chunk, Patch patch) const {
  return numbering.first_patch[(chunk.y * patches_.extent().width) + chunk.x] + patch - 1;
}

std::vector<Regions::Patch> Regions::find_link_patches(const Grid& grid) const {
  std::vector<Patch> patches;
  patches.reserve(2 * grid.link_steps().size());
  for (const LinkStep& step : grid.link_steps()) {
    for (const Cell end : {step.from, step.to}) {
      const Cell local = end - grid.bounds().origin;
      patches.push_back(patches_[chunk_of(local)].of_cell[slot_of(local)]);
    }
  }
  return patches;
}

Regions::Numbering Regions::number(const Grid& grid) const {
  Numbering numbering;
  std::uint32_t total = 0;
  patches_.extent().for_each([&](Cell chunk) {
    numbering.first_patch.push_back(total);
    total += patches_[chunk].count;
  });

  std::vector<std::uint32_t> parent(total);
  std::iota(parent.begin(), parent.end(), 0);
  const auto unite = [&](Cell chunk, const Join& join) {
    const auto a = find_root(parent, index_of(numbering, chunk, join.from));
    const auto b = find_root(parent, index_of(numbering, join.to_chunk, join.to));
    parent[std::max(a, b)] = std::min(a, b);
  };
  patches_.extent().for_each([&](Cell chunk) {
    for (const Join& join : joins_[chunk]) unite(chunk, join);
  });
  numbering.link_patches = find_link_patches(grid);
  const Cell origin = grid.bounds().origin;
  auto ends = numbering.link_patches.begin();
  for (const LinkStep& step : grid.link_steps()) {
    const Join join{ends[0], ends[1], chunk_of(step.to - origin)};
    if (join.from != 0 && join.to != 0) unite(chunk_of(step.from - origin), join);
    ends += 2;
  }

  // A root comes before the rest of its set, so its region is known by the time they need it.
  numbering.region.resize(total);
  for (std::uint32_t patch = 0; patch < total; ++patch) {
    const std::uint32_t root = find_root(parent, patch);
    numbering.region[patch] = root == patch ? ++numbering.count : numbering.region[root];
  }
  return numbering;
}

}  // namespace prowl
