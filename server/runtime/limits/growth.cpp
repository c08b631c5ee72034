#include "runtime/limits/growth.h"

#include <algorithm>
#include <span>

#include "grid/chunks.h"
#include "sim/spawning/spawners.h"

namespace prowl {
namespace {

constexpr std::size_t kBytesPerChange = 256;
constexpr std::size_t kBytesPerBrain = std::size_t{64} << 10U;

/// An edit copies each chunk that it touches. The edit has not been checked yet.
std::int64_t cells_copied(const GridEdit& edit, const Rect& bounds) {
  if (!edit.terrains.empty()) return bounds.area();
  const auto reach = [](std::int64_t side) {
    return std::clamp<std::int64_t>(side, 0, kMaxSide) + kChunkSide;
  };
  std::int64_t cells = std::ssize(edit.edges) * reach(0) * reach(0);
  for (const Paint& paint : edit.paints) {
    cells += reach(paint.area.width) * reach(paint.area.height);
  }
  return std::min(cells, bounds.area());
}

}  // namespace

std::size_t growth_of(const Inputs& inputs, const Rect& bounds) {
  std::size_t bytes = 0;
  std::int64_t cells = 0;
  for (const Input& input : inputs) {
    if (const auto* spawn = std::get_if<Spawn>(&input)) {
      bytes += kBytesPerEntity + std::span(spawn->route).size_bytes();
    } else if (const auto* order = std::get_if<Order>(&input)) {
      if (order->kind != OrderKind::release) bytes += order->ids.size() * kBytesPerChange;
    } else if (const auto* spawner = std::get_if<Spawner>(&input)) {
      bytes += std::min(spawner->count, kMaxNpcsOfSpawner) * kBytesPerEntity;
    } else if (const auto* places = std::get_if<PlacesEdit>(&input)) {
      bytes += places->add.size() * kBytesPerChange;
    } else if (const auto* edit = std::get_if<GridEdit>(&input)) {
      bytes += edit->size() * kBytesPerChange;
      cells += cells_copied(*edit, bounds);
    }
  }
  return bytes + (std::min(cells, bounds.area()) * kBytesPerCell);
}

std::size_t growth_of(const Command& command, const Rect& bounds) {
  if (const auto* inputs = std::get_if<Inputs>(&command)) return growth_of(*inputs, bounds);
  if (const auto* edit = std::get_if<GridEdit>(&command)) {
    return (edit->size() * kBytesPerChange) + (cells_copied(*edit, bounds) * kBytesPerCell);
  }
  // A brain has been compiled by now, and so is measured. It still must not come in for nothing.
  return std::holds_alternative<LoadBrain>(command) ? kBytesPerBrain : 0;
}

Status check_room_for(const Inputs& inputs, std::size_t entities, Capacity& capacity) {
  const auto spawns = std::ranges::count_if(
      inputs, [](const Input& input) { return std::holds_alternative<Spawn>(input); });
  if (spawns > 0) PROWL_TRY(capacity.check_mappable((entities + spawns) * kBytesPerEntity / 2));
  const bool sends_someone = std::ranges::any_of(inputs, [](const Input& input) {
    const auto* order = std::get_if<Order>(&input);
    return order != nullptr && order->kind != OrderKind::hold && order->kind != OrderKind::release;
  });
  return sends_someone ? capacity.check_memory() : Status();
}

}  // namespace prowl
