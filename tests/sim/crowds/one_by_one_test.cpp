#include <set>

#include <gmock/gmock.h>

#include "sim/crowds/cut_sites.h"
#include "sim/crowds/joint_search.h"
#include "support/property.h"

namespace prowl {
namespace {

/// A tree, with a few more moves.
CutSites::Moves random_moves(Random& random, int sites) {
  CutSites::Moves moves(sites);
  const auto join = [&](int a, int b) {
    if (a == b || std::ranges::count(moves[a], b) > 0) return;
    moves[a].push_back(b);
    moves[b].push_back(a);
  };
  for (int site = 1; site < sites; ++site)
    join(site, between(random, std::max(0, site - 3), site - 1));
  for (int more = between(random, 0, 3); more > 0; --more)
    join(between(random, 0, sites - 1), between(random, 0, sites - 1));
  return moves;
}

std::vector<std::uint16_t> steps_from(const CutSites::Moves& moves, Site start, Site barred) {
  std::vector<std::uint16_t> steps(moves.size(), JointProblem::kNoWay);
  std::vector<Site> found = {start};
  steps[start] = 0;
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const Site to : moves[found[next]]) {
      if (to == barred || steps[to] != JointProblem::kNoWay) continue;
      steps[to] = steps[found[next]] + 1;
      found.push_back(to);
    }
  }
  return steps;
}

TEST(CutSites, GivesThePartsThatAFloodFinds) {
  for_all(100, [](Random& random, int size) {
    const int sites = 2 + (size / 4);
    const CutSites::Moves moves = random_moves(random, sites);
    const CutSites cuts(moves, random.below(sites));
    const auto cut = static_cast<Site>(random.below(sites));
    for (int a = 0; a < sites; ++a) {
      if (a == cut) continue;
      const std::vector<std::uint16_t> steps = steps_from(moves, a, cut);
      EXPECT_EQ(cuts.part_with(a, cut).size,
                sites - std::ranges::count(steps, JointProblem::kNoWay));
      for (int b = 0; b < sites; ++b) {
        if (b == cut) continue;
        EXPECT_EQ(cuts.part_with(a, cut) == cuts.part_with(b, cut),
                  steps[b] != JointProblem::kNoWay);
      }
    }
  });
}

JointProblem random_problem(Random& random, int sites) {
  JointProblem problem{.sites = static_cast<std::size_t>(sites)};
  JointProblem::Shape& shape = problem.shapes.emplace_back();
  shape.moves = random_moves(random, sites);
  for (int site = 0; site < sites; ++site) shape.cells.push_back({static_cast<Site>(site)});
  std::set<Site> starts;
  std::set<Site> goals;
  for (int count = between(random, 1, sites / 2); count > 0; --count) {
    const auto start = static_cast<Site>(random.below(sites));
    const auto goal = static_cast<Site>(random.below(sites));
    if (!starts.insert(start).second || !goals.insert(goal).second) continue;
    JointProblem::Member& member = problem.members.emplace_back();
    member = {.start = start, .steps_left = steps_from(shape.moves, goal, JointProblem::kGone)};
    if (one_in(random, 8)) {
      member.steps_left.assign(sites, 0);
    } else {
      member.leaves = start != goal && one_in(random, 8);
    }
  }
  return problem;
}

TEST(OneByOne, ItsPlansAreLegalAndEndWithAllAtTheirGoals) {
  int problems = 0;
  int plans = 0;
  for_all(400, [&](Random& random, int size) {
    const JointProblem problem = random_problem(random, 12 + (size / 2));
    std::int64_t work = 100'000;
    const std::optional<std::vector<JointMove>> plan = search_one_by_one(problem, work);
    ++problems;
    if (!plan) return;
    ++plans;
    std::vector<Site> anchors;
    anchors.reserve(problem.members.size());
    for (const JointProblem::Member& member : problem.members) anchors.push_back(member.start);
    for (const auto [member, to] : *plan) {
      ASSERT_NE(anchors[member], JointProblem::kGone);
      ASSERT_THAT(problem.moves(member, anchors[member]), testing::Contains(to));
      ASSERT_THAT(anchors, testing::Not(testing::Contains(to)));
      anchors[member] = problem.after(member, to);
    }
    for (std::size_t member = 0; member < anchors.size(); ++member)
      EXPECT_EQ(problem.steps_left(member, anchors[member]), 0);
  });
  EXPECT_GT(2 * plans, problems);
}

}  // namespace
}  // namespace prowl
