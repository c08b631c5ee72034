#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "base/result.h"
#include "sim/orders/squad.h"
#include "sim/state/standing_order.h"

namespace prowl {

class Pathfinder;
struct SquadScene;

/// A world's squads. One lasts for as long as some NPC's standing order names it.
class Squads {
 public:
  Squads();
  Squads(Squads&& other) noexcept;
  Squads& operator=(Squads&& other) noexcept;
  ~Squads();

  // These take an NPC's own copy of an order in formation.

  /// The squad then plans afresh, in the tick `next`. The NPC stands at `cell`.
  void join(const Order& order, Cell cell, Tick next);
  void leave(const Order& order);
  std::size_t size_of(const Order& order) const { return squads_.at(order.squad).members.size(); }

  /// Has those that are due look at their members. Calls `tell(index, state, is_over)` for each
  /// member whose state is to change, or whose order is over and yet to be reported.
  void review(const SquadScene& scene, std::uint64_t path_budget,
              const std::function<void(std::size_t, const OrderState&, bool)>& tell);

  bool empty() const { return squads_.empty(); }
  std::uint64_t hash() const { return hash_; }
  std::vector<Squad> save() const;
  /// Into one that is empty. `orders` are all the standing ones that name a squad.
  Status restore(std::vector<Squad> saved, std::span<const Order* const> orders,
                 const Rect& bounds);

 private:
  struct Entry {
    Squad squad;
    std::vector<EntityId> members;  // in order
    std::uint64_t hash = 0;
  };

  // A squad changes only between these two.
  void unlist(const Entry& entry);
  void list(Entry& entry);

  std::map<std::uint64_t, Entry> squads_;
  std::set<std::pair<Tick, std::uint64_t>> agenda_;
  std::uint64_t hash_ = 0;
  std::unique_ptr<Pathfinder> pathfinder_;  // once some squad has needed it
};

}  // namespace prowl
