#include "store/navigation_bytes.h"

#include <map>

#include "base/text.h"
#include "store/messages.h"

namespace prowl {
namespace {

/// Describes the rows of these tables. They name grids by their revisions.
struct NavigationRows {
  std::map<Revision, std::shared_ptr<const Grid>>& grids;

  /// A revision that the snapshot lacks is read as no grid, which restoring refuses.
  void pass_grid(Columns& io, std::shared_ptr<const Grid>& grid) const {
    Revision revision = grid != nullptr ? grid->revision() : 0;
    io("revision", revision);
    grid = grids.try_emplace(revision, grid).first->second;
  }

  void operator()(Columns& io, Movers::Schedule& schedule) const {
    io("due", schedule.due);
    io("chunks", schedule.chunks);
  }
  void operator()(Columns& io, MapChange& change) const {
    io("revision", change.revision);
    io("origin", change.area.origin);
    io("width", change.area.width);
    io("height", change.area.height);
    io("eases", change.eases);
  }
  void operator()(Columns& io, PathScheduler::SavedSearch& search) const {
    Aim& aim = search.question.aim;
    io("index", search.index);
    pass_grid(io, search.question.grid);
    io("start", search.question.start);
    io("goal", aim.goal.anchor);
    io("goal_size", aim.goal.size);
    io("near", aim.near);
    io("need", aim.need);
    io("expansions", search.expansions);
  }
  void operator()(Columns& io, FlowFields::Saved& flow) const {
    pass_grid(io, flow.plan.grid);
    io("goal", flow.plan.goal);
    io("near", flow.plan.near);
    io("radius", flow.plan.radius);
    io("mover", flow.plan.mover);
    io("began", flow.plan.began);
    io("cells", flow.cells);
  }
};

}  // namespace

void put_navigation(const Snapshot& snapshot, stored::Snapshot& out, LabelList& labels) {
  const SavedMotion& motion = snapshot.motion;
  std::map<Revision, std::shared_ptr<const Grid>> grids;
  const NavigationRows rows{grids};
  write_table(motion.layers, rows, out.mutable_layers(), labels);
  write_table(motion.changes, rows, out.mutable_map_changes(), labels);
  write_table(motion.planner.searches, rows, out.mutable_searches(), labels);
  write_table(motion.flow_fields, rows, out.mutable_flow_fields(), labels);
  grids.erase(snapshot.grid->revision());
  for (const auto& [revision, grid] : grids) put(*grid, out.add_earlier_grids());
  out.set_last_revision(motion.last_revision);
  out.set_search_credit(motion.planner.credit);
  out.set_search_cursor(motion.planner.cursor);
}

Status take_navigation(const stored::Snapshot& message, Snapshot& snapshot, LabelList& labels) {
  SavedMotion& motion = snapshot.motion;
  std::map<Revision, std::shared_ptr<const Grid>> grids = {
      {snapshot.grid->revision(), snapshot.grid}};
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
    return read_table(table, NavigationRows{grids}, rows, labels);
  };
  PROWL_TRY(read(message.layers(), kMaxMovers, motion.layers).at("layers"));
  PROWL_TRY(read(message.map_changes(), ChangeLog::kMaxChanges, motion.changes).at("map_changes"));
  PROWL_TRY(read(message.searches(), PathScheduler::kMaxLongSearches, motion.planner.searches)
                .at("searches"));
  PROWL_TRY(
      read(message.flow_fields(), FlowFields::kMaxFlowFields, motion.flow_fields).at("rallies"));
  motion.last_revision = message.last_revision();
  motion.planner.credit = message.search_credit();
  motion.planner.cursor = message.search_cursor();
  return {};
}

}  // namespace prowl
