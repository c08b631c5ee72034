#include "grid/layer/cost_floor.h"

#include "grid/borders.h"
#include "grid/mover.h"

namespace prowl {
namespace {

/// A link that saves more steps than this is a portal.
constexpr int kMaxStepsOfShortCut = 2;

/// Rounded down by more than the rounding of any step's cost.
Cost rate_of(Cost cost, Cost usually) {
  constexpr Cost kSlack = 256;
  return std::max<Cost>(static_cast<Cost>((__int128_t{cost} << kCostBits) / usually) - kSlack, 0);
}

struct Expanse {
  StepCosts costs;
  std::int64_t cells = 0;
};

/// The terrains that a mover can enter and the grid has, cheapest first.
std::vector<Expanse> expanses_for(const MoverGrid& mover) {
  std::vector<Expanse> expanses;
  for (std::size_t i = 0; i < mover.grid().terrains().size(); ++i) {
    const auto id = static_cast<TerrainId>(i);
    const std::int64_t cells = mover.grid().cells_of(id);
    if (cells > 0 && mover.can_enter(id)) expanses.push_back({mover.costs_of(id), cells});
  }
  std::ranges::sort(expanses, {}, [](const Expanse& expanse) { return expanse.costs.straight; });
  return expanses;
}

/// Empty if it pays for every link what feet do.
std::vector<Cost> border_prices(const MoverGrid& mover) {
  std::vector<Cost> prices;
  if (!mover.grid().link_table()->has_borders() || mover.own_terrains().none()) return prices;
  for (std::size_t id = 0; id < mover.grid().terrains().size(); ++id)
    prices.push_back(mover.costs_of(static_cast<TerrainId>(id)).straight);
  return prices;
}

}  // namespace

// The usual terrain is the cheapest of which a path across the map could make much use.
CostFloor::CostFloor(const MoverGrid& mover, const CostFloor& earlier)
    : usual_(mover.cheapest_steps()) {
  const Grid& grid = mover.grid();
  const std::vector<Expanse> expanses = expanses_for(mover);
  is_even_ = expanses.empty() || expanses.front().costs == expanses.back().costs;
  std::int64_t few = std::max(grid.bounds().width, grid.bounds().height) / 2;
  std::size_t cheaper = 0;
  while (cheaper + 1 < expanses.size() && (few -= expanses[cheaper].cells) >= 0) ++cheaper;
  if (cheaper > 0) usual_ = expanses[cheaper].costs;
  for (const auto& [costs, cells] : std::span(expanses).first(cheaper)) {
    savings_ +=
        cells * std::max(usual_.diagonal - costs.diagonal, usual_.straight - costs.straight);
    if (costs != usual_) rate_ = std::min(rate_, rate_of(costs.straight, usual_.straight));
  }

  links_ = earlier.links_;
  if (links_ == nullptr || links_->table != grid.link_table() || usual_ != earlier.usual_ ||
      links_->prices != border_prices(mover))
    sort_links(mover);
  savings_ += links_->savings;
  rate_ = std::min(rate_, links_->rate);
}

Cost CostFloor::walk(const Grid& grid, Cell from, Cell to) const {
  return grid.open_cost(stitching().moved(from), stitching().moved(to), usual_);
}

void CostFloor::sort_links(const MoverGrid& mover) {
  const Grid& grid = mover.grid();
  const auto links =
      std::make_shared<Links>(Links{grid.link_table(), border_prices(mover), Stitching(grid)});
  links_ = links;
  for (const LinkStep& step : grid.link_steps()) {
    if (!step.suits_size(mover.size())) continue;
    LinkStep link = step;
    link.cost = mover.cost_of(step);
    const Cost usually = walk(grid, link.from, link.to);
    if (usually <= link.cost || leads_into_blocked_rim(mover, link)) continue;
    if (usually - link.cost > kMaxStepsOfShortCut * usual_.straight) {
      links->portals.push_back(link);
    } else {
      links->short_links.push_back(link);
      links->savings += usually - link.cost;
      links->rate = std::min(links->rate, rate_of(link.cost, usually));
    }
  }
}

}  // namespace prowl
