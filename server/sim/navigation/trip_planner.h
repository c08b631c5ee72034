#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "sim/navigation/rallies.h"
#include "sim/navigation/traveller.h"
#include "sim/navigation/trip_search.h"

namespace prowl {

/// Spends a world's `path_budget` on the searches that bodies ask for, and on the fields of
/// rallies.
///
/// Bodies take turns. Each first gets one slice of work, which is enough for most. A search that
/// needs more goes on in later ticks, beside a few others and on half of the budget, so it holds
/// nobody up.
class TripPlanner {
 public:
  static constexpr std::int64_t kSlice = 2'048;
  static constexpr std::size_t kMaxLongSearches = 4;

  struct SavedSearch {
    std::uint32_t index = 0;
    TripSearch::Question question;
    std::uint64_t expansions = 0;
  };
  struct Saved {
    std::int64_t credit = 0;   ///< Work left over, or owed.
    std::uint64_t cursor = 0;  ///< Who is next in line.
    std::vector<SavedSearch> searches;
  };

  using TravellerOf = std::function<Traveller(std::size_t)>;

  TripPlanner(Bodies& bodies, Rallies& rallies) : bodies_(bodies), rallies_(rallies) {}

  /// Serves the bodies whose flag in `is_in_line` is 1.
  void run(std::span<const std::uint8_t> is_in_line, const TravellerOf& traveller_of);
  /// After the last body has taken the index of a removed one.
  void remove(std::size_t index);

  Saved save() const;
  /// Takes what has been checked.
  void restore(const Saved& saved);
  std::uint64_t hash() const;
  std::size_t bytes() const;

 private:
  struct LongSearch {
    std::uint32_t index = 0;
    std::unique_ptr<TripSearch> search;
  };

  void serve(Traveller& traveller);
  void deliver(Traveller& traveller, TripSearch& search);
  void go_on(const TravellerOf& traveller_of);

  Bodies& bodies_;
  Rallies& rallies_;
  std::int64_t credit_ = 0;
  std::size_t cursor_ = 0;
  std::unique_ptr<TripSearch> spare_;
  std::vector<LongSearch> long_;
};

/// Gives a body's mover on an earlier revision, and what keeps its layer alive.
std::pair<MoverGrid, std::shared_ptr<const Layer>> mover_on(const Grid& grid, const Movers& movers,
                                                            Movers::Id id);

}  // namespace prowl
