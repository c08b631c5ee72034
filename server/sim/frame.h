#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/ids.h"
#include "brain/intent.h"
#include "grid/grid.h"
#include "sim/input.h"

namespace prowl {

struct Decision {
  std::shared_ptr<const Label> label;  ///< Keeps its brain alive.
  std::optional<EntityId> target;
};

struct EntityState {
  EntityId id{};
  EntityKind kind = EntityKind::npc;
  Cell cell;
  Decision decision;
};

struct Move {
  EntityId id{};
  Cell to;
  std::uint32_t ticks = 0;  ///< 0 if the entity was put there.
};

struct DecisionChange {
  EntityId id{};
  Decision decision;
};

struct AppliedEdit {
  Revision revision = 0;
  GridEdit edit;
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

  bool is_keyframe() const { return grid != nullptr; }
};

}  // namespace prowl
