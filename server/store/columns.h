// Described rows (see base/describe.h) to and from a `stored::Table`, with a column for each number
// in them. A column is named for the fields that lead to it, as in `senses.cell.x`.
#pragma once

#include <bit>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/describe.h"
#include "base/random.h"
#include "sim/state/frame.h"
#include "store/schema/world.pb.h"

namespace prowl {

/// What the rows of a frame or a snapshot point to.
struct References {
  std::vector<std::shared_ptr<const Label>> labels;
  std::unordered_map<const Label*, std::uint32_t> label_places;  ///< When writing.
  std::map<Revision, std::shared_ptr<const Grid>> grids;
};

/// Passes const values into a table, or others out of one. Every row must pass the same ones in the
/// same order.
class Columns {
 public:
  using Form = stored::Table::Column::Form;

  /// For writing.
  Columns(stored::Table* table, References& references) : out_(table), references_(&references) {}
  /// For reading. The table must outlive it.
  static Result<Columns> open(const stored::Table& table, References& references);

  void begin_row();
  /// After the last row read.
  Status status() const;

  /// Gives the stored value, which is `value` when writing or if there is no such column.
  std::uint64_t pass(Form form, std::string_view name, std::string_view suffix,
                     std::uint64_t value);
  /// Whether the table lacks the column that was passed last.
  bool was_missing() const { return cursors_[next_ - 1].is_missing; }

  template <class T, class Range = AnyValue>
  void operator()(std::string_view name, T& value, Range range = {}) {
    using Plain = std::remove_const_t<T>;
    if constexpr (Scalar<T> && std::same_as<Range, EntityIndex>) {
      static_assert(kNobody + 1 == 0);  // so nobody is stored as 0
      set(value, pass_scalar(name, value + 1) - 1);
    } else if constexpr (Scalar<T>) {
      set(value, pass_scalar(name, value));
    } else if constexpr (Optional<T>) {
      const bool is_given = pass_scalar(name, value.has_value(), "?");
      using Held = typename T::value_type;
      std::conditional_t<std::is_const_v<T>, const Held, Held> held = value.value_or(Held{});
      (*this)(name, held);
      set(value, is_given ? Plain(held) : Plain());
    } else if constexpr (std::same_as<Plain, Random>) {
      set(value, std::bit_cast<Random>(pass_scalar(name, value.state())));
    } else if constexpr (requires { value.get(); }) {
      set(value, pass_shared(name, value));
    } else if constexpr (!Bulk<T>) {
      path_.enter(name);
      describe_parts(value, *this, range);
      path_.leave();
    }
  }

 private:
  struct Cursor {
    std::string* written = nullptr;
    std::uint64_t repeats = 0;  ///< Of the last value, which are written only if another follows.
    std::string_view unread;
    bool is_missing = false;
    std::uint64_t last = 0;
  };

  template <class T, class Value>
  static void set(T& place, const Value& value) {
    if constexpr (!std::is_const_v<T>) place = value;
  }

  template <class T>
  T pass_scalar(std::string_view name, T value, std::string_view suffix = {}) {
    using Column = stored::Table::Column;
    if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(pass_scalar(name, static_cast<std::underlying_type_t<T>>(value)));
    } else if constexpr (std::is_floating_point_v<T>) {
      const auto bits = std::bit_cast<std::uint64_t>(double{value});
      return static_cast<T>(std::bit_cast<double>(pass(Column::FORM_REAL, name, suffix, bits)));
    } else {
      const Form form = std::is_signed_v<T> ? Column::FORM_WHOLE : Column::FORM_COUNT;
      const std::uint64_t passed = pass(form, name, suffix, static_cast<std::uint64_t>(value));
      if (static_cast<std::uint64_t>(static_cast<T>(passed)) != passed) spoil(name);
      return static_cast<T>(passed);
    }
  }

  // These give null when writing.
  /// As its place among the labels.
  std::shared_ptr<const Label> pass_shared(std::string_view name,
                                           const std::shared_ptr<const Label>& label);
  /// As its revision. One that the snapshot lacks is read as null, which restoring refuses.
  std::shared_ptr<const Grid> pass_shared(std::string_view name,
                                          const std::shared_ptr<const Grid>& grid);

  Cursor make_cursor(Form form, std::string_view name, std::string_view suffix);
  void write(Cursor& cursor, std::uint64_t varint);
  void spoil(std::string_view name);

  stored::Table* out_;
  References* references_;
  std::unordered_map<std::string_view, const stored::Table::Column*> in_;
  std::vector<Cursor> cursors_;
  std::size_t next_ = 0;
  FieldPath path_;
  std::optional<std::string> spoiled_;  // the first column with a value that makes no sense
};

// `Rows` is a vector of described rows, or a struct of columns.

template <class Rows>
void pass_row(Columns& io, Rows& rows, std::size_t index) {
  io.begin_row();
  if constexpr (requires { rows[index]; }) {
    io("", rows[index]);
  } else {
    RowOf<Rows> row{rows, index};
    io("", row);
  }
}

template <class Rows>
void write_table(const Rows& rows, stored::Table* table, References& references) {
  Columns io(table, references);
  for (std::size_t i = 0; i < rows.size(); ++i) pass_row(io, rows, i);
}

/// Calls `visit` on each vector that the rows are kept in.
template <class Rows, class Visit>
void for_each_vector(Rows& rows, Visit visit) {
  if constexpr (requires { rows[0]; }) {
    visit(rows);
  } else {
    for_each_column(rows, visit);
  }
}

template <class Rows>
Status read_table(const stored::Table& table, Rows& rows, References& references) {
  Columns io = PROWL_TRY(Columns::open(table, references));
  for_each_vector(rows, [&](auto& vector) { vector.resize(table.rows()); });
  for (std::size_t i = 0; i < table.rows(); ++i) pass_row(io, rows, i);
  return io.status();
}

}  // namespace prowl
