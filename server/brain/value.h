#pragma once

#include <string>
#include <variant>

#include "base/cell.h"
#include "base/message.h"

namespace prowl {

/// A value as a game gives or gets it. Text is read as the type of whatever it is given to, so it
/// also carries durations, such as `3s`.
using Value = std::variant<bool, double, std::string, Cell>;

struct NamedValue {
  std::string name;
  Value value;

  friend bool operator==(const NamedValue&, const NamedValue&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "name"}, self.name);
    field.one_of(self.value, std::to_array<MessageField>(
                                 {{2, "flag"}, {3, "number"}, {4, "text"}, {5, "cell"}}));
  }
};

}  // namespace prowl
