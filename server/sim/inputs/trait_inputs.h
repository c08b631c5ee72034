// The inputs that change what brains know: an entity's traits, world variables and threat.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/cell.h"
#include "base/ids.h"
#include "base/message.h"
#include "brain/value.h"
#include "grid/mover.h"

namespace prowl {

/// A number that the game keeps on an entity, for brains to read.
struct Fact {
  std::string name;
  double value = 0;

  friend bool operator==(const Fact&, const Fact&) = default;

  /// In the API it is an entry of a map.
  static void describe_message(auto& self, auto& field) {
    field({1, "key"}, self.name);
    field({2, "value"}, self.value);
  }
};

/// Changes all of these, or none. What is left out stays as it is.
struct SetTraits {
  EntityId id{};
  std::vector<std::string> add_tags;
  std::vector<std::string> remove_tags;
  std::vector<Fact> facts;
  std::vector<std::string> remove_facts;
  std::optional<std::string> faction;  ///< If empty, its brain's again.
  std::optional<double> speed;         ///< If 0, its brain's again.
  std::optional<Mover> mover;
  std::optional<Heading> facing;
  std::optional<std::string> look;
  std::optional<bool> hidden;
  std::optional<std::uint32_t> slots;

  friend bool operator==(const SetTraits&, const SetTraits&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({1, "add_tags"}, self.add_tags);
    field({2, "remove_tags"}, self.remove_tags);
    field({3, "facts"}, self.facts);
    field({4, "remove_facts"}, self.remove_facts);
    field({5, "faction"}, self.faction);
    field({6, "speed"}, self.speed);
    field({7, "mover"}, self.mover);
    field({8, "facing"}, self.facing);
    field({9, "look"}, self.look);
    field({10, "hidden"}, self.hidden);
    field({11, "slots"}, self.slots);
  }
};

/// Sets variables that every brain can read: all of them, or none.
struct SetWorldVariables {
  std::vector<NamedValue> values;
  std::vector<std::string> unset;

  friend bool operator==(const SetWorldVariables&, const SetWorldVariables&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "values"}, self.values);
    field({2, "unset"}, self.unset);
  }
};

enum class ThreatChange : std::uint8_t { add, set, clear, taunt };

struct ChangeThreat {
  EntityId id{};
  ThreatChange change = ThreatChange::add;
  std::optional<EntityId> attacker;  ///< Without one, `clear` is for all.
  double amount = 0;
  std::uint32_t ticks = 0;  ///< Of a taunt. 0 ends it.

  friend bool operator==(const ChangeThreat&, const ChangeThreat&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({1, ""}, self.change);
    field({2, "attacker_id"}, self.attacker);
    field({3, ""}, self.amount);
    field({4, ""}, self.ticks);
    field.require("change");
    field.api_case("add", self.change, ThreatChange::add, self.amount);
    field.api_case("set", self.change, ThreatChange::set, self.amount);
    field.api_case("clear", self.change, ThreatChange::clear);
    field.api_case("taunt_ticks", self.change, ThreatChange::taunt, self.ticks);
  }
};

}  // namespace prowl
