#include <algorithm>
#include <utility>

#include "sim/crowds/joint_search.h"

namespace prowl {
namespace {

/// The fewest moves by which one member can be at each anchor, as the others make theirs.
class Replanning {
 public:
  Replanning(const JointProblem& problem, std::size_t member, std::span<const JointMove> others)
      : problem_(problem),
        member_(member),
        others_(others),
        counts_(problem.sites),
        best_(problem.sites, kNone) {
    for (std::size_t other = 0; other < problem.members.size(); ++other) {
      anchors_.push_back(problem.members[other].start);
      if (other != member) count(other, 1);
    }
    best_[anchors_[member]] = 0;
    reached_.push_back(anchors_[member]);
    visits_.push_back({.site = anchors_[member]});
  }

  std::int64_t work() const { return work_; }

  /// Its old moves show that there is a way.
  std::vector<JointMove> run() {
    std::size_t last = kNone;
    for (std::size_t done = 0;; ++done) {
      spread(done);
      const bool is_over = done == others_.size();
      if (is_over || problem_.members[member_].leaves) last = best_end(last);
      if (is_over) return plan_to(last);
      const auto [other, to] = others_[done];
      count(other, -1);
      anchors_[other] = problem_.after(other, to);
      // One that leaves still needs room for its last step.
      for (const Site cell : problem_.cells(other, to)) ++counts_[cell];
      std::erase_if(reached_, [&](Site site) {
        if (!has_room(site)) best_[site] = kNone;
        return best_[site] == kNone;
      });
      if (anchors_[other] == JointProblem::kGone) {
        for (const Site cell : problem_.cells(other, to)) --counts_[cell];
      }
    }
  }

 private:
  static constexpr std::size_t kNone = SIZE_MAX;

  struct Visit {
    std::size_t parent = 0;
    std::size_t after = 0;  ///< So many of the others' moves.
    int moves = 0;
    Site site = 0;
  };

  void count(std::size_t other, int change) {
    for (const Site cell : problem_.cells(other, anchors_[other])) counts_[cell] += change;
  }
  bool has_room(Site site) const {
    return std::ranges::all_of(problem_.cells(member_, site),
                               [&](Site cell) { return counts_[cell] < problem_.stacking; });
  }

  void spread(std::size_t done) {
    queue_ = reached_;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      if (problem_.after(member_, queue_[next]) == JointProblem::kGone) continue;
      const std::size_t from = best_[queue_[next]];
      const int moves = visits_[from].moves + 1;
      for (const Site to : problem_.moves(member_, queue_[next])) {
        if ((best_[to] != kNone && visits_[best_[to]].moves <= moves) || !has_room(to) ||
            problem_.steps_left(member_, to) == JointProblem::kNoWay)
          continue;
        if (std::exchange(best_[to], visits_.size()) == kNone) reached_.push_back(to);
        visits_.push_back({from, done, moves, to});
        queue_.push_back(to);
      }
    }
    work_ += 1 + (std::ssize(queue_) / 2);
  }

  std::size_t best_end(std::size_t last) const {
    for (const Site site : reached_) {
      if (problem_.steps_left(member_, site) == 0 &&
          (last == kNone || visits_[best_[site]].moves < visits_[last].moves)) {
        last = best_[site];
      }
    }
    return last;
  }

  std::vector<JointMove> plan_to(std::size_t last) const {
    std::vector<JointMove> plan(others_.begin(), others_.end());
    for (; last != 0; last = visits_[last].parent) {
      plan.insert(plan.begin() + static_cast<std::ptrdiff_t>(visits_[last].after),
                  {static_cast<std::uint8_t>(member_), visits_[last].site});
    }
    return plan;
  }

  const JointProblem& problem_;
  std::size_t member_;
  std::span<const JointMove> others_;
  std::vector<Site> anchors_;
  std::vector<int> counts_;        // of the others, by site
  std::vector<std::size_t> best_;  // visit, by site
  std::vector<Site> reached_;
  std::vector<Site> queue_;
  std::vector<Visit> visits_;
  std::int64_t work_ = 0;
};

}  // namespace

void shorten(const JointProblem& problem, std::vector<JointMove>& plan, std::int64_t& work) {
  for (std::size_t before = SIZE_MAX; std::exchange(before, plan.size()) > plan.size();) {
    for (std::size_t member = 0; member < problem.members.size(); ++member) {
      if (work < std::ssize(plan) * static_cast<std::int64_t>(problem.sites) / 4) return;
      std::vector<JointMove> others = plan;
      if (std::erase_if(others, [&](JointMove move) { return move.member == member; }) == 0)
        continue;
      Replanning replanning(problem, member, others);
      plan = replanning.run();
      work -= replanning.work();
    }
  }
}

}  // namespace prowl
