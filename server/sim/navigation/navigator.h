#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "path/arcs.h"
#include "sim/navigation/choices.h"
#include "sim/navigation/field_sharing.h"
#include "sim/navigation/path_scheduler.h"
#include "sim/state/bodies.h"

namespace prowl {

/// What navigation carries from tick to tick that belongs to no one body.
struct SharedNavigation {
  std::vector<Flanker> flankers;
  PathScheduler::Saved planner;
  std::vector<FlowFields::Saved> flow_fields;

  static void describe(auto& self, auto& field) {
    field("flankers", self.flankers);
    field("planner", self.planner);
    field("flow_fields", self.flow_fields);
  }
};

/// The next few cells of a body's way. Each is one legal move from the one before, perhaps by a
/// link. With none, the body has nowhere to go for now.
struct Course {
  static constexpr std::size_t kMaxCells = 8;

  std::array<Cell, kMaxCells> cells;
  std::uint8_t size = 0;
  bool ends = false;  ///< The way goes no further than the last.
};

/// Turns move requests into ways to go, by the map alone: other bodies are for the last step to
/// mind.
///
/// It keeps each move status's `progress`, `cornered` and `hopeless`, and what bodies remember of
/// their path corridors. Its `Fields` are a cache, and change no answer. `dodge` and `idle` get no
/// way from it.
class Navigator {
 public:
  explicit Navigator(Bodies& bodies);
  ~Navigator();

  // Between ticks, after the same change to the bodies.

  void add();
  void remove(std::size_t index);
  /// Drops the work that was for its old mover.
  void change_mover(std::size_t index);
  /// The body was put somewhere, so its way no longer holds.
  void forget_way(std::size_t index);
  // What it carries from tick to tick. A pointer is null if that body has none.
  const std::vector<MoveGoal>& move_goals() const;
  const PathCorridor* corridor(std::size_t index) const;
  const Cornering::State* cornered(std::size_t index) const;
  SharedNavigation shared() const;

  /// Takes those, once they have been checked, in place of `add`.
  void restore(std::span<const MoveGoal> move_goals, std::vector<OfEntity<PathCorridor>> corridors,
               std::span<const OfEntity<Cornering::State>> cornered, SharedNavigation shared);

  // In a tick.

  /// Whether a move request is that of the last tick, but for a target's step.
  bool is_much_the_same(std::size_t index, const MoveRequest& request) const;
  void begin_move();
  /// Starts to fetch what a survey will read.
  void prefetch(std::size_t index) const;
  /// For each body that is due, from the thread that has its batch: brings its progress up to date,
  /// and finds it a way if it `is_ready`. Gives false if that takes a field or a search, and so is
  /// put off until `finish_surveys`.
  bool survey(std::size_t index, const MoveRequest& request);
  /// Calls `surveyed(index)` for each body that was put off, in parallel.
  void finish_surveys(std::span<const MoveRequest> requests, ParallelFor& parallel,
                      const std::function<void(std::size_t)>& surveyed);

  // After its survey, for a body that was ready then. Calls for different bodies may run at once.

  /// The moves that would get it on, best first.
  Choices choices(std::size_t index, const MoveRequest& request) const;
  Course course(std::size_t index, const MoveRequest& request) const;
  /// Fills as many of `cells`, at least one, as its way has, and gives that number.
  std::size_t trace(std::size_t index, const MoveRequest& request, std::span<Cell> cells) const;
  /// Whether `cell` is further along its way than where it stands.
  bool is_further(std::size_t index, const MoveRequest& request, Cell cell) const;
  /// Whether its intent would be met at `cell`.
  bool is_there(std::size_t index, const MoveRequest& request, Cell cell) const;

  /// For all else that there is to know of its way, or to change in it.
  PathFollower follower(std::size_t index, const MoveRequest& request) const;
  /// From one thread: as `PathScheduler::reroute`.
  Reroute reroute(std::size_t index, const MoveRequest& request, std::vector<Rect> obstacles);

  // After its survey, for any body. Calls for different bodies may run at once.

  /// If not, it has no choices in this tick.
  bool has_way(std::size_t index) const;
  /// Whether its intent began in this tick: another action, or another place to go to.
  bool is_fresh(std::size_t index) const;
  /// Whether it needs a survey in the next tick, even if it is not ready and asks for nothing new.
  bool is_restless(std::size_t index, const MoveRequest& request) const;
  /// Call it when the body's cell has changed. It may have arrived.
  void note_move(std::size_t index, const MoveRequest& request, Cell from);

  // At any time.

  std::vector<Cell> way_ahead(std::size_t index, const MoveRequest& request,
                              std::size_t max_cells) const;
  /// Of its fields, paths and searches.
  std::size_t bytes() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace prowl
