#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/ids.h"
#include "brain/value.h"

namespace prowl {

/// Why a brain does what it does, for people. Nodes have the numbers that its graph gives them.
struct Reasoning {
  struct ActiveNode {
    std::uint32_t node = 0;
    std::uint32_t depth = 0;
    std::string kind;    ///< Such as `selector`, `state` or `chase`.
    std::string detail;  ///< Such as a state's name or a guard's text. It may be empty.
    std::uint32_t line = 0;
  };
  struct Condition {
    std::uint32_t node = 0;
    std::string text;
    std::uint32_t line = 0;
    bool holds = false;
    std::vector<NamedValue> terms;  ///< The names in it.
    bool tested = false;            ///< Whether this is what the brain found in this tick.
  };
  struct Transition {
    std::uint32_t from = 0;  ///< The state that has it.
    std::uint32_t to = 0;
    std::string text;
  };
  struct Score {
    std::uint32_t node = 0;
    std::string option;
    double score = 0;
    bool allowed = true;  ///< Whether its `if` holds.
    bool chosen = false;
  };
  /// A goal of a planner. They come in the order of their priority.
  struct Plan {
    std::uint32_t node = 0;
    std::string goal;
    bool pursued = false;
    std::string verdict;  ///< Such as `already met`, or why there is no plan.
    std::vector<std::string> actions;
    double cost = 0;
  };

  /// What a pick would choose now.
  struct Pick {
    struct Option {
      std::optional<EntityId> id;
      std::string place;
      Cell cell;
      std::optional<double> score;  ///< None if it was refused.
      bool chosen = false;
      std::string verdict;
    };

    std::uint32_t node = 0;
    std::string text;
    std::uint32_t line = 0;
    std::vector<Option> options;  ///< The best first, and then the nearest that were refused.
    std::uint32_t count = 0;      ///< Of all that it weighs.
  };
  struct Claim {
    std::string variable;
    std::string what;  ///< Empty if that has left the world.
    std::uint32_t taken = 0;
    std::uint32_t slots = 0;
  };

  std::vector<ActiveNode> active;  ///< Parents first.
  std::vector<Condition> conditions;
  std::vector<Score> scores;
  std::vector<Plan> plans;
  std::vector<Pick> picks;
  std::vector<Claim> claims;
  std::vector<NamedValue> variables;    ///< And parameters.
  std::vector<Transition> transitions;  ///< That it took in this tick.
  std::uint64_t brain_version = 0;
};

}  // namespace prowl
