#include <algorithm>
#include <array>
#include <bit>
#include <queue>
#include <unordered_set>

#include "sim/crowds/joint_search.h"

namespace prowl {
namespace {

using FewAnchors = std::array<Site, kMaxFew>;

struct FewState {
  FewAnchors anchors{};
  std::uint32_t parent = 0;
  std::uint32_t moves = 0;
  JointMove move;
};

}  // namespace

std::optional<std::vector<JointMove>> search_few(const JointProblem& problem, std::int64_t& work) {
  constexpr std::uint64_t kWeight = 3;
  const std::size_t count = problem.members.size();
  std::vector<FewState> states;
  std::unordered_set<std::uint64_t> seen;
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open;
  const auto steps_left = [&](const FewState& state) {
    std::uint64_t sum = 0;
    for (std::size_t k = 0; k < count; ++k) sum += problem.steps_left(k, state.anchors[k]);
    return sum;
  };
  const auto add = [&](const FewState& state) {
    if (!seen.insert(std::bit_cast<std::uint64_t>(state.anchors)).second) return;
    open.push((((kWeight * steps_left(state)) + state.moves) << 32U) | states.size());
    states.push_back(state);
  };
  std::vector<int> holders(problem.sites);
  const auto hold = [&](std::size_t member, Site anchor, int change) {
    for (const Site cell : problem.cells(member, anchor)) holders[cell] += change;
  };
  const auto is_full = [&](Site cell) { return holders[cell] >= problem.stacking; };

  FewState state;
  for (std::size_t k = 0; k < count; ++k) state.anchors[k] = problem.members[k].start;
  add(state);
  for (; !open.empty() && work > 0; work -= static_cast<std::int64_t>(count)) {
    auto number = static_cast<std::uint32_t>(open.top());
    open.pop();
    state = states[number];
    if (steps_left(state) == 0) {
      std::vector<JointMove> plan;
      for (; number != 0; number = states[number].parent) plan.push_back(states[number].move);
      std::ranges::reverse(plan);
      return plan;
    }
    for (std::size_t k = 0; k < count; ++k) hold(k, state.anchors[k], 1);
    for (std::size_t k = 0; k < count; ++k) {
      if (state.anchors[k] == JointProblem::kGone) continue;
      hold(k, state.anchors[k], -1);
      for (const Site to : problem.moves(k, state.anchors[k])) {
        if (problem.steps_left(k, to) == JointProblem::kNoWay ||
            std::ranges::any_of(problem.cells(k, to), is_full)) {
          continue;
        }
        FewState next{state.anchors, number, state.moves + 1, {static_cast<std::uint8_t>(k), to}};
        next.anchors[k] = problem.after(k, to);
        add(next);
      }
      hold(k, state.anchors[k], 1);
    }
    for (std::size_t k = 0; k < count; ++k) hold(k, state.anchors[k], -1);
  }
  return std::nullopt;
}

}  // namespace prowl
