#include "maps/tiled/fields.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "grid/spec.h"

namespace prowl::tiled {
namespace {

/// Far enough for the farthest cell of any real tile size, and exact in a double.
constexpr double kMaxPixels = 1e12;
constexpr std::int64_t kMaxTilePixels = 1 << 20;

Result<double> read_number(const Element& element, std::string_view name, double fallback) {
  const auto text = element.find(name);
  if (!text) return fallback;
  return parse_number(*text, -kMaxPixels, kMaxPixels).at(name);
}

/// The index among `choices` of an attribute that is `fallback` if absent or empty.
Result<std::size_t> read_choice(const Element& element, std::string_view name,
                                std::initializer_list<std::string_view> choices,
                                std::size_t fallback = 0) {
  if (element.get(name).empty()) return fallback;
  return parse_choice(element.get(name), choices).at(name);
}

Result<std::vector<Vec2>> read_points(std::string_view text) {
  std::vector<Vec2> points;
  for (text = trim(text); !text.empty();) {
    const std::string_view pair = text.substr(0, text.find_first_of(" \t\r\n"));
    text = trim(text.substr(pair.size()));
    const std::size_t comma = pair.find(',');
    if (comma == std::string_view::npos) return invalid("{} is not x,y", quote(pair));
    const double x = PROWL_TRY(parse_number(pair.substr(0, comma), -kMaxPixels, kMaxPixels));
    const double y = PROWL_TRY(parse_number(pair.substr(comma + 1), -kMaxPixels, kMaxPixels));
    if (points.size() == kMaxElements) {
      return failure(Code::resource_exhausted, "they are past the limit of {}", kMaxElements);
    }
    points.push_back({x, y});
  }
  if (points.empty()) return invalid("there are none");
  return points;
}

Result<std::optional<Vec2>> read_anchor(const Element& tileset) {
  constexpr std::size_t kUnspecified = 9;
  constexpr std::array kFractions = {0.0, 0.5, 1.0};
  const std::size_t choice =
      PROWL_TRY(read_choice(tileset, "objectalignment",
                            {"topleft", "top", "topright", "left", "center", "right", "bottomleft",
                             "bottom", "bottomright", "unspecified"},
                            kUnspecified));
  if (choice == kUnspecified) return std::optional<Vec2>();
  return std::optional(Vec2{kFractions[choice % 3], kFractions[choice / 3]});
}

Result<bool> has_one_tile(Element& tileset, Vec2 tile_size) {
  if (tileset.find("tilecount")) {
    return PROWL_TRY(read_integer(tileset, "tilecount", 0, UINT32_MAX)) == 1;
  }
  // Older files leave the count to the size of the image.
  const Element* image = tileset.child("image");
  const Vec2 size = PROWL_TRY(image != nullptr ? read_point(*image, "width", "height")
                                               : read_point(tileset, "imagewidth", "imageheight"));
  return size.x > 0 && size.x < 2 * tile_size.x && size.y < 2 * tile_size.y;
}

Status read_figure(const Element& element, Figure& figure) {
  figure.position = PROWL_TRY(read_point(element, "x", "y"));
  figure.size = PROWL_TRY(read_point(element, "width", "height", figure.size));
  figure.rotation = PROWL_TRY(read_number(element, "rotation", figure.rotation));

  constexpr std::array<std::string_view, 7> kForms = {"rectangle", "ellipse", "capsule", "polygon",
                                                      "polyline",  "point",   "text"};
  for (const Element& child : element.children) {
    const auto* form = std::ranges::find(kForms, child.tag);
    if (form == kForms.end()) continue;
    figure.form = static_cast<Form>(form - kForms.begin());
    if (figure.form == Form::polygon || figure.form == Form::polyline) {
      figure.points = PROWL_TRY(read_points(child.get("points")).at("points"));
    }
  }
  return {};
}

Status read_tile_picture(const Element& element, Vec2 usual_size, Tile& tile) {
  const Element* image = element.child("image");
  tile.size =
      PROWL_TRY(image != nullptr ? read_point(*image, "width", "height", tile.size)
                                 : read_point(element, "imagewidth", "imageheight", tile.size));
  tile.size = PROWL_TRY(read_point(element, "width", "height", tile.size));  // a part of the image
  const Element* shapes = element.child("objectgroup");
  if (shapes == nullptr) return {};
  for (const Element& child : shapes->children) {
    if (child.tag != "object") continue;
    Figure figure;
    PROWL_TRY(read_figure(child, figure));
    const bool has_extent = !figure.points.empty() || figure.size != Vec2{};
    if (!has_extent && child.find("template")) {  // which is not read, so the whole tile stands in
      tile.hitbox.push_back({.size = tile.size == Vec2{} ? usual_size : tile.size});
    } else if (has_extent && figure.form != Form::point && figure.form != Form::text) {
      tile.hitbox.push_back(std::move(figure));
    }
  }
  return {};
}

}  // namespace

Result<std::int64_t> read_integer(const Element& element, std::string_view name, std::int64_t min,
                                  std::int64_t max, std::optional<std::int64_t> fallback) {
  if (const auto text = element.find(name)) return parse_integer(*text, min, max).at(name);
  if (fallback) return *fallback;
  return invalid("{} is missing", name);
}

Result<Vec2> read_point(const Element& element, std::string_view x, std::string_view y,
                        Vec2 fallback) {
  Vec2 point;
  point.x = PROWL_TRY(read_number(element, x, fallback.x));
  point.y = PROWL_TRY(read_number(element, y, fallback.y));
  return point;
}

Result<Rect> read_size(const Element& element) {
  const std::int64_t width = PROWL_TRY(read_integer(element, "width", 0, INT64_MAX));
  const std::int64_t height = PROWL_TRY(read_integer(element, "height", 0, INT64_MAX));
  PROWL_TRY(check_size(width, height));
  return Rect{{}, static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
}

std::string_view class_of(const Element& element) {
  return element.get("class").empty() ? element.get("type") : element.get("class");
}

Result<Layout> read_layout(const Element& map) {
  const auto shape = static_cast<Shape>(PROWL_TRY(
      read_choice(map, "orientation", {"orthogonal", "isometric", "staggered", "hexagonal"})));
  const std::size_t by_columns = PROWL_TRY(read_choice(map, "staggeraxis", {"y", "x"}));
  const std::size_t even = PROWL_TRY(read_choice(map, "staggerindex", {"odd", "even"}));
  const Topology topology(shape, static_cast<Stagger>((2 * by_columns) + even));

  std::int64_t width = PROWL_TRY(read_integer(map, "tilewidth", 1, kMaxTilePixels));
  std::int64_t height = PROWL_TRY(read_integer(map, "tileheight", 1, kMaxTilePixels));
  std::int64_t side = 0;
  if (shape == Shape::hex) side = PROWL_TRY(read_integer(map, "hexsidelength", 0, INT32_MAX, 0));
  if (topology.is_shifted()) {
    // Tiled lays these out in whole pixels, so a half pixel is dropped from each end of a cell.
    const auto trimmed = [](std::int64_t size, std::int64_t middle) {
      return size > middle + 1 ? size - ((size - middle) % 2) : size;
    };
    width = trimmed(width, by_columns == 1 ? side : 0);
    height = trimmed(height, by_columns == 1 ? 0 : side);
  }
  return Layout(topology, {static_cast<double>(width), static_cast<double>(height)},
                static_cast<double>(side));
}

Result<Encoding> read_encoding(const Element& data) {
  constexpr std::array kPacked = {Encoding::zlib, Encoding::gzip, Encoding::zstd, Encoding::base64};
  if (PROWL_TRY(read_choice(data, "encoding", {"csv", "base64"})) == 0) return Encoding::csv;
  return kPacked[PROWL_TRY(read_choice(data, "compression", {"zlib", "gzip", "zstd"}, 3))];
}

Result<Tileset> read_tileset(Element& element) {
  Tileset tileset{.name = std::string(element.get("name")),
                  .properties = std::move(element.properties)};
  tileset.tile_size = PROWL_TRY(read_point(element, "tilewidth", "tileheight"));
  tileset.has_one_tile = PROWL_TRY(has_one_tile(element, tileset.tile_size));
  tileset.anchor = PROWL_TRY(read_anchor(element));
  if (const Element* offset = element.child("tileoffset")) {
    tileset.offset = PROWL_TRY(read_point(*offset, "x", "y").at("tileoffset"));
  }
  tileset.fills_cell = PROWL_TRY(read_choice(element, "tilerendersize", {"tile", "grid"})) == 1;
  tileset.keeps_aspect =
      PROWL_TRY(read_choice(element, "fillmode", {"stretch", "preserve-aspect-fit"})) == 1;

  for (Element& child : element.children) {
    if (child.tag != "tile") continue;
    Tile& tile = tileset.tiles[PROWL_TRY(read_integer(child, "id", 0, kTileBits).at("tile"))];
    if (!class_of(child).empty()) tile.type = class_of(child);
    std::ranges::move(child.properties, std::back_inserter(tile.properties));
    PROWL_TRY(
        read_tile_picture(child, tileset.tile_size, tile).at("tile " + printable(child.get("id"))));
  }
  return tileset;
}

Status read_object(Element& element, const Tilesets& tilesets, Object& object) {
  object.line = element.line;
  if (!element.get("name").empty()) object.name = element.get("name");
  if (!class_of(element).empty()) object.type = class_of(element);
  std::ranges::move(element.properties, std::back_inserter(object.properties));
  PROWL_TRY(read_figure(element, object));
  if (const std::int64_t gid = PROWL_TRY(read_integer(element, "gid", 0, UINT32_MAX, 0))) {
    object.form = Form::tile;
    object.tile = find_tile(tilesets, static_cast<std::uint32_t>(gid));
    object.flips = static_cast<std::uint32_t>(gid) & ~kTileBits;
  }
  return {};
}

}  // namespace prowl::tiled
