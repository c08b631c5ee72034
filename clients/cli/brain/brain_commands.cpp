// The commands that read a brain, with no server.
#include <filesystem>
#include <ranges>

#include <fmt/format.h>

#include "brain/explain/graph.h"
#include "cli/commands.h"
#include "cli/requests.h"
#include "cli/terminal/output.h"
#include "cli/values.h"
#include "scenario/files.h"
#include "sim/warnings.h"

namespace prowl::cli {
namespace {

/// Compiles brains as a world would: one with the map, if the options name one.
class Workbench {
 public:
  static Result<Workbench> create(const Options& options) {
    Workbench bench;
    PROWL_TRY(read_flag(bench.settings_.tick_rate, options.tick_rate, "--tick-rate", parse_integer,
                        1, kMaxTickRate));
    if (options.map.empty()) return bench;
    Scenario scenario{.settings = bench.settings_};
    NamedMap named = PROWL_TRY(named_map(options));
    scenario.map = std::move(named.source);
    scenario.places = std::move(named.places);
    bench.world_ = PROWL_TRY(make_world(scenario));
    return bench;
  }

  Result<std::shared_ptr<const Brain>> compile(const std::string& path) {
    const File file = PROWL_TRY(load_file(path));
    const auto find_base = [&](const std::string& name) { return base_of(path, name); };
    auto brain =
        PROWL_TRY(compile_brain(file, settings_.tick_rate, world_ ? world_->places() : nullptr,
                                find_base, world_ ? world_->grid()->levels() : Levels()));
    if (world_) {
      for (const std::string& base : std::views::reverse(brain->bases))
        PROWL_TRY(world_->load_brain(PROWL_TRY(world_->compile(PROWL_TRY(find_base(base))))));
      PROWL_TRY(world_->load_brain(brain));
    }
    compiled_[brain->name] = {brain, &brain->source};
    return brain;
  }

  std::vector<std::string> warnings_of(const Brain& brain) const {
    return world_ ? brain_warnings(brain, settings_, *world_->grid(), *world_->places())
                  : brain_warnings(brain, settings_);
  }

 private:
  /// One that it has compiled already, or else the file of that name beside the brain's own.
  Result<File> base_of(const std::string& path, const std::string& name) const {
    if (const auto found = compiled_.find(name); found != compiled_.end()) return *found->second;
    const std::filesystem::path own(path);
    return load_file((own.parent_path() / name).string() + own.extension().string());
  }

  BrainFiles compiled_;
  WorldSettings settings_;
  std::optional<World> world_;
};

std::size_t bytes_of(const Brain& brain) { return std::span(brain.first_memory).size_bytes(); }

std::string check_json(const Workbench& bench, const std::string& path,
                       const Result<std::shared_ptr<const Brain>>& result) {
  if (!result) {
    return fmt::format("{{\"file\": {}, \"ok\": false, \"error\": {}}}\n", json_string(path),
                       json_string(result.error().message));
  }
  const Brain& brain = **result;
  std::vector<std::string> warnings = bench.warnings_of(brain);
  std::ranges::transform(warnings, warnings.begin(), json_string);
  return fmt::format(
      R"({{"file": {}, "ok": true, "name": {}, "nodes": {}, "bytes": {}, "warnings": [{}]}})"
      "\n",
      json_string(path), json_string(brain.name), brain.nodes.size() - 1, bytes_of(brain),
      fmt::join(warnings, ", "));
}

}  // namespace

Status run_brain_check(const Options& options) {
  Workbench bench = PROWL_TRY(Workbench::create(options));
  std::size_t failures = 0;
  for (const std::string& path : options.files) {
    const auto result = bench.compile(path);
    if (!result) ++failures;
    if (options.json) {
      show(check_json(bench, path, result));
    } else if (result) {
      const Brain& brain = **result;
      for (const std::string& warning : bench.warnings_of(brain))
        fmt::print(stderr, "warning: {}\n", warning);
      show(fmt::format("{}: {} is fine: {} nodes, and {} bytes for each NPC\n", printable(path),
                       quote(brain.name), brain.nodes.size() - 1, bytes_of(brain)));
    } else {
      fmt::print(stderr, "{}\n", result.error().message);
    }
  }
  if (failures == 0) return {};
  return invalid("{} of {} failed the check", failures, options.files.size());
}

Status run_brain_graph(const Options& options) {
  constexpr std::array<std::string_view, 3> kFormats = {"mermaid", "dot", "tables"};
  constexpr std::array kDrawers = {draw_mermaid, draw_dot, list_tables};
  const std::size_t format = PROWL_TRY(parse_choice(options.format, kFormats).at("--format"));
  show(kDrawers[format](*PROWL_TRY(PROWL_TRY(Workbench::create(options)).compile(options.file))));
  return {};
}

}  // namespace prowl::cli
