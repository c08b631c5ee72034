#include "sim/knowledge/known_places.h"

#include "brain/brain.h"
#include "grid/rects.h"
#include "sim/state/traits.h"

namespace prowl {

KnownPlaces::KnownPlaces(Places places) : places_(std::move(places)) {
  for (const Place& place : *places_) {
    const std::uint32_t index = size();
    const auto list_under = [&](std::string_view name) {
      std::vector<std::uint32_t>& list = having_[name_key(name)];
      if (list.empty() || list.back() != index) list.push_back(index);
    };
    list_under(place.name);
    if (!place.type.empty()) list_under(place.type);

    Entry& entry = entries_.emplace_back(Entry{Rect{place.points.front()}, reference_to(place)});
    by_reference_.try_emplace(entry.reference.key, index);
    for (const Rect& part : place.area) entry.hull = hull(entry.hull, part);
    for (const auto& [name, text] : place.properties) {
      const bool is_true = lower_case(text) == "true";
      if (is_true) list_under(name);
      const auto value = is_true ? Result<double>(1)
                                 : parse_number(text, -Variable::kMaxNumber, Variable::kMaxNumber);
      if (!value) continue;
      entry.numbers.emplace_back(name_key(name), *value);
      if (lower_case(name) == "slots")
        entry.slots = static_cast<std::uint32_t>(std::clamp<double>(*value, 0, kMaxSlots));
    }
  }
}

std::uint32_t KnownPlaces::find(const Reference& reference) const {
  const auto found = by_reference_.find(reference.key);
  return found == by_reference_.end() ? kNobody : found->second;
}

std::span<const std::uint32_t> KnownPlaces::having(NameKey name) const {
  const auto found = having_.find(name);
  return found == having_.end() ? std::span<const std::uint32_t>() : found->second;
}

double KnownPlaces::number(std::uint32_t index, NameKey property) const {
  for (const auto& [name, value] : entries_[index].numbers) {
    if (name == property) return value;
  }
  return 0;
}

bool KnownPlaces::is_in(Cell cell, NameKey name) const {
  const auto holds_cell = [cell](const Rect& part) { return part.contains(cell); };
  return std::ranges::any_of(having(name), [&](std::uint32_t index) {
    return holds_cell(entries_[index].hull) && std::ranges::any_of((*this)[index].area, holds_cell);
  });
}

}  // namespace prowl
