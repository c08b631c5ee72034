#include <gmock/gmock.h>

#include "support/drawing.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

void expect_same_links(const Grid& grid, const PlainGrid& plain) {
  ASSERT_EQ(grid.spec().links, plain.spec().links);
  std::multiset<std::tuple<Cell, Cell, std::string>> expected;
  for (const Link& link : plain.spec().links) {
    if (link.enabled) expected.emplace(link.from, link.to, link.name);
    if (link.enabled && !link.one_way) expected.emplace(link.to, link.from, link.name);
  }
  decltype(expected) out;
  decltype(expected) in;
  grid.bounds().for_each([&](Cell cell) {
    for (const LinkStep& step : grid.links_from(cell)) {
      out.emplace(cell, step.to, grid.link_of(step).name);
    }
    for (const LinkStep& step : grid.links_into(cell)) {
      in.emplace(step.from, cell, grid.link_of(step).name);
    }
  });
  ASSERT_EQ(out, expected);
  ASSERT_EQ(in, expected);
}

void expect_exact_regions(const Grid& grid, const PlainGrid& plain) {
  std::map<Cell, std::vector<Cell>> joined;
  grid.bounds().for_each([&](Cell cell) {
    if (!plain.is_open(cell)) return;
    joined[cell].push_back(cell);
    for (const PlainGrid::Way& way : plain.ways_from(cell)) {
      ASSERT_EQ(grid.region(cell), grid.region(way.to)) << cell;
      joined[cell].push_back(way.to);
      joined[way.to].push_back(cell);
    }
  });
  std::uint32_t count = 0;
  for (; !joined.empty(); ++count) {
    for (std::vector<Cell> pending = {joined.begin()->first}; !pending.empty();) {
      const auto entry = joined.extract(pending.back());
      pending.pop_back();
      if (entry) pending.insert(pending.end(), entry.mapped().begin(), entry.mapped().end());
    }
  }
  ASSERT_EQ(grid.region_count(), count);
}

TEST(Links, LookupsAndRegionsMatchThePlainRulesThroughEdits) {
  for_all(150, [](Random& random, int size) {
    const GridSpec spec = random_spec(random, size * 2 / 3, {.links = true});
    Grid grid = must(Grid::create(spec));
    PlainGrid plain(spec);
    for (int edits = 0; edits < 4; ++edits) {
      SCOPED_TRACE(describe(grid));
      expect_same_links(grid, plain);
      expect_exact_regions(grid, plain);
      const GridEdit edit = random_edit(random, grid, {.links = true});
      grid = must(grid.edited(edit));
      plain.apply(edit);
    }
    expect_same_links(must(Grid::create(grid.spec())), plain);
  });
}

TEST(Links, WallingUpAnEndPartsTheRegionsAndCopiesNoLink) {
  Drawing drawing(".A#B.");
  drawing.spec.links = {{"door", drawing['A'], drawing['B']}};
  const Grid before = drawing.grid();
  const Grid after = must(before.edited(paint({drawing['B']}, "wall")));
  EXPECT_EQ(std::pair(before.region_count(), after.region_count()), std::pair(1U, 2U));
  EXPECT_EQ(before.links().data(), after.links().data());
}

TEST(Links, ABadOneNamesItsField) {
  const Grid grid = Drawing("...").grid();
  const auto adding = [&](std::vector<Link> links) {
    return message_of(grid.edited({.links = std::move(links)}));
  };
  EXPECT_EQ(adding({{"a", {0, 0}, {3, 0}}}),
            "links[0]: to: (3,0) is off the map, which runs from (0,0) to (2,0)");
  EXPECT_EQ(adding({{"a", {0, 0}, {2, 0}, 0}}),
            "links[0]: cost: 0 is outside the range 0.01 to 10000");
  EXPECT_EQ(adding({{"a", {1, 0}, {1, 0}}}),
            "links[0]: both ends are (1,0); a link joins two cells");
  EXPECT_EQ(adding({{"a", {0, 0}, {2, 0}}, {"a", {0, 0}, {1, 0}}}),
            "links[1]: \"a\" is defined twice");
  EXPECT_EQ(message_of(grid.edited({.remove_links = {"a"}})),
            "remove_links[0]: there is no link \"a\"");
  EXPECT_EQ(message_of(grid.edited({.switch_links = {{"a"}}})),
            "switch_links[0]: there is no link \"a\"");

  GridEdit many;
  for (std::size_t i = 0; i < kMaxLinks; ++i) {
    many.links.push_back({std::to_string(i), {0, 0}, {2, 0}});
  }
  EXPECT_EQ(message_of(must(grid.edited(many)).edited({.links = {{"a", {0, 0}, {2, 0}}}})),
            "links: 10001 are past the limit of 10000");
}

}  // namespace
}  // namespace prowl
