#pragma once

#include <map>
#include <span>
#include <vector>

#include "sim/crowds/joint_problem.h"
#include "sim/crowds/resting.h"
#include "sim/tiles/joint_plans.h"

namespace prowl {

/// The piece of the map around a body that is held up, and the bodies on it, as a joint problem.
///
/// Those who are bound for somewhere beyond it need only get to where their way leaves it. Those
/// who rest must end where they began, and those who do not give way are walls.
class Jam {
 public:
  struct Extent {
    std::size_t cells = 0;
    std::size_t members = 0;
  };

  Jam(const StepBoard& board, const Navigator& navigator, const Resting& resting,
      std::span<const MoveRequest> requests, std::uint32_t index, Extent extent);

  std::size_t cells() const { return anchors_; }
  /// Whether some member is getting on, so that it may only be traffic.
  bool is_flowing() const;
  /// Whether it is part of a crowd on the move that is too large for a plan.
  bool is_packed() const;
  /// Whether one of them has long looked for a plan in vain.
  bool is_given_up() const;
  bool has_large_member() const;
  std::uint32_t highest_claim() const;
  std::size_t member_count() const { return members_.size(); }
  /// Leaves it only so many members: the first, `blocker`, those who are held up, and then the
  /// nearest. If the others `are_walls` the plan goes round them, and if not it pushes them.
  void keep_few(std::size_t count, std::uint32_t blocker, bool are_walls);
  /// Call it once, before the next two. With `only_nudges`, bystanders stay close to their posts.
  void pose_problem(bool only_nudges);

  const JointProblem& problem() const { return problem_; }
  /// It leaves out those whose cells no other member crosses, since they need no plan.
  std::vector<PlannedStep> steps_of(std::span<const JointMove> plan) const;

 private:
  Site site_of(Cell cell);
  bool can_be_member(std::uint32_t body) const;
  bool travels(std::uint32_t body) const;
  void flood(std::uint32_t index, Extent extent);
  std::size_t shape_for(std::uint32_t body);
  std::vector<Site> reachable(const JointProblem::Member& member) const;
  Site furthest_ahead(std::uint32_t body, Site start, std::span<const Site> sites) const;
  std::vector<Site> goals_of(std::uint32_t body, JointProblem::Member& member) const;
  bool claim_one_of(const JointProblem::Member& member, std::span<const Site> goals);
  void count_steps(JointProblem::Member& member, std::vector<Site> goals) const;

  const Bodies& bodies_;
  const StepBoard& board_;
  const Navigator& navigator_;
  const Resting& resting_;
  std::span<const MoveRequest> requests_;

  std::vector<Cell> cells_;  // by site
  std::map<Cell, Site> sites_;
  std::size_t anchors_ = 0;  // the first so many sites; large bodies may cover more
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> left_out_;  // and taken for walls
  bool is_cut_short_ = false;            // it has all the members that it may
  std::vector<Movers::Id> movers_;       // by shape
  std::vector<int> claims_;              // by site: how many members are to end there
  JointProblem problem_;
};

}  // namespace prowl
