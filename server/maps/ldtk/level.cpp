#include "maps/ldtk/level.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"
#include "grid/spec.h"
#include "maps/import/names.h"
#include "maps/levels/warps.h"
#include "maps/tiled/fields.h"
#include "maps/tiled/load.h"

namespace prowl::ldtk {
namespace {

using tiled::Element;
using tiled::Form;
using tiled::MapLayer;
using tiled::Object;

/// A list of two numbers.
Result<Vec2> read_pair(const Element& element, std::string_view key) {
  std::vector<double> numbers;
  for (const tiled::Property& item : element.attributes) {
    if (item.name == key) numbers.push_back(PROWL_TRY(parse_number(item.value, -1e9, 1e9).at(key)));
  }
  if (numbers.size() != 2) return invalid("{}: expected a list of two numbers", key);
  return Vec2{numbers[0], numbers[1]};
}

/// How a layer's own cells lie on its level, in pixels.
struct LayerFrame {
  double size = 1;
  Vec2 offset;

  Vec2 center(Vec2 cell) const { return offset + ((cell + Vec2{0.5, 0.5}) * size); }
};

Result<LayerFrame> frame_of(const Element& layer) {
  const auto size = PROWL_TRY(tiled::read_integer(layer, "__gridSize", 1, kMaxGridPixels));
  const Vec2 offset = PROWL_TRY(tiled::read_point(layer, "__pxTotalOffsetX", "__pxTotalOffsetY"));
  return LayerFrame{static_cast<double>(size), offset};
}

Cell cell_of_pixel(Vec2 pixel, const ProjectFacts& facts) {
  const auto size = static_cast<double>(facts.cell_size);
  return {floor_to_cell(pixel.x / size), floor_to_cell(pixel.y / size)};
}

class LevelReader {
 public:
  LevelReader(const std::string& file, const ProjectFacts& facts, const CollisionRule& rule)
      : facts_(facts), rule_(rule), cell_size_(static_cast<double>(facts.cell_size)) {
    model_.file = file;
    model_.is_ldtk = true;
    model_.layout = Layout(Topology(), {cell_size_, cell_size_}, 0);
  }

  Result<tiled::Model> read(const Element& level) && {
    PROWL_TRY(read_size(level).at(model_.place_of(level.line)));
    // LDtk lists them from the top down.
    for (std::size_t i = level.children.size(); i-- > 0;) {
      const Element& layer = level.children[i];
      if (layer.tag != "layerInstances") continue;
      const std::string place =
          model_.place_of(layer.line) + ": layer " + quote(layer.get("__identifier"));
      PROWL_TRY(check_count(model_.layers.size() + 1, tiled::kMaxLayers).at(place + ": layers"));
      PROWL_TRY(add_layer(layer).at(place));
    }
    return std::move(model_);
  }

 private:
  Status read_size(const Element& level) {
    const auto cells = [&](const char* key) -> Result<std::int64_t> {
      return (PROWL_TRY(tiled::read_integer(level, key, 1, INT32_MAX)) + facts_.cell_size - 1) /
             facts_.cell_size;
    };
    const std::int64_t width = PROWL_TRY(cells("pxWid"));
    const std::int64_t height = PROWL_TRY(cells("pxHei"));
    PROWL_TRY(check_size(width, height));
    model_.bounds = {{}, static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
    return {};
  }

  Status add_layer(const Element& element) {
    MapLayer& layer = model_.layers.emplace_back();
    layer.path = layer.name = element.get("__identifier").substr(0, kMaxNameBytes);
    const LayerFrame frame = PROWL_TRY(frame_of(element));
    const std::string_view type = element.get("__type");
    if (type == "IntGrid") return add_values(element, frame, layer);
    if (type == "Tiles") return add_tiles(element, frame, layer);
    for (const Element& entity : element.children) {
      if (entity.tag == "entityInstances") PROWL_TRY(add_entity(entity, frame, layer));
    }
    return {};
  }

  Status add_values(const Element& element, const LayerFrame& frame, MapLayer& layer) {
    const auto values = facts_.int_grids.find(element.get("__identifier"));
    if (values == facts_.int_grids.end()) return invalid("the project defines no such IntGrid");
    layer.values = &values->second;
    const auto width = PROWL_TRY(tiled::read_integer(element, "__cWid", 1, INT32_MAX));
    const auto height = PROWL_TRY(tiled::read_integer(element, "__cHei", 1, INT32_MAX));
    if (std::ssize(element.gids) != width * height) {
      return invalid("intGridCsv has {} values, but {}x{} cells need {}{}", element.gids.size(),
                     width, height, width * height,
                     element.gids.empty() ? "; save the project with LDtk 1.0 or later" : "");
    }
    const std::uint32_t largest = std::ranges::max(element.gids);
    if (largest > tiled::kTileBits)
      return invalid("intGridCsv: {} is not an IntGrid value", largest);
    if (largest == 0) return {};
    const Rect cells{{}, static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
    layer.chunks.push_back(
        {.area = model_.bounds,
         .line = element.line,
         .gids = element.gids,
         .grid = {{cells, frame.offset * (1 / cell_size_), cell_size_ / frame.size}}});
    if (frame.size < cell_size_ && !rule_.has(TermKind::usual)) {
      model_.warnings.push_back(two_readings(
          fmt::format("layer {} has cells of {} pixels, and is read only at the centres of the "
                      "map's, which have {}",
                      quote(layer.name), frame.size, cell_size_),
          "to block by it on its own grid", rule_.offer({term_for("layer", layer.name)})));
    }
    return {};
  }

  /// Tiles are only pictures, unless their layer's name says otherwise. Then each is a square.
  Status add_tiles(const Element& element, const LayerFrame& frame, MapLayer& layer) {
    if (!tiled::is_telling_name(layer.name) && !is_named_layer(layer.name, rule_)) return {};
    squares_ += element.gids.size() / 2;
    PROWL_TRY(check_count(squares_, tiled::kMaxElements).at("tiles"));
    for (std::size_t i = 0; i + 1 < element.gids.size(); i += 2) {
      Object& square = layer.objects.emplace_back();
      square.line = element.line;
      square.position = frame.offset + Vec2{static_cast<double>(element.gids[i]),
                                            static_cast<double>(element.gids[i + 1])};
      square.size = {frame.size, frame.size};
    }
    return {};
  }

  Status add_entity(const Element& entity, const LayerFrame& frame, MapLayer& layer) {
    Object object;
    object.line = entity.line;
    object.name = object.type = entity.get("__identifier").substr(0, 2 * kMaxNameBytes);
    const std::string place = fmt::format("entity {} on line {}", quote(object.type), entity.line);
    const Vec2 size = PROWL_TRY(tiled::read_point(entity, "width", "height").at(place));
    const bool is_large = size.x >= 2 * cell_size_ || size.y >= 2 * cell_size_;
    if (facts_.resizable.contains(object.type) ||
        (is_large && tiled::is_solid_class(object.type))) {
      const Vec2 pivot = PROWL_TRY(read_pair(entity, "__pivot").at(place));
      object.position = frame.offset + PROWL_TRY(read_pair(entity, "px").at(place)) -
                        Vec2{pivot.x * size.x, pivot.y * size.y};
      object.size = size;
    } else {
      object.form = Form::point;
      object.position = frame.center(PROWL_TRY(read_pair(entity, "__grid").at(place)));
    }
    object.properties.push_back({"iid", std::string(entity.get("iid"))});
    std::vector<Object> drawn;
    for (const Element& field : entity.children) {
      if (field.tag == "fieldInstances")
        PROWL_TRY(add_field(field, frame, object, drawn).at(place));
    }
    for (Object& each : drawn) each.name = object.name + '.' + each.type;
    layer.objects.push_back(std::move(object));
    std::ranges::move(drawn, std::back_inserter(layer.objects));
    return {};
  }

  /// A field becomes a property. One that holds points is also `drawn`, as a place of its own.
  Status add_field(const Element& field, const LayerFrame& frame, Object& object,
                   std::vector<Object>& drawn) const {
    const std::string name(field.get("__identifier").substr(0, 2 * kMaxNameBytes));
    std::vector<std::string> items;
    for (const tiled::Property& item : field.attributes) {
      if (item.name == "__value" && !item.value.empty()) items.push_back(item.value);
    }
    std::vector<Vec2> points;
    for (const Element& item : field.children) {
      if (item.tag != "__value") continue;
      if (item.find("cx")) {
        points.push_back(frame.center(PROWL_TRY(tiled::read_point(item, "cx", "cy"))));
        const Cell cell = cell_of_pixel(points.back(), facts_);
        items.push_back(fmt::format("{} {}", cell.x, cell.y));
      } else if (const auto iid = item.find("entityIid")) {
        items.emplace_back(*iid);
        if (!item.in_list) add_destination(name, *iid, object);
      } else {
        items.push_back(
            fmt::format("{} {} {} {}", item.get("x"), item.get("y"), item.get("w"), item.get("h")));
      }
    }
    if (items.empty()) return {};
    object.properties.push_back({name, fmt::to_string(fmt::join(items, ","))});
    if (lower_case(name) == "name") object.name = items.front().substr(0, 2 * kMaxNameBytes);
    if (points.empty()) return {};
    Object& shape = drawn.emplace_back();
    shape.line = field.line;
    shape.type = name;
    shape.form = field.get("__type").starts_with("Array") ? Form::polyline : Form::point;
    if (shape.form == Form::point) shape.position = points.front();
    if (shape.form == Form::polyline) shape.points = std::move(points);
    return {};
  }

  /// A door that refers to another entity leads there. A button that refers to a door does not.
  void add_destination(std::string_view field, std::string_view iid, Object& object) const {
    const auto site = facts_.entities.find(iid);
    const bool leads =
        tiled::has_word(field, {"dest", "warp", "teleport", "leads"}) ||
        (is_warp_name(object.type) &&
         !tiled::has_word(field, {"key", "lock", "button", "switch", "lever", "trigger", "open"}));
    if (!leads) return;
    const bool is_known = site != facts_.entities.end();
    object.properties.push_back({"dest_map", is_known ? site->second.level : std::string(iid)});
    if (!is_known) return;
    object.properties.push_back({"dest_x", std::to_string(site->second.cell.x)});
    object.properties.push_back({"dest_y", std::to_string(site->second.cell.y)});
  }

  const ProjectFacts& facts_;
  const CollisionRule& rule_;
  double cell_size_;
  tiled::Model model_;
  std::size_t squares_ = 0;
};

}  // namespace

Status note_entities(const Element& level, const std::string& name, ProjectFacts& facts) {
  for (const Element& layer : level.children) {
    if (layer.tag != "layerInstances" || layer.child("entityInstances") == nullptr) continue;
    const std::string place = "layer " + quote(layer.get("__identifier"));
    const LayerFrame frame = PROWL_TRY(frame_of(layer).at(place));
    for (const Element& entity : layer.children) {
      if (entity.tag != "entityInstances") continue;
      const Vec2 cell = PROWL_TRY(read_pair(entity, "__grid").at(place));
      facts.entities[std::string(entity.get("iid"))] = {name,
                                                        cell_of_pixel(frame.center(cell), facts)};
    }
  }
  return {};
}

Result<tiled::Model> model_of(const Element& level, const std::string& file,
                              const ProjectFacts& facts, const CollisionRule& rule) {
  return LevelReader(file, facts, rule).read(level);
}

bool is_named_layer(std::string_view name, const CollisionRule& rule) {
  const std::string lower = lower_case(name);
  return rule.those(TermKind::layer,
                    [&](const TermCondition& each) { return each.has_name(lower); }) != 0;
}

}  // namespace prowl::ldtk
