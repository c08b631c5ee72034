// Worlds in which everything happens, and all that they say as text to compare.
#pragma once

#include <string>
#include <vector>

#include "base/random.h"
#include "sim/snapshot.h"

namespace prowl {

/// On a random grid of about this size, with every kind of brain, a script, and both kinds of
/// player.
World busy_world(Random& random, int size, bool is_continuous);
/// Of any kind, and more often than not one that the world accepts.
Input random_input(Random& random, const World& world);
/// The source of one of a busy world's brains, perhaps with another's behaviour.
File random_brain(Random& random);
void load_source(World& world, const File& brain);

/// Every field of these.
std::string text_of(const Frame& frame);
std::string text_of(const Explanation& explanation);
/// Its keyframe, and the explanation of each NPC.
std::string text_of(const World& world);

Result<World> restore_bytes(std::string_view bytes);

}  // namespace prowl
