// Holds described state (see base/describe.h) to its ranges, since a snapshot may have any numbers
// at all.
#pragma once

#include "base/describe.h"
#include "base/enums.h"
#include "base/ids.h"
#include "base/result.h"

namespace prowl {

/// Whether a number lies between two bounds, which NaN never does.
constexpr bool is_between(double value, double min, double max) {
  return value >= min && value <= max;
}

class StateCheck {
 public:
  /// Of a world with this map, at this tick, and with so many entities.
  StateCheck(const Rect& bounds, Tick tick, std::size_t entities)
      : bounds_(bounds), tick_(tick), entities_(entities) {}

  /// The error names the first field that is out of range.
  template <class T>
  Status of(const T& value) {
    (*this)("", value);
    return std::exchange(status_, {});
  }

  template <class T, class Range = AnyValue>
  void operator()(std::string_view name, const T& value, Range range = {}) {
    if constexpr (std::same_as<Range, Holds>) {
      if (!range.is_true) refuse(name, "it does not agree with the rest");
      (*this)(name, value);
    } else if constexpr (Optional<T>) {
      if (value) (*this)(name, *value, range);
    } else if constexpr (std::same_as<Range, OnMap>) {
      const bool is_blank = !range.is_used && value == Cell{};
      if (!is_blank && !bounds_.contains(value)) refuse(name, "it is off the map");
    } else if constexpr (Enumeration<T>) {
      if (!is_enumerator(value)) refuse(name, "it is of no known kind");
    } else if constexpr (Scalar<T>) {
      if (!allows(range, value)) refuse(name, "it is out of range");
    } else if constexpr (!Bulk<T> && !requires { value.state(); } && !requires { value.get(); }) {
      path_.enter(name);
      describe_parts(value, *this, range);
      path_.leave();
    }
  }

 private:
  static bool allows(AnyValue /*range*/, auto /*value*/) { return true; }
  static bool allows(Between range, double value) {
    return is_between(value, range.min, range.max);
  }
  bool allows(EntityIndex /*range*/, std::uint32_t index) const {
    return index < entities_ || index == kNobody;
  }
  bool allows(NotAfterNow /*range*/, Tick tick) const { return tick <= tick_; }

  [[gnu::noinline]] void refuse(std::string_view name, std::string_view why) {
    if (status_) status_ = invalid("{}: {}", path_.to(name), why);
  }

  Rect bounds_;
  Tick tick_;
  std::size_t entities_;
  FieldPath path_;
  Status status_;
};

}  // namespace prowl
