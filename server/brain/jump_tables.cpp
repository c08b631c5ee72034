#include "brain/jump_tables.h"

namespace prowl {
namespace {

bool is_one_op(Kind kind) { return kind <= Kind::goap; }

/// Whether a pass that resumes in a child goes through the earlier children first.
bool is_reactive(Kind kind) {
  return kind == Kind::reactive_selector || kind == Kind::reactive_sequence ||
         kind == Kind::guard_while;
}

/// How many ops a node has beside those of its children.
int own_ops(Kind kind) {
  if (is_one_op(kind) || kind == Kind::random || kind == Kind::until_fail) return 1;
  return kind == Kind::every || (kind >= Kind::cooldown && kind <= Kind::retry) ? 2 : 0;
}

class Layout {
 public:
  explicit Layout(std::span<const Behavior> nodes) : nodes_(nodes), sizes_(nodes.size()) {
    for (std::size_t id = nodes.size() - 1; id > 0; --id) {
      sizes_[id] += own_ops(nodes[id].kind);
      if (!starts_fiber(nodes[id])) sizes_[nodes[id].parent] += sizes_[id];
    }
    tables_.ops.resize(1);
    tables_.resumptions.resize(1);
    tables_.ranges.resize(nodes.size());
  }

  JumpTables finish() && {
    for (const Behavior& node : nodes_.subspan(1)) {
      if (node.kind != Kind::state && starts_fiber(node)) place(node, kFailureEnd, kSuccessEnd, {});
    }
    return std::move(tables_);
  }

 private:
  using Resumption = JumpTables::Resumption;

  bool starts_fiber(const Behavior& node) const {
    const Kind outer = nodes_[node.parent].kind;
    return node.parent == 0 || has_fibers(outer) || outer == Kind::state;
  }

  OpId here() const { return static_cast<OpId>(tables_.ops.size()); }

  static Resumption with_shortcut(Resumption way, OpId from, OpId to) {
    if (!way.shortcuts.empty() && way.shortcuts.back().to == from) {
      way.shortcuts.back().to = to;
    } else if (from != to) {
      way.shortcuts.push_back({from, to});
    }
    return way;
  }

  void add(const Behavior& node, Operation operation, OpId failure, OpId success) {
    tables_.ops.push_back({&node, {failure, success}, operation, node.amount.test});
    tables_.resumptions.emplace_back();
  }

  void make_resumable(Resumption way) {
    const auto op = static_cast<OpId>(here() - 1);
    way.shortcuts.push_back({op, op});
    tables_.resumptions.back() = std::move(way);
  }

  /// `way` holds the shortcuts that lead a resumed pass to this node.
  void place(const Behavior& node, OpId failure, OpId success, const Resumption& way) {
    tables_.ranges[node.id] = {here(), static_cast<OpId>(here() + sizes_[node.id])};
    if (node.kind == Kind::check) {
      add(node, node.amount.test.exists() ? Operation::test : Operation::check, failure, success);
    } else if (is_instant(node.kind)) {
      add(node, Operation::instant, failure, success);
    } else if (is_one_op(node.kind)) {
      add(node, Operation::lasting, failure, success);
      make_resumable(way);
    } else if (is_loop(node.kind)) {
      place_loop(node, failure, success, way);
    } else if (node.kind == Kind::timeout || node.kind == Kind::cooldown) {
      place_timed(node, failure, success, way);
    } else if (node.kind == Kind::every) {
      const OpId begin = here();
      add(node, Operation::is_cool, failure, begin + 1);
      add(node, Operation::heat, begin + 2, begin + 2);
      place(nodes_[node.children.front()], failure, success, with_shortcut(way, begin, begin + 2));
    } else {
      place_children(node, failure, success, way);
    }
  }

  void place_children(const Behavior& node, OpId failure, OpId success, const Resumption& way) {
    const OpId begin = here();
    if (node.kind == Kind::random) add(node, Operation::draw, failure, success);
    if (node.kind == Kind::invert) std::swap(failure, success);
    const bool selects = node.kind == Kind::selector || node.kind == Kind::reactive_selector;
    for (const NodeId child : node.children) {
      const bool goes_on = child != node.children.back() && node.kind != Kind::random;
      const auto next = static_cast<OpId>(here() + sizes_[child]);
      place(nodes_[child], goes_on && selects ? next : failure,
            goes_on && !selects ? next : success,
            is_reactive(node.kind) ? way : with_shortcut(way, begin, here()));
    }
  }

  void place_loop(const Behavior& node, OpId failure, OpId success, const Resumption& way) {
    const OpId begin = here();
    if (node.kind != Kind::until_fail) add(node, Operation::reset_count, begin + 1, begin + 1);
    const OpId body = here();
    const Behavior& child = nodes_[node.children.front()];
    const auto loop = static_cast<OpId>(body + sizes_[child.id]);
    const OpId after_failure = node.kind == Kind::until_fail ? success : failure;
    const bool retries = node.kind == Kind::retry;
    place(child, retries ? loop : after_failure, retries ? success : loop,
          with_shortcut(way, begin, body));
    add(node, Operation::loop, body, retries ? failure : success);
    make_resumable(with_shortcut(way, begin, loop));
  }

  void place_timed(const Behavior& node, OpId failure, OpId success, const Resumption& way) {
    const OpId begin = here();
    const Behavior& child = nodes_[node.children.front()];
    Resumption inner = with_shortcut(way, begin, begin + 1);
    if (node.kind == Kind::timeout) {
      add(node, Operation::start_timeout, begin + 1, begin + 1);
      add(node, Operation::within_timeout, failure, begin + 2);
      place(child, failure, success, inner);
    } else {
      inner.cooldowns.push_back(node.as<LastRun>());
      add(node, Operation::is_cool, failure, begin + 1);
      place(child, failure, here() + sizes_[child.id], inner);
      add(node, Operation::heat, success, success);
    }
  }

  std::span<const Behavior> nodes_;
  std::vector<int> sizes_;
  JumpTables tables_;
};

}  // namespace

JumpTables lay_out(std::span<const Behavior> nodes) { return Layout(nodes).finish(); }

}  // namespace prowl
