// A brain as its author wrote it: a tree of behaviours, each with its settings.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/enums.h"
#include "brain/expression.h"
#include "brain/knowledge/reference.h"
#include "brain/label.h"
#include "brain/movement.h"

namespace prowl {

enum class Verdict : std::uint8_t { failure, success, running };

enum class Kind : std::uint8_t {
  // Leaves that take no time.
  check,
  set,
  raise,
  call_allies,
  forget,
  release,
  // A leaf that can run. Its `ActionType` says which.
  action,
  // Those that run their children on fibers of their own.
  parallel,
  mix,
  utility,
  machine,
  goap,
  // Those that compile into the jump tables of the tree around them.
  selector,
  reactive_selector,
  sequence,
  reactive_sequence,
  random,
  invert,
  until_fail,
  use,
  // The same, but written as a key beside another behaviour. The outermost comes first.
  every,
  guard_if,
  guard_while,
  cooldown,
  timeout,
  repeat,
  retry,
  // A part of a machine.
  state,
};

inline constexpr auto kKindNames =
    std::to_array<std::string_view>({"check",      "set",
                                     "raise",      "call_allies",
                                     "forget",     "release",
                                     "action",     "parallel",
                                     "mix",        "utility",
                                     "machine",    "goap",
                                     "selector",   "reactive_selector",
                                     "sequence",   "reactive_sequence",
                                     "random",     "not",
                                     "until_fail", "use",
                                     "every",      "if",
                                     "while",      "cooldown",
                                     "timeout",    "repeat",
                                     "retry",      "state"});
static_assert(kKindNames.size() == kEnumerators<Kind>.size());

constexpr bool is_instant(Kind kind) { return kind < Kind::action; }
constexpr bool is_action(Kind kind) { return kind == Kind::action; }
constexpr bool has_fibers(Kind kind) { return kind >= Kind::parallel && kind <= Kind::goap; }
constexpr bool is_guard(Kind kind) { return kind == Kind::guard_if || kind == Kind::guard_while; }
constexpr bool is_loop(Kind kind) {
  return kind == Kind::until_fail || kind == Kind::repeat || kind == Kind::retry;
}

/// A behaviour's place in its brain, from 1. Parents come before their children.
using NodeId = std::uint16_t;

/// Holds the op that is running, or 0. Branches that never run together share a fiber.
using Fiber = Slot<std::uint32_t>;

/// A time, in the 32 bits of `Scope::now`.
using Deadline = Slot<std::uint32_t>;

/// The actions of a fiber share one.
struct Timer {
  static constexpr std::int32_t kOpenEnded = -1;
  static constexpr std::int32_t kReportedSuccess = -2;
  static constexpr std::int32_t kReportedFailure = -3;

  std::uint32_t started = 0;
  std::int32_t length = kOpenEnded;
};

struct ActionType;
struct Variable;

enum class Among : std::uint8_t { allies, enemies, objects, places, cells };

constexpr Type type_among(Among among) {
  if (among == Among::cells) return Type::cell;
  return among == Among::places ? Type::place : Type::entity;
}

/// The most steps within which a pick weighs cells.
inline constexpr int kMaxCellRange = 32;

/// The settings that only a `pick` has. Its expressions read `it`.
struct Pick {
  // NOLINTNEXTLINE(performance-enum-size): memory is hashed word by word, so it has no padding
  enum class Answer : std::uint32_t { none_yet, found, nothing };
  struct State {
    std::uint32_t due = 0;  ///< When it may look again.
    Answer answer = Answer::none_yet;
  };

  Among among = Among::allies;
  std::size_t into = 0;  ///< The place of `variable` among the brain's.
  const Variable* variable = nullptr;
  Expression where;
  Expression least;
  Expression most;
  bool claims = false;
  bool is_instant = false;  ///< It is part of a transition, and so can never be left running.
  Slot<State> state;
  std::int32_t ticks_after_failure = 1;

  // What follows from those.
  std::optional<NameKey> tag;           ///< One without which `where` cannot hold.
  std::optional<Instruction> tag_word;  ///< Or what loads such a one, as a word.
  bool goes_by_nearness = false;
  bool draws = false;
  int work_of_score = 0;  ///< For each candidate,
  int work_of_test = 0;   ///< and for each that comes to be tested.
};

/// The settings of an action. Its `ActionType` says which of them it uses, and for what.
struct Action {
  Gait gait;
  Expression near;
  Expression far;
  Expression goal;
  Expression duration;
  Expression who;   ///< If empty, it is about the target.
  Expression pace;  ///< In cells per second, if its speed is no constant.
  bool ignores_targets = false;
  Slot<Timer> timer;

  /// The regions that `goal` may stand for, or else what gives the place that it stands for.
  std::vector<const Place*> regions;
  std::shared_ptr<const Place> namesakes;  ///< If several places have the goal's name, all of them.
  Expression place;

  std::vector<Cell> waypoints;
  std::vector<Heading> steps;
  Slot<std::uint32_t> counter;
  Slot<Cell> spot;
  Slot<Reference> aim;
  Expression stint;

  /// For a tick that ends with each verdict.
  std::array<Label, 3> labels;

  Pick pick;

  const Label& label(Verdict verdict) const { return labels[static_cast<std::size_t>(verdict)]; }
};

/// Of `set`, or with no value, of `release`.
struct Assignment {
  std::size_t variable = 0;
  Expression value;
};

/// Of `repeat`, `retry` and `timeout`.
using Counter = Slot<std::uint32_t>;
/// Of `cooldown` and `every`: the last tick in which its child ran or was tried, or 0.
using LastRun = Slot<Tick>;

struct Parallel {
  struct Tally {
    std::uint16_t succeeded = 0;  ///< Sets of children.
    std::uint16_t failed = 0;
  };

  int needs = 0;
  std::vector<Fiber> fibers;
  Slot<Tally> tally;
};

/// The weights of `random` and the shares of `mix`, or the scores of `utility`.
struct Options {
  struct Option {
    std::string name;
    Expression weight;
    Expression allowed;
    Slot<double> success_rate;
  };

  std::vector<Option> options;  ///< One for each child.
  Fiber fiber;
  Slot<std::uint32_t> choice;  ///< From 1.
  Deadline due;                ///< To choose again, after the node's `amount`.
  bool draws = false;
  double inertia = 0;
  double learning_rate = 0;
};

struct Machine {
  enum class Recall : std::uint8_t { none, shallow, deep };

  struct Transition {
    std::uint32_t to = 0;
    Events on = 0;
    Expression after;
    Deadline due;
    Expression guard;
    NodeId effect = 0;
    std::string text;

    bool is_only_guarded() const { return on == 0 && after.empty(); }
  };

  /// A state's descendants follow it, up to `end`. The first state is the machine itself.
  struct State {
    NodeId node = 0;
    std::uint32_t parent = 0;
    std::uint32_t end = 0;
    std::uint32_t initial = 0;  ///< 0 if it has no children.
    Recall recall = Recall::none;
    Slot<std::uint32_t> history;
    NodeId enter = 0;
    NodeId body = 0;
    NodeId exit = 0;
    std::optional<Verdict> result;  ///< If entering it ends the machine.
    std::vector<Transition> transitions;
  };

  std::vector<State> states;
  Slot<std::uint32_t> current;  ///< The innermost.
  Fiber fiber;

  bool contains(std::uint32_t outer, std::uint32_t inner) const {
    return inner >= outer && inner < states[outer].end;
  }
};

struct Planner {
  /// Which facts are named, and which of those are true.
  struct Pattern {
    std::uint64_t named = 0;
    std::uint64_t values = 0;

    bool holds_in(std::uint64_t truths) const { return (truths & named) == values; }
    std::uint64_t applied_to(std::uint64_t truths) const { return (truths & ~named) | values; }
  };
  struct Fact {
    std::string name;
    Expression test;
    std::optional<std::size_t> variable;  ///< If it is one, an action's success sets it.
  };
  struct Goal {
    std::string name;
    Expression allowed;
    Pattern wants;
  };
  struct Step {
    std::string name;
    Pattern needs;
    Pattern gives;
    std::uint64_t cost = 0;  ///< In thousandths.
  };
  /// What it last planned for, and what it chose.
  struct Agenda {
    std::uint64_t facts = 0;
    std::uint64_t banned = 0;  ///< The steps that have failed, until `banned_until`.
    std::uint32_t banned_until = 0;
    std::uint16_t allowed_goals = 0;
    std::uint8_t goal = 0;
    std::uint8_t step = 0;  ///< From 1.
  };

  std::vector<Fact> facts;
  std::vector<Goal> goals;
  std::vector<Step> steps;  ///< One for each child.
  Fiber fiber;
  Slot<Agenda> agenda;
  Label content;
  Label baffled;
};

/// One node of a brain. `if` and `while` have two children: a check, and what it guards.
struct Behavior {
  Kind kind = Kind::check;
  NodeId id = 0;
  NodeId parent = 0;
  int line = 0;
  const ActionType* action_type = nullptr;  ///< Of an action.
  /// A check's condition, a count of times, a call's radius, or how long: a timeout, a cooldown, a
  /// dwell, the time between choices, or the ban on a failed step.
  Expression amount;
  std::vector<NodeId> children;
  std::string detail;  ///< For people.
  std::string role;    ///< What it is to its parent, if that has a name for it.
  std::variant<std::monostate, Action, std::vector<Assignment>, Events, Counter, LastRun, Parallel,
               Options, Machine, Planner>
      settings;

  /// Of its kind or its action, as a brain's file spells it.
  std::string_view name() const;

  template <class Settings>
  const Settings& as() const {
    return *std::get_if<Settings>(&settings);
  }
};

}  // namespace prowl
