#include "rpc/services/pages.h"

#include <algorithm>

#include "base/text.h"
#include "rpc/codec/wire_entities.h"
#include "rpc/codec/wire_grid.h"
#include "rpc/codec/wire_worlds.h"

namespace prowl {

std::size_t page_size(std::uint32_t asked, std::uint32_t most) {
  return asked == 0 ? most : std::min(asked, most);
}

Result<std::uint64_t> page_start(const std::string& token) {
  if (auto start = parse_unsigned(token.empty() ? "0" : token)) return start;
  return invalid("page_token: {} is not from this call", quote(token));
}

void fill_page(const WorldView& world, std::size_t first, std::size_t size, bool with_properties,
               v1::ListPlacesResponse& response) {
  const std::vector<Place>& places = *world.places();
  std::size_t next = first;
  for (std::size_t bytes = 0; next < places.size() && next - first < size && bytes < kPartBytes;
       ++next) {
    v1::Place& place = *response.add_places();
    encode(places[next], world.levels(), place);
    if (!with_properties) place.clear_properties();
    bytes += place.ByteSizeLong();
  }
  if (next < places.size()) response.set_next_page_token(std::to_string(next));
  response.set_version(world.places_version());
}

void fill_page(const ListedSpawners& listed, v1::ListSpawnersResponse& response) {
  response.set_tick(listed.tick);
  std::optional<EntityId> next = listed.page.next;
  std::size_t bytes = 0;
  for (const SpawnerState& state : listed.page.states) {
    if (bytes >= kPartBytes) {
      next = state.plan.spawner.first_id;
      break;
    }
    encode(state, *listed.grid, *listed.places, *response.add_spawners());
    bytes += response.spawners().rbegin()->ByteSizeLong();
  }
  if (next) response.set_next_page_token(std::to_string(number(*next)));
}

void fill_page(const Frame& keyframe, const Levels& levels, EntityId first, std::size_t size,
               v1::ListEntitiesResponse& response) {
  response.set_tick(keyframe.tick);
  auto entity = std::ranges::lower_bound(keyframe.entered, first, {}, &EntityState::id);
  for (std::size_t bytes = 0;
       entity != keyframe.entered.end() && size > 0 && bytes < 3 * kPartBytes; ++entity, --size) {
    encode(*entity, keyframe.continuous, levels, *response.add_entities());
    bytes += response.entities().rbegin()->ByteSizeLong();
  }
  if (entity != keyframe.entered.end()) {
    response.set_next_page_token(std::to_string(number(entity->id)));
  }
}

}  // namespace prowl
