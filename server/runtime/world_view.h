#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "base/place.h"
#include "sim/world.h"

namespace prowl {

/// What queries may know of a world, as it stood after one command or tick. It never changes, so
/// any thread may read it while the world moves on.
class WorldView {
 public:
  explicit WorldView(const World& world)
      : grid_(world.grid()), places_(world.places()), ids_(world.ids()), cells_(world.cells()) {}

  const std::shared_ptr<const Grid>& grid() const { return grid_; }
  const Places& places() const { return places_; }

  /// The first call sorts the entities, so that a world pays for an index only if it is asked.
  Result<Cell> cell_of(EntityId id) const;

 private:
  std::shared_ptr<const Grid> grid_;
  Places places_;
  std::vector<EntityId> ids_;
  std::vector<Cell> cells_;
  mutable std::once_flag sorting_;
  mutable std::vector<std::pair<EntityId, Cell>> sorted_;
};

}  // namespace prowl
