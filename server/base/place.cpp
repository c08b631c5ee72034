#include "base/place.h"

#include <set>

#include "base/text.h"

namespace prowl {
namespace {

std::vector<const Place*> named_on(std::span<const Place> places, std::string_view name,
                                   std::optional<std::string_view> level) {
  std::vector<const Place*> exact;
  std::vector<const Place*> alike;
  const std::string lower = lower_case(name);
  for (const Place& place : places) {
    if (level && (place.level.empty() || lower_case(place.level) != *level)) continue;
    if (place.name == name) {
      exact.push_back(&place);
    } else if (place.name.size() == name.size() && lower_case(place.name) == lower) {
      alike.push_back(&place);
    }
  }
  return exact.empty() ? alike : exact;
}

std::vector<const Place*> named(std::span<const Place> places, std::string_view name) {
  std::vector<const Place*> found = named_on(places, name, std::nullopt);
  for (std::size_t slash = name.find('/'); found.empty() && slash <= kMaxNameBytes;
       slash = name.find('/', slash + 1)) {
    found = named_on(places, name.substr(slash + 1), lower_case(name.substr(0, slash)));
  }
  return found;
}

std::string list_names(std::span<const Place> places) {
  constexpr std::size_t kListed = 12;
  std::set<std::string_view> seen;
  std::string names;
  for (const Place& place : places) {
    if (!seen.insert(place.name).second) continue;
    if (seen.size() > kListed) return names + " and more";
    names += (names.empty() ? "" : ", ") + quote(place.name);
  }
  return names.empty() ? "none" : names;
}

}  // namespace

Result<std::vector<const Place*>> find_places(std::span<const Place> places,
                                              std::string_view name) {
  if (auto found = named(places, name); !found.empty()) return found;
  if (const std::size_t mark = name.rfind('#'); mark != std::string_view::npos) {
    if (const auto found = named(places, name.substr(0, mark)); !found.empty()) {
      const std::int64_t number = PROWL_TRY(
          parse_integer(name.substr(mark + 1), 1, std::ssize(found)).at("place " + quote(name)));
      return std::vector{found[number - 1]};
    }
  }
  return invalid("there is no place {}; the map has {}", quote(name), list_names(places));
}

Result<const Place*> find_place(std::span<const Place> places, std::string_view name) {
  const auto found = PROWL_TRY(find_places(places, name));
  if (found.size() == 1) return found.front();
  return invalid("{0} places are named {1}; choose one, from {2}#1 to {2}#{0}", found.size(),
                 quote(name), printable(name));
}

const std::string* find_property(const Place& place, std::string_view name) {
  const std::string lower = lower_case(name);
  for (const PlaceProperty& property : place.properties) {
    if (property.name.size() == name.size() && lower_case(property.name) == lower) {
      return &property.value;
    }
  }
  return nullptr;
}

std::vector<std::string> names_in_list(std::string_view value) {
  std::vector<std::string> names;
  for (const std::string_view item : split(value, ",\n")) {
    if (!trim(item).empty()) names.emplace_back(trim(item));
  }
  return names;
}

}  // namespace prowl
