#pragma once

#include <cstdint>
#include <vector>

#include "base/cell.h"
#include "base/ids.h"
#include "base/message.h"

namespace prowl {

/// What the NPCs of one order in formation share. Each has the order itself.
struct Squad {
  /// A longer march is planned in stretches.
  static constexpr std::size_t kMaxRouteCells = 1'024;

  enum class Stage : std::uint8_t { planning, marching, forming, formed };

  std::uint64_t key = 0;
  Stage stage = Stage::planning;
  Tick review_at = 0;  ///< 0 if it has nothing to do.
  Cell goal;           ///< Or where its leader was, when it last planned.

  // While it marches.
  std::vector<Cell> route;
  std::uint32_t at = 0;        ///< The cell of that for its centre.
  std::uint32_t squeezed = 0;  ///< As in `Waypoints`.
  bool is_narrow = false;
  bool is_route_whole = false;

  std::uint64_t least_to_go = 0;  ///< The least sum of its members' steps to their present goals,
  Tick got_on_at = 0;             ///< and when that last fell.

  static void describe_message(auto& self, auto& field) {
    field({1, "key"}, self.key);
    field({2, "stage"}, self.stage);
    field({3, "review_at"}, self.review_at);
    field({4, "goal"}, self.goal);
    field({5, "route"}, self.route);
    field({6, "at"}, self.at);
    field({7, "squeezed"}, self.squeezed);
    field({8, "is_narrow"}, self.is_narrow);
    field({9, "is_route_whole"}, self.is_route_whole);
    field({10, "least_to_go"}, self.least_to_go);
    field({11, "got_on_at"}, self.got_on_at);
  }
};

}  // namespace prowl
