// A squad moves nobody. It gives each member a goal and a speed, which `obey` turns into a move.
//
// It plans one route, for its largest body, and takes that a *leg* at a time: each member gets a
// waypoint a few cells ahead, and the next leg begins once nearly all are near theirs. Those who
// are ahead slow down. At the end it lays its slots out round the goal, and waits for them to fill.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "path/pathfinder.h"
#include "sim/motion/motion.h"
#include "sim/orders/squad.h"
#include "sim/state/entities.h"

namespace prowl {

/// A world between two ticks, as its squads find it.
struct SquadScene {
  const Grid& grid;
  const Motion& motion;
  Entities& entities;
  Tick tick;  ///< The next.
  int tick_rate;
};

/// What the squads of one tick may spend on their routes, in expansions.
struct PlanningBudget {
  Pathfinder& pathfinder;
  std::uint64_t each = 0;
  std::int64_t left = 0;
};

/// One review of one squad.
class March {
 public:
  struct Member {
    std::size_t index = 0;
    Cell cell;
    OrderState state;  ///< As it is to be.
    int size = 1;
  };

  /// There is at least one member, and they are in the order of their ids.
  March(const SquadScene& scene, Squad& squad, std::span<const EntityId> members);

  /// Changes the squad, and `members()`. If it is out of budget, or has left some out, it stays
  /// due.
  void review(PlanningBudget& budget);

  std::span<const Member> members() const { return members_; }
  /// Until then nobody is done.
  bool has_leader() const { return leader_.has_value(); }

 private:
  /// In cells of the route. A member is near its waypoint within as many steps.
  static constexpr int kLegCells = 3;

  // march_slots.cpp
  void rank_members(Cell way);
  std::vector<Member*> in_order_of_slots();
  /// Sets `slots_` for the members who have them now.
  void fit_slots(Cell way);
  void form_up(Cell way);
  void hand_out(std::span<const Cell> cells);
  void untangle(std::span<Member* const> members) const;
  void fill_slots();

  // march.cpp
  void track_leader();
  bool leave_out_the_cut_off(PlanningBudget& budget);
  std::vector<Avoid> obstacles_past_brink(std::span<const Cell> route) const;
  std::vector<Cell> find_route(Cell start, PlanningBudget& budget) const;
  void plan(PlanningBudget& budget);
  Cell middle() const;
  Cell standing_room() const;
  void march();
  void begin_leg(int at);
  void set_speeds();
  /// How many more steps a member may lag before the squad waits for it.
  int looseness() const;
  int to_go(const Member& member) const;
  bool is_under_way(const Member& member) const;
  bool has_no_way(const Member& member) const;
  /// Notes how far they have to go, and says whether that has stopped falling.
  bool has_stalled();

  const SquadScene& scene_;
  Squad& squad_;
  std::vector<Member> members_;
  const Order* order_ = nullptr;             // the first member's
  std::map<int, const MoverGrid*> grounds_;  // for each size, of the one who fits least
  const MoverGrid* ground_ = nullptr;        // of the largest
  std::optional<std::size_t> leader_;
  double pace_ = kMaxSpeed;  // of the slowest
  int spacing_ = 1;          // the mean
  std::vector<FormationOffset> slots_;
};

}  // namespace prowl
