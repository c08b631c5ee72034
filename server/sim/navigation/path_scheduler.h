#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/describe.h"
#include "sim/navigation/flow_fields.h"
#include "sim/navigation/path_follower.h"
#include "sim/navigation/sliced_search.h"

namespace prowl {

/// What has come of asking for a way round some bodies.
enum class Reroute : std::uint8_t {
  found,
  none,       ///< There is no such way.
  under_way,  ///< The search goes on in later ticks.
  put_off,    ///< There is no work to spare for it in this tick.
};

/// Spends a world's `path_budget` on the searches that bodies ask for, and on flow fields.
///
/// Bodies take turns. Each first gets one slice of work, which is enough for most. A search that
/// needs more goes on in later ticks, beside a few others and on half of the budget, so it holds
/// nobody up.
class PathScheduler {
 public:
  static constexpr std::int64_t kSlice = 2'048;
  static constexpr std::size_t kMaxLongSearches = 4;

  struct SavedSearch {
    std::uint32_t index = 0;
    SlicedSearch::Question question;
    std::uint64_t expansions = 0;

    static void describe(auto& self, auto& field) {
      field("index", self.index);
      field("", self.question);
      field("expansions", self.expansions);
    }
  };
  /// One of the areas in the question of a search.
  struct SavedArea {
    std::uint32_t search = 0;
    bool is_obstacle = false;
    Rect area;

    static void describe(auto& self, auto& field) {
      field("search", self.search);
      field("is_obstacle", self.is_obstacle);
      field("area", self.area);
    }
  };
  struct Saved {
    std::int64_t credit = 0;   ///< Work left over, or owed.
    std::uint64_t cursor = 0;  ///< Who is next in line.
    std::vector<SavedSearch> searches;
    std::vector<SavedArea> areas;

    static void describe(auto& self, auto& field) {
      field("credit", self.credit);
      field("cursor", self.cursor);
      field("searches", self.searches);
      field("areas", self.areas);
    }
  };

  using PathFollowerOf = std::function<PathFollower(std::size_t)>;

  PathScheduler(Bodies& bodies, FlowFields& flow_fields)
      : bodies_(bodies), flow_fields_(flow_fields) {}

  /// Whether the last tick left much of its budget, so that a new search will not have to wait.
  bool is_at_leisure() const { return credit_ > kSlice; }
  /// Serves these bodies, which are in order, in turn.
  void run(std::span<const std::uint32_t> line, const PathFollowerOf& follower_of);
  /// Later in the tick: looks for a way round some bodies, which the body takes once it is found.
  /// It goes on as it was meanwhile.
  Reroute reroute(PathFollower& follower, std::vector<Rect> obstacles);
  /// After the last body has taken the index of a removed one.
  void remove(std::size_t index);
  /// Drops a body's search, if it has one under way.
  void cancel(std::size_t index);

  Saved save() const;
  /// Takes what has been checked.
  void restore(const Saved& saved);
  std::size_t bytes() const;

 private:
  struct LongSearch {
    std::uint32_t index = 0;
    std::unique_ptr<SlicedSearch> search;
  };

  SlicedSearch& begin(const PathFollower& follower, SlicedSearch::Question question);
  void serve(PathFollower& follower);
  void deliver(PathFollower& follower, SlicedSearch& search);
  void go_on(const PathFollowerOf& follower_of);

  Bodies& bodies_;
  FlowFields& flow_fields_;
  std::int64_t credit_ = 0;
  std::size_t cursor_ = 0;
  std::unique_ptr<SlicedSearch> spare_;
  std::vector<LongSearch> long_;
  std::vector<std::size_t> without_way_round_;  ///< A long search has found that in this tick.
};

/// Gives a body's mover on an earlier revision, and what keeps its layer alive.
std::pair<MoverGrid, std::shared_ptr<const Layer>> mover_on(const Grid& grid, const Mover& mover,
                                                            bool has_layer);

}  // namespace prowl
