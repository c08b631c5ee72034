#include "sim/crowds/joint_search.h"

#include <algorithm>
#include <map>

#include "base/hash.h"
#include "sim/crowds/joint_step.h"

namespace prowl {
namespace {

/// Where all the members are, and how the search first got there.
struct Arrangement {
  std::vector<Site> anchors;
  std::size_t parent = 0;
  std::vector<JointMove> moves;
  std::vector<std::uint16_t> waits;  ///< Joint steps since each was at its goal.
  std::vector<std::uint8_t> order;   ///< Of those who have not left, by priority.
  /// The next try forces the moves of so many members, which this number's digits choose.
  std::size_t depth = 0;
  std::uint64_t tries = 0;
};

class JointSearch {
 public:
  JointSearch(const JointProblem& problem, std::uint64_t seed)
      : problem_(problem), random_(seed, 0), step_(problem, random_) {
    std::vector<Site> start;
    for (const JointProblem::Member& member : problem.members) {
      start.push_back(member.start);
      lots_.push_back(random_.next());
    }
    visit(start, 0, {});
  }

  std::int64_t work() const { return step_.work(); }

  std::optional<std::vector<JointMove>> run(std::int64_t limit) {
    constexpr std::uint32_t kRestartOneIn = 256;
    while (!stack_.empty() && work() < limit) {
      const std::size_t top = stack_.back();
      if (std::ranges::max(all_[top].waits) == 0) return plan_to(top);
      if (!choose_forced(all_[top])) {
        stack_.pop_back();
      } else if (step_.run(all_[top].anchors, all_[top].order, forced_) &&
                 !visit(step_.anchors(), top, step_.moves()) && random_.below(kRestartOneIn) == 0) {
        stack_.push_back(0);
      }
    }
    return std::nullopt;
  }

 private:
  bool choose_forced(Arrangement& now) {
    for (; now.depth <= now.order.size(); ++now.depth, now.tries = 0) {
      forced_.clear();
      std::uint64_t digits = now.tries++;
      for (const std::uint8_t member : std::span(now.order).first(now.depth)) {
        const std::span moves = problem_.moves(member, now.anchors[member]);
        const std::size_t options = moves.size() + 1;
        const std::size_t option =
            ((digits % options) + (scramble(lots_[member] + now.parent) % options)) % options;
        forced_.push_back(option < moves.size() ? moves[option] : now.anchors[member]);
        digits /= options;
      }
      if (digits == 0) return true;
    }
    return false;
  }

  /// Puts an arrangement on top, and says whether it is new.
  bool visit(std::span<const Site> anchors, std::size_t parent, std::span<const JointMove> moves) {
    Arrangement next{{anchors.begin(), anchors.end()}, parent, {moves.begin(), moves.end()}};
    const auto [known, is_new] = numbers_.try_emplace(next.anchors, all_.size());
    if (stack_.empty() || stack_.back() != known->second) stack_.push_back(known->second);
    if (!is_new) return false;
    for (std::size_t member = 0; member < anchors.size(); ++member) {
      const int before = all_.empty() ? 0 : all_[parent].waits[member];
      next.waits.push_back(problem_.steps_left(member, anchors[member]) == 0 ? 0 : before + 1);
      if (anchors[member] != JointProblem::kGone) next.order.push_back(member);
    }
    std::ranges::sort(next.order, std::greater(), [&](std::uint8_t member) {
      return std::tuple(next.waits[member], lots_[member], member);
    });
    all_.push_back(std::move(next));
    return true;
  }

  std::vector<JointMove> plan_to(std::size_t last) const {
    std::vector<JointMove> plan;
    for (; last != 0; last = all_[last].parent)
      plan.insert(plan.end(), all_[last].moves.rbegin(), all_[last].moves.rend());
    std::ranges::reverse(plan);
    return plan;
  }

  const JointProblem& problem_;
  Random random_;
  JointStep step_;
  std::vector<std::uint64_t> lots_;  // break ties of priority
  std::vector<Arrangement> all_;
  std::map<std::vector<Site>, std::size_t> numbers_;
  std::vector<std::size_t> stack_;
  std::vector<Site> forced_;
};

}  // namespace

std::optional<std::vector<JointMove>> search_jointly(const JointProblem& problem,
                                                     std::uint64_t seed, std::int64_t& work) {
  JointSearch search(problem, seed);
  auto plan = search.run(work);
  work -= search.work();
  return plan;
}

}  // namespace prowl
