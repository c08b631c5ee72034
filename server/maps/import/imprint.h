// Which cells and edges a tile or an object takes up.
#pragma once

#include <vector>

#include "maps/collision_rule.h"
#include "maps/import/outline.h"

namespace prowl::tiled {

struct Cover {
  std::vector<Rect> cells;
  /// Where a step would cross a line or a thin part. Those beside `cells` do not count.
  std::vector<Edge> edges;

  /// In cells, to paint it.
  std::int64_t effort() const;
};

struct Imprint {
  Cover picture;                ///< What its terrain, its cost and its sides apply to.
  std::optional<Cover> hitbox;  ///< What blocks, if that is not the picture.

  // Where another reading would block other cells.
  bool is_small = false;      ///< It blocks a cell whose centre it does not cover.
  bool is_stretched = false;  ///< Its hitbox was resized with it.
  bool is_moved = false;      ///< It is a tile of a layer, and not just its own cell.

  const Cover& body() const { return hitbox ? *hitbox : picture; }
};

/// What an imprint is needed for. The less, the sooner it is found.
enum class Purpose : std::uint8_t { ground, sides, blocking, blocking_by_shape };

class Imprints {
 public:
  /// All three must outlive it.
  Imprints(const Model& model, const CollisionRule& rule, Effort& effort)
      : model_(model), rule_(rule), effort_(effort) {}

  Result<Imprint> of_object(const Object& object, const MapLayer& layer, Purpose purpose);
  /// As if it were in the cell (0,0).
  Result<Imprint> of_tile(TileRef tile, std::uint32_t flips, const MapLayer& layer,
                          Purpose purpose);

 private:
  /// Adds to `cover`, and tells whether the outline is too small for both a cell and an edge.
  Result<bool> trace(const Outline& outline, const Rect& bounds, bool with_edges, Cover& cover);
  Result<Cover> trace_hitbox(const Object& object, const MapLayer& layer, const Rect& bounds,
                             bool scaled, bool& is_small);

  const Model& model_;
  const CollisionRule& rule_;
  Effort& effort_;
};

}  // namespace prowl::tiled
