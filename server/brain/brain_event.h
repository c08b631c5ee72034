#pragma once

#include <cstdint>
#include <vector>

#include "brain/behavior.h"

namespace prowl {

/// Something that a brain did, for the world to pass on.
struct BrainEvent {
  enum class What : std::uint8_t { started, succeeded, failed, halted, called, forgot, looped };

  const Behavior* node = nullptr;
  What what = What::started;
  std::int32_t radius = 0;  ///< Of a call.
  Reference aim;            ///< Of an act. The brain gives it only with `who` or `at`.

  friend bool operator==(const BrainEvent&, const BrainEvent&) = default;
};

struct BrainEvents {
  std::vector<BrainEvent> list;
  bool of_every_leaf = false;  ///< For tracing. Otherwise only acts tell how they start and end.
};

}  // namespace prowl
