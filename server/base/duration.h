#pragma once

#include <cstdint>
#include <string_view>

#include "base/result.h"

namespace prowl {

inline constexpr std::int32_t kMaxTicks = 100'000'000;

/// Reads a time such as `400ms`, `1.5s` or `2min`, of up to a day, as seconds.
Result<double> parse_seconds(std::string_view text);

/// Reads such a time, or a count such as `8 ticks`, as the nearest number of ticks, at least 1.
Result<std::uint32_t> parse_ticks(std::string_view text, int tick_rate);

/// The same, but no time at all is 0 ticks.
Result<std::uint32_t> parse_ticks_from_zero(std::string_view text, int tick_rate);

}  // namespace prowl
