#include "store/busy_world.h"

#include <cstring>

#include <fmt/ranges.h>

#include "scenario/files.h"
#include "store/world_bytes.h"
#include "support/cut_map.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr int kIds = 48;

constexpr auto kShipped = std::to_array<std::string_view>(
    {"aircraft", "archer",   "commander", "deer",        "easy",   "guard",
     "hard",     "harrier",  "hunter",    "lion-nested", "prey",   "sheep",
     "trooper",  "villager", "watchman",  "wolf",        "healer", "pet",
     "sniper",   "summoner", "tank",      "woodcutter"});

/// What the shipped brains leave out.
constexpr auto kOwn = std::to_array<std::string_view>({R"(
name: moody
senses: {sight: 5, dormant_beyond: 6, choose: last_attacker, enemies: [players, wolves]}
parameters: {spot: [0, 0], pause: 300ms}
variables: {mood: [calm, cross, tired], seen: [0, 0], heat: {value: 1, rate: 0.7/s, max: 9}}
events: [bell, horn]
behavior:
  machine:
    history: deep
    transitions: [{on: horn, to: end}]
    states:
      duty:
        history: shallow
        exit: [set: {mood: cross, seen: last_known}, call_allies: 9]
        transitions: [{on: [hit, bell, noise], to: fuss}]
        states:
          walk: {do: {repeat: 3, sequence: [wait: pause, {timeout: 1s, patrol: }]}, transitions: {after: 2s, to: work}}
          work: {do: {retry: 2, act: work}, transitions: {on: done, to: walk}}
      fuss:
        do:
          parallel:
            needs: 2
            do:
              - {until_fail: {random: [wait: 200ms, {check: heat > 3}, act: {name: shout, takes: 300ms}]}}
              - [set: {heat: 0, mood: tired}, search: {for: 1s}]
              - {evade: {style: line, distance: 4}}
        transitions: {after: 3s, to: duty}
      end: {result: success}
)",
                                                       R"(
name: gossip
faction: wolves
speed: pace
senses:
  {sight: eyes, hearing: eyes / 4, sees_hidden: 2, choose: most_threat, enemies: [players, ghosts],
   spare_allies: true, threat: {half_life: 2s, margin: 10%}, where: not it.has(invisible) and it.reachable}
parameters: {owner: entity, eyes: 6, pace: 5, kind: [tree, bed]}
variables: {mate: entity, yard: place}
world: {hour: 12, hero: entity}
behavior:
  reactive_selector:
    - {while: owner.attacker.visible, evade: {who: owner.attacker, distance: 3}}
    - {while: world.hero.in(gate) or world.hero.threat > 0.5, follow: world.hero}
    - {every: 1s, if: mate.target.exists, timeout: 1s, go_to: {at: mate.target, speed: pace * 2}}
    - cooldown: 2s
      sequence:
        - pick: {into: mate, among: allies, most: 'random(0, 1)', where: it.wood < 2, claim: true}
        - {timeout: 2s, keep_distance: {who: mate, min: 2}}
        - release: mate
    - {if: world.hour < 6, do: [pick: {into: yard, among: places, claim: true, every: 1s}, go_to: yard]}
    - {cooldown: 3s, do: [go_to: {at: watch, line_of_sight: true, range: 4}, act: {name: point, at: yard, takes: 300ms}]}
    - cooldown: 2s
      timeout: 1s
      machine:
        states:
          lurk:
            enter: {pick: {into: prize, among: objects, where: it.has(kind) and it.reachable, claim: true}}
            exit: {release: prize}
            do: [go_to: prize, {if: not here.behind(owner), act: {name: loot, who: prize, takes: 300ms}}]
    - wander: {around: owner, pause: 1s}
    - wander: {pause: 500ms}
)",
                                                       R"(
name: pack
faction: wolves
behavior: {chase: {cut_off: true}}
)",
                                                       R"(
name: marcher
behavior: {reactive_selector: [dodge, go_to: gate, act: work]}
)",
                                                       R"(
name: loyal
senses: {sight: 2}
behavior:
  reactive_selector:
    [[chase, act: {name: work, takes: 300ms}], obey, {while: allies > 0, idle: {}}, wander]
)",
                                                       R"(
name: coward
behavior:
  reactive_selector:
    - dodge
    - {while: cornered, chase: {style: line, lead: 1s}}
    - {evade: {distance: 12}}
    - {wander: {radius: 3}}
)"});

std::string_view brain_name(std::size_t which) {
  if (which < kShipped.size()) return kShipped[which];
  const std::string_view text = kOwn[which - kShipped.size()].substr(std::strlen("\nname: "));
  return text.substr(0, text.find('\n'));
}

std::string brain_text(std::size_t which) {
  if (which >= kShipped.size()) return std::string(kOwn[which - kShipped.size()]);
  const std::string suffix = fmt::format("brains/{}.yaml", kShipped[which]);
  for (const ShippedFile& file : shipped_files()) {
    if (file.path.ends_with(suffix)) return std::string(file.content);
  }
  throw std::runtime_error("nothing ships as " + suffix);
}

std::size_t any_brain(Random& random) {
  return one_in(random, 2) ? random.below(kShipped.size())
                           : kShipped.size() + random.below(kOwn.size());
}

File brain_file(std::size_t name, std::size_t behavior) {
  std::string text = brain_text(behavior);
  const std::size_t line = text.find("\nname: ") + 1;
  text.replace(line, text.find('\n', line) - line, fmt::format("name: {}", brain_name(name)));
  return {"brain.yaml", text};
}

EntityId any_id(Random& random) { return EntityId{random.below(kIds)}; }

Vec2 point_in(Random& random, Cell cell) {
  const double x = cell.x + random.fraction();
  return {x, cell.y + random.fraction()};
}

Spawn random_spawn(Random& random, const Grid& grid, EntityId id) {
  Spawn spawn{.id = id, .cell = random_open_cell(random, grid)};
  if (number(id) % 8 == 0) {
    spawn.kind = EntityKind::player;
  } else if (number(id) % 8 == 6) {
    spawn.kind = EntityKind::object;
    spawn.tags = {one_in(random, 3) ? "bed" : "tree", "store"};
    spawn.facts = {{"wood", static_cast<double>(random.below(4))}};
    spawn.solid = one_in(random, 2);
  } else {
    spawn.brain = brain_name(any_brain(random));
  }
  if (spawn.kind != EntityKind::object && one_in(random, 2))
    spawn.route = {random_open_cell(random, grid), random_open_cell(random, grid)};
  if (one_in(random, 3)) spawn.speed = between(random, 1, 25);
  if (one_in(random, 8)) spawn.faction = "players";
  if (one_in(random, 4)) spawn.mover = random_mover(random, grid);
  if (one_in(random, 4)) spawn.position = point_in(random, spawn.cell);
  if (one_in(random, 4)) spawn.radius = random.fraction();
  if (one_in(random, 4)) spawn.turn_rate = between(random, 90, 720);
  if (spawn.brain == "villager") {
    spawn.parameters = {{"forest", random_open_cell(random, grid)}, {"shed", spawn.cell}};
  }
  if (spawn.brain == "gossip" && one_in(random, 3)) spawn.brain = "aunt";
  if (spawn.brain == "pet" || spawn.brain == "gossip")
    spawn.parameters = {{"owner", static_cast<double>(random.below(kIds))}};
  spawn.facing = static_cast<Heading>(random.below(8));
  return spawn;
}

SetTraits random_traits(Random& random, const Grid& grid, EntityId id) {
  constexpr std::array kTags = {"tree", "bed", "invisible"};
  constexpr std::array kFactions = {"", "players", "wolves", "ghosts"};
  SetTraits set{id};
  switch (random.below(9)) {
    case 0: set.add_tags = {kTags[random.below(kTags.size())]}; break;
    case 1: set.remove_tags = {kTags[random.below(kTags.size())]}; break;
    case 2: set.facts = {{"wood", static_cast<double>(random.below(4))}}; break;
    case 3: set.faction = kFactions[random.below(kFactions.size())]; break;
    case 4: set.speed = random.below(20); break;
    case 5: set.mover = random_mover(random, grid); break;
    case 6: set.facing = static_cast<Heading>(random.below(8)); break;
    case 7: set.hidden = one_in(random, 2); break;
    default: set.slots = random.below(3);
  }
  return set;
}

Hazard random_hazard(Random& random, Cell cell) {
  Hazard hazard{random.below(6), Rect{cell, 2, 3}, random.below(30)};
  if (one_in(random, 2)) {
    hazard.shape = Projectile{point_in(random, cell), {}, any_id(random), 6, 0.3};
  } else if (one_in(random, 2)) {
    hazard.shape = Circle{point_in(random, cell), 1.5};
  }
  return hazard;
}

Order random_order(Random& random, const World& world, EntityId id, Cell cell) {
  Order order{id, static_cast<OrderKind>(random.below(4)), cell, any_id(random)};
  order.queue = one_in(random, 3);
  if (one_in(random, 2)) return order;
  order.id = {};
  order.kind = one_in(random, 3) ? OrderKind::follow : OrderKind::move;
  order.formation = static_cast<Formation>(random.below(kEnumerators<Formation>.size()));
  for (const EntityId member : world.ids()) {
    if (!one_in(random, 5) || world.body_info(member)->kind != EntityKind::npc) continue;
    order.ids.push_back(member);
    if (order.formation == Formation::offsets)
      order.offsets.push_back({between(random, -3, 3), between(random, -3, 3)});
  }
  return order;
}

std::string text_of(const Decision& decision) {
  const Label& label = *decision.label;
  return fmt::format("{}/{}/{} at {}", label.brain, label.action, label.reason,
                     decision.target ? std::to_string(number(*decision.target)) : "none");
}

std::string text_of(const EntityState& state) {
  const Appearance& appearance = *state.appearance;
  return fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {}\n", number(state.id),
                     static_cast<int>(state.kind), state.cell, state.offset.x, state.offset.y,
                     state.size, text_of(state.decision), static_cast<int>(state.facing),
                     state.move.from, state.move.ticks_left, appearance.look, appearance.faction,
                     fmt::join(appearance.tags, ","), appearance.hidden);
}

std::string text_of(std::span<const NamedValue> values) {
  std::string text;
  for (const auto& [name, value] : values) {
    text += name + std::visit([](const auto& held) { return fmt::format("={} ", held); }, value);
  }
  return text + "\n";
}

}  // namespace

File random_brain(Random& random) {
  const std::size_t name = any_brain(random);
  return brain_file(name, one_in(random, 4) ? any_brain(random) : name);
}

void load_source(World& world, const File& brain) {
  must(world.load_brain(must(world.compile(brain))));
}

World busy_world(Random& random, int size, bool is_continuous) {
  GridSpec spec = random_spec(random, 20 + (size / 2), {.shifted = !is_continuous, .links = true});
  for (std::size_t i = 1; i < spec.links.size(); i += 2) {
    spec.links[i].tags = {"bed"};
    if (i % 4 == 1) spec.links[i].factions = {"wolves"};
  }
  if (spec.bounds.width >= 8 && !spec.topology.is_shifted() && one_in(random, 4)) {
    const int middle = spec.bounds.width / 2;
    spec.links.clear();
    spec.bounds.origin = {};  // which the brains name
    spec = CutMap(std::move(spec), {middle}, {}).cut;
  }
  const auto grid = std::make_shared<const Grid>(must(Grid::create(spec)));
  const Cell gate = random_open_cell(random, *grid);
  const Cell post = random_open_cell(random, *grid);
  World world(grid,
              {.seed = random.next(),
               .tick_rate = between(random, 5, 20),
               .continuous = is_continuous,
               .stacking = one_in(random, 4) ? 2 : 1,
               .path_budget = one_in(random, 2) ? 30U : 20'000U},
              {{"gate", "", PlaceKind::point, {gate}, {{gate}}},
               {"pen", "yard", PlaceKind::region, {gate}, {grid->bounds_at(gate)}},
               {"watch", "", PlaceKind::route, {gate, post}, {{gate}, {post}}}});
  for (std::size_t i = 0; i < kShipped.size() + kOwn.size(); ++i)
    load_source(world, brain_file(i, i));
  load_source(world, {"heir.yaml", "{name: aunt, extends: gossip, faction: ghosts}"});
  // Enough with one goal share a field.
  const bool has_flow = one_in(random, 4);
  for (std::uint64_t id = 0; id < kIds; ++id) {
    Spawn spawn = random_spawn(random, *grid, EntityId{id});
    if (has_flow && id % 2 == 1) spawn = {.id = spawn.id, .cell = spawn.cell, .brain = "marcher"};
    static_cast<void>(world.apply(spawn));
  }
  must(world.set_script({{3, 97, random_hazard(random, post)}, {5, 41, Noise{gate, 6}}}));
  return world;
}

namespace {

/// Moves the gate, which brains name, or adds or removes a place that they may pick.
PlacesEdit random_places_edit(Random& random, const Grid& grid, Cell cell) {
  if (one_in(random, 3)) return {{"gate"}, {{"gate", "", PlaceKind::point, {cell}, {{cell}}}}};
  if (one_in(random, 2)) return {{"shed"}};
  return {{},
          {{"shed",
            "yard",
            PlaceKind::region,
            {cell},
            {*overlap(grown({cell}, 2), grid.bounds_at(cell))}}}};
}

/// One of two, whose ids other inputs name too.
Input random_spawner(Random& random, const Grid& grid) {
  const bool is_first = one_in(random, 2);
  const std::string name = is_first ? "den" : "nest";
  if (one_in(random, 3)) return RemoveSpawner{name, one_in(random, 2)};
  const EntityId first_id{is_first ? 9U : 33U};
  Spawner spawner{name,
                  {random_spawn(random, grid, first_id)},
                  1 + random.below(5),
                  random.below(12),
                  first_id};
  spawner.spawn.id = {};
  if (one_in(random, 2)) {
    spawner.spawn.cell = {};
    spawner.spawn.position.reset();
    spawner.spawn.within_place = "pen";
  }
  return spawner;
}

}  // namespace

Input random_input(Random& random, const World& world) {
  const Grid& grid = *world.grid();
  const EntityId id = any_id(random);
  const Cell cell = random_open_cell(random, grid);
  const std::optional<Vec2> position =
      one_in(random, 2) ? std::optional(point_in(random, cell)) : std::nullopt;
  switch (random.below(29)) {
    case 0: return Remove{id};
    case 1:
    case 2: return MovePlayer{EntityId{number(id) / 8 * 8}, cell, random.below(3), position};
    case 3: return SetBrain{id, std::string(brain_name(any_brain(random)))};
    case 4:
      return one_in(random, 4) ? Input(random_edit(random, grid, {.links = true}))
                               : Malformed{"no"};
    case 5:
      return SetVariables{id, {{"pause", "1s"}, {"mood", "cross"}, {"spot", cell}, {"heat", 2.5}}};
    case 6: return SetHealth{id, random.fraction()};
    case 7: return Hit{id, any_id(random), random.fraction()};
    case 8: return Noise{cell, random.below(12), any_id(random)};
    case 9: return Signal{id, one_in(random, 3) ? "horn" : "bell"};
    case 10: return FinishAct{id, "work", one_in(random, 2)};
    case 11: return random_order(random, world, id, cell);
    case 12:
    case 13: return Order{id, OrderKind::release};
    case 14: return Teleport{id, cell, position};
    case 15: return KnockBack{id, cell, 2, random.below(3)};
    case 16: return Afflict{id, static_cast<Effect>(random.below(3)), random.below(20), 0.5};
    case 17: return Veto{id, world.current_tick()};
    case 18: return random_hazard(random, cell);
    case 19: return random_places_edit(random, grid, cell);
    case 20:
    case 21:
    case 22: return random_traits(random, grid, id);
    case 23:
      return ChangeThreat{id, static_cast<ThreatChange>(random.below(4)), any_id(random),
                          random.fraction(), random.below(20)};
    case 24: return MovePlayer{EntityId{(number(id) / 8 * 8) + 6}, cell, 0, position};
    case 25:
      return SetWorldVariables{
          {{"hour", 6.0 * random.below(4)}, {"hero", static_cast<double>(random.below(kIds))}}};
    case 26:
      return SetVariables{
          id, {{"eyes", 1.0 + random.below(12)}, {"mate", std::to_string(random.below(kIds))}}};
    case 27: return random_spawner(random, grid);
    default: return random_spawn(random, grid, id);
  }
}

std::string text_of(const Frame& frame) {
  std::string text =
      fmt::format("tick {} hash {} revision {} inputs {} continuous {} places {}\n", frame.tick,
                  frame.hash, frame.revision, frame.inputs, frame.continuous, frame.places_version);
  if (frame.grid != nullptr) text += describe(*frame.grid);
  for (const auto& [revision, edit] : frame.edits) {
    const Input input = edit;
    text += fmt::format("edit {} {}\n", revision, Hasher().add(to_bytes({&input, 1})).value());
  }
  for (const EntityId id : frame.left) text += fmt::format("left {}\n", number(id));
  for (const EntityState& state : frame.entered) text += "entered " + text_of(state);
  for (const auto& [id, to, ticks, offset, facing] : frame.moves) {
    text += fmt::format("move {} {} {} {} {} {}\n", number(id), to, ticks, offset.x, offset.y,
                        static_cast<int>(facing));
  }
  for (const EntityState& state : frame.updated) text += "updated " + text_of(state);
  for (const auto& [id, decision] : frame.decisions) {
    text += fmt::format("decision {} {}\n", number(id), text_of(decision));
  }
  for (const EntityId id : frame.stopped) text += fmt::format("stopped {}\n", number(id));
  for (const auto& [id, kind, cell, name, target, at, is_hidden] : frame.events) {
    if (is_hidden) text += "hidden ";
    if (at) text += fmt::format("at {} ", *at);
    text += fmt::format("event {} {} {} {} {}\n", number(id), static_cast<int>(kind), cell, name,
                        target ? std::to_string(number(*target)) : "none");
  }
  return text;
}

std::string text_of(const Explanation& explanation) {
  const auto& [tick, entity, notes, reasoning, candidates, last_known, path, changes, viewpoint,
               state] = explanation;
  std::string text = fmt::format("{} {}notes {}\npath {}\n", tick, text_of(entity),
                                 fmt::join(notes, "; "), fmt::join(path, " "));
  if (last_known) text += fmt::format("last known {}\n", *last_known);
  for (const auto& node : reasoning.active) text += fmt::format("active {}\n", node.node);
  for (const auto& condition : reasoning.conditions) {
    text += fmt::format("{}: {} {} {}", condition.text, condition.holds, condition.tested,
                        text_of(condition.terms));
  }
  for (const auto& transition : reasoning.transitions) text += transition.text + "\n";
  for (const auto& score : reasoning.scores) {
    text += fmt::format("{} {} {} {}\n", score.option, score.score, score.allowed, score.chosen);
  }
  for (const auto& pick : reasoning.picks) {
    for (const auto& option : pick.options)
      text += fmt::format("pick {} {}\n", option.cell, option.verdict);
  }
  for (const auto& claim : reasoning.claims) {
    text += fmt::format("claim {} {} {}\n", claim.variable, claim.what, claim.taken);
  }
  for (const auto& plan : reasoning.plans) {
    text += fmt::format("{} {} {}\n", plan.goal, plan.verdict, fmt::join(plan.actions, " "));
  }
  for (const auto& [id, distance, chosen, verdict] : candidates) {
    text += fmt::format("candidate {} {} {} {}\n", number(id), distance, chosen, verdict);
  }
  for (const auto& change : changes)
    text += fmt::format("{} {}\n", change.tick, text_of(change.decision));
  return text + text_of(reasoning.variables) + text_of(state);
}

std::string text_of(const World& world) {
  std::string text = text_of(world.keyframe());
  for (const EntityId id : world.ids()) {
    if (const auto explanation = world.explain(id)) text += text_of(*explanation);
  }
  return text;
}

Result<World> restore_bytes(std::string_view bytes) {
  constexpr std::size_t kAmple = std::size_t{1} << 26U;
  return World::restore(PROWL_TRY(read_snapshot(bytes, kAmple)), WorldSettings().max_entities);
}

}  // namespace prowl
