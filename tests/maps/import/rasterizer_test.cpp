// Holds the reader to Tiled's own drawing. Each tile's picture is opaque just where it blocks, so a
// cell is blocked if and only if `tmxrasterizer` paints its centre.
#include <filesystem>

#include <gmock/gmock.h>

#include "maps/image.h"
#include "maps/samples.h"
#include "support/corpus.h"
#include "support/program.h"
#include "support/property.h"

namespace prowl {
namespace {

constexpr const char* kRasterizer = "/usr/bin/tmxrasterizer";
constexpr int kCellPixels = 16;
constexpr int kSideCells = 40;
constexpr int kTilesets = 6;

/// A tileset of one tile, which blocks by a hitbox or as a whole.
std::string random_tileset(int gid, Random& random, const ScratchFolder& folder) {
  Image image{between(random, 34, 70), between(random, 34, 70)};
  Rect solid{{}, image.width, image.height};
  std::string mark = properties({"solid=true"});
  if (!one_in(random, 3)) {
    solid = {{between(random, 0, 14), between(random, 0, 14)},
             between(random, 8, 20),
             between(random, 8, 20)};
    mark = fmt::format(
        R"(<objectgroup><object id="1" x="{}" y="{}" width="{}" height="{}"/></objectgroup>)",
        solid.origin.x, solid.origin.y, solid.width, solid.height);
  }
  Rect{{}, image.width, image.height}.for_each([&](Cell pixel) {
    image.pixels.push_back(solid.contains(pixel) ? Color{} : Color{0, 0, 0, 0});
  });
  folder.write(fmt::format("{}.png", gid), must(encode_png(image)));
  const auto alignments = std::to_array({"unspecified", "topleft", "center", "bottom", "right"});
  const char* alignment = alignments[random.below(alignments.size())];
  const Cell offset{between(random, -20, 20), between(random, -20, 20)};
  return fmt::format(
      R"(<tileset firstgid="{0}" name="t{0}" tilewidth="{1}" tileheight="{2}" tilecount="1" columns="0" objectalignment="{3}">)"
      R"(<tileoffset x="{4}" y="{5}"/><tile id="0"><image source="{0}.png" width="{1}" height="{2}"/>{6}</tile></tileset>)",
      gid, image.width, image.height, alignment, offset.x, offset.y, mark);
}

std::string random_picture_map(Random& random, const ScratchFolder& folder) {
  std::string body;
  for (int gid = 1; gid <= kTilesets; ++gid) body += random_tileset(gid, random, folder);
  const auto random_gid = [&](std::uint32_t flips) {
    const std::uint32_t tile = 1 + random.below(kTilesets);
    return tile | (static_cast<std::uint32_t>(random.next()) & flips);
  };
  std::string tiles;
  for (int i = 0; i < kSideCells * kSideCells; ++i) {
    tiles +=
        fmt::format("{}{}", i == 0 ? "" : ",", one_in(random, 60) ? random_gid(0xE000'0000) : 0);
  }
  std::string things;
  for (int id = 1; id <= 20; ++id) {
    const std::array<std::int64_t, 6> numbers = {
        random_gid(0xC000'0000), between(random, 0, 640),
        between(random, 0, 640), between(random, 20, 90),
        between(random, 20, 90), one_in(random, 2) ? 0 : between(random, 0, 359)};
    things += fmt::format(
        R"(<object id="{}" gid="{}" x="{}" y="{}" width="{}" height="{}" rotation="{}"/>)", id,
        numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]);
  }
  // Offsets to the right and down only, which leave the picture's top left corner where it is.
  const Cell offset{between(random, 0, 30), between(random, 0, 30)};
  body += fmt::format(
      R"(<group offsetx="{0}"><layer width="{2}" height="{2}" offsety="{1}"><data encoding="csv">{3}</data></layer>)"
      R"(<objectgroup offsety="{0}">{4}</objectgroup></group>)",
      offset.x, offset.y, kSideCells, tiles, things);
  return tmx(kSideCells, kSideCells, body,
             R"(version="1.8" orientation="orthogonal" tilewidth="16" tileheight="16")");
}

Image rasterize(const ScratchFolder& folder, int scale) {
  const Exit exit =
      Program(Tool({"/usr/bin/env", "QT_QPA_PLATFORM=offscreen", kRasterizer, "--no-smoothing",
                    "--scale", std::to_string(scale), folder.path("a.tmx"), folder.path("a.png")}))
          .wait();
  EXPECT_EQ(exit.code, 0) << exit;
  return must(decode_png(load(folder.path("a.png")).content));
}

/// None where an outline passes within two pixels of the cell's centre, since rounding decides.
std::optional<bool> is_painted(const Image& image, int scale, Cell cell) {
  const int side = kCellPixels * scale;
  const Rect middle{{(cell.x * side) + (side / 2) - 2, (cell.y * side) + (side / 2) - 2}, 4, 4};
  int painted = 0;
  middle.for_each([&](Cell pixel) {
    painted += image.pixels[(pixel.y * image.width) + pixel.x].alpha > 127 ? 1 : 0;
  });
  return painted == 0 || painted == middle.area() ? std::optional(painted != 0) : std::nullopt;
}

TEST(WhereItIsDrawn, WhatBlocksIsWhatTiledPaints) {
  if (!std::filesystem::exists(kRasterizer)) GTEST_SKIP() << "Tiled is not installed";
  for_all(8, [](Random& random, int /*size*/) {
    const ScratchFolder folder;
    const std::string map = random_picture_map(random, folder);
    folder.write("a.tmx", map);
    const Image image = rasterize(folder, 1);
    const GridSpec grid = must(read_file("a.tmx", map, {"centres"})).grid;
    std::array<int, 2> compared{};
    grid.bounds.for_each([&](Cell cell) {
      constexpr int kCloseUp = 5;
      const bool blocks = grid.cells[grid.bounds.number_of(cell)] != kFloor;
      std::optional<bool> painted = is_painted(image, 1, cell);
      // A gap between two shapes may be too thin to show at first.
      if (painted == true && !blocks)
        painted = is_painted(rasterize(folder, kCloseUp), kCloseUp, cell);
      if (!painted) return;
      ++compared[*painted ? 1 : 0];
      EXPECT_EQ(blocks, *painted) << cell;
    });
    EXPECT_GT(std::ranges::min(compared), 10);
  });
}

}  // namespace
}  // namespace prowl
