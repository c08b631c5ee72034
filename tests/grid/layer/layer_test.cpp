#include <gmock/gmock.h>

#include "grid/layer/mover_layer.h"
#include "support/drawing.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

/// Holds a layer to the mover that works each cell out alone, which the plain rules hold in turn.
void expect_same_steps(const MoverGrid& layered, const MoverGrid& alone) {
  const Grid& grid = alone.grid();
  const auto region_of = [&](Cell cell) {
    return layered.regions()->of(cell - grid.bounds().origin);
  };
  std::map<Cell, std::vector<Cell>> joined;
  grid.bounds().for_each([&](Cell cell) {
    ASSERT_EQ(layered.fits(cell), alone.fits(cell)) << cell;
    ASSERT_EQ(region_of(cell) != kNoRegion, alone.fits(cell)) << cell;
    if (!alone.fits(cell)) return;
    ASSERT_EQ(layered.layer()->moves(cell - grid.bounds().origin).bits,
              alone.moves_among(cell, [&](Cell next) { return alone.fits(next); }).bits)
        << cell;
    joined[cell].push_back(cell);
    const auto join = [&](Cell next) {
      ASSERT_EQ(region_of(cell), region_of(next)) << cell;
      joined[cell].push_back(next);
      joined[next].push_back(cell);
    };
    for (const Direction direction : grid.directions()) {
      const Cell next = grid.neighbor(cell, direction);
      ASSERT_EQ(layered.moves_into(cell).has(direction),
                layered.fits(next) && layered.moves(next).has(opposite(direction)))
          << cell;
      if (layered.moves(cell).has(direction)) join(next);
    }
    for (const LinkStep& link : grid.links_from(cell)) {
      if (alone.fits(link.to)) join(link.to);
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
  ASSERT_EQ(layered.regions()->count(), count);
}

TEST(Layer, ItHasEachMoversStepsAndRegionsThroughEdits) {
  for_all(80, [](Random& random, int size) {
    constexpr Variety kAll{.links = true};
    const bool is_roomy = one_in(random, 10);
    GridSpec spec = is_roomy ? roomy_spec(random, kAll) : random_spec(random, size, kAll);
    spec.edges.resize(spec.edges.size() / 8);
    auto grid = std::make_shared<const Grid>(must(Grid::create(spec)));
    Mover mover = random_mover(random, *grid);
    if (one_in(random, 3)) mover.size = between(random, 2, is_roomy ? 6 : 3);
    auto layer = std::make_shared<MoverLayer>(grid, mover);
    for (int edits = 0; edits < 2; ++edits) {
      grid = std::make_shared<const Grid>(must(grid->edited(random_edit(random, *grid, kAll))));
      layer = std::make_shared<MoverLayer>(grid, mover, layer.get());
    }
    SCOPED_TRACE(fmt::format("size {} on {}", mover.size, describe(*grid)));
    expect_same_steps(layer->mover(), must(MoverGrid::create(*grid, mover)));
  });
}

TEST(Layer, TheLargestBodyFitsAsItShouldAcrossTheCornerOfFourChunks) {
  for (const Topology& topology : all_topologies()) {
    GridSpec spec{.bounds = {{-3, 4}, 110, 110},
                  .topology = topology,
                  .cells = std::vector<TerrainId>(12'100)};
    spec.cells[spec.bounds.number_of({62, 68})] = kWall;
    const auto grid = std::make_shared<const Grid>(must(Grid::create(spec)));
    const Mover giant{.size = kMaxMoverSize};
    const MoverLayer layer(grid, giant);
    const MoverGrid alone = must(MoverGrid::create(*grid, giant));
    for (int i = 0; i < 110; ++i) {
      for (const Cell cell : {Cell{60, 4 + i}, Cell{61, 4 + i}, Cell{i - 3, 67}, Cell{i - 3, 68}}) {
        ASSERT_EQ(layer.mover().fits(cell), alone.fits(cell)) << cell;
      }
    }
  }
}

TEST(Layer, ASwimmersSharesEveryChunkThatHasNoWater) {
  const auto grid = std::make_shared<const Grid>(
      must(must(Grid::create({.bounds = {{}, 256, 256}, .cells = std::vector<TerrainId>(65'536)}))
               .edited(paint({{100, 100}}, "water"))));
  EXPECT_EQ(MoverLayer(grid, {{{"water"}}}).bytes(), Layer::kBytesPerChunk);
  EXPECT_EQ(MoverLayer(grid, {{{"floor5", 1}}}).bytes(), 0U);
}

TEST(Layer, AnEditIsListedOnlyWhereItChangesSomething) {
  const Grid before =
      must(must(Grid::create({.bounds = {{}, 256, 256}, .cells = std::vector<TerrainId>(65'536)}))
               .edited(paint({{100, 100}}, "water")));
  const auto areas = [&](const GridEdit& edit) {
    std::vector<Rect> changed;
    for (const GridChange& change : must(before.edited(edit)).changes_since(before))
      changed.push_back(change.area);
    return changed;
  };
  EXPECT_THAT(areas({.paints = {{before.bounds(), "floor"}}}),
              testing::ElementsAre(Rect{{100, 100}}));
  EXPECT_THAT(areas({.terrains = {{"water"}}}), testing::ElementsAre(Rect{{64, 64}, 64, 64}));
  EXPECT_THAT(areas({.terrains = {{"lava"}}}), testing::IsEmpty());
}

}  // namespace
}  // namespace prowl
