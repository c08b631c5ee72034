#include "runtime/rewind/snapshot_size.h"

#include "grid/layer/layer.h"
#include "sim/snapshot.h"

namespace prowl {
namespace {

/// What the allocator adds to a small block.
constexpr std::size_t kBlockOverhead = 16;

template <class... Lists>
std::size_t list_bytes(const Lists&... lists) {
  return ((lists.capacity() * sizeof(typename Lists::value_type)) + ...);
}

}  // namespace

std::size_t memory_of(const Snapshot& snapshot) {
  const SavedMotion& motion = snapshot.motion;
  std::size_t total = sizeof(Snapshot);
  const auto add = [&](const auto& column) { total += list_bytes(column); };
  for_each_column(snapshot.entities, add);
  for_each_column(motion.bodies, add);
  total += list_bytes(snapshot.script, snapshot.memory, snapshot.routes, snapshot.orders,
                      snapshot.threat_table, snapshot.noises, snapshot.calls, snapshot.edits,
                      snapshot.left, snapshot.events, snapshot.decision_log.entries(),
                      snapshot.run_starts.starts, snapshot.run_starts.words);
  total += list_bytes(snapshot.squads, snapshot.faction_names, snapshot.combat, snapshot.traits,
                      snapshot.updated);
  total += list_bytes(motion.round_bodies, motion.dodge_states, motion.corridors, motion.cornering,
                      motion.hazards, motion.changes, motion.navigation.flankers);
  total += list_bytes(snapshot.world_variables, motion.planned_steps, motion.obstacles);
  for (const auto& [index, traits] : snapshot.traits) {
    total += (3 * kBlockOverhead) + list_bytes(traits.tags, traits.tag_keys, traits.facts,
                                               traits.fact_keys, traits.listings);
  }
  for (const SavedSpawner& spawner : snapshot.spawners)
    total += sizeof spawner + list_bytes(spawner.absent, spawner.plan.area);
  for (const auto& [index, route] : snapshot.routes) total += kBlockOverhead + list_bytes(route);
  for (const auto& [index, order] : snapshot.orders)
    total += kBlockOverhead + list_bytes(order.memory, order.queue);
  for (const auto& [index, corridor] : motion.corridors)
    total += kBlockOverhead + corridor.cells.all().size_bytes();
  return total;
}

// A chunk of the layer stands for that of the cells beneath it too.
std::size_t memory_apart(const Grid& earlier, const Grid& later) {
  if (&earlier == &later) return 0;
  return sizeof(Grid) +
         (earlier.layer().chunks_apart_from(later.layer()) * 2 * Layer::kBytesPerChunk);
}

}  // namespace prowl
