#include "maps/levels/levels.h"

#include <gmock/gmock.h>

#include "maps/samples.h"

namespace prowl {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

using Files = std::vector<File>;

TEST(TiledWorld, ItsMapsAreLevelsByListOrByPattern) {
  const std::string room = tmx(2, 2, layer("Collision", "1,0,0,0"));
  const auto levels = must(read_levels(Files{
      {"maps/all.world", R"({"maps": [{"fileName": "../inn.tmx", "x": -20, "y": 10}], "patterns": [
          {"regexp": "f(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 20, "multiplierY": 20, "offsetX": 20}]})"},
      {"maps/f0_0.tmx", room},
      {"inn.tmx", room},
      {"maps/f-1_0.tmx", room},
      {"maps/other.tmx", room}}));
  ASSERT_EQ(levels.size(), 3U);
  EXPECT_EQ(levels[0].name + " " + levels[1].name + " " + levels[2].name, "inn f-1_0 f0_0");
  EXPECT_EQ(drawn(levels[2].map.grid), "#./..");
  EXPECT_THAT(levels[1].joins, ElementsAre(BorderJoin{0, {{0, 1}, 1, 1}, {1, 0}, Heading::west},
                                           BorderJoin{2, {{1, 0}, 1, 2}, {0, 0}, Heading::east}));
}

TEST(TiledWorld, WhatCannotBeJoinedOrFoundIsReported) {
  const auto read = [](std::string_view world) {
    return read_levels(
        Files{{"a.world", std::string(world)}, {"a.tmx", tmx(2, 2, "")}, {"b.tmx", tmx(2, 2, "")}});
  };
  EXPECT_THAT(
      must(read(R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 20, "y": 5}]})"))
          .at(0)
          .map.warnings,
      Contains(HasSubstr("do not line up")));
  EXPECT_THAT(must(read(R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 10}]})"))
                  .at(0)
                  .map.warnings,
              Contains(HasSubstr("they overlap")));
  EXPECT_THAT(message_of(read(R"({"maps": [{"fileName": "c.tmx"}]})")),
              HasSubstr(R"(a.world:1: "c.tmx" is missing)"));
  EXPECT_THAT(message_of(read(R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "./a.tmx"}]})")),
              HasSubstr("listed twice"));
  EXPECT_THAT(message_of(read(R"({"maps": [{"fileName": "notes.doc"}]})")),
              HasSubstr("must end in .tmx"));
  EXPECT_THAT(message_of(read(R"({"patterns": [{"regexp": "(a"}]})")), HasSubstr("two groups"));
  EXPECT_THAT(message_of(read(R"-({"patterns": [{"regexp": "(1)(2)x"}]})-")),
              HasSubstr("fits no map"));
}

/// Where an object of the level `a` leads, in a world that also has `b`, and then its warnings.
std::string warp_of(std::string_view attributes, std::initializer_list<std::string_view> pairs,
                    const std::string& rule = "") {
  const std::string object = fmt::format(R"(<object width="10" height="10" {}>{}</object>)",
                                         attributes, properties(pairs));
  const std::string gate = R"(<object name="gate" x="15" y="5"/>)";
  const auto levels = read_levels(
      Files{{"w.world", R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 900}]})"},
            {"a.tmx", tmx(3, 1, layer("Collision", "0,0,1") + objects("o", object + gate))},
            {"b.tmx", tmx(4, 1, layer("Collision", "1,0,0,0") + objects("o", gate))}},
      {.collision = {"usual"}, .warp = rule});
  if (!levels) return levels.error().message;
  std::string text;
  for (const MapWarp& warp : levels->front().warps) {
    text += warp.leads_somewhere() ? fmt::format("{} {}", *warp.to_z, *warp.to) : "nowhere";
  }
  for (const std::string& warning : levels->front().map.warnings) text += "; " + warning;
  return text;
}

TEST(Warps, TheyAreFoundByTheUsualNames) {
  EXPECT_EQ(warp_of("", {"dest_map=b", "dest_x=3", "dest_y=0"}), "1 (3,0)");
  EXPECT_EQ(warp_of("name='x'", {"TargetMap=maps/B.tmx", "targetX=2", "targetY=0"}), "1 (2,0)");
  EXPECT_EQ(warp_of("type='Portal'", {"map=b", "spawn=Gate"}), "1 (1,0)");
  EXPECT_EQ(warp_of("name='x'", {"exitUrl=b.tmj#gate"}), "1 (1,0)");
  EXPECT_EQ(warp_of("name='x'", {"act1=transition_teleport player,b.tmx,2,0,0.3"}), "1 (2,0)");
  EXPECT_EQ(warp_of("type='teleporter'", {"to_x=1", "to_y=0"}), "0 (1,0)");
  EXPECT_EQ(warp_of("type='teleporter'", {"target=gate"}), "0 (1,0)");
  EXPECT_EQ(warp_of("type='platform'", {"target_x=1", "target_y=0"}), "");
  EXPECT_EQ(warp_of("type='door'", {"level=5", "toughness=3"}), "");
}

TEST(Warps, ARuleNamesOtherProperties) {
  EXPECT_EQ(warp_of("", {"zone=b", "px=35", "py=5"}, "map=zone, x=px, y=py, pixels"), "1 (3,0)");
  EXPECT_EQ(warp_of("type='Hole'", {"zone=b", "at=gate"}, "class=hole,map=zone,place=at"),
            "1 (1,0)");
  EXPECT_EQ(warp_of("", {"dest_map=b", "dest_x=3", "dest_y=0"}, "none"), "");
  EXPECT_THAT(warp_of("name='x'", {"zone=b"}, "map=zon"),
              HasSubstr(R"(matches nothing; the properties of the map's places are: "zone")"));
  EXPECT_THAT(warp_of("", {}, "x=px"), HasSubstr("give both x and y"));
}

TEST(Warps, OneThatLeadsNowhereIsReported) {
  EXPECT_EQ(warp_of("", {"dest_map=c", "dest_x=3", "dest_y=0"}),
            R"(nowhere; warps lead to these maps, which are absent: "c")");
  EXPECT_THAT(warp_of("", {"dest_map=b", "dest_x=4", "dest_y=0"}),
              HasSubstr("nowhere; these warps name no cell"));
  EXPECT_THAT(warp_of("", {"dest_map=b#well"}),
              AllOf(HasSubstr("nowhere; "), HasSubstr(R"(to "well" (it has "gate"))")));
  EXPECT_THAT(warp_of(R"(name="gate")", {"dest_map=a", "dest_place=gate"}),
              HasSubstr("several places, and lead to the first"));
  EXPECT_THAT(warp_of("", {"dest_map=b", "dest_x=0", "dest_y=0"}),
              HasSubstr("lead to a blocked cell"));
}

TEST(ForeignFormats, EachIsRefusedByItsNameWithTheWayToConvertIt) {
  EXPECT_THAT(drawn(read_file("a.json", R"({"ogmoVersion": "3.4.0", "layers": []})")),
              AllOf(HasSubstr("Ogmo"), HasSubstr("LDtk")));
  EXPECT_THAT(drawn(read_file("Map001.json", R"({"tilesetId": 1, "data": [], "events": []})")),
              AllOf(HasSubstr("RPG Maker"), HasSubstr(".csv")));
  EXPECT_THAT(drawn(read_file("Map001.RVDATA2", "")), HasSubstr("RPG Maker"));
  EXPECT_THAT(drawn(read_file("a.tscn", "")), HasSubstr("Godot"));
  EXPECT_THAT(drawn(read_file("a.ldtkl", "{}")), HasSubstr("give the project's .ldtk file"));
}

}  // namespace
}  // namespace prowl
