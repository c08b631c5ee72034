#pragma once

#include <span>
#include <string>
#include <string_view>

namespace prowl {

/// `; did you mean "chase"?` if one of the choices is a slip of the hand away, or else nothing.
std::string near_miss(std::string_view typed, std::span<const std::string_view> choices);

}  // namespace prowl
