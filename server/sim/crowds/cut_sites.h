#pragma once

#include <vector>

#include "sim/crowds/joint_problem.h"

namespace prowl {

/// For a connected piece of a map whose moves all go both ways: the parts that it falls into
/// without any one of its sites.
class CutSites {
 public:
  using Moves = std::vector<std::vector<Site>>;

  struct Part {
    Site name = 0;  ///< Tells apart the parts round one site.
    int size = 0;

    friend bool operator==(const Part&, const Part&) = default;
  };

  /// Of the piece that has this site. It keeps `moves`.
  CutSites(const Moves& moves, Site site) : moves_(moves), nodes_(moves.size()) { visit(site); }

  int size() const { return size_; }
  bool has(Site site) const { return nodes_[site].number > 0; }
  /// The part that has `site`, once another is cut out.
  Part part_with(Site site, Site cut) const;

 private:
  /// In the tree of a depth-first search.
  struct Node {
    int number = 0;                       ///< From 1, in the order of the visits.
    int size = 0;                         ///< Of its subtree.
    Site hangs_on = JointProblem::kGone;  ///< Its parent, if its subtree is joined by that alone.
  };

  int visit(Site site);

  const Moves& moves_;
  std::vector<Node> nodes_;
  int size_ = 0;
};

}  // namespace prowl
