#include "sim/crowds/resting.h"

namespace prowl {
namespace {

// In seconds.
constexpr int kGivesUpPostAfter = 30;
constexpr int kForgetsUpsetsAfter = 8;
constexpr int kSettlesAfter = 2;

constexpr Tick kLooksAtGoalEvery = 8;

}  // namespace

std::uint16_t Resting::ticks_since(const Post& post) const {
  return static_cast<std::uint16_t>(bodies_.tick - post.since);
}

bool Resting::rests(std::size_t index, const MoveRequest& request) const {
  return bodies_.is_firm(index, request) || request.intent.movement == Movement::idle ||
         bodies_.move_status[index].progress == Progress::arrived ||
         is_at_bay(bodies_, index, request);
}

// A round body that only leans into the cells at an anchor can be nudged aside.
bool Resting::is_taken(std::size_t index, Cell anchor, std::span<const MoveRequest> requests,
                       const BodyMap& map) const {
  return std::ranges::any_of(map.in_way(index, anchor), [&](std::uint32_t other) {
    return bodies_.is_firm(other, requests[other]) ||
           (rests(other, requests[other]) &&
            steps_apart(*bodies_.grid, {anchor, bodies_.size(index)},
                        {bodies_.cell[other], bodies_.size(other)}) == 0);
  });
}

// Its brain then decides anew whether it is where it wants to be.
void Resting::give_up_post(std::size_t index) {
  bodies_.set_post(index, {});
  bodies_.set_arrival(index, std::nullopt);
  bodies_.agenda.join(index);
}

void Resting::begin_move(std::span<MoveRequest> requests, const BodyMap& map) {
  bodies_.posted.for_each([&](std::size_t i) {
    const Post& post = bodies_.post[i];
    MoveRequest& request = requests[i];
    if (request.intent.movement != Movement::idle) return;
    if (post.state == Post::State::beside) {
      if (bodies_.tick % kLooksAtGoalEvery == 0 && map.in_way(i, post.cell).empty())
        give_up_post(i);
      return;
    }
    if (request.intent.stands_firm ||
        ticks_since(post) > kGivesUpPostAfter * bodies_.settings.tick_rate) {
      return give_up_post(i);
    }
    own_requests_.emplace_back(i, request);
    request = {.intent = {.movement = Movement::go_to, .goal = post.cell, .gait = &kGoingBack},
               .speed = request.speed};
    bodies_.agenda.join(i);
  });
}

void Resting::end_move(std::span<MoveRequest> requests) {
  for (const auto& [index, own] : own_requests_) requests[index] = own;
  own_requests_.clear();
}

// A goal that is too large to look over is taken to have room.
bool Resting::is_goal_full(std::size_t index, std::span<const MoveRequest> requests,
                           const BodyMap& map) const {
  constexpr std::int64_t kMostCells = 1'024;
  const Intent& intent = requests[index].intent;
  const PathFollower follower = navigator_.follower(index, requests[index]);
  const Topology& topology = bodies_.grid->topology();
  std::vector<Rect> areas = {
      box_around(topology, {intent.goal}, follower.aim().span(bodies_.size(index)))};
  if (intent.region != nullptr) areas = intent.region->area;
  std::int64_t cells = 0;
  bool has_room = false;
  for (const Rect& area : areas) {
    cells += area.area();
    if (cells > kMostCells) return false;
    area.for_each([&](Cell anchor) {
      has_room = has_room || (follower.ground().fits(anchor) && follower.is_there(anchor) &&
                              !is_taken(index, anchor, requests, map));
    });
  }
  return !has_room;
}

bool Resting::is_early_to_settle(std::size_t index, std::size_t blocker, unsigned stalls,
                                 std::span<const MoveRequest> requests) const {
  const MoveRequest& request = requests[index];
  return has_arrived_first(bodies_, blocker, request) && !is_going_back(request) &&
         std::cmp_less_equal(stalls, kSettlesAfter * bodies_.settings.tick_rate);
}

bool Resting::settle_beside(std::size_t index, std::size_t blocker, unsigned stalls,
                            std::span<const MoveRequest> requests, const BodyMap& map) {
  const Intent& intent = requests[index].intent;
  // One that must see its goal, as when that is an entity, waits for room instead.
  if (intent.movement == Movement::go_to && intent.gait->needs_sight) return false;
  if (intent.movement != Movement::go_to || !rests(blocker, requests[blocker])) return false;
  const PathFollower follower = navigator_.follower(index, requests[index]);
  const std::optional<ReachedGoal>& theirs = bodies_.move_status[blocker].arrival;
  const bool is_at_goal = has_arrived_first(bodies_, blocker, requests[index]) ||
                          follower.is_there(bodies_.cell[blocker]) ||
                          (follower.ground().fits(intent.goal) &&
                           std::ranges::count(map.in_way(index, intent.goal), blocker) > 0);
  const std::optional<ReachedGoal>& own = bodies_.move_status[index].arrival;
  const bool is_among_fellows = is_going_back(requests[index]) && own && theirs &&
                                own->goal == theirs->goal && own->goal != intent.goal;
  const bool has_tried = std::cmp_greater(stalls, kSettlesAfter * bodies_.settings.tick_rate);
  if (!is_among_fellows && (!is_at_goal || (!has_tried && !is_goal_full(index, requests, map))))
    return false;
  bodies_.move_status[index].progress = Progress::arrived;
  return true;
}

void Resting::note_nudge(std::size_t index, Cell from) {
  // Those who share a corner would nudge each other out of it in turn.
  if (bodies_.move_status[index].cornered) return;
  const Post& post = bodies_.post[index];
  const std::optional<ReachedGoal>& arrival = bodies_.move_status[index].arrival;
  if (arrival && arrival->near > 0 &&
      steps_apart(*bodies_.grid, {bodies_.cell[index], bodies_.size(index)}, {arrival->goal}) <=
          arrival->near) {
    return;
  }
  const bool is_again = post.state == Post::State::back && post.cell == from &&
                        ticks_since(post) < kForgetsUpsetsAfter * bodies_.settings.tick_rate;
  const int upsets = is_again ? std::min(post.upsets + 1, Post::kFedUp - 1) : 1;
  bodies_.set_post(index, {from, static_cast<std::uint16_t>(bodies_.tick),
                           static_cast<std::uint8_t>(upsets), Post::State::away});
}

void Resting::note_progress(std::size_t index, const MoveRequest& request) {
  const Intent& intent = request.intent;
  MoveStatus& move_status = bodies_.move_status[index];
  const bool has_arrived = move_status.progress == Progress::arrived;
  Post post;
  if (is_going_back(request)) {
    move_status.stuck = bodies_.dirty[index].stuck = false;
    if (move_status.progress == Progress::underway) return;
    if (!has_arrived) bodies_.set_arrival(index, std::nullopt);
    post = {intent.goal, static_cast<std::uint16_t>(bodies_.tick), bodies_.post[index].upsets,
            Post::State::back};
  } else {
    const bool stops =
        has_arrived && intent.movement == Movement::go_to && !intent.gait->passes_through;
    const ReachedGoal here{intent.goal, std::clamp(intent.near, 0, kMaxIntentRange)};
    bodies_.set_arrival(index, stops ? std::optional(here) : std::nullopt);
  }

  // Of those who came second to one cell, the nearest move up once it is free.
  const std::optional<ReachedGoal>& arrival = move_status.arrival;
  const Footprint body{bodies_.cell[index], bodies_.size(index)};
  if (arrival && arrival->near == 0 && intent.region == nullptr && body.anchor != arrival->goal &&
      steps_apart(*bodies_.grid, body, {arrival->goal}) <= 1 &&
      bodies_.ground(index).fits(arrival->goal)) {
    post = {.cell = arrival->goal, .state = Post::State::beside};
  }
  bodies_.set_post(index, post);
}

}  // namespace prowl
