// To and from the stored messages that several kinds of record share.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <google/protobuf/io/coded_stream.h>

#include "base/enums.h"
#include "base/place.h"
#include "base/result.h"
#include "sim/inputs/input.h"
#include "sim/state/frame.h"
#include "store/message_bytes.h"
#include "store/schema/world.pb.h"

namespace prowl {

/// A stored enum lists the same values in the same order, after its `UNSPECIFIED`.
template <class Stored, Enumeration Enum>
Stored stored_enum(Enum value) {
  return static_cast<Stored>(static_cast<int>(value) + 1);
}

template <Enumeration Enum>
Result<Enum> read_enum(int stored) {
  if (stored >= 1 && std::cmp_less_equal(stored, kEnumerators<Enum>.size()))
    return static_cast<Enum>(stored - 1);
  return invalid("{} is no known kind", stored);
}

/// Whether a stored enum with so many values has one for each of these.
template <Enumeration Enum>
constexpr bool is_listed(std::size_t stored_count) {
  return stored_count == 1 + kEnumerators<Enum>.size();
}

inline void append_varint(std::string& bytes, std::uint64_t value) {
  std::array<std::uint8_t, 10> buffer;
  const std::uint8_t* end =
      google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(value, buffer.data());
  for (const std::uint8_t* byte = buffer.data(); byte != end; ++byte)
    bytes += static_cast<char>(*byte);
}

template <class Message>
Status parse_stored(std::string_view bytes, Message& message) {
  if (bytes.size() <= INT32_MAX &&
      message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))
    return {};
  return invalid("it is cut short or garbled");
}

/// Has a code that no check of what was read gives, so that `or_damaged` can tell it apart.
inline Status check_room(std::size_t bytes, std::size_t room) {
  if (bytes <= room) return {};
  return failure(Code::cancelled, "it takes too much memory");
}

/// Makes any other error one of lost data.
template <class T>
Result<T> or_damaged(Result<T> result, std::string_view what) {
  if (result) return result;
  if (result.error().code == Code::cancelled) {
    return failure(Code::resource_exhausted, "{} would take more memory than is allowed", what);
  }
  return failure(Code::data_loss, "{} is damaged: {}", what, result.error().message);
}

// grid_messages.cpp
void put(const Grid& grid, stored::Grid* out);
Result<std::shared_ptr<const Grid>> take(const stored::Grid& grid);

// frame_bytes.cpp
void put(const Label& label, stored::Label* out);
void put(const Event& event, stored::Event* out);
Label take(const stored::Label& label);
Result<Event> take(const stored::Event& event);

template <class Items, class Message>
void put_all(const Items& items, google::protobuf::RepeatedPtrField<Message>* out) {
  for (const auto& item : items) put(item, out->Add());
}

template <class Message, class T>
Status take_all(const google::protobuf::RepeatedPtrField<Message>& messages,
                std::vector<T>& items) {
  items.reserve(messages.size());
  for (const Message& message : messages) items.push_back(PROWL_TRY(take(message)));
  return {};
}

// The same for what describes its own stored form.

template <class Items>
void put_all(const Items& items, google::protobuf::RepeatedPtrField<std::string>* out) {
  for (const auto& item : items) out->Add(message_bytes(item));
}

template <class T>
Status take_all(const google::protobuf::RepeatedPtrField<std::string>& messages,
                std::vector<T>& items) {
  items.reserve(messages.size());
  for (const std::string& bytes : messages) items.push_back(PROWL_TRY(read_message<T>(bytes)));
  return {};
}

inline void put_all(const std::vector<EntityId>& ids,
                    google::protobuf::RepeatedField<std::uint64_t>* out) {
  for (const EntityId id : ids) out->Add(number(id));
}

inline std::vector<EntityId> take_ids(
    const google::protobuf::RepeatedField<std::uint64_t>& numbers) {
  std::vector<EntityId> ids;
  ids.reserve(numbers.size());
  for (const std::uint64_t id : numbers) ids.push_back(EntityId{id});
  return ids;
}

template <class T>
std::optional<T> if_given(bool is_given, T value) {
  return is_given ? std::optional(value) : std::nullopt;
}

}  // namespace prowl
