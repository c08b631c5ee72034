#pragma once

#include <memory>
#include <optional>

#include "base/describe.h"
#include "path/search/route_search.h"
#include "sim/navigation/reach.h"

namespace prowl {

/// Lists the anchors at which a body of the ground's mover meets an aim.
void list_ends_of(const Aim& aim, Ground& ground, std::optional<Cell> start,
                  std::vector<PathEnd>& ends);

/// The search for one body's route, which can go on over many ticks. It keeps to the revision on
/// which it began, so its whole state follows from its `Question` and its number of expansions.
///
/// Its work is counted in the units of `path_budget`, each about four expansions.
class SlicedSearch {
 public:
  struct Question {
    std::shared_ptr<const Grid> grid;
    Cell start;  ///< The mover must fit there.
    Aim aim;
    bool has_layer = true;    ///< With none, the search takes other steps to an equally good route.
    bool or_nearest = false;  ///< If there is no way, go as near as there is one.

    // These are saved apart.
    std::vector<Rect> goal_areas;  ///< If there are any, in place of the aim.
    std::vector<Rect> obstacles;   ///< Bodies to keep clear of.

    static void describe(auto& self, auto& field) {
      field("revision", self.grid);
      field("start", self.start, OnMap{});
      field("", self.aim);
      field("has_layer", self.has_layer);
      field("or_nearest", self.or_nearest);
    }
  };

  SlicedSearch() = default;
  SlicedSearch(const SlicedSearch&) = delete;
  SlicedSearch& operator=(const SlicedSearch&) = delete;

  /// `mover` is on the question's grid, and `layer` keeps its layer alive.
  void begin(Question question, const MoverGrid& mover, std::shared_ptr<const Layer> layer);
  /// Goes on until it is over, or has done about so much more work. Gives the work that it did.
  std::int64_t run(std::int64_t more);
  /// Goes on until it has expanded so many nodes in all.
  void catch_up(std::uint64_t expansions);
  /// Lets go of the revision, and of the memory of a long search.
  void end();

  const Question& question() const { return question_; }
  const Layer* layer() const { return layer_.get(); }
  bool is_over() const { return halt_ != Halt::budget; }
  std::uint64_t expansions() const { return ends_.empty() ? 0 : search_.expansions(); }
  std::int64_t work() const { return 1 + (meter_.steps() / kStepsPerWork); }
  /// Once it is over. It is empty if there is no way.
  Route route() const { return halt_ == Halt::stopped ? search_.route() : Route(); }
  /// Whether that only leads as near to the aim as there is a way.
  bool falls_short() const { return falls_short_; }
  Cost cost_of(const Route& route) { return route_cost(*ground_, route); }
  std::size_t bytes() const { return search_.bytes(); }

 private:
  static constexpr std::int64_t kStepsPerWork = 4;

  void fall_short();

  Question question_;
  std::shared_ptr<const Layer> layer_;
  SearchMeter meter_;
  std::optional<Ground> ground_;
  std::vector<PathEnd> ends_;
  RouteSearch search_;
  Halt halt_ = Halt::exhausted;
  bool falls_short_ = false;
  std::int64_t counted_ = 0;
};

}  // namespace prowl
