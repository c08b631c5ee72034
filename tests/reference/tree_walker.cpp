#include "reference/tree_walker.h"

#include <vector>

#include "brain/run/choices.h"

namespace prowl {

const Choice& TreeWalker::decide() {
  const bool was_running = marks_.running[kRootNode] != 0;
  Verdict verdict = tick(kRootNode);
  if (verdict != Verdict::running && was_running) {
    leaves_.trace(nodes_[kRootNode], verdict);
    verdict = tick(kRootNode);
  }
  if (verdict != Verdict::running) leaves_.trace(nodes_[kRootNode], verdict);
  leaves_.choice.verdict = verdict;
  return leaves_.conclude();
}

Verdict TreeWalker::tick(NodeId id) {
  const Behavior& node = nodes_[id];
  switch (node.kind) {
    case Kind::check: return leaves_.check(node) ? Verdict::success : Verdict::failure;
    case Kind::selector: return tick_list(node, Verdict::failure, false);
    case Kind::reactive_selector: return tick_list(node, Verdict::failure, true);
    case Kind::use:
    case Kind::guard_if:
    case Kind::sequence: return tick_list(node, Verdict::success, false);
    case Kind::guard_while:
    case Kind::reactive_sequence: return tick_list(node, Verdict::success, true);
    case Kind::invert: {
      const Verdict verdict = tick(node.children.front());
      return verdict == Verdict::running
                 ? Verdict::running
                 : end(node, verdict == Verdict::success ? Verdict::failure : Verdict::success);
    }
    case Kind::random: return tick_random(node);
    case Kind::until_fail:
    case Kind::repeat:
    case Kind::retry: return tick_loop(node);
    case Kind::timeout: return tick_timeout(node);
    case Kind::every:
    case Kind::cooldown: return tick_cooldown(node);
    case Kind::parallel: return tick_parallel(node);
    default:
      if (is_action(node.kind)) return tick_action(node);
      leaves_.perform(node);
      return Verdict::success;
  }
}

Verdict TreeWalker::tick_action(const Behavior& node) {
  if (marks_.running[node.id] != 0) {
    const Verdict verdict = leaves_.carry_on(node);
    if (verdict != Verdict::running) marks_.running[node.id] = 0;
    return verdict;
  }
  const Verdict verdict = leaves_.probe(node);
  if (verdict == Verdict::running) {
    begin_running(node.id, node.id);
    leaves_.start(node);
  }
  return verdict;
}

Verdict TreeWalker::tick_list(const Behavior& node, Verdict goes_on, bool is_reactive) {
  const NodeId first = is_reactive ? 0 : marks_.running[node.id];
  for (const NodeId child : node.children) {
    if (child < first) continue;
    const Verdict verdict = tick(child);
    if (verdict != goes_on) return end(node, verdict);
  }
  return end(node, goes_on);
}

Verdict TreeWalker::tick_random(const Behavior& node) {
  if (marks_.running[node.id] != 0) return end(node, tick(marks_.running[node.id]));
  std::vector<double> weights(node.children.size());
  for (std::size_t i = 0; i < weights.size(); ++i)
    weights[i] = score_of(node.as<Options>(), i, leaves_.scope);
  const std::size_t drawn = draw_among(weights, leaves_.scope.random);
  return drawn == weights.size() ? Verdict::failure : end(node, tick(node.children[drawn]));
}

// The child starts at most once in a tick.
Verdict TreeWalker::tick_loop(const Behavior& node) {
  const NodeId child = node.children.front();
  const Verdict goes_on = node.kind == Kind::retry ? Verdict::failure : Verdict::success;
  std::uint32_t& rounds = marks_.notes[node.id];
  if (marks_.running[node.id] == 0) rounds = 0;
  for (bool may_restart = marks_.running[child] != 0;; may_restart = false) {
    const Verdict verdict = tick(child);
    if (verdict == Verdict::running) return Verdict::running;
    if (verdict != goes_on)
      return end(node, node.kind == Kind::until_fail ? Verdict::success : verdict);
    if (!node.amount.empty() && ++rounds >= leaves_.scope.value(node.amount))
      return end(node, verdict);
    if (!may_restart) break;
  }
  begin_running(node.id, node.id);
  return Verdict::running;
}

Verdict TreeWalker::tick_timeout(const Behavior& node) {
  std::uint32_t& deadline = marks_.notes[node.id];
  if (marks_.running[node.id] == 0)
    deadline = leaves_.scope.now() + leaves_.scope.ticks(node.amount);
  return end(node,
             leaves_.scope.now() >= deadline ? Verdict::failure : tick(node.children.front()));
}

Verdict TreeWalker::tick_cooldown(const Behavior& node) {
  std::uint32_t& last_run = marks_.notes[node.id];
  if (marks_.running[node.id] == 0 && last_run != 0 &&
      leaves_.scope.now() < last_run + leaves_.scope.ticks(node.amount)) {
    return Verdict::failure;
  }
  if (node.kind == Kind::every && marks_.running[node.id] == 0) last_run = leaves_.scope.now();
  const Verdict verdict = tick(node.children.front());
  if (node.kind == Kind::cooldown && verdict != Verdict::failure) last_run = leaves_.scope.now();
  return end(node, verdict);
}

// Its note has a bit for each child that has succeeded, and 16 places up for each that has failed.
Verdict TreeWalker::tick_parallel(const Behavior& node) {
  const int needs = node.as<Parallel>().needs;
  const int count = static_cast<int>(node.children.size());
  const Choice before = leaves_.choice;
  std::uint32_t& ended = marks_.notes[node.id];
  if (marks_.running[node.id] == 0) ended = 0;
  for (int i = 0; i < count; ++i) {
    if ((ended & (0x10001U << i)) != 0) continue;
    const Verdict verdict = tick(node.children[i]);
    if (verdict == Verdict::running) continue;
    ended |= (verdict == Verdict::success ? 1U : 0x10000U) << i;
    if (std::popcount(ended & 0xffffU) < needs && count - std::popcount(ended >> 16U) >= needs)
      continue;
    if (leaves_.choice.rank > 0) leaves_.choice = before;
    return end(node, verdict);
  }
  return Verdict::running;
}

Verdict TreeWalker::end(const Behavior& node, Verdict verdict) {
  if (verdict != Verdict::running && marks_.running[node.id] != 0) halt(node.id);
  return verdict;
}

// From the root down, each ancestor halts any other child that it was running.
void TreeWalker::begin_running(NodeId id, NodeId child) {
  if (id != kRootNode) begin_running(nodes_[id].parent, id);
  const NodeId other = std::exchange(marks_.running[id], child);
  if (other != 0 && other != child && other != id && nodes_[id].kind != Kind::parallel) halt(other);
}

void TreeWalker::halt(NodeId id) {
  if (std::exchange(marks_.running[id], 0) == 0) return;
  if (is_action(nodes_[id].kind)) leaves_.halt(nodes_[id]);
  for (const NodeId child : nodes_[id].children) halt(child);
}

}  // namespace prowl
