#include "maps/import/places.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "maps/closed_edges.h"
#include "maps/import/names.h"
#include "maps/import/outline.h"
#include "maps/listing.h"
#include "maps/tiled/export_notes.h"

namespace prowl::tiled {
namespace {

/// The text, escaped and shortened if it must be to pass `check_name`.
std::string as_name(std::string_view text) {
  text = trim(text);
  if (text.empty() || check_name(text)) return std::string(text);
  std::string name = printable(text).substr(0, kMaxNameBytes);
  while (!name.empty() && !check_name(name)) name.pop_back();  // a character that was cut in two
  return name;
}

/// The text, escaped if it is not UTF-8.
std::string as_value(std::string_view text) {
  // `\x` is how fmt shows a stray byte, and also the unprintable characters below U+0100.
  std::string probe(text);
  for (std::size_t i = 0; i < probe.size(); ++i) {
    if (static_cast<unsigned char>(probe[i]) < 0x80) probe[i] = '.';
    if (probe[i] == '\xC2' && (probe[i + 1] & 0xC0) == 0x80) probe.replace(i, 2, "..");
  }
  if (fmt::format("{:?}", probe).find("\\x") == std::string::npos) return std::string(text);
  const std::string escaped = fmt::format("{:?}", text);
  return escaped.substr(1, escaped.size() - 2);
}

bool is_route(const Object& object) {
  const std::string type = plain_name(object.type);
  return object.form == Form::polyline ||
         (object.form == Form::polygon && (type == "route" || type == "patrol" || type == "path"));
}

class PlaceReader {
 public:
  PlaceReader(const Model& model, Reading& reading, Map& map)
      : model_(model), warps_(reading.warps), effort_(reading.effort), map_(map) {}

  Status read() {
    for (const MapLayer& layer : model_.layers) {
      const std::string name = plain_name(layer.name);
      if (name == "start" || name == "spawn" || name == "spawns") PROWL_TRY(add_tiles(layer));
      for (const Object& object : layer.objects) {
        const Status added = add_object(object, layer);
        if (!added) return added.error().at(model_.place_of(object.line));
      }
    }
    warn("off the map, and left out", off_map_);
    warn(fmt::format("past the limit of {} places, {} parts in each or {} in all, and left out",
                     kMaxPlaces, kMaxPlaceParts, kMaxPartsOfAllPlaces),
         too_large_);
    warn(
        fmt::format("past the limit of {} properties, {} bytes in each or {} in all, and lose some",
                    kMaxPlaceProperties, kMaxPropertyBytes, kMaxBytesOfAllProperties),
        lost_properties_);
    warn("on a blocked cell", blocked_);
    warn("renamed, since a name is short and printable", renamed_);
    return {};
  }

 private:
  void warn(std::string_view what, const Listing& places) {
    if (!places.empty()) map_.warn(fmt::format("these places are {}: {}", what, places.text()));
  }

  bool is_blocked(Cell cell) const {
    return map_.grid.terrains[map_.grid.cells[index_in(model_.bounds, cell)]].blocks_movement;
  }

  /// The cell nearest to the middle of an area. An open one is better, since things spawn there.
  Cell central_cell(std::span<const Rect> area) const {
    const Layout& layout = model_.layout;
    const Vec2 origin = layout.center(model_.bounds.origin);
    Vec2 sum;
    double count = 0;
    for (const Rect& rect : area) {
      const auto cells = static_cast<double>(rect.area());
      const Vec2 middle = (layout.center(rect.origin) + layout.center(rect.last())) * 0.5;
      sum = sum + ((middle - origin) * cells);
      count += cells;
    }
    const Vec2 middle = origin + Vec2{sum.x / count, sum.y / count};
    std::optional<std::tuple<bool, double, Cell>> best;
    for (const Rect& rect : area) {
      rect.for_each([&](Cell cell) {
        const Vec2 off = layout.center(cell) - middle;
        const std::tuple rank(is_blocked(cell), (off.x * off.x) + (off.y * off.y), cell);
        if (!best || rank < *best) best = rank;
      });
    }
    return std::get<Cell>(*best);
  }

  /// Takes a region's area, or the points of anything else, and fills in the other.
  Status add(Place place, bool may_be_solid) {
    const std::size_t parts = place.area.size() + std::max<std::size_t>(2 * place.points.size(), 1);
    if (!std::ranges::all_of(place.points, [&](Cell at) { return model_.bounds.contains(at); })) {
      off_map_.add(quote(place.name));
      return {};
    }
    if (map_.places.size() == kMaxPlaces || parts > kMaxPlaceParts ||
        parts_ + parts > kMaxPartsOfAllPlaces) {
      too_large_.add(quote(place.name));
      return {};
    }
    if (place.area.empty()) {
      for (const Cell cell : place.points) place.area.push_back({cell});
    } else {
      for (const Rect& rect : place.area) PROWL_TRY(effort_.spend(rect.area()));
      if (place.points.empty()) place.points = {central_cell(place.area)};
    }
    if (!may_be_solid &&
        std::ranges::any_of(place.points, [&](Cell at) { return is_blocked(at); })) {
      blocked_.add(quote(place.name));
    }
    parts_ += parts;
    const std::size_t dropped = std::erase_if(place.properties, [&](const PlaceProperty& each) {
      const std::size_t bytes = property_bytes_ + each.name.size() + each.value.size();
      if (bytes <= kMaxBytesOfAllProperties) property_bytes_ = bytes;
      return bytes > kMaxBytesOfAllProperties;
    });
    if (dropped > 0) lost_properties_.add(quote(place.name));
    map_.places.push_back(std::move(place));
    return {};
  }

  /// Its tile's, then its own. Tells whether it could keep them all.
  Result<bool> add_properties(const Object& object, Place& place) {
    const Tile* tile = object.tile.tile();
    std::vector<PlaceProperty>& kept = place.properties;
    bool has_all = true;
    for (const Properties* list :
         {tile == nullptr ? nullptr : &tile->properties, &object.properties}) {
      if (list == nullptr) continue;
      for (const Property& property : *list) {
        if (property.name == kAreaProperty) continue;
        const std::string_view text =
            std::string_view(property.value).substr(0, kMaxPropertyBytes + 1);
        PROWL_TRY(effort_.spend(16 + (std::ssize(text) / 4)));
        std::string name = property.name.substr(0, 2 * kMaxNameBytes);
        std::ranges::replace(name, kMemberMark, '.');
        PlaceProperty added{as_name(name), as_value(text)};
        std::erase_if(kept, [&](const PlaceProperty& each) { return each.name == added.name; });
        const bool fits =
            kept.size() < kMaxPlaceProperties && added.value.size() <= kMaxPropertyBytes;
        has_all &= fits;
        if (fits && !added.name.empty()) kept.push_back(std::move(added));
      }
    }
    return has_all;
  }

  Status add_object(const Object& object, const MapLayer& layer) {
    const std::string& type = object.class_name();
    Place place{as_name(object.name), as_name(type.substr(0, 2 * kMaxNameBytes))};
    const bool is_solid = is_solid_class(type);
    if (place.name != trim(object.name)) renamed_.add(quote(place.name));
    if (place.name.empty() && !is_solid) place.name = place.type;
    if (object.form == Form::text || (place.name.empty() && object.properties.empty())) return {};
    const bool has_all = PROWL_TRY(add_properties(object, place));
    if (place.name.empty() && !is_warp(place, warps_)) return {};
    if (place.name.empty()) place.name = "warp";
    if (!has_all) lost_properties_.add(quote(place.name));

    const Outline outline = PROWL_TRY(outline_of(object, layer, model_.layout, effort_));
    place.points = {outline.cell};
    if (is_route(object)) {
      place.kind = PlaceKind::route;
      place.points = outline.corners;
      if (outline.closed) place.points.push_back(outline.corners.front());
      place.points.erase(std::ranges::unique(place.points).begin(), place.points.end());
    } else if (outline.closed && object.form != Form::tile) {
      place.kind = PlaceKind::region;
      place.area = PROWL_TRY(cells_inside(outline, model_.layout, model_.bounds, effort_));
      if (!place.area.empty()) place.points.clear();
    } else {
      place.area =
          PROWL_TRY(read_listed_area(object, outline.cell, model_.bounds).at(kAreaProperty));
      if (!place.area.empty()) place.kind = PlaceKind::region;
    }
    // To a spawner, a point in the corner stands for the whole map.
    const bool is_anywhere =
        place.kind == PlaceKind::point && outline.cell == Cell() && has_word(type, {"spawn"});
    const bool may_be_solid =
        is_solid || is_anywhere || is_telling_name(place.name) || object.form == Form::tile;
    return add(std::move(place), may_be_solid);
  }

  Status add_tiles(const MapLayer& layer) {
    Place place{as_name(layer.name), "spawn", PlaceKind::region};
    Cell shift;
    if (model_.layout.topology().shape() == Shape::square) {
      shift = model_.layout.cell_at(model_.layout.center({}) + layer.offset);
    }
    for (const Chunk& chunk : layer.chunks) {
      PROWL_TRY(effort_.spend(chunk.area.area()).at(model_.file));
      const std::vector<std::uint32_t> gids = PROWL_TRY(unpack(chunk));
      auto gid = gids.begin();
      chunk.area.for_each([&](Cell cell) {
        cell = cell + shift;
        if ((*gid++ & kTileBits) == 0 || place.area.size() > kMaxPlaceParts) return;
        if (!model_.bounds.contains(cell)) return;
        if (!place.area.empty() && place.area.back().last() + Cell{1, 0} == cell) {
          ++place.area.back().width;
        } else {
          place.area.push_back({cell});
        }
      });
    }
    return place.area.empty() ? Status() : add(std::move(place), false).at(model_.file);
  }

  const Model& model_;
  const WarpRule& warps_;
  Effort& effort_;
  Map& map_;
  std::size_t parts_ = 0;
  std::size_t property_bytes_ = 0;
  Listing lost_properties_;
  Listing off_map_;
  Listing too_large_;
  Listing blocked_;
  Listing renamed_;
};

}  // namespace

Status add_places(const Model& model, Reading& reading, Map& map) {
  return PlaceReader(model, reading, map).read();
}

}  // namespace prowl::tiled
