// The senses and the speed of an NPC whose brain works them out from its parameters.
#pragma once

#include "brain/brain.h"

namespace prowl {

inline constexpr double kMaxHearing = 4;
inline constexpr int kMaxDormantDistance = 4'096;

/// The cosine of half of a cone's angle, as `Perception` has it. Takes 1 to 360 degrees.
double cosine_of_cone(double degrees);

/// Applies the brain's `tuned` settings for an NPC with this memory. A value that is out of its
/// range is brought within it.
void apply_tuning(const Brain& brain, Memory memory, Perception& perception, double& speed);

}  // namespace prowl
