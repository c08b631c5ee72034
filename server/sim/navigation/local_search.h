#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "grid/mover.h"

namespace prowl {

/// A* through the cells near a body, for what the map alone cannot tell: the caller puts a toll on
/// each step, and says where the way may end. It takes no links or one-way edges, and allocates
/// nothing.
class LocalSearch {
 public:
  /// It goes no further on either axis of the lattice.
  static constexpr int kRadius = 31;
  static constexpr std::size_t kMaxCells = 1'024;
  static constexpr std::size_t kMaxSteps = 96;
  /// The toll that is worth one step on the cheapest terrain.
  static constexpr int kStep = 32;
  static constexpr int kBarred = -1;

  /// Of a step in this direction into a cell, after so many others.
  using Toll = std::function<int(Cell, Direction, int)>;
  using IsEnd = std::function<bool(Cell)>;

  /// Of equally cheap ways, it takes the one that turns least from `heading` on.
  LocalSearch(const MoverGrid& ground, Cell from, Direction heading)
      : ground_(ground), from_(from), heading_(heading) {}

  /// Gives the cells of the way, next first, or none if it has seen `max_cells` without an end.
  /// With `toward`, it looks in that direction first. Call it once.
  std::span<const Cell> run(std::optional<Cell> toward, std::size_t max_cells, const Toll& toll,
                            const IsEnd& is_end);
  std::size_t cells_seen() const { return count_; }

 private:
  static constexpr int kSide = (2 * kRadius) + 2;

  struct Node {
    std::int32_t x;  // with `y`, its cell
    std::int32_t y;
    std::uint32_t cost;
    std::uint16_t place;  // in a square of the lattice around the body
    std::uint16_t parent;
    std::uint8_t direction;
    std::uint8_t steps;
    bool is_closed;

    Cell cell() const { return {x, y}; }
  };

  std::span<const Cell> way_to(std::size_t last);

  const MoverGrid& ground_;
  Cell from_;
  Direction heading_;
  std::size_t count_ = 0;
  std::bitset<std::size_t{kSide} * kSide> is_seen_;
  // These are left unset until they are used, since most searches are tiny.
  std::array<std::uint16_t, std::size_t{kSide} * kSide> node_at_;
  std::array<Node, kMaxCells> nodes_;
  std::array<std::uint64_t, 2 * kMaxCells> open_;
  std::array<Cell, kMaxSteps> way_;
};

}  // namespace prowl
