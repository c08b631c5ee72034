#include "path/query/router.h"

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
      search(ground_, nullptr, kBriefSearch);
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
      search(ground_, index, query_.max_expansions);
      is_settled = true;
    }
    if (is_settled && !runs_into_avoided()) return std::move(answer_);

    std::vector<Avoid> avoid(query_.avoid.begin(), query_.avoid.end());
    // A toll of nothing makes the search step there, and so find a start that no jump could.
    avoid.push_back({{query_.start}, 0});
    if (!escapes && !is_walled_in()) avoid.pop_back();
    Ground hindered(ground_.mover(), avoid, Ground::Use::jumps, ground_.meter());
    search(hindered, index, query_.max_expansions);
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
    return comes_near(ground_.grid(), answer_.route, areas, margin());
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
    const bool holds = !comes_near(ground_.grid(), answer_.route, fitted_->spoiled(), margin()) ||
                       still_holds(ground_.mover(), indexed_->mover(), answer_.route);
    answer_.outcome = holds ? found : given_up;
    return holds;
  }

  void search(Ground& ground, const PathIndex* index, std::uint64_t max_expansions) {
    if (!list(ground)) return;
    if (index != nullptr) router_.lookup_.guide_from(*index, *indexed_, query_.start);
    RouteSearch& routes = router_.search_;
    routes.begin(ground, {.start = query_.start,
                          .ends = router_.ends_,
                          .max_cost = query_.max_cost,
                          .guide = index != nullptr ? &router_.lookup_ : nullptr,
                          .trace = query_.trace});
    const Halt halt =
        routes.run(std::min(max_expansions, query_.max_expansions - answer_.expansions));
    answer_.expansions += routes.expansions();
    constexpr std::array kByHalt = {found, no_route, too_dear, given_up};
    answer_.outcome = kByHalt[static_cast<std::size_t>(halt)];
    if (halt == Halt::stopped) answer_.route = routes.route();
  }

  Router& router_;
  Ground& ground_;
  const RouteQuery& query_;
  const ListEnds& list_ends_;
  const FittedIndex* fitted_;
  std::optional<Ground> indexed_;
  RouteAnswer answer_;
};

RouteAnswer Router::find(Ground& ground, const RouteQuery& query, const ListEnds& list_ends,
                         const FittedIndex* index) {
  return Attempt(*this, ground, query, list_ends, index).run();
}

}  // namespace prowl
