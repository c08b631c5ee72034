#pragma once

#include <string>

#include "base/hash.h"

namespace prowl {

/// A decision in the words that clients get.
struct Label {
  std::string action;
  std::string reason;
  std::string brain;
  std::uint64_t hash = Hasher().add(action).add(reason).add(brain).value();

  friend bool operator==(const Label&, const Label&) = default;
};

}  // namespace prowl
