// An input, or a part of one, lists its fields once. Each has its number in the stored form, and
// its name in the API:
//
//   static void describe_message(auto& self, auto& field) {
//     field({1, "cell", FieldTrait::required}, self.cell);
//     field({2, "radius"}, self.radius);
//   }
//
// Each use of that list is a visitor, which is passed as `field`: `store/message_bytes.h` has those
// of the stored form, `rpc/codec/wire_messages.h` those of the API, and this file the hash.
//
// Never change or reuse a number. A field that stored bytes lack reads as zero or empty, so a new
// field with another default must be a `std::optional`.
#pragma once

#include <bit>
#include <span>
#include <variant>

#include "base/describe.h"
#include "base/hash.h"
#include "base/vec2.h"

namespace prowl {

enum class FieldTrait : std::uint8_t {
  none,
  required,          ///< The API refuses a message without it.
  negated_in_api,    ///< Of a flag.
  may_be_off_map,    ///< Of a rectangle, or of a point that follows another on the same level.
  stored_from_zero,  ///< Of an enum. The others are stored from 1, as the API numbers them.
};

struct MessageField {
  /// For the id of the entity that an input is about, which is stored beside the input.
  static constexpr int kBeside = 0;
  /// For the only field of some inputs, which is stored in place of their message.
  static constexpr int kBare = -1;

  int number = 0;
  std::string_view name;  ///< Empty if the API has no such field.
  FieldTrait trait = FieldTrait::none;
};

/// What a description can say beside its fields. Only the API's visitors act on these.
struct MessageVisitor {
  /// The API refuses a message that lacks this field or `oneof`, if `is_needed`.
  void require(std::string_view /*name*/, bool /*is_needed*/ = true,
               std::string_view /*advice*/ = {}) {}

  /// In the API, the field `name` of a `oneof` means that `kind` is `value`. It holds the
  /// `payload`, if there is one.
  template <class Enum, class... Payload>
  void api_case(std::string_view /*name*/, Enum& /*kind*/, std::remove_const_t<Enum> /*value*/,
                Payload&... /*payload*/) {}
};

template <class T>
concept Repeatable = std::same_as<std::remove_const_t<T>, std::vector<typename T::value_type>>;

template <class T, class Field>
void describe_message_parts(T& value, Field& field) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::same_as<Plain, Cell> || std::same_as<Plain, Vec2>) {
    field({1, "x"}, value.x);
    field({2, "y"}, value.y);
  } else if constexpr (std::same_as<Plain, Rect>) {
    field({1, ""}, value.origin);
    field({2, "width"}, value.width);
    field({3, "height"}, value.height);
  } else {
    Plain::describe_message(value, field);
  }
}

/// Makes a variant hold a new value of the type at an index.
template <class... Types>
void emplace_at(std::variant<Types...>& variant, std::size_t index) {
  std::size_t next = 0;
  ((next++ == index ? static_cast<void>(variant.template emplace<Types>()) : void()), ...);
}

class MessageHasher : public MessageVisitor {
 public:
  template <class T>
  void operator()(const MessageField& /*field*/, const T& value) {
    add(value);
  }

  /// `fields` has one for each type of the variant.
  template <class Variant>
  void one_of(const Variant& variant, std::span<const MessageField> /*fields*/) {
    add(variant);
  }

  template <class T>
  MessageHasher& add(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      hasher_.add(std::bit_cast<std::uint64_t>(value));
    } else if constexpr (Scalar<T>) {
      hasher_.add(static_cast<std::uint64_t>(value));
    } else if constexpr (std::same_as<T, std::string>) {
      hasher_.add(value);
    } else if constexpr (Optional<T>) {
      add(value.has_value());
      if (value) add(*value);
    } else if constexpr (Repeatable<T>) {
      add(value.size());
      for (const auto& item : value) add(item);
    } else if constexpr (requires { value.index(); }) {
      add(value.index());
      std::visit([this](const auto& held) { this->add(held); }, value);
    } else {
      describe_message_parts(value, *this);
    }
    return *this;
  }

  std::uint64_t value() const { return hasher_.value(); }

 private:
  Hasher hasher_;
};

}  // namespace prowl
