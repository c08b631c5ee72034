#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/describe.h"
#include "sim/navigation/path_follower.h"

namespace prowl {

/// The field for fleeing a cell, where `threat` is unless that is `kNobody`, and whichever `others`
/// are near. It has no cells if none is near enough to matter.
FieldKey flee_key(const Bodies& bodies, std::size_t index, Cell cell, std::uint32_t threat,
                  std::span<const std::uint32_t, 3> others, int safe_distance);

/// Who is cornered, and by whom. That outlasts the flight, so that a brain can turn and fight.
class Cornering {
 public:
  struct State {
    std::uint32_t threat = kNobody;
    std::array<std::uint32_t, 3> others{};
    Cell cell;  ///< Where it last tried to get away.
    std::int32_t distance = 0;
    Retreat::Manner manner = Retreat::Manner::any_way;
    Field* field = nullptr;  ///< For this tick only.

    static void describe(auto& self, auto& field) {
      field("threat", self.threat, EntityIndex{});
      field("threats", self.others, EntityIndex{});
      field("cell", self.cell, OnMap{});
      field("distance", self.distance, Between{1, kMaxSafeDistance});
      field("manner", self.manner);
    }
  };

  explicit Cornering(Bodies& bodies) : bodies_(bodies) {}

  void add();
  /// After the body has gone.
  void remove(std::size_t index);

  bool has(std::size_t index) const { return is_cornered_.has(index); }

  const State& of(std::size_t index) const { return *states_[index]; }
  void restore(std::size_t index, const State& state) {
    is_cornered_.add(index);
    states_[index] = std::make_unique<State>(state);
  }

  // Of a cornered body that does not flee.

  std::uint32_t threat(std::size_t index) const { return states_[index]->threat; }
  FieldKey key(std::size_t index) const;
  Field*& field(std::size_t index) { return states_[index]->field; }

  // Calls for different bodies may run at once.

  /// Takes a body that is getting away from something, or trying to, and its means for that.
  void note_flight(const PathFollower& follower);
  /// Sees whether there is a way out, for one that has given up.
  void review(std::size_t index);
  void release(std::size_t index);

 private:
  Bodies& bodies_;
  IndexSet is_cornered_;
  std::vector<std::unique_ptr<State>> states_;
  std::vector<std::uint32_t> listed_;  // all who are cornered, for the removals before a tick
  std::optional<Tick> listed_after_;
};

}  // namespace prowl
