#include "store/navigation_bytes.h"

#include <map>

#include "base/text.h"
#include "store/messages.h"

namespace prowl {
void put_navigation(const Snapshot& snapshot, stored::Snapshot& out, References& references) {
  const SavedMotion& motion = snapshot.motion;
  auto& grids = references.grids;
  write_table(motion.layers, out.mutable_layers(), references);
  write_table(motion.changes, out.mutable_map_changes(), references);
  write_table(motion.navigation.planner.searches, out.mutable_searches(), references);
  write_table(motion.navigation.planner.areas, out.mutable_search_areas(), references);
  write_table(motion.planned_steps, out.mutable_planned_steps(), references);
  write_table(motion.obstacles, out.mutable_obstacles(), references);
  write_table(motion.navigation.flow_fields, out.mutable_flow_fields(), references);
  grids.erase(snapshot.grid->revision());
  for (const auto& [revision, grid] : grids) put(*grid, out.add_earlier_grids());
  out.set_last_revision(motion.last_revision);
  out.set_search_credit(motion.navigation.planner.credit);
  out.set_search_cursor(motion.navigation.planner.cursor);
}

Status take_navigation(const stored::Snapshot& message, Snapshot& snapshot,
                       References& references) {
  SavedMotion& motion = snapshot.motion;
  auto& grids = references.grids = {{snapshot.grid->revision(), snapshot.grid}};
  PROWL_TRY(check_count(message.earlier_grids_size(),
                        PathScheduler::kMaxLongSearches + FlowFields::kMaxFlowFields)
                .at("earlier_grids"));
  for (const stored::Grid& earlier : message.earlier_grids()) {
    const std::shared_ptr<const Grid> grid = PROWL_TRY(take(earlier).at("earlier_grids"));
    if (grid->bounds() != snapshot.grid->bounds())
      return invalid("earlier_grids: one has other bounds");
    grids.try_emplace(grid->revision(), grid);
  }
  const auto read = [&](const stored::Table& table, std::size_t most, auto& rows) -> Status {
    PROWL_TRY(check_count(table.rows(), most));
    return read_table(table, rows, references);
  };
  PROWL_TRY(read(message.layers(), kMaxMovers, motion.layers).at("layers"));
  PROWL_TRY(read(message.map_changes(), ChangeLog::kMaxChanges, motion.changes).at("map_changes"));
  PROWL_TRY(
      read(message.searches(), PathScheduler::kMaxLongSearches, motion.navigation.planner.searches)
          .at("searches"));
  PROWL_TRY(read(message.flow_fields(), FlowFields::kMaxFlowFields, motion.navigation.flow_fields)
                .at("flow_fields"));
  PROWL_TRY(read(message.search_areas(), PathScheduler::kMaxLongSearches * 4 * kMaxPlaceParts,
                 motion.navigation.planner.areas)
                .at("search_areas"));
  PROWL_TRY(read(message.planned_steps(), JointPlans::kMaxSteps, motion.planned_steps)
                .at("planned_steps"));
  PROWL_TRY(read(message.obstacles(), Rerouting::kMaxKnown, motion.obstacles).at("obstacles"));
  motion.last_revision = message.last_revision();
  motion.navigation.planner.credit = message.search_credit();
  motion.navigation.planner.cursor = message.search_cursor();
  return {};
}

}  // namespace prowl
