// A plan that gets every member of a joint problem to its goal, after LaCAM (Okumura, "LaCAM:
// Search-Based Algorithm for Quick Multi-Agent Pathfinding").
//
// It goes depth first from one arrangement of the members to the next, by joint steps. Each time it
// comes back to an arrangement, it forces other moves on more of the members. So it takes the
// obvious way where that works, and in the end tries every way.
#pragma once

#include <optional>

#include "sim/crowds/joint_problem.h"

namespace prowl {

/// Gives none if there is no plan, or if `work` runs out first. It takes what it did off that.
std::optional<std::vector<JointMove>> search_jointly(const JointProblem& problem,
                                                     std::uint64_t seed, std::int64_t& work);

inline constexpr std::size_t kMaxFew = 4;

/// The same by weighted A*, one move at a time, for a problem with so few members. Large bodies
/// need this, since they must often go far out of their way before anybody gains.
std::optional<std::vector<JointMove>> search_few(const JointProblem& problem, std::int64_t& work);

/// The same by bringing one member at a time to its goal, for members of one cell that all have the
/// same moves. Its plans are long, but it sorts a whole row in a dead end, where the others fail.
std::optional<std::vector<JointMove>> search_one_by_one(const JointProblem& problem,
                                                        std::int64_t& work);

/// Gives each member in turn the fewest moves that fit between those of the others.
void shorten(const JointProblem& problem, std::vector<JointMove>& plan, std::int64_t& work);

}  // namespace prowl
