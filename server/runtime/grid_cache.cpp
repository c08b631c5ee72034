#include "runtime/grid_cache.h"

#include "base/hash.h"

namespace prowl {

Result<std::shared_ptr<const Grid>> GridCache::get(const GridSpec& spec) {
  const std::uint64_t hash =
      Hasher().add({reinterpret_cast<const char*>(spec.cells.data()), spec.cells.size()}).value();
  // Building first puts the edges in their one order, so that equal maps compare equal.
  auto built = std::make_shared<const Grid>(PROWL_TRY(Grid::create(spec)));
  const GridSpec canonical = built->spec();

  const std::scoped_lock lock(mutex_);
  std::erase_if(grids_, [](const auto& entry) { return entry.second.expired(); });
  for (auto [entry, end] = grids_.equal_range(hash); entry != end; ++entry) {
    if (auto known = entry->second.lock(); known && known->spec() == canonical) return known;
  }
  grids_.emplace(hash, built);
  return built;
}

}  // namespace prowl
