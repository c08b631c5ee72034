// Landmarks (Goldberg and Harrelson): the costs between every cell and a few far-flung ones. A path
// from A to B costs at least what B is dearer to reach from a landmark than A is, and what A is
// dearer to leave for one. Unlike the distance over open ground, that knows about walls, weights
// and links. It stays true when steps close or grow dear.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "grid/mover.h"
#include "path/search_meter.h"

namespace prowl {

class Landmarks {
  /// A cell's heights for four landmarks: its cost from each, and the top of the scale less its
  /// cost to each. They are rounded to whole units. No step climbs by more than it costs.
  struct alignas(16) Heights : std::array<std::uint16_t, 8> {};

 public:
  /// Lower bounds on the cost from one cell.
  class Bounds {
   public:
    Bounds(const Landmarks& landmarks, Cell from)
        : landmarks_(&landmarks), from_(landmarks.heights_of(landmarks.bounds_.number_of(from))) {}

    /// Takes a cell of the same region, by its number row by row.
    Cost to(std::size_t number) const {
      // Every processor has a vector instruction for the greater of signed numbers.
      std::array<std::int16_t, 8> climbs;
      climbs.fill(INT16_MIN);
      const Heights* const to = landmarks_->heights_of(number);
      for (std::size_t group = 0; group < landmarks_->groups_; ++group) {
        for (std::size_t i = 0; i < climbs.size(); ++i) {
          const std::uint16_t climb = std::max(to[group][i], from_[group][i]) - from_[group][i];
          climbs[i] = std::max(climbs[i], static_cast<std::int16_t>(climb + INT16_MIN));
        }
      }
      std::int16_t most = INT16_MIN;
      for (const std::int16_t climb : climbs) most = std::max(most, climb);
      return Cost{most - INT16_MIN - landmarks_->rounding_} << landmarks_->unit_bits_;
    }

   private:
    const Landmarks* landmarks_;
    const Heights* from_;
  };

  /// The mover must have its layer. It has 16 landmarks, or as many as fit in that much memory
  /// while it is built. Nothing if too few do to be of use.
  static std::optional<Landmarks> build(const MoverGrid& mover, std::size_t max_bytes,
                                        SearchMeter& meter);

  std::size_t bytes() const { return heights_.size() * sizeof(Heights); }

 private:
  Landmarks(const Rect& bounds, std::size_t groups)
      : bounds_(bounds), groups_(groups), heights_(bounds.area() * groups) {}

  const Heights* heights_of(std::size_t number) const { return &heights_[number * groups_]; }
  void set_heights(std::size_t table, std::span<const Cost> costs);

  Rect bounds_;
  std::size_t groups_;
  std::vector<Heights> heights_;
  int unit_bits_ = 0;
  int rounding_ = 0;  // 1 if any height is not exact
};

}  // namespace prowl
