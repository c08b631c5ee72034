#pragma once

#include <bit>
#include <compare>
#include <cstdint>

#include "base/cell.h"
#include "base/hash.h"
#include "base/place.h"

namespace prowl {

/// The cell of something that does not exist. It is off every map.
inline constexpr Cell kNowhere = {INT32_MIN, INT32_MIN};

/// How a brain's memory keeps an entity, a place or a claimed cell from tick to tick. Within a
/// tick, an expression has an entity or a place as its index in the world.
struct Reference {
  // NOLINTNEXTLINE(performance-enum-size): memory is hashed word by word, so it has no padding
  enum class To : std::uint32_t {
    nothing,
    id,      ///< Whichever entity has the id, as the game gives it. There need be none yet.
    entity,  ///< That very entity, and no later one with its id.
    place,
    cell,
  };

  std::uint64_t key = 0;
  std::uint32_t generation = 0;
  To to = To::nothing;

  friend auto operator<=>(const Reference&, const Reference&) = default;

  bool empty() const { return to == To::nothing; }
  bool is_to_entity() const { return to == To::id || to == To::entity; }
  Cell cell() const { return std::bit_cast<Cell>(key); }
};

inline Reference reference_to(Cell cell) {
  return {std::bit_cast<std::uint64_t>(cell), 0, Reference::To::cell};
}

/// It holds while other places come and go.
inline Reference reference_to(const Place& place) {
  const auto cell = std::bit_cast<std::uint64_t>(place.points.front());
  return {Hasher().add(place.name).add(cell).value(), 0, Reference::To::place};
}

/// The value of a variable of any type: a reference for an entity or a place, and else a number.
struct HeldValue {
  double number = 0;
  Reference reference;

  friend bool operator==(const HeldValue& a, const HeldValue& b) {
    return std::bit_cast<std::uint64_t>(a.number) == std::bit_cast<std::uint64_t>(b.number) &&
           a.reference == b.reference;
  }
};

}  // namespace prowl
