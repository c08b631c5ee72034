// To and from the stored messages that several kinds of record share.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/place.h"
#include "base/result.h"
#include "sim/inputs/input.h"
#include "sim/state/frame.h"
#include "store/schema/world.pb.h"

namespace prowl {

/// A stored enum lists the same values in the same order, after its `UNSPECIFIED`.
template <class Stored, class Enum>
Stored stored_enum(Enum value) {
  return static_cast<Stored>(static_cast<int>(value) + 1);
}

template <class Enum>
Result<Enum> read_enum(int stored, Enum last) {
  if (stored >= 1 && stored <= static_cast<int>(last) + 1) return static_cast<Enum>(stored - 1);
  return invalid("{} is no known kind", stored);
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
void put(Cell cell, stored::Cell* out);
void put(Vec2 point, stored::Point* out);
void put(const Rect& rect, stored::Rect* out);
void put(const Terrain& terrain, stored::Terrain* out);
void put(const Link& link, stored::Link* out);
void put(const Grid& grid, stored::Grid* out);
void put(const GridEdit& edit, stored::GridEdit* out);
void put(const AppliedEdit& applied, stored::AppliedEdit* out);
void put(const Place& place, stored::Place* out);
void put(const Mover& mover, stored::Mover* out);
Cell take(const stored::Cell& cell);
Vec2 take(const stored::Point& point);
Rect take(const stored::Rect& rect);
Terrain take(const stored::Terrain& terrain);
Link take(const stored::Link& link);
Result<std::shared_ptr<const Grid>> take(const stored::Grid& grid);
Result<GridEdit> take(const stored::GridEdit& edit);
Result<AppliedEdit> take(const stored::AppliedEdit& applied);
Result<Place> take(const stored::Place& place);
Mover take(const stored::Mover& mover);

// input_bytes.cpp
void put(const NamedValue& named, stored::NamedValue* out);
void put(const Noise& noise, stored::Noise* out);
void put(const Order& order, stored::Order* out);
void put(const Hazard& hazard, stored::Hazard* out);
void put(const Input& input, stored::Input* out);
Result<NamedValue> take(const stored::NamedValue& named);
Noise take(const stored::Noise& noise);
Result<Order> take(const stored::Order& order, EntityId id);
Result<Hazard> take(const stored::Hazard& hazard);
Result<Input> take(const stored::Input& input);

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
  for (const Message& message : messages) items.push_back(PROWL_TRY(Result<T>(take(message))));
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
