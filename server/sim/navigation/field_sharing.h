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
/// Of one who flees smartly. It has no cells if no threat is near enough to matter.
FieldKey flee_key(const Bodies& bodies, std::size_t index, const MoveRequest& request);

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
  /// So many bodies with one cell to go to may get a field, in place of a path each.
  static constexpr std::uint32_t kFlowFieldSize = 16;

  FieldSharing(Bodies& bodies, FlowFields& flow_fields)
      : bodies_(bodies), flow_fields_(flow_fields), fields_(bodies) {}

  std::size_t bytes() const { return fields_.bytes(); }

  /// Sets the field of every move goal and every corner that reads one in this tick. As the first
  /// to read the move requests, it also notes who is no longer quiet.
  void hand_out(std::span<const MoveRequest> requests, std::span<MoveGoal> move_goals,
                Cornering& cornering, ParallelFor& parallel);

  /// Of the latest tick, in the order in which they were chosen.
  std::vector<Flanker> flankers;

 private:
  enum class Need : std::uint8_t { nothing, keep, ask };
  struct Tally {
    Cell goal;
    std::uint32_t votes = 0;
  };

  Field* ask(const FieldKey& key, std::uint32_t about, std::size_t index);
  Need sift(std::size_t index, const MoveRequest& request, MoveGoal& move_goal,
            bool is_cornered) const;
  void gather_flow_fields(std::span<const MoveRequest> requests, std::span<MoveGoal> move_goals);
  void split_packs(std::span<MoveGoal> move_goals, std::uint8_t flanker);

  Bodies& bodies_;
  FlowFields& flow_fields_;
  Fields fields_;
  std::vector<Need> needs_;
  std::vector<std::uint32_t> goers_;
  std::vector<Tally> tallies_;
  std::vector<std::uint32_t> pack_;  // those who cut off, and may yet take another way
};

}  // namespace prowl
