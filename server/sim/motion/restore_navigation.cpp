#include "sim/motion/restore_navigation.h"

#include "sim/state/state_check.h"

namespace prowl {
namespace {

/// More than any one slice of a search costs.
constexpr std::int64_t kMaxDebt = 16 * kMaxCells;

/// A mover on a revision that is no later than the world's, if it is one.
std::optional<MoverGrid> earlier_ground(const std::shared_ptr<const Grid>& grid, const Mover& mover,
                                        const Grid& now) {
  if (grid == nullptr || grid->bounds() != now.bounds() || grid->topology() != now.topology() ||
      grid->diagonals() != now.diagonals() || grid->revision() > now.revision()) {
    return std::nullopt;
  }
  const Result<MoverGrid> ground = MoverGrid::create(*grid, mover);
  return ground ? std::optional(*ground) : std::nullopt;
}

bool makes_sense(const PathScheduler::SavedSearch& search, const Bodies& bodies) {
  if (search.index >= bodies.count()) return false;
  const SlicedSearch::Question& question = search.question;
  const auto ground =
      earlier_ground(question.grid, bodies.movers.mover(bodies.mover[search.index]), *bodies.grid);
  return ground && ground->fits(question.start);
}

bool makes_sense(const FlowFields::Plan& plan, const Bodies& bodies) {
  return plan.mover < bodies.movers.count() && bodies.movers.has_users(plan.mover) &&
         earlier_ground(plan.grid, bodies.movers.mover(plan.mover), *bodies.grid);
}

bool makes_sense(std::span<const MapChange> changes, const Grid& grid) {
  return changes.size() <= ChangeLog::kMaxChanges &&
         std::ranges::is_sorted(changes, {}, &MapChange::revision) &&
         std::ranges::all_of(changes, [&](const MapChange& change) {
           return check_inside(grid.bounds(), change.area).ok();
         });
}

void forget_navigation(SavedMotion& saved, const Grid& grid) {
  saved.layers.clear();
  saved.changes = {{grid.revision(), grid.bounds(), true}};
  saved.last_revision = 0;
  saved.navigation.planner.searches.clear();
  saved.navigation.planner.areas.clear();
  saved.navigation.flow_fields.clear();
}

}  // namespace

Status restore_navigation(SavedMotion& saved, Bodies& bodies, bool may_start_afresh) {
  if (may_start_afresh) forget_navigation(saved, *bodies.grid);
  if ((!may_start_afresh && saved.layers.size() != saved.movers.size()) ||
      !makes_sense(saved.changes, *bodies.grid) ||
      saved.navigation.planner.searches.size() > PathScheduler::kMaxLongSearches ||
      saved.navigation.flow_fields.size() > FlowFields::kMaxFlowFields) {
    return invalid("what it knows of its map makes no sense");
  }
  bodies.movers.restore(bodies.grid, saved.movers, saved.layers, bodies.mover, bodies.tick);
  StateCheck check(bodies.grid->bounds(), bodies.tick, bodies.count());
  for (const FlowFields::Saved& flow : saved.navigation.flow_fields) {
    PROWL_TRY(check.of(flow).at("a flow field"));
    if (!makes_sense(flow.plan, bodies)) return invalid("a flow field makes no sense");
  }
  for (const PathScheduler::SavedSearch& search : saved.navigation.planner.searches) {
    PROWL_TRY(check.of(search).at("a search"));
    if (!makes_sense(search, bodies)) return invalid("a search makes no sense");
  }
  for (const PathScheduler::SavedArea& part : saved.navigation.planner.areas)
    PROWL_TRY(check_inside(bodies.grid->bounds(), part.area).at("a search"));
  for (auto& [index, corridor] : saved.corridors) {
    const auto is_own = [&](const PathScheduler::SavedSearch& search) {
      return search.index == index;
    };
    if (corridor.wait == PathCorridor::Wait::searching &&
        std::ranges::none_of(saved.navigation.planner.searches, is_own))
      corridor.wait = PathCorridor::Wait::none;
  }

  saved.navigation.planner.credit = std::max(saved.navigation.planner.credit, -kMaxDebt);
  for (const MapChange& change : saved.changes) bodies.changes.add(change);
  bodies.last_revision = saved.last_revision;
  bodies.movers.begin_tick(bodies.grid, bodies.tick);
  return {};
}

}  // namespace prowl
