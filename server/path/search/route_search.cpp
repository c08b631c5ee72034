#include "path/search/route_search.h"

#include <algorithm>

#include "path/search/jumps.h"

namespace prowl {
namespace {

/// More than the nudges of `decisive` can add up to.
constexpr Cost kNudges = kMaxCells;
constexpr int kBucketsPerStepBits = 2;
/// An estimate that is this part too high gives a route that is at most as much too dear.
constexpr Cost kHastePart = 21;

}  // namespace

/// One call's view of the search. With `IsPlain`, the estimate is the distance over open ground.
template <class Jumps, bool IsPlain>
class RouteSearch::Run {
 public:
  Run(RouteSearch& search, const Jumps& jumps)
      : s_(search),
        ground_(*search.ground_),
        grid_(ground_.grid()),
        rules_(grid_.jump_rules()),
        jumps_(jumps),
        origin_(grid_.bounds().origin),
        target_(search.target_),
        stitching_(search.floor_->stitching()),
        aim_(grid_.topology().to_lattice(stitching_.moved(origin_ + target_))),
        is_even_(ground_.is_smooth() && search.floor_->is_even()),
        usual_(decisive(search.floor_->usual())) {
    if (Guide* const guide = search.request_.guide)
      (guide->is_quick() ? quick_guide_ : slow_guide_) = guide;
    StepCosts usual = usual_;
    if (IsPlain && search.request_.may_cost_more) {
      usual = {usual.straight + (usual.straight / kHastePart),
               usual.diagonal + (usual.diagonal / kHastePart)};
    }
    straight_ = usual.straight;
    saving_ = grid_.directions().has(1) ? (2 * usual.straight) - usual.diagonal : 0;
    if (grid_.topology().shape() == Shape::hex) saving_ = skew_ = straight_;
  }

  void sow() {
    Cost least = kInfiniteCost;
    for (const PathEnd& seed : s_.seeds_) least = std::min(least, estimate(seed.cell - origin_));
    s_.queue_.begin(whole_bits_of(straight_) - kBucketsPerStepBits, std::min(least, kMaxPathCost));
    for (std::uint32_t i = 0; i < s_.seeds_.size(); ++i) {
      open(s_.seeds_[i].cell - origin_, 0, {i, 0, Way::seed});
    }
  }

  [[gnu::flatten]] Halt go(std::uint64_t max_expansions) {
    SearchLimits limits{s_.max_f_,
                        std::min<std::uint64_t>(max_expansions, (1U << kParentBits) - 1)};
    const auto judge = [&](const Node& node) {
      if (node.id != pack(target_)) [[likely]] {
        return Judgement::expand;
      }
      chunk_ = nullptr;
      s_.best_ = latest();
      s_.best_cost_ = node.g;
      s_.max_f_ = limits.max_f = std::min(limits.max_f, node.g - 1);
      return Judgement::pass;
    };
    if (s_.next_) {
      next_ = *std::exchange(s_.next_, std::nullopt);
      chunk_ = &ground_.chunk_at(unpack(next_.id));
    }
    const Halt halt =
        search(*this, limits, judge, [this](const Node& node) __attribute__((always_inline)) {
          expand(node, *std::exchange(chunk_, nullptr));
        });
    if (chunk_ != nullptr) s_.next_ = next_;
    return halt;
  }

  // As a frontier.

  std::uint64_t expansions() const { return s_.visits_.size(); }

  [[gnu::always_inline]] std::optional<Cost> least_f() {
    while (chunk_ == nullptr) {
      if (!s_.queue_.has_item()) return std::nullopt;
      if (s_.queue_.floor() > s_.max_f_) break;
      next_ = s_.queue_.pop();
      chunk_ = chunk_if_worth_expanding(next_);
    }
    return s_.queue_.floor();
  }

  [[gnu::always_inline]] Node close_next() {
    const Node node = next_;
    ground_.meter().step();
    s_.visits_.push_back({node.id, node.origin});
    if (!IsPlain && s_.request_.trace != nullptr) record(node, true);
    return node;
  }

 private:
  static constexpr bool kIsShifted = std::is_same_v<Jumps, ShiftedJumps>;
  static constexpr bool kIsSmooth = std::is_same_v<Jumps, SmoothJumps>;

  bool is_even() const { return kIsSmooth || is_even_; }
  const LayerChunk& chunk_at(Cell cell) const {
    if constexpr (kIsSmooth) return jumps_.layer().chunk_at(cell);
    return ground_.chunk_at(cell);
  }
  std::uint32_t latest() const { return s_.visits_.size() - 1; }

  [[gnu::always_inline]] Cost estimate(Cell cell) const {
    Cell point = kIsShifted ? grid_.topology().to_lattice(origin_ + cell) : origin_ + cell;
    if constexpr (!IsPlain && !kIsShifted) point = stitching_.moved(point);
    const auto [dx, dy] = point - aim_;
    const Cost x = std::abs(dx);
    const Cost y = std::abs(dy);
    Cost h = ((x + y) * straight_) - (std::min(x, y) * saving_);
    if constexpr (kIsShifted) h = std::max(h, std::abs(dx + dy) * skew_);
    if constexpr (!IsPlain) h = refined(h, cell, point);
    return h;
  }

  [[gnu::noinline, gnu::flatten]] Cost refined(Cost h, Cell cell, Cell point) const {
    if (!s_.floor_->portals().empty()) h = std::min(h, s_.portals_.to(point));
    h = s_.floor_->least(h);
    if (quick_guide_ != nullptr) return std::max(h, quick_guide_->least_to(origin_ + cell));
    return s_.request_.may_cost_more ? h + (h / kHastePart) : h;
  }

  [[gnu::always_inline]] void open(Cell cell, Cost g, Origin origin) {
    const Node node{g, pack(cell), origin};
    const Cost h = estimate(cell);
    if constexpr (!IsPlain) {
      if (h > kMaxPathCost) return;
      if (s_.request_.trace != nullptr) record(node, false);
    }
    s_.queue_.push(g + h, node);
  }

  [[gnu::noinline]] void record(const Node& node, bool is_closed) const {
    const std::uint32_t parent =
        node.origin.way() == Way::seed ? node.id : s_.visits_[node.origin.parent()].id;
    s_.request_.trace->add({origin_ + unpack(node.id), origin_ + unpack(parent), to_steps(node.g),
                            to_steps(estimate(unpack(node.id))), is_closed});
  }

  [[gnu::always_inline]] const LayerChunk* chunk_if_worth_expanding(const Node& node) {
    const Cell cell = unpack(node.id);
    if (s_.best_ && node.g + estimate(cell) > s_.max_f_) return nullptr;
    const Way way = node.origin.way();
    const bool is_written = !kIsSmooth && (way == Way::stepped || way == Way::landed);
    if (is_written && s_.stepped_[cell] != node.g) return nullptr;
    if (slow_guide_ != nullptr && is_put_off(node)) return nullptr;
    const LayerChunk& chunk = chunk_at(cell);
    if constexpr (!kIsShifted) {
      if (!is_written) jumps_.prefetch(chunk, cell, node.origin.arrival());
    }
    const bool is_new = is_rough(chunk, cell) ? is_written || lower(cell, node.g)
                                              : s_.closed_.close(node.id, node.g);
    return is_new ? &chunk : nullptr;
  }

  /// Puts a node back if the guide shows that its turn has not come, or drops it if that never
  /// will.
  [[gnu::noinline]] bool is_put_off(const Node& node) {
    const Cost h = slow_guide_->least_to(origin_ + unpack(node.id));
    if (h > kMaxPathCost) return true;
    if (s_.queue_.is_due(node.g + h)) return false;
    s_.queue_.push(node.g + h, node);
    return true;
  }

  bool is_rough(const LayerChunk& chunk, Cell cell) const {
    return !is_even() && chunk.has_stops && has_cell(chunk.rough, cell);
  }

  /// Writes a cell's cost down, unless it has one that is no higher.
  [[gnu::always_inline]] bool lower(Cell cell, Cost g) {
    Cost& known = *s_.stepped_.at(cell);
    if (known <= g) return false;
    known = g;
    return true;
  }

  [[gnu::always_inline]] StepCosts costs_at(const LayerChunk& chunk, Cell cell) const {
    return is_even() ? usual_ : decisive(ground_.step_costs(chunk, cell));
  }

  Cost cost_of(Direction direction, const StepCosts& costs) const {
    return (direction & 1U) != 0 && skew_ == 0 ? costs.diagonal : costs.straight;
  }

  /// The sweeps and scans that go on from a node on even ground.
  [[gnu::always_inline]] Directions onward_from(const Node& node, Cell cell,
                                                Directions moves) const {
    const Way way = node.origin.way();
    const Direction arrival = node.origin.arrival();
    if (way == Way::seed) return ways_outward(grid_, s_.seeds_[node.origin.parent()], moves);
    if (!kIsSmooth && node.origin.is_link()) return moves;
    Directions open = moves;
    if (!kIsSmooth && rules_.looks_behind() && rules_.trailing().has(arrival)) {
      const Cell behind = jumps_.advance(cell, opposite(arrival), 1);
      const Directions beside = ground_.chunk_at(behind).moves[slot_of(behind)];
      for (const int side : {-1, 1})
        open.set(turned(arrival, 3 * side), beside.has(turned(arrival, 2 * side)));
    }
    Directions onward = rules_.forced(arrival, open);
    if (way != Way::jumped || rules_.trailing().has(arrival)) onward.add(arrival);
    return onward;
  }

  [[gnu::always_inline]] void expand(const Node& node, const LayerChunk& chunk) {
    const Cell cell = unpack(node.id);
    if (!is_even() && chunk.has_stops && has_cell(chunk.stops, cell))
      return leave_stop(node, cell, chunk);
    const StepCosts costs = costs_at(chunk, cell);
    const Directions moves = chunk.moves[slot_of(cell)];
    if (!kIsSmooth && node.origin.way() == Way::stepped)
      return leave_rough_ground(node, cell, moves, costs);
    jump<false>(cell, node.g, onward_from(node, cell, moves), costs);
  }

  /// `MeetsRough` says that many of the jump points will be rough cells, and known already.
  template <bool MeetsRough>
  [[gnu::always_inline]] void jump(Cell cell, Cost g, Directions onward, const StepCosts& costs) {
    const std::uint32_t visit = latest();
    const auto found = [&](Cell point, Cost cost, Direction arrival)
                           __attribute__((always_inline)) {
                             if (!MeetsRough || !is_rough(ground_.chunk_at(point), point)) {
                               open(point, g + cost, {visit, arrival, Way::jumped});
                             } else if (lower(point, g + cost)) {
                               open(point, g + cost, {visit, arrival, Way::landed});
                             }
                           };
    if (passes_over(jumps_, ground_, jump_from(jumps_, rules_, cell, onward, costs, found),
                    target_)) [[unlikely]] {
      open(target_, g + grid_.open_cost(origin_ + cell, origin_ + target_, costs),
           {visit, 0, Way::jumped});
    }
  }

  // The cells along a border all jump at once, and their sweeps would scan the same ground over and
  // over. So a sweep is dropped if a scan from a neighbour is as cheap, and it scans nothing for as
  // long as cheaper sweeps run on both sides of it.
  [[gnu::noinline, gnu::flatten]] void leave_rough_ground(const Node& node, Cell cell,
                                                          Directions moves,
                                                          const StepCosts& costs) {
    Node arrived = node;
    int bare = 0;
    if (const Direction sweep = node.origin.arrival(); rules_.leading().has(sweep)) {
      for (const Direction side : rules_.sides(sweep)) {
        const Cost saving = saving_by(node, moves, opposite(side), costs.straight);
        if (saving > 0) return;
        if (saving == 0) arrived.origin = {0, side, Way::stepped};
      }
      if (arrived.origin.arrival() == sweep && rules_.forced(sweep, moves).empty())
        bare = steps_between_cheaper(node, moves, costs);
    }
    const Direction arrival = arrived.origin.arrival();
    jump<true>(jumps_.advance(cell, arrival, bare), node.g + (bare * cost_of(arrival, costs)),
               onward_from(arrived, cell, moves), costs);
  }

  /// By how much a node costs more than a neighbour does with `more` added.
  Cost saving_by(const Node& node, Directions moves, Direction toward, Cost more) const {
    const Cost known =
        moves.has(toward) ? s_.stepped_[jumps_.advance(unpack(node.id), toward, 1)] : kInfiniteCost;
    return known == kInfiniteCost ? -1 : node.g - known - more;
  }

  /// How many steps a node's sweep takes with a cheaper one on each side, and the target not ahead.
  int steps_between_cheaper(const Node& node, Directions moves, const StepCosts& costs) const {
    const Cell cell = unpack(node.id);
    const Direction sweep = node.origin.arrival();
    int steps = INT32_MAX;
    for (const std::size_t hand : {0U, 1U}) {
      const Direction side = rules_.sides(sweep)[hand];
      const Direction behind = opposite(rules_.sides(sweep)[1 - hand]);
      const bool is_level = saving_by(node, moves, side, -costs.straight) > 0;
      if (!is_level &&
          (rules_.looks_behind() ||
           saving_by(node, moves, behind, cost_of(sweep, costs) - costs.straight) <= 0))
        return 0;
      steps = std::min(steps, jumps_.ray(jumps_.advance(cell, is_level ? side : behind, 1), sweep) +
                                  static_cast<int>(is_level));
    }
    const JumpRules::Split way = rules_.split(jumps_.offset(cell, target_));
    return std::max(
        std::min({steps, jumps_.ray(cell, sweep), way.sweep == sweep ? way.swept : steps}) - 1, 0);
  }

  // A step costs what the cell that it is searched from does. So one who comes from even ground
  // needs to go on only as from there, unless a closed edge is in the way of the steps that it
  // leaves out.
  [[gnu::noinline, gnu::flatten]] void leave_stop(const Node& node, Cell cell,
                                                  const LayerChunk& chunk) {
    const std::uint32_t visit = latest();
    const Cost g = node.g + ground_.penalty(origin_ + cell);
    const StepCosts costs = costs_at(chunk, cell);
    const std::array<Cost, 2> offers = {g + costs.straight, g + cost_of(1, costs)};
    const bool is_on_rough = has_cell(chunk.rough, cell);
    if constexpr (!IsPlain && !kIsShifted) {
      if (!is_on_rough && leave_open_border(node, cell, costs)) return;
    }
    const bool has_jumped = node.origin.way() == Way::jumped || node.origin.way() == Way::landed;
    Directions onward = chunk.moves_into(slot_of(cell));
    if (!is_on_rough || (has_jumped && chunk.entries == nullptr)) {
      Directions natural = onward_from(node, cell, onward);
      if (has_jumped) natural.add(node.origin.arrival());
      onward = onward & rules_.with_scans(natural);
    }
    if (is_on_rough) {
      step_from(cell, onward, offers);
    } else {
      for (const Direction d : onward)
        open(jumps_.advance(cell, d, 1), offers[d & 1U], {visit, d, Way::passed});
    }
    for (const LinkStep& link :
         chunk.has_links ? grid_.links_into(origin_ + cell) : std::span<const LinkStep>()) {
      if (ground_.may_use(link) && (ground_.fits(link.from) || link.from == origin_ + target_)) {
        open(link.from - origin_, g + ground_.cost_of(link), {visit, 0, Way::linked});
      }
    }
    for (const Arc& escape : s_.escapes_) {
      if (escape.to == origin_ + cell)
        open(target_, offers[escape.direction & 1U], {visit, 0, Way::jumped});
    }
  }

  // With nothing in the way on either side, no turn is forced. Were each cell of a wide border to
  // go on in every direction, as the end of a link does, their sweeps would cover the next level
  // many times over.
  bool leave_open_border(const Node& node, Cell cell, const StepCosts& costs) {
    const Way way = node.origin.way();
    if (stitching_.empty() || way == Way::seed || way == Way::linked ||
        ground_.whole() == nullptr || ground_.mover().size() > 1)
      return false;
    const OpenBorder* const border = grid_.link_steps().open_border_at(origin_ + cell);
    if (border == nullptr || costs != ground_.mover().step_costs(origin_ + cell)) return false;
    const Cell heading = border->heading;
    const Cell inward = origin_ + cell - heading;
    const Cell along{heading.y, heading.x};
    if (!ground_.fits(inward) || !ground_.fits(inward + along) || !ground_.fits(inward - along))
      return false;
    Directions arrival;
    arrival.add(node.origin.arrival());
    for (const Direction d : rules_.with_scans(arrival)) {
      const Cell step = kLatticeSteps[d];
      const bool crosses = (step.x * heading.x) + (step.y * heading.y) > 0;
      open((crosses ? border->across - origin_ - heading : cell) + step, node.g + cost_of(d, costs),
           {latest(), d, crosses ? Way::crossed : Way::passed});
    }
    return true;
  }

  [[gnu::always_inline]] void step_from(Cell cell, Directions into,
                                        const std::array<Cost, 2>& offers) {
    constexpr Rect kInland{{1, 1}, kChunkSide - 2, kChunkSide - 2};
    const std::uint32_t visit = latest();
    if (kIsShifted || !kInland.contains({cell.x & (kChunkSide - 1), cell.y & (kChunkSide - 1)})) {
      for (const Direction direction : into) {
        const Cell next = jumps_.advance(cell, direction, 1);
        const Cost g = offers[direction & 1U];
        if (lower(next, g)) open(next, g, {visit, direction, Way::stepped});
      }
      return;
    }
    const auto slot = [](Direction d) {
      return (kLatticeSteps[d].y * kChunkSide) + kLatticeSteps[d].x;
    };
    Cost* const here = s_.stepped_.at(cell, 1);
    unsigned gains = 0;
#pragma GCC unroll 8
    for (Direction d = 0; d < 8; ++d)
      gains |= static_cast<unsigned>(offers[d & 1U] < here[slot(d)]) << d;
    for (const Direction d : Directions::of(gains) & into) {
      open(cell + kLatticeSteps[d], here[slot(d)] = offers[d & 1U], {visit, d, Way::stepped});
    }
  }

  RouteSearch& s_;
  Ground& ground_;
  const Grid& grid_;
  const JumpRules& rules_;
  const Jumps jumps_;
  const Cell origin_;
  const Cell target_;
  const Stitching& stitching_;
  const Cell aim_;      // the target, on the lattice
  const bool is_even_;  // whether the whole map is one kind of even ground
  const StepCosts usual_;
  Cost straight_ = 0;  // as the estimate takes it
  Cost saving_ = 0;    // of a step along both axes, against two straight ones
  Cost skew_ = 0;      // on hexagons, a straight step
  Guide* quick_guide_ = nullptr;
  Guide* slow_guide_ = nullptr;
  Node next_{};
  const LayerChunk* chunk_ = nullptr;  // of the next node, while there is one
};

template <class Use>
auto RouteSearch::with_run(Use use) {
  const bool is_plain =
      floor_->is_flat() && floor_->portals().empty() && floor_->stitching().empty() &&
      (request_.guide == nullptr || !request_.guide->is_quick()) && request_.trace == nullptr;
  if (is_plain && floor_->is_even() && SmoothJumps::suit(*ground_))
    return use(Run<SmoothJumps, true>(*this, SmoothJumps(*ground_)));
  return with_jumps(*ground_, [&]<class Jumps>(const Jumps& jumps) {
    return is_plain ? use(Run<Jumps, true>(*this, jumps)) : use(Run<Jumps, false>(*this, jumps));
  });
}

void RouteSearch::begin(Ground& ground, const RouteRequest& request) {
  const Grid& grid = ground.grid();
  ground_ = &ground;
  request_ = request;
  floor_ = &ground.cost_floor();
  const bool escapes = !ground.fits(request.start);
  is_forward_ = !escapes && request.guide == nullptr && runs_forward(ground, request.ends);
  seeds_.assign(request.ends.begin(), request.ends.end());
  target_ = request.start;
  if (is_forward_) target_ = std::exchange(seeds_[0], {request.start}).cell;
  if (!floor_->portals().empty()) portals_.begin(ground, target_, seeds_[0].cell);
  target_ = target_ - grid.bounds().origin;
  escapes_.clear();
  for (const Direction direction : escapes ? ground.moves(request.start) : Directions{}) {
    escapes_.push_back(arc_toward(ground, request.start, direction));
  }

  max_f_ = request.max_cost + kNudges;
  next_.reset();
  best_.reset();
  closed_.clear();
  stepped_.begin(grid.bounds());
  visits_.clear();
  with_run([](auto run) { run.sow(); });
}

Halt RouteSearch::run(std::uint64_t max_expansions) {
  const Halt halt = with_run([&](auto run) { return run.go(max_expansions); });
  return best_ && halt != Halt::budget ? Halt::stopped : halt;
}

Route RouteSearch::route() const {
  const Grid& grid = ground_->grid();
  const Topology& topology = grid.topology();
  const auto cell_of = [&](const Visit& visit) { return grid.bounds().origin + unpack(visit.id); };
  std::size_t jumps = 0;
  for (Visit at = visits_[*best_]; at.origin.way() != Way::seed; at = visits_[at.origin.parent()])
    ++jumps;
  Route route;
  route.reserve((2 * jumps) + 1);
  route.push_back({cell_of(visits_[*best_])});
  for (Visit at = visits_[*best_]; at.origin.way() != Way::seed; at = visits_[at.origin.parent()]) {
    const Cell parent = cell_of(visits_[at.origin.parent()]);
    if (at.origin.way() == Way::jumped || at.origin.way() == Way::landed) {
      const JumpRules::Split way = grid.jump_rules().split(topology.delta(parent, cell_of(at)));
      const Cell bend = SquareJumps::advance(topology.to_lattice(parent), way.sweep, way.swept);
      if (way.swept > 0 && way.scanned > 0) route.push_back({topology.from_lattice(bend)});
    }
    route.push_back({parent, at.origin.is_link()});
  }
  if (is_forward_) std::ranges::reverse(route);
  return route;
}

std::size_t RouteSearch::bytes() const {
  return queue_.bytes() + closed_.bytes() + stepped_.bytes() + (visits_.capacity() * sizeof(Visit));
}

}  // namespace prowl
