#include "path/index/hub_order.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>

#include "base/random.h"

namespace prowl {
namespace {

constexpr std::size_t kBranchesPerSubgoal = 10;
/// A sample is used until this share of its paths is left.
constexpr std::size_t kUsedUp = 4;

/// Trees of shortest paths, and how many of their paths each subgoal lies on.
class Sample {
 public:
  explicit Sample(std::uint32_t subgoals) : tallies_(subgoals) {}

  std::size_t paths() const { return paths_; }
  /// The paths that a subgoal would cover, against the number of labels that it would be added to.
  double merit(std::uint32_t subgoal) const {
    return tallies_[subgoal].paths / std::sqrt(tallies_[subgoal].trees + 2.0);
  }

  /// Lays a tree out so that each branch is followed by all that hang from it.
  void add(std::span<const Labeller::Branch> tree) {
    std::vector<std::uint32_t> sizes(tree.size(), 1);
    for (std::size_t i = tree.size(); i-- > 1;) sizes[tree[i].parent] += sizes[i];
    const std::uint32_t root = nodes_.size();
    nodes_.resize(root + tree.size());
    std::vector<std::uint32_t> places(tree.size(), root);
    for (std::size_t i = 0; i < tree.size(); ++i) {
      const std::uint32_t parent = places[tree[i].parent];
      if (i > 0) places[i] = std::exchange(nodes_[parent].end, nodes_[parent].end + sizes[i]);
      Tally& tally = tallies_[tree[i].subgoal];
      nodes_[places[i]] = {tree[i].subgoal, parent, places[i] + 1, sizes[i], tally.latest};
      tally.latest = places[i];
      if (i > 0) tally.paths += sizes[i];
      ++tally.trees;
    }
    paths_ += tree.size();
  }

  /// Drops the paths through a subgoal.
  void cover(std::uint32_t subgoal) {
    for (std::uint32_t at = tallies_[subgoal].latest; at != kNone; at = nodes_[at].earlier) {
      const std::uint32_t covered = nodes_[at].paths;
      if (covered == 0) continue;
      paths_ -= covered;
      for (std::uint32_t above = at; nodes_[above].parent != above;) {
        above = nodes_[above].parent;
        take(above, covered);
      }
      for (std::uint32_t below = at; below < nodes_[at].end;) {
        if (nodes_[below].paths == 0) {
          below = nodes_[below].end;
        } else {
          take(below, nodes_[below].paths);
          ++below;
        }
      }
    }
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Node {
    std::uint32_t subgoal;
    std::uint32_t parent;
    std::uint32_t end;      // of those that hang from it
    std::uint32_t paths;    // that end at it or below, and are not covered
    std::uint32_t earlier;  // the same subgoal, in another tree
  };
  struct Tally {
    std::uint32_t paths = 0;  // not from the subgoal itself, or each root would seem busy
    std::uint32_t trees = 0;
    std::uint32_t latest = kNone;
  };

  void take(std::uint32_t place, std::uint32_t paths) {
    Node& node = nodes_[place];
    node.paths -= paths;
    if (node.parent != place) tallies_[node.subgoal].paths -= paths;
    if (node.paths == 0) --tallies_[node.subgoal].trees;
  }

  std::vector<Node> nodes_;
  std::vector<Tally> tallies_;
  std::size_t paths_ = 0;
};

}  // namespace

bool pick_hubs(Labeller& labeller, const std::function<bool(std::uint32_t)>& make_hub) {
  Random random;
  std::vector<std::uint32_t> left(labeller.subgoal_count());
  std::iota(left.begin(), left.end(), 0);
  while (!left.empty()) {
    Sample sample(labeller.subgoal_count());
    const std::size_t enough = kBranchesPerSubgoal * labeller.subgoal_count();
    for (std::size_t i = 0; i < left.size() && sample.paths() < enough; ++i) {
      std::swap(left[i], left[i + random.below(left.size() - i)]);
      sample.add(labeller.find_uncovered(left[i]));
    }

    std::priority_queue<std::pair<double, std::uint32_t>> busiest;
    for (const std::uint32_t subgoal : left) busiest.emplace(sample.merit(subgoal), subgoal);
    const std::size_t too_few = sample.paths() / kUsedUp;
    while (sample.paths() > too_few) {
      const auto [merit, subgoal] = busiest.top();
      busiest.pop();
      if (sample.merit(subgoal) < merit) {
        busiest.emplace(sample.merit(subgoal), subgoal);
        continue;
      }
      sample.cover(subgoal);
      if (!make_hub(subgoal)) return false;
    }
    std::erase_if(left, [&](std::uint32_t subgoal) { return labeller.is_hub(subgoal); });
  }
  return true;
}

}  // namespace prowl
