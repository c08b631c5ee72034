#include "sim/state/faction_names.h"

#include <set>

namespace prowl {

void FactionNames::add(std::string_view name) {
  if (name.empty()) return;
  auto& plain = plain_[faction_named(name)];
  if (plain == nullptr)
    plain = std::make_shared<Appearance>(Appearance{.faction = std::string(name)});
}

const std::shared_ptr<const Appearance>& FactionNames::plain(Faction faction) const {
  const auto found = plain_.find(faction);
  return found == plain_.end() ? nameless_ : found->second;
}

bool FactionNames::has_many_more_than(std::size_t entities) const {
  constexpr std::size_t kSpareNames = 1'024;
  return plain_.size() > (3 * entities) + kSpareNames;
}

void FactionNames::prune(std::span<const Faction> in_use) {
  const std::set<Faction> kept(in_use.begin(), in_use.end());
  std::erase_if(plain_, [&](const auto& entry) { return !kept.contains(entry.first); });
}

std::vector<std::string> FactionNames::all() const {
  std::vector<std::string> names;
  names.reserve(plain_.size());
  for (const auto& [faction, plain] : plain_) names.push_back(plain->faction);
  return names;
}

}  // namespace prowl
