// The names that real maps give to what blocks.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace prowl::tiled {

/// A name in lower case with only its letters and digits, so that `Move Cost` is `move_cost`.
std::string plain_name(std::string_view name);

bool is_among(std::string_view name, std::span<const std::string_view> names);
inline bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return is_among(name, names);
}

/// Whether the plain form of a name has one of these in it.
bool has_word(std::string_view name, std::initializer_list<std::string_view> words);

bool is_solid_class(std::string_view type);
bool is_solid_layer(std::string_view name);

/// Whether a name suggests that something blocks, though it may be mere decoration.
bool is_telling_name(std::string_view name);

}  // namespace prowl::tiled
