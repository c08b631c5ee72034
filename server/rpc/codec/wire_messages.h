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
  explicit WireReader(const WireMessage& message)
      : message_(message), fields_(*message.GetReflection()) {}

  template <class T>
  Status read(T& value) && {
    T::describe_message(value, *this);
    return std::move(status_);
  }
  Status read(Input& input) &&;
  Status read(Cell& cell) &&;
  Status read(Vec2& point) &&;
  Status read(Rect& rect) &&;

  template <class T>
  void operator()(const MessageField& described, T& value) {
    if (described.name.empty() || !status_) return;
    const WireField& field = field_named(message_, described.name);
    if (described.trait == FieldTrait::required) require(described.name);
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
    } else {
      note(WireReader(fields_.GetMessage(message_, &field)).read(value), field);
    }
  }

  template <class T>
  void take_all(const WireField& field, std::vector<T>& items) {
    items.resize(fields_.FieldSize(message_, &field));
    for (int i = 0; i < std::ssize(items) && status_; ++i) {
      note(WireReader(fields_.GetRepeatedMessage(message_, &field, i)).read(items[i]), field, i);
    }
  }
  void take_all(const WireField& field, std::vector<std::string>& items);
  void take_all(const WireField& field, std::vector<EntityId>& ids);
  void take_all(const WireField& field, std::vector<NamedValue>& values);

  std::uint64_t count_in(const WireField& field) const;
  /// Its place among so many enumerators, unless it is unspecified or refused.
  std::optional<int> enum_in(const WireField& field, std::size_t count);
  /// The one of these that is set, with its place among them. Null if none is.
  std::pair<std::size_t, const WireField*> find_given(std::span<const MessageField> kinds) const;
  /// Keeps the first error, with the name of the field or of its item.
  void note(const Status& status, const WireField& field, int item = -1);

  const WireMessage& message_;
  const google::protobuf::Reflection& fields_;
  Status status_;
};

/// Of the fields of a `oneof`, the last that has a value wins.
class WireWriter : public MessageVisitor {
 public:
  explicit WireWriter(WireMessage& message)
      : message_(message), fields_(*message.GetReflection()) {}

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
      WireWriter(*fields_.MutableMessage(&message_, &field)).write(value);
    }
  }

  template <class T>
  void add(const WireField& field, const T& item) {
    WireWriter(*fields_.AddMessage(&message_, &field)).write(item);
  }
  void add(const WireField& field, const std::string& item);
  void add(const WireField& field, EntityId id);
  void add(const WireField& field, const NamedValue& named);
  void put_count(const WireField& field, std::uint64_t value);

  WireMessage& message_;
  const google::protobuf::Reflection& fields_;
};

template <class T>
Result<T> decode_message(const WireMessage& message) {
  T value;
  PROWL_TRY(WireReader(message).read(value));
  return value;
}

template <class T>
void encode_message(const T& value, WireMessage& message) {
  WireWriter(message).write(value);
}

}  // namespace prowl
