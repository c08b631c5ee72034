// What an NPC remembers of others.
#pragma once

#include <cstdint>
#include <utility>

#include "base/cell.h"
#include "base/describe.h"
#include "base/hash.h"
#include "base/ids.h"
#include "brain/senses.h"

namespace prowl {

/// A faction is the hash of its name, so that a world needs no table of them.
enum class Faction : std::uint64_t {};

inline Faction faction_named(std::string_view name) { return Faction{Hasher().add(name).value()}; }

/// Tells an entity from those that had its id before.
using Generation = std::uint32_t;

struct TargetMemory {
  EntityId target{};
  Generation generation = 0;
  Cell last_known;
  std::uint32_t known_at = 0;  ///< Unless it sees its target: the low bits of the tick.
  /// The fewest steps that it has been from the target since that moved.
  std::int32_t closest = 0;
  std::uint32_t index = 0;  ///< Where the target was among the entities, as a hint.
  bool has_target = false;
  bool has_last_known = false;
  bool sees_target = false;
  bool ignores_targets = false;
  /// It is chasing its target to `last_known` by a link: one that it saw that take, or one of its
  /// own way.
  bool follows_link = false;

  /// Takes a target that it has been hit by or told of.
  void learn(EntityId id, Generation of, Cell cell, Tick tick) {
    *this = {.target = id,
             .generation = of,
             .last_known = cell,
             .known_at = static_cast<std::uint32_t>(tick),
             .closest = INT32_MAX,
             .index = index,
             .has_target = true,
             .has_last_known = true};
  }
  void suspect(Cell cell) {
    last_known = cell;
    has_last_known = true;
  }
  /// Takes the last tick in which it saw its target, if it still did.
  void lose_sight(Tick last_seen) {
    if (std::exchange(sees_target, false)) known_at = static_cast<std::uint32_t>(last_seen);
  }

  void forget() { *this = {.ignores_targets = ignores_targets}; }

  friend bool operator==(const TargetMemory&, const TargetMemory&) = default;

  static void describe(auto& self, auto& field) {
    field("target", self.target);
    field("generation", self.generation);
    field("last_known", self.last_known, OnMap{self.has_target || self.has_last_known});
    field("known_at", self.known_at);
    field("closest", self.closest);
    field("index", self.index);
    field("has_target", self.has_target);
    field("has_last_known", self.has_last_known);
    field("sees_target", self.sees_target, Holds{self.has_target || !self.sees_target});
    field("ignores_targets", self.ignores_targets);
    field("follows_link", self.follows_link);
  }
};

/// A call for allies, which they hear in the next tick that has room for it.
struct AllyCall {
  EntityId caller{};
  Faction faction{};
  Cell cell;
  int radius = 0;
  TargetMemory about;
  bool is_put_off = false;

  static void describe(auto& self, auto& field) {
    field("caller", self.caller);
    field("faction", self.faction);
    field("cell", self.cell, OnMap{});
    field("radius", self.radius, Between{0, kMaxSight});
    field("target_memory", self.about);
    field("is_put_off", self.is_put_off);
  }
};

}  // namespace prowl
