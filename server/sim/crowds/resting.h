#pragma once

#include <span>
#include <utility>
#include <vector>

#include "sim/crowds/body_map.h"
#include "sim/navigation/navigator.h"

namespace prowl {

/// Whether others must go round it. A pattern of steps must never shift.
inline bool keeps_its_ground(const Bodies& bodies, std::size_t index, const MoveRequest& request) {
  return bodies.is_firm(index, request) || request.intent.movement == Movement::step;
}

/// Whether it is a chaser that has come as near as the map allows, or is too large to come out of
/// the link that it stands at.
inline bool is_at_bay(const Bodies& bodies, std::size_t index, const MoveRequest& request) {
  const MoveStatus& move_status = bodies.move_status[index];
  return move_status.stuck && (move_status.progress == Progress::unreachable ||
                               (bodies.size(index) > 1 && is_pursuing(request) &&
                                !bodies.grid->links_from(bodies.cell[index]).empty()));
}

/// Whether it has arrived at the goal that somebody else's request goes to.
inline bool has_arrived_first(const Bodies& bodies, std::size_t index, const MoveRequest& others) {
  const std::optional<ReachedGoal>& arrival = bodies.move_status[index].arrival;
  return others.intent.movement == Movement::go_to && arrival &&
         arrival->goal == others.intent.goal;
}

/// How many steps from its post mere pushes may take a bystander. One that has walked there itself
/// may well have stopped in a corridor, and gives way further.
inline int most_nudged(const Bodies& bodies, std::size_t index) {
  return bodies.move_status[index].arrival ? 8 : 2;
}

/// It takes more steps to get clear of a large pusher.
inline bool is_nudged_enough(const Bodies& bodies, std::size_t index, const MoveRequest& request,
                             std::size_t pusher) {
  return is_going_back(request) &&
         bodies.grid->steps_between(bodies.cell[index], request.intent.goal) >=
             most_nudged(bodies, index) + bodies.size(pusher) - 1;
}

/// Whether it will not be pushed off its post again, since that has only led to shoving.
inline bool is_fed_up(const Bodies& bodies, std::size_t index) {
  constexpr int kSeconds = 60;
  const Post& post = bodies.post[index];
  return post.upsets == Post::kFedUp && post.state == Post::State::back &&
         static_cast<std::uint16_t>(bodies.tick - post.since) <
             kSeconds * bodies.settings.tick_rate;
}

/// Where bodies come to rest, and how they keep their places.
///
/// One whose goal is taken arrives beside those who have it. One that is nudged aside goes back,
/// and its brain need not know.
class Resting {
 public:
  Resting(Bodies& bodies, const Navigator& navigator) : bodies_(bodies), navigator_(navigator) {}

  /// Asks those who are off their posts to go back, until `end_move` restores their requests.
  void begin_move(std::span<MoveRequest> requests, const BodyMap& map);
  void end_move(std::span<MoveRequest> requests);

  /// Whether it means to stay where it is.
  bool rests(std::size_t index, const MoveRequest& request) const;
  /// Whether `blocker` has arrived where a body is going, and that has not yet tried for long.
  bool is_early_to_settle(std::size_t index, std::size_t blocker, unsigned stalls,
                          std::span<const MoveRequest> requests) const;
  /// From one thread: has a body that `blocker` holds up arrive where it is, if that is as near as
  /// those who rest at its goal let it come.
  bool settle_beside(std::size_t index, std::size_t blocker, unsigned stalls,
                     std::span<const MoveRequest> requests, const BodyMap& map);

  // From the thread that has the body's batch.

  /// Others have moved an idle body off a cell.
  void note_nudge(std::size_t index, Cell from);
  /// After the move of each body that is due.
  void note_outcome(std::size_t index, const MoveRequest& request) {
    if (request.intent.movement == Movement::idle) return;
    if (request.intent.movement == Movement::go_to || bodies_.move_status[index].arrival ||
        bodies_.post[index].state != Post::State::none) {
      note_progress(index, request);
    }
  }

 private:
  bool is_taken(std::size_t index, Cell anchor, std::span<const MoveRequest> requests,
                const BodyMap& map) const;
  bool is_goal_full(std::size_t index, std::span<const MoveRequest> requests,
                    const BodyMap& map) const;
  void give_up_post(std::size_t index);
  void note_progress(std::size_t index, const MoveRequest& request);
  std::uint16_t ticks_since(const Post& post) const;

  Bodies& bodies_;
  const Navigator& navigator_;
  std::vector<std::pair<std::uint32_t, MoveRequest>> own_requests_;
};

}  // namespace prowl
