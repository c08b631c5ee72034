#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/describe.h"
#include "base/random.h"
#include "path/prefetch.h"
#include "sim/spatial/spatial_index.h"
#include "sim/state/agenda.h"
#include "sim/state/change_log.h"
#include "sim/state/frame.h"
#include "sim/state/loops.h"
#include "sim/state/move_request.h"
#include "sim/state/movers.h"

namespace prowl {

/// A time finer than a tick, so that fractions of one carry over from step to step.
using Moment = std::uint64_t;
inline constexpr int kMomentBits = 16;
constexpr Moment moment_of(Tick tick) { return tick << kMomentBits; }

inline constexpr double kMinSlowFactor = 0.01;
/// Farther than any two points of a map are apart.
inline constexpr double kMaxSpan = 4.0 * kMaxSide;

/// Where in its cell a point is. Rounding to a float must not reach the next cell.
inline Offset offset_of(Vec2 point, Cell cell) {
  return {std::min(static_cast<float>(point.x - cell.x), Offset::kLast),
          std::min(static_cast<float>(point.y - cell.y), Offset::kLast)};
}

/// Each effect holds up to and including its tick.
struct Effects {
  Tick stunned_until = 0;
  Tick rooted_until = 0;
  Tick slowed_until = 0;
  double slow_factor = 1;

  static void describe(auto& self, auto& field) {
    field("stunned_until", self.stunned_until);
    field("rooted_until", self.rooted_until);
    field("slowed_until", self.slowed_until);
    field("slow_factor", self.slow_factor, Between{kMinSlowFactor, 1});
  }
};

/// What keeps a body still or slow in this tick.
struct MoveFlags {
  bool held = false;  ///< Stunned or rooted.
  bool slowed = false;
  bool dozing = false;   ///< It is hemmed in, so it need not ask the way.
  bool pending = false;  ///< Its effects need a look in the next tick.

  static void describe(auto& self, auto& field) {
    field("held", self.held);
    field("slowed", self.slowed);
    field("pending", self.pending, Holds{self.pending || (!self.held && !self.slowed)});
  }
};

/// A body's latest move.
struct LastMove {
  Cell from;
  Tick began = 0;  ///< 0 if there is none to take back.
  Tick ends = 0;   ///< The frame of this tick has it stop, unless it moves again.
  float pace = 0;  ///< In cells per tick, the way that it faces.

  /// Whether it neither began in the tick before this one, nor is still under way.
  bool is_long_over(Tick tick) const { return began == 0 || std::max(began + 1, ends) < tick; }

  static void describe(auto& self, auto& field) {
    field("from", self.from, OnMap{self.began != 0});
    field("began", self.began);
    field("ends", self.ends);
    field("pace", self.pace, Between{0, kMaxSpan});
  }
};

/// Where a body with nowhere to go belongs, once others have had to do with that.
struct Post {
  enum class State : std::uint8_t {
    none,
    away,    ///< It was nudged off this cell, and is on its way back.
    back,    ///< It has come back to it.
    beside,  ///< This is its goal, but somebody stands on it.
  };

  /// As `upsets`: no plan was found that lets it and the others all rest.
  static constexpr std::uint8_t kFedUp = UINT8_MAX;

  Cell cell;
  std::uint16_t since = 0;  ///< The low bits of the tick in which the state began.
  std::uint8_t upsets = 0;  ///< How often it has been nudged off, with no long rest between.
  State state = State::none;

  bool needs_watching() const { return state == State::away || state == State::beside; }

  static void describe(auto& self, auto& field) {
    field("cell", self.cell, OnMap{self.state != State::none});
    field("since", self.since);
    field("upsets", self.upsets);
    field("state", self.state);
  }
};

/// What the next frame must say of a body.
struct BodyDirtyFlags {
  std::uint32_t move_ticks = 0;
  bool added = false;
  bool moved = false;
  bool stopped = false;
  bool displaced = false;
  bool stuck = false;
  bool cornered = false;

  static void describe(auto& self, auto& field) {
    field("move_ticks", self.move_ticks);
    field("added", self.added);
    field("moved", self.moved);
    field("stopped", self.stopped);
    field("displaced", self.displaced);
    field("stuck", self.stuck);
    field("cornered", self.cornered);
  }
};

/// What bodies carry from tick to tick in worlds of both kinds, a column for each field.
struct BodyColumns {
  std::vector<Movers::Id> mover;
  std::vector<Cell> cell;
  std::vector<Vec2> position;  ///< Empty in a world of tiles.
  std::vector<Vec2> facing;
  /// When it next asks the way: on tiles, when its step ends.
  std::vector<Moment> ready_at;
  std::vector<LastMove> last_move;
  std::vector<Effects> effects;
  std::vector<MoveFlags> move_flags;
  std::vector<Random> random;
  std::vector<MoveStatus> move_status;
  std::vector<Post> post;
  std::vector<BodyDirtyFlags> dirty;

  static void describe(auto& self, auto& field) {
    field("cell", self.cell, OnMap{});
    field("mover", self.mover);
    field("position", self.position);
    field("facing", self.facing, Between{-1.01, 1.01});
    field("ready_at", self.ready_at);
    field("random", self.random);
    field("last_move", self.last_move);
    field("effects", self.effects);
    field("move_flags", self.move_flags);
    field("move_status", self.move_status);
    field("post", self.post);
    field("dirty", self.dirty);
  }
};

/// What has become of bodies since brains last ran. A new one is in every set.
struct BodyNews {
  IndexSet moved;    ///< To another cell.
  IndexSet crossed;  ///< To another block of a `SpatialIndex`.
  IndexSet told;     ///< Its move status has changed.
};

/// What one batch of bodies adds to a frame.
struct alignas(64) FramePart {
  std::vector<Move> moves;
  std::vector<EntityId> stopped;
  std::vector<Event> events;
};

/// Those columns, with what follows from the world and from each body's entity.
struct Bodies : BodyColumns {
  /// The groups of `nearby`.
  static constexpr SpatialIndex::Group kNpcs = 0;
  static constexpr SpatialIndex::Group kPlayers = 1;
  static constexpr SpatialIndex::Group kSolidObjects = 2;
  static constexpr SpatialIndex::Group kPassableObjects = 3;

  std::shared_ptr<const Grid> grid;
  MotionSettings settings;
  Tick tick = 0;  ///< The one under way, or else the last.
  Movers movers;
  ChangeLog changes;
  Revision last_revision = 0;  ///< Of the grid, when bodies last moved.

  std::vector<EntityId> id;
  std::vector<Driver> driver;

  Agenda agenda;
  SpatialIndex nearby{grid->bounds()};
  BodyNews news;
  IndexSet afflicted;  ///< Those whose `move_flags` are pending.
  IndexSet hopeless;   ///< Those whose `move_status` has such a goal.
  IndexSet posted;     ///< Those whose `post` needs watching.

  std::size_t count() const { return id.size(); }
  const MoverGrid& ground(std::size_t i) const { return movers.ground(mover[i]); }
  int size(std::size_t i) const { return movers.size(mover[i]); }

  /// Starts to fetch the legal steps of feet out of a cell.
  void prefetch_moves(Cell from) const {
    const Cell local = from - grid->bounds().origin;
    prefetch_memory(&grid->layer().chunk_at(local).moves[slot_of(local)]);
  }

  /// Whether an edit has changed some of an area since bodies last moved.
  bool has_changed(const Rect& area) const {
    return last_revision != grid->revision() && changes.touches(area, last_revision);
  }

  /// Visits those whose cells are in an area, in no fixed order, but for passable objects.
  template <class Visit>
  void for_each_near(const Rect& area, Visit visit) const {
    for (const SpatialIndex::Group group : {kNpcs, kPlayers, kSolidObjects}) {
      nearby.for_each_near(group, area, [&](std::uint32_t i) {
        if (area.contains(cell[i])) visit(i);
      });
    }
  }

  /// Whether it can start a move in this tick.
  bool is_ready(std::size_t i) const {
    const auto is_hindered = unsigned{move_flags[i].held} | unsigned{move_flags[i].dozing};
    return unsigned{ready_at[i] < moment_of(tick + 1)} > is_hindered;
  }
  /// Whether it has neither moved in the last tick nor is still on its way to its cell.
  bool is_standing(std::size_t i) const { return last_move[i].is_long_over(tick); }
  /// Whether it makes way for nobody.
  bool is_firm(std::size_t i, const MoveRequest& request) const {
    return driver[i] != Driver::brain || move_flags[i].held || request.intent.stands_firm;
  }
  /// In cells per second on terrain of cost 1, after its gait and any slow.
  double speed(std::size_t i, const MoveRequest& request) const {
    const Gait* gait = request.intent.gait;
    const double own =
        gait == nullptr ? request.speed : gait->speed.value_or(request.speed * gait->speed_factor);
    return move_flags[i].slowed ? own * effects[i].slow_factor : own;
  }

  /// Appends a body, at `at` if the world is continuous.
  void add(const BodySpec& spec, Movers::Id kind, Cell where, Vec2 at);
  void set_facing(std::size_t i, Heading heading);
  /// Follows the columns by one more body, which they have already.
  void enrol();
  void remove(std::size_t i);
  /// Something other than its own move has changed a body, or what it should tell its brain.
  void disturb(std::size_t i);
  /// Safe from the thread that has its batch, as is the next.
  void set_arrival(std::size_t i, const std::optional<ReachedGoal>& arrival) {
    if (move_status[i].arrival == arrival) return;
    move_status[i].arrival = arrival;
    news.told.add(i);
  }
  void set_post(std::size_t i, const Post& next) {
    post[i] = next;
    posted.set(i, next.needs_watching());
  }
  /// Changes a body's cell between ticks.
  void set_cell(std::size_t i, Cell where);
  /// After `set_cell`. The next frame shows the body at this point, and no step.
  void displace(std::size_t i, Vec2 at);

  void begin_tick(Tick next);
  /// Once brains have run.
  void begin_move(ParallelFor& parallel);
  /// The last step for each body that is due: passes on what has become of it.
  void publish(std::size_t i, FramePart& part);
  void end_move();

  /// Each one's move status in brief, when it was last published.
  std::vector<std::uint8_t> published_status;
};

}  // namespace prowl
