// An NPC's memory by what it means. The names follow from the brain's source alone, so what is
// stored under them still opens when the compiler lays memory and tables out differently.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "brain/brain.h"

namespace prowl {

/// One value that every NPC of a brain keeps.
struct StateField {
  enum class Form : std::uint8_t {
    count,  ///< A whole number from 0 up.
    whole,  ///< The bits of one with a sign.
    real,   ///< The bits of a double.
    node,   ///< A `NodeId`, or 0 for none.
    word,   ///< A place among the brain's words.
  };

  std::string name;  ///< Such as `$hunger`, or `0.2:machine state`.
  Form form = Form::count;
  std::function<std::uint64_t(Memory)> get;
  /// Takes any value. One that cannot be right leaves memory that is not sound.
  std::function<void(Memory, std::uint64_t)> set;
};

/// Together they hold all of the memory. They point into the brain.
std::vector<StateField> state_fields(const Brain& brain);

/// By id: each node's positions from the root down, and its kind, as in `0.2.1:chase`.
std::vector<std::string> node_names(const Brain& brain);

/// Whether the brain can run on this memory, in an NPC whose route has so many waypoints.
bool is_sound(const Brain& brain, Memory memory, std::size_t route_size);
/// Leaves nothing running, and keeps each variable whose value the brain allows.
void restart(const Brain& brain, Memory memory);

}  // namespace prowl
