// A world's hash covers all that can change a decision. The fields are found through their
// descriptions, so a new one is tried with no change here.
#include <map>

#include <gmock/gmock.h>

#include "store/busy_world.h"
#include "store/world_bytes.h"
#include "support/results.h"

namespace prowl {
namespace {

/// Each gives a number a little way from this one, or a flag's opposite.
constexpr int kNudges = 3;

template <class T>
void nudge(T& value, int how) {
  if constexpr (std::is_enum_v<T>) {
    auto plain = static_cast<std::underlying_type_t<T>>(value);
    nudge(plain, how);
    value = static_cast<T>(plain);
  } else if constexpr (std::same_as<T, bool>) {
    value = !value;
  } else if constexpr (std::is_floating_point_v<T>) {
    value += static_cast<T>(how == 0 ? 0.001 : -0.001 * how);
  } else {
    value = static_cast<T>(static_cast<std::uint64_t>(value) + (how == 1 ? -1 : 1 + (how / 2)));
  }
}

/// Finds every number of a snapshot, by the name of its field, with the means to change it.
class FieldFinder {
 public:
  using Change = std::function<void(int how)>;

  std::map<std::string, std::vector<Change>> found;

  template <class T, class Range = AnyValue>
  void operator()(std::string_view name, T& value, Range /*range*/ = {}) {
    if constexpr (Scalar<T>) {
      add(name, [&value](int how) { nudge(value, how); });
    } else if constexpr (std::same_as<T, Random>) {
      add(name, [&value](int) { value.next(); });
    } else if constexpr (std::same_as<T, std::shared_ptr<const Label>>) {
      add(name, [&value](int) { value = std::make_shared<const Label>(Label{"other"}); });
    } else if constexpr (std::same_as<T, CellStack>) {
      add(name, [&value](int) { value.push(0); });
    } else if constexpr (Optional<T>) {
      add(std::string(name) + "?", [&value](int) { value = value ? T() : T(std::in_place); });
      if (value) (*this)(name, *value);
    } else if constexpr (Repeatable<T>) {
      for (auto& item : value) (*this)(name, item);
    } else if constexpr (!requires { value.get(); }) {
      path_.enter(name);
      describe_parts(value, *this);
      path_.leave();
    }
  }

 private:
  void add(std::string_view name, Change change) {
    found[path_.to(name)].push_back(std::move(change));
  }

  FieldPath path_;
};

FieldFinder fields_of(Snapshot& snapshot) {
  FieldFinder field;
  field("tick", snapshot.tick);
  field("published_revision", snapshot.published_revision);
  field("has_renumbered", snapshot.has_renumbered);
  field("usual_pick_work", snapshot.usual_pick_work);
  field("settings", snapshot.settings);
  field("entities", snapshot.entities);
  field("memory", snapshot.memory);
  field("calls", snapshot.calls);
  for (auto& threat : snapshot.threat_table) field("threats", threat.value);
  for (auto& combat : snapshot.combat) field("combat", combat.value);
  for (auto& [index, traits] : snapshot.traits) {
    field("traits.hidden", traits.hidden);
    field("traits.slots", traits.slots);
    for (Fact& fact : traits.facts) field("traits.facts", fact.value);
  }
  for (auto& route : snapshot.routes) field("routes", route.value);
  for (auto& order : snapshot.orders) field("orders.is_reported", order.value.is_reported);
  SavedMotion& motion = snapshot.motion;
  field("bodies", motion.bodies);
  field("round_bodies", motion.round_bodies);
  field("dodge_states", motion.dodge_states);
  for (auto& corridor : motion.corridors) field("corridors", corridor.value);
  for (auto& state : motion.cornering) field("cornering", state.value);
  field("navigation", motion.navigation);
  field("layers", motion.layers);
  field("changes", motion.changes);
  field("last_revision", motion.last_revision);
  return field;
}

std::uint64_t hash_of(const World& world) {
  SerialFor serial;
  return world.hash(serial);
}

/// Changes each field that has not been `proven` yet, in a few entities, until a world takes that.
void try_fields(Random& random, const World& world, std::map<std::string, bool>& proven) {
  const Snapshot original = world.snapshot();
  const std::string bytes = to_bytes(original);
  Snapshot changed = original;
  for (const auto& [name, changes] : fields_of(changed).found) {
    for (int attempt = 0; attempt < 2 * kNudges && !proven[name]; ++attempt) {
      Snapshot copy = original;
      fields_of(copy).found.at(name)[random.below(changes.size())](attempt % kNudges);
      const Result<World> other = World::restore(std::move(copy), original.settings.max_entities);
      if (!other) continue;
      proven[name] = hash_of(*other) != hash_of(world);
      ASSERT_TRUE(proven[name] || to_bytes(other->snapshot()) == bytes)
          << "the hash misses " << name;
    }
  }
}

/// The same world, with one of each part that a world has only now and then.
World with_rare_parts(const World& world) {
  Snapshot snapshot = world.snapshot();
  SavedMotion& motion = snapshot.motion;
  const Cell cell = motion.bodies.cell[1];
  const Cell other = motion.bodies.cell[2];
  const Vec2 point = centre_on_plane(snapshot.grid->topology(), cell);
  snapshot.calls.push_back({.cell = cell});
  snapshot.calls.back().about.learn(EntityId{9}, 0, other, 1);
  snapshot.threat_table.push_back({1, {EntityId{9}, 2}});
  motion.dodge_states.assign(
      motion.bodies.size(),
      {.bound_for = point, .pace = 1, .barrier = {{point, cell}}, .waypoint = cell});
  for (MoveFlags& flags : motion.bodies.move_flags) flags.pending = true;
  for (MoveStatus& status : motion.bodies.move_status) status.hopeless = other;
  for (Senses& senses : snapshot.entities.senses) senses.move_status.hopeless = other;
  motion.cornering.push_back({1, {.cell = cell, .distance = 5}});
  motion.changes.push_back({snapshot.grid->revision(), Rect{cell}});
  motion.navigation = {.flankers = {{EntityId{1}, cell}},
                       .planner = {.searches = {{1, {snapshot.grid, cell, {{other}}}}}},
                       .flow_fields = {{{snapshot.grid, cell, 0, 8, motion.bodies.mover[1], 1}}}};
  return must(World::restore(std::move(snapshot), world.settings().max_entities));
}

TEST(WorldHash, ChangesWithEveryDescribedField) {
  std::map<std::string, bool> proven;
  SerialFor serial;
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    World world = busy_world(random, 20, seed % 2 == 1);
    for (int tick = 1; tick <= 60; ++tick) {
      static_cast<void>(world.apply(random_input(random, world)));
      world.tick(serial);
      if (tick % 15 != 0) continue;
      ASSERT_NO_FATAL_FAILURE(try_fields(random, with_rare_parts(world), proven));
    }
  }
  // No snapshot can change from tiles to a continuous world, since its bodies would lack parts.
  Random random(1);
  const auto grid = busy_world(random, 20, true).grid();
  proven["settings.continuous"] =
      hash_of(World(grid, {})) != hash_of(World(grid, {.continuous = true}));

  for (const auto& [name, is_proven] : proven)
    EXPECT_TRUE(is_proven) << "no change showed that the hash covers " << name;
  for (const char* part :
       {"routes.x", "orders.is_reported", "corridors.cells", "round_bodies.stint"}) {
    EXPECT_TRUE(proven.contains(part)) << part;
  }
}

}  // namespace
}  // namespace prowl
