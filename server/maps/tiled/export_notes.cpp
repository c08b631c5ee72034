#include "maps/tiled/export_notes.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "maps/tiled/link_list.h"

namespace prowl::tiled {
namespace {

using WrittenJson = nlohmann::ordered_json;

const std::string* noted(const Properties& properties, std::string_view name) {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? nullptr : &found->value;
}

/// An isometric map has its objects on a plane where cells are squares.
Vec2 object_position(const Layout& layout, Cell cell) {
  if (layout.topology().shape() != Shape::isometric) return layout.center(cell);
  return Vec2{cell.x + 0.5, cell.y + 0.5} * layout.tile().y;
}

WrittenJson text_property(std::string_view name, std::string_view value) {
  return {{"name", name}, {"type", "string"}, {"value", value}};
}

// A region is a point that lists its area, since no shape fits every set of cells.
WrittenJson object_of(std::size_t id, const Place& place, const Layout& layout) {
  const Cell first = place.points.front();
  const Vec2 at = object_position(layout, first);
  WrittenJson object = {{"id", id},           {"name", place.name},
                        {"type", place.type}, {"x", at.x},
                        {"y", at.y},          {"width", 0},
                        {"height", 0},        {"rotation", 0},
                        {"visible", true},    {"properties", WrittenJson::array()}};
  for (const auto& [name, value] : place.properties) {
    if (name != kAreaProperty) object["properties"].push_back(text_property(name, value));
  }
  if (place.kind == PlaceKind::route) {
    for (const Cell cell : place.points) {
      const Vec2 point = object_position(layout, cell) - at;
      object["polyline"].push_back({{"x", point.x}, {"y", point.y}});
    }
    return object;
  }
  object["point"] = true;
  if (place.kind == PlaceKind::point) return object;
  std::string area;
  for (const auto& [origin, width, height] : place.area) {
    area += fmt::format("{} {} {} {}\n", origin.x - first.x, origin.y - first.y, width, height);
  }
  object["properties"].push_back(text_property(kAreaProperty, area));
  return object;
}

Result<MapLink> read_link_out(std::string_view line) {
  const std::size_t space = std::min(line.find(' '), line.size());
  const auto z = PROWL_TRY(parse_integer(line.substr(0, space), 0, kMaxLevels - 1));
  std::vector<Link> links = PROWL_TRY(read_links(line.substr(space)));
  if (links.size() != 1) return invalid("expected a level's number, and then a link");
  return MapLink{std::move(links.front()), 0, static_cast<int>(z)};
}

}  // namespace

std::string write_links_out(std::span<const MapLink> links) {
  std::string text;
  for (const MapLink& out : links)
    text += fmt::format("{} {}", out.to_z, write_links({&out.link, 1}));
  return text;
}

std::string write_place_layer(int id, std::span<const Place> places, const Layout& layout) {
  std::string text = fmt::format(
      R"(  {{"id": {}, "name": "places", "type": "objectgroup", "x": 0, "y": 0, "opacity": 1,)"
      R"( "visible": true, "properties": [{{"name": "{}", "type": "bool", "value": true}}],)"
      R"( "objects": [)",
      id, kPlacesProperty);
  for (std::size_t i = 0; i < places.size(); ++i) {
    text += i == 0 ? "\n   " : ",\n   ";
    text += object_of(i + 1, places[i], layout)
                .dump(-1, ' ', false, WrittenJson::error_handler_t::replace);
  }
  return text + "]}";
}

Result<ExportNotes> read_notes(const Properties& properties) {
  ExportNotes notes;
  if (const std::string* name = noted(properties, kLevelProperty)) {
    PROWL_TRY(check_name(*name).at(kLevelProperty));
    notes.level_name = *name;
  }
  if (const std::string* flag = noted(properties, kWarpsProperty)) {
    notes.has_warps = PROWL_TRY(parse_boolean(*flag).at(kWarpsProperty));
  }
  const std::string* listed = noted(properties, kLinksOutProperty);
  if (listed == nullptr) return notes;
  for (Lines lines(*listed); const auto line = lines.next_filled();) {
    if (!notes.links_out.empty() && is_limit_line(trim(*line))) {
      PROWL_TRY(read_limit(trim(*line), notes.links_out.back().link).at(kLinksOutProperty));
      continue;
    }
    PROWL_TRY(check_count(notes.links_out.size() + 1, kMaxLinks).at(kLinksOutProperty));
    notes.links_out.push_back(PROWL_TRY(read_link_out(trim(*line)).at(kLinksOutProperty)));
  }
  return notes;
}

bool holds_only_places(const MapLayer& layer) {
  const std::string* flag = noted(layer.properties, kPlacesProperty);
  return flag != nullptr && *flag == "true";
}

Result<std::vector<Rect>> read_listed_area(const Object& object, Cell cell, const Rect& bounds) {
  std::vector<Rect> area;
  const std::string* listed = noted(object.properties, kAreaProperty);
  if (listed == nullptr || !bounds.contains(cell)) return area;
  std::int64_t cells = 0;
  for (Lines lines(*listed); const auto line = lines.next_filled();) {
    const auto words = split(*line, " ");
    std::array<std::int32_t, 4> numbers{};
    if (words.size() != numbers.size())
      return invalid("expected x, y, width and height on each line");
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] =
          static_cast<std::int32_t>(PROWL_TRY(parse_integer(words[i], -kMaxSide, kMaxSide)));
    }
    area.push_back({cell + Cell{numbers[0], numbers[1]}, numbers[2], numbers[3]});
    PROWL_TRY(check_inside(bounds, area.back()));
    PROWL_TRY(check_count(area.size(), kMaxPlaceParts));
    cells += area.back().area();
  }
  if (cells > bounds.area()) return invalid("its rectangles overlap");
  return area;
}

}  // namespace prowl::tiled
