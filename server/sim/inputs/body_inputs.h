// The inputs by which a game overrules bodies, and tells them what to keep clear of.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "base/cell.h"
#include "base/ids.h"
#include "base/message.h"
#include "base/vec2.h"

namespace prowl {

struct MovePlayer {
  EntityId id{};
  Cell cell;
  std::uint32_t ticks = 0;       ///< Only passed on to clients.
  std::optional<Vec2> position;  ///< If given, in place of `cell`.

  friend bool operator==(const MovePlayer&, const MovePlayer&) = default;

  static void describe_message(auto& self, auto& field) {
    field.require("to");
    field({MessageField::kBeside, "id"}, self.id);
    field({1, "cell"}, self.cell);
    field({2, "position"}, self.position);
    field({3, "ticks"}, self.ticks);
  }
};

/// Puts an NPC somewhere at once.
struct Teleport {
  EntityId id{};
  Cell cell;
  std::optional<Vec2> position;  ///< If given, in place of `cell`.

  friend bool operator==(const Teleport&, const Teleport&) = default;

  static void describe_message(auto& self, auto& field) {
    field.require("to");
    field({MessageField::kBeside, "id"}, self.id);
    field({1, "cell"}, self.cell);
    field({2, "position"}, self.position);
  }
};

/// Shoves an NPC straight away from a cell, as far as walls and others let it go.
struct KnockBack {
  EntityId id{};
  Cell from;
  double distance = 1;
  std::uint32_t stun_ticks = 0;

  friend bool operator==(const KnockBack&, const KnockBack&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({1, "from", FieldTrait::required}, self.from);
    field({2, "distance"}, self.distance);
    field({3, "stun_ticks"}, self.stun_ticks);
  }
};

/// A stunned NPC neither moves nor thinks. A rooted one thinks and acts.
enum class Effect : std::uint8_t { stun, root, slow };

/// Replaces the effect of its kind, for the next `ticks` ticks. 0 lifts it.
struct Afflict {
  EntityId id{};
  Effect effect = Effect::stun;
  std::uint32_t ticks = 0;
  double speed_factor = 1;  ///< Of a slow.

  friend bool operator==(const Afflict&, const Afflict&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({1, "effect", FieldTrait::required}, self.effect);
    field({2, "ticks"}, self.ticks);
    field({3, "speed_factor"}, self.speed_factor);
    field.require("speed_factor", self.effect == Effect::slow && self.ticks > 0,
                  "a slow needs one, such as 0.5");
  }
};

/// Takes back an NPC's latest move, which must be that of this tick.
struct Veto {
  EntityId id{};
  Tick tick = 0;

  friend bool operator==(const Veto&, const Veto&) = default;

  static void describe_message(auto& self, auto& field) {
    field({MessageField::kBeside, "id"}, self.id);
    field({MessageField::kBare, "tick"}, self.tick);
  }
};

/// Flies straight on, past `toward`, until it meets a wall or its time is up.
struct Projectile {
  Vec2 from;
  Vec2 toward;
  std::optional<EntityId> aimed_at;  ///< If given, where that is now, in place of `toward`.
  double speed = 10;                 ///< Cells per second.
  double radius = 0;

  friend bool operator==(const Projectile&, const Projectile&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "from", FieldTrait::required}, self.from);
    field.require("aim");
    field({2, "toward", FieldTrait::may_be_off_map}, self.toward);
    field({3, "aimed_at_id"}, self.aimed_at);
    field({4, "speed"}, self.speed);
    field({5, "radius"}, self.radius);
  }
};

struct Circle {
  Vec2 center;
  double radius = 1;

  friend bool operator==(const Circle&, const Circle&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "center", FieldTrait::required}, self.center);
    field({2, "radius"}, self.radius);
  }
};

/// Something to dodge for the next `ticks` ticks. It replaces the hazard of its id, and 0 removes
/// that.
struct Hazard {
  std::uint64_t id = 0;
  std::variant<Projectile, Circle, Rect> shape;
  std::uint32_t ticks = 0;

  friend bool operator==(const Hazard&, const Hazard&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "id"}, self.id);
    field({2, "ticks"}, self.ticks);
    field.one_of(self.shape,
                 std::to_array<MessageField>(
                     {{3, "projectile"}, {4, "circle"}, {5, "rect", FieldTrait::may_be_off_map}}));
    field.require("shape", self.ticks > 0);
  }
};

}  // namespace prowl
