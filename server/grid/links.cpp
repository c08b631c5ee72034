#include "grid/links.h"

#include <map>

#include "base/text.h"
#include "grid/borders.h"
#include "grid/grid.h"

namespace prowl {
namespace {

auto way_into(const LinkStep& step) {
  return std::tuple(step.to, step.from, step.cost, step.limit, step.size, step.length,
                    step.terrain);
}

auto order_from(const LinkStep& step) {
  return std::tuple(step.from, step.link, step.size, step.to, step.cost, step.length);
}
auto order_into(const LinkStep& step) { return std::pair(way_into(step), step.link); }

std::vector<LinkStep> steps_of(std::span<const Link> links) {
  std::vector<LinkStep> steps;
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    if (!link.enabled) continue;
    const std::uint64_t limit =
        link.is_limited() ? MessageHasher().add(link.tags).add(link.factions).value() | 1U : 0;
    steps.push_back({link.from, link.to, to_cost(link.cost), limit, 0, i});
    if (!link.one_way) steps.push_back({link.to, link.from, to_cost(link.cost), limit, 0, i});
  }
  return steps;
}

/// The `fresh` steps, and those of a sorted list whose links are not `redone`.
template <class Order>
std::vector<LinkStep> merge_steps(std::span<const LinkStep> sorted, const std::vector<bool>& redone,
                                  std::vector<LinkStep> fresh, Order order) {
  std::ranges::sort(fresh, {}, order);
  std::vector<LinkStep> steps;
  steps.reserve(sorted.size() + fresh.size());
  auto next = fresh.begin();
  for (const LinkStep& step : sorted) {
    if (redone[step.link]) continue;
    while (next != fresh.end() && order(*next) < order(step)) steps.push_back(*next++);
    steps.push_back(step);
  }
  steps.insert(steps.end(), next, fresh.end());
  return steps;
}

}  // namespace

bool Passes::open(const Link& link) const {
  const auto has_tag = [&](const std::string& tag) { return tags.contains(lower_case(tag)); };
  const auto has_faction = [&](const std::string& faction) { return factions.contains(faction); };
  return std::ranges::any_of(link.tags, has_tag) || std::ranges::any_of(link.factions, has_faction);
}

LinkTable::LinkTable(std::vector<Link> links, const Grid& grid)
    : links_(std::move(links)), hash_(MessageHasher().add(links_).value()) {
  for (const Link& link : links_) {
    for (const std::string& tag : link.tags) passes_.tags.insert(lower_case(tag));
    passes_.factions.insert(link.factions.begin(), link.factions.end());
  }
  fill(grid, nullptr, std::vector<bool>(links_.size(), true));
}

LinkTable::LinkTable(const LinkTable& earlier, const Grid& grid, std::span<const Rect> changed)
    : links_(earlier.links_), hash_(earlier.hash_), passes_(earlier.passes_) {
  std::vector<bool> redone(links_.size());
  for (std::size_t i = 0; i < links_.size(); ++i)
    redone[i] = may_have_other_steps(grid, links_[i], changed);
  fill(grid, &earlier, redone);
}

void LinkTable::fill(const Grid& grid, const LinkTable* earlier, const std::vector<bool>& redone) {
  std::vector<LinkStep> fresh = steps_of(links_);
  const Borders borders(grid, fresh);
  has_borders_ = !borders.empty();
  std::erase_if(fresh, [&](const LinkStep& step) { return !redone[step.link]; });
  borders.add_further_steps(redone, fresh);
  const LinkTable& kept = earlier != nullptr ? *earlier : *this;
  by_from_ = merge_steps(kept.by_from_, redone, fresh, order_from);
  by_to_ = merge_steps(kept.by_to_, redone, std::move(fresh), order_into);
  index_ends();

  const std::ptrdiff_t ways_across = grid.diagonals().rule == DiagonalRule::never ? 1 : 3;
  const auto suits_one_cell = [](const LinkStep& step) { return step.suits_size(1); };
  for (const auto& [cell, open] : borders.open_cells()) {
    if (std::ranges::count_if(into(cell), suits_one_cell) != ways_across) continue;
    open_borders_.push_back(open);
    ends_[slot_for(cell)].open_border = open_borders_.size();
  }
}

void LinkTable::index_ends() {
  constexpr std::size_t kBucketsPerRun = 32;
  const auto for_each_run = [&](auto visit) {
    const auto split = [&](std::span<const LinkStep> steps, Cell LinkStep::* cell, Run End::* run) {
      for (std::uint32_t first = 0, end = 0; first < steps.size(); first = end) {
        while (end < steps.size() && steps[end].*cell == steps[first].*cell) ++end;
        visit(steps[first].*cell, run, Run{first, end - first});
      }
    };
    split(by_from_, &LinkStep::from, &End::from);
    split(by_to_, &LinkStep::to, &End::into);
  };
  std::size_t runs = 0;
  for_each_run([&](Cell, Run End::*, Run) { ++runs; });
  ends_.resize(runs + (runs / 2));
  has_end_.resize(runs * kBucketsPerRun);
  for_each_run([&](Cell cell, Run End::* member, Run run) {
    End& end = ends_[slot_for(cell)];
    end.cell = cell;
    end.*member = run;
    has_end_[bucket_of(cell)] = true;
  });
}

std::size_t LinkTable::slot_for(Cell cell) const {
  std::size_t slot = (scramble(pack(cell)) >> 32U) * ends_.size() >> 32U;
  while (ends_[slot].cell != cell && !ends_[slot].is_unused())
    slot = slot + 1 == ends_.size() ? 0 : slot + 1;
  return slot;
}

std::vector<LinkStep> LinkTable::steps_not_in(const LinkTable& other) const {
  std::vector<LinkStep> steps;
  std::ranges::set_difference(by_to_, other.by_to_, std::back_inserter(steps), {}, way_into,
                              way_into);
  return steps;
}

Result<std::vector<Link>> edit_links(const Rect& bounds, std::span<const Link> links,
                                     const GridEdit& edit) {
  PROWL_TRY(check_links(bounds, edit.links));
  std::vector<Link> edited(links.begin(), links.end());
  std::map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < links.size(); ++i) places.emplace(links[i].name, i);
  for (const Link& link : edit.links) {
    const auto [place, is_new] = places.emplace(link.name, edited.size());
    if (is_new) edited.emplace_back();
    edited[place->second] = link;
  }

  const auto missing = [](std::string_view field, std::size_t i, std::string_view name) {
    return failure(Code::not_found, "{}[{}]: there is no link {}", field, i, quote(name));
  };
  for (std::size_t i = 0; i < edit.remove_links.size(); ++i) {
    const auto place = places.find(edit.remove_links[i]);
    if (place == places.end()) return missing("remove_links", i, edit.remove_links[i]);
    edited[place->second].name.clear();
    places.erase(place);
  }
  for (std::size_t i = 0; i < edit.switch_links.size(); ++i) {
    const auto place = places.find(edit.switch_links[i].name);
    if (place == places.end()) return missing("switch_links", i, edit.switch_links[i].name);
    edited[place->second].enabled = edit.switch_links[i].enabled;
  }
  std::erase_if(edited, [](const Link& link) { return link.name.empty(); });
  PROWL_TRY(check_count(edited.size(), kMaxLinks).at("links"));
  if (std::ranges::any_of(edit.links, &Link::is_limited)) PROWL_TRY(check_links(bounds, edited));
  return edited;
}

}  // namespace prowl
