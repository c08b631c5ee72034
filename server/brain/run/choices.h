#pragma once

#include <cstddef>

#include "brain/behavior.h"

namespace prowl {

inline constexpr std::size_t kMaxOptions = 64;

/// An option's weight or score, with its inertia. It is 0 if the option cannot be chosen.
double score_of(const Options& options, std::size_t option, const Scope& scope);

/// Draws a place among the weights, or gives their number if none is above 0.
std::size_t draw_among(std::span<const double> weights, Random& random);

}  // namespace prowl
