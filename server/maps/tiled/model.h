// A Tiled map with its tilesets and templates resolved, whichever syntax each came in. It holds
// only what bears on movement, and does not yet say what any of it means.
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

struct Tile {
  std::string type;
  Properties properties;
  bool has_shape = false;  ///< Whether anything is drawn on it in the collision editor.
};

struct Tileset {
  std::string name;
  Properties properties;
  Vec2 tile_size;
  bool has_one_tile = false;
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

struct Object {
  int line = 0;
  std::string name;
  std::string type;
  Properties properties;  ///< Its template's, then its own. The last of a name holds.
  Form form = Form::rectangle;
  Vec2 position;
  Vec2 size;
  double rotation = 0;       ///< In degrees, clockwise about its position.
  std::vector<Vec2> points;  ///< From its position. A polygon or a polyline has at least one.
  TileRef tile;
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
};

struct Model {
  std::string file;  ///< Its name, fit for a message.
  Rect bounds;       ///< Within the limits of a grid. Every chunk is inside.
  Layout layout{Topology(), {1, 1}, 0};
  Properties properties;
  Tilesets tilesets;
  std::vector<MapLayer> layers;                ///< From the bottom up.
  std::vector<std::unique_ptr<Tileset>> kept;  ///< The map's tilesets, and its templates'.

  std::string place_of(int line) const { return fmt::format("{}:{}", file, line); }
};

}  // namespace prowl::tiled
