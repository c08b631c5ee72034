#include "sim/continuous/circling.h"

namespace prowl {
namespace {

constexpr int kPlacesOnEachSide = 24;
constexpr Vec2 kPlaceApart = at_angle(std::numbers::pi / kPlacesOnEachSide);
/// From the target's rim. It is well within reach, and leaves room for more than a tight ring.
constexpr double kGapAtPlace = 0.15;

// In seconds.
constexpr int kCirclesFor = 3;
constexpr int kAwaitsBlowFor = 30;

/// One way round the ring, as far as it has been looked at.
struct Side {
  Vec2 turn;
  Vec2 bearing;
  bool is_open = true;
  bool has_room_behind = true;
  std::size_t last_of_pack = kNobody;
};

}  // namespace

Ring find_place_in_ring(Bodies& bodies, RoundBodies& round_bodies, const DiscMap& map,
                        const Resting& resting, std::span<const MoveRequest> requests,
                        std::size_t index) {
  const std::size_t target = requests[index].target;
  const RoundBody& own = round_bodies[index];
  const MoverGrid& ground = bodies.ground(index);
  const Vec2 middle = centre_of(bodies, target);
  const double touch = double{own.radius} + round_bodies[target].radius;
  std::vector<std::uint32_t> placed = map.near(index, middle, touch + own.radius + kMaxCirclingGap);
  std::erase_if(placed,
                [&](std::uint32_t i) { return i == target || !resting.rests(i, requests[i]); });
  const auto is_of_pack = [&](std::size_t i) {
    return requests[i].target == target && bodies.driver[i] == Driver::brain &&
           !bodies.move_flags[i].held;
  };
  double berth = kGapAtPlace;
  for (const std::uint32_t i : placed) {
    if (is_of_pack(i))
      berth = std::max(berth, gap_between(bodies, round_bodies, i, target) +
                                  (2 * round_bodies[i].radius) + kGapAtPlace);
  }
  berth = std::min(berth, kMaxCirclingGap - kGapAtPlace);

  const auto point_at = [&](Vec2 bearing, double gap) {
    return middle + (bearing * (touch + gap));
  };
  const auto position_at = [&](Vec2 bearing, double gap) {
    return point_at(bearing, gap) - centre_offset(bodies, index);
  };
  const auto can_stand = [&](Vec2 bearing, double gap) {
    const Vec2 position = position_at(bearing, gap);
    const Vec2 rim = position + (bearing * own.clearance());
    return ground.fits(cell_under(position)) && ground.fits(cell_under(rim));
  };
  const auto can_turn = [&](Vec2 from, Vec2 to, double gap) {
    return can_stand(from, gap) && can_stand(to, gap) &&
           is_passable_both_ways(ground, position_at(from, gap), position_at(to, gap));
  };
  const auto holder_at = [&](Vec2 bearing, double gap) -> std::size_t {
    const auto holder = std::ranges::find_if(placed, [&](std::uint32_t i) {
      return map.would_overlap(index, point_at(bearing, gap), i);
    });
    return holder == placed.end() ? kNobody : *holder;
  };

  const Vec2 start = unit(centre_of(bodies, index) - middle, {1, 0});
  std::array sides = {Side{kPlaceApart, start}, Side{{kPlaceApart.x, -kPlaceApart.y}, start}};
  // The ring may lie beyond a fence or a ledge.
  const Vec2 entry = position_at(start, kGapAtPlace);
  const bool can_enter = is_passable_both_ways(ground, bodies.position[index], entry);
  for (Side& side : sides) side.is_open = can_enter;
  bool has_free_place = false;
  for (int step = 0; step <= kPlacesOnEachSide; ++step) {
    for (Side& side : sides) {
      const Vec2 bearing = step == 0 ? start : unit(rotated(side.bearing, side.turn));
      const Vec2 last = std::exchange(side.bearing, bearing);
      side.is_open = side.is_open && can_turn(last, bearing, kGapAtPlace);
      side.has_room_behind = side.has_room_behind && can_turn(last, bearing, berth) &&
                             holder_at(bearing, berth) == kNobody;
      if (const std::size_t holder = holder_at(bearing, kGapAtPlace); holder != kNobody) {
        side.last_of_pack = is_of_pack(holder) ? holder : kNobody;
        continue;
      }
      has_free_place |= can_stand(bearing, kGapAtPlace);
      const bool goes_itself = step == 0 || side.has_room_behind;
      if (!side.is_open || (!goes_itself && side.last_of_pack == kNobody)) continue;
      const std::size_t mover = goes_itself ? index : side.last_of_pack;
      if (gap_between(bodies, round_bodies, mover, index) > kMaxCirclingGap) continue;
      const int seconds = goes_itself ? kCirclesFor : kAwaitsBlowFor;
      round_bodies[mover].circling = {
          static_cast<float>(bearing.x), static_cast<float>(bearing.y),
          static_cast<float>(goes_itself && step > 0 ? berth : kGapAtPlace),
          static_cast<std::uint16_t>(seconds * bodies.settings.tick_rate), !goes_itself};
      return Ring::opens;
    }
  }
  return has_free_place ? Ring::cut_off : Ring::full;
}

void review_circling(const Bodies& bodies, RoundBodies& round_bodies, std::size_t index,
                     const MoveRequest& request) {
  Circling& circling = round_bodies[index].circling;
  const Intent& intent = request.intent;
  const bool is_of_pack = request.target != kNobody &&
                          (intent.movement == Movement::chase || intent.movement == Movement::idle);
  if (--circling.ticks == 0 || !is_of_pack ||
      gap_between(bodies, round_bodies, index, request.target) > kMaxCirclingGap) {
    circling = {};
  } else if (circling.awaits_blow && (!intent.stands_firm || request.is_new)) {
    circling.awaits_blow = false;
    circling.ticks = static_cast<std::uint16_t>(bodies.settings.tick_rate);
  }
}

std::optional<Vec2> next_on_circle(const Circling& circling, const Disc& self, const Disc& target) {
  constexpr Vec2 kLooksAhead = at_angle(std::numbers::pi / 8);
  constexpr double kNearEnough = 0.04;
  const double touch = double{self.radius} + target.radius;
  const Vec2 bearing = unit(self.centre - target.centre, circling.bearing());
  const Vec2 place = target.centre + (circling.bearing() * (touch + kGapAtPlace));
  if (length(place - self.centre) < kNearEnough) return std::nullopt;
  if (dot(bearing, circling.bearing()) >= kPlaceApart.x) return place;
  return target.centre +
         (turned_toward(bearing, circling.bearing(), kLooksAhead) * (touch + circling.berth));
}

}  // namespace prowl
