#include "sim/motion/saved_navigation.h"

#include "grid/distance.h"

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
  const auto& [grid, start, aim] = search.question;
  const auto ground =
      earlier_ground(grid, bodies.movers.mover(bodies.mover[search.index]), *bodies.grid);
  return ground && ground->fits(start) && grid->bounds().contains(aim.goal.anchor) &&
         aim.need <= Aim::Need::reach && is_between(aim.goal.size, 1, kMaxMoverSize) &&
         is_between(aim.near, 0, kMaxStepsApart);
}

bool makes_sense(const FlowFields::Plan& plan, const Bodies& bodies) {
  return earlier_ground(plan.grid, bodies.movers.mover(plan.mover), *bodies.grid) &&
         plan.grid->bounds().contains(plan.goal) &&
         is_between(plan.near, 0, FlowFields::kMaxRadius) &&
         is_between(plan.radius, 0, FlowFields::kMaxRadius) && plan.began <= bodies.tick;
}

bool makes_sense(std::span<const MapChange> changes, const Grid& grid) {
  return changes.size() <= ChangeLog::kMaxChanges &&
         std::ranges::is_sorted(changes, {}, &MapChange::revision) &&
         std::ranges::all_of(changes, [&](const MapChange& change) {
           return check_inside(grid.bounds(), change.area).ok();
         });
}

void forget_navigation(SavedMotion& saved, const Grid& grid) {
  saved.layers.assign(saved.movers.size(), {});
  saved.changes = {{grid.revision(), grid.bounds(), true}};
  saved.last_revision = 0;
  saved.planner.searches.clear();
  saved.flow_fields.clear();
}

}  // namespace

Status restore_navigation(SavedMotion& saved, Bodies& bodies, bool may_start_afresh) {
  if (may_start_afresh) forget_navigation(saved, *bodies.grid);
  if (saved.layers.size() != saved.movers.size() || !makes_sense(saved.changes, *bodies.grid) ||
      saved.planner.searches.size() > PathScheduler::kMaxLongSearches ||
      saved.flow_fields.size() > FlowFields::kMaxFlowFields) {
    return invalid("what it knows of its map makes no sense");
  }
  // A restored world numbers its movers afresh, and has none that nobody uses.
  std::vector<std::optional<Movers::Id>> ids(saved.movers.size());
  for (std::size_t i = 0; i < bodies.count(); ++i) ids[saved.bodies[i].mover] = bodies.mover[i];
  for (std::size_t i = 0; i < ids.size() && !may_start_afresh; ++i) {
    if (ids[i]) bodies.movers.restore(*ids[i], saved.layers[i], bodies.grid, bodies.tick);
  }
  for (FlowFields::Saved& flow : saved.flow_fields) {
    if (flow.plan.mover >= ids.size() || !ids[flow.plan.mover])
      return invalid("a rally has no mover");
    flow.plan.mover = *ids[flow.plan.mover];
    if (!makes_sense(flow.plan, bodies)) return invalid("a rally makes no sense");
  }
  for (const PathScheduler::SavedSearch& search : saved.planner.searches) {
    if (!makes_sense(search, bodies)) return invalid("a search makes no sense");
  }
  for (auto& [index, corridor] : saved.corridors) {
    const auto is_own = [&](const PathScheduler::SavedSearch& search) {
      return search.index == index;
    };
    if (corridor.wait == PathCorridor::Wait::searching &&
        std::ranges::none_of(saved.planner.searches, is_own))
      corridor.wait = PathCorridor::Wait::none;
  }

  saved.planner.credit = std::max(saved.planner.credit, -kMaxDebt);
  for (const MapChange& change : saved.changes) bodies.changes.add(change);
  bodies.last_revision = saved.last_revision;
  bodies.movers.begin_tick(*bodies.grid, bodies.tick);
  return {};
}

}  // namespace prowl
