// The grammar of the command line. This is the only file that includes CLI11.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <CLI/CLI.hpp>

#include "app/config.h"
#include "app/log_queue.h"
#include "app/serve.h"
#include "cli/commands.h"
#include "cli/connection/stream_timer.h"

namespace prowl::cli {
namespace {

using Run = Status (*)(const Options&);

class Grammar {
 public:
  Grammar() {
    app_.set_version_flag("--version", "prowl " PROWL_VERSION);
    app_.require_subcommand(0, 1);
    add_server_commands();
    add_access_commands();
    add_path_command();
    add_map_commands();
    add_simulation_commands();
    add_world_commands();
    add_recording_commands();
    add_brain_commands();
    add_bench_commands();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : 2;
    }
    if (chosen_ == nullptr) {
      fmt::print(stderr, "{}", app_.help());
      return 2;
    }
    const Status status = chosen_(options_);
    if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "output");
    // A server must end though nobody reads its log. Other commands wait for their reader.
    const std::string complaint =
        status ? "" : fmt::format("prowl: {}\n", explain_timeout(status.error()).message);
    if (!status && chosen_ == run_serve) LogQueue::instance().push(complaint);
    LogQueue::instance().flush();
    if (!status && chosen_ != run_serve) fmt::print(stderr, "{}", complaint);
    return status ? 0 : 1;
  }

 private:
  CLI::App& command(CLI::App& parent, const char* name, const char* help, Run action) {
    return *parent.add_subcommand(name, help)->callback([this, action] { chosen_ = action; });
  }

  static CLI::Option& option(CLI::App& to, const char* name, auto& value, const char* type,
                             const char* help) {
    return *to.add_option(name, value, help)->type_name(type)->allow_extra_args(false);
  }

  void add_state(CLI::App& to) {
    to.add_flag("--state", options_.state, "Also list each field that the world keeps of the NPC");
  }

  void add_json(CLI::App& to) {
    to.add_flag("--json", options_.json, "Print JSON, a line per item");
  }

  void add_any_server(CLI::App& to) {
    option(to, "--server", options_.server, "ADDR", "Use this server, not one in this process");
    add_timeout(to);
    add_credentials(to);
  }

  void add_running_server(CLI::App& to) {
    to.preparse_callback([this](std::size_t) {
      const char* const named = std::getenv("PROWL_SERVER");
      options_.server = named != nullptr && *named != '\0' ? named : Config().listen;
    });
    option(to, "--server", options_.server, "ADDR",
           "As HOST:PORT (PROWL_SERVER, or 127.0.0.1:50051)");
    add_timeout(to);
    add_credentials(to);
  }

  void add_timeout(CLI::App& to) {
    option(to, "--timeout", options_.timeout, "TIME",
           "How long to wait for each answer of that server (PROWL_TIMEOUT, or 30s)");
  }

  void add_credentials(CLI::App& to) {
    AccessFlags& access = options_.access;
    option(to, "--key-file", access.key_file, "FILE", "Holds a key or token; or set PROWL_KEY");
    to.add_flag("--tls", access.tls, "Use TLS, as each of the next four implies");
    option(to, "--ca", access.ca, "FILE", "Trust this CA, and not the system's");
    option(to, "--server-name", access.server_name, "NAME", "The name in the server's certificate");
    option(to, "--client-cert", access.client_cert, "FILE", "For mutual TLS");
    option(to, "--client-key", access.client_key, "FILE", "Its private key");
    to.footer("Each flag for keys and TLS is also a variable, as --key-file is PROWL_KEY_FILE.");
  }

  void add_access_commands() {
    AccessFlags& access = options_.access;
    command(app_, "key", "Print a new random key or token secret", run_key);
    CLI::App& token = command(app_, "token", "Print a token for a player", run_token);
    option(token, "WORLD", options_.world, "", "The world").required();
    option(token, "ENTITY", access.entity, "", "The player's id").required();
    option(token, "--radius", access.radius, "N", "How many steps it sees (16)");
    token.add_flag("--see-all", access.sees_all, "It sees through walls, and why NPCs act");
    option(token, "--lifetime", access.lifetime, "TIME", "How long the token holds (15min)");
    option(token, "--secret-file", access.secret_file, "FILE",
           "Holds the secret; or set PROWL_TOKEN_SECRET");
    option(token, "--keys-file", access.keys_file, "FILE",
           "Take the first secret there for this world")
        .envname("PROWL_KEYS_FILE");
  }

  void add_map(CLI::App& to) {
    option(to, "MAP", options_.map, "", "A map file, or a scenario file for its map").required();
    option(to, "--topology", options_.topology, "NAME", "square, isometric, staggered or hex");
    option(to, "--stagger", options_.stagger, "NAME",
           "odd-rows, even-rows, odd-columns or even-columns");
    option(to, "--diagonal", options_.diagonal, "RULE",
           "never, strict (default), one-wall or always");
    option(to, "--diagonal-cost", options_.diagonal_cost, "C", "A diagonal's length, from 1 to 2");
    option(to, "--collision", options_.collision, "TERM", "What blocks, such as layer:Walls");
    option(to, "--level", options_.level, "NAME",
           "Take only this level of a file that has several");
    option(to, "--warp", options_.warp, "RULE", "The properties of warps, as in map=to,x=tx,y=ty");
    option(to, "--link", options_.links, "X,Y[,Z]:X,Y[,Z][:COST]", "Join two cells, both ways");
    add_json(to);
  }

  void add_png(CLI::App& to) {
    option(to, "--png", options_.png, "FILE", "Draw the map there, not in the terminal");
  }

  void add_seed(CLI::App& to) {
    option(to, "--seed", options_.seed, "S", "In place of the scenario's");
  }

  void add_server_commands() {
    CLI::App& serve = command(app_, "serve", "Run a server", run_serve);
    option(serve, "--config", options_.config, "FILE", "A YAML file of settings")
        .envname("PROWL_CONFIG");
    for (const Setting& setting : settings()) {
      const auto store = [this, &setting](const std::string& text) {
        options_.settings[std::string(setting.key)] = text;
      };
      const std::string help(setting.help);
      if (setting.value_name.empty()) {
        serve.add_flag(setting.flag(), help)->each(store);
      } else {
        serve.add_option(setting.flag(), help)
            ->each(store)
            ->type_name(std::string(setting.value_name));
      }
    }
    serve.footer(
        "Each flag is also a key in the file (log_level) and a variable (PROWL_LOG_LEVEL).");

    CLI::App& health = command(app_, "health", "Exit 0 once a server is ready", run_health);
    add_running_server(health);
    health.get_option("--timeout")->description("How long to wait (PROWL_TIMEOUT, or 5s)");
    add_json(health);
  }

  void add_query_options(CLI::App& path, const char* forms) {
    option(path, "--range", options_.range, "N", "End within N steps of a goal");
    path.add_flag("--line-of-sight", options_.line_of_sight, "End where the goal can be seen");
    path.add_flag("--partial", options_.partial, "If no goal is reached, go as near as can be");
    path.add_flag("--escape", options_.escape, "Step out of a blocked start");
    option(path, "--size", options_.size, "N", "The mover covers NxN cells");
    option(path, "--terrain", options_.terrains, "NAME=COST|blocked", "The mover's own cost");
    option(path, "--tag", options_.tags, "NAME", "A tag of the mover's, for limited links");
    option(path, "--faction", options_.faction, "NAME", "The mover's faction, for limited links");
    option(path, "--avoid", options_.avoid, "X,Y[,W,H][,Z][:PENALTY]",
           "Cells to shun, or to pay for");
    option(path, "--max-cost", options_.max_cost, "C", "Allow no dearer path");
    option(path, "--max-expansions", options_.max_expansions, "N", "Close no more cells");
    option(path, "--algorithm", options_.algorithm, "NAME",
           "auto (default), astar, dijkstra, jps, classic, direct or line");
    option(path, "--output", options_.output, "FORM", forms);
    path.add_flag("--fewest-turns", options_.fewest_turns, "Among the cheapest paths");
    path.add_flag("--trace", options_.trace, "List the cells that the search opened and closed");
  }

  void add_path_command() {
    CLI::App& path = command(app_, "path", "Find a path on a map", run_path);
    add_map(path);
    option(path, "--from", options_.from, "X,Y[,Z]|PLACE", "The start");
    option(path, "--to", options_.to, "X,Y[,W,H][,Z]|PLACE", "A goal; several are alternatives");
    option(path, "--flee", options_.flee, "X,Y[,Z]", "A threat to run from, in place of goals");
    option(path, "--distance", options_.distance, "N", "How far to flee").needs("--flee");
    option(path, "--queries", options_.queries, "FILE", "Answer each row of a Moving AI .scen file")
        .excludes("--from", "--to", "--flee");
    add_query_options(path, "every-cell (default), turning-points or smoothed");
    add_png(path);
    path.get_option("--png")->excludes("--queries");
    add_any_server(path);
  }

  void add_map_commands() {
    CLI::App& map = *app_.add_subcommand("map", "Look at a map file")->require_subcommand(1);
    CLI::App& inspect = command(map, "inspect", "Report a map's size, regions, spawns and warnings",
                                run_map_inspect);
    add_map(inspect);
    add_png(inspect);
    add_any_server(inspect);
  }

  void add_bench_commands() {
    CLI::App& bench = *app_.add_subcommand("bench", "Measure speed")->require_subcommand(1);
    CLI::App& paths = command(bench, "paths", "Time path queries on one thread", run_bench_paths);
    add_map(paths);
    option(paths, "QUERIES", options_.queries, "", "A Moving AI .scen file").required();
    paths.preparse_callback([this](std::size_t) { options_.output = "turning-points"; });
    option(paths, "--from", options_.from, "X,Y|PLACE", "A start in place of each row's");
    option(paths, "--to", options_.to, "X,Y[,W,H]|PLACE", "A goal beside each row's");
    option(paths, "--flee", options_.flee, "X,Y",
           "A threat to run from, in place of each row's goal");
    option(paths, "--distance", options_.distance, "N", "How far to flee").needs("--flee");
    add_query_options(paths, "every-cell, turning-points (default) or smoothed");
    option(paths, "--index", options_.index, "on|off",
           "Build the map's index first, as a server would (off)");

    add_json(command(bench, "brains", "Time brains' decisions on one thread", run_bench_brains));

    CLI::App& crowd = command(bench, "crowd", "Time a whole tick, phase by phase", run_bench_crowd);
    crowd.preparse_callback([this](std::size_t) { options_.scenario = "horde"; });
    option(crowd, "SCENARIO", options_.scenario, "", "A file, or a shipped one's name (horde)");
    option(crowd, "--ticks", options_.ticks, "N", "How many ticks to time (200)");
    option(crowd, "--workers", options_.workers, "W", "Threads (one per core)");
    crowd.add_flag("--rewind", options_.rewind,
                   "Time keeping and replaying its past instead (for 2400 ticks)");
    add_seed(crowd);
    add_json(crowd);
  }

  void add_brain_setting(CLI::App& to) {
    option(to, "--map", options_.map, "MAP", "The map whose places and cells it names");
    option(to, "--tick-rate", options_.tick_rate, "N", "Ticks per second (20)");
  }

  void add_brain_commands() {
    CLI::App& brain =
        *app_.add_subcommand("brain", "Check, draw and load brains")->require_subcommand(1);
    CLI::App& check = command(brain, "check", "Report what is wrong with brains", run_brain_check);
    check.add_option("FILE", options_.files, "Brain files")->type_name("")->required();
    add_brain_setting(check);
    add_json(check);

    CLI::App& graph = command(brain, "graph", "Print a brain as a graph", run_brain_graph);
    option(graph, "FILE", options_.file, "", "A brain file").required();
    add_brain_setting(graph);
    option(graph, "--format", options_.format, "FORM", "mermaid (default), dot or tables");

    CLI::App& load =
        world_command(brain, "load", "Add a brain to a world, or replace one", run_brain_load);
    option(load, "FILE", options_.file, "", "A brain file").required();

    CLI::App& explain =
        world_command(app_, "explain", "Say why an NPC does what it does", run_explain);
    option(explain, "NPC", options_.npc, "", "Its id").required();
    option(explain, "--tick", options_.tick, "T", "A past tick, in place of the latest");
    add_state(explain);
  }

  void add_simulation_commands() {
    constexpr const char* kScenario = "A scenario file, or a shipped one's name";
    CLI::App& demo = command(app_, "demo", "Start a server, and watch a scenario live", run_demo);
    option(demo, "SCENARIO", options_.scenario, "", kScenario);
    add_seed(demo);
    add_json(demo);
    add_any_server(demo);

    CLI::App& sim = command(app_, "sim", "Run a scenario as fast as it goes", run_sim);
    option(sim, "SCENARIO", options_.scenario, "", kScenario).required();
    option(sim, "--ticks", options_.ticks, "N", "How many ticks (200)");
    add_seed(sim);
    add_json(sim);
    add_any_server(sim);
    option(sim, "--workers", options_.workers, "W", "Threads (one per core)").excludes("--server");

    CLI::App& watch = world_command(app_, "watch", "Follow a world's frames", run_watch);
    option(watch, "--ticks", options_.ticks, "N", "Stop after this many frames");
    option(watch, "--area", options_.area, "X,Y,W,H[,Z]", "Follow only these cells");
    option(watch, "--around", options_.around, "ENTITY:RADIUS",
           "Follow only the cells near an entity")
        .excludes("--area");
  }

  CLI::App& world_command(CLI::App& parent, const char* name, const char* help, Run action) {
    CLI::App& added = command(parent, name, help, action);
    option(added, "WORLD", options_.world, "", "The world").required();
    add_running_server(added);
    add_json(added);
    return added;
  }

  void add_world_commands() {
    CLI::App& world =
        *app_.add_subcommand("world", "Manage a server's worlds")->require_subcommand(1);
    CLI::App& create = world_command(world, "create", "Make a world", run_world_create);
    option(create, "--scenario", options_.scenario, "SCENARIO", "A file, or a shipped one's name")
        .required();
    add_seed(create);
    create.add_flag("--stepped", options_.stepped, "Tick only when a game steps it");
    create.add_flag("--paused", options_.paused, "Start paused");

    CLI::App& list = command(world, "list", "List the worlds", run_world_list);
    add_running_server(list);
    add_json(list);
    world_command(world, "show", "Describe a world", run_world_show);
    world_command(world, "pause", "Stop a world's timer", run_world_pause);
    world_command(world, "resume", "Start a world's timer", run_world_resume);
    CLI::App& save =
        world_command(world, "export-map", "Save a world's grid and places", run_world_export_map);
    option(save, "FILE", options_.file, "", "Ending in .tmj, .world, .txt, .map, .csv or .png")
        .required();
    option(save, "--level", options_.level, "NAME", "Save only this level");
    CLI::App& pack = world_command(world, "export", "Save a whole world", run_world_export);
    option(pack, "FILE", options_.file, "", "The archive to write").required();
    CLI::App& unpack = world_command(world, "import", "Make a world from an export or a recording",
                                     run_world_import);
    add_archive(unpack);
    unpack.add_flag("--paused", options_.paused, "Start paused");
    world_command(world, "delete", "Delete a world", run_world_delete);
  }

  void add_archive(CLI::App& to) {
    option(to, "FILE", options_.file, "", "From `prowl world export` or `prowl record`").required();
    option(to, "--until", options_.until, "TICK", "Stop a recording at this tick");
    to.get_option("--timeout")
        ->description(
            "How long to wait for each answer of that server (PROWL_TIMEOUT, or 30s, and 10min for "
            "the file)");
  }

  void add_recording_commands() {
    CLI::App& record =
        world_command(app_, "record", "Save a world and all that happens to it", run_record);
    option(record, "FILE", options_.file, "", "The recording to write").required();
    option(record, "--ticks", options_.ticks, "N", "Stop after this many ticks, and not at Ctrl-C");

    CLI::App& replay =
        command(app_, "replay", "Run a recording again, and check its hashes", run_replay);
    add_any_server(replay);
    add_archive(replay);
    option(replay, "--explain", options_.npc, "NPC",
           "Say why this NPC did what it did, where the replay stops");
    add_state(replay);
    add_json(replay);
  }

  CLI::App app_{"Prowl: paths and NPCs for tile-based games, over gRPC", "prowl"};
  Options options_;
  Run chosen_ = nullptr;
};

}  // namespace
}  // namespace prowl::cli

int main(int argc, char** argv) try {
  std::signal(SIGPIPE, SIG_IGN);  // a closed pipe then unwinds the command, which tidies up
  std::signal(SIGXFSZ, SIG_IGN);  // a file at its size limit then fails as a full disk does
  prowl::set_up_log("warn");
  return prowl::cli::Grammar().run(argc, argv);
} catch (const std::exception& error) {
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  if (system != nullptr && system->code() == std::errc::broken_pipe) return 0;
  prowl::LogQueue::instance().flush();
  std::fprintf(stderr, "prowl: %s\n", error.what());
  return 1;
}
