#include "sim/spawning/spawners.h"

#include <algorithm>

#include "base/duration.h"
#include "base/text.h"

namespace prowl {
namespace {

/// In cells tried. A spawn counts as a few.
constexpr std::int64_t kSpawnWorkPerTick = 2'000'000;
constexpr std::int64_t kWorkOfSpawn = 10;
/// In rectangles, waypoints and absent NPCs.
constexpr std::size_t kWorkPerPage = 50'000;

std::uint64_t hash_of_time(EntityId id, Tick tick, bool is_retry) {
  return tick == 0 ? 0 : Hasher().add(number(id)).add(tick).add(is_retry ? 1 : 0).value();
}

std::size_t parts_of_plan(const SpawnerPlan& plan) {
  return plan.area.size() + plan.spawner.spawn.route.size() + plan.properties.size();
}

Status check_plan(const SpawnerPlan& plan) {
  const Spawner& spawner = plan.spawner;
  PROWL_TRY(check_name(spawner.name).at("name"));
  PROWL_TRY(check_range(spawner.count, 1, kMaxNpcsOfSpawner).at("count"));
  PROWL_TRY(check_range(spawner.respawn_ticks, 0, kMaxTicks).at("respawn_ticks"));
  if (plan.last_id() >= spawner.first_id) return {};
  return invalid("first_id: {} leaves no room for {} ids", number(spawner.first_id), spawner.count);
}

}  // namespace

std::string SpawnerPlan::full_name() const {
  return number == 0 ? spawner.name : fmt::format("{}#{}", spawner.name, number);
}

Status Spawners::check_room(std::span<const SpawnerPlan> plans,
                            std::span<const EntityId> replaced) const {
  std::size_t npcs = npcs_;
  std::size_t parts = parts_;
  for (const EntityId first : replaced) {
    npcs -= by_id_.at(first).plan.spawner.count;
    parts -= parts_of_plan(by_id_.at(first).plan);
  }
  for (const SpawnerPlan& plan : plans) {
    PROWL_TRY(check_plan(plan));
    npcs += plan.spawner.count;
    parts += parts_of_plan(plan);
    auto other = std::make_reverse_iterator(by_id_.upper_bound(plan.last_id()));
    for (; other != by_id_.rend() && other->second.plan.last_id() >= plan.spawner.first_id;
         ++other) {
      if (std::ranges::binary_search(replaced, other->first)) continue;
      return failure(Code::already_exists, "first_id: the spawner {} has the ids from {} to {}",
                     quote(other->second.plan.full_name()), number(other->first),
                     number(other->second.plan.last_id()));
    }
  }
  PROWL_TRY(
      check_count(by_id_.size() - replaced.size() + plans.size(), kMaxSpawners).at("spawners"));
  PROWL_TRY(check_count(parts, kMaxPartsOfAllSpawners).at("the areas and routes of all spawners"));
  return check_count(npcs, kMaxNpcsOfAllSpawners).at("the NPCs of all spawners");
}

Status Spawners::put(std::vector<SpawnerPlan> plans, Tick now, const IsAlive& is_alive) {
  const auto namesakes = by_name_.find(plans.front().spawner.name);
  const std::vector<EntityId> replaced =
      namesakes == by_name_.end() ? std::vector<EntityId>() : namesakes->second;
  PROWL_TRY(check_room(plans, replaced));
  std::map<EntityId, Tick> away;
  for (const EntityId first : replaced) {
    for (const auto& [index, due] : take(first).due) away[EntityId{number(first) + index}] = due;
  }
  for (SpawnerPlan& plan : plans) {
    Live& live = add(std::move(plan));
    for (std::uint32_t index = 0; index < live.plan.spawner.count; ++index) {
      const EntityId id{number(live.plan.spawner.first_id) + index};
      const auto known = away.find(id);
      if (!is_alive(id)) set_due(live, index, known == away.end() ? now + 1 : known->second);
    }
  }
  return {};
}

Result<std::vector<SpawnerPlan>> Spawners::remove(const std::string& name) {
  auto found = by_name_.find(name);
  const bool is_whole = found != by_name_.end();
  if (!is_whole) found = by_name_.find(name.substr(0, name.rfind('#')));
  std::vector<SpawnerPlan> removed;
  for (const EntityId first : found == by_name_.end() ? std::vector<EntityId>() : found->second) {
    if (is_whole || by_id_.at(first).plan.full_name() == name) removed.push_back(take(first).plan);
  }
  if (!removed.empty()) return removed;
  return failure(Code::not_found, "name: there is no spawner {}", quote(name));
}

Spawners::Live& Spawners::add(SpawnerPlan plan) {
  const EntityId first = plan.spawner.first_id;
  std::vector<EntityId>& namesakes = by_name_[plan.spawner.name];
  namesakes.insert(std::ranges::upper_bound(namesakes, first), first);
  npcs_ += plan.spawner.count;
  parts_ += parts_of_plan(plan);
  hash_ += MessageHasher().add(plan).value();
  return by_id_[first] = {std::move(plan)};
}

Spawners::Live Spawners::take(EntityId first) {
  Live& live = by_id_.at(first);
  set_problem(live, 0, "");
  set_retry(live, 0);
  if (!live.waiting.empty()) agenda_.erase({live.next_try(), first});
  for (const auto& [index, due] : live.due) {
    hash_ -= hash_of_time(EntityId{number(first) + index}, due, false);
  }
  hash_ -= MessageHasher().add(live.plan).value();
  npcs_ -= live.plan.spawner.count;
  parts_ -= parts_of_plan(live.plan);
  std::vector<EntityId>& namesakes = by_name_.at(live.plan.spawner.name);
  std::erase(namesakes, first);
  if (namesakes.empty()) by_name_.erase(live.plan.spawner.name);
  return std::move(by_id_.extract(first).mapped());
}

Spawners::Live* Spawners::owner_of(EntityId id) {
  const auto after = by_id_.upper_bound(id);
  if (after == by_id_.begin()) return nullptr;
  Live& live = std::prev(after)->second;
  return id <= live.plan.last_id() ? &live : nullptr;
}

Status Spawners::check_kind(EntityId id, EntityKind kind) {
  const Live* const live = owner_of(id);
  if (live == nullptr || live->plan.spawner.spawn.kind == kind) return {};
  return failure(Code::already_exists,
                 "id: the spawner {} has the ids from {} to {}, for another kind of entity",
                 quote(live->plan.full_name()), number(live->plan.spawner.first_id),
                 number(live->plan.last_id()));
}

void Spawners::note_removal(EntityId id, Tick now) {
  Live* const live = owner_of(id);
  if (live == nullptr) return;
  const Spawner& spawner = live->plan.spawner;
  set_due(*live, static_cast<std::uint32_t>(number(id) - number(spawner.first_id)),
          now + 1 + spawner.respawn_ticks);
}

void Spawners::set_due(Live& live, std::uint32_t index, std::optional<Tick> due) {
  const EntityId first = live.plan.spawner.first_id;
  const EntityId id{number(first) + index};
  if (!live.waiting.empty()) agenda_.erase({live.next_try(), first});
  if (const auto old = live.due.extract(index)) {
    live.waiting.erase({old.mapped(), index});
    hash_ -= hash_of_time(id, old.mapped(), false);
  }
  if (due) {
    live.due[index] = *due;
    live.waiting.emplace(*due, index);
    hash_ += hash_of_time(id, *due, false);
  }
  if (!live.waiting.empty()) agenda_.emplace(live.next_try(), first);
}

void Spawners::set_retry(Live& live, Tick retry_at) {
  const EntityId first = live.plan.spawner.first_id;
  if (!live.waiting.empty()) agenda_.erase({live.next_try(), first});
  hash_ -= hash_of_time(first, std::exchange(live.retry_at, retry_at), true);
  hash_ += hash_of_time(first, retry_at, true);
  if (!live.waiting.empty()) agenda_.emplace(live.next_try(), first);
}

void Spawners::set_problem(Live& live, std::size_t overdue, std::string problem) {
  if (overdue == 0 && live.overdue == 0) return;
  overdue_ += overdue - std::exchange(live.overdue, overdue);
  live.problem = std::move(problem);
  std::pair key(live.plan.spawner.name, live.plan.spawner.first_id);
  overdue > 0 ? void(held_up_.insert(std::move(key))) : void(held_up_.erase(key));
}

void Spawners::run(Tick tick, Tick pause, const IsAlive& is_alive, const Make& make) {
  for (std::int64_t work = 0; has_due(tick) && work < kSpawnWorkPerTick; work += kWorkOfSpawn) {
    Live& live = by_id_.at(agenda_.begin()->second);
    const std::uint32_t index = live.waiting.begin()->second;
    const EntityId id{number(live.plan.spawner.first_id) + index};
    const Status status = is_alive(id) ? Status() : make(live.plan, id, work);
    if (status) {
      set_due(live, index, std::nullopt);
      set_problem(live, 0, "");
      continue;
    }
    const auto overdue =
        std::distance(live.waiting.begin(), live.waiting.upper_bound({tick, UINT32_MAX}));
    set_problem(live, overdue, status.error().message);
    set_retry(live, tick + pause);
  }
}

SpawnerReport Spawners::report() const {
  SpawnerReport report{by_id_.size(), overdue_};
  if (held_up_.empty()) return report;
  const Live& live = by_id_.at(held_up_.begin()->second);
  report.problem = fmt::format("spawner {}: {}", quote(live.plan.full_name()), live.problem);
  return report;
}

SpawnerPage Spawners::list(EntityId first, std::size_t most, const IsAlive& is_alive) const {
  SpawnerPage page;
  std::size_t work = 0;
  auto next = by_id_.lower_bound(first);
  for (; next != by_id_.end() && page.states.size() < most && work < kWorkPerPage; ++next) {
    const Live& live = next->second;
    std::uint32_t alive = live.plan.spawner.count;
    for (const auto& [index, due] : live.due) {
      if (!is_alive(EntityId{number(next->first) + index})) --alive;
    }
    page.states.push_back({live.plan, alive, live.waiting.empty() ? 0 : live.next_try(),
                           static_cast<std::uint32_t>(live.overdue), live.problem});
    work += parts_of_plan(live.plan) + live.due.size();
  }
  if (next != by_id_.end()) page.next = next->first;
  return page;
}

std::vector<const SpawnerPlan*> Spawners::plans() const {
  std::vector<const SpawnerPlan*> all;
  all.reserve(by_id_.size());
  for (const auto& [first, live] : by_id_) all.push_back(&live.plan);
  return all;
}

std::vector<SavedSpawner> Spawners::save() const {
  std::vector<SavedSpawner> all;
  all.reserve(by_id_.size());
  for (const auto& [first, live] : by_id_) {
    all.push_back({live.plan, live.retry_at});
    for (const auto& [index, due] : live.due) all.back().absent.push_back({index, due});
  }
  return all;
}

// Its spawn is checked each time that it is made.
Status Spawners::restore(const SavedSpawner& saved, const Rect& bounds) {
  PROWL_TRY(check_room({&saved.plan, 1}, {}));
  for (const Rect& part : saved.plan.area) PROWL_TRY(check_inside(bounds, part));
  Live& live = add(saved.plan);
  set_retry(live, saved.retry_at);
  for (const auto [index, due] : saved.absent) {
    if (index >= live.plan.spawner.count || due == 0) return invalid("an absence makes no sense");
    set_due(live, index, due);
  }
  return {};
}

}  // namespace prowl
