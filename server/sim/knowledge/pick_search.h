#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "sim/knowledge/world_knowledge.h"

namespace prowl {

/// One thing that a pick weighs.
struct PickCandidate {
  double it = 0;  ///< As an expression has it.
  Cell cell;
  double nearness = 0;      ///< Its distance, or for a cell, the cost of the walk there.
  std::uint64_t order = 0;  ///< Settles a tie.
  bool is_taken = false;    ///< Of a cell: somebody else stands on it.
};

enum class PickRefusal : std::uint8_t { none, hidden, unseen, no_target, taken, filtered, full };

/// One NPC's pick. What it finds, and the work that it counts, do not depend on the order in which
/// the spatial indexes hold things.
class PickSearch {
 public:
  /// The least is best.
  using Rank = std::tuple<double, double, std::uint64_t>;
  using Visit = std::function<void(const PickCandidate&)>;

  PickSearch(const KnownWorld& world, const Action& action, const Scope& scope);

  /// Empty if nothing fits.
  Reference find_best();
  std::int64_t work() const { return work_; }

  /// Visits all within its range. `by_tag` leaves out those that lack a tag which `where` needs.
  void for_each_candidate(bool by_tag, const Visit& visit);
  /// The scope in which a candidate is `it`. It holds until the next call.
  const Scope& scope_for(const PickCandidate& candidate);
  Rank rank_of(const PickCandidate& candidate);
  PickRefusal refusal_of(const PickCandidate& candidate);
  Reference reference_of(const PickCandidate& candidate) const;
  /// How many slots of something others hold, or the NPC's other variables.
  std::size_t claims_on(const Reference& claim) const;

 private:
  /// These stop once `is_settled(nearness)` says that nothing further off can win.
  template <class Weigh, class IsSettled>
  void scan(bool by_tag, Weigh weigh, IsSettled is_settled);
  template <class Weigh, class IsSettled>
  void scan_entities(bool by_tag, Weigh weigh, IsSettled is_settled);
  template <class Weigh>
  void scan_places(bool by_tag, Weigh weigh);
  template <class Weigh, class IsSettled>
  void scan_cells(Weigh weigh, IsSettled is_settled);
  template <class Meet>
  void for_each_entity_near(bool by_tag, const Rect& area, Meet meet) const;
  /// Any refusal but `full`.
  PickRefusal fault_of(const PickCandidate& candidate);
  bool has_free_slot(const PickCandidate& candidate) const;
  PickRefusal refusal_of_entity(const PickCandidate& candidate);

  const KnownWorld& world_;
  const Pick& pick_;
  std::uint32_t self_;
  Cell from_;
  int range_;
  std::optional<NameKey> tag_;
  std::uint64_t seed_;
  Random random_;
  Scope scope_;
  std::int64_t work_ = 0;
};

}  // namespace prowl
