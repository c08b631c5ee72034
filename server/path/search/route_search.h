// The search for a cheapest route, for any mover, goal and map.
//
// It jumps across uniform ground (see jumps.h) and steps from cell to cell only where that is
// rough, so its work follows the subgoals, borders and links that it meets, and not the area. It
// runs from all the ends at once back to the start. A goal of any shape is then only where it
// begins, and a step's cost is that of the one cell that is being expanded.
//
// Its queue keeps only a rough order. So a cell may be expanded again when its cost falls, and the
// search goes on until no bucket can hold a cheaper route.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "path/route.h"
#include "path/search/bucket_queue.h"
#include "path/search/cell_costs.h"
#include "path/search/closed_cells.h"
#include "path/search/ends.h"
#include "path/search/portal_bound.h"
#include "path/search/search.h"

namespace prowl {

/// Knows more than the distance over open ground does.
class Guide {
 public:
  virtual ~Guide() = default;
  /// No path from the start to this cell costs less. It is 0 if it cannot tell, and past
  /// `kMaxPathCost` if there is no path.
  virtual Cost least_to(Cell cell) = 0;
  /// If not, it is asked only about the nodes that are about to be expanded.
  virtual bool is_quick() const = 0;
};

struct RouteRequest {
  Cell start;  ///< If the mover does not fit there, the cells around it must be rough.
  std::span<const PathEnd> ends;
  Cost max_cost = kMaxPathCost;  ///< It may find a route that is a little dearer.
  bool may_cost_more = false;    ///< By up to 5%, where that saves work.
  Guide* guide = nullptr;
  Trace* trace = nullptr;  ///< Only if it `runs_forward`.
};

/// Keeps its memory from one search to the next, and no search sees the one before.
class RouteSearch {
 public:
  /// Whether it goes from the start to the end, as it can where that makes no difference.
  static bool runs_forward(const Ground& ground, std::span<const PathEnd> ends) {
    return ground.is_smooth() && ends.size() == 1;
  }

  /// The ground and the guide must last until the search is over. There must be an end.
  void begin(Ground& ground, const RouteRequest& request);
  /// Goes on until it has expanded so many nodes since it began. `Halt::stopped` means that it has
  /// the route. How the work is cut into calls changes nothing.
  Halt run(std::uint64_t max_expansions = UINT64_MAX);

  Route route() const;
  /// Of the route, with each diagonal at its `decisive` cost.
  Cost cost() const { return best_cost_; }
  std::uint64_t expansions() const { return visits_.size(); }
  std::size_t bytes() const;

 private:
  template <class Jumps, bool IsPlain>
  class Run;

  /// How the search came to a node.
  enum class Way : std::uint8_t {
    seed,     ///< It began there.
    jumped,   ///< If by a sweep, that has already gone on.
    landed,   ///< By a jump onto a rough cell, whose cost has been written down.
    stepped,  ///< From a rough cell, which has written its cost down.
    passed,   ///< From the end of a link on even ground.
    linked,
    crossed,  ///< By a link from an open border, as a step in the direction of its arrival.
  };
  static constexpr int kParentBits = 26;
  class Origin {
   public:
    Origin() = default;
    Origin(std::uint32_t parent, Direction arrival, Way way)
        : bits_(parent << 6U | arrival << 3U | static_cast<unsigned>(way)) {}

    /// Among the visits, or for a seed among the ends.
    std::uint32_t parent() const { return bits_ >> 6U; }
    Direction arrival() const { return bits_ >> 3U & 7U; }
    Way way() const { return static_cast<Way>(bits_ & 7U); }
    bool is_link() const { return way() >= Way::linked; }

   private:
    std::uint32_t bits_ = 0;
  };
  struct Node {
    Cost g;
    std::uint32_t id;
    Origin origin;
  };
  struct Visit {
    std::uint32_t id;
    Origin origin;
  };

  template <class Use>
  auto with_run(Use use);

  Ground* ground_ = nullptr;
  RouteRequest request_;
  std::vector<PathEnd> seeds_;
  Cell target_;  // relative to the origin
  bool is_forward_ = false;
  std::vector<Arc> escapes_;  // from a start where the mover does not fit

  const CostFloor* floor_ = nullptr;
  PortalBound portals_;
  Cost max_f_ = 0;

  BucketQueue<Node> queue_;
  std::optional<Node> next_;  // taken from the queue, and not yet expanded
  ClosedCells closed_;
  CellCosts stepped_;
  std::vector<Visit> visits_;
  std::optional<std::uint32_t> best_;  // the visit of the target
  Cost best_cost_ = 0;
};

}  // namespace prowl
