#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace prowl {

/// A user's text in quotes, escaped and cut short, so that it is safe in a message or a log.
std::string quote(std::string_view text);

/// The same without the quotes, for a file name at the start of a message.
std::string printable(std::string_view text);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

/// The non-empty pieces between any of the `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Walks the lines of a file, whatever their endings, past a byte-order mark.
class Lines {
 public:
  explicit Lines(std::string_view text);

  /// The next line, without its ending and trailing blanks.
  std::optional<std::string_view> next();

  /// The next line that is not blank.
  std::optional<std::string_view> next_filled();

  /// The number of the line last returned, from 1.
  int number() const { return number_; }

 private:
  std::string_view rest_;
  int number_ = 0;
};

Result<std::int64_t> parse_integer(std::string_view text, std::int64_t min, std::int64_t max);
Result<std::uint64_t> parse_unsigned(std::string_view text);
Result<double> parse_number(std::string_view text, double min, double max);
Result<bool> parse_boolean(std::string_view text);

/// The index of `text` among `choices`, ignoring case and the difference between - and _.
Result<std::size_t> parse_choice(std::string_view text, std::span<const std::string_view> choices);

/// The enumerator named by `text`, given the names of all in order.
template <class Enum>
Result<Enum> parse_enum(std::string_view text, std::span<const std::string_view> names) {
  return static_cast<Enum>(PROWL_TRY(parse_choice(text, names)));
}

template <class Enum>
constexpr std::string_view name_of(Enum value, std::span<const std::string_view> names) {
  return names[static_cast<std::size_t>(value)];
}

inline constexpr std::size_t kMaxNameBytes = 128;

/// Checks a name that a user chose: short, printable UTF-8, and so safe to show anywhere.
Status check_name(std::string_view name);

/// Checks that a number lies between two bounds, which NaN never does.
Status check_range(double value, double min, double max);

/// Checks the length of a list against its stated limit.
Status check_count(std::size_t count, std::size_t limit);

}  // namespace prowl
