// Conversions between the core's types and the API's messages. `decode` checks only what the core's
// types cannot hold, such as a missing field; the core checks the values.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/cell.h"
#include "base/file.h"
#include "base/levels.h"
#include "base/result.h"
#include "base/vec2.h"
#include "prowl/v1/base.pb.h"

namespace prowl {

/// A message that is not cut into parts of about this size could pass the 4 MiB that clients take.
inline constexpr std::size_t kPartBytes = std::size_t{1} << 20U;

template <class T>
using Repeated = google::protobuf::RepeatedPtrField<T>;

/// Each enum of the API lists the core's enumerators in order, after its UNSPECIFIED.
template <class Wire, class Enum>
Wire encode_enum(Enum value) {
  return static_cast<Wire>(static_cast<int>(value) + 1);
}

template <class Enum, class Wire>
Result<std::optional<Enum>> decode_enum(Wire value, std::string_view field) {
  if (google::protobuf::GetEnumDescriptor<Wire>()->FindValueByNumber(value) == nullptr) {
    return invalid("{}: {} is not a value that this server knows", field, static_cast<int>(value));
  }
  return value == 0 ? std::optional<Enum>() : static_cast<Enum>(value - 1);
}

/// The value of an `optional` field.
template <class T>
std::optional<T> if_set(bool is_set, T value) {
  return is_set ? std::optional(value) : std::nullopt;
}

inline Error missing(std::string_view field) {
  return invalid("{}: this field is required", field);
}

/// Decodes every item of a list. An error names the item.
template <class T, class Message, class Decode>
Status decode_all(const Repeated<Message>& messages, std::string_view field, Decode decode_one,
                  std::vector<T>& items) {
  items.reserve(messages.size());
  for (const Message& message : messages) {
    Result<T> item = decode_one(message);
    if (!item) return item.error().at(fmt::format("{}[{}]", field, items.size()));
    items.push_back(*std::move(item));
  }
  return {};
}

void encode(LevelCell cell, v1::Cell& message);
void encode(const LevelRect& area, v1::Rect& message);
void encode(const File& file, v1::File& message);
void encode(const Error& error, v1::Error& message);

LevelCell decode(const v1::Cell& message);
LevelRect decode(const v1::Rect& message);
File decode(const v1::File& message);
Error decode(const v1::Error& message);
std::vector<LevelCell> decode(const v1::Cells& message);

// The core's cells are those of the grid, and the API's are those of each level.

void encode(Cell cell, const Levels& levels, v1::Cell& message);
void encode(Vec2 point, const Levels& levels, v1::Point& message);
void encode(const Rect& rect, const Levels& levels, v1::Rect& message);
void encode(const std::vector<Cell>& cells, const Levels& levels, v1::Cells& message);
void append(Cell cell, const Levels& levels, v1::Cells& message);

Result<Cell> decode_in_grid(const v1::Cell& message, const Levels& levels);
Result<Rect> decode_in_grid(const v1::Rect& message, const Levels& levels);
Result<std::vector<Cell>> decode_in_grid(const v1::Cells& message, const Levels& levels);

/// Decodes every item of a list that cannot be malformed.
template <class Message>
auto decode(const Repeated<Message>& messages) {
  std::vector<decltype(decode(messages[0]))> items;
  items.reserve(messages.size());
  for (const Message& message : messages) items.push_back(decode(message));
  return items;
}

}  // namespace prowl
