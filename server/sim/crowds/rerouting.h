#pragma once

#include <span>
#include <vector>

#include "sim/crowds/body_map.h"
#include "sim/navigation/navigator.h"

namespace prowl {

/// Finds ways round bodies that do not give way, however long those ways are.
///
/// It remembers where such bodies have held others up. So an NPC that finds a second door blocked
/// does not go back to the first, and the next NPC need try neither.
class Rerouting {
 public:
  static constexpr std::size_t kMaxKnown = 32;

  /// Where one stood.
  struct Known {
    Cell cell;

    static void describe(auto& self, auto& field) { field("cell", self.cell, OnMap{}); }
  };

  enum class Leap : std::uint8_t {
    go,    ///< Its way is clear, or there is no other.
    turn,  ///< It has a new way.
    wait,  ///< It does not know yet.
  };

  Rerouting(const Bodies& bodies, Navigator& navigator) : bodies_(bodies), navigator_(navigator) {}

  void begin_move() { searches_left_ = searches_left_at_brinks_ = kSearchesPerTick; }
  /// From one thread: if a body has waited long enough for `blocker`, looks for a way round.
  /// Says whether it has one, or is still looking.
  bool plan_round(std::size_t index, std::size_t blocker, unsigned stalls,
                  std::span<const MoveRequest> requests, const BodyMap& map);

  /// From the thread that has its batch: whether a traveller may be about to take a step that it
  /// cannot take back.
  bool is_at_brink(std::size_t index, const MoveRequest& request) const {
    const Grid& grid = *bodies_.grid;
    const Cell cell = bodies_.cell[index];
    const MoverGrid& ground = bodies_.ground(index);
    return request.intent.movement == Movement::go_to && bodies_.driver[index] == Driver::brain &&
           (!grid.links_from(cell).empty() ||
            (grid.has_one_way_edges() && ground.moves(cell).bits != ground.moves_into(cell).bits));
  }
  /// From one thread, for such a one: plans round the obstacles beyond that step, since it could
  /// not turn back from them.
  Leap look_before_leaping(std::size_t index, std::span<const MoveRequest> requests,
                           const BodyMap& map);

  /// Before its survey, from the thread that has its batch: ends a body's way round an obstacle
  /// that has gone.
  void review(std::size_t index, std::span<const MoveRequest> requests) const {
    const PathCorridor* corridor = navigator_.corridor(index);
    if (corridor != nullptr && corridor->obstacle) review_way(index, requests);
  }

  /// The latest is last.
  const std::vector<Known>& known() const { return known_; }
  void restore(std::vector<Known> known) { known_ = std::move(known); }

 private:
  static constexpr int kSearchesPerTick = 4;

  void review_way(std::size_t index, std::span<const MoveRequest> requests) const;
  std::uint32_t obstacle_past_brink(std::size_t index, std::span<const MoveRequest> requests,
                                    const BodyMap& map) const;
  Reroute search_round(std::size_t index, std::size_t blocker,
                       std::span<const MoveRequest> requests, const BodyMap& map);
  std::vector<std::uint32_t> firm_in(const Rect& area, std::span<const MoveRequest> requests) const;
  std::vector<std::uint32_t> list_all(std::size_t blocker, std::span<const MoveRequest> requests);

  const Bodies& bodies_;
  Navigator& navigator_;
  std::vector<Known> known_;
  int searches_left_ = 0;
  int searches_left_at_brinks_ = 0;
};

}  // namespace prowl
