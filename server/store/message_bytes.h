// The stored form of inputs and their parts: protobuf's encoding, with the numbers that their
// descriptions give (see base/message.h). A whole number with a sign is a `sint`, and text is
// `bytes`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/enums.h"
#include "base/message.h"
#include "base/result.h"
#include "sim/inputs/input.h"

namespace prowl {

/// An `Input` is the id of its entity, if it has one, and then one of `kInputKinds`.
inline constexpr MessageField kInputEntity = {1, ""};

template <class Kind>
concept AboutEntity = requires(Kind kind) { number(kind.id); };

class MessageWriter : public MessageVisitor {
 public:
  /// `number` is that of the message within its parent.
  explicit MessageWriter(int number = 0) : number_(number) {}

  std::string bytes() && { return std::move(bytes_); }

  template <class T>
  void operator()(const MessageField& field, const T& value) {
    if (field.number == MessageField::kBeside) return;
    is_bare_ = field.number == MessageField::kBare;
    put(is_bare_ ? MessageField{number_} : field, value, is_bare_);
  }

  template <class Variant>
  void one_of(const Variant& variant, std::span<const MessageField> fields) {
    std::visit([&](const auto& held) { this->put(fields[variant.index()], held, true); }, variant);
  }

  template <class T>
  void write(const T& message) {
    describe_message_parts(message, *this);
  }
  void write(const Input& input);

 private:
  /// Zero and empty text are left out, unless they `must_show`.
  template <class T>
  void put(const MessageField& field, const T& value, bool must_show) {
    if constexpr (Optional<T>) {
      if (value) put(field, *value, true);
    } else if constexpr (Repeatable<T>) {
      for (const auto& item : value) put(field, item, true);
    } else if constexpr (std::same_as<T, std::string>) {
      if (must_show || !value.empty()) put_bytes(field.number, value);
    } else if constexpr (std::same_as<T, double>) {
      put_real(field.number, value, must_show);
    } else if constexpr (Enumeration<T>) {
      const unsigned first = field.trait == FieldTrait::stored_from_zero ? 0 : 1;
      put_count(field.number, first + static_cast<unsigned>(value), must_show);
    } else if constexpr (std::is_signed_v<T>) {
      put_whole(field.number, value, must_show);
    } else if constexpr (Scalar<T>) {
      put_count(field.number, static_cast<std::uint64_t>(value), must_show);
    } else {
      MessageWriter inner(field.number);
      inner.write(value);
      put_message(inner);
    }
  }

  void put_count(int number, std::uint64_t value, bool must_show);
  void put_whole(int number, std::int64_t value, bool must_show);
  void put_real(int number, double value, bool must_show);
  void put_bytes(int number, std::string_view value);
  void put_message(const MessageWriter& inner);

  int number_;
  bool is_bare_ = false;
  std::string bytes_;
};

/// Takes any bytes at all. It passes over the fields that it does not know.
class MessageReader : public MessageVisitor {
 public:
  /// One field as it was found, or as it reads when it is missing.
  struct Entry {
    int number = 0;
    std::uint64_t bits = 0;
    std::string_view bytes;
  };

  /// The first error goes to `status`.
  MessageReader(const Entry& whole, Status& status) : whole_(whole), status_(status) {}

  template <class T>
  void operator()(const MessageField& field, T& value) {
    if (field.number == MessageField::kBeside) return;
    if (field.number == MessageField::kBare) return take(field, whole_, value);
    const Entry* last = find({&field, 1});
    if constexpr (Repeatable<T>) {
      for (const Entry& entry : entries()) {
        if (entry.number == field.number && status_) take(field, entry, value.emplace_back());
      }
    } else if constexpr (Optional<T>) {
      if (last != nullptr) take(field, *last, value.emplace());
    } else {
      take(field, last != nullptr ? *last : Entry(), value);
    }
  }

  template <class Variant>
  void one_of(Variant& variant, std::span<const MessageField> fields) {
    const Entry* found = find(fields);
    if (found == nullptr) return refuse("something is of no known kind");
    const auto field = std::ranges::find(fields, found->number, &MessageField::number);
    emplace_at(variant, field - fields.begin());
    std::visit([&](auto& held) { this->take(*field, *found, held); }, variant);
  }

  template <class T>
  void read(T& message) {
    describe_message_parts(message, *this);
  }
  void read(Input& input);

 private:
  template <class T>
  void take(const MessageField& field, const Entry& entry, T& value) {
    if constexpr (Optional<T> || Repeatable<T>) {
      refuse("a list or an optional cannot be bare");
    } else if constexpr (std::same_as<T, std::string>) {
      value = entry.bytes;
    } else if constexpr (std::same_as<T, double>) {
      value = std::bit_cast<double>(entry.bits);
    } else if constexpr (Enumeration<T>) {
      const std::uint64_t place =
          entry.bits - (field.trait == FieldTrait::stored_from_zero ? 0 : 1);
      if (place >= kEnumerators<T>.size()) return refuse("a value is of no known kind");
      value = static_cast<T>(place);
    } else if constexpr (std::is_signed_v<T>) {
      value = static_cast<T>(whole_of(entry.bits));
    } else if constexpr (Scalar<T>) {
      value = static_cast<T>(entry.bits);
    } else {
      MessageReader(entry, status_).read(value);
    }
  }

  static std::int64_t whole_of(std::uint64_t bits);
  const std::vector<Entry>& entries();
  /// The last that is any of these.
  const Entry* find(std::span<const MessageField> fields);
  void refuse(std::string_view why);

  Entry whole_;
  Status& status_;
  std::optional<std::vector<Entry>> entries_;  // a bare field's bytes are no message to split
};

template <class T>
std::string message_bytes(const T& message) {
  MessageWriter writer;
  writer.write(message);
  return std::move(writer).bytes();
}

template <class T>
Result<T> read_message(std::string_view bytes) {
  T message;
  Status status;
  MessageReader({.bytes = bytes}, status).read(message);
  PROWL_TRY(status);
  return message;
}

}  // namespace prowl
