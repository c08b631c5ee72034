#include "path/query/router.h"

#include "grid/links/borders.h"

namespace prowl {

class Router::Attempt {
 public:
  using enum RouteAnswer::Outcome;

  Attempt(Router& router, Ground& ground, const RouteQuery& query, const ListEnds& list_ends,
          const FittedIndex* index)
      : router_(router), ground_(ground), query_(query), list_ends_(list_ends), fitted_(index) {}

  RouteAnswer run() && {
    constexpr std::uint64_t kBriefSearch = 48;
    const bool escapes = !ground_.fits(query_.start);
    const PathIndex* index = fitted_ != nullptr && !escapes ? fitted_->get() : nullptr;
    if (index != nullptr && index->kind() == PathIndex::Kind::nothing) index = nullptr;
    if (index != nullptr && query_.is_near) {
      if (list(ground_)) search_with(ground_, nullptr, kBriefSearch);
      if (answer_.outcome != given_up && !runs_into_avoided()) return std::move(answer_);
    }
    bool is_settled = false;
    if (index != nullptr) {
      indexed_.emplace(index->layer().mover(), std::span<const Avoid>(), Ground::Use::jumps,
                       ground_.meter());
      answer_.used_index = true;
      is_settled = index->table() != nullptr && look_up(*index);
    }
    if (!is_settled && !escapes && !runs_into_avoided()) {
      search(ground_, index);
      is_settled = true;
    }
    if (is_settled && !runs_into_avoided()) return std::move(answer_);

    std::vector<Avoid> avoid(query_.avoid.begin(), query_.avoid.end());
    // A toll of nothing makes the search step there, and so find a start that no jump could.
    avoid.push_back({{query_.start}, 0});
    if (!escapes && !is_walled_in()) avoid.pop_back();
    Ground hindered(ground_.mover(), avoid, Ground::Use::jumps, ground_.meter());
    search(hindered, index);
    return std::move(answer_);
  }

 private:
  int margin() const { return layer_margin(ground_.grid().topology(), ground_.mover().size()); }

  bool is_walled_in() const {
    return std::ranges::any_of(query_.avoid, [&](const Avoid& avoid) {
      const auto is_inside = [&](Cell cell) { return avoid.area.contains(cell); };
      return !avoid.penalty && ground_.mover().any_body_cell(query_.start, is_inside);
    });
  }

  bool runs_into_avoided() {
    if (answer_.outcome != found || query_.avoid.empty()) return false;
    ground_.meter().glance(std::ssize(query_.avoid) * std::ssize(answer_.route) / 8);
    std::vector<Rect> areas(query_.avoid.size());
    std::ranges::transform(query_.avoid, areas.begin(), &Avoid::area);
    const bool has_borders = ground_.grid().link_table()->has_borders();
    const int reach = std::max(margin(), has_borders ? slant_reach(ground_.mover().size()) : 0);
    return comes_near(ground_.grid(), answer_.route, areas, reach);
  }

  bool list(Ground& ground) {
    EndLister lister(ground, query_.start, router_.ends_);
    const bool is_listed = list_ends_(lister);
    answer_.outcome = is_listed ? no_ends : given_up;
    return is_listed && !router_.ends_.empty();
  }

  /// Says whether what the index has holds on the ground as it is now.
  bool look_up(const PathIndex& index) {
    if (!list(*indexed_)) return true;
    answer_.route = router_.lookup_.find(index, *indexed_, query_.start, router_.ends_);
    if (answer_.route.empty()) {
      answer_.outcome = no_route;
      return fitted_->spoiled().empty();
    }
    answer_.cost = router_.lookup_.cost();
    const bool holds = fitted_->spoiled().empty() || mend(answer_.route);
    answer_.outcome = holds ? found : given_up;
    return holds;
  }

  /// Takes a route from the index round whatever has spoiled it, if that costs no more. Where the
  /// ground is open it often does, and then the rest of the route need not be searched for.
  bool mend(Route& route) {
    constexpr int kMaxDetours = 8;
    constexpr std::uint64_t kExpansionsPerDetour = 12;
    RouteSearch& routes = router_.search_;
    for (int detours = 0;; ++detours) {
      const auto spoiled =
          find_spoiled(ground_.mover(), indexed_->mover(), route, fitted_->spoiled(), margin());
      if (!spoiled) return true;
      const std::size_t first = std::max<std::size_t>(*spoiled, 1) - 1;
      const auto old =
          std::span(route).subspan(first, std::min(*spoiled + 3, route.size()) - first);
      const PathEnd end{old.back().cell};
      if (detours == kMaxDetours || !ground_.fits(old[0].cell) || !ground_.fits(end.cell))
        return false;
      const Cost cost = route_cost(*indexed_, old);
      routes.begin(ground_, {.start = old[0].cell, .ends = {&end, 1}, .max_cost = cost});
      const Halt halt = routes.run(std::min(kExpansionsPerDetour, expansions_left()));
      answer_.expansions += routes.expansions();
      if (halt != Halt::stopped) return false;
      const Route detour = routes.route();
      if (route_cost(ground_, detour) != cost) return false;
      const auto after = route.begin() + static_cast<std::ptrdiff_t>(first) + 1;
      route.insert(route.erase(after, after + std::ssize(old) - 1), detour.begin() + 1,
                   detour.end());
    }
  }

  std::uint64_t expansions_left() const { return query_.max_expansions - answer_.expansions; }

  /// With the best guide that there is.
  void search(Ground& ground, const PathIndex* index) {
    constexpr int kStepsOfShortSearch = 12;
    constexpr std::uint64_t kShortSearch = 256;
    if (!list(ground)) return;
    if (index != nullptr) {
      router_.lookup_.guide_from(*index, *indexed_, query_.start);
      return search_with(ground, &router_.lookup_, expansions_left());
    }
    const Cell end = router_.ends_[0].cell;
    if (!has_flooded_ && FloodGuide::suits(ground_, query_.start, end) &&
        ground_.fits(query_.start)) {
      if (ground.grid().steps_between(query_.start, end) <= kStepsOfShortSearch) {
        search_with(ground, nullptr, kShortSearch);
        if (answer_.outcome != given_up) return;
      }
      answer_.expansions += router_.flood_.flood(ground_, request_for(nullptr), expansions_left());
      has_flooded_ = true;
    }
    search_with(ground, has_flooded_ ? &router_.flood_ : nullptr, expansions_left());
  }

  RouteRequest request_for(Guide* guide) const {
    return {.start = query_.start,
            .ends = router_.ends_,
            .max_cost = query_.max_cost,
            .guide = guide,
            .trace = query_.trace};
  }

  void search_with(Ground& ground, Guide* guide, std::uint64_t max_expansions) {
    RouteSearch& routes = router_.search_;
    routes.begin(ground, request_for(guide));
    const Halt halt = routes.run(std::min(max_expansions, expansions_left()));
    answer_.expansions += routes.expansions();
    constexpr std::array kByHalt = {found, no_route, too_dear, given_up};
    answer_.outcome = kByHalt[static_cast<std::size_t>(halt)];
    if (halt != Halt::stopped) return;
    answer_.route = routes.route();
    answer_.cost = routes.cost();
  }

  Router& router_;
  Ground& ground_;
  const RouteQuery& query_;
  const ListEnds& list_ends_;
  const FittedIndex* fitted_;
  std::optional<Ground> indexed_;
  bool has_flooded_ = false;
  RouteAnswer answer_;
};

RouteAnswer Router::find(Ground& ground, const RouteQuery& query, const ListEnds& list_ends,
                         const FittedIndex* index) {
  return Attempt(*this, ground, query, list_ends, index).run();
}

}  // namespace prowl
