// The levels of a world lie side by side in one grid, with a gap between them that nothing crosses.
// The core knows only the cells of that grid. Callers know only each level's own coordinates, so a
// cell is converted wherever it comes in or goes out, in messages too.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cell.h"
#include "base/message.h"
#include "base/result.h"

namespace prowl {

inline constexpr std::size_t kMaxLevels = 1024;

/// A cell as callers know it.
struct LevelCell {
  Cell cell;
  int z = 0;

  friend constexpr bool operator==(LevelCell, LevelCell) = default;
};

struct LevelRect {
  Rect rect;
  int z = 0;

  friend constexpr bool operator==(LevelRect, LevelRect) = default;
};

struct PlacedLevel {
  std::string name;
  Rect bounds;  ///< In its own coordinates.
  Cell corner;  ///< Where `bounds.origin` lies in the grid.

  friend bool operator==(const PlacedLevel&, const PlacedLevel&) = default;

  /// Its cells in the grid.
  Rect area() const { return {corner, bounds.width, bounds.height}; }

  static void describe_message(auto& self, auto& field) {
    field({1, ""}, self.name);
    field({2, ""}, self.bounds);
    field({3, ""}, self.corner);
  }
};

/// It never changes, and a copy is cheap. By default there is one level, whose coordinates are the
/// grid's.
class Levels {
 public:
  /// Wider than a projectile, and than any step.
  static constexpr int kGap = 8;

  Levels() = default;
  /// Chooses their corners, so that they take a grid of no more than `max_cells`. A cell keeps the
  /// parity of its row and column, which a staggered or hex map needs.
  static Result<Levels> lay_out(std::vector<PlacedLevel> levels, std::int64_t max_cells);
  /// For levels that have their corners.
  static Result<Levels> create(std::vector<PlacedLevel> levels, std::int64_t max_cells);

  bool are_several() const { return table_ != nullptr; }
  /// Empty unless there are several.
  std::span<const PlacedLevel> all() const {
    return table_ ? table_->levels : std::span<const PlacedLevel>();
  }
  /// Of the grid that holds several. It starts at (0,0).
  const Rect& extent() const { return table_->extent; }
  /// How many cells of the grid are on no level.
  std::int64_t gap_cells() const { return table_ ? table_->gap_cells : 0; }
  /// The number of the level with this name or number. Case does not count.
  Result<int> find(std::string_view name) const;

  /// Takes any cell. One that is on no level is said to be on some level.
  int z_of(Cell cell) const {
    if (!table_ || !table_->extent.contains(cell)) return 0;
    return table_->blocks[((cell.y >> kBlockBits) * table_->across) + (cell.x >> kBlockBits)];
  }
  bool are_on_one(Cell one, Cell other) const { return !table_ || z_of(one) == z_of(other); }

  /// What a level's own coordinates gain in the grid.
  Cell shift(int z) const {
    return table_ ? table_->levels[z].corner - table_->levels[z].bounds.origin : Cell();
  }
  LevelCell own(Cell cell) const {
    const int z = z_of(cell);
    return {z == 0 && !is_in_grid(cell) ? cell : cell - shift(z), z};
  }
  LevelRect own(const Rect& rect) const {
    const auto [origin, z] = own(rect.origin);
    return {{origin, rect.width, rect.height}, z};
  }

  Status check_z(int z) const;
  /// Of several levels, these refuse what is off its own. With one, that is left to the grid.
  Result<Cell> in_grid(LevelCell cell) const;
  Result<Rect> in_grid(const LevelRect& area) const;
  Result<Vec2> in_grid(Vec2 point, int z) const;
  /// The part that is on its level, which may have no width and no height. With one level, it is
  /// all of it. So is a rectangle that has no cells to begin with.
  Result<Rect> part_in_grid(const LevelRect& area) const;

  friend bool operator==(const Levels& one, const Levels& other);

 private:
  /// No block of this side has cells of two levels.
  static constexpr int kBlockBits = 4;

  struct Table {
    std::vector<PlacedLevel> levels;
    Rect extent;
    std::int64_t gap_cells = 0;
    int across = 0;
    std::vector<std::uint16_t> blocks;  // the level of each
  };

  bool is_in_grid(Cell cell) const { return table_ && table_->extent.contains(cell); }
  static int blocks_for(int corner, int side);

  std::shared_ptr<const Table> table_;
};

}  // namespace prowl

template <>
struct fmt::formatter<prowl::LevelCell> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(prowl::LevelCell own, format_context& context) {
    if (own.z == 0) return fmt::format_to(context.out(), "{}", own.cell);
    return fmt::format_to(context.out(), "({},{},{})", own.cell.x, own.cell.y, own.z);
  }
};
