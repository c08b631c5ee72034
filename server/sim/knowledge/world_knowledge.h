#pragma once

#include <cstdint>

#include "brain/knowledge/knowledge.h"
#include "sim/knowledge/claims.h"
#include "sim/knowledge/known_places.h"
#include "sim/knowledge/known_targets.h"
#include "sim/knowledge/pick_budget.h"
#include "sim/knowledge/rooms.h"
#include "sim/motion/motion.h"

namespace prowl {

/// The parts of a world that brains can ask about.
struct KnownWorld {
  const Grid& grid;
  const Entities& entities;
  const Motion& motion;
  const KnownPlaces& places;
  const Claims& claims;
  const Rooms& rooms;
  Tick tick = 0;
  /// Only while NPCs decide at once. Otherwise their target memories can be read.
  const KnownTargets* targets = nullptr;

  /// In steps between the nearest cells of two bodies, as if there were no walls.
  int distance(std::size_t from, std::size_t to) const;
  /// False only if the map has no way for an NPC to this cell, or with `or_beside`, to one next to
  /// it.
  bool can_get_to(std::size_t index, Cell cell, bool or_beside) const;
  std::uint32_t slots_of(const Reference& claim) const;
  std::uint32_t slots_of_entity(std::size_t index) const;
};

/// Answers brains from a world, which must outlive it.
class WorldKnowledge final : public Knowledge {
 public:
  /// Picks take from the budget, and must wait once it is spent. With none, any number of threads
  /// may ask at once.
  WorldKnowledge(const KnownWorld& world, std::int64_t budget) : world_(world), budget_(budget) {}

  /// The work that picks have done.
  std::int64_t spent() const { return spent_; }

  std::uint32_t find(const Reference& reference, const Scope& scope) const override;
  Reference refer_to(Type type, std::uint32_t index) const override;
  std::uint32_t own_target(const Scope& scope) const override;
  double of_entity(std::uint32_t index, Attribute attribute, NameKey name,
                   const Scope& scope) const override;
  double of_place(std::uint32_t index, Attribute attribute, NameKey name,
                  const Scope& scope) const override;
  double of_cell(Cell cell, Attribute attribute, NameKey name, const Scope& scope) const override;
  bool has_line_of_sight(Cell from, Cell to, const Scope& scope) const override;
  bool is_inside(Cell cell, std::uint32_t place, const Scope& scope) const override;
  bool is_behind(Cell cell, std::uint32_t entity, const Scope& scope) const override;
  NameKey key_of_word(std::size_t word, const Scope& scope) const override;
  const Place* place(std::uint32_t index) const override;
  Cell nearest_place(NameKey name, const Scope& scope) const override;
  HeldValue world_variable(std::size_t index, const Scope& scope) const override;

  // picks.cpp
  Picked pick(const Action& action, const Scope& scope) const override;
  // pick_explanation.cpp
  Reasoning::Pick explain_pick(const Action& action, const Scope& scope) const override;
  Reasoning::Claim explain_claim(const Reference& claim, const Scope& scope) const override;

 private:
  std::uint32_t opponent_of(std::uint32_t index, Opponent Combat::* which,
                            const Scope& scope) const;
  std::uint32_t target_of(std::uint32_t index, const Scope& scope) const;
  double threat_of(std::uint32_t index, const Scope& scope) const;
  bool is_visible(Cell cell, int steps, const Scope& scope) const;
  bool is_enclosed(std::uint32_t index, const Scope& scope) const;
  bool is_reachable(Cell cell, bool or_beside, const Scope& scope) const;

  KnownWorld world_;
  std::int64_t budget_;
  mutable std::int64_t spent_ = 0;
  mutable std::uint32_t picker_ = kNobody;  // the last
};

}  // namespace prowl
