// At most one move for each member of a joint problem, by priority inheritance (PIBT).
//
// Two who must change places in a corridor would push each other to and fro. So the one in front
// backs off to a junction and pulls the other after it, as in Okumura, "Improving LaCAM for
// Scalable Eventually Optimal Multi-Agent Pathfinding".
#pragma once

#include <optional>

#include "base/random.h"
#include "sim/crowds/joint_problem.h"

namespace prowl {

class JointStep {
 public:
  JointStep(const JointProblem& problem, Random& random)
      : problem_(problem), random_(random), holders_(problem.sites), wanted_(problem.sites) {}

  /// Members take their turns in `order`, and the first few of them must end at `forced`. Gives
  /// false if they cannot.
  bool run(std::span<const Site> from, std::span<const std::uint8_t> order,
           std::span<const Site> forced);

  /// These hold until the next run.
  std::span<const Site> anchors() const { return anchors_; }
  std::span<const JointMove> moves() const { return moves_; }
  /// Counts up over all runs.
  std::int64_t work() const { return work_; }

 private:
  using Members = std::uint64_t;
  static Members bit_of(std::size_t member) { return Members{1} << member; }

  void hold(std::size_t member, bool holds);
  void move(std::size_t member, Site to);
  int crowding(std::size_t member, Site anchor) const;
  bool clear(std::size_t member, Site anchor);
  bool take_turn(std::size_t member, bool is_pushed);

  std::optional<Site> only_way_on(std::size_t member, Site from, Site at, int& ways) const;
  bool must_pass(std::size_t pusher, std::size_t other, Site from, Site at) const;
  bool has_junction(std::size_t member, Site from, Site at) const;
  std::optional<std::size_t> lone_holder(Site site) const;
  std::optional<std::size_t> one_to_pull(std::size_t member, Site best) const;

  const JointProblem& problem_;
  Random& random_;
  std::vector<Members> holders_;      // by site
  std::vector<std::uint8_t> wanted_;  // by site: how many are clearing it for themselves
  std::vector<Site> anchors_;
  std::vector<Site> forced_;  // by member, or `kGone`
  std::vector<JointMove> moves_;
  Members decided_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace prowl
