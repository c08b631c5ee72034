#include "base/text.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "base/near_miss.h"

namespace prowl {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

template <class Number>
std::optional<Number> read_whole(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

std::string canonical(std::string_view word) {
  std::string result = lower_case(trim(word));
  std::ranges::replace(result, '-', '_');
  return result;
}

}  // namespace

std::string printable(std::string_view text) {
  constexpr std::size_t kShown = 200;
  const std::string escaped = fmt::format("{:?}", text.substr(0, kShown));
  return escaped.substr(1, escaped.size() - 2) + (text.size() > kShown ? "..." : "");
}

std::string quote(std::string_view text) { return '"' + printable(text) + '"'; }

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, begin);
    pieces.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(separators, end);
  }
  return pieces;
}

Lines::Lines(std::string_view text) : rest_(text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
}

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  const std::string_view line(
      rest_.begin(), std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }));
  rest_.remove_prefix(line.size());
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  ++number_;
  return line.substr(0, line.find_last_not_of(kBlanks) + 1);
}

std::optional<std::string_view> Lines::next_filled() {
  auto line = next();
  while (line && line->empty()) line = next();
  return line;
}

Result<std::int64_t> parse_integer(std::string_view text, std::int64_t min, std::int64_t max) {
  const auto value = read_whole<std::int64_t>(text);
  if (value && *value >= min && *value <= max) return *value;
  return invalid("{} is not a whole number from {} to {}", quote(text), min, max);
}

Result<std::uint64_t> parse_unsigned(std::string_view text) {
  if (const auto value = read_whole<std::uint64_t>(text)) return *value;
  return invalid("{} is not a whole number from 0 to {}", quote(text), UINT64_MAX);
}

Result<double> parse_number(std::string_view text, double min, double max) {
  const auto value = read_whole<double>(text);
  if (value && *value >= min && *value <= max) return *value;
  return invalid("{} is not a number from {} to {}", quote(text), min, max);
}

Result<bool> parse_boolean(std::string_view text) {
  constexpr std::array<std::string_view, 8> kWords = {"false", "true", "no", "yes",
                                                      "off",   "on",   "0",  "1"};
  if (const auto index = parse_choice(text, kWords)) return *index % 2 == 1;
  return invalid("{} is not true or false", quote(text));
}

Result<std::size_t> parse_choice(std::string_view text, std::span<const std::string_view> choices) {
  const auto match = std::ranges::find(choices, canonical(text), canonical);
  if (match != choices.end()) return static_cast<std::size_t>(match - choices.begin());
  return invalid("{} is not one of: {}{}", quote(text), fmt::join(choices, ", "),
                 near_miss(text, choices));
}

Status check_name(std::string_view name) {
  if (name.empty()) return invalid("a name is required");
  if (name.size() > kMaxNameBytes) {
    return invalid("{} is longer than the limit of {} bytes", quote(name), kMaxNameBytes);
  }
  const auto quoted_anyway = std::ranges::count(name, '"') + std::ranges::count(name, '\\');
  if (std::ssize(printable(name)) != std::ssize(name) + quoted_anyway) {
    return invalid("{} has characters that cannot be printed", quote(name));
  }
  return {};
}

Status check_range(double value, double min, double max) {
  if (value >= min && value <= max) return {};
  return invalid("{} is outside the range {} to {}", value, min, max);
}

Status check_count(std::size_t count, std::size_t limit) {
  if (count <= limit) return {};
  return failure(Code::resource_exhausted, "{} are past the limit of {}", count, limit);
}

}  // namespace prowl
