// The loop over the jump tables, and the rules by which one action gives way to another.
#include <bit>

#include "brain/run/brain_runner.h"

namespace prowl {
namespace {

constexpr std::int32_t kMaxTimes = 1'000'000'000;

OpId after(const Op& op, bool success) { return op.next[success ? 1 : 0]; }

}  // namespace

// A fiber may be running another root, as when a utility tries a better option. That goes on
// running unless something here starts.
Verdict BrainRunner::run(Fiber fiber, NodeId root) {
  const JumpTables& tables = brain_.tables;
  const Op* const ops = tables.ops.data();
  const std::uint32_t held = memory().get(fiber);
  const OpId resumed = tables.ranges[root].contains(held) ? held : 0;

  // Only an op at or past `watch` needs more than its jump.
  const Shortcut* shortcut = resumed == 0 ? nullptr : tables.resumptions[resumed].shortcuts.data();
  OpId watch = resumed == 0 ? kFailureEnd : shortcut->from;
  OpId last_loop = 0;
  OpId ousted_by = kFailureEnd;  // an op that halted the resumed one, and then ended
  Pass pass{pass_, fiber, 0};

  for (OpId at = tables.ranges[root].begin;;) {
    while (at < watch && ops[at].operation == Operation::test) {
      const bool passes = scope().passes(ops[at].test);
      leaves_.trace(*ops[at].node, passes ? Verdict::success : Verdict::failure);
      at = after(ops[at], passes);
    }
    if (at >= watch && at != resumed) {
      if (watch == kFailureEnd) return at == kSuccessEnd ? Verdict::success : Verdict::failure;
      if (at == watch) {
        at = shortcut->to;
        watch = (++shortcut)->from;
      } else {
        halt(fiber);
        watch = kFailureEnd;
      }
      continue;
    }

    const Op& op = ops[at];
    if (op.operation != Operation::lasting && op.operation != Operation::loop) {
      at = follow(op);
      continue;
    }
    const bool is_resumed = at == watch;
    Verdict verdict = Verdict::failure;
    pass.at = at;
    if (op.operation == Operation::lasting) {
      pass_ = &pass;
      verdict = run_lasting(*op.node, is_resumed);
      pass_ = pass.outer;
    } else if (!is_resumed && leaves_loop(*op.node)) {
      verdict = Verdict::success;
    } else if (const auto loop = tables.ranges[op.node->id];
               at <= last_loop || !loop.contains(resumed) || loop.begin > ousted_by) {
      verdict = Verdict::running;  // a loop starts its child once in a tick, so that a tick ends
    } else {
      last_loop = at;
    }

    if (verdict == Verdict::running) {
      if (!is_resumed) claim(&pass);
      for (const LastRun cooldown : tables.resumptions[at].cooldowns) {
        memory().set(cooldown, scope().world.tick);
      }
      return verdict;
    }
    if (memory().get(fiber) == at) {
      memory().set(fiber, 0);
      watch = kFailureEnd;
      ousted_by = std::min(ousted_by, at);
    }
    at = after(op, verdict == Verdict::success);
  }
}

// What ends after running starts again at once, so that no tick is lost between two rounds.
Verdict BrainRunner::run_on(Fiber fiber, NodeId root) {
  const bool was_running = brain_.tables.ranges[root].contains(memory().get(fiber));
  Verdict verdict = run(fiber, root);
  if (verdict != Verdict::running && was_running) {
    leaves_.trace(brain_.nodes[root], verdict);
    verdict = run(fiber, root);
  }
  if (verdict != Verdict::running) leaves_.trace(brain_.nodes[root], verdict);
  return verdict;
}

OpId BrainRunner::follow(const Op& op) {
  const Behavior& node = *op.node;
  switch (op.operation) {
    case Operation::check: return after(op, leaves_.check(node));
    case Operation::draw: {
      const std::size_t drawn = draw(node.as<Options>());
      if (drawn == node.children.size()) return after(op, false);
      return brain_.tables.ranges[node.children[drawn]].begin;
    }
    case Operation::within_timeout:
      return after(op, !scope().is_past(memory().get(node.as<Counter>())));
    case Operation::is_cool: {
      const Tick last = memory().get(node.as<LastRun>());
      const Tick cool_at = last == 0 ? 0 : last + scope().ticks(node.amount);
      if (scope().world.tick >= cool_at) return after(op, true);
      scope().outlook.end_within(std::min<Tick>(cool_at - scope().world.tick, Outlook::kLong));
      return after(op, false);
    }
    case Operation::reset_count: memory().set(node.as<Counter>(), 0); break;
    case Operation::start_timeout:
      memory().set(node.as<Counter>(), scope().now() + scope().ticks(node.amount));
      break;
    case Operation::heat: memory().set(node.as<LastRun>(), scope().world.tick); break;
    default: leaves_.perform(node);
  }
  return after(op, true);
}

bool BrainRunner::leaves_loop(const Behavior& node) {
  if (node.amount.empty()) return false;
  const std::uint32_t rounds = memory().get(node.as<Counter>()) + 1;
  memory().set(node.as<Counter>(), rounds);
  return rounds >= static_cast<std::uint32_t>(scope().whole(node.amount, 1, kMaxTimes));
}

Verdict BrainRunner::run_lasting(const Behavior& node, bool is_resumed) {
  switch (node.kind) {
    case Kind::parallel: return run_parallel(node, is_resumed);
    case Kind::mix: return run_mix(node, is_resumed);
    case Kind::utility: return run_utility(node, is_resumed);
    case Kind::machine: return run_machine(node, is_resumed);
    case Kind::goap: return run_planner(node, is_resumed);
    default: break;
  }
  if (is_resumed) return leaves_.carry_on(node);
  const Verdict verdict = leaves_.probe(node);
  if (verdict == Verdict::running) {
    claim(pass_);
    leaves_.start(node);
  }
  return verdict;
}

Verdict BrainRunner::run_parallel(const Behavior& node, bool is_resumed) {
  const auto& parallel = node.as<Parallel>();
  const int spare = static_cast<int>(node.children.size()) - parallel.needs;
  const Choice before = leaves_.choice;
  Parallel::Tally tally = is_resumed ? memory().get(parallel.tally) : Parallel::Tally();
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if ((((tally.succeeded | tally.failed) >> i) & 1U) != 0) continue;
    const Verdict verdict = run(parallel.fibers[i], node.children[i]);
    if (verdict == Verdict::running) continue;
    (verdict == Verdict::success ? tally.succeeded : tally.failed) |= 1U << i;
    if (std::popcount(tally.succeeded) < parallel.needs && std::popcount(tally.failed) <= spare) {
      continue;
    }
    for (const Fiber fiber : parallel.fibers) halt(fiber);
    if (leaves_.choice.rank > 0) leaves_.choice = before;
    return verdict;
  }
  memory().set(parallel.tally, tally);
  return Verdict::running;
}

// Something is about to start. On each fiber that leads to it, from the outermost in, it takes the
// place of whatever else was running.
void BrainRunner::claim(const Pass* pass) {
  if (pass->outer != nullptr) claim(pass->outer);
  if (memory().get(pass->fiber) == pass->at) return;
  halt(pass->fiber);
  memory().set(pass->fiber, pass->at);
}

void BrainRunner::halt(Fiber fiber) {
  const std::uint32_t running = memory().get(fiber);
  if (running == 0) return;
  memory().set(fiber, 0);
  const Behavior& node = *brain_.tables.ops[running].node;
  if (is_action(node.kind)) return leaves_.halt(node);
  for (const Fiber inner : fibers_of(node)) halt(inner);
  if (node.kind == Kind::machine) halt_machine(node.as<Machine>());
}

void BrainRunner::interrupt(Fiber fiber) {
  const std::uint32_t running = memory().get(fiber);
  if (running == 0) return;
  const auto fibers = fibers_of(*brain_.tables.ops[running].node);
  if (fibers.empty()) halt(fiber);
  for (const Fiber inner : fibers) interrupt(inner);
}

}  // namespace prowl
