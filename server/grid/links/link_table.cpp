#include "grid/links/link_table.h"

#include "grid/grid.h"
#include "grid/links/borders.h"

namespace prowl {
namespace {

/// Appends those of the link itself, each at the link's own cost.
void add_own_steps(const Link& link, std::uint32_t number, std::vector<LinkStep>& steps) {
  if (!link.enabled) return;
  const std::uint64_t limit =
      link.is_limited() ? MessageHasher().add(link.tags).add(link.factions).value() | 1U : 0;
  steps.push_back({link.from, link.to, to_cost(link.cost), limit, 0, number});
  if (!link.one_way) steps.push_back({link.to, link.from, to_cost(link.cost), limit, 0, number});
}

bool is_across_border(const Grid& grid, const Link* link) {
  return link != nullptr && link->enabled && !headings_across(grid, link->from, link->to).empty();
}

/// Appends the steps that only one of two lists has. It sorts both.
void add_differences(std::vector<LinkStep>& then, std::vector<LinkStep>& now,
                     std::vector<LinkStep>& removed, std::vector<LinkStep>& added) {
  if (then == now) return;
  std::ranges::sort(then, kByStart);
  std::ranges::sort(now, kByStart);
  std::ranges::set_difference(then, now, std::back_inserter(removed), kByStart);
  std::ranges::set_difference(now, then, std::back_inserter(added), kByStart);
}

}  // namespace

LinkTable::LinkTable(std::vector<Link> links, const Grid& grid)
    : list_(std::make_shared<LinkList>(std::move(links))),
      crossings_(grid.bounds()),
      steps_(crossings_),
      stitching_(std::make_shared<Stitching>(grid.levels(), BorderWidths())) {
  follow_crossings(grid, LinkList({}), list_->numbers());
  std::vector<LinkStep> steps;
  for (const std::uint32_t number : list_->numbers()) derive_steps(grid, number, steps);
  steps_.change({}, std::move(steps));
  for (const Link& link : list_->all()) find_open_borders(grid, link);
}

// The steps that a link had are derived again from the earlier grid, which spares keeping a list of
// them for each link.
Result<std::shared_ptr<const LinkTable>> LinkTable::edited(const Grid& before, const Grid& after,
                                                           const GridEdit& edit) {
  const LinkTable& earlier = *before.link_table();
  std::vector<Rect> changed = changes_near_borders(before, after, edit);
  if (changed.empty() && edit.link_changes() == 0) return before.link_table();
  const auto table = std::make_shared<LinkTable>(earlier);
  std::vector<std::uint32_t> redone;
  if (edit.link_changes() > 0) {
    table->list_ =
        std::make_shared<LinkList>(PROWL_TRY(earlier.list().edited(after.bounds(), edit, redone)));
    sort_each_once(redone);
    table->follow_crossings(after, earlier.list(), redone);
  }
  for (const Cell cell : table->crossings_.cells_apart_from(earlier.crossings_))
    changed.push_back({cell});
  Borders(after, table->crossings_).add_links_resting_on(changed, redone);
  sort_each_once(redone);

  std::vector<LinkStep> removed;
  std::vector<LinkStep> added;
  std::vector<LinkStep> then;
  std::vector<LinkStep> now;
  for (const std::uint32_t number : redone) {
    then.clear();
    now.clear();
    earlier.derive_steps(before, number, then);
    table->derive_steps(after, number, now);
    add_differences(then, now, removed, added);
  }
  table->steps_.change(std::move(removed), std::move(added));
  if (earlier.has_borders() || table->has_borders()) {
    for (const Cell cell : table->steps_.cells_apart_from(earlier.steps_))
      table->find_open_border(after, cell);
    for (const std::uint32_t number : redone) {
      if (const Link* link = table->list().find(number)) table->find_open_borders(after, *link);
    }
  }
  return std::shared_ptr<const LinkTable>(table);
}

void LinkTable::follow_crossings(const Grid& grid, const LinkList& earlier,
                                 std::span<const std::uint32_t> numbers) {
  BorderWidths widths = stitching_->widths();
  const auto steps_in = [&](const LinkList& list, int change_of_width) {
    std::vector<LinkStep> steps;
    for (const std::uint32_t number : numbers) {
      const Link* const link = list.find(number);
      if (!is_across_border(grid, link)) continue;
      add_own_steps(*link, number, steps);
      widen_borders(grid, *link, change_of_width, widths);
    }
    for (LinkStep& step : steps) step.length = std::exchange(step.cost, 0);
    return steps;
  };
  std::vector<LinkStep> removed = steps_in(earlier, -1);
  crossings_.change(std::move(removed), steps_in(*list_, 1));
  if (widths != stitching_->widths())
    stitching_ = std::make_shared<Stitching>(grid.levels(), std::move(widths));
}

void LinkTable::derive_steps(const Grid& grid, std::uint32_t number,
                             std::vector<LinkStep>& steps) const {
  const Link* const link = list_->find(number);
  if (is_across_border(grid, link)) {
    for (const Cell end : {link->from, link->to}) {
      for (const LinkStep& crossing : crossings_.from(end)) {
        if (crossing.link == number) Borders(grid, crossings_).add_steps(crossing, steps);
      }
    }
  } else if (link != nullptr) {
    add_own_steps(*link, number, steps);
  }
}

void LinkTable::find_open_borders(const Grid& grid, const Link& link) {
  for (const Cell end : {link.from, link.to}) find_open_border(grid, end);
}

void LinkTable::find_open_border(const Grid& grid, Cell cell) {
  const std::ptrdiff_t ways_across = grid.diagonals().rule == DiagonalRule::never ? 1 : 3;
  const auto suits_one_cell = [](const LinkStep& step) { return step.suits_size(1); };
  std::optional<OpenBorder> border = Borders(grid, crossings_).open_at(cell);
  if (border && std::ranges::count_if(steps_.into(cell), suits_one_cell) != ways_across)
    border.reset();
  steps_.set_open_border(cell, border);
}

}  // namespace prowl
