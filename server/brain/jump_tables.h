// In a tree, what follows a leaf's success and what follows its failure are fixed. So a tree
// becomes a row of ops, in the order written, with those two jumps; selectors, sequences and `not`
// leave no op at all. Every jump goes forward, except that of a loop.
//
// A fiber remembers only which op is running. The next pass still starts from the top, so that
// reactive nodes test their earlier children, and takes that op's shortcuts past all that is done.
// A pass that jumps over the running op has abandoned it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "brain/behavior.h"

namespace prowl {

/// An op's place in the tables, from 1, or one of the two ends.
using OpId = std::uint16_t;

inline constexpr OpId kFailureEnd = 0xfffe;
inline constexpr OpId kSuccessEnd = 0xffff;

enum class Operation : std::uint8_t {
  test,  ///< A check that is simple enough to copy into the op.
  check,
  instant,
  lasting,  ///< An action, or a node with fibers.
  draw,     ///< Jumps into the child that it draws.
  reset_count,
  loop,  ///< Succeeds to leave the loop, and fails to go round.
  start_timeout,
  within_timeout,
  is_cool,
  heat,
};

inline constexpr std::array<std::string_view, 11> kOperationNames = {
    "test", "check",         "do",           "run",     "draw",          "reset",
    "loop", "start timeout", "test timeout", "is cool", "start cooldown"};

struct Op {
  const Behavior* node = nullptr;
  std::array<OpId, 2> next{};  ///< By verdict: after failure, and after success.
  Operation operation = Operation::check;
  Test test;
};

/// On reaching `from`, go to `to`. An op's list ends with one from itself.
struct Shortcut {
  OpId from = 0;
  OpId to = 0;
};

struct JumpTables {
  /// The ops of a node, apart from those on fibers of its own.
  struct Range {
    OpId begin = 0;
    OpId end = 0;

    bool contains(std::uint32_t op) const { return op >= begin && op < end; }
  };
  /// What only an op that can run needs.
  struct Resumption {
    std::vector<Shortcut> shortcuts;
    std::vector<LastRun> cooldowns;  ///< Those that it runs under.
  };

  std::vector<Op> ops;
  std::vector<Resumption> resumptions;  ///< By op.
  std::vector<Range> ranges;            ///< By node.
};

/// The tables point into `nodes`.
JumpTables lay_out(std::span<const Behavior> nodes);

}  // namespace prowl
