#include "path/index/landmarks.h"

#include <map>

#include "path/search/bucket_queue.h"
#include "path/search/flood_guide.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxGroups = 4;
constexpr std::size_t kTablesPerGroup = 8;

/// The cell of each region that scores highest. Regions lie apart, so each has landmarks of its own
/// in the same tables.
template <class Score>
std::vector<Cell> best_of_each_region(const MoverGrid& mover, Score score) {
  const Rect& bounds = mover.grid().bounds();
  std::map<RegionId, std::pair<Cost, Cell>> best;
  auto latest = best.end();
  bounds.for_each([&](Cell cell) {
    if (mover.layer()->moves(cell - bounds.origin).empty()) return;
    const RegionId region = mover.regions()->of(cell - bounds.origin);
    if (latest == best.end() || latest->first != region)
      latest = best.try_emplace(region, -1, cell).first;
    latest->second = std::max(latest->second, {score(cell), cell});
  });
  std::vector<Cell> cells;
  cells.reserve(best.size());
  for (const auto& [region, scored] : best) cells.push_back(scored.second);
  return cells;
}

/// Finds the cost of every cell, row by row, from the nearest of some or to it.
class WholeFlood {
 public:
  WholeFlood(const MoverGrid& mover, SearchMeter& meter)
      : mover_(mover), grid_(mover.grid()), meter_(meter) {}

  std::span<const Cost> from(std::span<const Cell> sources) {
    return run(sources, [this](Cell cell, Cost g) {
      for (const Direction direction : mover_.moves(cell)) {
        const Cell next = grid_.neighbor(cell, direction);
        offer(next, g + mover_.step_cost(next, direction));
      }
      for (const LinkStep& link : grid_.links_from(cell)) {
        if (mover_.can_take(link)) offer(link.to, g + mover_.cost_of(link));
      }
    });
  }

  std::span<const Cost> to(std::span<const Cell> sinks) {
    return run(sinks, [this](Cell cell, Cost g) {
      for (const Direction direction : mover_.moves_into(cell)) {
        offer(grid_.neighbor(cell, direction), g + mover_.step_cost(cell, direction));
      }
      for (const LinkStep& link : grid_.links_into(cell)) {
        if (mover_.may_use(link) && mover_.fits(link.from))
          offer(link.from, g + mover_.cost_of(link));
      }
    });
  }

  /// The greatest cost of the latest flood, roughly.
  Cost furthest() const { return furthest_; }

 private:
  struct Offer {
    Cost g;
    Cell cell;
  };

  template <class Expand>
  std::span<const Cost> run(std::span<const Cell> seeds, Expand expand) {
    costs_.assign(grid_.bounds().area(), kMaxPathCost);
    queue_.begin(whole_bits_of(mover_.cheapest_steps().straight), 0);
    for (const Cell seed : seeds) offer(seed, 0);
    while (queue_.has_item()) {
      const auto [g, cell] = queue_.pop();
      if (g != costs_[grid_.bounds().number_of(cell)]) continue;
      meter_.step();
      furthest_ = g;
      expand(cell, g);
    }
    return costs_;
  }

  void offer(Cell cell, Cost g) {
    Cost& known = costs_[grid_.bounds().number_of(cell)];
    if (g >= known) return;
    known = g;
    queue_.push(g, {g, cell});
  }

  const MoverGrid& mover_;
  const Grid& grid_;
  SearchMeter& meter_;
  std::vector<Cost> costs_;
  BucketQueue<Offer> queue_;
  Cost furthest_ = 0;
};

}  // namespace

// Each landmark is the cell that is furthest from those before it.
std::optional<Landmarks> Landmarks::build(const MoverGrid& mover, std::size_t max_bytes,
                                          SearchMeter& meter) {
  const Rect& bounds = mover.grid().bounds();
  // With fewer than all, a search is slower than one that a flood guides.
  const bool may_flood = FloodGuide::may_suit(mover.grid(), mover.layer()->cost_floor());
  const std::size_t fewest_groups = may_flood ? kMaxGroups : 1;
  const std::size_t per_cell = max_bytes / bounds.area();
  if (per_cell < sizeof(Cost) + (fewest_groups * sizeof(Heights))) return std::nullopt;
  Landmarks made(bounds, std::min(kMaxGroups, (per_cell - sizeof(Cost)) / sizeof(Heights)));

  WholeFlood flood(mover, meter);
  const std::span<const Cost> first =
      flood.from(best_of_each_region(mover, [](Cell) { return Cost{0}; }));
  std::vector<Cell> cells =
      best_of_each_region(mover, [&](Cell cell) { return first[bounds.number_of(cell)]; });
  for (std::size_t table = 0; table < made.groups_ * kTablesPerGroup; table += 2) {
    const std::span<const Cost> outward = flood.from(cells);
    if (table == 0) made.unit_bits_ = whole_bits_of((flood.furthest() / UINT16_MAX) + 1) + 1;
    made.set_heights(table, outward);
    made.set_heights(table + 1, flood.to(cells));
    cells = best_of_each_region(mover, [&](Cell cell) {
      const Heights* const heights = made.heights_of(bounds.number_of(cell));
      Cost nearest = UINT16_MAX;
      for (std::size_t i = 0; i <= table; i += 2) {
        nearest = std::min<Cost>(nearest, heights[i / kTablesPerGroup][i % kTablesPerGroup]);
      }
      return nearest;
    });
  }
  return made;
}

// A cost past the top of the scale is cut off there, which weakens a bound but leaves it true.
void Landmarks::set_heights(std::size_t table, std::span<const Cost> costs) {
  for (std::size_t number = 0; number < costs.size(); ++number) {
    const Cost cost = std::min(costs[number], Cost{UINT16_MAX} << unit_bits_);
    const Cost units = cost >> unit_bits_;
    rounding_ |= static_cast<int>(units << unit_bits_ != cost);
    heights_[(number * groups_) + (table / kTablesPerGroup)][table % kTablesPerGroup] =
        table % 2 == 0 ? units : UINT16_MAX - units;
  }
}

}  // namespace prowl
