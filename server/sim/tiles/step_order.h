// The order in which bodies take their turns, which lets threads share them.
//
// The map is cut into tiles, in four colours. A turn reaches no further than half a tile beyond its
// own, so all the tiles of one colour can be resolved at once. The few bodies that could reach
// further, by a link or by their size, go last and one at a time. All of that is done first for
// those who have been kept waiting or have a claim, by their rank, and then for the rest.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/navigation/navigator.h"
#include "sim/tiles/step_board.h"

namespace prowl {

class StepOrder {
 public:
  StepOrder(Bodies& bodies, StepBoard& board, const Navigator& navigator)
      : bodies_(bodies), board_(board), navigator_(navigator) {}

  void begin_move();
  /// Takes a body that is going, from the thread that has its batch.
  void enter(std::size_t index);
  /// Starts the steps. Whoever was pushed is due from then on.
  void resolve(std::span<const MoveRequest> requests, ParallelFor& parallel);

 private:
  static constexpr int kTileSide = 2 * Occupancy::kPageSide;
  static constexpr std::size_t kColours = 4;
  static constexpr std::size_t kRounds = 2 * (kColours + 1);
  /// The tiles of a colour are dealt out to so many queues, in a pattern that repeats.
  static constexpr std::size_t kQueuesAcross = 8;
  static constexpr std::size_t kQueues = kQueuesAcross * kQueuesAcross;

  struct Body {
    std::uint32_t index;
    std::uint32_t cell;  // packed, so that what lies around it can be fetched ahead
  };
  struct Entry {
    Body body;
    std::uint32_t queue;  // among those of all the rounds
  };
  struct alignas(64) Batch {
    std::vector<Entry> entries;
  };

  Rect area_for(Cell cell) const;
  void sort();
  void run_queue(std::size_t queue, std::span<const MoveRequest> requests);

  Bodies& bodies_;
  StepBoard& board_;
  const Navigator& navigator_;
  int margin_ = 0;  // how far beyond its tile a turn may move a body
  std::vector<Batch> batches_;
  std::vector<Body> sorted_;
  std::array<std::uint32_t, (kRounds * kQueues) + 2> starts_{};
  std::array<std::vector<std::uint32_t>, kQueues> disturbed_;
};

}  // namespace prowl
