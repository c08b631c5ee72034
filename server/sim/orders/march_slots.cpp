// Which member of a squad gets which slot, and how they form up at the goal.
#include <algorithm>

#include "sim/orders/formation.h"
#include "sim/orders/march.h"
#include "sim/spatial/plane.h"
#include "sim/state/facing.h"

namespace prowl {

// Those who are furthest along a way get the first rank, and keep their order from left to right.
void March::rank_members(Cell way) {
  const Topology& topology = scene_.grid.topology();
  std::vector<Member*> ranked;
  ranked.reserve(members_.size());
  for (Member& member : members_) ranked.push_back(&member);
  const auto toward = [&](Cell side) {
    return [this, &topology, side](const Member* member) {
      return along(topology, topology.delta(squad_.goal, member->cell), side);
    };
  };
  std::ranges::stable_sort(ranked, {}, toward(Cell() - way));
  for (std::size_t first = 0, end = 0; first < ranked.size(); first = end) {
    while (end < ranked.size() && slots_[end].ahead == slots_[first].ahead) ++end;
    std::ranges::stable_sort(std::span(ranked).subspan(first, end - first), {},
                             toward(to_the_right(topology, way)));
  }
  for (std::uint32_t slot = 0; slot < ranked.size(); ++slot) ranked[slot]->state.slot = slot;
  fit_slots(way);
}

std::vector<March::Member*> March::in_order_of_slots() {
  std::vector<Member*> by_slot;
  by_slot.reserve(members_.size());
  for (Member& member : members_) by_slot.push_back(&member);
  if (order_->formation != Formation::offsets)
    std::ranges::stable_sort(by_slot, {}, [](const Member* member) { return member->state.slot; });
  return by_slot;
}

void March::fit_slots(Cell way) {
  if (order_->formation == Formation::offsets) return;
  std::vector<int> sizes(members_.size(), ground_->size());
  if (grounds_.size() > 1)
    std::ranges::transform(in_order_of_slots(), sizes.begin(), &Member::size);
  slots_ = slots_of(order_->formation, members_.size(), 1);
  make_room(slots_, sizes, static_cast<int>(order_->spacing.value_or(1)), scene_.grid.topology(),
            way);
}

// A box keeps to the grid's own rows, since on a diagonal its slots would lie far apart.
void March::form_up(Cell way) {
  const Topology& topology = scene_.grid.topology();
  const bool has_offsets = order_->formation == Formation::offsets;
  const bool is_square = has_offsets || order_->formation == Formation::box;
  if (leader_ && has_offsets) {
    constexpr double kFine = 100;
    const Vec2 facing = scene_.motion.facing(*leader_);
    way = {static_cast<int>(facing.x * kFine), static_cast<int>(facing.y * kFine)};
  }
  Direction facing = nearest_of(topology, is_square ? topology.edges() : topology.neighbors(), way);
  if (order_->facing) facing = direction_near(topology, *order_->facing);
  if (grounds_.size() > 1) rank_members(kLatticeSteps[facing]);

  const bool follows = order_->kind == OrderKind::follow;
  std::vector<FormationOffset> slots = slots_;
  if (follows && !has_offsets) {
    const int back = slots.front().ahead + static_cast<int>(order_->range_or_usual()) +
                     body_width(topology, ground_->size()) - 1;
    for (FormationOffset& slot : slots) slot.ahead -= back;
  }
  for (Member& member : members_)
    member.state.facing = heading_of(topology, as_point(kLatticeSteps[facing]));
  const Cell centre = standing_room();
  squad_.stage = Squad::Stage::forming;
  squad_.route = {};
  squad_.at = squad_.squeezed = 0;
  std::vector<const MoverGrid*> grounds;
  grounds.reserve(members_.size());
  for (const Member* member : in_order_of_slots()) {
    const MoverGrid* own = grounds_.at(member->size);
    grounds.push_back(own->fits(centre) ? own : ground_);
  }
  hand_out(ground_->fits(centre)
               ? lay_out(grounds, centre, facing, slots, follows ? ground_ : nullptr)
               : std::vector(slots.size(), centre));
}

// Slots are numbered afresh, so that the ranks close up over those who have left.
void March::hand_out(std::span<const Cell> cells) {
  const std::vector<Member*> by_slot = in_order_of_slots();
  for (std::uint32_t slot = 0; slot < by_slot.size(); ++slot) {
    by_slot[slot]->state.slot = slot;
    by_slot[slot]->state.goal = cells[slot];
  }
  untangle(by_slot);
  squad_.least_to_go = UINT64_MAX;
  squad_.got_on_at = scene_.tick;
}

// Two members would pass each other if their goals lie in the opposite order to their cells, and
// then they swap. Each swap lowers the sum of the squared distances, so the swaps come to an end.
// A slot at the goal has room only for a body of its own size.
void March::untangle(std::span<Member* const> members) const {
  constexpr std::size_t kPairsAtOnce = 2'000'000;
  if (order_->formation == Formation::offsets || members.size() < 2) return;
  const Topology& topology = scene_.grid.topology();
  std::vector<Cell> cells;
  std::vector<Cell> goals;
  for (const Member* member : members) {
    cells.push_back(topology.delta(squad_.goal, member->cell));
    goals.push_back(topology.delta(squad_.goal, member->state.goal));
  }
  const bool goes_by_size = squad_.stage == Squad::Stage::forming;
  bool has_swapped = true;
  for (std::size_t pairs = 0; has_swapped && pairs < kPairsAtOnce;
       pairs += members.size() * members.size() / 2) {
    has_swapped = false;
    for (std::size_t a = 0; a < members.size(); ++a) {
      for (std::size_t b = a + 1; b < members.size(); ++b) {
        if (along(topology, cells[a] - cells[b], goals[a] - goals[b]) >= 0) continue;
        if (goes_by_size && members[a]->size != members[b]->size) continue;
        std::swap(goals[a], goals[b]);
        std::swap(members[a]->state.goal, members[b]->state.goal);
        std::swap(members[a]->state.slot, members[b]->state.slot);
        has_swapped = true;
      }
    }
  }
}

// All settle together, unless some keep the rest waiting. One that comes late to an inner slot
// takes an outer one, and those between move up.
void March::fill_slots() {
  std::vector<Member*> in_view;
  for (Member& member : members_) {
    if (!member.state.is_settled && is_straight_walk(*ground_, member.state.goal, member.cell))
      in_view.push_back(&member);
  }
  untangle(in_view);

  const auto is_settled = [](const Member& member) { return member.state.is_settled; };
  const auto is_ready = [&](const Member& member) {
    return member.cell == member.state.goal || has_no_way(member);
  };
  const bool is_stalled = has_stalled();
  if (!is_stalled && !std::ranges::all_of(members_, is_ready) &&
      std::ranges::none_of(members_, is_settled)) {
    return;
  }
  for (Member& member : members_) {
    if (member.state.is_settled) continue;
    const MoveStatus status = scene_.motion.move_status(member.index);
    const bool is_as_near_as_can_be =
        is_stalled && is_under_way(member) &&
        (status.progress == Progress::arrived ||
         (std::ranges::count(in_view, &member) > 0 &&
          (status.stuck || to_go(member) <= kLegCells * std::max(spacing_, member.size))));
    member.state.has_failed = has_no_way(member);
    member.state.is_settled = is_ready(member) || is_as_near_as_can_be;
    if (member.state.is_settled && !member.state.has_failed) member.state.goal = member.cell;
  }
  if (std::ranges::all_of(members_, is_settled)) squad_.stage = Squad::Stage::formed;
}

}  // namespace prowl
