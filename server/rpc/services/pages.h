// The pages of a world's places, spawners and entities. Each is bounded in count and in bytes.
#pragma once

#include "prowl/v1/world_service.pb.h"
#include "runtime/queries/world_view.h"
#include "sim/world.h"

namespace prowl {

inline constexpr std::uint32_t kPlacesPerPage = 1'000;
inline constexpr std::uint32_t kSpawnersPerPage = 1'000;
inline constexpr std::uint32_t kEntitiesPerPage = 5'000;

/// Some of a world's spawners, and what their areas are looked up in.
struct ListedSpawners {
  SpawnerPage page;
  Tick tick = 0;
  std::shared_ptr<const Grid> grid;
  Places places;
};

std::size_t page_size(std::uint32_t asked, std::uint32_t most);
/// The token of a page is the id or the index that it starts from.
Result<std::uint64_t> page_start(const std::string& token);

void fill_page(const WorldView& world, std::size_t first, std::size_t size, bool with_properties,
               v1::ListPlacesResponse& response);
void fill_page(const ListedSpawners& listed, v1::ListSpawnersResponse& response);
void fill_page(const Frame& keyframe, const Levels& levels, EntityId first, std::size_t size,
               v1::ListEntitiesResponse& response);

}  // namespace prowl
