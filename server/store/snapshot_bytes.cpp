#include "base/text.h"
#include "store/brain_bytes.h"
#include "store/entity_rows.h"
#include "store/messages.h"
#include "store/navigation_bytes.h"
#include "store/world_bytes.h"

namespace prowl {
namespace {

constexpr auto kDescribe = [](Columns& io, auto& row) { describe(io, row); };

/// A row of a table whose rows each own a run of the cells of another.
template <class Rest>
struct Run {
  std::uint32_t index = 0;
  std::uint32_t length = 0;
  Rest rest;
};

constexpr auto kDescribeRun = []<class Rest>(Columns& io, Run<Rest>& run) {
  io("index", run.index);
  io("length", run.length);
  if constexpr (!std::is_empty_v<Rest>) describe(io, run.rest);
};

void put_ways(const Snapshot& snapshot, stored::Snapshot& out, LabelList& labels) {
  std::vector<Cell> cells;
  std::vector<Run<std::monostate>> routes;
  routes.reserve(snapshot.routes.size());
  for (const auto& [index, route] : snapshot.routes) {
    routes.push_back({index, static_cast<std::uint32_t>(route.size())});
    cells.insert(cells.end(), route.begin(), route.end());
  }
  write_table(routes, kDescribeRun, out.mutable_routes(), labels);
  write_table(cells, kDescribe, out.mutable_waypoints(), labels);

  cells.clear();
  std::vector<Run<PathCorridor>> corridors;
  corridors.reserve(snapshot.motion.corridors.size());
  for (const auto& [index, corridor] : snapshot.motion.corridors) {
    corridors.push_back(
        {index,
         static_cast<std::uint32_t>(corridor.cells.size()),
         {corridor.kind, corridor.wait, corridor.is_dated, corridor.patience, corridor.goal,
          corridor.start, corridor.revision, corridor.cost_per_cell}});
    for (std::size_t i = 0; i < corridor.cells.size(); ++i)
      cells.push_back(corridor.ahead(*snapshot.grid, i));
  }
  write_table(corridors, kDescribeRun, out.mutable_corridors(), labels);
  write_table(cells, kDescribe, out.mutable_corridor_cells(), labels);
}

void put_motion(const SavedMotion& motion, stored::Snapshot& out, LabelList& labels) {
  put_all(motion.movers, out.mutable_movers());
  write_table(motion.bodies, kDescribe, out.mutable_bodies(), labels);
  write_table(motion.round_bodies, kDescribe, out.mutable_round_bodies(), labels);
  write_table(motion.dodge_states, kDescribe, out.mutable_dodge_states(), labels);
  write_table(motion.cornering, kDescribe, out.mutable_cornering(), labels);
  write_table(motion.flankers, kDescribe, out.mutable_flankers(), labels);
  for (const Hazards::Live& live : motion.hazards) {
    auto* added = out.add_hazards();
    put(live.hazard, added->mutable_hazard());
    added->set_begun(live.begun);
    added->set_range(live.range);
  }
}

void put_setting(const Snapshot& snapshot, stored::Snapshot& out) {
  const WorldSettings& settings = snapshot.settings;
  out.set_seed(settings.seed);
  out.set_tick_rate(settings.tick_rate);
  out.set_continuous(settings.continuous);
  out.set_stacking(settings.stacking);
  out.set_path_budget(settings.path_budget);
  out.set_max_entities(settings.max_entities);
  put(*snapshot.grid, out.mutable_grid());
  put_all(*snapshot.places, out.mutable_places());
  for (const Cue& cue : snapshot.script) {
    auto* added = out.add_script();
    added->set_at(cue.at);
    added->set_every(cue.every);
    put(cue.input, added->mutable_input());
  }
}

/// Reads a snapshot's parts, each after those that it needs.
class SnapshotReader {
 public:
  SnapshotReader(const stored::Snapshot& message, std::size_t max_bytes)
      : message_(message), room_(max_bytes) {}

  Result<Snapshot> read() && {
    if (!message_.is_whole()) return invalid("it is cut short");
    saved_.simulation_version = message_.simulation_version();
    saved_.tick = message_.tick();
    saved_.accepted_inputs = message_.accepted_inputs();
    saved_.hash = message_.hash();
    saved_.published_revision = message_.published_revision();
    saved_.has_renumbered = message_.has_renumbered();
    PROWL_TRY(read_setting());
    labels_ = PROWL_TRY(take_brains(message_, saved_).at("brains"));
    PROWL_TRY(read(message_.entities(), saved_.entities).at("entities"));
    PROWL_TRY(read(message_.threat_table(), saved_.threat_table).at("grudges"));
    PROWL_TRY(read_motion());
    PROWL_TRY(read_routes().at("routes"));
    PROWL_TRY(read_corridors().at("trips"));
    PROWL_TRY(read_backlog());
    PROWL_TRY(take_minds(message_, saved_, room_).at("brains"));
    return std::move(saved_);
  }

 private:
  template <class Row, class Describe = decltype(kDescribe)>
  Status read(const stored::Table& table, std::vector<Row>& rows,
              Describe describe_row = kDescribe) {
    const std::size_t bytes = std::min<std::uint64_t>(table.rows(), UINT32_MAX) * sizeof(Row);
    PROWL_TRY(check_room(bytes, room_));
    room_ -= bytes;
    return read_table(table, describe_row, rows, labels_);
  }

  /// Calls `keep(run, cells)` for each run.
  template <class Rest, class Keep>
  Status read_runs(const stored::Table& table, const stored::Table& of_cells, Keep keep) {
    std::vector<Run<Rest>> runs;
    std::vector<Cell> cells;
    PROWL_TRY(read(table, runs, kDescribeRun));
    PROWL_TRY(read(of_cells, cells));
    for (const Cell cell : cells) PROWL_TRY(check_inside(saved_.grid->bounds(), cell));
    std::span<const Cell> rest = cells;
    for (const Run<Rest>& run : runs) {
      if (run.length > rest.size()) return invalid("they have too few cells");
      keep(run, rest.first(run.length));
      rest = rest.subspan(run.length);
    }
    return {};
  }

  Status read_routes() {
    const auto keep = [&](const auto& run, std::span<const Cell> cells) {
      saved_.routes.push_back({run.index, {cells.begin(), cells.end()}});
    };
    return read_runs<std::monostate>(message_.routes(), message_.waypoints(), keep);
  }

  Status read_corridors() {
    const auto keep = [&](const Run<PathCorridor>& run, std::span<const Cell> cells) {
      saved_.motion.corridors.push_back({run.index, run.rest});
      std::vector<std::uint32_t>& packed = saved_.motion.corridors.back().value.cells;
      packed.resize(cells.size());
      std::ranges::transform(cells, packed.rbegin(),
                             [&](Cell cell) { return pack(cell - saved_.grid->bounds().origin); });
    };
    return read_runs<PathCorridor>(message_.corridors(), message_.corridor_cells(), keep);
  }

  Status read_setting() {
    saved_.grid = PROWL_TRY(take(message_.grid()).at("grid"));
    saved_.settings = {.seed = message_.seed(),
                       .tick_rate = static_cast<int>(message_.tick_rate()),
                       .max_entities = message_.max_entities(),
                       .continuous = message_.continuous(),
                       .stacking = static_cast<int>(message_.stacking()),
                       .path_budget = message_.path_budget()};
    PROWL_TRY(check_settings(*saved_.grid, saved_.settings));
    std::vector<Place> places;
    PROWL_TRY(take_all(message_.places(), places).at("places"));
    PROWL_TRY(check_places(saved_.grid->bounds(), places).at("places"));
    saved_.places = std::make_shared<const std::vector<Place>>(std::move(places));
    for (const auto& cue : message_.script()) {
      Input input = PROWL_TRY(take(cue.input()).at("script"));
      saved_.script.push_back({cue.at(), cue.every(), std::move(input)});
    }
    return {};
  }

  Status read_motion() {
    SavedMotion& motion = saved_.motion;
    PROWL_TRY(take_all(message_.movers(), motion.movers));
    PROWL_TRY(read(message_.bodies(), motion.bodies).at("bodies"));
    PROWL_TRY(read(message_.round_bodies(), motion.round_bodies).at("gliders"));
    PROWL_TRY(read(message_.dodge_states(), motion.dodge_states).at("wariness"));
    PROWL_TRY(read(message_.cornering(), motion.cornering).at("corners"));
    PROWL_TRY(read(message_.flankers(), motion.flankers).at("wings"));
    for (const auto& live : message_.hazards()) {
      const Hazard hazard = PROWL_TRY(take(live.hazard()));
      motion.hazards.push_back({hazard, live.begun(), live.range()});
    }
    return take_navigation(message_, saved_, labels_);
  }

  Status read_backlog() {
    PROWL_TRY(take_all(message_.noises(), saved_.noises));
    PROWL_TRY(read(message_.calls(), saved_.calls).at("calls"));
    PROWL_TRY(take_all(message_.edits(), saved_.edits).at("edits"));
    PROWL_TRY(take_all(message_.events(), saved_.events).at("events"));
    saved_.left = take_ids(message_.left());
    saved_.backlog = message_.backlog();
    std::vector<DecisionLog::Entry> entries;
    PROWL_TRY(read(message_.decision_log(), entries).at("journal"));
    saved_.decision_log = DecisionLog(std::move(entries), message_.decision_log_next());
    return {};
  }

  const stored::Snapshot& message_;
  std::size_t room_;
  LabelList labels_;
  Snapshot saved_;
};

Result<Snapshot> parse_snapshot(std::string_view bytes, std::size_t max_bytes) {
  stored::Snapshot message;
  PROWL_TRY(parse_stored(bytes, message));
  return SnapshotReader(message, max_bytes).read();
}

}  // namespace

std::string to_bytes(const Snapshot& snapshot) {
  stored::Snapshot out;
  LabelList labels;
  out.set_simulation_version(snapshot.simulation_version);
  out.set_tick(snapshot.tick);
  out.set_accepted_inputs(snapshot.accepted_inputs);
  out.set_hash(snapshot.hash);
  out.set_published_revision(snapshot.published_revision);
  out.set_has_renumbered(snapshot.has_renumbered);
  put_setting(snapshot, out);
  write_table(snapshot.entities, kDescribe, out.mutable_entities(), labels);
  write_table(snapshot.threat_table, kDescribe, out.mutable_threat_table(), labels);
  put_motion(snapshot.motion, out, labels);
  put_navigation(snapshot, out, labels);
  put_ways(snapshot, out, labels);
  put_all(snapshot.noises, out.mutable_noises());
  write_table(snapshot.calls, kDescribe, out.mutable_calls(), labels);
  put_all(snapshot.edits, out.mutable_edits());
  put_all(snapshot.left, out.mutable_left());
  put_all(snapshot.events, out.mutable_events());
  out.set_backlog(snapshot.backlog);
  write_table(snapshot.decision_log.entries(), kDescribe, out.mutable_decision_log(), labels);
  out.set_decision_log_next(snapshot.decision_log.next());
  put_brains(snapshot, labels, out);
  out.set_is_whole(true);
  return out.SerializeAsString();
}

Result<Snapshot> read_snapshot(std::string_view bytes, std::size_t max_bytes) {
  return or_damaged(parse_snapshot(bytes, max_bytes), "the snapshot");
}

}  // namespace prowl
