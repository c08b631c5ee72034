// Rows to and from a `stored::Table`. One function describes a row for both directions, so that
// what is written and what is read cannot drift apart:
//
//   void describe(Columns& io, Move& move) {
//     io("id", move.id);
//     io("to", move.to);
//   }
#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/random.h"
#include "sim/state/frame.h"
#include "store/schema/world.pb.h"

namespace prowl {

/// The labels that the rows of a frame or a snapshot refer to.
struct LabelList {
  std::vector<std::shared_ptr<const Label>> all;
  std::unordered_map<const Label*, std::uint32_t> places;  ///< When writing.
};

/// Passes values into a table or out of one. Every row must pass the same ones in the same order.
class Columns {
 public:
  using Form = stored::Table::Column::Form;

  /// For writing.
  Columns(stored::Table* table, LabelList& labels) : out_(table), labels_(&labels) {}
  /// For reading. The table must outlive it.
  static Result<Columns> open(const stored::Table& table, LabelList& labels);

  void begin_row();
  /// After the last row read.
  Status status() const;
  /// Goes before the names that follow in this row.
  void group(std::string_view prefix) { prefix_ = prefix; }

  /// Gives the stored value, which is `value` when writing or if there is no such column.
  std::uint64_t pass(Form form, std::string_view name, std::string_view suffix,
                     std::uint64_t value);
  /// Whether the table lacks the column that was passed last.
  bool was_missing() const { return cursors_[next_ - 1].is_missing; }

  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  void operator()(std::string_view name, T& value, std::string_view suffix = {}) {
    using Column = stored::Table::Column;
    if constexpr (std::is_enum_v<T>) {
      auto plain = static_cast<std::underlying_type_t<T>>(value);
      (*this)(name, plain, suffix);
      value = static_cast<T>(plain);
    } else if constexpr (std::is_floating_point_v<T>) {
      const auto bits = std::bit_cast<std::uint64_t>(double{value});
      value = static_cast<T>(std::bit_cast<double>(pass(Column::FORM_REAL, name, suffix, bits)));
    } else {
      const Form form = std::is_signed_v<T> ? Column::FORM_WHOLE : Column::FORM_COUNT;
      const std::uint64_t passed = pass(form, name, suffix, static_cast<std::uint64_t>(value));
      value = static_cast<T>(passed);
      if (static_cast<std::uint64_t>(value) != passed) spoil(name);
    }
  }

  /// A cell, a point or an offset.
  template <class Pair>
    requires requires(Pair pair) { pair.x + pair.y; }
  void operator()(std::string_view name, Pair& pair) {
    (*this)(name, pair.x, ".x");
    (*this)(name, pair.y, ".y");
  }

  template <class T>
  void operator()(std::string_view name, std::optional<T>& optional) {
    bool is_given = optional.has_value();
    T value = optional.value_or(T{});
    (*this)(name, is_given, "?");
    (*this)(name, value);
    optional = is_given ? std::optional(value) : std::nullopt;
  }

  void operator()(std::string_view name, Random& random);
  void operator()(std::string_view name, Decision& decision);

  /// For a bit-field, which no reference can name.
  bool flag(std::string_view name, bool value) {
    (*this)(name, value);
    return value;
  }

 private:
  struct Cursor {
    std::string* written = nullptr;
    std::uint64_t repeats = 0;  ///< Of the last value, which are written only if another follows.
    std::string_view unread;
    bool is_missing = false;
    std::uint64_t last = 0;
  };

  Cursor make_cursor(Form form, std::string_view name, std::string_view suffix);
  void write(Cursor& cursor, std::uint64_t varint);
  void spoil(std::string_view name);

  stored::Table* out_;
  LabelList* labels_;
  std::unordered_map<std::string_view, const stored::Table::Column*> in_;
  std::vector<Cursor> cursors_;
  std::size_t next_ = 0;
  std::string_view prefix_;
  std::optional<std::string> spoiled_;  // the first column with a value that makes no sense
};

template <class Row, class Describe>
void write_table(const std::vector<Row>& rows, Describe describe, stored::Table* table,
                 LabelList& labels) {
  Columns io(table, labels);
  for (const Row& row : rows) {
    Row copy = row;
    io.begin_row();
    describe(io, copy);
  }
}

template <class Row, class Describe>
Status read_table(const stored::Table& table, Describe describe, std::vector<Row>& rows,
                  LabelList& labels) {
  Columns io = PROWL_TRY(Columns::open(table, labels));
  rows.resize(table.rows());
  for (Row& row : rows) {
    io.begin_row();
    describe(io, row);
  }
  return io.status();
}

}  // namespace prowl
