#include <cmath>
#include <queue>

#include "sim/knowledge/pick_search.h"
#include "sim/perception/look.h"
#include "sim/state/bodies.h"

namespace prowl {
namespace {

/// What it costs to run a brain again and to begin a search, in candidates.
constexpr int kWorkPerPick = 16;

int range_of_pick(const KnownWorld& world, const Action& action, const Scope& scope) {
  const Among among = action.pick.among;
  const int range = scope.whole(action.far, 0, among == Among::cells ? kMaxCellRange : kFarAway);
  if (among != Among::enemies) return range;
  const Perception& perception = world.entities.perception(scope.self);
  return std::min(range, std::max(range_of(perception), perception.lose_sight));
}

/// The cells of an area, row by row, on which other bodies stand.
std::vector<bool> cells_taken(const KnownWorld& world, const Rect& area, std::uint32_t self) {
  std::vector<bool> is_taken(area.area());
  const Motion& motion = world.motion;
  const Rect near = box_around(world.grid.topology(), area, motion.largest_size() - 1);
  for (const auto group : {Bodies::kNpcs, Bodies::kPlayers, Bodies::kSolidObjects}) {
    motion.nearby().for_each_near(group, near, [&](std::uint32_t other) {
      if (other == self) return;
      motion.ground(other).any_body_cell(motion.cells()[other], [&](Cell cell) {
        if (area.contains(cell)) is_taken[area.number_of(cell)] = true;
        return false;
      });
    });
  }
  return is_taken;
}

}  // namespace

PickSearch::PickSearch(const KnownWorld& world, const Action& action, const Scope& scope)
    : world_(world),
      pick_(action.pick),
      self_(scope.self),
      from_(world.motion.cells()[scope.self]),
      range_(range_of_pick(world, action, scope)),
      tag_(pick_.tag_word
               ? scope.knowledge().key_of_word(to_index(scope.load(*pick_.tag_word)), scope)
               : pick_.tag),
      seed_(action.pick.draws ? scope.random.next() : 0),
      scope_{.world = scope.world,
             .senses = scope.senses,
             .memory = scope.memory,
             .random = random_,
             .self = scope.self} {}

template <class Meet>
void PickSearch::for_each_entity_near(bool by_tag, const Rect& area, Meet meet) const {
  using Group = SpatialIndex::Group;
  const Entities& entities = world_.entities;
  if (pick_.among == Among::allies) {
    entities.by_faction.for_each_near(static_cast<Group>(entities.faction[self_]), area, meet);
  } else if (pick_.among == Among::enemies) {
    for (const Faction faction : entities.enemies(self_))
      entities.by_faction.for_each_near(static_cast<Group>(faction), area, meet);
  } else if (by_tag && tag_) {
    entities.objects.for_each_near(static_cast<Group>(*tag_), area, meet);
  } else {
    for (const Group group : {Bodies::kSolidObjects, Bodies::kPassableObjects})
      world_.motion.nearby().for_each_near(group, area, meet);
  }
}

// In ever wider rings, so that among many the nearest settle the matter. Large bodies are nearer
// than their anchors, by at most `slack`.
template <class Weigh, class IsSettled>
void PickSearch::scan_entities(bool by_tag, Weigh weigh, IsSettled is_settled) {
  constexpr int kFirstRing = 6;
  const Entities& entities = world_.entities;
  const Grid& grid = world_.grid;
  const std::vector<Cell>& cells = world_.motion.cells();
  const int slack = 2 * (entities.body_size[self_] + world_.motion.largest_size() - 2);
  const int last = range_ + slack;
  for (int done = -1, ring = pick_.goes_by_nearness ? kFirstRing : last; done < last; ring *= 2) {
    ring = std::min(ring, last);
    const Rect area = box_around(grid.topology(), Rect{from_}, std::min(ring, kMaxStepsApart));
    if (overlap(area, grid.bounds()) == grid.bounds()) ring = last;
    for_each_entity_near(by_tag, area, [&](std::uint32_t other) {
      ++work_;
      const int steps = grid.steps_between(from_, cells[other]);
      if (steps <= done || steps > ring || other == self_) return;
      if (pick_.among == Among::allies && entities.kind[other] == EntityKind::object) return;
      const int distance = slack == 0 ? steps : world_.distance(self_, other);
      if (distance > range_) return;
      weigh(PickCandidate{static_cast<double>(other), cells[other], static_cast<double>(distance),
                          number(entities.id[other])});
    });
    if (ring == last || is_settled(ring + 1 - slack)) return;
    done = ring;
  }
}

template <class Weigh>
void PickSearch::scan_places(bool by_tag, Weigh weigh) {
  const KnownPlaces& places = world_.places;
  const auto meet = [&](std::uint32_t index) {
    ++work_;
    const Cell cell = places[index].points.front();
    const int steps = world_.grid.steps_between(from_, cell);
    if (steps <= range_)
      weigh(PickCandidate{static_cast<double>(index), cell, static_cast<double>(steps), index});
  };
  if (by_tag && tag_) {
    std::ranges::for_each(places.having(*tag_), meet);
  } else {
    for (std::uint32_t index = 0; index < places.size(); ++index) meet(index);
  }
}

// Cheapest first, over the cells that the NPC can walk to without leaving its range.
template <class Weigh, class IsSettled>
void PickSearch::scan_cells(Weigh weigh, IsSettled is_settled) {
  constexpr int kWorkPerCell = 2;
  const Grid& grid = world_.grid;
  const MoverGrid& ground = world_.motion.ground(self_);
  const Rect area = *overlap(box_around(grid.topology(), Rect{from_}, range_), grid.bounds());
  const std::vector<bool> is_taken = cells_taken(world_, area, self_);
  std::vector<Cost> costs(area.area(), std::numeric_limits<Cost>::max());
  using Entry = std::pair<Cost, Cell>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(costs[area.number_of(from_)] = 0, from_);
  while (!open.empty() && !is_settled(to_steps(open.top().first))) {
    const auto [cost, cell] = open.top();
    open.pop();
    const std::int64_t place = area.number_of(cell);
    if (cost > costs[place]) continue;
    work_ += kWorkPerCell;
    weigh(PickCandidate{from_cell(cell), cell, to_steps(cost),
                        static_cast<std::uint64_t>(grid.bounds().number_of(cell)),
                        is_taken[place]});
    for (const Direction direction : ground.moves(cell)) {
      const Cell next = grid.neighbor(cell, direction);
      if (grid.steps_between(from_, next) > range_) continue;
      const Cost sum = cost + ground.step_cost(next, direction);
      Cost& least = costs[area.number_of(next)];
      if (sum < least) open.emplace(least = sum, next);
    }
  }
}

template <class Weigh, class IsSettled>
void PickSearch::scan(bool by_tag, Weigh weigh, IsSettled is_settled) {
  if (pick_.among == Among::cells) return scan_cells(weigh, is_settled);
  if (pick_.among == Among::places) return scan_places(by_tag, weigh);
  scan_entities(by_tag, weigh, is_settled);
}

// `where` is the dear part, so it is tested on the best first, and on none after one that fits.
Reference PickSearch::find_best() {
  constexpr int kWorkOfClaim = 2;
  using Ranked = std::pair<Rank, PickCandidate>;
  const auto is_worse = [](const Ranked& a, const Ranked& b) { return b.first < a.first; };
  std::priority_queue<Ranked, std::vector<Ranked>, decltype(is_worse)> untested;
  Reference best;
  const auto has_found_within = [&](double nearness) {
    for (; best.empty() && !untested.empty() && untested.top().second.nearness < nearness;
         untested.pop()) {
      const PickCandidate& candidate = untested.top().second;
      work_ += pick_.claims ? kWorkOfClaim : 0;
      if (!has_free_slot(candidate)) continue;
      work_ += pick_.work_of_test;
      if (fault_of(candidate) == PickRefusal::none) best = reference_of(candidate);
    }
    return !best.empty();
  };
  const auto weigh = [&](const PickCandidate& candidate) {
    work_ += pick_.work_of_score;
    untested.emplace(rank_of(candidate), candidate);
  };
  scan(true, weigh,
       [&](double nearness) { return pick_.goes_by_nearness && has_found_within(nearness); });
  has_found_within(HUGE_VAL);
  return best;
}

void PickSearch::for_each_candidate(bool by_tag, const Visit& visit) {
  scan(by_tag, std::cref(visit), [](double /*nearness*/) { return false; });
}

// Each candidate has its own stream of random numbers, so their order does not matter.
const Scope& PickSearch::scope_for(const PickCandidate& candidate) {
  scope_.it = candidate.it;
  scope_.it_cost = candidate.nearness;
  if (pick_.draws) random_ = Random(seed_, candidate.order);
  return scope_;
}

PickSearch::Rank PickSearch::rank_of(const PickCandidate& candidate) {
  double score = candidate.nearness;
  if (!pick_.goes_by_nearness) {
    const Scope& scope = scope_for(candidate);
    if (pick_.draws) random_ = Random(~seed_, candidate.order);
    score = pick_.most.empty() ? scope.value(pick_.least) : -scope.value(pick_.most);
  }
  return {std::isnan(score) ? HUGE_VAL : score, candidate.nearness, candidate.order};
}

PickRefusal PickSearch::refusal_of_entity(const PickCandidate& candidate) {
  const Entities& entities = world_.entities;
  const Perception& perception = entities.perception(self_);
  const auto other = static_cast<std::uint32_t>(candidate.it);
  if (is_hidden_from(entities, perception, other, static_cast<int>(candidate.nearness)))
    return PickRefusal::hidden;
  if (pick_.among != Among::enemies) return PickRefusal::none;
  const TargetMemory& memory = entities.target_memory[self_];
  const bool is_target = memory.sees_target && memory.target == entities.id[other];
  if (!is_target &&
      sight_of(world_.grid, perception, {from_, entities.body_size[self_]},
               world_.motion.facing(self_), {candidate.cell, entities.body_size[other]},
               false) != Sighting::seen) {
    return PickRefusal::unseen;
  }
  const Expression& filter = entities.loaded_brain[self_]->brain->target_filter;
  return scope_for(candidate).allows(filter) ? PickRefusal::none : PickRefusal::no_target;
}

PickRefusal PickSearch::refusal_of(const PickCandidate& candidate) {
  const PickRefusal fault = fault_of(candidate);
  return fault != PickRefusal::none || has_free_slot(candidate) ? fault : PickRefusal::full;
}

PickRefusal PickSearch::fault_of(const PickCandidate& candidate) {
  if (candidate.is_taken) return PickRefusal::taken;
  if (type_among(pick_.among) == Type::entity) {
    if (const PickRefusal refusal = refusal_of_entity(candidate); refusal != PickRefusal::none)
      return refusal;
  }
  return scope_for(candidate).allows(pick_.where) ? PickRefusal::none : PickRefusal::filtered;
}

bool PickSearch::has_free_slot(const PickCandidate& candidate) const {
  if (!pick_.claims) return true;
  const std::size_t claims = claims_on(reference_of(candidate));
  if (pick_.among == Among::cells) return claims == 0;
  const std::uint32_t index = to_index(candidate.it);
  return claims < (pick_.among == Among::places ? world_.places.slots(index)
                                                : world_.slots_of_entity(index));
}

Reference PickSearch::reference_of(const PickCandidate& candidate) const {
  if (pick_.among == Among::cells) return reference_to(candidate.cell);
  return scope_.knowledge().refer_to(type_among(pick_.among),
                                     static_cast<std::uint32_t>(candidate.it));
}

std::size_t PickSearch::claims_on(const Reference& claim) const {
  const Brain& brain = *world_.entities.loaded_brain[self_]->brain;
  const auto holds_it = [&](std::size_t index) {
    return index != pick_.into && scope_.memory.get(*brain.variables[index].claim) == claim;
  };
  return world_.claims.of_others(claim, world_.entities.id[self_]) +
         std::ranges::count_if(brain.claimers, holds_it);
}

Picked WorldKnowledge::pick(const Action& action, const Scope& scope) const {
  // Or an NPC whose first pick takes the whole budget would never finish its transition.
  const bool has_turn = action.pick.is_instant && picker_ == scope.self;
  if (spent_ >= budget_ && !has_turn) return {.must_wait = true};
  picker_ = scope.self;
  PickSearch search(world_, action, scope);
  const Reference best = search.find_best();
  spent_ += kWorkPerPick + search.work();
  return {.best = best};
}

}  // namespace prowl
