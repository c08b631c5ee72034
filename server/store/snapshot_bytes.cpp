#include "base/text.h"
#include "sim/snapshot.h"
#include "store/brain_bytes.h"
#include "store/columns.h"
#include "store/messages.h"
#include "store/navigation_bytes.h"
#include "store/old_columns.h"
#include "store/world_bytes.h"

namespace prowl {
namespace {

/// A row of a table whose rows each own a run of the rows of another.
template <class Rest>
struct Run {
  std::uint32_t index = 0;
  std::uint32_t length = 0;
  Rest rest;

  static void describe(auto& self, auto& field) {
    field("index", self.index);
    field("length", self.length);
    if constexpr (!std::is_empty_v<Rest>) field("", self.rest);
  }
};

struct CellRow {
  Cell cell;

  static void describe(auto& self, auto& field) { field("cell", self.cell); }
};

void put_ways(const Snapshot& snapshot, stored::Snapshot& out, References& references) {
  std::vector<CellRow> cells;
  std::vector<Run<std::monostate>> routes;
  routes.reserve(snapshot.routes.size());
  for (const auto& [index, route] : snapshot.routes) {
    routes.push_back({index, static_cast<std::uint32_t>(route.size())});
    for (const Cell cell : route) cells.push_back({cell});
  }
  write_table(routes, out.mutable_routes(), references);
  write_table(cells, out.mutable_waypoints(), references);

  cells.clear();
  Columns corridors(out.mutable_corridors(), references);
  for (const auto& [index, corridor] : snapshot.motion.corridors) {
    const Run<const PathCorridor&> run{index, static_cast<std::uint32_t>(corridor.cells.size()),
                                       corridor};
    corridors.begin_row();
    corridors("", run);
    for (std::size_t i = 0; i < run.length; ++i)
      cells.push_back({corridor.ahead(*snapshot.grid, i)});
  }
  write_table(cells, out.mutable_corridor_cells(), references);
}

void put_motion(const SavedMotion& motion, stored::Snapshot& out, References& references) {
  put_all(motion.movers, out.mutable_movers());
  write_table(motion.bodies, out.mutable_bodies(), references);
  write_table(motion.round_bodies, out.mutable_round_bodies(), references);
  write_table(motion.dodge_states, out.mutable_dodge_states(), references);
  write_table(motion.cornering, out.mutable_cornering(), references);
  write_table(motion.navigation.flankers, out.mutable_flankers(), references);
  put_all(motion.hazards, out.mutable_hazards());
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
  put_all(snapshot.script, out.mutable_script());
  put_all(snapshot.spawners, out.mutable_spawners());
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
    saved_.usual_pick_work = message_.usual_pick_work();
    PROWL_TRY(read_setting());
    references_ = PROWL_TRY(take_brains(message_, saved_).at("brains"));
    PROWL_TRY(read(message_.entities(), saved_.entities).at("entities"));
    PROWL_TRY(read(message_.threat_table(), saved_.threat_table).at("threats"));
    PROWL_TRY(read(message_.combat(), saved_.combat).at("fights"));
    PROWL_TRY(
        check_count(message_.world_variables_size(), kMaxWorldVariables).at("world variables"));
    PROWL_TRY(take_all(message_.world_variables(), saved_.world_variables).at("world variables"));
    PROWL_TRY(check_count(message_.traits_size(), saved_.entities.size()).at("traits"));
    PROWL_TRY(take_all(message_.traits(), saved_.traits).at("traits"));
    PROWL_TRY(read_motion());
    PROWL_TRY(read_routes().at("routes"));
    PROWL_TRY(read_corridors().at("paths"));
    PROWL_TRY(take_all(message_.squads(), saved_.squads).at("squads"));
    PROWL_TRY(read_backlog());
    PROWL_TRY(take_minds(message_, saved_, room_).at("brains"));
    return std::move(saved_);
  }

 private:
  template <class Rows>
  Status read(const stored::Table& table, Rows& rows) {
    std::size_t bytes = 0;
    for_each_vector(rows, [&](const auto& vector) { bytes += sizeof(vector[0]); });
    bytes *= std::min<std::uint64_t>(table.rows(), UINT32_MAX);
    PROWL_TRY(check_room(bytes, room_));
    room_ -= bytes;
    return read_table(table, rows, references_);
  }

  /// Calls `keep(run, cells)` for each run.
  template <class Rest, class Keep>
  Status read_runs(const stored::Table& table, const stored::Table& of_cells, Keep keep) {
    std::vector<Run<Rest>> runs;
    std::vector<CellRow> cells;
    PROWL_TRY(read(table, runs));
    PROWL_TRY(read(of_cells, cells));
    for (const CellRow row : cells) PROWL_TRY(check_inside(saved_.grid->bounds(), row.cell));
    std::span<const CellRow> rest = cells;
    for (const Run<Rest>& run : runs) {
      if (run.length > rest.size()) return invalid("they have too few cells");
      keep(run, rest.first(run.length));
      rest = rest.subspan(run.length);
    }
    return {};
  }

  Status read_routes() {
    const auto keep = [&](const auto& run, std::span<const CellRow> cells) {
      saved_.routes.push_back({run.index, std::vector<Cell>(cells.size())});
      std::ranges::transform(cells, saved_.routes.back().value.begin(), &CellRow::cell);
    };
    return read_runs<std::monostate>(message_.routes(), message_.waypoints(), keep);
  }

  Status read_corridors() {
    const auto keep = [&](const Run<PathCorridor>& run, std::span<const CellRow> cells) {
      saved_.motion.corridors.push_back({run.index, run.rest});
      saved_.motion.corridors.back().value.cells.assign(cells.size(), [&](auto add) {
        for (const CellRow row : cells) add(pack(row.cell - saved_.grid->bounds().origin));
      });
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
    PROWL_TRY(take_all(message_.spawners(), saved_.spawners).at("spawners"));
    return take_all(message_.script(), saved_.script).at("script");
  }

  Status read_motion() {
    SavedMotion& motion = saved_.motion;
    PROWL_TRY(take_all(message_.movers(), motion.movers));
    PROWL_TRY(read(message_.bodies(), motion.bodies).at("bodies"));
    PROWL_TRY(read(message_.round_bodies(), motion.round_bodies).at("round bodies"));
    PROWL_TRY(read(message_.dodge_states(), motion.dodge_states).at("dodge states"));
    PROWL_TRY(read(message_.cornering(), motion.cornering).at("cornered bodies"));
    PROWL_TRY(read(message_.flankers(), motion.navigation.flankers).at("flankers"));
    PROWL_TRY(take_all(message_.hazards(), motion.hazards).at("hazards"));
    return take_navigation(message_, saved_, references_);
  }

  Status read_backlog() {
    PROWL_TRY(take_all(message_.noises(), saved_.noises));
    PROWL_TRY(read(message_.calls(), saved_.calls).at("calls"));
    PROWL_TRY(take_all(message_.edits(), saved_.edits).at("edits"));
    PROWL_TRY(take_all(message_.events(), saved_.events).at("events"));
    saved_.left = take_ids(message_.left());
    saved_.updated = take_ids(message_.updated());
    saved_.faction_names.assign(message_.faction_names().begin(), message_.faction_names().end());
    saved_.backlog = message_.backlog();
    std::vector<DecisionLog::Entry> entries;
    PROWL_TRY(read(message_.decision_log(), entries).at("decisions"));
    saved_.decision_log = DecisionLog(std::move(entries), message_.decision_log_next());
    saved_.run_starts.tick = saved_.tick;
    PROWL_TRY(read(message_.run_starts(), saved_.run_starts.starts).at("runs"));
    saved_.run_starts.words.assign(message_.run_start_words().begin(),
                                   message_.run_start_words().end());
    return {};
  }

  const stored::Snapshot& message_;
  std::size_t room_;
  References references_;
  Snapshot saved_;
};

Result<Snapshot> parse_snapshot(std::string_view bytes, std::size_t max_bytes) {
  stored::Snapshot message;
  PROWL_TRY(parse_stored(bytes, message));
  rename_old_columns(message);
  return SnapshotReader(message, max_bytes).read();
}

}  // namespace

std::string to_bytes(const Snapshot& snapshot) {
  stored::Snapshot out;
  References references;
  out.set_simulation_version(snapshot.simulation_version);
  out.set_tick(snapshot.tick);
  out.set_accepted_inputs(snapshot.accepted_inputs);
  out.set_hash(snapshot.hash);
  out.set_published_revision(snapshot.published_revision);
  out.set_has_renumbered(snapshot.has_renumbered);
  out.set_usual_pick_work(snapshot.usual_pick_work);
  put_setting(snapshot, out);
  write_table(snapshot.entities, out.mutable_entities(), references);
  write_table(snapshot.threat_table, out.mutable_threat_table(), references);
  write_table(snapshot.combat, out.mutable_combat(), references);
  put_all(snapshot.traits, out.mutable_traits());
  put_all(snapshot.world_variables, out.mutable_world_variables());
  put_motion(snapshot.motion, out, references);
  put_navigation(snapshot, out, references);
  put_ways(snapshot, out, references);
  put_all(snapshot.squads, out.mutable_squads());
  put_all(snapshot.noises, out.mutable_noises());
  write_table(snapshot.calls, out.mutable_calls(), references);
  put_all(snapshot.edits, out.mutable_edits());
  put_all(snapshot.left, out.mutable_left());
  put_all(snapshot.updated, out.mutable_updated());
  out.mutable_faction_names()->Add(snapshot.faction_names.begin(), snapshot.faction_names.end());
  put_all(snapshot.events, out.mutable_events());
  out.set_backlog(snapshot.backlog);
  write_table(snapshot.decision_log.entries(), out.mutable_decision_log(), references);
  out.set_decision_log_next(snapshot.decision_log.next());
  write_table(snapshot.run_starts.starts, out.mutable_run_starts(), references);
  const std::vector<std::uint32_t>& words = snapshot.run_starts.words;
  out.mutable_run_start_words()->Add(words.begin(), words.end());
  put_brains(snapshot, references, out);
  out.set_is_whole(true);
  return out.SerializeAsString();
}

Result<Snapshot> read_snapshot(std::string_view bytes, std::size_t max_bytes) {
  return or_damaged(parse_snapshot(bytes, max_bytes), "the snapshot");
}

}  // namespace prowl
