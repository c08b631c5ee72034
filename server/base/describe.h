// A piece of a world's state lists its fields once, with their names and ranges:
//
//   static void describe(auto& self, auto& field) {
//     field("from", self.from, OnMap{});
//     field("pace", self.pace, Between{0, 1});
//   }
//
// Each use of that list is a visitor, which is passed as `field`. `Columns` saves and restores,
// `StateCheck` checks what was restored, `StateHasher` hashes, and `StateLister` explains. A member
// that is left out must follow from the others, or last for one tick only.
//
// The names are part of the stored format. Give a field a new name when its meaning changes.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/cell.h"

namespace prowl {

// The ranges. That of an optional, an array or a point holds for each of its values. An enum needs
// none.

struct AnyValue {};

struct Between {
  double min = 0;
  double max = 0;
};

/// A cell of the map. One that is not in use may also be (0,0), wherever the map lies.
struct OnMap {
  bool is_used = true;
};

/// The index of an entity, or `kNobody`.
struct EntityIndex {};
inline constexpr std::uint32_t kNobody = UINT32_MAX;

/// A tick that the world has reached.
struct NotAfterNow {};

/// A rule that ties a field to others.
struct Holds {
  bool is_true = true;
};

// What a visitor can meet.

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
concept Optional = std::same_as<std::remove_const_t<T>, std::optional<typename T::value_type>>;

/// Too large for a field, and so stored and checked apart. It keeps its own hash.
template <class T>
concept Bulk = requires(const T& value) { value.content_hash(); };

/// Passes each part of a value that has some to a visitor.
template <class T, class Field, class Range = AnyValue>
void describe_parts(T& value, Field& field, Range range = {}) {
  using Plain = std::remove_const_t<T>;
  if constexpr (requires { Plain::describe(value, field); }) {
    Plain::describe(value, field);
  } else if constexpr (std::same_as<Plain, Rect>) {
    field("origin", value.origin);
    field("width", value.width);
    field("height", value.height);
  } else if constexpr (requires { value.x + value.y; }) {
    field("x", value.x, range);
    field("y", value.y, range);
  } else {
    constexpr std::string_view kDigits = "0123456789";
    static_assert(std::tuple_size_v<Plain> <= kDigits.size());
    for (std::size_t i = 0; i < value.size(); ++i) field(kDigits.substr(i, 1), value[i], range);
  }
}

/// One row of a struct whose fields are all columns: vectors with an item for each entity. A column
/// that is empty has no use in this world.
template <class Table>
struct RowOf {
  Table& table;
  std::size_t index = 0;

  static void describe(auto& self, auto& field) {
    const auto item = [&](std::string_view name, auto& column, auto... range) {
      if (!column.empty()) field(name, column[self.index], range...);
    };
    std::remove_const_t<Table>::describe(self.table, item);
  }
};

/// Calls `visit(column)` for each column of such a struct.
template <class Table, class Visit>
void for_each_column(Table& table, Visit visit) {
  const auto field = [&](std::string_view, auto& column, auto...) { visit(column); };
  std::remove_const_t<Table>::describe(table, field);
}

/// Something that only a few entities have, with the index of the one that does.
template <class T>
struct OfEntity {
  std::uint32_t index = 0;
  T value;

  static void describe(auto& self, auto& field) {
    field("index", self.index);
    field("", self.value);
  }
};

/// The names of the fields that a visitor is inside.
class FieldPath {
 public:
  void enter(std::string_view name) { names_.push_back(name); }
  void leave() { names_.pop_back(); }

  /// Such as `senses.target.distance`.
  std::string to(std::string_view name) const;

 private:
  std::vector<std::string_view> names_;
};

}  // namespace prowl
