#include <gmock/gmock.h>
#include <zlib.h>

#include "maps/image.h"
#include "maps/samples.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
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

}  // namespace
}  // namespace prowl
