#include "base/duration.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace prowl {
namespace {

constexpr double kMaxSeconds = 86'400;

struct Quantity {
  std::string_view amount;
  std::string unit;
};

Quantity split_unit(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789.,+- "), text.size());
  return {text.substr(0, end), lower_case(trim(text.substr(end)))};
}

}  // namespace

Result<double> parse_seconds(std::string_view text) {
  const auto [amount, unit] = split_unit(text);
  if (unit == "ms") return PROWL_TRY(parse_number(amount, 0, kMaxSeconds * 1000)) / 1000;
  if (unit == "s") return parse_number(amount, 0, kMaxSeconds);
  if (unit == "min") return PROWL_TRY(parse_number(amount, 0, kMaxSeconds / 60)) * 60;
  return invalid("{} needs a unit of time, as in 400ms, 1.5s or 2min", quote(text));
}

Result<std::uint32_t> parse_ticks(std::string_view text, int tick_rate) {
  const auto [amount, unit] = split_unit(text);
  if (unit == "tick" || unit == "ticks") {
    return static_cast<std::uint32_t>(PROWL_TRY(parse_integer(amount, 1, kMaxTicks)));
  }
  if (unit.empty()) return invalid("{} needs a unit, as in 400ms, 1.5s or 8 ticks", quote(text));
  const double seconds = PROWL_TRY(parse_seconds(text));
  return static_cast<std::uint32_t>(std::max(1.0, std::round(seconds * tick_rate)));
}

Result<std::uint32_t> parse_ticks_from_zero(std::string_view text, int tick_rate) {
  const auto [amount, unit] = split_unit(text);
  if (!parse_number(amount, 0, 0)) return parse_ticks(text, tick_rate);
  PROWL_TRY(parse_ticks("1" + unit, tick_rate));
  return 0;
}

}  // namespace prowl
