#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/parallel.h"
#include "base/result.h"
#include "sim/inputs/body_inputs.h"
#include "sim/spatial/spatial_index.h"
#include "sim/state/frame.h"
#include "sim/state/move_request.h"

namespace prowl {

class Movers;
struct BodyNews;
struct LastMove;
struct SavedMotion;
class StateLister;

/// The bodies of a world's entities, at the same indices: where they are, and how they get on.
///
/// A call that is refused changes nothing. Const calls are safe from many threads at once.
class Motion {
 public:
  /// The settings must pass `check_motion`.
  Motion(std::shared_ptr<const Grid> grid, const MotionSettings& settings);
  Motion(Motion&& other) noexcept;
  Motion& operator=(Motion&& other) noexcept;
  ~Motion();

  /// Between ticks.
  SavedMotion save() const;
  /// Into a motion with no bodies yet, which is of no use if this fails. With `may_start_afresh`, a
  /// body whose way makes no sense only loses that, and such a hazard ends.
  Status restore(SavedMotion saved, Tick tick, bool may_start_afresh);

  // Between ticks. One that `insists` puts an NPC on the nearest free cell, even beyond walls,
  // sooner than refuse.

  /// Appends a body.
  Status add(const BodySpec& spec, bool insists = false);
  /// The last body takes the removed one's index.
  void remove(std::size_t index);
  /// Takes the next revision, and puts whoever it buries on the nearest free cell.
  Status set_grid(std::shared_ptr<const Grid> edited, bool insists = false);
  /// Puts an NPC that would no longer fit on the nearest free cell.
  Status set_mover(std::size_t index, const Mover& mover, bool insists = false);
  /// Takes its own mover with other tags or another faction. It stays where it is.
  Status set_passes(std::size_t index, const Mover& mover);
  void set_facing(std::size_t index, Heading heading);
  Status apply(std::size_t index, const MovePlayer& move);
  Status apply(std::size_t index, const Teleport& teleport, bool insists = false);
  Status apply(std::size_t index, const KnockBack& knock_back);
  Status apply(std::size_t index, const Afflict& afflict);
  Status apply(std::size_t index, const Veto& veto);
  /// The caller has turned `aimed_at` into `toward`.
  Status apply(const Hazard& hazard);

  // In a tick, in this order.

  /// Brings effects, hazards and every move status up to this tick.
  void begin_tick(Tick tick, ParallelFor& parallel);
  /// Has it run, and be sensed by others, as if it had just come to its cell.
  void renew(std::size_t index);
  /// For a move request that `calls_for_body`. Safe from the thread that has its batch.
  void wake(std::size_t index);
  /// It changes the requests of bystanders who go back to their posts, but only meanwhile.
  void move(std::span<MoveRequest> requests, ParallelFor& parallel);
  /// Appends the moves, stops and events since the last frame. A body added since has no move.
  void publish(Frame& frame);
  /// Of all that is carried from tick to tick, as it stands after `move`.
  std::uint64_t running_hash() const;

  // At any time.

  /// The same, worked out from every body.
  std::uint64_t hash(ParallelFor& parallel) const;
  /// The part of that which is one body's.
  void list_state(StateLister& lister) const;

  const std::vector<Cell>& cells() const;
  /// Where it was when brains last ran, unless it has been put elsewhere since.
  Cell cell_as_sensed(std::size_t index) const;
  const BodyNews& news() const;
  /// It has the groups of `Bodies`.
  const SpatialIndex& nearby() const;
  /// In a world of tiles, the centre of its cell.
  Vec2 position(std::size_t index) const;
  /// On the lattice, and never zero: the way that it last moved, or faced at first.
  Vec2 facing(std::size_t index) const;
  const LastMove& last_move(std::size_t index) const;
  /// Where that began.
  Vec2 last_position(std::size_t index) const;
  const Mover& mover(std::size_t index) const;
  /// What would add it again where it is, but for its facing.
  BodySpec spec_of(std::size_t index) const;
  /// The grid as its mover finds it.
  const MoverGrid& ground(std::size_t index) const;
  const Movers& movers() const;
  /// Of any body's mover.
  int largest_size() const;
  /// Whether others leave room at a cell for one more. `ground` must outlive it.
  std::function<bool(Cell)> room_for(const MoverGrid& ground) const;
  MoveStatus move_status(std::size_t index) const;
  /// The same with no copy, once `begin_tick` has taken in the edits.
  const MoveStatus& status_in_tick(std::size_t index) const;
  void prefetch_status(std::size_t index) const;
  /// Whether an edit has changed some of an area since bodies last moved.
  bool has_changed(const Rect& area) const;
  /// How many bodies edits have put elsewhere, since this was made.
  std::uint64_t displacements() const { return displacements_; }
  /// Of layers, fields, paths and searches. It takes a look at each.
  std::size_t navigation_bytes() const;
  /// How many more steps two bodies' anchors can be apart than their nearest cells are.
  int anchor_slack() const;
  /// Steps between the nearest cells of two bodies, as if there were no walls.
  int steps_between(std::size_t from, std::size_t to) const;
  /// Whether that and `can_reach` hold for as long as both keep their cells, on the same map.
  bool goes_by_cells(std::size_t from, std::size_t to) const;
  /// Whether a chaser has no nearer to go: the bodies touch, or are one legal step apart.
  bool can_reach(std::size_t from, std::size_t to) const;
  /// Those that a body would run into, or further into, if it went straight there or took a link.
  std::vector<std::uint32_t> bodies_in_way(std::size_t index, Cell cell, Vec2 position) const;
  /// The way that it means to go, next cell first.
  std::vector<Cell> way_ahead(std::size_t index, const MoveRequest& request,
                              std::size_t max_cells) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  std::uint64_t displacements_ = 0;
};

}  // namespace prowl
