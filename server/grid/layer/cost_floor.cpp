#include "grid/layer/cost_floor.h"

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

/// Of a step into each terrain, or 0 if it cannot enter. Empty if no link's cost depends on them.
std::vector<Cost> border_prices(const MoverGrid& mover) {
  if (!mover.grid().link_table()->has_borders()) return {};
  std::vector<Cost> prices(mover.grid().terrains().size());
  for (std::size_t i = 0; i < prices.size(); ++i) {
    const auto id = static_cast<TerrainId>(i);
    if (mover.can_enter(id)) prices[i] = mover.costs_of(id).straight;
  }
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

  const bool prices_hold = earlier.links_ != nullptr && usual_ == earlier.usual_ &&
                           earlier.links_->prices == border_prices(mover);
  if (prices_hold && earlier.links_->table == grid.link_table()) {
    links_ = earlier.links_;
  } else {
    const bool holds =
        prices_hold && earlier.stitching().moves_like(grid.link_table()->stitching());
    sort_links(mover, holds ? earlier.links_.get() : nullptr);
  }
  savings_ += links_->savings;
  rate_ = std::min(rate_, links_->rate);
}

Cost CostFloor::walk(const Grid& grid, Cell from, Cell to) const {
  return grid.open_cost(stitching().moved(from), stitching().moved(to), usual_);
}

void CostFloor::sort_links(const MoverGrid& mover, const Links* earlier) {
  const Grid& grid = mover.grid();
  const auto links = std::make_shared<Links>(Links{grid.link_table(), border_prices(mover)});
  links_ = links;
  const auto sort_in = [&](LinkStep link) {
    if (link.length != 0 && !mover.can_enter(link.terrain)) return;  // as a wall along a border
    link.cost = mover.cost_of(link);
    const Cost saved = walk(grid, link.from, link.to) - link.cost;
    if (saved <= 0) return;
    const bool is_portal = saved > kMaxStepsOfShortCut * usual_.straight;
    (is_portal ? links->portals : links->short_links).push_back(link);
  };
  std::vector<Cell> changed;
  if (earlier == nullptr) {
    grid.link_steps().for_each(sort_in, mover.size());
  } else {
    changed = grid.link_steps().cells_apart_from(earlier->table->steps());
  }
  for (const Cell cell : changed) {
    for (const LinkStep& step : grid.links_from(cell)) {
      if (step.suits_size(mover.size())) sort_in(step);
    }
  }
  for (const auto member : {&Links::portals, &Links::short_links}) {
    std::vector<LinkStep>& list = (*links).*member;
    std::ranges::sort(list, kByStart);
    if (earlier == nullptr) continue;
    const std::ptrdiff_t fresh = std::ssize(list);
    std::ranges::copy_if(earlier->*member, std::back_inserter(list), [&](const LinkStep& link) {
      return !std::ranges::binary_search(changed, link.from);
    });
    std::ranges::inplace_merge(list, list.begin() + fresh, kByStart);
  }
  for (const LinkStep& link : links->short_links) {
    const Cost usually = walk(grid, link.from, link.to);
    links->savings += usually - link.cost;
    links->rate = std::min(links->rate, rate_of(link.cost, usually));
  }
}

}  // namespace prowl
