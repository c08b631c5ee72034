// Brains: the document, its expressions, and then whatever compiles, in a small world.
#include "brain/explain/graph.h"
#include "brain/read/vocabulary.h"
#include "fuzz/bundle.h"
#include "fuzz/claims.h"
#include "fuzz/target.h"
#include "scenario/files.h"

namespace prowl {
namespace {

constexpr int kTickRate = 5;  // low, so that timers run out within the run

World make_village(bool continuous) {
  static const Map map = sure(load_map(sure(find_scenario("village")).map));
  static const auto grid = std::make_shared<const Grid>(sure(Grid::create(map.grid)));
  std::vector<Place> places = map.places;
  for (const char* name : {"temple", "hideout"}) {  // which the thief asks for
    places.push_back(places.front());
    places.back().name = name;
  }
  return {grid, {.tick_rate = kTickRate, .continuous = continuous}, places};
}

void play(World& world, const std::shared_ptr<const Brain>& brain) {
  const EntityId npc{1};
  const EntityId player{9};
  const std::vector<Cell> route = {{0, 5}, {12, 5}};
  sure(
      world.apply(Spawn{.id = player, .kind = EntityKind::player, .cell = {9, 5}, .route = route}));
  if (!accepted(world.apply(Spawn{.id = npc, .cell = {5, 5}, .brain = brain->name}))) return;
  sure(world.apply(Spawn{.id = EntityId{2}, .cell = {7, 9}, .brain = brain->name, .route = route}));
  claim_runs(world, 6);
  sure(world.apply(Hit{npc, player}));
  sure(world.apply(SetHealth{npc, 0.1}));
  sure(world.apply(Noise{{6, 6}, 8}));
  for (const std::string& event : brain->events) accepted(world.apply(Signal{npc, event}));
  claim_runs(world, 4);
  sure(world.apply(Remove{player}));
  sure(world.load_brain(brain));
  claim_runs(world, 2);
}

bool run(std::string_view input) {
  World world = make_village(input.size() % 4 == 0);
  const auto brain = compile_brain({"a.yaml", std::string(input)}, kTickRate, world.places());
  if (!accepted(brain)) return false;
  for (const std::string& warning : (*brain)->warnings) claim_printable(warning);
  for (const auto draw : {draw_mermaid, draw_dot, list_tables}) {
    claim(!draw(**brain).empty(), "a brain can be drawn");
  }
  if (accepted(world.load_brain(*brain))) play(world, *brain);
  return true;
}

}  // namespace

FuzzTarget fuzz_target() {
  FuzzTarget target{"brain", {}, sure(read_from_disk("config/brain.schema.json")), run};
  for (const File& file : shipped_under("brains/")) target.seeds.push_back(file.content);
  for (const BuiltInName& word : kBuiltInNames) target.vocabulary += fmt::format(" {}", word.name);
  for (const Signature& word : kSignatures) target.vocabulary += fmt::format(" {}", word.name);
  return target;
}

}  // namespace prowl
