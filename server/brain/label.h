#pragma once

#include <string>

namespace prowl {

/// A decision in the words that clients get.
struct Label {
  std::string action;
  std::string reason;
  std::string brain;

  friend bool operator==(const Label&, const Label&) = default;
};

}  // namespace prowl
