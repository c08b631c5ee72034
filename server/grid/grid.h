#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/ids.h"
#include "base/result.h"
#include "grid/bit_rows.h"
#include "grid/chunks.h"
#include "grid/cost.h"
#include "grid/layer/layer.h"
#include "grid/links/link_table.h"
#include "grid/spec.h"

namespace prowl {

/// No two cells of a level are more steps apart.
inline constexpr int kMaxStepsApart = 2 * kMaxSide;
/// What stands for the steps between cells of different levels. It is beyond every range.
inline constexpr int kOnAnotherLevel = kMaxStepsApart + 1;

/// A part of the map that differs between two revisions.
struct GridChange {
  Rect area;
  TerrainSet terrains;        ///< Those that were painted there, or that mean something else now.
  bool opens_a_way = false;   ///< An edge there was opened, or a link that ends there is new.
  bool is_repricing = false;  ///< Nothing is new but the costs of those terrains.
};

/// One revision of a world's map, and the last word on which moves are legal.
///
/// A grid never changes, so any thread may read it. An edit makes a new grid that shares all it did
/// not touch. Unless a function says otherwise, the cells passed to it must be inside `bounds()`.
class Grid {
 public:
  static Result<Grid> create(const GridSpec& spec, Revision revision = 1);

  /// The next revision. The whole edit is checked before any of it is made.
  Result<Grid> edited(const GridEdit& edit) const;

  // These take an earlier revision of the same map, and cost what the two do not share.

  std::vector<GridChange> changes_since(const Grid& earlier) const;
  /// Those with another terrain or other closed edges, chunk by chunk.
  void for_each_changed_cell(const Grid& earlier, const std::function<void(Cell)>& visit) const;
  TerrainSet terrains_redefined_since(const Grid& earlier) const;

  /// Plain data that `create` turns into an equal grid.
  GridSpec spec() const;
  /// The edges that are not open, in a fixed order.
  std::vector<Edge> edges() const;

  /// Equal for equal maps, whatever edits led to them. It takes no look at the cells.
  std::uint64_t content_hash() const;

  Revision revision() const { return revision_; }
  const Rect& bounds() const { return bounds_; }
  const Levels& levels() const { return levels_; }
  /// The cells of the level that a cell is on.
  Rect bounds_at(Cell cell) const {
    return levels_.are_several() ? levels_.all()[levels_.z_of(cell)].area() : bounds_;
  }
  const Topology& topology() const { return topology_; }
  const Diagonals& diagonals() const { return diagonals_; }
  std::span<const Terrain> terrains() const { return palette_->terrains; }

  TerrainId terrain_id(Cell cell) const { return chunk(cell).terrain[slot(cell)]; }
  const Terrain& terrain(Cell cell) const { return palette_->terrains[terrain_id(cell)]; }

  /// Whether some terrain blocks sight but not feet.
  bool has_murky_terrain() const { return palette_->has_murky; }

  /// Whether feet can stand there. Takes any cell: one off the map is not open.
  bool is_open(Cell cell) const {
    return bounds_.contains(cell) && open_rows_[cell.y - bounds_.origin.y][local(cell).x];
  }

  Cell neighbor(Cell cell, Direction direction) const {
    return topology_.neighbor(cell, direction);
  }

  /// The directions that a step can ever take on this grid.
  Directions directions() const { return directions_; }
  /// The legal steps out of a cell. A blocked cell has none.
  Directions moves(Cell cell) const { return layer_.moves(local(cell)); }
  /// The edges of a cell that cannot be crossed outward.
  Directions closed_edges(Cell cell) const { return chunk(cell).closed[slot(cell)]; }
  bool has_closed_edges() const { return closed_edge_count_ > 0; }
  bool has_one_way_edges() const { return one_way_count_ > 0; }
  /// Whether an edge of a cell is closed both ways.
  bool is_walled(Cell cell, Direction edge) const {
    return closed_edges(cell).has(edge) && closed_edges(neighbor(cell, edge)).has(opposite(edge));
  }

  /// Every link, switched on or not, in the order in which they were added.
  std::span<const Link> links() const { return links_->list().all(); }
  const Link& link_of(const LinkStep& step) const { return *links_->list().find(step.link); }
  /// The steps that enabled links offer. Their ends may be blocked, and they may be for other
  /// movers: that depends on who asks.
  const StepTable& link_steps() const { return links_->steps(); }
  std::span<const LinkStep> links_from(Cell cell) const { return link_steps().from(cell); }
  std::span<const LinkStep> links_into(Cell cell) const { return link_steps().into(cell); }
  /// Revisions share it until an edit changes a link, or a cell of a border.
  const std::shared_ptr<const LinkTable>& link_table() const { return links_; }
  template <class Visit>
  void for_each_link_end(const Rect& area, Visit visit) const {
    link_steps().for_each_end(area, visit);
  }

  bool has_link_end_in(const Rect& area) const {
    bool has_end = false;
    for_each_link_end(area, [&](Cell) { has_end = true; });
    return has_end;
  }

  bool is_diagonal(Direction direction) const { return topology_.corners().has(direction); }

  /// The lengths of steps, which are their costs on terrain of cost 1.
  const StepCosts& step_lengths() const { return lengths_; }
  Cost step_length(Direction direction) const { return pick(lengths_, direction); }
  /// What steps cost on a terrain of this cost.
  StepCosts costs_at_rate(double rate) const {
    return {to_cost(rate), multiply(to_cost(rate), lengths_.diagonal)};
  }
  /// By terrain.
  std::span<const StepCosts> terrain_costs() const { return palette_->costs; }
  /// The cost of stepping into a cell.
  const StepCosts& step_costs(Cell to) const { return palette_->costs[terrain_id(to)]; }
  Cost step_cost(Cell to, Direction direction) const { return pick(step_costs(to), direction); }
  /// What steps cost on the cheapest open terrain that the grid has.
  const StepCosts& cheapest_steps() const { return cheapest_; }

  /// The cost of going from one cell to another with nothing in the way. Takes cells off the map.
  Cost open_cost(Cell from, Cell to, const StepCosts& costs) const {
    const Cell delta = topology_.delta(from, to);
    const Cost x = std::abs(delta.x);
    const Cost y = std::abs(delta.y);
    if (topology_.shape() == Shape::hex) {
      return (x + y + std::abs(delta.x + delta.y)) / 2 * costs.straight;
    }
    if (diagonals_.rule == DiagonalRule::never) return (x + y) * costs.straight;
    return (std::min(x, y) * costs.diagonal) + (std::abs(x - y) * costs.straight);
  }

  /// How many steps apart two cells are, as if there were no walls, or else `kOnAnotherLevel`.
  int steps_between(Cell from, Cell to) const {
    if (!steps_like_a_king_) return steps_on_lattice(from, to);
    return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  }

  /// Whether every open cell costs the same and every edge is open.
  bool is_uniform() const { return same_costs_ && closed_edge_count_ == 0; }
  std::int64_t blocked_cells() const { return blocked_cells_; }
  std::int64_t cells_of(TerrainId terrain) const { return cell_counts_[terrain]; }

  /// The layer of feet, and its regions.
  const Layer& layer() const { return layer_; }
  RegionId region(Cell cell) const { return layer_.regions().of(local(cell)); }
  std::uint32_t region_count() const { return layer_.regions().count(); }
  const JumpRules& jump_rules() const { return *jump_rules_; }

  /// `is_open` as bits, relative to the origin: `open_rows()[y][x]` and `open_columns()[x][y]`.
  const BitRows& open_rows() const { return open_rows_; }
  const BitRows& open_columns() const { return open_columns_; }

  /// Calls `visit(first, terrains, closed_edges)` for each part of a row of an area that lies in
  /// one chunk.
  template <class Visit>
  void for_each_row(const Rect& area, Visit visit) const {
    chunks_under(bounds_, area).for_each([&](Cell place) {
      const Rect part = *overlap(area, cells_in_chunk(bounds_, place));
      const Chunk& cells = chunks_[place];
      for (Cell first = part.origin; part.contains(first); ++first.y) {
        visit(first, std::span(cells.terrain).subspan(slot(first), part.width),
              std::span(cells.closed).subspan(slot(first), part.width));
      }
    });
  }

 private:
  struct Chunk {
    ChunkArray<TerrainId> terrain{};
    ChunkArray<Directions> closed{};
  };
  struct Palette {
    std::vector<Terrain> terrains;
    std::vector<StepCosts> costs;
    std::uint64_t hash = 0;
    bool has_murky = false;
  };

  Grid() = default;

  Cell local(Cell cell) const { return cell - bounds_.origin; }
  int slot(Cell cell) const { return slot_of(local(cell)); }
  const Chunk& chunk(Cell cell) const { return chunks_[chunk_of(local(cell))]; }
  Chunk& write_chunk(Cell cell) { return chunks_.write(chunk_of(local(cell))); }
  Cost pick(const StepCosts& costs, Direction direction) const {
    return is_diagonal(direction) ? costs.diagonal : costs.straight;
  }

  int steps_on_lattice(Cell from, Cell to) const;
  Status check_edit(const GridEdit& edit, std::span<const Terrain> terrains) const;
  void set_terrains(std::vector<Terrain> terrains);
  template <class TerrainAt>
  void paint(const Rect& area, TerrainAt terrain_at);
  void set_edge(const Edge& edge);
  void derive_costs();
  void derive_open_bits(const Rect& area);

  Revision revision_ = 1;
  Rect bounds_;
  Levels levels_;
  Topology topology_;
  Diagonals diagonals_;
  std::shared_ptr<const Palette> palette_;
  ChunkTable<Chunk> chunks_;
  std::shared_ptr<const LinkTable> links_;

  // Derived from the above.
  Directions directions_;
  bool steps_like_a_king_ = false;  // and on a single level
  StepCosts lengths_;
  StepCosts cheapest_;
  bool same_costs_ = true;
  std::uint64_t cells_hash_ = 0;  // the sum of each terrain and set of closed edges times a key
  std::array<std::int32_t, kMaxTerrains> cell_counts_{};
  std::int64_t blocked_cells_ = 0;
  std::int64_t closed_edge_count_ = 0;
  std::int64_t one_way_count_ = 0;
  BitRows open_rows_;
  BitRows open_columns_;
  const JumpRules* jump_rules_ = nullptr;
  Layer layer_;
};

}  // namespace prowl
