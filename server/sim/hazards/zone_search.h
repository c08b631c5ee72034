// Short searches that take a body out of danger zones, or round them. They use no links.
#pragma once

#include <optional>

#include "grid/mover.h"
#include "sim/hazards/hazards.h"

namespace prowl {

struct ZoneSearch {
  static constexpr int kMaxExpansions = 512;
  /// In steps from the start, on each axis of the lattice.
  static constexpr int kRange = 32;

  const Hazards& hazards;
  const MoverGrid& ground;
  Cell from;
  Vec2 offset;  ///< Of the body's centre from its anchor's.
  double radius = 0;
  bool glides = false;  ///< It may cut across any corner that is free, and no other.

  // Each gives the end of the way's first straight run.

  /// The shortest way out of all zones that is one straight line, if that is under `longest`. It
  /// costs far less than a search from deep inside, and is not misled by the shallows between
  /// zones.
  std::optional<Cell> straight_way_out(double longest = 4 * kMaxZoneRadius) const;
  /// Toward the nearest cell outside all zones, or else the shallowest one found. It also gives the
  /// depth there.
  std::pair<std::optional<Cell>, double> way_out(int expansions = kMaxExpansions) const;
  /// To a cell, through no zone.
  std::optional<Cell> way_round(Cell to) const;
};

}  // namespace prowl
