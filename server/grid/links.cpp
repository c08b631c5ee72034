#include "grid/links.h"

#include <map>

#include "base/text.h"
#include "grid/borders.h"

namespace prowl {
namespace {

auto way_into(const LinkStep& step) {
  return std::tuple(step.to, step.from, step.cost, step.limit, step.size);
}

}  // namespace

bool Passes::open(const Link& link) const {
  const auto has_tag = [&](const std::string& tag) { return tags.contains(lower_case(tag)); };
  const auto has_faction = [&](const std::string& faction) { return factions.contains(faction); };
  return std::ranges::any_of(link.tags, has_tag) || std::ranges::any_of(link.factions, has_faction);
}

LinkTable::LinkTable(std::vector<Link> links, const Grid& grid)
    : links_(std::move(links)), hash_(MessageHasher().add(links_).value()) {
  for (std::uint32_t i = 0; i < links_.size(); ++i) {
    const Link& link = links_[i];
    for (const std::string& tag : link.tags) passes_.tags.insert(lower_case(tag));
    passes_.factions.insert(link.factions.begin(), link.factions.end());
    if (!link.enabled) continue;
    const std::uint64_t limit =
        link.is_limited() ? MessageHasher().add(link.tags).add(link.factions).value() | 1U : 0;
    by_from_.push_back({link.from, link.to, to_cost(link.cost), i, limit});
    if (!link.one_way) by_from_.push_back({link.to, link.from, to_cost(link.cost), i, limit});
  }
  const Borders borders(grid, by_from_);
  has_borders_ = !borders.empty();
  borders.add_further_steps(by_from_);

  constexpr std::size_t kBucketsPerStep = 32;
  has_end_.resize(std::max(2 * links_.size(), by_from_.size()) * kBucketsPerStep);
  for (const LinkStep& step : by_from_) {
    has_end_[bucket_of(step.from)] = true;
    has_end_[bucket_of(step.to)] = true;
  }
  by_to_ = by_from_;
  std::ranges::sort(by_from_, {}, [](const LinkStep& step) {
    return std::tuple(step.from, step.link, step.size, step.to, step.cost);
  });
  std::ranges::sort(by_to_, {},
                    [](const LinkStep& step) { return std::pair(way_into(step), step.link); });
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
