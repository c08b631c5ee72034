#include "grid/links/link_list.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/text.h"

namespace prowl {
namespace {

/// Where the links are that an edit names.
std::map<std::string_view, std::size_t> places_named(std::span<const Link> links,
                                                     const GridEdit& edit) {
  const std::set<std::string_view> names = links_named_in(edit);
  std::map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (names.contains(links[i].name)) places.emplace(links[i].name, i);
  }
  return places;
}

/// The links after an edit, each in its place. Those that it removes have no name.
Result<std::vector<Link>> edit_in_place(std::span<const Link> links, const GridEdit& edit) {
  std::vector<Link> edited;
  edited.reserve(links.size() + edit.links.size());
  edited.assign(links.begin(), links.end());
  std::map<std::string_view, std::size_t> places = places_named(links, edit);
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
  return edited;
}

}  // namespace

bool Passes::open(const Link& link) const {
  const auto has_tag = [&](const std::string& tag) { return tags.contains(lower_case(tag)); };
  const auto has_faction = [&](const std::string& faction) { return factions.contains(faction); };
  return std::ranges::any_of(link.tags, has_tag) || std::ranges::any_of(link.factions, has_faction);
}

LinkList::LinkList(std::vector<Link> links)
    : links_(std::move(links)),
      numbers_(links_.size()),
      hash_(MessageHasher().add(links_).value()) {
  std::iota(numbers_.begin(), numbers_.end(), 0);
  for (const Link& link : links_) {
    for (const std::string& tag : link.tags) passes_.tags.insert(lower_case(tag));
    passes_.factions.insert(link.factions.begin(), link.factions.end());
  }
}

Result<LinkList> LinkList::edited(const Rect& bounds, const GridEdit& edit,
                                  std::vector<std::uint32_t>& changed) const {
  PROWL_TRY(check_links(bounds, edit.links));
  std::vector<Link> links = PROWL_TRY(edit_in_place(links_, edit));
  std::vector<std::uint32_t> numbers;
  numbers.reserve(links.size());
  std::uint32_t next = numbers_.empty() ? 0 : numbers_.back() + 1;
  const bool runs_out = next > UINT32_MAX - (2 * kMaxEditChanges);
  for (std::size_t i = 0; i < links.size(); ++i) {
    const std::uint32_t number = i < links_.size() ? numbers_[i] : next++;
    if (i >= links_.size() || links[i] != links_[i]) changed.push_back(number);
    if (!links[i].name.empty()) numbers.push_back(number);
  }
  std::erase_if(links, [](const Link& link) { return link.name.empty(); });
  PROWL_TRY(check_count(links.size(), kMaxLinks).at("links"));
  if (std::ranges::any_of(edit.links, &Link::is_limited)) PROWL_TRY(check_links(bounds, links));

  LinkList list(std::move(links));
  if (runs_out) {  // so all are numbered anew
    changed.insert(changed.end(), numbers_.begin(), numbers_.end());
    changed.insert(changed.end(), list.numbers_.begin(), list.numbers_.end());
  } else {
    list.numbers_ = std::move(numbers);
  }
  return list;
}

const Link* LinkList::find(std::uint32_t number) const {
  if (number < numbers_.size() && numbers_[number] == number) return &links_[number];
  const auto found = std::ranges::lower_bound(numbers_, number);
  return found != numbers_.end() && *found == number ? &links_[found - numbers_.begin()] : nullptr;
}

std::set<std::string_view> links_named_in(const GridEdit& edit) {
  std::set<std::string_view> names(edit.remove_links.begin(), edit.remove_links.end());
  for (const Link& link : edit.links) names.insert(link.name);
  for (const LinkSwitch& link : edit.switch_links) names.insert(link.name);
  return names;
}

}  // namespace prowl
