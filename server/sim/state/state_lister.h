// Lists the described state (see base/describe.h) of one entity, for its explanation.
#pragma once

#include <memory>

#include "base/describe.h"
#include "base/enums.h"
#include "base/levels.h"
#include "base/random.h"
#include "brain/label.h"
#include "brain/value.h"

namespace prowl {

/// A visitor for columns, which reads one row of each.
class StateLister {
 public:
  /// The entity stands on `cell`. Positions are listed in the coordinates of that cell's level.
  StateLister(std::size_t index, const Levels& levels, Cell cell)
      : index_(index), shift_(levels.shift(levels.z_of(cell))) {
    if (levels.are_several()) z_ = levels.z_of(cell);
  }

  std::vector<NamedValue> values() && { return std::move(values_); }

  template <class T, class Range = AnyValue>
  void operator()(std::string_view name, const std::vector<T>& column, Range range = {}) {
    if (!column.empty()) (*this)(name, column[index_], range);
  }

  /// `find(index)` gives a pointer to what an entity has, or null.
  template <class Find>
  void sparse(std::string_view name, Find find) {
    if (const auto* found = find(index_)) (*this)(name, *found);
  }

  /// Puts a name before those of the fields that `list` visits.
  template <class List>
  void within(std::string_view name, List list) {
    path_.enter(name);
    list();
    path_.leave();
  }

  template <class T, class Range = AnyValue>
  void operator()(std::string_view name, const T& value, Range range = {}) {
    if constexpr (Optional<T>) {
      value ? (*this)(name, *value, range) : add_text(name, "none");
    } else if constexpr (Enumeration<T>) {
      add_text(name, kEnumerators<T>[static_cast<std::size_t>(value)]);
    } else if constexpr (std::is_enum_v<T>) {  // an id, which a double cannot hold
      add_text(name, std::to_string(static_cast<std::uint64_t>(value)));
    } else if constexpr (std::same_as<T, bool> || std::same_as<T, Cell>) {
      add(name, value);
    } else if constexpr (Scalar<T> && std::same_as<Range, EntityIndex>) {
      value == kNobody ? add_text(name, "none") : add(name, static_cast<double>(value));
    } else if constexpr (Scalar<T>) {
      add(name, static_cast<double>(value));
    } else if constexpr (std::same_as<T, std::shared_ptr<const Label>>) {
      add_text(name, value->action);
    } else if constexpr (std::same_as<T, Vec2>) {
      const bool is_position = name == "position" || name == "previous" || name == "point";
      const Vec2 own = is_position ? Vec2{value.x - shift_.x, value.y - shift_.y} : value;
      within(name, [&] {
        describe_parts(own, *this, range);
        if (is_position && z_) add("z", static_cast<double>(*z_));
      });
    } else if constexpr (!Bulk<T> && !std::same_as<T, Random>) {
      within(name, [&] { describe_parts(value, *this, range); });
    }
  }

 private:
  template <class T>
  [[gnu::noinline]] void add(std::string_view name, T value) {
    values_.push_back({path_.to(name), std::move(value)});
  }
  [[gnu::noinline]] void add_text(std::string_view name, std::string_view text) {
    add(name, std::string(text));
  }

  std::size_t index_;
  Cell shift_;
  std::optional<int> z_;  // in a world of several levels
  FieldPath path_;
  std::vector<NamedValue> values_;
};

}  // namespace prowl
