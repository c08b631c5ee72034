#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/parallel.h"
#include "base/result.h"
#include "brain/compile.h"
#include "path/pathfinder.h"
#include "sim/entities.h"
#include "sim/explanation.h"
#include "sim/frame.h"
#include "sim/input.h"
#include "sim/occupancy.h"
#include "sim/pursuit.h"

namespace prowl {

inline constexpr int kMaxTickRate = 1'000;
inline constexpr std::size_t kMaxBrains = 1'000;

/// A world that is not ticking collects edits and removals for its next frame. Past this many it
/// forgets them, and that frame is a keyframe.
inline constexpr std::size_t kMaxBacklog = 200'000;

struct WorldSettings {
  std::uint64_t seed = 0;
  int tick_rate = 20;  ///< From 1 to `kMaxTickRate`. It turns seconds and speeds into ticks.
  std::size_t max_entities = 1'000'000;
  bool continuous = false;
  int stacking = 1;                    ///< How many NPCs may share a cell.
  std::uint64_t path_budget = 20'000;  ///< Expansions in a tick, for all the lone trips.
};

inline Status check_settings(const Grid&, const WorldSettings&) { return {}; }

/// A grid, its brains and its entities. The same seed and inputs always give the same frames.
///
/// It has one writer and no clock: its owner applies inputs and calls `tick`. An input that is
/// refused changes nothing.
class World {
 public:
  World(std::shared_ptr<const Grid> grid, const WorldSettings& settings,
        std::vector<Place> places = {});

  /// Adds a brain, or replaces the one of its name in every NPC that has it.
  Status load_brain(const std::shared_ptr<const Brain>& brain);
  Status apply(const Input& input);
  Status set_script(std::vector<Cue>) { return {}; }
  std::uint64_t accepted_inputs() const { return 0; }
  Result<Explanation> explain(EntityId) const { return invalid("not yet"); }

  /// Runs the four phases below. The frame is valid until the next call that changes the world.
  const Frame& tick(ParallelFor& parallel);

  void sense(ParallelFor& parallel);
  void decide(ParallelFor& parallel);
  void move();
  const Frame& publish();

  /// The world as it stands, with the inputs since the last tick.
  Frame keyframe() const;

  Tick current_tick() const { return tick_; }
  const WorldSettings& settings() const { return settings_; }
  const std::shared_ptr<const Grid>& grid() const { return grid_; }
  const Places& places() const { return places_; }
  /// Each entity, and at the same index its cell.
  const std::vector<EntityId>& ids() const { return entities_.id; }
  const std::vector<Cell>& cells() const { return entities_.cell; }
  std::vector<std::string> brain_names() const;
  std::size_t player_count() const { return player_count_; }
  std::size_t npc_count() const { return entities_.size() - player_count_; }

 private:
  // Between ticks: inputs.cpp.
  Status handle(const Spawn& asked);
  Status handle(const Remove& remove);
  Status handle(const MovePlayer& move);
  Status handle(const SetBrain& set);
  Status handle(const GridEdit& edit);
  static Status handle(const Malformed& malformed);
  static Status handle(const auto&) { return invalid("not yet"); }
  Result<Spawn> resolve_places(Spawn spawn) const;
  Status check_spawn(const Spawn& spawn) const;
  Result<std::size_t> find_entity(EntityId id) const;
  Result<std::shared_ptr<const Brain>> find_brain(const std::string& name) const;
  void give_brain(std::size_t index, const std::shared_ptr<const Brain>& brain);
  Status evict_from_walls(const Grid& edited);
  void note_backlog(std::size_t items);

  // Within a tick: world.cpp.
  void step(std::size_t index);
  std::optional<Leg> choose_leg(std::size_t index);
  Moment duration_of(std::size_t index, Cost cost) const;
  void place(std::size_t index, Cell cell, std::uint32_t ticks);
  std::uint64_t hash_of(std::size_t index) const;

  WorldSettings settings_;
  std::shared_ptr<const Grid> grid_;
  Places places_;
  std::map<std::string, std::shared_ptr<const Brain>> brains_;
  std::shared_ptr<const Brain> scripted_player_ = scripted_player_brain();
  std::shared_ptr<const Brain> reported_player_ = reported_player_brain();
  Entities entities_;
  std::size_t player_count_ = 0;
  Occupancy occupancy_;
  Tick tick_ = 0;

  // For the next frame, beside each entity's news.
  std::vector<AppliedEdit> edits_;
  std::vector<EntityId> left_;
  std::size_t backlog_ = 0;

  // Scratch and caches.
  std::vector<Target> players_;
  std::vector<PlayerFields> fields_;
  Pathfinder pathfinder_;
  Frame frame_;
};

}  // namespace prowl
