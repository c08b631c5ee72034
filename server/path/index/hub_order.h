// The order of hubs, by sampling (Delling, Goldberg, Pajor and Werneck). A round takes trees of the
// paths that no hub covers yet, from random subgoals. It then picks, again and again, the subgoal
// that lies on most of them, until too little of the sample is left to go by.
#pragma once

#include <cstdint>
#include <functional>

#include "path/index/labeller.h"

namespace prowl {

/// The most memory that the samples take.
inline constexpr std::size_t kSampleBytesPerSubgoal = 256;

/// Passes every subgoal to `make_hub`, the busiest first. Stops, and fails, if that does.
bool pick_hubs(Labeller& labeller, const std::function<bool(std::uint32_t)>& make_hub);

}  // namespace prowl
