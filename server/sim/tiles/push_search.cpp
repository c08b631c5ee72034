#include "sim/tiles/push_search.h"

#include "sim/crowds/resting.h"

namespace prowl {
namespace {

// What a step of one body adds to the cost of a chain.
constexpr int kHarmless = 2;
constexpr int kSetsBack = 12;
constexpr int kUpsets = 16;
constexpr int kStaysInWay = 24;

constexpr std::size_t kThoroughTries = 12;

}  // namespace

bool PushSearch::can_be_pushed(std::uint32_t body) {
  const MoveRequest& request = requests_[body];
  const Turn turn = board_.turns[body];
  if (turn.is_pushing || keeps_its_ground(bodies_, body, request) || board_.is_planned.has(body) ||
      is_fed_up(bodies_, body) || bodies_.size(body) > bodies_.size(root_) ||
      bodies_.move_status[body].cornered || request.intent.movement == Movement::dodge) {
    return false;
  }
  // Those who take links go last, so one that has just come to its link has not had its chance.
  const bool is_leaving = turn.is_due && board_.choices[body].front() >= kByLink &&
                          board_.blocked_states[body].waited == 0;
  const bool is_free = (turn.state == Turn::State::resting || turn.state == Turn::State::going) &&
                       !is_leaving && area_.contains(bodies_.cell[body]);
  may_work_later_ |= !is_free;
  return is_free;
}

std::optional<int> PushSearch::harm_of(std::uint32_t body, Direction direction, Cell to,
                                       bool is_first) {
  const MoveRequest& request = requests_[body];
  const MoveRequest& pushers = requests_[root_];
  const Grid& grid = *bodies_.grid;
  const MoveStatus& move_status = bodies_.move_status[body];
  const bool is_going = board_.turns[body].state == Turn::State::going;
  if (request.intent.movement == Movement::wander ||
      (is_going && std::ranges::count(board_.wishes_of(body), direction) > 0)) {
    return kHarmless;
  }
  if (is_nudged_enough(bodies_, body, request, root_) &&
      grid.steps_between(to, request.intent.goal) >
          grid.steps_between(bodies_.cell[body], request.intent.goal)) {
    may_work_later_ = true;
    return std::nullopt;
  }
  if (is_going) {
    const bool gives_way =
        is_first || (!is_same_goal(request, pushers) && board_.outranks(root_, body));
    return gives_way ? std::optional(kSetsBack) : std::nullopt;
  }
  const bool holds_goal =
      move_status.progress == Progress::arrived && request.intent.movement != Movement::idle;
  if (holds_goal && navigator_.is_there(body, request, to)) return kHarmless;
  // It may have fled there first.
  if (pushers.intent.movement == Movement::evade &&
      grid.steps_between(to, pushers.intent.goal) <
          grid.steps_between(bodies_.cell[body], pushers.intent.goal)) {
    return std::nullopt;
  }
  if (has_arrived_first(bodies_, body, pushers))
    return makes_room(to) ? std::optional(kHarmless) : std::nullopt;
  if (holds_goal && (request.intent.movement == Movement::chase || is_same_goal(request, pushers)))
    return std::nullopt;
  return kUpsets;
}

// Either way the group ends up no further from its goal than if the root stopped where it is, or
// else on the right side of a door.
bool PushSearch::makes_room(Cell to) const {
  const MoveRequest& request = requests_[root_];
  if (navigator_.is_there(root_, request, to)) return true;
  const Cell from = bodies_.cell[root_];
  if (to == from || is_going_back(request)) return false;
  const Grid& grid = *bodies_.grid;
  const Cell goal = request.intent.goal;
  const bool is_at_wall = bodies_.ground(root_).moves(from).bits != grid.directions().bits;
  return is_on_threshold_ || (is_at_wall && board_.blocked_states[root_].waited > 0 &&
                              grid.steps_between(to, goal) < grid.steps_between(from, goal) &&
                              line_of_sight(grid, to, goal));
}

// A body that would step onto two others ends the search there.
std::optional<std::uint32_t> PushSearch::next_in_chain(const Node& node, Cell to,
                                                       int diagonals) const {
  std::uint32_t next = kNobody;
  const bool has_two = board_.any_in_way(node.body, to, [&](std::uint32_t holder) {
    if (next == kNobody) next = holder;
    return next != holder && bodies_.settings.stacking == 1;
  });
  // With two diagonals, the steps of a ring might cross.
  if (has_two || (next == root_ && (!may_ring_ || node.length < 2 || diagonals > 1)))
    return std::nullopt;
  return next;
}

// Without some chance in it, a few who are in each other's places can go round in a cycle for ever.
void PushSearch::expand(std::uint16_t number) {
  const Node& node = nodes_[number];
  const Grid& grid = *bodies_.grid;
  const Cell from = bodies_.cell[node.body];
  const bool is_first = number == 0;
  const std::uint32_t pusher = is_first ? root_ : nodes_[node.parent].body;
  const Cell pushers = is_first ? taken_ : grid.neighbor(bodies_.cell[pusher], node.direction);
  const std::uint64_t luck = luck_of(bodies_, node.body);
  Directions moves = two_way_moves(bodies_.ground(node.body), from);
  // It may have been about to cross a one-way edge anyway.
  const CellExit wish = board_.choices[node.body].front();
  if (grid.has_one_way_edges() && board_.turns[node.body].is_due && wish < kByLink) moves.add(wish);
  for (const Direction direction : moves) {
    const Footprint to{grid.neighbor(from, direction), bodies_.size(node.body)};
    if (steps_apart(grid, to, {pushers, bodies_.size(pusher)}) == 0 ||
        steps_apart(grid, to, {taken_, bodies_.size(root_)}) == 0) {
      continue;
    }
    const int diagonals = node.diagonals + (grid.is_diagonal(direction) ? 1 : 0);
    const std::optional<std::uint32_t> next = next_in_chain(node, to.anchor, diagonals);
    if (!next || (*next != kNobody && *next != root_ && !can_be_pushed(*next))) continue;
    const std::optional<int> harm = harm_of(node.body, direction, to.anchor, is_first);
    if (!harm || board_.is_crossed(node.body, static_cast<CellExit>(direction), to.anchor))
      continue;
    const bool stays_in_way =
        *harm != kHarmless && navigator_.is_further(root_, requests_[root_], to.anchor);
    const auto tie_break = static_cast<int>((luck >> (2 * direction)) & 3U);
    const int cost = node.cost + *harm + (stays_in_way ? kStaysInWay : 0) + tie_break;
    open_[open_count_++] = static_cast<std::uint16_t>(count_);
    nodes_[count_++] = {*next,
                        number,
                        static_cast<std::uint16_t>(cost),
                        static_cast<std::uint8_t>(direction),
                        static_cast<std::uint8_t>(node.length + 1),
                        static_cast<std::uint8_t>(diagonals),
                        *harm == kHarmless};
  }
}

std::span<const PushSearch::Push> PushSearch::chain_to(std::uint16_t last) {
  is_ring_ = nodes_[last].body == root_;
  std::size_t length = 0;
  for (; last != 0; last = nodes_[last].parent) {
    const Node& node = nodes_[last];
    chain_[length++] = {nodes_[node.parent].body, node.direction, node.is_harmless};
  }
  return {chain_.data(), length};
}

// Or just out of one.
bool PushSearch::is_in_doorway(std::uint32_t body) const {
  const MoverGrid& ground = bodies_.ground(body);
  return is_passage(ground, bodies_.cell[body]) ||
         (bodies_.last_move[body].began != 0 && is_passage(ground, bodies_.last_move[body].from));
}

std::uint16_t PushSearch::take_best(bool is_thorough, bool shuns_ring) {
  const auto rank = [&](std::uint16_t number) {
    const Node& node = nodes_[number];
    if (shuns_ring && node.body == root_) return std::pair(1, int{node.cost});
    if (is_thorough) return std::pair(0, int{node.cost});
    if (is_end(node)) return std::pair(INT32_MIN, int{node.cost});
    return std::pair(-bodies_.grid->steps_between(taken_, bodies_.cell[node.body]), int{node.cost});
  };
  std::uint16_t& best = *std::ranges::min_element(std::span(open_.data(), open_count_), {}, rank);
  return std::exchange(best, open_[--open_count_]);
}

// It first tries the cheapest chains. To insist is to follow the longest on, out of the crowd. At a
// door a ring comes last, since it would plug the door behind the root.
std::span<const PushSearch::Push> PushSearch::run(std::uint32_t root, CellExit exit,
                                                  std::uint32_t holder, bool insists) {
  const Grid& grid = *bodies_.grid;
  root_ = root;
  taken_ = cell_beyond(grid, bodies_.cell[root], exit);
  may_ring_ =
      bodies_.size(root) == 1 && bodies_.settings.stacking == 1 && exit < kByLink &&
      !board_.any_in_way(root, taken_, [&](std::uint32_t other) { return other != holder; });
  if (!can_be_pushed(holder)) return {};
  is_on_threshold_ = is_threshold(bodies_.ground(root), bodies_.cell[root], exit);
  insists |= is_on_threshold_ && has_arrived_first(bodies_, holder, requests_[root]);
  const bool is_at_door = insists && is_in_doorway(root);
  const std::size_t most = is_at_door ? kMaxTries : kMaxTries / 5;
  const bool is_diagonal = exit < kByLink && grid.is_diagonal(exit);
  nodes_[count_++] = {holder, 0, 0, 0, 1, static_cast<std::uint8_t>(is_diagonal), false};
  open_[open_count_++] = 0;
  std::array<std::uint32_t, kMaxTries> tried;
  for (auto end = tried.begin(); open_count_ > 0;) {
    const std::size_t tries = end - tried.begin();
    const std::uint16_t number = take_best(tries < kThoroughTries, is_at_door);
    const Node& node = nodes_[number];
    if (is_end(node)) return chain_to(number);
    const bool must_stop = tries == (insists ? most : kThoroughTries) || node.length == kMaxLength;
    may_work_later_ |= must_stop;
    if (must_stop && !is_at_door) break;
    if (must_stop || std::find(tried.begin(), end, node.body) != end) continue;
    *end++ = node.body;
    expand(number);
  }
  return {};
}

}  // namespace prowl
