#include "runtime/runtime.h"

#include <random>
#include <set>
#include <thread>

#include "base/text.h"

namespace prowl {
namespace {

int thread_count(const RuntimeOptions& options) {
  if (options.workers > 0) return options.workers;
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

std::string new_epoch() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}", entropy(), entropy(), entropy());
}

Error no_such_world(const std::string& id) {
  if (id.empty()) return invalid("world_id: this field is required");
  return failure(Code::not_found, "world_id: there is no world {}", quote(id));
}

}  // namespace

void trim_warnings(std::vector<std::string>& warnings) {
  if (warnings.size() <= kMaxWarnings) return;
  const std::size_t more = warnings.size() - kMaxWarnings;
  warnings.resize(kMaxWarnings);
  warnings.push_back(fmt::format("and {} more warnings", more));
}

Runtime::Runtime(const RuntimeOptions& options)
    : options_(options),
      capacity_(options),
      deliveries_(thread_count(options)),
      ticks_(thread_count(options), {.has_slow_lane = true}),
      queries_(thread_count(options), {.niceness = options.query_niceness}) {}

Runtime::~Runtime() {
  queries_.join();
  for (const auto& [id, world] : std::exchange(worlds_, {})) {
    world->close(failure(Code::unavailable, "the server is stopping"));
  }
  ticks_.join();
  deliveries_.join();
}

Result<World> Runtime::build_world(const WorldSpec& spec, std::vector<std::string>& warnings) {
  PROWL_TRY(check_name(spec.id).at("world_id"));
  PROWL_TRY(check_range(static_cast<double>(spec.tick_rate), 1, kMaxTickRate).at("tick_rate"));
  if (spec.paused && spec.clock == Clock::stepped) {
    return invalid("paused: a stepped world has no timer to stop");
  }
  const WorldSettings settings{
      .seed = spec.seed,
      .tick_rate = static_cast<int>(spec.tick_rate),
      .max_entities = options_.max_entities,
      .continuous = spec.continuous,
      .stacking = static_cast<int>(std::min<std::int64_t>(spec.stacking, INT32_MAX)),
      .path_budget = spec.path_budget};
  auto grid = PROWL_TRY(grids_.get(spec.map.grid).at("map"));
  PROWL_TRY(check_settings(*grid, settings));
  World world(std::move(grid), settings, spec.map.places);

  std::set<std::string> names;
  for (const File& file : spec.brains) {
    const auto brain = PROWL_TRY(compile_brain(file, settings.tick_rate, world.places()));
    if (!names.insert(brain->name).second) {
      return invalid("brains: two are named {}", quote(brain->name));
    }
    PROWL_TRY(world.load_brain(brain));
    warnings.insert(warnings.end(), brain->warnings.begin(), brain->warnings.end());
  }
  for (std::size_t i = 0; i < spec.spawns.size(); ++i) {
    const Status status = world.apply(spec.spawns[i]);
    if (!status) return status.error().at(fmt::format("spawns[{}]", i));
  }
  PROWL_TRY(world.set_script(spec.script));
  return world;
}

Status Runtime::check_vacancy(const std::string& id) const {
  if (worlds_.contains(id)) {
    return failure(Code::already_exists, "world_id: a world named {} already exists", quote(id));
  }
  return capacity_.check_vacancy(worlds_.size());
}

Result<CreatedWorld> Runtime::create_world(const WorldSpec& spec, const RequestKey& key) {
  std::vector<std::string> warnings;
  Result<World> world = build_world(spec, warnings);
  trim_warnings(warnings);
  const std::scoped_lock lock(mutex_);
  return creations_.once(spec.id, key, [&]() -> Result<CreatedWorld> {
    if (!world) return world.error();
    PROWL_TRY(check_vacancy(spec.id));
    WorldInfo info{spec.id, new_epoch(), spec.clock, spec.paused};
    info.cues = spec.script.size();
    const auto hosted = std::make_shared<HostedWorld>(
        *std::move(world), std::move(info), options_.history_ticks, ticks_, deliveries_, capacity_);
    CreatedWorld created{hosted->info(), std::move(warnings)};
    worlds_[spec.id] = hosted;
    hosted->start();
    return created;
  });
}

Status Runtime::delete_world(const std::string& id, const RequestKey& key) {
  const std::scoped_lock lock(mutex_);
  return deletions_.once(id, key, [&]() -> Status {
    const auto entry = worlds_.extract(id);
    if (entry.empty()) return no_such_world(id);
    entry.mapped()->close(failure(Code::not_found, "the world {} was deleted", quote(id)));
    return {};
  });
}

Result<std::shared_ptr<HostedWorld>> Runtime::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto entry = worlds_.find(id);
  if (entry == worlds_.end()) return no_such_world(id);
  return entry->second;
}

std::size_t Runtime::world_count() const {
  const std::scoped_lock lock(mutex_);
  return worlds_.size();
}

std::vector<WorldInfo> Runtime::list(
    const std::string& after, std::size_t limit,
    const std::function<bool(const std::string& id)>& filter) const {
  const std::scoped_lock lock(mutex_);
  std::vector<WorldInfo> page;
  for (auto entry = worlds_.upper_bound(after); entry != worlds_.end() && page.size() < limit;
       ++entry) {
    if (!filter || filter(entry->first)) page.push_back(entry->second->info());
  }
  return page;
}

}  // namespace prowl
