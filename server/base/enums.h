// The enumerators of any enum that counts up from 0. They come from the compiler, so a new one
// needs no change to a list or to a range check.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

namespace prowl {

/// Empty for a number that is no enumerator, which GCC and Clang both write as a cast.
template <auto Enumerator>
constexpr std::string_view spelling_of() {
  constexpr std::string_view kBefore = "Enumerator = ";
  std::string_view text = __PRETTY_FUNCTION__;
  text.remove_prefix(text.find(kBefore) + kBefore.size());
  text = text.substr(0, text.find_first_of(";]"));
  return text.starts_with('(') ? std::string_view() : text.substr(text.rfind(':') + 1);
}

template <class Enum, std::size_t... Known>
constexpr auto list_enumerators() {
  constexpr std::size_t kNext = sizeof...(Known);
  if constexpr (spelling_of<static_cast<Enum>(kNext)>().empty()) {
    return std::array<std::string_view, kNext>{spelling_of<static_cast<Enum>(Known)>()...};
  } else {
    return list_enumerators<Enum, Known..., kNext>();
  }
}

/// As the source spells them. An enum that is only a kind of number, such as an id, has none.
template <class Enum>
inline constexpr auto kEnumerators = list_enumerators<Enum>();

template <class T>
concept Enumeration = std::is_enum_v<T> && !kEnumerators<T>.empty();

template <Enumeration Enum>
constexpr bool is_enumerator(Enum value) {
  return static_cast<std::size_t>(value) < kEnumerators<Enum>.size();
}

}  // namespace prowl
