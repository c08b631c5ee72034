#pragma once

#include <functional>
#include <optional>

#include "path/index/lookup.h"
#include "path/search/flood_guide.h"

namespace prowl {

/// What is known of a route before it is looked for.
struct RouteQuery {
  Cell start;
  std::span<const Avoid> avoid;
  Cost max_cost = kMaxPathCost;
  std::uint64_t max_expansions = UINT64_MAX;
  Trace* trace = nullptr;  ///< Only for one end on smooth ground.
  bool is_near = false;    ///< Whether a search is likely to be done before a look-up would be.
};

/// Lists the ends, and says whether it could.
using ListEnds = std::function<bool(EndLister&)>;

struct RouteAnswer {
  enum class Outcome : std::uint8_t { found, no_ends, no_route, too_dear, given_up };

  Outcome outcome = Outcome::given_up;
  Route route;
  Cost cost = 0;  ///< With each diagonal at its `decisive` cost.
  std::uint64_t expansions = 0;
  bool used_index = false;
};

/// Finds the cheapest route by the quickest means. It first leaves out whatever only makes routes
/// dearer, which is the areas to avoid and the edits since the index was built: a route that misses
/// all those is already the answer. It holds only scratch memory.
class Router {
 public:
  /// `ground` has nothing to avoid. `index` may be null.
  RouteAnswer find(Ground& ground, const RouteQuery& query, const ListEnds& list_ends,
                   const FittedIndex* index);

 private:
  class Attempt;

  std::vector<PathEnd> ends_;
  RouteSearch search_;
  IndexLookup lookup_;
  FloodGuide flood_;
};

}  // namespace prowl
