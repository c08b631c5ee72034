// Who has hit an entity, and what an NPC holds against them.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/state/target_memory.h"

namespace prowl {

/// For so long after a hit, brains can read who dealt it.
inline constexpr int kAttackerSeconds = 10;

/// Who has hit an NPC, since it last had no target.
class ThreatTable {
 public:
  static constexpr std::size_t kMaxAttackers = 1'024;

  struct Entry {
    EntityId attacker{};
    double threat = 0;
    Generation generation = 0;

    static void describe(auto& self, auto& field) {
      field("attacker", self.attacker);
      field("threat", self.threat, Between{0, HUGE_VAL});
      field("generation", self.generation);
    }
  };

  /// Makes it the latest. When the table is full, the entry with the least threat makes room.
  void add(const Entry& hit);
  /// The same, but it sets the threat, and a known attacker keeps its place in the order.
  void set(const Entry& entry);
  void scale(double factor);
  void clear() { entries_ = std::vector<Entry>(); }
  /// Drops those for which `has_left(entry)`, and says whether there were any.
  template <class HasLeft>
  bool drop_if(HasLeft has_left) {
    return std::erase_if(entries_, has_left) > 0;
  }

  /// The latest attacker is last.
  std::span<const Entry> all() const { return entries_; }
  /// Null if it is not there.
  const Entry* find(EntityId attacker, Generation generation) const;
  double threat_of(EntityId attacker, Generation generation) const {
    const Entry* entry = find(attacker, generation);
    return entry == nullptr ? 0 : entry->threat;
  }
  double highest() const;

 private:
  void make_room();

  std::vector<Entry> entries_;
};

/// Another entity, which counts up to and including a tick.
struct Opponent {
  EntityId id{};
  Generation generation = 0;
  Tick until = 0;

  bool is(EntityId other, Generation of, Tick now) const {
    return now <= until && until != 0 && id == other && generation == of;
  }

  static void describe(auto& self, auto& field) {
    field("id", self.id);
    field("generation", self.generation);
    field("until", self.until);
  }
};

/// What only an entity that has been in a fight has. Its threats are stored apart.
struct Combat {
  Opponent attacker;  ///< Who hit it last.
  Opponent victim;    ///< Whom it hit last, if it has no brain to give it a target.
  Opponent taunter;
  /// Decay shrinks all threats alike, and so changes no choice by itself. It is applied only when
  /// a threat changes, and the table is as of this tick.
  Tick decayed_at = 0;
  ThreatTable threats;

  /// What share of the table's threats is left now. With a half-life of 0, they never decay.
  double share_left(std::uint32_t half_life, Tick now) const;
  void decay(std::uint32_t half_life, Tick now) {
    if (half_life > 0) threats.scale(share_left(half_life, now));
    decayed_at = now;
  }

  static void describe(auto& self, auto& field) {
    field("attacker", self.attacker);
    field("victim", self.victim);
    field("taunter", self.taunter);
    field("decayed_at", self.decayed_at, NotAfterNow{});
  }
};

}  // namespace prowl
