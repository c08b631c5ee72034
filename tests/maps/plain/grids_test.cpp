#include <gmock/gmock.h>
#include <zlib.h>

#include "maps/image.h"
#include "maps/samples.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(Csv, EveryTileBlocksButTheEmptyOne) {
  EXPECT_EQ(drawn(read_file("a.csv", "0,1\n7,0\n")), ".#/#.");
  const Map exported = must(read_file("a.csv", "-1,0,-2147483645\n"));
  EXPECT_EQ(drawn(exported.grid), ".##");
  EXPECT_EQ(exported.collision_rule, "every tile but -1");
  EXPECT_THAT(exported.warnings, ElementsAre(HasSubstr("only tile -1 is taken as open")));
  EXPECT_THAT(must(read_file("a.csv", "0,0")).warnings,
              ElementsAre(HasSubstr("nothing is blocked")));
  EXPECT_THAT(must(read_file("a.csv", "3,4")).warnings,
              ElementsAre(HasSubstr("every cell is blocked")));
}

TEST(Csv, TheRuleCanNameTheTilesThatBlock) {
  EXPECT_EQ(drawn(read_file("a.csv", "-1,0,1,5,9,10,-2147483643", {"tiles:-1,1,5-9"})), "#.###.#");
  EXPECT_EQ(drawn(read_file("a.csv", "0,1", {"none"})), "..");
  EXPECT_THAT(drawn(read_file("a.csv", "0,1", {"tiles:4"})),
              HasSubstr("the map's tiles are: 0, 1"));
}

TEST(Csv, ItReadsTheSameHoweverItWasSaved) {
  for (const char* text : {"0;1\r\n1;0\r\n\r\n", "\uFEFF0, 1,\n1, 0", "0\t1\n1\t0\n",
                           " 0  1\n 1  0\n", "sep=;\n\"0\";\"1\";;\n1.0;0.0;;\n;;;\n"}) {
    EXPECT_EQ(drawn(read_file("A.CSV", text)), ".#/#.") << text;
  }
}

TEST(Csv, AnErrorNamesThePlaceAndTheCause) {
  EXPECT_EQ(drawn(read_file("a.csv", "0,0,0\n0,0\n")),
            "a.csv:2: this row has 2 cells, but the first has 3");
  for (const char* text : {"0,0,0\n0,x,0", "0,0,0\n0,,0", "0;0;0\n0;1,5;0", "0,0,0\n0,-2,0"}) {
    EXPECT_THAT(drawn(read_file("a.csv", text)), StartsWith("a.csv:2: column 2: ")) << text;
  }
  EXPECT_THAT(drawn(read_file("a.csv", "0\n\n0")), StartsWith("a.csv:3: a blank line"));
  EXPECT_EQ(drawn(read_file("a.csv", "\n")), "a.csv: the map has no rows");
  std::string wide;
  for (int i = 0; i <= kMaxSide; ++i) wide += "0,";
  EXPECT_EQ(read_file("a.csv", wide).error().code, Code::resource_exhausted);
}

std::string big_endian(std::uint64_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

/// A grey picture, where each of `rows` starts with a zero byte.
std::string grey_png(int width, int height, char bits, const std::string& rows) {
  uLongf size = compressBound(rows.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(rows.data()), rows.size());
  return "\x89PNG\r\n\x1A\n" +
         chunk("IHDR", big_endian(width) + big_endian(height) + bits + std::string(4, '\0')) +
         chunk("tEXt", "a comment") + chunk("IDAT", packed.substr(0, size)) + chunk("IEND", "");
}

TEST(PngMask, DarkPixelsBlockUnlessTheRuleSaysOtherwise) {
  const std::string png =
      must(encode_png({4, 1, {{0, 0, 0}, {255, 255, 255}, {255, 0, 0}, {0, 0, 0, 0}}}));
  EXPECT_EQ(drawn(read_file("A.PNG", png)), "#.#.");
  EXPECT_EQ(must(read_file("a.png", png)).collision_rule, "dark pixels");
  EXPECT_EQ(drawn(read_file("a.png", png, {"light"})), ".#..");
  EXPECT_EQ(drawn(read_file("a.png", png, {"dark", "empty"})), "#.##");
}

TEST(PngMask, MidGreyIsTheSameAtEveryDepth) {
  EXPECT_EQ(drawn(read_file("a.png", grey_png(2, 1, 1, {'\0', '\x40'}))), "#.");
  EXPECT_EQ(drawn(read_file("a.png", grey_png(2, 1, 8, {'\0', '\x7F', '\x80'}))), "#.");
  EXPECT_EQ(drawn(read_file("a.png", grey_png(2, 1, 16, {'\0', '\x7F', '\0', '\x81', '\0'}))),
            "#.");
}

TEST(PngMask, ADamagedOrOversizedPictureIsRefused) {
  const std::string png = grey_png(2, 1, 8, std::string(3, '\0'));
  EXPECT_EQ(drawn(read_file("a.png", "GIF89a")), "a.png: this is not a PNG file");
  EXPECT_THAT(drawn(read_file("a.png", png.substr(0, png.size() - 20))),
              StartsWith("a.png: the picture is damaged"));
  EXPECT_THAT(drawn(read_file("a.png", grey_png(2, 9, 8, std::string(3, '\0')))),
              HasSubstr("Not enough image data"));
  EXPECT_THAT(drawn(read_file("a.png", grey_png(2, 1, 8, std::string(99'999, '\0')))),
              HasSubstr("Too much image data"));
  EXPECT_EQ(read_file("a.png", grey_png(60'000, 60'000, 8, "")).error().code,
            Code::resource_exhausted);
}

TEST(PlainGrids, TheyAreReadAsPeopleWriteThem) {
  for (const char* text : {"010\n100\n", "0,1,0\n1,0,0", "0 1 0\r\n1 0 0\r\n", "0\t1\t0\n1\t0\t0\n",
                           "0.0e+00 1.0e+00 0.0e+00\n1.0e+00 0.0e+00 0.0e+00\n"}) {
    const Map map = must(read_file("a.txt", text));
    EXPECT_EQ(drawn(map.grid), ".#./#..") << text;
    EXPECT_THAT(map.warnings, IsEmpty());
  }
  EXPECT_EQ(drawn(read_file("a.csv", "0.000e+00,1.000e+00\n")), ".#");
  EXPECT_THAT(drawn(read_file("a.csv", "0,1.5e+00\n")), HasSubstr("is not a tile number"));
  EXPECT_EQ(drawn(read_file("a.csv", "0,1,2", {"auto and not tiles:2"})), ".#.");
}

TEST(PlainGrids, AOneAmongDotsMayBeAWall) {
  const Map map = must(read_file("a.txt", "1.1\n"));
  EXPECT_EQ(drawn(map.grid), "...");
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("in 2 cells")));
  EXPECT_EQ(drawn(read_file("a.txt", "1.1\n", offered_terms(map.warnings.at(0)))), "#.#");
}

TEST(PlainGrids, ALegendGivesOtherCharactersAMeaning) {
  const Map map = must(read_file("a.txt", "\u2588X=m\n P ~\n\u2588\n",
                                 {"legend:\u2588X=wall", "legend:==Water", "legend:m=mud:2.5",
                                  "legend:P=@start", "legend: =floor"}));
  EXPECT_EQ(drawn(map.grid), "##~./...~/#...");
  EXPECT_EQ(map.grid.terrains[map.grid.cells[3]], (Terrain{"mud", 2.5}));
  EXPECT_THAT(map.places, ElementsAre(Place{"start", "", PlaceKind::point, {{1, 1}}, {{{1, 1}}}}));
  EXPECT_EQ(drawn(read_file("a.txt", "012", {"legend:2=water"})), ".#~");
  EXPECT_THAT(drawn(read_file("a.txt", "X", {"legend:X=wal"})),
              HasSubstr("\"wal\" is not wall, floor"));
  EXPECT_THAT(drawn(read_file("a.txt", "X", {"legend:X"})), HasSubstr("as in legend:XO=wall"));
}

TEST(PlainGrids, TheErrorForOtherCharactersOffersALegend) {
  for (const char* text : {"111\n1P.\n", "XXX\nX @\n", "###\n#ab\n"}) {
    const std::string message = message_of(read_file("a.txt", text));
    EXPECT_EQ(drawn(read_file("a.txt", text, offered_terms(message))), "###/#..") << message;
  }
}

TEST(PlainGrids, StationsAreOpen) {
  EXPECT_THAT(terrain_names(must(read_file("a.map", "height 1\nwidth 4\nmap\n.ES@")).grid),
              ElementsAre("floor", "endpoint", "station", "wall"));
}

TEST(PlainGrids, EmptyFieldsAreKeptOrReported) {
  const Map top = must(read_file("a.csv", ",,\n0,1,0\n,,\n1,0,0\n"));
  EXPECT_EQ(drawn(top.grid), ".../.#./.../#..");
  EXPECT_THAT(top.warnings, ElementsAre(HasSubstr("keeps 2 rows")));
  const Map end = must(read_file("a.csv", "0,1,\n1,0,\n,,\n"));
  EXPECT_EQ(drawn(end.grid), ".#/#.");
  EXPECT_THAT(end.warnings, ElementsAre(HasSubstr("1 empty column and 1 empty row")));
  EXPECT_EQ(drawn(read_file("a.csv", "0,1,\n1,0,\n,,\n", offered_terms(end.warnings.at(0)))),
            ".#./#../...");
  EXPECT_THAT(must(read_file("a.csv", "0,1,\n1,0\n")).warnings, IsEmpty());
}

}  // namespace
}  // namespace prowl
