#include "runtime/host/grid_cache.h"

#include "base/hash.h"

namespace prowl {

Result<std::shared_ptr<const Grid>> GridCache::get(const GridSpec& spec) {
  // Building first puts the edges in their one order, so that equal maps compare equal.
  return share(std::make_shared<const Grid>(PROWL_TRY(Grid::create(spec))));
}

std::shared_ptr<const Grid> GridCache::share(std::shared_ptr<const Grid> grid) {
  const GridSpec spec = grid->spec();
  const std::uint64_t hash =
      Hasher().add({reinterpret_cast<const char*>(spec.cells.data()), spec.cells.size()}).value();

  const std::scoped_lock lock(mutex_);
  std::erase_if(grids_, [](const auto& entry) { return entry.second.expired(); });
  for (auto [entry, end] = grids_.equal_range(hash); entry != end; ++entry) {
    if (auto known = entry->second.lock(); known && known->spec() == spec) return known;
  }
  grids_.emplace(hash, grid);
  return grid;
}

}  // namespace prowl
