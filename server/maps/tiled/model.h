// A Tiled map with its tilesets and templates resolved, whichever syntax each came in. It holds
// only what bears on movement, and does not yet say what any of it means. A level of an LDtk
// project is put in the same form.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grid/topology.h"
#include "maps/layout.h"
#include "maps/tiled/element.h"
#include "maps/tiled/tile_data.h"

namespace prowl::tiled {

enum class Form : std::uint8_t {
  rectangle,
  ellipse,
  capsule,
  polygon,
  polyline,
  point,
  text,
  tile
};

/// Something drawn, in pixels.
struct Figure {
  Form form = Form::rectangle;
  Vec2 position;
  Vec2 size;
  double rotation = 0;       ///< In degrees, clockwise about its position.
  std::vector<Vec2> points;  ///< From its position. A polygon or a polyline has at least one.
};

struct Tile {
  std::string type;
  Properties properties;
  Vec2 size;                   ///< Of its own picture, if it has one.
  std::vector<Figure> hitbox;  ///< The areas and lines drawn on it in the collision editor.

  // Of an IntGrid value.
  std::string name;
  bool is_wall = false;
};

struct Tileset {
  std::string name;
  Properties properties;
  Vec2 tile_size;
  Vec2 offset;  ///< Of where its tiles are drawn.
  bool has_one_tile = false;
  bool fills_cell = false;              ///< Whether layers draw its tiles at the size of a cell.
  bool keeps_aspect = false;            ///< When they are resized.
  std::optional<Vec2> anchor;           ///< Of its tile objects, from (0,0) top left to (1,1).
  std::map<std::uint32_t, Tile> tiles;  ///< Those that the file describes.
};

/// A tile by its id within its tileset. An id that is in no tileset has none.
struct TileRef {
  const Tileset* tileset = nullptr;
  std::uint32_t id = 0;

  /// What the tileset says about it, if anything.
  const Tile* tile() const {
    if (tileset == nullptr) return nullptr;
    const auto found = tileset->tiles.find(id);
    return found == tileset->tiles.end() ? nullptr : &found->second;
  }
};

/// Tilesets by their first global id.
using Tilesets = std::map<std::uint32_t, const Tileset*>;

inline TileRef find_tile(const Tilesets& tilesets, std::uint32_t gid) {
  gid &= kTileBits;
  auto found = tilesets.upper_bound(gid);
  if (found == tilesets.begin()) return {};
  --found;
  return {found->second, gid - found->first};
}

struct Object : Figure {
  int line = 0;
  std::string name;
  std::string type;
  Properties properties;  ///< Its class's, its template's, then its own. The last of a name holds.
  TileRef tile;
  std::uint32_t flips = 0;     ///< The bits of its global id above `kTileBits`.
  std::optional<Vec2> anchor;  ///< In place of its tileset's.

  /// Its own, or else its tile's.
  const std::string& class_name() const {
    return type.empty() && tile.tile() != nullptr ? tile.tile()->type : type;
  }
  /// Whether it marks a spot, and has no extent.
  bool is_marker() const {
    return form == Form::point || (form == Form::rectangle && size == Vec2{});
  }
};

/// A layer of tiles, a layer of objects, or a group, which has neither.
struct MapLayer {
  std::string name;
  std::string path;  ///< Its name after those of its groups: `town/walls`.
  std::string type;
  std::optional<std::size_t> group;  ///< An earlier layer.
  Properties properties;
  Vec2 offset;  ///< In pixels, with that of its groups.
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
  const Tileset* values = nullptr;  ///< Of an IntGrid, whose chunks hold their ids.
};

struct Model {
  std::string file;  ///< Its name, fit for a message.
  Rect bounds;       ///< Within the limits of a grid. Every chunk is inside.
  Layout layout{Topology(), {1, 1}, 0};
  Properties properties;
  Tilesets tilesets;
  std::vector<MapLayer> layers;                ///< From the bottom up.
  std::vector<std::unique_ptr<Tileset>> kept;  ///< The map's tilesets, and its templates'.
  bool is_ldtk = false;                        ///< Where a cell with no tile is plain floor.
  bool has_project = false;                    ///< Whether the defaults of its classes are known.
  std::vector<std::string> warnings;

  TileRef tile_of(const MapLayer& layer, std::uint32_t gid) const {
    return layer.values != nullptr ? TileRef{layer.values, gid & kTileBits}
                                   : find_tile(tilesets, gid);
  }

  std::string place_of(int line) const { return fmt::format("{}:{}", file, line); }
};

}  // namespace prowl::tiled
