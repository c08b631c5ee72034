#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "grid/layer/mover_layer.h"
#include "path/index/landmarks.h"
#include "path/index/subgoal_table.h"

namespace prowl {

/// What was worked out ahead about one layer, to answer its queries sooner. It never changes, so
/// any thread may read it.
class PathIndex {
 public:
  /// From the quickest to ask to the least that helps.
  enum class Kind : std::uint8_t { hub_labels, hierarchy, landmarks, nothing };

  /// An index that holds nothing.
  explicit PathIndex(std::shared_ptr<const MoverLayer> layer) : layer_(std::move(layer)) {}

  /// Holds the best kind, from `best` on, that fits in `max_bytes` even while it is built. Bound
  /// its time by calling it inside the meter's `run`.
  static PathIndex build(std::shared_ptr<const MoverLayer> layer, std::size_t max_bytes,
                         SearchMeter& meter, Kind best = Kind::hub_labels);

  const MoverLayer& layer() const { return *layer_; }
  Kind kind() const { return kind_; }
  /// These two are null together.
  const SubgoalGraph* graph() const { return graph_.get(); }
  const SubgoalTable* table() const { return table_.get(); }
  const Landmarks* landmarks() const { return landmarks_ ? &*landmarks_ : nullptr; }
  std::size_t bytes() const;

 private:
  std::shared_ptr<const MoverLayer> layer_;
  Kind kind_ = Kind::nothing;
  std::unique_ptr<const SubgoalGraph> graph_;
  std::unique_ptr<const SubgoalTable> table_;
  std::optional<Landmarks> landmarks_;
};

inline constexpr std::array<std::string_view, 4> kIndexKindNames = {"hub labels", "hierarchy",
                                                                    "landmarks", "nothing"};

/// An index, checked against one revision of the same map.
///
/// It fits a revision on which no step is new or cheaper. No path there costs less than the index
/// says, so its bounds still hold, and a route of its own that costs no more is still the best.
class FittedIndex {
 public:
  /// Holds no index unless it fits. It takes as long as the grids have chunks that they do not
  /// share.
  FittedIndex(std::shared_ptr<const PathIndex> index, const MoverGrid& mover);
  /// The same, given how this or another index fitted another revision. If it is this one, that
  /// takes only as long as the two revisions have chunks that they do not share.
  FittedIndex(std::shared_ptr<const PathIndex> index, const MoverGrid& mover,
              const FittedIndex& earlier, const Grid& earlier_grid);

  const PathIndex* get() const { return index_.get(); }
  /// They hold every cell that is not as the index knows it.
  std::span<const Rect> spoiled() const { return spoiled_; }

 private:
  /// `list_changes` visits at least the cells that differ from the index's, chunk by chunk.
  void fit(std::shared_ptr<const PathIndex> index, const MoverGrid& mover,
           const std::function<void(const std::function<void(Cell)>&)>& list_changes);

  std::shared_ptr<const PathIndex> index_;
  std::vector<Rect> spoiled_;
  std::optional<std::vector<Cell>> changes_;  // those cells, unless there are many
};

}  // namespace prowl
