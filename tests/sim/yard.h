#pragma once

#include <string_view>
#include <vector>

#include "sim/motion/motion.h"
#include "support/drawing.h"

namespace prowl {

inline constexpr DiagonalRule kStrict = DiagonalRule::strict;
inline constexpr Gait kSmartly;
inline constexpr Gait kDirectly{.style = Style::direct};
inline constexpr Gait kOnLine{.style = Style::line};

/// Bodies on tiles with no brains, at 10 ticks a second. Each keeps its move request until it is
/// given another, takes a step a tick unless told otherwise, and has its index for an id.
class Yard {
 public:
  using Body = std::uint32_t;

  Yard(const Grid& map, const MotionSettings& settings)
      : grid(std::make_shared<const Grid>(map)), motion(grid, settings) {}
  explicit Yard(const Drawing& drawn, const MotionSettings& settings = {.seed = 1, .tick_rate = 10})
      : Yard(drawn.grid(), settings) {
    drawing_ = drawn;
  }
  explicit Yard(std::string_view rows, DiagonalRule rule = DiagonalRule::never)
      : Yard(Drawing(rows, rule)) {}

  Cell operator[](char letter) const { return (*drawing_)[letter]; }
  Cell cell(Body body) const { return motion.cells()[body]; }

  Body add(Cell where, Driver driver = Driver::brain, const Mover& mover = {}) {
    const auto body = static_cast<Body>(requests.size());
    must(motion.add({.id = EntityId{body}, .driver = driver, .cell = where, .mover = mover}));
    requests.push_back({.speed = 100});
    return body;
  }
  Body npc(char letter, const Mover& mover = {}) {
    return add((*this)[letter], Driver::brain, mover);
  }
  Body player(char letter) { return add((*this)[letter], Driver::game); }

  Body want(Body body, Intent intent, Body target = kNobody) {
    if (intent.gait == nullptr && intent.movement != Movement::idle) intent.gait = &kSmartly;
    requests[body] = {intent, true, requests[body].speed, target};
    return body;
  }
  Body chase(Body body, Body target, const Gait& gait = kSmartly) {
    return want(body, {.movement = Movement::chase, .near = 1, .gait = &gait}, target);
  }
  Body evade(Body body, Body threat, int far = 20, const Gait& gait = kSmartly) {
    return want(body, {.movement = Movement::evade, .far = far, .gait = &gait}, threat);
  }
  Body go_to(Body body, Cell goal, int near = 0) {
    return want(body, {.movement = Movement::go_to, .near = near, .goal = goal});
  }

  Status edit(const GridEdit& change) {
    auto edited = std::make_shared<const Grid>(must(grid->edited(change)));
    PROWL_TRY(motion.set_grid(edited));
    grid = std::move(edited);
    return {};
  }

  const Frame& tick(ParallelFor& parallel) {
    frame_ = {frame_.tick + 1};
    motion.begin_tick(frame_.tick, parallel);
    for (MoveRequest& request : requests) {
      if (request.target != kNobody) request.intent.goal = cell(request.target);
    }
    wake_the_changed();
    motion.move(requests, parallel);
    motion.publish(frame_);
    for (MoveRequest& request : requests) request.is_new = false;
    events.insert(events.end(), frame_.events.begin(), frame_.events.end());
    return frame_;
  }
  const Frame& tick() { return tick(serial_); }
  void run(int ticks) {
    while (ticks-- > 0) tick();
  }

  /// The cells that a body moves to in so many ticks.
  std::vector<Cell> trail(Body body, int ticks) {
    std::vector<Cell> cells;
    for (; ticks > 0; --ticks) {
      const Cell last = cell(body);
      tick();
      if (cell(body) != last) cells.push_back(cell(body));
    }
    return cells;
  }

  std::ptrdiff_t count(Body body, EventKind kind) const {
    return std::ranges::count_if(events, [&](const Event& event) {
      return event.id == EntityId{body} && event.kind == kind;
    });
  }
  Progress progress(Body body) const { return motion.move_status(body).progress; }

  std::shared_ptr<const Grid> grid;
  Motion motion;
  std::vector<MoveRequest> requests;
  std::vector<Event> events;

 protected:
  /// As a world does, when a brain asks for something else.
  void wake_the_changed() {
    asked_.resize(requests.size());
    for (std::size_t body = 0; body < requests.size(); ++body) {
      if (calls_for_body(requests[body], std::exchange(asked_[body], requests[body].intent)))
        motion.wake(body);
    }
  }

 private:
  std::vector<Intent> asked_;
  std::optional<Drawing> drawing_;
  Frame frame_;
  SerialFor serial_;
};

}  // namespace prowl
