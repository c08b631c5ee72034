#pragma once

#include <cstdint>
#include <vector>

#include "grid/spec.h"

namespace prowl::tiled {

/// What is known of a cell so far, or what a tile or an object adds to it.
struct Mark {
  static constexpr std::uint8_t kTile = 1;
  static constexpr std::uint8_t kBlocked = 2;
  static constexpr std::uint8_t kOpaque = 4;

  std::uint16_t terrain = 0;  ///< One past its id, or 0 for none.
  std::uint8_t cost = 0;      ///< One past its place in the surface's list, or 0 for none.
  std::uint8_t flags = 0;

  friend bool operator==(Mark, Mark) = default;
};

/// What something that can be walked on opens, of what is below it.
enum class Opens : std::uint8_t { nothing, terrain, everything };

/// A mark, and the sides that it closes.
struct Brush {
  Mark mark;
  Directions no_entry;
  Directions no_exit;
  Opens opens = Opens::nothing;

  bool closes() const {
    return (mark.flags & Mark::kBlocked) != 0 || !no_entry.empty() || !no_exit.empty();
  }
};

/// The cells of a map while its layers are laid on one another, and the terrains that they become.
class Surface {
 public:
  /// `grid` has its bounds, its topology and the terrains to start from. `finish` fills in the
  /// rest.
  explicit Surface(GridSpec& grid);

  /// The value for `Mark::terrain`. If another terrain has the name, this one becomes its variant.
  Result<std::uint16_t> add_terrain(Terrain terrain);
  /// The value for `Mark::cost`.
  Result<std::uint8_t> add_cost(double cost);

  /// A terrain or a cost hides the one below it. Everything else adds up.
  void paint(Cell cell, const Brush& brush);
  /// Closes the steps across an edge that the brush forbids: both, if it blocks.
  void paint(const Edge& edge, const Brush& brush);

  bool is_blocked(std::size_t index) const { return (marks_[index].flags & Mark::kBlocked) != 0; }
  bool has_tile(std::size_t index) const { return (marks_[index].flags & Mark::kTile) != 0; }

  Status finish(bool empty_blocks);

 private:
  void close(Cell cell, Direction direction);
  /// A variant that has taken the name of a terrain of the map's own gives it back.
  Status free_name_of(const Terrain& own);
  Result<TerrainId> terrain_of(Mark mark);

  GridSpec& grid_;
  std::vector<Mark> marks_;
  std::vector<Directions> closed_;
  std::vector<double> costs_;
  std::size_t first_added_;  // of the terrains
  bool water_is_free_;       // to mean what the map says, since nothing uses the standard one yet
};

}  // namespace prowl::tiled
