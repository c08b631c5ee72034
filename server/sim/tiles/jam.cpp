#include "sim/tiles/jam.h"

namespace prowl {

Jam::Jam(const StepBoard& board, const Navigator& navigator, const Resting& resting,
         std::span<const MoveRequest> requests, std::uint32_t index, Extent extent)
    : bodies_(board.bodies),
      board_(board),
      navigator_(navigator),
      resting_(resting),
      requests_(requests) {
  flood(index, extent);
}

Site Jam::site_of(Cell cell) {
  const auto [known, is_new] = sites_.try_emplace(cell, static_cast<Site>(cells_.size()));
  if (is_new) cells_.push_back(cell);
  return known->second;
}

bool Jam::can_be_member(std::uint32_t body) const {
  const Movement movement = requests_[body].intent.movement;
  return !keeps_its_ground(bodies_, body, requests_[body]) && !board_.is_planned.has(body) &&
         movement != Movement::evade && movement != Movement::dodge;
}

void Jam::flood(std::uint32_t index, Extent extent) {
  const MoverGrid feet(*bodies_.grid);
  const auto add = [&](CellExit /*exit*/, Cell cell) {
    if (cells_.size() >= extent.cells || sites_.contains(cell)) return;
    std::vector<std::uint32_t> here;
    board_.occupancy.any_holder(cell, [&](std::uint32_t body) {
      if (bodies_.cell[body] == cell && can_be_member(body)) here.push_back(body);
      return false;
    });
    if (members_.size() + here.size() > extent.members) {
      extent.cells = 0;
      is_cut_short_ = true;
      return;
    }
    site_of(cell);
    members_.insert(members_.end(), here.begin(), here.end());
  };
  add(0, bodies_.cell[index]);
  for (std::size_t next = 0; next < cells_.size() && cells_.size() < extent.cells; ++next) {
    const Cell cell = cells_[next];
    for_each_exit(bodies_.ground(index), cell, add);
    if (feet.fits(cell)) for_each_exit(feet, cell, add);
  }
  anchors_ = cells_.size();
}

bool Jam::travels(std::uint32_t body) const {
  const MoveRequest& request = requests_[body];
  return !resting_.rests(body, request) && !is_going_back(request) &&
         request.intent.movement != Movement::wander;
}

bool Jam::is_flowing() const {
  return std::ranges::any_of(members_, [&](std::uint32_t body) {
    return travels(body) && board_.blocked_states[body].stalls == 0 && !bodies_.is_standing(body);
  });
}

bool Jam::is_packed() const {
  return is_cut_short_ && 2 * std::ranges::count_if(members_, [&](std::uint32_t body) {
                            return travels(body);
                          }) > std::ssize(members_);
}

bool Jam::is_given_up() const {
  return std::ranges::any_of(
      members_, [&](std::uint32_t body) { return board_.blocked_states[body].has_given_up; });
}

bool Jam::has_large_member() const {
  return std::ranges::any_of(members_, [&](std::uint32_t body) { return bodies_.size(body) > 1; });
}

std::uint32_t Jam::highest_claim() const {
  std::uint32_t highest = 0;
  for (const std::uint32_t body : members_)
    highest = std::max(highest, board_.blocked_states[body].claim);
  return highest;
}

void Jam::keep_few(std::size_t count, std::uint32_t blocker, bool are_walls) {
  if (members_.size() <= count) return;
  const auto rank = [&](std::uint32_t body) {
    return body == blocker ? 0 : (resting_.rests(body, requests_[body]) ? 2 : 1);
  };
  std::ranges::stable_sort(members_.begin() + 1, members_.end(), {}, rank);
  for (const std::uint32_t body : std::span(members_).subspan(count)) {
    if (are_walls || bodies_.size(body) > 1) left_out_.push_back(body);
  }
  members_.resize(count);
}

std::size_t Jam::shape_for(std::uint32_t body) {
  const auto known = std::ranges::find(movers_, bodies_.mover[body]);
  if (known != movers_.end()) return known - movers_.begin();
  movers_.push_back(bodies_.mover[body]);
  const MoverGrid& ground = bodies_.ground(body);
  const auto is_wall = [&](std::uint32_t other) {
    return keeps_its_ground(bodies_, other, requests_[other]) ||
           std::ranges::count(left_out_, other) > 0;
  };
  const auto is_start = [&](Cell cell) {
    return std::ranges::any_of(members_, [&](std::uint32_t member) {
      return bodies_.cell[member] == cell && bodies_.mover[member] == bodies_.mover[body];
    });
  };
  JointProblem::Shape& shape = problem_.shapes.emplace_back();
  shape.cells.resize(anchors_);
  shape.moves.resize(anchors_);
  for (std::size_t site = 0; site < anchors_; ++site) {
    const Cell anchor = cells_[site];
    const bool is_open = ground.fits(anchor) && !ground.any_body_cell(anchor, [&](Cell cell) {
      return board_.occupancy.any_holder(cell, is_wall);
    });
    if (!is_open && !is_start(anchor)) continue;
    ground.any_body_cell(anchor, [&](Cell cell) {
      shape.cells[site].push_back(site_of(cell));
      return false;
    });
  }
  for (std::size_t site = 0; site < anchors_; ++site) {
    if (shape.cells[site].empty()) continue;
    for_each_exit(ground, cells_[site], [&](CellExit /*exit*/, Cell to) {
      const auto found = sites_.find(to);
      if (found != sites_.end() && found->second < anchors_ && !shape.cells[found->second].empty())
        shape.moves[site].push_back(found->second);
    });
  }
  return problem_.shapes.size() - 1;
}

// The nearest comes first.
std::vector<Site> Jam::reachable(const JointProblem::Member& member) const {
  std::vector<Site> sites = {member.start};
  std::vector<bool> is_seen(anchors_);
  is_seen[member.start] = true;
  for (std::size_t next = 0; next < sites.size(); ++next) {
    for (const Site to : problem_.shapes[member.shape].moves[sites[next]]) {
      if (!is_seen[to]) sites.push_back(to);
      is_seen[to] = true;
    }
  }
  return sites;
}

// The last of `sites` on its way. That stops short of a step with no way back, if an obstacle lies
// beyond that.
Site Jam::furthest_ahead(std::uint32_t body, Site start, std::span<const Site> sites) const {
  constexpr std::size_t kMostCellsAhead = 256;
  const auto is_obstacle = [&](std::uint32_t other) {
    return keeps_its_ground(bodies_, other, requests_[other]) && other != requests_[body].target;
  };
  Site last = start;
  std::optional<Site> brink;
  bool is_inside = true;
  Cell from = cells_[start];
  for (const Cell cell : navigator_.way_ahead(body, requests_[body], kMostCellsAhead)) {
    const auto site = sites_.find(cell);
    is_inside &= site != sites_.end() && site->second < anchors_;
    if (!brink && !is_inside) break;
    if (!brink && !arc_between(bodies_.ground(body), cell, std::exchange(from, cell))) brink = last;
    if (brink && board_.any_in_way(body, cell, is_obstacle)) return *brink;
    if (is_inside && std::ranges::count(sites, site->second) > 0) last = site->second;
  }
  return last;
}

// With none, any anchor will do that it can come back from.
std::vector<Site> Jam::goals_of(std::uint32_t body, JointProblem::Member& member) const {
  const MoveRequest& request = requests_[body];
  const Movement movement = request.intent.movement;
  if (movement == Movement::wander) return {};
  const std::vector<Site> sites = reachable(member);
  std::vector<Site> goals;
  const auto add_where = [&](auto is_goal) {
    std::ranges::copy_if(sites, std::back_inserter(goals),
                         [&](Site site) { return is_goal(cells_[site]); });
  };
  if (movement == Movement::idle || is_at_bay(bodies_, body, requests_[body])) {
    const std::optional<ReachedGoal>& arrival = bodies_.move_status[body].arrival;
    add_where([&](Cell cell) {
      return cell == bodies_.cell[body] || (arrival && arrival->near > 0 &&
                                            steps_apart(*bodies_.grid, {cell, bodies_.size(body)},
                                                        {arrival->goal}) <= arrival->near);
    });
    return goals;
  }
  add_where([&](Cell cell) { return navigator_.is_there(body, request, cell); });
  if (!goals.empty()) return goals;

  const Site last = furthest_ahead(body, member.start, sites);
  member.leaves = last != member.start;
  return member.leaves ? std::vector{last} : goals;
}

bool Jam::claim_one_of(const JointProblem::Member& member, std::span<const Site> goals) {
  const JointProblem::Shape& shape = problem_.shapes[member.shape];
  const auto free = std::ranges::find_if(goals, [&](Site goal) {
    return std::ranges::all_of(shape.cells[goal],
                               [&](Site cell) { return claims_[cell] < problem_.stacking; });
  });
  if (free == goals.end()) return false;
  for (const Site cell : shape.cells[*free]) ++claims_[cell];
  return true;
}

void Jam::count_steps(JointProblem::Member& member, std::vector<Site> goals) const {
  const int step = goals.empty() ? 0 : 1;
  if (goals.empty()) goals = {member.start};
  member.steps_left.assign(anchors_, JointProblem::kNoWay);
  std::vector<std::vector<Site>> into(anchors_);
  for (std::size_t site = 0; site < into.size(); ++site) {
    for (const Site to : problem_.shapes[member.shape].moves[site]) into[to].push_back(site);
  }
  for (const Site goal : goals) member.steps_left[goal] = 0;
  for (std::size_t next = 0; next < goals.size(); ++next) {
    for (const Site from : into[goals[next]]) {
      if (member.steps_left[from] != JointProblem::kNoWay) continue;
      member.steps_left[from] = member.steps_left[goals[next]] + step;
      goals.push_back(from);
    }
  }
}

// Those who rest come first, so that one whose goal is taken is the one to go without.
void Jam::pose_problem(bool only_nudges) {
  std::ranges::stable_partition(
      members_, [&](std::uint32_t body) { return resting_.rests(body, requests_[body]); });
  problem_.stacking = bodies_.settings.stacking;
  for (const std::uint32_t body : members_)
    problem_.members.push_back({.shape = shape_for(body), .start = sites_.at(bodies_.cell[body])});
  problem_.sites = cells_.size();
  claims_.resize(cells_.size());
  for (std::size_t k = 0; k < members_.size(); ++k) {
    JointProblem::Member& member = problem_.members[k];
    std::vector<Site> goals = goals_of(members_[k], member);
    if (!member.leaves && !claim_one_of(member, goals)) goals.clear();
    count_steps(member, std::move(goals));
    const std::uint32_t body = members_[k];
    const bool is_bystander =
        requests_[body].intent.movement == Movement::idle || is_going_back(requests_[body]);
    if (!only_nudges || !is_bystander) continue;
    const int most = std::max<int>(most_nudged(bodies_, body) + bodies_.movers.largest_size() - 1,
                                   member.steps_left[member.start]);
    std::ranges::replace_if(
        member.steps_left, [&](int steps) { return steps > most; }, JointProblem::kNoWay);
    // Its post may lie outside, and then it has no goal here.
    const Cell post = goal_of(bodies_, body, requests_[body]);
    const int furthest = std::max(most, bodies_.grid->steps_between(bodies_.cell[body], post));
    for (std::size_t site = 0; site < anchors_; ++site) {
      if (bodies_.grid->steps_between(cells_[site], post) > furthest)
        member.steps_left[site] = JointProblem::kNoWay;
    }
  }
}

std::vector<PlannedStep> Jam::steps_of(std::span<const JointMove> plan) const {
  std::vector<std::uint64_t> visitors(cells_.size());
  const auto visit = [&](std::size_t member, Site anchor) {
    for (const Site cell : problem_.cells(member, anchor))
      visitors[cell] |= std::uint64_t{1} << member;
  };
  for (std::size_t k = 0; k < members_.size(); ++k) visit(k, problem_.members[k].start);
  for (const auto [member, to] : plan) visit(member, to);
  std::uint64_t involved = 0;
  for (const std::uint64_t some : visitors) involved |= std::has_single_bit(some) ? 0 : some;

  std::vector<PlannedStep> steps;
  for (const auto [member, to] : plan) {
    const std::uint32_t body = members_[member];
    if (((involved >> member) & 1U) != 0 || board_.blocked_states[body].stalls > 0)
      steps.push_back(
          {.index = body, .to = cells_[to], .goal = goal_of(bodies_, body, requests_[body])});
  }
  return steps;
}

}  // namespace prowl
