#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/ids.h"
#include "base/random.h"

namespace prowl {

/// What some NPCs' brains started from in one tick, so that their runs can be retraced. It lists
/// only the runs that changed any of this: the others started from what they still have.
struct RunStarts {
  struct Start {
    EntityId id{};
    Random random;
    std::uint16_t moved_by = 0;
    std::uint32_t length = 0;  ///< Of its memory, which follows that of the one before in `words`.

    static void describe(auto& self, auto& field) {
      field("id", self.id);
      field("random", self.random);
      field("moved_by", self.moved_by);
      field("length", self.length);
    }
  };

  Tick tick = 0;
  std::vector<Start> starts;
  std::vector<std::uint32_t> words;

  /// Drops those of an earlier tick.
  void add(Tick now, const Start& start, std::span<const std::uint32_t> memory) {
    if (tick != now) {
      tick = now;
      starts.clear();
      words.clear();
    }
    starts.push_back(start);
    words.insert(words.end(), memory.begin(), memory.end());
  }
};

}  // namespace prowl
