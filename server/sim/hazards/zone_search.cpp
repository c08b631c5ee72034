#include "sim/hazards/zone_search.h"

#include <array>
#include <functional>

#include "sim/navigation/straight_ways.h"
#include "sim/spatial/wall_cast.h"

namespace prowl {
namespace {

constexpr int kSide = (2 * ZoneSearch::kRange) + 1;
constexpr int kSlots = kSide * kSide;
constexpr int kStart = kSlots / 2;
constexpr unsigned kSlotBits = 13;
static_assert(kSlots <= 1U << kSlotBits);

constexpr int kStraight = 10;
constexpr int kDiagonal = 14;
/// A little over a step's length, or else the search would fill a round zone from its centre.
constexpr double kEstimateWeight = 12;
constexpr double kMaxEstimate = 1'000;
constexpr int kMaxRun = 8;

constexpr int slot_step(Direction direction) {
  return kLatticeSteps[direction].x + (kLatticeSteps[direction].y * kSide);
}

/// A* in a window of the lattice, all on the stack.
class Search {
 public:
  explicit Search(const ZoneSearch& query)
      : query_(query),
        topology_(query.ground.grid().topology()),
        origin_(topology_.to_lattice(query.from)) {}

  /// Gives the slot with the least estimate that it found, which is 0 at a goal.
  template <class Estimate, class Allows>
  int run(Estimate estimate, Allows allows, int expansions = ZoneSearch::kMaxExpansions) {
    costs_[kStart] = 1;
    estimates_[kStart] = estimate(centre_of(kStart));
    push(kStart);
    int best = kStart;
    double least = estimates_[kStart];
    for (int left = expansions; left > 0 && open_ > 0 && least > 0;) {
      std::pop_heap(heap_.begin(), heap_.begin() + open_, std::greater());
      const auto slot = static_cast<int>(heap_[--open_] & ((1U << kSlotBits) - 1));
      if (closed_[slot]) continue;
      closed_[slot] = true;
      --left;
      if (estimates_[slot] < least) {
        best = slot;
        least = estimates_[slot];
      }
      expand(slot, estimate, allows);
    }
    return best;
  }

  Cell cell_of(int slot) const { return topology_.from_lattice(origin_ + place_of(slot)); }
  Vec2 centre_of(int slot) const {
    return on_plane(topology_, origin_ + place_of(slot)) + Vec2{0.5, 0.5} + query_.offset;
  }

  Cell first_run_to(int slot) const {
    Direction direction = 0;
    int run = 0;
    for (; slot != kStart; slot -= slot_step(direction)) {
      run = entered_by_[slot] == direction ? run + 1 : 1;
      direction = entered_by_[slot];
    }
    return cell_of(kStart + (std::min(run, kMaxRun) * slot_step(direction)));
  }

 private:
  static Cell place_of(int slot) {
    return {(slot % kSide) - ZoneSearch::kRange, (slot / kSide) - ZoneSearch::kRange};
  }

  void push(int slot) {
    const auto ahead =
        static_cast<unsigned>(kEstimateWeight * std::min(estimates_[slot], kMaxEstimate));
    heap_[open_++] = ((costs_[slot] + ahead) << kSlotBits) | static_cast<unsigned>(slot);
    std::push_heap(heap_.begin(), heap_.begin() + open_, std::greater());
  }

  template <class Estimate, class Allows>
  void expand(int slot, Estimate estimate, Allows allows) {
    const Cell place = place_of(slot);
    if (std::max(std::abs(place.x), std::abs(place.y)) == ZoneSearch::kRange) return;
    const Cell cell = cell_of(slot);
    const Directions moves =
        query_.glides ? gliding_moves(query_.ground, cell) : query_.ground.moves(cell);
    for (const Direction direction : moves) {
      const int next = slot + slot_step(direction);
      const int cost = costs_[slot] + (topology_.corners().has(direction) ? kDiagonal : kStraight);
      if (closed_[next] || (costs_[next] != 0 && costs_[next] <= cost)) continue;
      if (!allows(centre_of(slot), centre_of(next))) continue;
      if (costs_[next] == 0) estimates_[next] = estimate(centre_of(next));
      costs_[next] = static_cast<std::uint16_t>(cost);
      entered_by_[next] = static_cast<std::uint8_t>(direction);
      push(next);
    }
  }

  const ZoneSearch& query_;
  const Topology& topology_;
  Cell origin_;
  std::array<std::uint16_t, kSlots> costs_{};  // 0 if not reached
  std::array<double, kSlots> estimates_;
  std::array<bool, kSlots> closed_{};
  std::array<std::uint8_t, kSlots> entered_by_;
  std::array<std::uint32_t, (8 * ZoneSearch::kMaxExpansions) + 1> heap_;
  int open_ = 0;
};

}  // namespace

// A point is at least its depth from the way out, so each look may skip that far.
std::optional<Cell> ZoneSearch::straight_way_out(double longest) const {
  const Grid& grid = ground.grid();
  const Topology& topology = grid.topology();
  const Vec2 centre = centre_on_plane(topology, from) + offset;
  const double depth_here = hazards.depth_in_zones(centre, radius);
  double shortest = longest;
  std::optional<Cell> best;
  for (const Direction direction : ground.moves(from)) {
    const Vec2 step = on_plane(topology, kLatticeSteps[direction]);
    const double stride = length(step);
    int steps = 0;
    for (double depth = depth_here; depth > 0 && steps * stride < shortest;) {
      steps += 1 + round_down(depth / stride);
      depth = hazards.depth_in_zones(centre + (step * steps), radius);
    }
    if (steps * stride >= shortest || !is_open_run(ground, from, direction, steps)) continue;
    shortest = steps * stride;
    best = cell_after(topology, from, direction, std::min(steps, kMaxRun));
  }
  return best;
}

std::pair<std::optional<Cell>, double> ZoneSearch::way_out(int expansions) const {
  const auto depth = [&](Vec2 centre) { return hazards.depth_in_zones(centre, radius); };
  Search search(*this);
  const int best = search.run(depth, [](Vec2, Vec2) { return true; }, expansions);
  const double left = depth(search.centre_of(best));
  return {best == kStart && left > 0 ? std::nullopt : std::optional(search.first_run_to(best)),
          left};
}

std::optional<Cell> ZoneSearch::way_round(Cell to) const {
  const Vec2 goal = centre_on_plane(ground.grid().topology(), to) + offset;
  const auto distance = [&](Vec2 centre) { return std::max(0.0, length(goal - centre) - 0.1); };
  const auto is_safe = [&](Vec2 centre) { return hazards.depth_in_zones(centre, radius) == 0; };
  Search search(*this);
  const int best = search.run(distance, [&](Vec2 one, Vec2 next) {
    return is_safe(next) && (!glides || !is_safe(one) || is_safe((one + next) * 0.5));
  });
  if (search.cell_of(best) != to) return std::nullopt;
  return search.first_run_to(best);
}

}  // namespace prowl
