#include "path/index/path_index.h"

#include <cmath>

#include "path/index/contraction.h"
#include "path/index/hub_labels.h"
#include "path/index/labeller.h"

namespace prowl {
namespace {

/// A label is at worst about as long as a line of subgoals across the map, as it is among scattered
/// walls and on rough ground.
bool may_have_room_for_labels(const SubgoalGraph& graph, std::size_t max_bytes) {
  constexpr std::size_t kMaxRoughCells = 6'000;
  constexpr std::int64_t kCellsPerScatteredSubgoal = 8;
  const bool is_cluttered =
      graph.size() * kCellsPerScatteredSubgoal > graph.mover().grid().bounds().area();
  const double worst = std::pow(graph.size(), 1.5) * sizeof(LabelEntry);
  return graph.rough_count() <= kMaxRoughCells &&
         worst <= (is_cluttered ? 1.5 : 6) * static_cast<double>(max_bytes);
}

Cost price_of(const MoverGrid& mover, TerrainId terrain) {
  return mover.can_enter(terrain) ? mover.costs_of(terrain).straight : kInfiniteCost;
}

bool has_same_prices(const MoverGrid& now, const MoverGrid& then) {
  const std::size_t count = std::min(now.grid().terrains().size(), then.grid().terrains().size());
  for (std::size_t i = 0; i < count; ++i) {
    const auto id = static_cast<TerrainId>(i);
    const bool is_on_both = now.grid().cells_of(id) > 0 && then.grid().cells_of(id) > 0;
    if (is_on_both && price_of(now, id) != price_of(then, id)) return false;
  }
  return now.size() == then.size();
}

}  // namespace

PathIndex PathIndex::build(std::shared_ptr<const MoverLayer> layer, std::size_t max_bytes,
                           SearchMeter& meter, Kind best) {
  PathIndex index(std::move(layer));
  const MoverGrid& mover = index.layer().mover();
  std::size_t rough_count = 0;
  for (const Kind kind : {Kind::hub_labels, Kind::hierarchy}) {
    auto graph = std::make_unique<SubgoalGraph>(mover, kind == Kind::hierarchy, meter);
    rough_count = graph->rough_count();
    if (kind < best || graph->bytes() > max_bytes) continue;
    const std::size_t room = max_bytes - graph->bytes();
    if (kind == Kind::hierarchy) {
      index.table_ = build_hierarchy(*graph, room, meter);
    } else if (may_have_room_for_labels(*graph, room)) {
      index.table_ = build_hub_labels(*graph, room, meter);
    }
    if (index.table_ == nullptr) continue;
    index.graph_ = std::move(graph);
    index.kind_ = kind;
    return index;
  }
  // They only slow a search that can jump.
  constexpr std::int64_t kCellsPerRoughCell = 32;
  if (std::cmp_greater(rough_count * kCellsPerRoughCell, mover.grid().bounds().area())) {
    index.landmarks_ = Landmarks::build(mover, max_bytes, meter);
  }
  if (index.landmarks_) index.kind_ = Kind::landmarks;
  return index;
}

std::size_t PathIndex::bytes() const {
  return (table_ ? graph_->bytes() + table_->bytes() : 0) + (landmarks_ ? landmarks_->bytes() : 0);
}

FittedIndex::FittedIndex(std::shared_ptr<const PathIndex> index, const MoverGrid& mover) {
  if (index == nullptr) return;
  const Grid& then = *index->layer().grid();
  fit(std::move(index), mover,
      [&](const auto& visit) { mover.grid().for_each_changed_cell(then, visit); });
}

FittedIndex::FittedIndex(std::shared_ptr<const PathIndex> index, const MoverGrid& mover,
                         const FittedIndex& earlier, const Grid& earlier_grid) {
  if (index == nullptr || index != earlier.index_ || !earlier.changes_) {
    *this = FittedIndex(std::move(index), mover);
    return;
  }
  const Grid& now = mover.grid();
  fit(std::move(index), mover, [&](const auto& visit) {
    std::vector<Cell> cells = *earlier.changes_;
    now.for_each_changed_cell(earlier_grid, [&](Cell cell) { cells.push_back(cell); });
    std::ranges::sort(cells, {}, [&](Cell cell) {
      const Cell local = cell - now.bounds().origin;
      return (std::uint64_t{pack(chunk_of(local))} << 32U) | pack(local);
    });
    std::for_each(cells.begin(), std::ranges::unique(cells).begin(), std::cref(visit));
  });
}

void FittedIndex::fit(std::shared_ptr<const PathIndex> index, const MoverGrid& mover,
                      const std::function<void(const std::function<void(Cell)>&)>& list_changes) {
  // Past this share of changed cells, an index is true but of little use.
  constexpr std::int64_t kCellsPerChange = 50;
  constexpr std::size_t kMaxSpoiledAreas = 64;
  constexpr std::size_t kMaxChangesToKeep = 512;
  if (!has_same_prices(mover, index->layer().mover())) return;
  const MoverGrid& indexed = index->layer().mover();
  const Grid& now = mover.grid();
  const Grid& then = indexed.grid();
  bool is_no_easier = true;
  std::int64_t changed = 0;
  const auto spoil = [&](Cell cell) {
    const auto chunk = [&](Cell of) { return chunk_of(of - now.bounds().origin); };
    if (spoiled_.empty() ||
        (chunk(spoiled_.back().origin) != chunk(cell) && spoiled_.size() < kMaxSpoiledAreas)) {
      spoiled_.push_back({cell});
    }
    spoiled_.back() = hull(spoiled_.back(), {cell});
  };
  changes_.emplace();
  list_changes([&](Cell cell) {
    if (now.terrain_id(cell) == then.terrain_id(cell) &&
        now.closed_edges(cell) == then.closed_edges(cell))
      return;
    if (changes_ && changes_->size() == kMaxChangesToKeep) changes_.reset();
    if (changes_) changes_->push_back(cell);
    const Cost rise =
        price_of(mover, now.terrain_id(cell)) - price_of(indexed, then.terrain_id(cell));
    is_no_easier &= rise >= 0 && (then.closed_edges(cell) - now.closed_edges(cell)).empty();
    if (rise == 0 && then.closed_edges(cell) == now.closed_edges(cell)) return;
    ++changed;
    spoil(cell);
  });
  if (now.link_table() != then.link_table()) {
    for (const LinkStep& link : now.link_steps().steps_not_in(then.link_steps())) {
      const LinkStep* old = cheapest_link(indexed, link.from, link.to);
      is_no_easier &=
          !mover.may_use(link) || (old != nullptr && indexed.cost_of(*old) <= mover.cost_of(link));
    }
    for (const LinkStep& link : then.link_steps().steps_not_in(now.link_steps())) {
      if (link.suits_size(mover.size())) spoil(link.from);
    }
  }
  if (is_no_easier && changed <= now.bounds().area() / kCellsPerChange) index_ = std::move(index);
}

}  // namespace prowl
