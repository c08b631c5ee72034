// Subgoals are taken out of the graph one by one, the least important first, and each leaves
// shortcuts between those of its neighbours that have no other way as cheap.
//
// The other ways are looked for only among the neighbours, and through one more subgoal between any
// two. That is a small table and no search. The graph is read a few chunks ahead of the work, and
// most subgoals go before the rest is read, so the whole of it is never in memory.
#include "path/index/contraction.h"

#include <algorithm>
#include <deque>
#include <queue>

#include "path/index/hierarchy.h"

namespace prowl {
namespace {

constexpr std::uint32_t kNoPlace = UINT32_MAX;
/// Subgoals are first looked at in batches of this many, and go at once if they are no more
/// important.
constexpr std::uint32_t kBatchSubgoals = 4'096;
constexpr float kEarlyImportance = 10;
/// A subgoal with more neighbours than this has only the shortest of other ways looked for.
constexpr std::size_t kMaxNeighborsToClose = 64;

/// Each is listed at both its ends.
struct LiveEdge {
  std::array<Cost, 2> costs;  // out, and in
  std::array<std::uint32_t, 2> vias;
  std::uint32_t other;
  std::uint32_t hops;  // of the graph, that it stands for
};

struct LiveSubgoal {
  std::vector<LiveEdge> edges;
  std::uint32_t place =
      kNoPlace;  // scratch: among the neighbours, or after them among the sightings
  std::uint16_t level = 0;
  bool is_gone = false;
};

/// The costs between the neighbours of one subgoal, by ways that do not pass it.
class Bypasses {
 public:
  void find(std::vector<LiveSubgoal>& subgoals, std::uint32_t centre, SearchMeter& meter) {
    const std::vector<LiveEdge>& spokes = subgoals[centre].edges;
    size_ = spokes.size();
    pitch_ = (size_ + 1) / 2;
    costs_.assign(size_ * pitch_, Two{} + static_cast<double>(kOutOfReach));
    for (std::uint32_t i = 0; i < size_; ++i) subgoals[spokes[i].other].place = i;
    for (std::uint32_t i = 0; i < size_; ++i) {
      lower(i, i, 0);
      for (const LiveEdge& edge : subgoals[spokes[i].other].edges) {
        if (edge.other != centre) note(i, edge, subgoals[edge.other].place);
      }
    }
    meter.glance(std::ssize(sightings_) + static_cast<std::int64_t>(size_ * size_));
    for (const LiveEdge& spoke : spokes) subgoals[spoke.other].place = kNoPlace;
    for (const Sighting& sighting : sightings_) subgoals[sighting.subgoal].place = kNoPlace;
    sightings_.clear();
    if (size_ <= kMaxNeighborsToClose) close();
  }

  Cost between(std::size_t from, std::size_t to) const {
    return static_cast<Cost>(costs_[(from * pitch_) + (to / 2)][to % 2]);
  }

 private:
  // A double holds any cost that an arc can, exactly.
  using Two = double __attribute__((vector_size(16)));
  /// An edge from a neighbour to a subgoal that is none.
  struct Sighting {
    std::array<Cost, 2> costs;
    std::uint32_t neighbor;
    std::uint32_t subgoal;
    std::uint32_t earlier;  // the place of the last one of the same subgoal
  };

  void lower(std::size_t from, std::size_t to, Cost cost) {
    Two& pair = costs_[(from * pitch_) + (to / 2)];
    pair[to % 2] = std::min<double>(pair[to % 2], static_cast<double>(cost));
  }

  void note(std::uint32_t neighbor, const LiveEdge& edge, std::uint32_t& place) {
    if (place < size_) return lower(neighbor, place, edge.costs[0]);
    for (std::uint32_t at = place; at != kNoPlace; at = sightings_[at - size_].earlier) {
      const Sighting& other = sightings_[at - size_];
      lower(neighbor, other.neighbor, edge.costs[0] + other.costs[1]);
      lower(other.neighbor, neighbor, other.costs[0] + edge.costs[1]);
    }
    sightings_.push_back({edge.costs, neighbor, edge.other, place});
    place = size_ + sightings_.size() - 1;
  }

  /// Floyd and Warshall's algorithm.
  void close() {
    for (std::size_t through = 0; through < size_; ++through) {
      const Two* const onward = &costs_[through * pitch_];
      for (std::size_t from = 0; from < size_; ++from) {
        Two* const row = &costs_[from * pitch_];
        const double there = row[through / 2][through % 2];
        for (std::size_t i = 0; i < pitch_; ++i) {
          const Two total = there + onward[i];
          row[i] = total < row[i] ? total : row[i];
        }
      }
    }
  }

  std::size_t size_ = 0;
  std::size_t pitch_ = 0;
  std::vector<Two> costs_;
  std::vector<Sighting> sightings_;
};

class Contraction {
 public:
  Contraction(const SubgoalGraph& graph, std::size_t max_bytes, SearchMeter& meter)
      : graph_(graph), max_bytes_(max_bytes), meter_(meter), subgoals_(graph.size()) {}

  std::unique_ptr<SubgoalTable> run() {
    const int top = graph_.mover().grid().bounds().origin.y;
    const auto chunk_row = [&](std::uint32_t subgoal) {
      return (graph_.cell_of(subgoal).y - top) / kChunkSide;
    };
    for (std::uint32_t begin = 0; begin < graph_.size(); begin += kBatchSubgoals) {
      const std::uint32_t end = std::min(graph_.size(), begin + kBatchSubgoals);
      while (read_ < graph_.size() && chunk_row(read_) <= chunk_row(end - 1) + 1) {
        read_next();
        if (!has_room()) return nullptr;
      }
      if (!contract_among(begin, end, kEarlyImportance)) return nullptr;
    }
    if (!contract_among(0, graph_.size(), std::numeric_limits<float>::infinity())) return nullptr;
    return finish();
  }

 private:
  bool has_room() const {
    const std::size_t per_subgoal = sizeof(LiveSubgoal) + (2 * sizeof(std::uint32_t));
    return !is_too_dear_ && (subgoals_.size() * per_subgoal) + (live_edges_ * sizeof(LiveEdge)) +
                                    (arcs_.size() * sizeof(UpwardArc)) <=
                                max_bytes_;
  }

  void add_edge(std::uint32_t subgoal, const LiveEdge& edge) {
    std::vector<LiveEdge>& edges = subgoals_[subgoal].edges;
    if (edges.size() == edges.capacity()) {
      live_edges_ -= edges.capacity();
      edges.reserve(std::max<std::size_t>(edges.size() + (edges.size() / 2), 8));
      live_edges_ += edges.capacity();
    }
    edges.push_back(edge);
  }

  /// There may be a shortcut in its place already.
  void merge_edge(std::uint32_t subgoal, const LiveEdge& edge) {
    const auto known = std::ranges::find(subgoals_[subgoal].edges, edge.other, &LiveEdge::other);
    if (known == subgoals_[subgoal].edges.end()) return add_edge(subgoal, edge);
    for (const std::size_t way : {0U, 1U}) {
      if (edge.costs[way] > known->costs[way]) continue;
      known->costs[way] = edge.costs[way];
      known->vias[way] = edge.vias[way];
    }
  }

  void read_next() {
    const std::uint32_t subgoal = read_++;
    graph_.find_edges(subgoal, found_, meter_);
    for (const SubgoalEdge& edge : found_) {
      if (edge.other < subgoal) continue;
      const auto via = [&](std::size_t way) {
        return edge.by_link[way] ? UpwardArc::kLink : UpwardArc::kHop;
      };
      merge_edge(subgoal, {edge.costs, {via(0), via(1)}, edge.other, 1});
      merge_edge(edge.other, {{edge.costs[1], edge.costs[0]}, {via(1), via(0)}, subgoal, 1});
    }
  }

  /// Contracts those of these subgoals that are, or come to be, no more important than `most`.
  bool contract_among(std::uint32_t begin, std::uint32_t end, float most) {
    using Entry = std::pair<float, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    for (std::uint32_t subgoal = begin; subgoal < end; ++subgoal) {
      if (!subgoals_[subgoal].is_gone) queue.emplace(weigh(subgoal), subgoal);
    }
    while (!queue.empty() && queue.top().first <= most) {
      const auto [was, subgoal] = queue.top();
      queue.pop();
      const float importance = weigh(subgoal);
      if (importance > was + kSlack) {
        queue.emplace(importance, subgoal);
        continue;
      }
      contract(subgoal);
      if (!has_room()) return false;
    }
    return true;
  }
  static constexpr float kSlack = 0.25F;

  bool needs_shortcut(std::size_t from, std::size_t to) const {
    return from != to &&
           spokes_[from].costs[1] + spokes_[to].costs[0] < bypasses_.between(from, to);
  }

  /// Readies `contract`, and gives the subgoal's importance.
  float weigh(std::uint32_t subgoal) {
    bypasses_.find(subgoals_, subgoal, meter_);
    const std::vector<LiveEdge>& edges = subgoals_[subgoal].edges;
    spokes_ = edges;
    // A spoke is of no use if the way along another is as cheap.
    for (std::size_t i = 0; i < edges.size(); ++i) {
      for (std::size_t j = 0; j < edges.size(); ++j) {
        if (i == j) continue;
        if (edges[j].costs[0] + bypasses_.between(j, i) <= edges[i].costs[0])
          spokes_[i].costs[0] = kOutOfReach;
        if (edges[j].costs[1] + bypasses_.between(i, j) <= edges[i].costs[1])
          spokes_[i].costs[1] = kOutOfReach;
      }
    }
    std::array<std::size_t, 2> removed = {1, 1};  // edges, and hops
    std::array<std::size_t, 2> added = {0, 0};
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const auto ways = static_cast<std::size_t>(
          std::ranges::count_if(edges[i].costs, [](Cost cost) { return cost < kOutOfReach; }));
      removed = {removed[0] + ways, removed[1] + (ways * edges[i].hops)};
      for (std::size_t j = 0; j < edges.size(); ++j) {
        const auto count = static_cast<std::size_t>(needs_shortcut(i, j));
        added = {added[0] + count, added[1] + (count * (edges[i].hops + edges[j].hops))};
      }
    }
    const auto growth = [&](std::size_t k) {
      return static_cast<float>(added[k]) / static_cast<float>(removed[k]);
    };
    return (kLevelWeight * static_cast<float>(subgoals_[subgoal].level)) + growth(0) + growth(1);
  }
  static constexpr float kLevelWeight = 1;

  void store(const LiveEdge& spoke) {
    const bool is_even = spoke.costs[0] == spoke.costs[1] && spoke.vias[0] == spoke.vias[1];
    for (std::size_t way = 0; way < (is_even ? 1U : 2U); ++way) {
      if (spoke.costs[way] == kOutOfReach) continue;
      is_too_dear_ |= spoke.costs[way] > UpwardArc::kMaxCost;
      arcs_.emplace_back(spoke.other, spoke.vias[way], spoke.costs[way], is_even ? 3U : 1U << way);
    }
  }

  /// Gives one neighbour its shortcuts, and takes away its edges that are no cheapest way.
  void rejoin(std::uint32_t centre, std::uint32_t own) {
    const auto amend = [&](LiveEdge& edge, std::uint32_t other) {
      for (const std::size_t way : {0U, 1U}) {
        const auto [from, to] = way == 0 ? std::pair(own, other) : std::pair(other, own);
        if (needs_shortcut(from, to)) {
          edge.costs[way] = spokes_[from].costs[1] + spokes_[to].costs[0];
          edge.vias[way] = centre;
          edge.hops = spokes_[own].hops + spokes_[other].hops;
        } else if (bypasses_.between(from, to) < edge.costs[way]) {
          edge.costs[way] = kOutOfReach;
        }
      }
    };
    const auto is_void = [&](const LiveEdge& edge) {
      return edge.other == centre || std::min(edge.costs[0], edge.costs[1]) == kOutOfReach;
    };
    LiveSubgoal& neighbor = subgoals_[spokes_[own].other];
    neighbor.level = std::max<int>(neighbor.level, subgoals_[centre].level + 1);
    is_joined_.assign(spokes_.size(), 0);
    for (LiveEdge& edge : neighbor.edges) {
      const std::uint32_t place = subgoals_[edge.other].place;
      if (place == kNoPlace) continue;
      is_joined_[place] = 1;
      amend(edge, place);
    }
    std::erase_if(neighbor.edges, is_void);
    for (std::uint32_t other = 0; other < spokes_.size(); ++other) {
      if (is_joined_[other] != 0 || !(needs_shortcut(own, other) || needs_shortcut(other, own)))
        continue;
      LiveEdge edge{{kOutOfReach, kOutOfReach}, {}, spokes_[other].other, 0};
      amend(edge, other);
      add_edge(spokes_[own].other, edge);
    }
  }

  void contract(std::uint32_t subgoal) {
    order_.push_back(subgoal);
    firsts_.push_back(arcs_.size());
    for (std::uint32_t i = 0; i < spokes_.size(); ++i) {
      store(spokes_[i]);
      subgoals_[spokes_[i].other].place = i;
    }
    for (std::uint32_t i = 0; i < spokes_.size(); ++i) rejoin(subgoal, i);
    for (const LiveEdge& spoke : spokes_) subgoals_[spoke.other].place = kNoPlace;
    live_edges_ -= subgoals_[subgoal].edges.capacity();
    subgoals_[subgoal] = {.is_gone = true};
  }

  std::unique_ptr<SubgoalTable> finish() {
    subgoals_ = {};
    firsts_.push_back(arcs_.size());
    std::vector<std::uint32_t> ranks(order_.size());
    for (std::uint32_t rank = 0; rank < order_.size(); ++rank) ranks[order_[rank]] = rank;
    std::vector<UpwardArc> arcs;
    arcs.reserve(arcs_.size());
    for (; !arcs_.empty(); arcs_.pop_front()) {
      const UpwardArc& arc = arcs_.front();
      arcs.emplace_back(ranks[arc.to()],
                        arc.via() < UpwardArc::kLink ? ranks[arc.via()] : arc.via(), arc.cost(),
                        arc.ways());
    }
    firsts_.shrink_to_fit();
    return std::make_unique<Hierarchy>(graph_, order_, std::move(firsts_), std::move(arcs));
  }

  const SubgoalGraph& graph_;
  std::size_t max_bytes_;
  SearchMeter& meter_;
  std::vector<LiveSubgoal> subgoals_;
  std::uint32_t read_ = 0;
  std::size_t live_edges_ = 0;  // that there is memory for

  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> firsts_;
  std::deque<UpwardArc> arcs_;
  bool is_too_dear_ = false;

  std::vector<SubgoalEdge> found_;
  Bypasses bypasses_;
  std::vector<LiveEdge> spokes_;  // of the subgoal that was weighed last
  std::vector<std::uint8_t> is_joined_;
};

}  // namespace

std::unique_ptr<SubgoalTable> build_hierarchy(const SubgoalGraph& graph, std::size_t max_bytes,
                                              SearchMeter& meter) {
  // No grid's hierarchy comes out smaller.
  constexpr std::size_t kLeastBytesPerSubgoal = 96;
  if (graph.size() >= UpwardArc::kLink || graph.size() * kLeastBytesPerSubgoal > max_bytes)
    return nullptr;
  return Contraction(graph, max_bytes, meter).run();
}

}  // namespace prowl
