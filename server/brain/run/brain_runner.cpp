#include "brain/run/brain_runner.h"

#include "base/text.h"
#include "brain/variables.h"

namespace prowl {

const Choice& BrainRunner::decide() {
  if (!brain_.drifting.empty()) drift(brain_, memory(), scope().senses.elapsed);
  const Verdict verdict = run_on(brain_.fiber, kRootNode);
  leaves_.choice.verdict = verdict;
  if (!brain_.claimers.empty()) free_abandoned_claims();
  return leaves_.conclude();
}

void BrainRunner::stop() {
  halt(brain_.fiber);
  free_abandoned_claims();
}

void BrainRunner::interrupt() {
  interrupt(brain_.fiber);
  free_abandoned_claims();
}

// A sequence that is halted, or fails, never gets to its `release`.
void BrainRunner::free_abandoned_claims() {
  for (const std::size_t index : brain_.claimers) {
    const Variable& variable = brain_.variables[index];
    if (variable.claimed_within.empty() || memory().get(*variable.claim).empty()) continue;
    bool is_in_use = false;
    for_each_running(brain_, memory(), brain_.fiber, [&](const Behavior& node) {
      for (NodeId id = node.parent; id != 0 && !is_in_use; id = brain_.nodes[id].parent)
        is_in_use = std::ranges::count(variable.claimed_within, id) > 0;
    });
    if (!is_in_use) release(variable, memory());
  }
}

std::span<const Fiber> fibers_of(const Behavior& node) {
  switch (node.kind) {
    case Kind::parallel: return node.as<Parallel>().fibers;
    case Kind::mix:
    case Kind::utility: return {&node.as<Options>().fiber, 1};
    case Kind::machine: return {&node.as<Machine>().fiber, 1};
    case Kind::goap: return {&node.as<Planner>().fiber, 1};
    default: return {};
  }
}

Status finish_act(const Brain& brain, Memory memory, std::string_view name, bool success,
                  Tick started) {
  bool is_found = false;
  for_each_running(brain, memory, brain.fiber, [&](const Behavior& node) {
    if (is_found || !is_act(node)) return;
    const auto& action = node.as<Action>();
    const Timer timer = memory.get(action.timer);
    is_found = action.label(Verdict::running).action == name && timer.length >= Timer::kOpenEnded &&
               (started == 0 || timer.started == static_cast<std::uint32_t>(started));
    if (!is_found) return;
    memory.set(action.timer,
               {timer.started, success ? Timer::kReportedSuccess : Timer::kReportedFailure});
  });
  if (is_found) return {};
  return failure(Code::failed_precondition, "act: the NPC is running no {}{}", quote(name),
                 started == 0 ? "" : fmt::format(" that started in tick {}", started));
}

}  // namespace prowl
