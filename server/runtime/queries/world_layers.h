// The layers and indexes that one world's queries share.
//
// A mover's layer is made by the first query that needs it, and repaired by the first after each
// edit. An index is asked for when a query that one could have answered had to search. The first is
// built at once. A later one waits until the map has been left alone for a while, but for its
// doors, and until the thread has rested from the last such build.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "path/index/doors.h"
#include "runtime/queries/indexer.h"

namespace prowl {

class Pathfinder;

/// Thread-safe.
class WorldLayers : public std::enable_shared_from_this<WorldLayers> {
 public:
  /// Past this many, the mover that has gone longest without a query is forgotten.
  static constexpr std::size_t kMaxMovers = 16;

  explicit WorldLayers(Indexer& indexer) : indexer_(indexer) {}

  /// Call it with the world's grid after every change to the world.
  void note_grid(const std::shared_ptr<const Grid>& grid);
  /// Takes any revision of the world's grid.
  Result<Path> find_path(Pathfinder& pathfinder, const std::shared_ptr<const Grid>& grid,
                         const PathQuery& query);
  /// Drops every layer and index, and gives their bytes. Queries make them again if there is room.
  std::size_t shed();

 private:
  friend class Indexer;

  /// A layer, and the index as it fits that.
  struct Prepared {
    std::shared_ptr<const MoverLayer> layer;
    FittedIndex index;
  };
  struct Entry {
    Mover mover;
    std::shared_ptr<const Prepared> prepared;  // for the latest revision that was asked about
    std::shared_ptr<const PathIndex> index;
    bool is_fitted = false;                  // whether `prepared` is for this index
    std::optional<std::uint64_t> served_in;  // the era that an index was last built in
    bool wants_index = false;
    bool is_used = true;  // since the last look for unused ones
  };

  /// With the lock held. It makes the entry the first.
  Entry& entry_for(const Mover& mover);
  /// Null if there is no room, or if the mover is new and it `may_wait` until it is asked about
  /// again.
  std::shared_ptr<const Prepared> prepare(const std::shared_ptr<const Grid>& grid,
                                          const Mover& mover, bool may_wait, SearchMeter& meter);
  void note_miss(const Grid& grid, const Mover& mover);
  /// With the lock held.
  void call_at(TimePoint when);

  /// On the indexer's thread: builds an index if one is due, and forgets what is not in use.
  static void attend(const std::weak_ptr<WorldLayers>& weak);
  struct Job {
    Mover mover;
    std::shared_ptr<const Grid> grid;
    std::shared_ptr<const MoverLayer> layer;
    Doors doors;
    std::uint64_t era = 0;
    bool is_rebuild = false;
  };
  std::optional<Job> next_job();
  void receive(const Job& job, std::shared_ptr<const PathIndex> index);

  Indexer& indexer_;

  std::mutex mutex_;
  std::shared_ptr<const Grid> grid_;
  Doors doors_;
  std::uint64_t era_ = 0;  // goes up with each change but those of doors
  TimePoint edited_;       // when it last did
  TimePoint swept_;
  std::optional<TimePoint> call_;  // when the indexer is next to attend
  std::list<Entry> entries_;       // the latest to be asked about first
};

}  // namespace prowl
