// Connections must not take the last file descriptors, which the store and a node's own calls need.
// The system gives out the lowest free number, so a descriptor's number tells how full the table
// is.
#pragma once

#include <cstdint>

namespace prowl {

/// Raises the soft limit, which is usually 1,024, to the hard one.
void allow_all_file_descriptors();

enum class DescriptorRoom : std::uint8_t {
  enough,
  little,  ///< Only for a health check, or for telling a caller why it is refused.
  none,
};

/// The room that there was for a connection that has just been given this descriptor.
DescriptorRoom room_at(int descriptor);
/// The room that the next connection would find.
DescriptorRoom descriptor_room();

}  // namespace prowl
