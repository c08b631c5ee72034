#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "base/place.h"
#include "path/query.h"
#include "runtime/interest/player_sight.h"
#include "sim/navigation/reach.h"
#include "sim/world.h"

namespace prowl {

class Pathfinder;
class WorldLayers;

/// What queries may know of a world, as it stood after one command or tick. It never changes, so
/// any thread may read it while the world moves on.
class WorldView {
 public:
  /// Copies every entity's cell and size.
  WorldView(const World& world, std::shared_ptr<WorldLayers> layers);

  const std::shared_ptr<const Grid>& grid() const { return grid_; }
  const Levels& levels() const { return grid_->levels(); }
  const Places& places() const { return places_; }
  std::uint64_t places_version() const { return places_version_; }

  /// Uses the layers and indexes that the world's queries share.
  Result<Path> find_path(Pathfinder& pathfinder, const PathQuery& query) const;

  /// The first call sorts the entities, so that a world pays for an index only if it is asked.
  Result<Cell> cell_of(EntityId id) const;

  /// The same view, in which an entity that is out of sight or hidden does not exist.
  WorldView seen_with(const PlayerSight& sight) const;

  /// In a player's view, a mover that names no tags and no faction goes by the player's own.
  Mover with_own_passes(Mover mover) const;

 private:
  friend class ViewKeeper;

  struct Positions {
    std::vector<EntityId> ids;
    std::vector<Cell> cells;
    std::vector<std::uint8_t> sizes;
    std::vector<EntityId> hidden;  // in order
    mutable std::once_flag sorting;
    mutable std::vector<std::pair<EntityId, std::uint32_t>> indices;
  };

  std::optional<Footprint> find(EntityId id) const;
  bool is_hidden(EntityId id) const;

  std::optional<PlayerSight> sight_;
  std::shared_ptr<const Grid> grid_;
  std::shared_ptr<WorldLayers> layers_;
  Places places_;
  std::uint64_t places_version_;
  std::shared_ptr<const Positions> positions_;
  std::map<EntityId, std::optional<Footprint>> changes_;  // since `positions_`; none if it is gone
  std::shared_ptr<const std::map<EntityId, Mover>> passes_;  // of players
};

/// Makes a world's views. After inputs whose effect on positions is plain, a view shares the last
/// one's copy of them, so that a small command costs little in a large world.
class ViewKeeper {
 public:
  explicit ViewKeeper(std::shared_ptr<WorldLayers> layers) : layers_(std::move(layers)) {}

  /// Call it after each input that the world has accepted.
  void note(const Input& input, const World& world);
  /// Call it after anything else that may have moved someone.
  void note_upheaval() { view_.reset(); }

  std::shared_ptr<const WorldView> view(const World& world);

 private:
  std::shared_ptr<WorldLayers> layers_;
  std::optional<WorldView> view_;
  std::uint64_t displacements_ = 0;  // of the world, when the view was made
};

}  // namespace prowl
