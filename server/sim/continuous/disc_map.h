#pragma once

#include "sim/continuous/round_body.h"
#include "sim/crowds/body_map.h"

namespace prowl {

/// Who stands where in a continuous world. A body at an anchor is in the middle of that cell.
class DiscMap final : public BodyMap {
 public:
  DiscMap(const Bodies& bodies, const RoundBodies& round_bodies)
      : bodies_(bodies), round_bodies_(round_bodies) {}

  void note_radius(float radius) { largest_radius_ = std::max(largest_radius_, radius); }
  /// That any body has had.
  float largest_radius() const { return largest_radius_; }

  /// The others whose rims are within `reach` of a point, in the order of their indices.
  std::vector<std::uint32_t> near(std::size_t index, Vec2 point, double reach) const;
  /// Whether a body with its centre at a point would overlap another by more than a brush.
  bool would_overlap(std::size_t index, Vec2 point, std::size_t other) const;

  std::vector<std::uint32_t> in_way(std::size_t index, Cell anchor) const override;
  void list_cells(std::size_t index, std::vector<Cell>& cells) const override;

 private:
  const Bodies& bodies_;
  const RoundBodies& round_bodies_;
  float largest_radius_ = 0;
};

}  // namespace prowl
