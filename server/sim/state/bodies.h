#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/parallel.h"
#include "base/random.h"
#include "sim/state/change_log.h"
#include "sim/state/frame.h"
#include "sim/state/move_request.h"
#include "sim/state/movers.h"

namespace prowl {

/// A time finer than a tick, so that fractions of one carry over from step to step.
using Moment = std::uint64_t;
inline constexpr int kMomentBits = 16;
constexpr Moment moment_of(Tick tick) { return tick << kMomentBits; }

inline constexpr std::size_t kBodiesPerTask = 2'048;

/// Where in its cell a point is. Rounding to a float must not reach the next cell.
inline Offset offset_of(Vec2 point, Cell cell) {
  constexpr float kLast = 1 - 0x1p-24F;
  return {std::min(static_cast<float>(point.x - cell.x), kLast),
          std::min(static_cast<float>(point.y - cell.y), kLast)};
}

/// Calls `visit(index)` for each index below `count`, in parallel, and allocates nothing.
template <class Visit>
void for_each_index(ParallelFor& parallel, std::size_t count, std::size_t grain, Visit visit) {
  const auto range = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) visit(i);
  };
  if (count > 0) parallel.run(count, grain, std::cref(range));
}

/// Calls `visit(index)` for those of a range for which `is_picked(index)`. Sifting them first
/// spares a branch that nothing predicts, and lets `prefetch(index)` start to fetch what `visit`
/// will need.
template <class IsPicked, class Prefetch, class Visit>
void for_each_picked(std::size_t begin, std::size_t end, IsPicked is_picked, Prefetch prefetch,
                     Visit visit) {
  constexpr std::size_t kBatch = 128;
  std::array<std::uint32_t, kBatch> picked;
  for (; begin < end; begin += kBatch) {
    std::size_t count = 0;
    for (std::size_t i = begin; i < std::min(end, begin + kBatch); ++i) {
      picked[count] = static_cast<std::uint32_t>(i);
      count += static_cast<std::size_t>(is_picked(i));
    }
    for (std::size_t k = 0; k < count; ++k) prefetch(picked[k]);
    for (std::size_t k = 0; k < count; ++k) visit(picked[k]);
  }
}

template <class IsPicked, class Prefetch, class Visit>
void for_each_picked(ParallelFor& parallel, std::size_t count, IsPicked is_picked,
                     Prefetch prefetch, Visit visit) {
  const auto range = [&](std::size_t begin, std::size_t end) {
    for_each_picked(begin, end, is_picked, prefetch, visit);
  };
  if (count > 0) parallel.run(count, kBodiesPerTask, std::cref(range));
}

/// Removes an item, and puts the last in its place.
template <class T>
void swap_out(std::vector<T>& items, std::size_t index) {
  if (index + 1 != items.size()) items[index] = std::move(items.back());
  items.pop_back();
}

/// Folds a body's values into 64 bits, at a fraction of the cost of a `Hasher`.
class Digest {
 public:
  Digest& add(std::uint64_t value) {
    state_ = (std::rotl(state_, 23) ^ value) * kGoldenGamma;
    return *this;
  }
  Digest& add(Cell cell) {
    return add((std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U) |
               static_cast<std::uint32_t>(cell.y));
  }
  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 1;
};

/// Each effect holds up to and including its tick.
struct Effects {
  Tick stunned_until = 0;
  Tick rooted_until = 0;
  Tick slowed_until = 0;
  double slow_factor = 1;
};

/// What keeps a body still or slow in this tick.
struct MoveFlags {
  bool held : 1 = false;  ///< Stunned or rooted.
  bool slowed : 1 = false;
  bool dozing : 1 = false;   ///< It is hemmed in, so it need not ask the way.
  bool quiet : 1 = false;    ///< It has been idle for a while, so nothing else of it needs a look.
  bool pending : 1 = false;  ///< Its effects need a look in the next tick.
};

/// A body's latest move.
struct LastMove {
  Cell from;
  Tick began = 0;  ///< 0 if there is none to take back.
  Tick ends = 0;   ///< The frame of this tick has it stop, unless it moves again.
  float pace = 0;  ///< In cells per tick, the way that it faces.
};

/// What the next frame must say of a body.
struct BodyDirtyFlags {
  std::uint32_t move_ticks = 0;
  bool added : 1 = false;
  bool moved : 1 = false;
  bool stopped : 1 = false;
  bool displaced : 1 = false;
  bool stuck : 1 = false;
  bool cornered : 1 = false;
};

/// What bodies have in worlds of both kinds, an array for each field.
struct Bodies {
  std::shared_ptr<const Grid> grid;
  MotionSettings settings;
  Tick tick = 0;  ///< The one under way, or else the last.
  Movers movers;
  ChangeLog changes;
  Revision last_revision = 0;  ///< Of the grid, when bodies last moved.

  std::vector<EntityId> id;
  std::vector<Driver> driver;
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
  std::vector<BodyDirtyFlags> dirty;

  std::size_t count() const { return id.size(); }
  const MoverGrid& ground(std::size_t i) const { return movers.ground(mover[i]); }
  int size(std::size_t i) const { return movers.size(mover[i]); }

  /// Whether an edit has changed some of an area since bodies last moved.
  bool has_changed(const Rect& area) const {
    return last_revision != grid->revision() && changes.touches(area, last_revision);
  }

  /// Whether it can start a move in this tick.
  bool is_ready(std::size_t i) const {
    const auto is_hindered = unsigned{move_flags[i].held} | unsigned{move_flags[i].dozing};
    return unsigned{ready_at[i] < moment_of(tick + 1)} > is_hindered;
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
  void remove(std::size_t i);
  /// Puts a body somewhere between ticks. The next frame shows it there, and no step.
  void displace(std::size_t i, Cell where, Vec2 at);

  void begin_tick(Tick next);
  void publish(Frame& frame);
  std::uint64_t hash_of(std::size_t i) const;
};

}  // namespace prowl
