#pragma once

#include <span>
#include <vector>

#include "sim/navigation/corners.h"
#include "sim/navigation/rallies.h"
#include "sim/navigation/traveller.h"

namespace prowl {

/// Of one who `is_hunting`.
FieldKey chase_key(const Bodies& bodies, std::size_t index, const Motive& motive);
/// Of one who flees smartly. It has no cells if no threat is near enough to matter.
FieldKey flee_key(const Bodies& bodies, std::size_t index, const Motive& motive);

/// A member of a pack shuns the way of the leader that stood at a cell.
struct Wing {
  EntityId member{};
  Cell leader;
};

/// Works out who shares which field in a tick, and has the fields built.
class Sharing {
 public:
  /// So many bodies with one cell to go to may get a field, in place of a path each.
  static constexpr std::uint32_t kRallySize = 16;

  Sharing(Bodies& bodies, Rallies& rallies) : bodies_(bodies), rallies_(rallies), fields_(bodies) {}

  std::size_t bytes() const { return fields_.bytes(); }

  /// Sets the field of every errand and every corner that reads one in this tick. As the first to
  /// read the motives, it also notes who is no longer quiet.
  void hand_out(std::span<const Motive> motives, std::span<Errand> errands, Corners& corners,
                ParallelFor& parallel);

  /// Of the latest tick, in the order in which they were chosen.
  std::vector<Wing> wings;

 private:
  enum class Need : std::uint8_t { nothing, keep, ask };
  struct Tally {
    Cell goal;
    std::uint32_t votes = 0;
  };

  Field* ask(const FieldKey& key, std::uint32_t about, std::size_t index);
  Need sift(std::size_t index, const Motive& motive, Errand& errand, bool is_cornered) const;
  void gather_rallies(std::span<const Motive> motives, std::span<Errand> errands);
  void split_packs(std::span<Errand> errands, std::uint8_t wing);

  Bodies& bodies_;
  Rallies& rallies_;
  Fields fields_;
  std::vector<Need> needs_;
  std::vector<std::uint32_t> goers_;
  std::vector<Tally> tallies_;
  std::vector<std::uint32_t> pack_;  // those who cut off, and may yet take another way
};

}  // namespace prowl
