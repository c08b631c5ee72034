#include "sim/navigation/rallies.h"

#include "sim/navigation/trip_search.h"

namespace prowl {
namespace {

/// In a unit of `path_budget`: the cells that a field spreads from, and those that it clears.
constexpr std::int64_t kCellsPerWork = 8;
constexpr std::int64_t kBlankCellsPerWork = 256;
/// A field is made again no sooner than so many seconds after it began, with this part of the
/// budget.
constexpr int kSecondsToRenew = 5;
constexpr std::int64_t kPartForRenewal = 16;

Rect window_of(const Rallies::Plan& plan) {
  return *overlap(grown({plan.goal}, plan.radius), plan.grid->bounds());
}

bool has_same_goal(const Rallies::Plan& a, const Rallies::Plan& b) {
  return a.goal == b.goal && a.near == b.near && a.mover == b.mover;
}

/// The same field, to begin now on the map as it is.
Rallies::Plan renewed(Rallies::Plan plan, const Bodies& bodies) {
  plan.grid = bodies.grid;
  plan.began = bodies.tick;
  return plan;
}

int near_of(const Intent& intent) { return std::clamp(intent.near, 0, Rallies::kMaxRadius); }

}  // namespace

bool Rallies::serves(const Rally& rally, std::size_t index, const Intent& intent) const {
  return has_same_goal(
             rally.plan,
             {.goal = intent.goal, .near = near_of(intent), .mover = bodies_.mover[index]}) &&
         rally.field->chase.levels().area().contains(bodies_.cell[index]);
}

Rallies::Offer Rallies::offer_for(std::size_t index, const Intent& intent) const {
  const Cell cell = bodies_.cell[index];
  Offer offer;
  for (const Rally& rally : live_) {
    if (!serves(rally, index, intent)) continue;
    if (rally.field->chase.knows(cell)) {
      offer = {rally.field};
    } else if (offer.field == nullptr) {
      offer.is_coming = true;
    }
  }
  return offer;
}

void Rallies::note_use(std::size_t index, const Intent& intent) {
  for (Rally& rally : live_) rally.is_used = rally.is_used || serves(rally, index, intent);
}

void Rallies::drop_unused() {
  for (auto rally = live_.begin(); rally != live_.end(); ++rally) {
    rally->is_used &= std::none_of(rally + 1, live_.end(), [&](const Rally& newer) {
      return newer.field->chase.is_whole() && has_same_goal(newer.plan, rally->plan) &&
             newer.plan.radius >= rally->plan.radius;
    });
  }
  erase_unused();
}

void Rallies::note_removal() {
  for (Rally& rally : live_) rally.is_used = bodies_.movers.has_users(rally.plan.mover);
  erase_unused();
}

void Rallies::erase_unused() {
  for (const Rally& rally : live_) {
    if (!rally.is_used) *rally.field = {};
  }
  std::erase_if(live_, [](const Rally& rally) { return !rally.is_used; });
  for (Rally& rally : live_) rally.is_used = false;
}

std::int64_t Rallies::begin(const Plan& plan, const MoverGrid& mover,
                            std::shared_ptr<const Layer> layer) {
  Field* const field = &*std::ranges::find(fields_, false, &Field::is_built);
  field->is_built = field->is_from_afar = true;
  Rally& rally = live_.emplace_back(Rally{plan, mover, std::move(layer), field, {}, false});
  SearchMeter meter;
  Ground ground(mover, {}, Ground::Use::steps, meter);
  std::vector<PathEnd> ends;
  list_ends_of({{plan.goal}, plan.near}, ground, {}, ends);
  std::vector<Cell> cells(ends.size());
  std::ranges::transform(ends, cells.begin(), &PathEnd::cell);
  field->chase.begin(mover, {.area = window_of(plan), .ends = cells}, rally.flood);
  return std::ssize(ends) + (window_of(plan).area() / kBlankCellsPerWork);
}

std::int64_t Rallies::consider(std::size_t index, const Intent& intent, std::int64_t work,
                               std::uint32_t crowd) {
  const Offer offer = offer_for(index, intent);
  if (live_.size() == kMaxRallies || offer.is_coming) return 0;
  const Grid& grid = *bodies_.grid;
  if (offer.field != nullptr) {
    // It has had to search although it has a field, so an edit may have blocked that for them all.
    const Plan& plan = std::ranges::find(live_, offer.field, &Rally::field)->plan;
    if (is_spreading() || !bodies_.changes.touches(window_of(plan), plan.grid->revision()))
      return 0;
    return begin(renewed(plan, bodies_), bodies_.movers.ground(plan.mover),
                 bodies_.movers.layer(plan.mover));
  }
  const Cell apart = intent.goal - bodies_.cell[index];
  const int distance = std::max(std::abs(apart.x), std::abs(apart.y));
  const Movers::Id mover = bodies_.mover[index];
  const Plan plan{bodies_.grid,    intent.goal,
                  near_of(intent), std::min((2 * distance) + kChunkSide, kMaxRadius),
                  mover,           bodies_.tick};
  const std::int64_t cells =
      std::min(window_of(plan).area(), grid.bounds().area() - grid.blocked_cells());
  if (distance > kMaxRadius || work * crowd < cells / kCellsPerWork) return 0;
  return begin(plan, bodies_.movers.ground(mover), bodies_.movers.layer(mover));
}

bool Rallies::has_whole_twin(const Rally& rally) const {
  return std::ranges::any_of(live_, [&](const Rally& other) {
    return other.field->chase.is_whole() && has_same_goal(other.plan, rally.plan) &&
           other.plan.radius == rally.plan.radius;
  });
}

bool Rallies::is_spreading() const {
  return std::ranges::any_of(live_,
                             [](const Rally& rally) { return !rally.field->chase.is_whole(); });
}

std::int64_t Rallies::renew() {
  const Tick age = Tick{kSecondsToRenew} * bodies_.settings.tick_rate;
  for (const Rally& rally : live_) {
    const auto eases = [&](const MapChange& change) {
      return change.eases && overlap(change.area, window_of(rally.plan));
    };
    if (bodies_.tick < rally.plan.began + age ||
        std::ranges::none_of(bodies_.changes.since(rally.plan.grid->revision()), eases))
      continue;
    const Plan& plan = rally.plan;
    return begin(renewed(plan, bodies_), bodies_.movers.ground(plan.mover),
                 bodies_.movers.layer(plan.mover));
  }
  return 0;
}

std::int64_t Rallies::spread(std::int64_t work) {
  if (!is_spreading()) return live_.size() < kMaxRallies ? renew() : 0;
  std::int64_t done = 0;
  for (const bool renews : {false, true}) {
    for (Rally& rally : live_) {
      if (done >= work || rally.field->chase.is_whole() || has_whole_twin(rally) != renews)
        continue;
      const std::int64_t share = renews ? 1 + ((work - done) / kPartForRenewal) : work - done;
      const std::size_t before = rally.flood.work();
      rally.field->chase.go_on(rally.ground, before + (share * kCellsPerWork), rally.flood);
      done += 1 + (static_cast<std::int64_t>(rally.flood.work() - before) / kCellsPerWork);
    }
  }
  return done;
}

std::vector<Rallies::Saved> Rallies::save() const {
  std::vector<Saved> saved;
  saved.reserve(live_.size());
  for (const Rally& rally : live_) {
    saved.push_back({rally.plan, rally.field->chase.is_whole() ? UINT64_MAX : rally.flood.work()});
  }
  return saved;
}

void Rallies::restore(const Saved& saved, const MoverGrid& mover,
                      std::shared_ptr<const Layer> layer) {
  begin(saved.plan, mover, std::move(layer));
  Rally& rally = live_.back();
  if (saved.cells > 0) rally.field->chase.go_on(rally.ground, saved.cells, rally.flood);
}

std::uint64_t Rallies::hash() const {
  Digest digest;
  for (const Rally& rally : live_) {
    digest.add(rally.plan.goal)
        .add(rally.plan.near)
        .add(rally.plan.radius)
        .add(rally.plan.began)
        .add(rally.flood.work());
  }
  return digest.value();
}

std::size_t Rallies::bytes() const {
  std::size_t bytes = 0;
  for (const Field& field : fields_) bytes += field.chase.bytes();
  return bytes;
}

}  // namespace prowl
