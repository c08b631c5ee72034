#include "maps/moving_ai.h"

#include <charconv>
#include <cmath>

#include <gtest/gtest.h>

#include "base/text.h"
#include "path/pathfinder.h"
#include "support/corpus.h"
#include "support/program.h"
#include "support/results.h"

namespace prowl {
namespace {

/// The cost and the cells of a line of `prowl path --json`. A JSON library would take minutes over
/// the tens of millions of cells in the corpus.
std::pair<double, std::vector<Cell>> read_answer(std::string_view line) {
  double cost = -1;
  std::from_chars(line.begin() + line.find("\"cost\": ") + 8, line.end(), cost);
  std::vector<Cell> cells;
  for (const char* at = line.begin() + line.find("[["); *at != ']';) {
    Cell& cell = cells.emplace_back();
    at = std::from_chars(at + 2, line.end(), cell.x).ptr;
    at = std::from_chars(at + 1, line.end(), cell.y).ptr + 1;
  }
  return {cost, cells};
}

/// The length of a walk that is 8-way and cuts no corner, judged from the map's own characters.
std::optional<double> legal_length(std::span<const std::string_view> rows,
                                   std::span<const Cell> cells) {
  const auto is_open = [&](int x, int y) {
    const char symbol = rows[y].at(x);
    return symbol == '.' || symbol == 'G' || symbol == 'S';
  };
  double length = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Cell a = cells[i - 1];
    const Cell b = cells[i];
    const int squared = ((a.x - b.x) * (a.x - b.x)) + ((a.y - b.y) * (a.y - b.y));
    if (squared < 1 || squared > 2 || !is_open(b.x, b.y) || !is_open(a.x, b.y) ||
        !is_open(b.x, a.y)) {
      return std::nullopt;
    }
    length += std::sqrt(squared);
  }
  return length;
}

void check_every_row(const std::string& map) {
  const Exit exit = run({"path", map, "--queries", map + ".scen", "--json"});
  ASSERT_EQ(exit.code, 0) << exit.err;
  const auto answers = split(exit.out, "\n");
  const File file = load(map);
  const Rect bounds = must(read_moving_ai_map(file)).bounds;
  const auto queries = must(read_moving_ai_queries(load(map + ".scen"), bounds));
  ASSERT_EQ(answers.size(), queries.size());
  const auto lines = split(file.content, "\r\n");

  for (std::size_t i = 0; i < queries.size(); ++i) {
    const BenchmarkQuery& query = queries[i];
    if (query.length == 0 && query.start != query.goal) {
      ASSERT_EQ(answers[i].find("cells"), std::string_view::npos) << query.line;
      continue;
    }
    ASSERT_TRUE(answers[i].starts_with(R"({"status": "found")")) << query.line;
    const auto [cost, cells] = read_answer(answers[i]);
    ASSERT_EQ(std::pair(cells.front(), cells.back()), std::pair(query.start, query.goal));
    ASSERT_NEAR(legal_length(std::span(lines).subspan(4), cells).value_or(-1), cost, 1e-7)
        << query.line;
    ASSERT_TRUE(matches_stated_length(cost, query.length)) << query.line << ": " << cost;
  }
}

TEST(RealMaps, EveryRowOfEveryScenarioGetsALegalPathOfItsStatedLength) {
  const auto maps = corpus_files("movingai", ".map");
  if (maps.empty()) GTEST_SKIP() << "no corpus of real maps; PROWL_CORPUS names one";
  for (const auto& map : maps) {
    SCOPED_TRACE(map);
    check_every_row(map);
  }
}

TEST(RealMaps, TheIndexGivesTheSameLengths) {
  const auto maps = corpus_files("movingai", ".map");
  if (maps.empty()) GTEST_SKIP() << "no corpus of real maps; PROWL_CORPUS names one";
  constexpr std::int64_t kMostCells = 600'000;  // the larger take too long under sanitizers
  Pathfinder pathfinder;
  for (const auto& map : maps) {
    const File file = load(map);
    const auto grid = std::make_shared<Grid>(must(Grid::create(must(read_moving_ai_map(file)))));
    if (grid->bounds().area() > kMostCells) continue;
    const auto feet = std::make_shared<const MoverLayer>(grid, Mover());
    const FittedIndex index(
        std::make_shared<PathIndex>(PathIndex::build(feet, 20U << 20U, pathfinder.meter())),
        feet->mover());
    const auto lines = split(file.content, "\r\n");
    const auto rows = must(read_moving_ai_queries(load(map.string() + ".scen"), grid->bounds()));
    for (std::size_t i = 0; i < rows.size(); i += 5) {
      const Path path =
          must(pathfinder.find(feet->mover(), {rows[i].start, {{rows[i].goal}}}, &index));
      if (rows[i].length == 0) continue;
      SCOPED_TRACE(fmt::format("{}.scen:{}", map.string(), rows[i].line));
      constexpr int kNear = 48;  // a search may be tried first
      ASSERT_TRUE(path.algorithm == Algorithm::index ||
                  grid->steps_between(rows[i].start, rows[i].goal) <= kNear);
      ASSERT_NEAR(legal_length(std::span(lines).subspan(4), path.cells).value_or(-1),
                  to_steps(path.cost), 1e-6);
      ASSERT_TRUE(matches_stated_length(to_steps(path.cost), rows[i].length));
    }
  }
}

}  // namespace
}  // namespace prowl
