#include <map>

#include <absl/strings/escaping.h>
#include <gmock/gmock.h>
#include <zlib.h>
#include <zstd.h>

#include "maps/samples.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string bytes_of(const std::vector<std::uint32_t>& gids) {
  return {reinterpret_cast<const char*>(gids.data()), gids.size() * 4};
}

std::string compressed(std::string bytes, std::string_view method) {
  if (method.empty()) return bytes;
  std::string out((bytes.size() / 100) + 200, '\0');
  if (method == "zstd") {
    return out.substr(0, ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1));
  }
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = reinterpret_cast<Bytef*>(out.data()),
                  .avail_out = static_cast<uInt>(out.size())};
  deflateInit2(&stream, 1, Z_DEFLATED, method == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return out.substr(0, stream.total_out);
}

std::string packed_layer(const std::string& bytes, std::string_view method) {
  return fmt::format(
      R"(<layer name="Collision"><data encoding="base64" compression="{}">{}  {}{}</data></layer>)",
      method, "\r\n", absl::Base64Escape(bytes), "\n ");
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

constexpr auto kMethods = {"", "zlib", "gzip", "zstd"};

constexpr const char* kXmlTileset = R"(<tileset name="t"><tile id="1"><properties>
  <property name="collides" type="bool" value="true"/></properties></tile></tileset>)";
constexpr const char* kJsonTileset = R"({"type": "tileset", "name": "t", "tiles": [
  {"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]}]})";

TEST(TiledFiles, EveryEncodingAndCompressionReadsTheSame) {
  EXPECT_EQ(drawn(read_tmx(3, 2, layer("Collision", "\n0,7,0,\n0,0,7\n"))), ".#./..#");
  EXPECT_EQ(drawn(read_tmx(3, 2, R"(<layer name="Collision"><data>
    <tile/><tile gid="7"/><tile gid="0"/><tile/><tile/><tile gid="7"/></data></layer>)")),
            ".#./..#");
  EXPECT_EQ(drawn(read_file("a.json", tmj(3, 2, R"("layers": [
    {"type": "tilelayer", "name": "Collision", "data": [0,7,0,0,0,7]}])"))),
            ".#./..#");
  for (const char* method : kMethods) {
    const std::string bytes = compressed(bytes_of({0, 7, 0, 0, 0, 7}), method);
    EXPECT_EQ(drawn(read_tmx(3, 2, packed_layer(bytes, method))), ".#./..#") << method;
    const std::string layers = fmt::format(
        R"("layers": [{{"data": "{}", "name": "Collision", "type": "tilelayer",
           "encoding": "base64", "compression": "{}"}}])",
        absl::Base64Escape(bytes), method);
    EXPECT_EQ(drawn(read_file("a.tmj", tmj(3, 2, layers))), ".#./..#") << method;
  }
}

TEST(TiledFiles, TheOrientationGivesTheTopology) {
  const auto topology = [](std::string_view attributes) {
    const std::string layout = fmt::format(R"(tilewidth="8" tileheight="8" {})", attributes);
    return must(read_file("a.tmx", tmx(1, 1, "", layout))).grid.topology;
  };
  EXPECT_EQ(topology(R"(orientation="orthogonal")"), Topology(Shape::square));
  EXPECT_EQ(topology(R"(orientation="isometric")"), Topology(Shape::isometric));
  for (const auto& [name, shape] :
       {std::pair("staggered", Shape::staggered), std::pair("hexagonal", Shape::hex)}) {
    const auto shifted = [&](const char* axis, const char* index) {
      return topology(
          fmt::format(R"(orientation="{}" staggeraxis="{}" staggerindex="{}")", name, axis, index));
    };
    EXPECT_EQ(shifted("y", "odd"), Topology(shape, Stagger::odd_rows));
    EXPECT_EQ(shifted("y", "even"), Topology(shape, Stagger::even_rows));
    EXPECT_EQ(shifted("x", "odd"), Topology(shape, Stagger::odd_columns));
    EXPECT_EQ(shifted("x", "even"), Topology(shape, Stagger::even_columns));
  }
  EXPECT_EQ(message_of(read_file("a.tmx", tmx(1, 1, "", R"(orientation="oblique")"))),
            "a.tmx:1: orientation: \"oblique\" is not one of: orthogonal, isometric, staggered, "
            "hexagonal");
}

TEST(TiledFiles, FlipFlagsDoNotChangeWhichTileItIs) {
  const std::string tiles = tileset({"", properties({"collides=true"})});
  EXPECT_EQ(drawn(read_tmx(6, 1,
                           tiles + layer("a",
                                         "2147483650,1073741826,536870914,268435458,"
                                         "4026531841,2147483648"))),
            "####..");
}

TEST(TiledFiles, AnInfiniteMapIsAsLargeAsItsChunks) {
  const std::string xml = tmx(99, 99, R"(<layer name="Collision"><data encoding="csv">
    <chunk x="-2" y="-1" width="2" height="1">1,0</chunk></data></layer>
    <layer name="b"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,1</chunk></data></layer>
    <layer name="unused"><data encoding="csv"/></layer>)",
                              std::string(kSquares) + R"( infinite="1")");
  const std::string json = tmj(99, 99, R"("infinite": true, "layers": [
    {"type": "tilelayer", "name": "Collision", "chunks": [{"x": -2, "y": -1, "width": 2, "height": 1, "data": [1,0]}]},
    {"type": "tilelayer", "name": "b", "chunks": [{"x": 0, "y": 0, "width": 2, "height": 1, "data": [1,1]}]},
    {"type": "tilelayer", "name": "unused", "width": 16, "height": 16, "chunks": []}])");
  for (const Map& map : {must(read_file("a.tmx", xml)), must(read_file("a.tmj", json))}) {
    EXPECT_EQ(map.grid.bounds, (Rect{{-2, -1}, 4, 2}));
    EXPECT_EQ(drawn(map.grid), "#.../....");
  }
}

TEST(TiledFiles, EitherSyntaxOfMapTakesEitherSyntaxOfTileset) {
  for (const File& set : {File{"sets/t.tsx", kXmlTileset}, File{"sets/t.tsj", kJsonTileset}}) {
    const File xml{"maps/a.tmx",
                   tmx(3, 1,
                       fmt::format(R"(<tileset firstgid="5" source="../{}"/>)", set.name) +
                           layer("a", "2,5,6"))};
    const File json{"maps/a.tmj",
                    tmj(3, 1,
                        fmt::format(R"("tilesets": [{{"firstgid": 5, "source": "..\/{}"}}],
        "layers": [{{"type": "tilelayer", "data": [2,5,6]}}])",
                                    set.name))};
    EXPECT_EQ(drawn(read_map(std::vector{xml, set})), "..#");
    EXPECT_EQ(drawn(read_map(std::vector{json, set})), "..#");
  }
}

TEST(TiledFiles, JsonFromBeforeListsOfPropertiesIsRead) {
  EXPECT_EQ(drawn(read_file("a.json", tmj(3, 1, R"(
    "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"collides": true}}, "tiles": {"1": {"terrain": [0,0,0,0]}}}],
    "layers": [{"type": "tilelayer", "data": [1,2,0]},
               {"type": "tilelayer", "data": [0,0,1], "properties": {"solid": "true"}}])"))),
            ".##");
}

TEST(TiledFiles, AFileIsFoundInAnotherCaseOrWithoutItsFolders) {
  const auto map = [](std::string_view sets) {
    return File{"m/a.tmx", tmx(2, 1, std::string(sets) + layer("a", "1,2"))};
  };
  const File one = map(R"(<tileset firstgid="1" source="..\sets\t.tsx"/>)");
  for (const char* name : {"sets/t.tsx", "./m/../SETS/T.TSX", "t.tsx"}) {
    EXPECT_EQ(drawn(read_map(std::vector<File>{one, {name, kXmlTileset}})), ".#") << name;
  }
  const File two =
      map(R"(<tileset firstgid="1" source="x/t.tsx"/><tileset firstgid="9" source="y/t.tsx"/>)");
  EXPECT_THAT(drawn(read_map(std::vector<File>{two, {"t.tsx", kXmlTileset}})),
              HasSubstr("\"m/y/t.tsx\" is missing"));
}

TEST(TiledFiles, AnObjectOverridesItsTemplate) {
  const File xml{"rock.tx", R"(<template><object name="rock" width="20" height="10">)" +
                                properties({"solid=true"}) + "</object></template>"};
  const File json{"rock.tj",
                  R"({"type": "template", "object": {"name": "rock", "width": 20, "height": 10,
      "properties": [{"name": "solid", "value": true}]}})"};
  for (const File& rock : {xml, json}) {
    const std::string body = fmt::format(R"(<object template="{0}" x="0" y="0"/>
        <object template="{0}" name="pebble" x="0" y="10" width="10"/>
        <object template="{0}" x="0" y="20">{1}</object>)",
                                         rock.name, properties({"solid=false"}));
    const Map map =
        must(read_map(std::vector<File>{{"a.tmx", tmx(3, 3, objects("o", body))}, rock}));
    EXPECT_EQ(drawn(map.grid), "##./#../...");
    EXPECT_EQ(map.places.at(0).name + map.places.at(1).name, "rockpebble");
  }
}

TEST(TiledFiles, GatheringTakesTheMapThenEachFileThatItNeedsOnce) {
  const std::map<std::string, std::string> disk = {
      {"./maps/a.tmx",
       tmx(2, 1,
           R"(<tileset firstgid="1" source="../sets/t.tsj"/>
          <tileset firstgid="9" name="inside"><image source="art.png"/></tileset>)" +
               objects(
                   "o",
                   R"(<object template="kit/tree.tx" x="10" y="10"/><object template="./kit/tree.tx" x="10" y="10"/>)"))},
      {"sets/t.tsj", R"({"type": "tileset", "image": "art.png"})"},
      {"maps/kit/tree.tx",
       R"(<template><tileset firstgid="1" source="trees.tsx"/><object gid="2" width="10" height="10"/></template>)"},
      {"maps/kit/trees.tsx", kXmlTileset}};
  std::vector<std::string> asked;
  const auto files =
      must(gather_map_files("./maps/a.tmx", [&](const std::string& path) -> Result<std::string> {
        asked.push_back(path);
        return disk.at(path);
      }));
  EXPECT_THAT(asked,
              ElementsAre("./maps/a.tmx", "sets/t.tsj", "maps/kit/tree.tx", "maps/kit/trees.tsx"));
  EXPECT_EQ(drawn(read_map(files)), ".#");
}

TEST(TiledFiles, GatheringSaysWhichLineWantedAFileAndAsksOnlyForTiledFiles) {
  const auto gather = [](std::string_view source) {
    return message_of(
        gather_map_files("a.tmx", [&](const std::string& path) -> Result<std::string> {
          if (path != "a.tmx") return failure(Code::not_found, "no such file");
          return tmx(1, 1, fmt::format(R"(<tileset firstgid="1" source="{}"/>)", source));
        }));
  };
  EXPECT_EQ(gather("t.tsx"), "a.tmx:2: tileset \"t.tsx\": no such file");
  EXPECT_THAT(gather("notes.txt"), HasSubstr("the name must end in .tsx"));
}

TEST(TiledFiles, ItReadsTheSameHoweverItWasSaved) {
  const std::string mark = "\xEF\xBB\xBF";
  EXPECT_EQ(drawn(read_file(
                "A.TMX", mark + tmx(2, 2, layer("COLLISION", "\r\n1;0;\r\n0;1\r\n")) + "\r\n\r\n")),
            "#./.#");
  EXPECT_EQ(
      drawn(read_file("A.JSON", mark +
                                    tmj(2, 1,
                                        "\"layers\":\r\n[{\"type\": \"tilelayer\", \"data\": [1,0],"
                                        R"("properties": [{"name": "SOLID", "value": "TRUE"}]}])") +
                                    "\r\n\r\n")),
      "#.");
}

TEST(TiledErrors, ALayerOfTheWrongLengthNamesThePlace) {
  EXPECT_EQ(drawn(read_tmx(3, 2, layer("a", "1,1,1,1"))),
            "a.tmx:2: layer \"a\": the data ends at cell (1,1), after 4 of the 6 tiles of 3x2");
  EXPECT_EQ(drawn(read_tmx(1, 1, layer("a", "1,1"))),
            "a.tmx:2: layer \"a\": the data runs past its declared size of 1x1");
  EXPECT_THAT(drawn(read_tmx(2, 1, layer("a", "1,x"))),
              StartsWith("a.tmx:2: layer \"a\": cell (1,0): \"x\" is not"));
  EXPECT_THAT(drawn(read_tmx(2, 1, layer("a", ""))), HasSubstr("after 0 of the 2 tiles"));
  EXPECT_THAT(
      drawn(read_file("a.tmj", tmj(2, 1, "\"layers\": [\n{\"name\": \"a\", \"data\": [1]}]"))),
      StartsWith("a.tmj:3: layer \"a\": the data ends at cell (1,0)"));
  EXPECT_EQ(drawn(read_file("a.tmj", tmj(1, 1, R"("layers": [{"data": [-4]}])"))),
            "a.tmj:2: data: \"-4\" is not a tile id");
}

TEST(TiledErrors, PackedDataMustBeWholeAndOfItsDeclaredSize) {
  for (const std::string_view method : kMethods) {
    const auto read = [&](const std::string& bytes) {
      return drawn(read_tmx(2, 2, packed_layer(bytes, method)));
    };
    EXPECT_THAT(read(compressed(std::string(1 << 20, '\0'), method)),
                HasSubstr("runs past its declared size of 2x2"));
    EXPECT_THAT(read(compressed(std::string(17, '\0'), method)), HasSubstr("runs past"));
    EXPECT_THAT(read(compressed(std::string(15, '\0'), method)), HasSubstr("ends at cell (1,1)"));
    if (method.empty()) continue;
    const std::string whole = compressed(bytes_of({1, 2, 3, 4}), method);
    EXPECT_THAT(read(whole.substr(0, whole.size() - 3)), HasSubstr("cut short")) << method;
    EXPECT_THAT(read("not what it claims to be"), HasSubstr("damaged")) << method;
  }
  EXPECT_THAT(drawn(read_tmx(1, 1, packed_layer("", "lzma"))), HasSubstr("compression: \"lzma\""));
  EXPECT_THAT(drawn(read_tmx(1, 1, R"(<layer><data encoding="base64">!!</data></layer>)")),
              HasSubstr("base64 data is damaged"));
}

TEST(TiledErrors, AMissingOrDamagedFileIsNamed) {
  const File map{"m/a.tmx", tmx(1, 1, R"(<tileset firstgid="1" source="t.tsx"/>)")};
  EXPECT_THAT(drawn(read_map(std::vector{map})),
              StartsWith("m/a.tmx:2: tileset \"t.tsx\": \"m/t.tsx\" is missing"));
  EXPECT_THAT(drawn(read_map(std::vector<File>{map, {"m/t.tsx", "<tileset>\n<tile"}})),
              StartsWith("m/t.tsx:2: the XML is damaged"));
  EXPECT_THAT(drawn(read_tmx(1, 1, objects("o", R"(<object template="x.tx"/>)"))),
              StartsWith("a.tmx:2: template \"x.tx\""));
  EXPECT_THAT(drawn(read_file("a.tmj", "{\n\"width\": [1,")),
              StartsWith("a.tmj:2: the JSON is damaged"));
  EXPECT_EQ(drawn(read_file("a.json", "[[0,1]]")), "a.json:1: this is not a Tiled map");
  EXPECT_EQ(drawn(read_file("a.json", kJsonTileset)),
            "a.json:1: this is not a Tiled map, but a \"tileset\"");
  EXPECT_THAT(drawn(read_tmx(1, 1, objects("o", R"(<object x="nan"/>)"))),
              StartsWith("a.tmx:2: object: x: \"nan\" is not a number"));
  EXPECT_THAT(drawn(read_map(std::vector<File>{
                  {"a.tmx", tmx(1, 1, objects("o", R"(<object template="x.tx"/>)"))},
                  {"x.tx", R"(<template><object template="x.tx"/></template>)"}})),
              StartsWith("x.tx:1: a template cannot use a template"));
}

TEST(TiledLimits, TheLargestGridLoads) {
  std::vector<std::uint32_t> gids(kMaxCells);
  gids.back() = 1;
  const Map map =
      must(read_tmx(4096, 4096, packed_layer(compressed(bytes_of(gids), "zstd"), "zstd")));
  EXPECT_EQ(map.grid.cells.back(), kWall);
}

TEST(TiledLimits, ASmallFileCannotAskForUnboundedMemoryOrWork) {
  const auto is_refused = [](const Result<Map>& map) {
    return !map && map.error().code == Code::resource_exhausted;
  };
  EXPECT_TRUE(is_refused(read_tmx(4097, 4096, "")));
  EXPECT_TRUE(is_refused(read_tmx(INT32_MAX, INT32_MAX, "")));
  EXPECT_TRUE(is_refused(read_file("a.tmx", tmx(1, 1, R"(<layer><data encoding="csv">
      <chunk x="-99999999" y="0" width="1" height="1">1</chunk><chunk x="99999999" y="0" width="1" height="1">1</chunk>
      </data></layer>)",
                                                std::string(kSquares) + R"( infinite="1")"))));
  EXPECT_TRUE(is_refused(read_tmx(4096, 4096, repeated(layer("a", "1"), 21))));
  EXPECT_TRUE(is_refused(read_tmx(1, 1, repeated(layer("a", "1"), 5000))));
  EXPECT_TRUE(
      is_refused(read_tmx(1, 1, repeated("<group>", 100'000) + repeated("</group>", 100'000))));
  EXPECT_TRUE(is_refused(read_file("a.tmj", repeated(R"({"layers":[)", 100'000))));
  EXPECT_TRUE(is_refused(read_file("a.tmj", repeated("[", 100'000))));
  EXPECT_TRUE(is_refused(read_map(std::vector<File>{
      {"a.tmx", tmx(1, 1, objects("o", repeated(R"(<object template="x.tx"/>)", 200)))},
      {"x.tx", "<template><object name=\"" + std::string(1 << 20, 'x') + "\"/></template>"}})));
}

TEST(TiledLimits, ADamagedFileIsReadOrRefusedAndNeverWorse) {
  const std::string xml = tmx(
      2, 1,
      tileset({properties({"cost=2", "enter_from=up"})}) + layer("Collision", "1,0") +
          objects(
              "Collision",
              R"(<object name="a" x="1" rotation="5"><polygon points="0,0 9,9 0,9"/></object><object gid="1" name="b"/>)"));
  const std::string json =
      tmj(2, 1, R"("tilesets": [{"firstgid": 1, "tiles": [{"id": 0}]}], "layers": [{"data": [1,0]},
      {"type": "objectgroup", "objects": [{"name": "a", "polyline": [{"x": 1, "y": 2}]}]}])");
  for (const File& file : {File{"a.tmx", xml}, File{"a.tmj", json}}) {
    for (std::size_t at = 0; at < file.content.size(); ++at) {
      for (const char* text : {"", "-", "99999999999", "e9", "\xFF", "[", "\""}) {
        const auto map = read_file(file.name, std::string(file.content).replace(at, 1, text));
        EXPECT_TRUE(map ? check_spec(map->grid).ok() : map.error().message.starts_with(file.name))
            << message_of(map);
      }
    }
  }
}

}  // namespace
}  // namespace prowl
