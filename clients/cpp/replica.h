#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "base/cell.h"
#include "base/result.h"
#include "base/vec2.h"
#include "prowl/v1/frame_service.pb.h"

namespace prowl {

/// Adds the next part of a grid to those before it.
void append_part(v1::Grid part, v1::Grid& whole);

/// A move, for a renderer to show. Its ends are cells, or positions in a continuous world.
struct LatestMove {
  Vec2 from;  ///< For a move to another level, this is `to`, so that nobody slides there.
  Vec2 to;
  std::uint64_t start_tick = 0;
  std::uint32_t ticks = 0;  ///< 0 is a jump.

  /// How much of it is done, from 0 to 1, at a time in ticks such as 41.25.
  double progress(double time) const;
};

/// What the game has given an entity for clients to read.
struct ReplicaTraits {
  std::string look;
  std::string faction;  ///< A player's token gets neither this nor the tags, unless it sees all.
  std::vector<std::string> tags;
  bool hidden = false;

  friend auto operator<=>(const ReplicaTraits&, const ReplicaTraits&) = default;
};

/// An entity as a replica holds it, with words that it shares with others.
struct ReplicaEntity {
  v1::EntityKind kind = v1::ENTITY_KIND_NPC;
  std::uint32_t size = 1;
  Cell cell;
  int z = 0;                     ///< The level of its cell.
  std::optional<Vec2> position;  ///< In a continuous world.
  std::shared_ptr<const v1::Label> label;
  std::optional<std::uint64_t> target_id;
  /// Its latest, which may have begun before it entered. It stays once it ends.
  std::optional<LatestMove> move;
  bool moving = false;  ///< Whether that move is yet to end.
  v1::Facing facing = v1::FACING_EAST;
  std::shared_ptr<const ReplicaTraits> traits;
};

/// A move that began in a tick.
struct ReplicaMove {
  std::uint64_t id = 0;
  Cell cell;                     ///< Where it ends.
  std::optional<Vec2> position;  ///< In a continuous world.
  std::uint32_t ticks = 0;       ///< How long it takes. 0 is a jump.
  int z = 0;                     ///< The level of `cell`.
};

/// The acts under way, by entity, each as the event that started it, with its `tick`.
using OpenActs = std::multimap<std::uint64_t, v1::Event>;

/// A client's copy of a world, or of an area of it, kept up by the frames of a subscription.
class Replica {
 public:
  using Entities = std::map<std::uint64_t, ReplicaEntity>;

  Replica() = default;
  explicit Replica(v1::Area area) : area_(std::move(area)) {}

  /// Takes a frame or a part of one, and says whether that completed a tick. Until then the replica
  /// stays as it was. A delta that does not follow on is an error, and changes nothing.
  Result<bool> apply(v1::Frame part);
  /// The same for any message of a subscription.
  Result<bool> apply(v1::SubscribeResponse response);

  /// The request that starts a subscription, or goes on from here after a lost connection. It drops
  /// any unfinished frame.
  v1::SubscribeRequest resume(const std::string& world_id);
  /// The request that moves the area of its open subscription. `resume` asks for this area from now
  /// on. On a Drive stream, send the area as `move_area` in place of the request.
  v1::MoveAreasRequest move_area(const std::string& world_id, v1::Area area);

  const std::string& epoch() const { return latest_.epoch(); }
  std::uint64_t tick() const { return latest_.tick(); }
  std::uint64_t hash() const { return latest_.hash(); }
  std::uint64_t revision() const { return latest_.revision(); }
  /// When it is not the `version` that ListPlaces gave, the places have been edited.
  std::uint64_t places_version() const { return latest_.places_version(); }
  /// It includes a batch of inputs if this is at least that of the batch's outcome.
  std::uint64_t accepted_inputs() const { return latest_.accepted_inputs(); }
  /// The cells that it covers, if it follows an area.
  std::optional<Rect> area() const;
  /// The level of those cells.
  int area_z() const { return latest_.area().z(); }
  /// With all its levels. Empty if the subscription omits it. The edges are in no particular order.
  const v1::Grid& grid() const { return grid_; }
  /// Null off the map, or without a grid.
  const v1::Terrain* terrain_at(Cell cell, int z = 0) const;
  const Entities& entities() const { return entities_; }
  /// Empty until a subscription with an area has named itself.
  const std::string& subscription_id() const { return subscription_id_; }

  /// The latest whole frame, without its `grid` and its `entered`.
  const v1::Frame& latest() const { return latest_; }
  /// What happened since the frame before it, also if ticks were skipped.
  const google::protobuf::RepeatedPtrField<v1::Event>& events() const { return latest_.events(); }
  /// The ticks whose events are missing from those, if any.
  std::optional<v1::TickRange> lost_events() const {
    return latest_.has_lost_events() ? std::optional(latest_.lost_events()) : std::nullopt;
  }
  const OpenActs& acts() const { return acts_; }
  /// Who entered in the latest frame.
  const std::vector<std::uint64_t>& entered() const { return entered_; }
  /// The moves of the others in it.
  std::vector<ReplicaMove> moves() const;
  /// Who left the world in it, as they last were.
  const Entities& left() const { return left_; }
  /// Who is still in the world, but no longer in the area.
  const Entities& out_of_area() const { return out_of_area_; }
  /// Who has a new action, target or reason.
  std::vector<std::uint64_t> decided() const;
  /// Whose size, facing or traits an input has changed.
  std::vector<std::uint64_t> updated() const;
  /// Whose move ended, with no other begun.
  std::vector<std::uint64_t> stopped() const;
  /// The edits in it that the grid did not have yet.
  std::vector<v1::GridEdit> edits() const;

 private:
  using Words = std::tuple<std::string, std::string, std::string>;

  /// A frame whose last part is yet to come.
  struct Unfinished {
    v1::Frame frame;
    Entities entered;
    std::map<Words, std::shared_ptr<const v1::Label>, std::less<>> labels;  // of `entered`
    std::map<ReplicaTraits, std::shared_ptr<const ReplicaTraits>> traits;   // likewise
  };

  void take_entered(const v1::Entity& entity, std::uint64_t tick);
  Status check(const v1::Frame& frame) const;
  void apply_whole(v1::Frame frame, Entities entered);
  void apply_moves(const v1::Moves& moves, std::uint64_t start_tick);

  std::optional<v1::Area> area_;
  std::string subscription_id_;
  v1::Grid grid_;
  Entities entities_;
  OpenActs acts_;
  v1::Frame latest_;
  std::vector<std::uint64_t> entered_;
  Entities left_;
  Entities out_of_area_;
  std::uint64_t revision_before_ = 0;
  Unfinished unfinished_;
};

}  // namespace prowl
