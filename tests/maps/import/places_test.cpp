#include <gmock/gmock.h>

#include "base/text.h"
#include "maps/samples.h"

namespace prowl {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Place> places_of(std::string_view inner, std::string_view layout = kSquares) {
  return must(read_file("a.tmx", tmx(8, 8, objects("o", inner), layout))).places;
}

Cell cell_of(int x, int y, std::string_view layout) {
  const std::string point =
      fmt::format(R"(<object name="p" x="{}" y="{}"><point/></object>)", x, y);
  return places_of(point, layout).at(0).points.at(0);
}

TEST(Places, ObjectsBecomePointsRegionsAndRoutes) {
  EXPECT_THAT(
      places_of(R"(
      <object name="gate" type="spawn" x="20" y="39"><point/></object>
      <object name="hall" x="10" y="10" width="30" height="10"/>
      <object name="walk" x="5" y="5"><polyline points="0,0 1,1 30,0"/></object>
      <object type="patrol" x="5" y="5"><polygon points="0,0 10,0 0,10"/></object>
      <object name="chest" gid="1" x="10" y="30" width="10" height="20"/>
      <object x="5" y="5"/><object type="collision" x="70" y="70" width="10" height="10"/>
      <object name="label" width="30" height="10"><text>Hi</text></object>)"),
      ElementsAre(Place{"gate", "spawn", PlaceKind::point, {{2, 3}}, {{{2, 3}}}},
                  Place{"hall", "", PlaceKind::region, {{2, 1}}, {{{1, 1}, 3, 1}}},
                  Place{"walk", "", PlaceKind::route, {{0, 0}, {3, 0}}, {{{0, 0}}, {{3, 0}}}},
                  Place{"patrol",
                        "patrol",
                        PlaceKind::route,
                        {{0, 0}, {1, 0}, {0, 1}, {0, 0}},
                        {{{0, 0}}, {{1, 0}}, {{0, 1}}, {{0, 0}}}},
                  Place{"chest", "", PlaceKind::point, {{1, 2}}, {{{1, 2}}}}));
}

TEST(Places, OnAnIsometricMapBothAxesAreInTileHeights) {
  constexpr std::string_view kLayout = R"(orientation="isometric" tilewidth="64" tileheight="32")";
  EXPECT_EQ(cell_of(176, 112, kLayout), (Cell{5, 3}));
  EXPECT_EQ(cell_of(160, 96, kLayout), (Cell{5, 3}));
  EXPECT_THAT(
      places_of(R"(<object name="r" x="32" y="64" width="96" height="32"/>)", kLayout).at(0).area,
      ElementsAre(Rect{{1, 2}, 3, 1}));
  // A tile object hangs from the bottom corner of the diamond that it stands on.
  EXPECT_THAT(
      places_of(R"(<object name="t" gid="1" x="192" y="128" width="64" height="96"/>)", kLayout)
          .at(0)
          .points,
      ElementsAre(Cell{5, 3}));
}

TEST(Places, OnAShiftedMapAPointIsInTheShapeThatIsDrawnThere) {
  constexpr std::string_view kDiamonds =
      R"(orientation="staggered" staggeraxis="y" staggerindex="odd" tilewidth="64" tileheight="32")";
  EXPECT_EQ(cell_of(96, 48, kDiamonds), (Cell{1, 2}));
  EXPECT_EQ(cell_of(68, 35, kDiamonds), (Cell{0, 1}));
  EXPECT_EQ(cell_of(124, 61, kDiamonds), (Cell{1, 3}));
  constexpr std::string_view kHexagons =
      R"(orientation="hexagonal" staggeraxis="x" staggerindex="even" tilewidth="60" tileheight="52" hexsidelength="30")";
  EXPECT_EQ(cell_of(30, 52, kHexagons), (Cell{0, 0}));
  EXPECT_EQ(cell_of(58, 52, kHexagons), (Cell{0, 0}));
  EXPECT_EQ(cell_of(58, 78, kHexagons), (Cell{1, 1}));
  EXPECT_THAT(
      places_of(R"(<object name="r" x="60" y="0" width="30" height="156"/>)", kHexagons).at(0).area,
      ElementsAre(Rect{{1, 0}, 1, 3}));
}

TEST(Places, OffsetsAndAlignmentMoveAnObject) {
  const Map map = must(read_tmx(
      8, 8, R"(<tileset firstgid="1" objectalignment="topleft" tilewidth="10" tileheight="10"/>
      <group offsetx="10"><objectgroup offsety="20"><object name="t" gid="1" x="10" y="10"/></objectgroup></group>)"));
  EXPECT_THAT(map.places.at(0).points, ElementsAre(Cell{2, 3}));
}

TEST(Places, ARegionIsCutToTheMapAndItsCentreIsOpen) {
  const Map map = must(read_tmx(3, 1, layer("Collision", "1,1,0") + objects("o", R"(
      <object name="all" x="-50" y="-50" width="200" height="200"/>
      <object name="lost" x="500" y="5"/><object name="stuck" x="5" y="5"/>)")));
  ASSERT_EQ(map.places.size(), 2U);
  EXPECT_EQ(map.places[0], (Place{"all", "", PlaceKind::region, {{2, 0}}, {{{0, 0}, 3, 1}}}));
  EXPECT_THAT(map.warnings, Contains("these places are off the map, and left out: \"lost\""));
  EXPECT_THAT(map.warnings, Contains("these places are on a blocked cell: \"stuck\""));
}

TEST(Places, ATileLayerNamedStartIsARegion) {
  EXPECT_THAT(must(read_tmx(4, 1, layer("start", "0,1,1,1"))).places,
              ElementsAre(Place{"start", "spawn", PlaceKind::region, {{2, 0}}, {{{1, 0}, 3, 1}}}));
}

TEST(Places, EveryNameIsFitToSend) {
  std::string accents = "x";
  for (int i = 0; i < 200; ++i) accents += "é";
  for (const std::string& name :
       {accents, std::string("caf\xE9"), std::string("a&#10;b"), std::string("\xED\xA0\x80")}) {
    const Place place = places_of(fmt::format(R"(<object name="{0}" type="{0}"/>)", name)).at(0);
    EXPECT_TRUE(check_name(place.name) && check_name(place.type)) << place.name;
  }
  EXPECT_EQ(places_of(R"(<object name="Café 東"/>)").at(0).name, "Café 東");
}

TEST(Places, TheirNumberAndSizeAreLimited) {
  std::string inner = R"(<object name="long"><polyline points=")";
  for (std::size_t i = 0; i < kMaxPlaceParts; ++i) inner += "5,5 15,5 ";
  inner += R"("/></object>)";
  for (std::size_t i = 0; i <= kMaxPlaces; ++i) inner += R"(<object name="p"/>)";
  const Map map = must(read_tmx(2, 1, objects("o", inner)));
  EXPECT_EQ(map.places.size(), kMaxPlaces);
  EXPECT_THAT(map.warnings, Contains(HasSubstr(R"(and left out: "long", "p")")));
}

TEST(FindPlace, ANameMayVaryInCaseOrRepeat) {
  const std::vector<Place> places = {{"Gate"}, {"gate"}, {"Well"}, {"rat"}, {"rat"}};
  EXPECT_EQ(must(find_place(places, "gate")), &places[1]);
  EXPECT_EQ(must(find_place(places, "WELL")), &places[2]);
  EXPECT_EQ(must(find_place(places, "rat#2")), &places[4]);
  EXPECT_THAT(must(find_places(places, "rat")), ElementsAre(&places[3], &places[4]));
  EXPECT_EQ(message_of(find_place(places, "rat")),
            "2 places are named \"rat\"; choose one, from rat#1 to rat#2");
  EXPECT_THAT(message_of(find_place(places, "rat#3")), HasSubstr("from 1 to 2"));
  EXPECT_EQ(message_of(find_place(places, "inn")),
            R"(there is no place "inn"; the map has "Gate", "gate", "Well", "rat")");
}

}  // namespace
}  // namespace prowl
