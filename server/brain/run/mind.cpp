#include "brain/run/mind.h"

#include "base/text.h"
#include "brain/variables.h"

namespace prowl {

const Choice& Mind::decide() {
  if (!brain_.drifting.empty()) drift(brain_, memory(), scope().senses.elapsed);
  const Verdict verdict = run_on(brain_.thread, kRootNode);
  leaves_.choice.verdict = verdict;
  return leaves_.conclude();
}

void Mind::stop() { halt(brain_.thread); }
void Mind::interrupt() { interrupt(brain_.thread); }

std::span<const Thread> threads_of(const Behavior& node) {
  switch (node.kind) {
    case Kind::parallel: return node.as<Parallel>().threads;
    case Kind::mix:
    case Kind::utility: return {&node.as<Options>().thread, 1};
    case Kind::machine: return {&node.as<Machine>().thread, 1};
    case Kind::goap: return {&node.as<Planner>().thread, 1};
    default: return {};
  }
}

Status finish_act(const Brain& brain, Memory memory, std::string_view name, bool success,
                  Tick started) {
  bool is_found = false;
  for_each_running(brain, memory, brain.thread, [&](const Behavior& node) {
    if (is_found || node.kind != Kind::act) return;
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
