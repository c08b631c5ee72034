// Subgoals are taken out of the graph one by one, the least important first, and each leaves
// shortcuts between those of its neighbours that have no other way as cheap.
//
// The other ways are looked for only among the neighbours, and through one more subgoal between any
// two. That is a small table and no search. The graph is read just ahead of the work, and
// most subgoals go before the rest is read, so the whole of it is never in memory.
#include "path/index/contraction.h"

#include <algorithm>
#include <queue>

#include "path/index/hierarchy.h"
#include "path/index/live_graph.h"

namespace prowl {
namespace {

/// Subgoals are first looked at in batches of this many, and go at once if they are no more
/// important.
constexpr std::uint32_t kBatchSubgoals = 4'096;
constexpr float kEarlyImportance = 10;
/// With less memory than this, more go at once. Queries are then a little slower.
constexpr std::size_t kAmpleBytesPerSubgoal = 256;
constexpr float kCrampedImportance = 26;
/// A subgoal with more neighbours than this has only the shortest of other ways looked for.
constexpr std::size_t kMaxNeighborsToClose = 64;

/// The costs between the neighbours of one subgoal, by ways that do not pass it.
class Bypasses {
 public:
  void find(LiveGraph& live, std::uint32_t centre, SearchMeter& meter) {
    const std::span<const LiveEdge> spokes = live.edges_of(centre);
    size_ = spokes.size();
    pitch_ = (size_ + 1) / 2;
    costs_.assign(size_ * pitch_, Two{} + static_cast<double>(kOutOfReach));
    for (std::uint32_t i = 0; i < size_; ++i) live.places[spokes[i].other] = i;
    for (std::uint32_t i = 0; i < size_; ++i) {
      lower(i, i, 0);
      for (const LiveEdge& edge : live.edges_of(spokes[i].other)) {
        if (edge.other != centre) note(i, edge, live.places[edge.other]);
      }
    }
    meter.glance(std::ssize(sightings_) + static_cast<std::int64_t>(size_ * size_));
    for (const LiveEdge& spoke : spokes) live.places[spoke.other] = kNoPlace;
    for (const Sighting& sighting : sightings_) live.places[sighting.subgoal] = kNoPlace;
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
      : graph_(graph),
        max_bytes_(max_bytes),
        meter_(meter),
        live_(graph.size()),
        is_read_(graph.size()) {
    order_.reserve(graph.size());
    firsts_.reserve(graph.size() + 1);
  }

  std::unique_ptr<SubgoalTable> run() {
    const bool is_cramped = max_bytes_ < graph_.size() * kAmpleBytesPerSubgoal;
    for (std::uint32_t begin = 0; begin < graph_.size(); begin += kBatchSubgoals) {
      const std::uint32_t end = std::min(graph_.size(), begin + kBatchSubgoals);
      if (!read_around(begin, end) ||
          !contract_among(begin, end, is_cramped ? kCrampedImportance : kEarlyImportance))
        return nullptr;
      for (std::uint32_t subgoal = begin; subgoal < end; ++subgoal) live_.trim(subgoal);
    }
    if (!contract_among(0, graph_.size(), std::numeric_limits<float>::infinity())) return nullptr;
    return finish();
  }

 private:
  bool has_room() const {
    const std::size_t bytes = live_.bytes() + (2 * sizeof(std::uint32_t) * graph_.size()) +
                              (arcs_.size() * sizeof(UpwardArc));
    return !is_too_dear_ && bytes <= max_bytes_;
  }

  /// There may be a shortcut in its place already.
  void merge_edge(std::uint32_t subgoal, const LiveEdge& edge) {
    const std::span<LiveEdge> edges = live_.edges_of(subgoal);
    const auto known = std::ranges::find(edges, edge.other, &LiveEdge::other);
    if (known == edges.end()) return live_.add_edge(subgoal, edge);
    for (const std::size_t way : {0U, 1U}) {
      if (edge.costs[way] > known->costs[way]) continue;
      known->costs[way] = edge.costs[way];
      known->vias[way] = edge.vias[way];
    }
  }

  /// Reads these subgoals, and their neighbours.
  bool read_around(std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t subgoal = begin; subgoal < end; ++subgoal) {
      read(subgoal);
      for (const LiveEdge& edge : live_.edges_of(subgoal)) read(edge.other);
      if (!has_room()) return false;
    }
    return true;
  }

  /// It adds no edge to a subgoal that has been read.
  void read(std::uint32_t subgoal) {
    if (is_read_[subgoal]) return;
    is_read_[subgoal] = true;
    graph_.find_edges(subgoal, found_, meter_);
    for (const SubgoalEdge& edge : found_) {
      if (is_read_[edge.other]) continue;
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
      if (live_.has(subgoal)) queue.emplace(weigh(subgoal), subgoal);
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
    bypasses_.find(live_, subgoal, meter_);
    const std::span<const LiveEdge> edges = live_.edges_of(subgoal);
    spokes_.assign(edges.begin(), edges.end());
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
    return (kLevelWeight * static_cast<float>(live_.levels[subgoal])) + growth(0) + growth(1);
  }
  static constexpr float kLevelWeight = 1;

  void store(const LiveEdge& spoke) {
    const bool is_even = spoke.costs[0] == spoke.costs[1] && spoke.vias[0] == spoke.vias[1];
    for (std::size_t way = 0; way < (is_even ? 1U : 2U); ++way) {
      if (spoke.costs[way] == kOutOfReach) continue;
      is_too_dear_ |= spoke.costs[way] > UpwardArc::kMaxCost;
      arcs_.push_back({spoke.other, spoke.vias[way], spoke.costs[way], is_even ? 3U : 1U << way});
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
    const std::uint32_t neighbor = spokes_[own].other;
    live_.raise(neighbor, centre);
    is_joined_.assign(spokes_.size(), 0);
    for (LiveEdge& edge : live_.edges_of(neighbor)) {
      const std::uint32_t place = live_.places[edge.other];
      if (place == kNoPlace) continue;
      is_joined_[place] = 1;
      amend(edge, place);
    }
    live_.erase_edges(neighbor, is_void);
    for (std::uint32_t other = 0; other < spokes_.size(); ++other) {
      if (is_joined_[other] != 0 || !(needs_shortcut(own, other) || needs_shortcut(other, own)))
        continue;
      LiveEdge edge{{kOutOfReach, kOutOfReach}, {}, spokes_[other].other, 0};
      amend(edge, other);
      live_.add_edge(neighbor, edge);
    }
  }

  void contract(std::uint32_t subgoal) {
    order_.push_back(subgoal);
    firsts_.push_back(arcs_.size());
    for (std::uint32_t i = 0; i < spokes_.size(); ++i) {
      store(spokes_[i]);
      live_.places[spokes_[i].other] = i;
    }
    for (std::uint32_t i = 0; i < spokes_.size(); ++i) rejoin(subgoal, i);
    for (const LiveEdge& spoke : spokes_) live_.places[spoke.other] = kNoPlace;
    live_.remove(subgoal);
  }

  std::unique_ptr<SubgoalTable> finish() {
    live_ = LiveGraph(0);
    firsts_.push_back(arcs_.size());
    std::vector<std::uint32_t> ranks(order_.size());
    for (std::uint32_t rank = 0; rank < order_.size(); ++rank) ranks[order_[rank]] = rank;
    arcs_.shrink_to_fit();
    for (UpwardArc& arc : arcs_.items()) {
      arc = {ranks[arc.to()], arc.via() < UpwardArc::kLink ? ranks[arc.via()] : arc.via(),
             arc.cost(), arc.ways()};
    }
    ranks = std::vector<std::uint32_t>();
    return std::make_unique<Hierarchy>(graph_, order_, std::move(firsts_), std::move(arcs_));
  }

  const SubgoalGraph& graph_;
  std::size_t max_bytes_;
  SearchMeter& meter_;
  LiveGraph live_;
  std::vector<bool> is_read_;

  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> firsts_;
  Growing<UpwardArc> arcs_;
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
