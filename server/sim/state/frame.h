#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/describe.h"
#include "base/ids.h"
#include "base/message.h"
#include "brain/label.h"
#include "grid/grid.h"
#include "sim/inputs/input.h"

namespace prowl {

/// Of the words of a label together, or of an event.
inline constexpr std::size_t kMaxTextBytes = 4'096;

struct Decision {
  std::shared_ptr<const Label> label;  ///< Keeps its brain alive.
  std::optional<EntityId> target;

  bool is_worded() const {
    return label != nullptr &&
           label->action.size() + label->reason.size() + label->brain.size() <= kMaxTextBytes;
  }

  static void describe(auto& self, auto& field) {
    field("label", self.label, Holds{self.is_worded()});
    field("target", self.target);
  }
};

/// Where in its cell a body is, from 0 up to 1 on each axis.
struct Offset {
  static constexpr float kLast = 1 - 0x1p-24F;

  float x = 0.5;
  float y = 0.5;
};

/// What the game has said of an entity, as far as frames pass it on.
struct Appearance {
  std::string look;
  std::string faction;
  std::vector<std::string> tags;
  bool hidden = false;

  std::size_t text_bytes() const {
    std::size_t bytes = look.size() + faction.size();
    for (const std::string& tag : tags) bytes += 2 + tag.size();
    return bytes;
  }

  friend bool operator==(const Appearance&, const Appearance&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, ""}, self.look);
    field({2, ""}, self.faction);
    field({3, ""}, self.tags);
    field({4, ""}, self.hidden);
  }
};

/// An entity's step to its cell.
struct MoveUnderWay {
  Cell from;
  std::uint32_t ticks = 0;
  std::uint32_t ticks_left = 0;  ///< As of the frame's tick. 0 if it has ended.
  Offset from_offset;

  static void describe(auto& self, auto& field) {
    field("from", self.from);
    field("ticks", self.ticks);
    field("ticks_left", self.ticks_left);
    field("from_offset", self.from_offset, Between{0, Offset::kLast});
  }
};

struct EntityState {
  EntityId id{};
  EntityKind kind = EntityKind::npc;
  Cell cell;
  Decision decision;
  Offset offset;
  std::uint8_t size = 1;
  Heading facing = Heading::east;
  MoveUnderWay move;
  std::shared_ptr<const Appearance> appearance;  ///< Null is the same as a blank one.

  static void describe(auto& self, auto& field) {
    field("id", self.id);
    field("kind", self.kind);
    field("cell", self.cell);
    field("decision", self.decision);
    field("offset", self.offset, Between{0, Offset::kLast});
    field("size", self.size, Between{1, kMaxMoverSize});
    field("facing", self.facing);
    field("move", self.move);
  }
};

struct Move {
  EntityId id{};
  Cell to;
  std::uint32_t ticks = 0;  ///< 0 if the entity was put there.
  Offset offset;
  Heading facing = Heading::east;

  static void describe(auto& self, auto& field) {
    field("id", self.id);
    field("to", self.to);
    field("ticks", self.ticks);
    field("offset", self.offset, Between{0, Offset::kLast});
    field("facing", self.facing);
  }
};

struct DecisionChange {
  EntityId id{};
  Decision decision;

  static void describe(auto& self, auto& field) {
    field("id", self.id);
    field("decision", self.decision);
  }
};

/// Each act that starts has exactly one of the three ends.
enum class EventKind : std::uint8_t {
  act_started,
  act_succeeded,
  act_failed,
  act_halted,
  called_allies,
  stuck,
  cornered,
  displaced,     ///< By a teleport, a knock-back, a veto or an edit.
  order_done,    ///< It has arrived where it was sent, or its order's target is gone.
  order_failed,  ///< There is no way to where it was sent.
  brain_fault,   ///< Its brain ran into the limit on transitions in a tick.
  took_link,
};

/// Something that happened to an entity, which may have left since.
struct Event {
  EntityId id{};
  EventKind kind = EventKind::act_started;
  Cell cell;                       ///< Where the entity was: if displaced, where it was put.
  std::string name;                ///< The act's, the link's, or what the fault was.
  std::optional<EntityId> target;  ///< Of an act that starts or succeeds, or of a call.
  std::optional<Cell> at;          ///< Of such an act, if it is aimed at a cell.
  bool is_hidden = false;          ///< Whether the entity was.
};

struct AppliedEdit {
  Revision revision = 0;
  GridEdit edit;

  static void describe_message(auto& self, auto& field) {
    field({1, "revision"}, self.revision);
    field({2, "edit"}, self.edit);
  }
};

/// What changed in one tick, with the inputs before it; or, as a keyframe, the whole world.
///
/// Everything in a delta states a result, so it can be applied to a keyframe that already holds
/// some of those inputs.
struct Frame {
  Tick tick = 0;
  std::uint64_t hash = 0;
  Revision revision = 0;
  std::shared_ptr<const Grid> grid;  ///< In a keyframe only.
  std::vector<AppliedEdit> edits;
  std::vector<EntityId> left;
  std::vector<EntityState> entered;  ///< In a keyframe, everyone, by id.
  std::vector<Move> moves;
  std::vector<DecisionChange> decisions;
  std::vector<EntityId> stopped;  ///< Those whose move ended in this tick, with no other begun.
  std::vector<Event> events;      ///< In order for each entity.
  std::uint64_t inputs = 0;       ///< How many inputs the world had accepted, since it was made.
  bool continuous = false;        ///< Whether offsets mean anything.
  /// Those whose facing or appearance an input has changed, as they stand at the end of the tick.
  std::vector<EntityState> updated;
  std::uint64_t places_version = 0;  ///< A digest of the places, or 0 if there are none.

  bool is_keyframe() const { return grid != nullptr; }
};

}  // namespace prowl
