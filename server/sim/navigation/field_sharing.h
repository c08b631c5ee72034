#pragma once

#include <span>
#include <vector>

#include "base/describe.h"
#include "sim/navigation/cornering.h"
#include "sim/navigation/flow_fields.h"
#include "sim/navigation/path_follower.h"

namespace prowl {

/// Of one who `is_hunting`.
FieldKey chase_key(const Bodies& bodies, std::size_t index, const MoveRequest& request);
/// Of one who `is_fleeing`. It has no cells if no threat is near enough to matter.
FieldKey key_of_flight(const Bodies& bodies, std::size_t index, const MoveRequest& request);

/// A member of a pack shuns the way of the leader that stood at a cell.
struct Flanker {
  EntityId member{};
  Cell leader;

  static void describe(auto& self, auto& field) {
    field("member", self.member);
    field("leader", self.leader, OnMap{});
  }
};

/// Works out who shares which field in a tick, and has the fields built.
class FieldSharing {
 public:
  FieldSharing(Bodies& bodies, FlowFields& flow_fields)
      : bodies_(bodies), flow_fields_(flow_fields), fields_(bodies) {}

  std::size_t bytes() const { return fields_.bytes(); }

  /// Sets the field of each of these bodies that reads one in this tick, or whose corner does. With
  /// `can_search`, a few who hunt from afar get none, since a route each is less work.
  void hand_out(std::span<const std::uint32_t> askers, std::span<const MoveRequest> requests,
                std::span<MoveGoal> move_goals, Cornering& cornering, bool can_search,
                ParallelFor& parallel);

  /// Whether a body that goes to this cell may get a field.
  bool may_lead_to(Cell goal) const {
    return goals.crowd_for(goal) > 0 || flow_fields_.leads_to(goal);
  }

  SharedGoals goals;
  /// Of the latest tick, in the order in which they were chosen.
  std::vector<Flanker> flankers;

 private:
  Field* ask(const FieldKey& key, std::uint32_t about, std::size_t index);
  void offer_flow_field(std::size_t index, const Intent& intent, MoveGoal& move_goal);
  void serve_far_hunters(std::span<const MoveRequest> requests, std::span<MoveGoal> move_goals);
  void split_packs(std::span<MoveGoal> move_goals, std::uint8_t flanker);

  Bodies& bodies_;
  FlowFields& flow_fields_;
  Fields fields_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> far_hunters_;  // after their targets
  std::vector<std::uint32_t> pack_;  // those who cut off, and may yet take another way
};

}  // namespace prowl
