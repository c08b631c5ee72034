#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/terminal/output.h"
#include "reference/tree_walker.h"
#include "scenario/files.h"

namespace prowl::cli {
namespace {

constexpr std::size_t kNpcs = 10'000;
constexpr int kTicks = 300;
constexpr std::uint32_t kFlags = 8;

/// The median, over ticks, of the CPU time that each takes for one NPC.
class Stopwatch {
 public:
  template <class Tick>
  void time(Tick tick) {
    const std::clock_t began = std::clock();
    tick();
    times_.push_back(static_cast<double>(std::clock() - began) * 1e9 / CLOCKS_PER_SEC / kNpcs);
  }
  double nanoseconds() {
    std::ranges::sort(times_);
    return times_[times_.size() / 2];
  }

 private:
  std::vector<double> times_;
};

/// Five guarded branches and a fallback, in 50 nodes. Each leaf reads a flag, or just runs.
File trivial_tree() {
  std::string text = "name: tree\nvariables:\n";
  for (std::uint32_t i = 0; i < kFlags; ++i) text += fmt::format("  f{}: false\n", i);
  text += "behavior:\n  reactive_selector:\n";
  for (std::uint32_t i = 0; i < 5; ++i) {
    text += fmt::format(
        "    - reactive_sequence: [selector: [check: f{}, not: {{check: f{}}}], sequence: [check: "
        "f{}, check: f{}], idle]\n",
        i, i + 1, i + 2, i + 3);
  }
  return {"tree.yaml", text + "    - selector: [not: {check: f0}, idle]\n"};
}

struct TreeTimes {
  std::size_t nodes = 0;
  double compiled = 0;
  double walked = 0;
};

// The flags are random for each NPC, and between two ticks one in twenty NPCs has one flipped.
Result<TreeTimes> time_tree() {
  const auto brain = PROWL_TRY(compile_brain(trivial_tree(), WorldSettings().tick_rate));
  const std::size_t size = brain->first_memory.size();
  const std::size_t nodes = brain->nodes.size();
  std::vector<std::uint32_t> words(kNpcs * size);
  std::vector<NodeId> running(kNpcs * nodes);
  std::vector<std::uint32_t> notes(nodes);  // this tree has no use for them
  std::vector<const Label*> compiled_choices(kNpcs);
  std::vector<const Label*> walked_choices(kNpcs);
  const auto memory = [&](std::size_t npc) {
    return Memory(std::span(words).subspan(npc * size, size));
  };
  Surroundings world;
  const Senses senses;
  Random random;
  BrainEvents events;
  Plans plans;
  Stopwatch compiled;
  Stopwatch walked;
  for (world.tick = 1; world.tick <= kTicks; ++world.tick) {
    for (std::size_t flips = world.tick == 1 ? kNpcs * kFlags * 2 : kNpcs / 20; flips > 0;
         --flips) {
      const Memory npc = memory(random.below(kNpcs));
      const Slot<double> flag = brain->variables[random.below(kFlags)].slot;
      npc.set(flag, 1 - npc.get(flag));
    }
    compiled.time([&] {
      for (std::size_t i = 0; i < kNpcs; ++i) {
        compiled_choices[i] =
            BrainRunner(*brain, {world, senses, memory(i), random}, events, plans).decide().label;
      }
    });
    walked.time([&] {
      for (std::size_t i = 0; i < kNpcs; ++i) {
        const TreeWalker::Marks marks{std::span(running).subspan(i * nodes, nodes), notes};
        walked_choices[i] =
            TreeWalker(*brain, {world, senses, memory(i), random}, events, marks).decide().label;
      }
    });
    if (compiled_choices != walked_choices)
      return failure(Code::internal, "the two chose differently");
  }
  return TreeTimes{nodes - 1, compiled.nanoseconds(), walked.nanoseconds()};
}

// Each lion has a player that drifts nearer and further, into reach and out of sight.
double time_decisions(const Brain& brain) {
  constexpr std::uint32_t kFurthest = 24;
  const std::size_t size = brain.first_memory.size();
  std::vector<std::uint32_t> words;
  std::vector<Senses> senses(kNpcs);
  std::vector<int> distances(kNpcs);
  Random random;
  for (int& distance : distances) {
    distance = 1 + static_cast<int>(random.below(kFurthest));
    words.insert(words.end(), brain.first_memory.begin(), brain.first_memory.end());
    const Memory memory{std::span(words).last(size)};
    memory.set(brain.variables.front().slot, random.below(80));
  }
  Surroundings world;
  BrainEvents events;
  Plans plans;
  Stopwatch deciding;
  for (world.tick = 1; world.tick <= kTicks; ++world.tick) {
    for (std::size_t i = 0; i < kNpcs; ++i) {
      int& steps = distances[i];
      if (random.below(4) == 0)
        steps = std::clamp<int>(steps + (random.below(2) == 0 ? 1 : -1), 1, kFurthest);
      const bool is_seen = steps <= brain.perception.lose_sight;
      senses[i].target = is_seen ? Senses::Target{true, true, steps == 1, steps} : Senses::Target();
    }
    events.list.clear();
    deciding.time([&] {
      for (std::size_t i = 0; i < kNpcs; ++i) {
        const Memory memory{std::span(words).subspan(i * size, size)};
        senses[i].moved_by =
            BrainRunner(brain, {world, senses[i], memory, random}, events, plans).decide().mover;
      }
    });
  }
  return deciding.nanoseconds();
}

struct LionTimes {
  std::string name;
  std::size_t bytes = 0;
  double decision = 0;
  double in_world = 0;  ///< With the events, labels and intent that a world makes of it.
};

// Times the whole decide phase of a world in which the lions really hunt, sleep and wander.
Result<LionTimes> time_lion(const std::string& name) {
  const std::string text = fmt::format(
      "map: {{generate: rooms, width: 384, height: 384, room: 32}}\n"
      "brains: [brains/{0}.yaml]\n"
      "npcs: [{{id: 1, brain: {0}, count: {1}, parameters: {{fatigue: 40}}}}]\n"
      "players: [{{id: 100000, count: 150, roam: 40}}]\n",
      name, kNpcs);
  const Scenario scenario = PROWL_TRY(load_scenario("", [&](const std::string& path) {
    return path.empty() ? Result(text) : read_shipped(path);
  }));
  const auto brain = PROWL_TRY(compile_brain(scenario.brains.front(), scenario.settings.tick_rate));
  World world = PROWL_TRY(make_world(scenario));
  SerialFor serial;
  Stopwatch deciding;
  for (int tick = 0; tick < kTicks; ++tick) {
    world.sense(serial);
    deciding.time([&] { world.decide(serial); });
    world.move(serial);
    world.publish();
  }
  return LionTimes{name, std::span(brain->first_memory).size_bytes(), time_decisions(*brain),
                   deciding.nanoseconds()};
}

}  // namespace

Status run_bench_brains(const Options& options) {
  const auto [nodes, compiled, walked] = PROWL_TRY(time_tree());
  show(
      options.json
          ? fmt::format(
                R"({{"brain": "tree", "nodes": {}, "compiled_ns": {:.1f}, "interpreted_ns": {:.1f}, "ratio": {:.2f}}})"
                "\n",
                nodes, compiled, walked, walked / compiled)
          : fmt::format("{} NPCs on one thread, for each decision:\n"
                        "a tree of {} nodes: {:.0f} ns compiled and {:.0f} ns interpreted, {:.1f} "
                        "times as fast\n",
                        kNpcs, nodes, compiled, walked, walked / compiled));
  for (const char* name : {"lion", "lion-flat", "lion-nested"}) {
    const LionTimes lion = PROWL_TRY(time_lion(name));
    show(options.json
             ? fmt::format(R"({{"brain": "{}", "decision_ns": {:.1f}, "in_world_ns": {:.1f}, )"
                           R"("state_bytes": {}, "senses_bytes": {}}})"
                           "\n",
                           lion.name, lion.decision, lion.in_world, lion.bytes,
                           sizeof(TargetMemory))
             : fmt::format("{}: {:.0f} ns, or {:.0f} in a world; {} bytes of state, and {} about "
                           "its target\n",
                           lion.name, lion.decision, lion.in_world, lion.bytes,
                           sizeof(TargetMemory)));
  }
  return {};
}

}  // namespace prowl::cli
