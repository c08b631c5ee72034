#include <gmock/gmock.h>

#include "grid/layer/mover_layer.h"
#include "path/twin.h"
#include "support/drawing.h"

namespace prowl {
namespace {

TEST(LimitedLinks, OpenToAnyOneOfTheirTagsOrFactions) {
  Drawing drawing("A#B");
  drawing.spec.links = {
      {"door", drawing['A'], drawing['B'], 1, false, true, {"Key", "pick"}, {"guards"}}};
  const Grid grid = drawing.grid();
  const auto can_pass = [&](const Mover& mover) {
    const PathQuery query{.start = drawing['A'], .goals = {{drawing['B']}}, .mover = mover};
    return must(Pathfinder().find(grid, query)).status == PathStatus::found;
  };
  EXPECT_FALSE(can_pass({}));
  EXPECT_FALSE(can_pass({.tags = {"guards"}, .faction = "key"}));
  EXPECT_TRUE(can_pass({.tags = {"hat", "KEY"}}));
  EXPECT_TRUE(can_pass({.faction = "guards"}));
  EXPECT_EQ(must(MoverGrid::create(grid, {.tags = {"hat"}, .faction = "orcs"})).essentials(),
            Mover());
}

TEST(LimitedLinks, HaveALimitOnTheirNames) {
  Drawing drawing("A#B");
  Link link{"door", drawing['A'], drawing['B']};
  link.tags.assign(17, "key");
  EXPECT_THAT(message_of(drawing.grid().edited({.links = {link}})),
              testing::HasSubstr("links[0]: tags and factions"));
  link.tags.assign(16, std::string(kMaxNameBytes, 'k'));
  Result<Grid> grid = drawing.grid();
  int added = 0;
  for (; grid && added < 200; ++added) {
    link.name = std::to_string(added);
    grid = grid->edited({.links = {link}});
  }
  EXPECT_EQ(added, 123);
  EXPECT_THAT(message_of(grid), testing::HasSubstr("bytes of tags and factions"));
}

/// Limits some of them to a key, which the mover may have, and some to a crown, which it has not.
void limit_some(Random& random, std::vector<Link>& links) {
  for (Link& link : links) {
    link.tags.clear();
    if (!one_in(random, 3)) link.tags = {one_in(random, 2) ? "key" : "crown"};
  }
}

Grid with_others_links_shut(const Grid& grid, const Mover& mover) {
  GridSpec spec = grid.spec();
  for (Link& link : spec.links) {
    link.enabled &= link.tags.empty() || link.tags == mover.tags;
    link.tags.clear();
  }
  return must(Grid::create(spec));
}

void expect_same_answers(Random& random, const Grid& grid, const Mover& mover,
                         const std::shared_ptr<const PathIndex>& index) {
  const Grid plain = with_others_links_shut(grid, mover);
  const MoverLayer layer(std::make_shared<const Grid>(grid), mover);
  const FittedIndex fitted(index, layer.mover());
  Pathfinder pathfinder;
  for (int round = 0; round < 12; ++round) {
    PathQuery query{.start = random_open_cell(random, grid),
                    .goals = random_goals(random, grid),
                    .algorithm = round % 4 == 3 ? Algorithm::astar : Algorithm::automatic,
                    .mover = mover,
                    .partial = one_in(random, 3),
                    .fewest_turns = one_in(random, 6)};
    if (one_in(random, 4)) query.max_cost = between(random, 1, 30);
    SCOPED_TRACE(describe(query));
    const Path path =
        must(pathfinder.find(layer.mover(), query, round % 2 == 0 ? &fitted : nullptr));
    const Path wanted = must(pathfinder.find(plain, query));
    ASSERT_EQ(path.status == PathStatus::found, wanted.status == PathStatus::found);
    if (path.status == PathStatus::found) {
      EXPECT_EQ(path.cost, wanted.cost);
    }
    for (const LinkTaken& taken : path.links)
      EXPECT_TRUE(std::ranges::find(plain.links(), taken.name, &Link::name)->enabled);
  }
}

TEST(LimitedLinks, AreToOthersAsIfTheyWereShutEvenByAnIndexFromBeforeAnEdit) {
  for_all(120, [](Random& random, int size) {
    GridSpec spec = random_spec(random, size, {.links = true});
    limit_some(random, spec.links);
    const Grid grid = must(Grid::create(spec));
    Mover mover = random_mover(random, grid);
    if (one_in(random, 2)) mover.tags = {"key"};
    const auto kind = one_in(random, 2) ? PathIndex::Kind::hub_labels : PathIndex::Kind::hierarchy;
    const auto index = index_of(grid, mover, kind);
    SCOPED_TRACE(describe(grid));
    expect_same_answers(random, grid, mover, index);

    GridEdit edit{.links = spec.links};
    edit.links.resize(std::min<std::size_t>(edit.links.size(), 2));
    limit_some(random, edit.links);
    if (edit.size() > 0) expect_same_answers(random, must(grid.edited(edit)), mover, index);
  });
}

}  // namespace
}  // namespace prowl
