#include "sim/continuous/local_avoidance.h"

#include <array>

#include "base/random.h"

namespace prowl {
namespace {

// These two keep the work on a body bounded, however dense the mob.
constexpr std::size_t kMaxPerRow = 16;  // of two squares
constexpr std::size_t kMaxContacts = 8;

// As shares of the distance at which two bodies touch.
constexpr double kPassingLean = 0.3;
constexpr double kSlackOfTouch = 0.02;

constexpr double kSwerveSpeed = 0.8;

bool is_underway(const Disc& disc) {
  return disc.stance == Stance::going || disc.stance == Stance::slipping;
}

bool meet_head_on(const Disc& one, const Disc& other) {
  return is_underway(one) && is_underway(other) && dot(one.facing(), other.facing()) < 0;
}

/// Whether they go different ways, and each is in the other's, as at a corner.
bool face_off(const Disc& one, const Disc& other) {
  constexpr double kSameWay = 0.7;
  const Vec2 apart = other.centre - one.centre;
  const double touch = (1 - kSlackOfTouch) * (double{one.radius} + other.radius);
  return is_underway(one) && is_underway(other) && dot(one.facing(), other.facing()) < kSameWay &&
         (squared(apart) < touch * touch ||
          (dot(one.facing(), apart) > 0 && dot(other.facing(), apart) < 0));
}

/// The part of an overlap that is `self`'s to undo.
double share_of_overlap(const Disc& self, const Disc& other) {
  if (other.stance == Stance::firm) return 1;
  if ((self.stance == Stance::idle) == (other.stance == Stance::idle)) return 0.5;
  return self.stance == Stance::idle ? 0.9 : 0.1;
}

/// Opposite ways for two bodies on the same spot.
Vec2 parting_way(std::uint32_t self, std::uint32_t other) {
  Random random(std::min(self, other), std::max(self, other));
  const double x = random.fraction() - 0.5;
  const double y = random.fraction() - 0.5;
  return unit({x, y}, {1, 0}) * (self < other ? 1 : -1);
}

struct Contacts {
  struct Contact {
    const Disc* other;
    double away_x;  // with `away_y`, the unit vector from the other
    double away_y;
    double gap;
    double room;  // how much closer the body may come

    Vec2 away() const { return {away_x, away_y}; }
    double excess(Vec2 step) const { return -dot(step, away()) - room; }
  };

  std::span<const Contact> all() const { return {nearest.data(), size}; }

  void add(const Disc& self, const Disc& other) {
    const bool head_on = meet_head_on(self, other);
    if ((self.stance == Stance::slipping || other.stance == Stance::slipping) &&
        (head_on || face_off(self, other))) {
      return;
    }
    for (const Contact& contact : all()) {
      if (contact.other->index == other.index) return;
    }
    const Vec2 apart = self.centre - other.centre;
    const double distance = length(apart);
    const double touch = double{self.radius} + other.radius;
    const double gap = distance - touch;
    Contact* place = nearest.data() + size;
    if (size < kMaxContacts) {
      ++size;
    } else {
      place = &*std::ranges::max_element(nearest, {}, &Contact::gap);
      if (place->gap <= gap) return;
    }
    const Vec2 away =
        distance > 1e-9 ? apart * (1 / distance) : parting_way(self.index, other.index);
    const double room = other.stance == Stance::idle ? gap + (kPassingLean * touch) : gap;
    *place = {&other, away.x, away.y, gap, std::max(0.0, head_on ? room / 2 : room)};
  }

  /// Turns a step along the side of the body that is most in its way.
  Vec2 swerve(Vec2 step) const {
    const Contact& worst = *std::ranges::max_element(
        all(), {}, [&](const Contact& contact) { return contact.excess(step); });
    if (worst.excess(step) <= 0) return step;
    const Vec2 side = right_of(worst.away());
    const double along = dot(step, side);
    const double wanted = (kSwerveSpeed * kSwerveSpeed * squared(step)) - (worst.room * worst.room);
    const double aside = std::sqrt(std::max(wanted, along * along));
    // Head on, both keep to their right.
    return (side * (along > 1e-9 ? aside : -aside)) - (worst.away() * worst.room);
  }

  /// Slides a step along the others, and shortens what is left until it runs into none.
  Vec2 hold_back(Vec2 step) const {
    for (const Contact& contact : all()) {
      step = step + (contact.away() * std::max(0.0, contact.excess(step)));
    }
    for (const Contact& contact : all()) {
      const double excess = contact.excess(step);
      if (excess > 1e-9) step = step * (contact.room / (contact.room + excess));
    }
    return step;
  }

  std::array<Contact, kMaxContacts> nearest;
  std::size_t size = 0;
  bool are_all_seen = true;
};

bool is_passed(const Avoidance& avoidance, const Disc& other) {
  const Disc& self = avoidance.self;
  if (other.stance == Stance::waiting)
    return self.stance == Stance::slipping && are_opposed(self.facing(), other.facing());
  return other.index == avoidance.passes ||
         (avoidance.slips_past_all && !is_underway(other) && other.stance != Stance::firm);
}

void find_contacts(const Avoidance& avoidance, Contacts& contacts) {
  const Disc& self = avoidance.self;
  const Vec2 ahead = no_longer_than(avoidance.wish, kMaxAvoidanceLookAhead);
  const Vec2 middle = self.centre + (ahead * 0.5);
  const double reach = self.radius + (0.5 * length(ahead));
  const Rect squares = DiscGrid::squares_around(middle, reach + DiscGrid::kSmallRadius);
  const Cell last = squares.last();
  for (int y = squares.origin.y; y <= last.y; ++y) {
    for (Cell square{squares.origin.x, y}; square.x <= last.x;) {
      const std::span<const Disc> row = avoidance.discs.take_row(square, last.x);
      // In a mob, each tick looks at other ones, so that no overlap goes unseen for long.
      const std::size_t count = std::min(row.size(), kMaxPerRow);
      std::size_t at =
          count < row.size() ? (self.index + (avoidance.tick * count)) % row.size() : 0;
      contacts.are_all_seen &= count == row.size();
      // With no branch on the test, which is as good as random.
      std::array<const Disc*, kMaxPerRow> close;
      std::size_t found = 0;
      for (std::size_t n = 0; n < count; ++n) {
        const Disc& other = row[at];
        const double touch = reach + other.radius;
        close[found] = &other;
        found += static_cast<std::size_t>(squared(other.centre - middle) < touch * touch) &
                 static_cast<std::size_t>(other.index != self.index);
        at = at + 1 == row.size() ? 0 : at + 1;
      }
      for (const Disc* other : std::span(close.data(), found)) {
        const bool is_ignored = other->index == avoidance.target && avoidance.ignores_target;
        if (!is_ignored && !is_passed(avoidance, *other)) contacts.add(self, *other);
      }
    }
  }
}

}  // namespace

Avoidance::Outcome Avoidance::outcome() const {
  if (self.radius == 0) return {wish};
  Contacts contacts;
  find_contacts(*this, contacts);
  bool is_crowded = !contacts.are_all_seen;
  if (contacts.size == 0) return {wish, is_crowded};

  Vec2 step = wish;
  if (wish != Vec2{}) step = contacts.hold_back(swerves ? contacts.swerve(wish) : wish);
  bool presses = false;
  bool is_nudged = false;
  bool faces_off = false;
  for (const auto& contact : contacts.all()) {
    const double nearing = -dot(wish, contact.away());
    is_nudged |= contact.other->stance != Stance::idle || contact.other->is_jostled;
    faces_off |= nearing > std::max(0.0, contact.gap) &&
                 (contact.other->stance == Stance::idle || face_off(self, *contact.other));
    presses |= !is_underway(*contact.other) && contact.other->index != target && nearing > 0 &&
               nearing > contact.gap;
    if (contact.gap >= -kSlackOfTouch * (double{self.radius} + contact.other->radius)) continue;
    step = step - (contact.away() * (contact.gap * share_of_overlap(self, *contact.other)));
    is_crowded = true;
  }
  return {no_longer_than(step, limit), is_crowded, presses, is_nudged, faces_off};
}

}  // namespace prowl
