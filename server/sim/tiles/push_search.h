#pragma once

#include <array>
#include <span>

#include "sim/navigation/navigator.h"
#include "sim/tiles/step_board.h"

namespace prowl {

/// Finds the chain of pushes that clears one body out of another's way with the least harm.
///
/// Each body in the chain steps onto the next, and the last onto free ground. Or it steps onto the
/// cell that the pusher leaves, so that they all turn as a ring: that is how one gets through a
/// packed crowd.
class PushSearch {
 public:
  static constexpr std::size_t kMaxLength = 250;

  struct Push {
    std::uint32_t body = 0;
    std::uint8_t direction = 0;
    bool is_harmless = false;  ///< It wanted that step, or is as well off there.
  };

  /// It moves only those whose anchor is in `area`.
  PushSearch(const StepBoard& board, const Navigator& navigator,
             std::span<const MoveRequest> requests, const Rect& area)
      : bodies_(board.bodies),
        board_(board),
        navigator_(navigator),
        requests_(requests),
        area_(area) {}

  /// For `root` to step by `exit` onto `holder`. One that `insists` looks further, for any chain.
  /// Gives the last body first, or nothing. Call it once.
  std::span<const Push> run(std::uint32_t root, CellExit exit, std::uint32_t holder, bool insists);
  /// Whether the last body steps onto the root.
  bool is_ring() const { return is_ring_; }
  /// Whether it met somebody who may be free to move in a later tick.
  bool may_work_later() const { return may_work_later_; }

 private:
  static constexpr std::size_t kMaxTries = 320;
  static constexpr std::size_t kMaxNodes = 1 + (8 * kMaxTries);

  /// A body that the one before it in the chain steps onto.
  struct Node {
    std::uint32_t body;  ///< `kNobody` at the end of a chain, and the root at the end of a ring.
    std::uint16_t parent;
    std::uint16_t cost;
    std::uint8_t direction;  ///< Of the parent's step.
    std::uint8_t length;
    std::uint8_t diagonals;
    bool is_harmless;
  };

  bool can_be_pushed(std::uint32_t body);
  std::optional<int> harm_of(std::uint32_t body, Direction direction, Cell to, bool is_first);
  /// Whether one that has arrived where the root is going may be moved to a cell.
  bool makes_room(Cell to) const;
  std::optional<std::uint32_t> next_in_chain(const Node& node, Cell to, int diagonals) const;
  bool is_in_doorway(std::uint32_t body) const;
  bool is_end(const Node& node) const { return node.body == kNobody || node.body == root_; }
  std::uint16_t take_best(bool is_thorough, bool shuns_ring);
  void expand(std::uint16_t number);
  std::span<const Push> chain_to(std::uint16_t last);

  const Bodies& bodies_;
  const StepBoard& board_;
  const Navigator& navigator_;
  std::span<const MoveRequest> requests_;
  Rect area_;
  std::uint32_t root_ = 0;
  Cell taken_;  // by the root
  bool is_on_threshold_ = false;
  bool may_ring_ = false;
  bool is_ring_ = false;
  bool may_work_later_ = false;
  std::size_t count_ = 0;
  std::size_t open_count_ = 0;
  // Left unset until they are used.
  std::array<Node, kMaxNodes> nodes_;
  std::array<std::uint16_t, kMaxNodes> open_;
  std::array<Push, kMaxLength> chain_;
};

inline bool is_same_goal(const MoveRequest& a, const MoveRequest& b) {
  return a.intent.movement == b.intent.movement && a.intent.goal == b.intent.goal;
}

}  // namespace prowl
