// What the game says of an entity, for brains and clients to read.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "brain/name_key.h"
#include "sim/inputs/trait_inputs.h"
#include "sim/state/target_memory.h"

namespace prowl {

inline constexpr std::size_t kMaxTags = 32;
inline constexpr std::size_t kMaxEntityFacts = 32;
inline constexpr std::uint32_t kMaxSlots = 65'535;

struct EntityTraits {
  // These follow from the rest, by `settle`.
  std::vector<NameKey> tag_keys;
  std::vector<NameKey> fact_keys;
  std::uint64_t hash = 0;

  bool hidden = false;
  bool solid = false;
  std::uint32_t slots = 1;
  std::vector<std::string> tags;  ///< In the order of their names, whatever their case.
  std::vector<Fact> facts;        ///< Likewise.
  std::string look;
  /// The side that the game has taken it from, while it is on another.
  std::optional<Faction> former_faction;
  bool was_faction_own = false;  ///< That side was not its brain's.
  /// Likewise for its speed. 0 stands for its brain's.
  std::optional<double> former_speed;

  /// An object's entries in the tag index.
  std::vector<std::uint32_t> listings;

  bool has(NameKey tag) const { return std::ranges::find(tag_keys, tag) != tag_keys.end(); }
  /// 0 if it has no such fact.
  double fact(NameKey name) const {
    const auto found = std::ranges::find(fact_keys, name);
    return found == fact_keys.end() ? 0 : facts[found - fact_keys.begin()].value;
  }
  /// Whether an entity with no traits at all is the same.
  bool is_blank() const {
    return !hidden && !solid && slots == 1 && tags.empty() && facts.empty() && look.empty() &&
           !former_faction && !former_speed;
  }

  /// Sorts the tags and the facts, keeps the last of each name, checks them all against the limits,
  /// and works out the rest.
  Status settle();

  static void describe_message(auto& self, auto& field) {
    field({1, ""}, self.tags);
    field({2, ""}, self.facts);
    field({3, ""}, self.look);
    field({4, ""}, self.hidden);
    field({5, ""}, self.slots);
    field({6, ""}, self.solid);
    field({7, ""}, self.former_faction);
    field({8, ""}, self.was_faction_own);
    field({9, ""}, self.former_speed);
  }
};

/// Those of `before` that an input leaves, with those that it gives. They have been settled.
Result<EntityTraits> changed(EntityTraits before, const SetTraits& set);

}  // namespace prowl
