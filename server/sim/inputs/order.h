// The input by which a game commands one NPC, or many.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/cell.h"
#include "base/ids.h"
#include "base/message.h"

namespace prowl {

inline constexpr std::size_t kMaxOrderedNpcs = 1'000;
inline constexpr std::size_t kMaxQueuedOrders = 64;
inline constexpr int kMaxSpacing = 32;
/// In steps ahead, behind or to a side: how far a formation's slots may lie from its centre.
inline constexpr int kMaxFormationReach = 128;

enum class OrderKind : std::uint8_t { move, follow, hold, attack, release };

enum class Formation : std::uint8_t { loose, box, line, column, wedge, offsets };

/// A slot of a formation, in steps from its centre.
struct FormationOffset {
  std::int32_t ahead = 0;
  std::int32_t right = 0;

  friend bool operator==(const FormationOffset&, const FormationOffset&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "ahead"}, self.ahead);
    field({2, "right"}, self.right);
  }
};

/// Holds until the next order, or a release. It overrides a brain that has no `obey`.
struct Order {
  EntityId id{};
  OrderKind kind = OrderKind::hold;
  Cell cell;                           ///< To move to.
  EntityId target{};                   ///< To follow or attack.
  std::optional<std::uint32_t> range;  ///< Near enough, in steps.

  std::vector<EntityId> ids;  ///< If there are any, in place of `id`.
  Formation formation = Formation::loose;
  std::vector<FormationOffset> offsets;  ///< One for each NPC.
  std::optional<std::uint32_t> spacing;
  std::optional<Heading> facing;
  bool queue = false;
  /// Only in the copy that each NPC keeps: the key of its squad, or 0.
  std::uint64_t squad = 0;
  /// Only there too: that of the target, when the order was given.
  std::uint32_t generation = 0;

  bool has_target() const { return kind == OrderKind::follow || kind == OrderKind::attack; }
  std::uint32_t range_or_usual() const {
    if (range) return *range;
    return kind == OrderKind::follow ? 2 : static_cast<std::uint32_t>(kind == OrderKind::attack);
  }

  friend bool operator==(const Order&, const Order&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({1, ""}, self.kind);
    field({2, ""}, self.cell);
    field({3, ""}, self.target);
    field({4, "range"}, self.range);
    field({5, "ids"}, self.ids);
    field({6, "formation", FieldTrait::stored_from_zero}, self.formation);
    field({7, "offsets"}, self.offsets);
    field({8, "spacing"}, self.spacing);
    field({9, "facing"}, self.facing);
    field({10, "queue"}, self.queue);
    field({11, ""}, self.squad);
    field({12, ""}, self.generation);
    field.require("kind");
    field.api_case("move_to", self.kind, OrderKind::move, self.cell);
    field.api_case("follow_id", self.kind, OrderKind::follow, self.target);
    field.api_case("attack_id", self.kind, OrderKind::attack, self.target);
    field.api_case("hold", self.kind, OrderKind::hold);
    field.api_case("release", self.kind, OrderKind::release);
  }
};

}  // namespace prowl
