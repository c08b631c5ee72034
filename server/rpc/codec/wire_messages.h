// Inputs and their parts to and from the API's messages, by the names that their descriptions give
// (see base/message.h). A field that a message leaves out keeps the default of the core's type, if
// the message can tell that it was left out.
#pragma once

#include <limits>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include "base/enums.h"
#include "base/message.h"
#include "rpc/codec/wire.h"
#include "sim/inputs/input.h"

namespace prowl {

using WireField = google::protobuf::FieldDescriptor;
using WireMessage = google::protobuf::Message;

/// Throws if a description names a field that its message lacks.
const WireField& field_named(const WireMessage& message, std::string_view name);

class WireReader {
 public:
  WireReader(const WireMessage& message, const Levels& levels)
      : message_(message), fields_(*message.GetReflection()), levels_(levels) {}

  template <class T>
  Status read(T& value) && {
    T::describe_message(value, *this);
    return std::move(status_);
  }
  Status read(Input& input) &&;
  Status read(Cell& cell) &&;
  Status read(Rect& rect) &&;

  template <class T>
  void operator()(const MessageField& described, T& value) {
    if (described.name.empty() || !status_) return;
    const WireField& field = field_named(message_, described.name);
    if (described.trait == FieldTrait::required) require(described.name);
    may_be_off_map_ = described.trait == FieldTrait::may_be_off_map;
    if constexpr (Repeatable<T>) {
      take_all(field, value);
    } else if (std::same_as<T, Input> || !field.has_presence() ||
               fields_.HasField(message_, &field)) {
      take(field, value);  // an input that is left out is refused as an empty one
    }
    if constexpr (std::same_as<T, bool>) value ^= described.trait == FieldTrait::negated_in_api;
  }

  template <class Variant>
  void one_of(Variant& variant, std::span<const MessageField> kinds) {
    const auto [index, field] = find_given(kinds);
    if (field == nullptr) return;
    emplace_at(variant, index);
    may_be_off_map_ = kinds[index].trait == FieldTrait::may_be_off_map;
    std::visit([this, given = field](auto& held) { this->take(*given, held); }, variant);
  }

  void require(std::string_view name, bool is_needed = true, std::string_view advice = {});

  template <class Enum, class... Payload>
  void api_case(std::string_view name, Enum& kind, Enum value, Payload&... payload) {
    const WireField& field = field_named(message_, name);
    if (!fields_.HasField(message_, &field)) return;
    kind = value;
    (take(field, payload), ...);
  }

 private:
  template <class T>
  void take(const WireField& field, T& value) {
    if constexpr (Optional<T>) {
      take(field, value.emplace());
    } else if constexpr (std::same_as<T, std::string>) {
      value = fields_.GetString(message_, &field);
    } else if constexpr (std::same_as<T, double>) {
      value = fields_.GetDouble(message_, &field);
    } else if constexpr (std::same_as<T, bool>) {
      value = fields_.GetBool(message_, &field);
    } else if constexpr (Enumeration<T>) {
      if (const auto place = enum_in(field, kEnumerators<T>.size())) value = static_cast<T>(*place);
    } else if constexpr (std::is_enum_v<T>) {
      value = T{count_in(field)};
    } else if constexpr (std::is_integral_v<T>) {
      if (field.cpp_type() == WireField::CPPTYPE_INT32) {
        value = static_cast<T>(fields_.GetInt32(message_, &field));
        return;
      }
      value =
          static_cast<T>(std::min<std::uint64_t>(count_in(field), std::numeric_limits<T>::max()));
    } else if constexpr (std::same_as<T, Vec2> || std::same_as<T, Rect>) {
      note(take_shape(fields_.GetMessage(message_, &field), value), field);
    } else {
      note(WireReader(fields_.GetMessage(message_, &field), levels_).read(value), field);
    }
  }

  template <class T>
  void take_all(const WireField& field, std::vector<T>& items) {
    if constexpr (std::same_as<T, Cell>) {
      if (!field.is_repeated()) return take_cells(field, items);
    }
    items.resize(fields_.FieldSize(message_, &field));
    for (int i = 0; i < std::ssize(items) && status_; ++i) {
      note(WireReader(fields_.GetRepeatedMessage(message_, &field, i), levels_).read(items[i]),
           field, i);
    }
  }
  void take_all(const WireField& field, std::vector<std::string>& items);
  void take_all(const WireField& field, std::vector<EntityId>& ids);
  void take_all(const WireField& field, std::vector<NamedValue>& values);

  void take_cells(const WireField& field, std::vector<Cell>& cells);
  Status take_shape(const WireMessage& message, Vec2& point);
  Status take_shape(const WireMessage& message, Rect& rect) const;

  std::uint64_t count_in(const WireField& field) const;
  /// Its place among so many enumerators, unless it is unspecified or refused.
  std::optional<int> enum_in(const WireField& field, std::size_t count);
  /// The one of these that is set, with its place among them. Null if none is.
  std::pair<std::size_t, const WireField*> find_given(std::span<const MessageField> kinds) const;
  /// Keeps the first error, with the name of the field or of its item.
  void note(const Status& status, const WireField& field, int item = -1);

  const WireMessage& message_;
  const google::protobuf::Reflection& fields_;
  const Levels& levels_;
  bool may_be_off_map_ = false;  // the field in hand
  int z_ = 0;                    // of the latest point
  Status status_;
};

/// Of the fields of a `oneof`, the last that has a value wins.
class WireWriter : public MessageVisitor {
 public:
  WireWriter(WireMessage& message, const Levels& levels)
      : message_(message), fields_(*message.GetReflection()), levels_(levels) {}

  template <class T>
  void write(const T& value) {
    T::describe_message(value, *this);
  }
  void write(const Input& input);
  void write(Cell cell);
  void write(Vec2 point);
  void write(const Rect& rect);

  template <class T>
  void operator()(const MessageField& described, const T& value) {
    if (described.name.empty()) return;
    const WireField& field = field_named(message_, described.name);
    if constexpr (std::same_as<T, bool>) {
      fields_.SetBool(&message_, &field, value != (described.trait == FieldTrait::negated_in_api));
    } else if constexpr (std::same_as<T, Mover>) {
      if (value != Mover()) put(field, value);  // since a world may start with very many spawns
    } else {
      put(field, value);
    }
  }

  template <class Variant>
  void one_of(const Variant& variant, std::span<const MessageField> kinds) {
    std::visit([&](const auto& held) { (*this)(kinds[variant.index()], held); }, variant);
  }

  template <class Enum, class... Payload>
  void api_case(std::string_view name, Enum kind, Enum value, const Payload&... payload) {
    if (kind != value) return;
    const WireField& field = field_named(message_, name);
    if constexpr (sizeof...(payload) == 0) fields_.MutableMessage(&message_, &field);
    (put(field, payload), ...);
  }

 private:
  template <class T>
  void put(const WireField& field, const T& value) {
    if constexpr (std::same_as<T, std::optional<std::string>>) {
      if (value) fields_.SetString(&message_, &field, *value);
    } else if constexpr (std::same_as<T, bool>) {
      fields_.SetBool(&message_, &field, value);
    } else if constexpr (Optional<T>) {
      if (value) put(field, *value);
    } else if constexpr (Repeatable<T>) {
      if constexpr (std::same_as<T, std::vector<Cell>>) {
        if (!field.is_repeated()) return put_cells(field, value);
      }
      for (const auto& item : value) add(field, item);
    } else if constexpr (std::same_as<T, std::string>) {
      if (!value.empty()) fields_.SetString(&message_, &field, value);
    } else if constexpr (std::same_as<T, double>) {
      fields_.SetDouble(&message_, &field, value);
    } else if constexpr (Enumeration<T>) {
      fields_.SetEnumValue(&message_, &field, encode_enum<int>(value));
    } else if constexpr (Scalar<T>) {
      put_count(field, static_cast<std::uint64_t>(value));
    } else {
      WireWriter(*fields_.MutableMessage(&message_, &field), levels_).write(value);
    }
  }

  template <class T>
  void add(const WireField& field, const T& item) {
    WireWriter(*fields_.AddMessage(&message_, &field), levels_).write(item);
  }
  void add(const WireField& field, const std::string& item);
  void add(const WireField& field, EntityId id);
  void add(const WireField& field, const NamedValue& named);
  void put_cells(const WireField& field, const std::vector<Cell>& cells);
  void put_count(const WireField& field, std::uint64_t value);

  WireMessage& message_;
  const google::protobuf::Reflection& fields_;
  const Levels& levels_;
};

template <class T>
Result<T> decode_message(const WireMessage& message, const Levels& levels) {
  T value;
  PROWL_TRY(WireReader(message, levels).read(value));
  return value;
}

template <class T>
void encode_message(const T& value, const Levels& levels, WireMessage& message) {
  WireWriter(message, levels).write(value);
}

/// Decodes every item of a list. An error names the item.
template <class T, class Message>
Status decode_messages(const Repeated<Message>& messages, std::string_view field,
                       const Levels& levels, std::vector<T>& items) {
  const auto decode_one = [&](const Message& message) {
    return decode_message<T>(message, levels);
  };
  return decode_all(messages, field, decode_one, items);
}

}  // namespace prowl
