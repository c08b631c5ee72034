#include "sim/navigation/flow_fields.h"

#include "sim/navigation/sliced_search.h"

namespace prowl {
namespace {

/// In a unit of `path_budget`: the cells that a field spreads from, and those that it clears.
constexpr std::int64_t kCellsPerWork = 8;
constexpr std::int64_t kBlankCellsPerWork = 256;
/// A field is made again no sooner than so many seconds after it began, with this part of the
/// budget.
constexpr int kSecondsToRenew = 5;
constexpr std::int64_t kPartForRenewal = 16;

Rect window_of(const FlowFields::Plan& plan) {
  return *overlap(grown({plan.goal}, plan.radius), plan.grid->bounds());
}

bool has_same_goal(const FlowFields::Plan& a, const FlowFields::Plan& b) {
  return a.goal == b.goal && a.near == b.near && a.mover == b.mover;
}

/// The same field, to begin now on the map as it is.
FlowFields::Plan renewed(FlowFields::Plan plan, const Bodies& bodies) {
  plan.grid = bodies.grid;
  plan.began = bodies.tick;
  return plan;
}

int near_of(const Intent& intent) { return std::clamp(intent.near, 0, FlowFields::kMaxRadius); }

}  // namespace

bool FlowFields::serves(const FlowField& flow, std::size_t index, const Intent& intent) const {
  return has_same_goal(
             flow.plan,
             {.goal = intent.goal, .near = near_of(intent), .mover = bodies_.mover[index]}) &&
         flow.field->chase.levels().area().contains(bodies_.cell[index]);
}

FlowFields::Offer FlowFields::offer_for(std::size_t index, const Intent& intent) const {
  const Cell cell = bodies_.cell[index];
  Offer offer;
  for (const FlowField& flow : live_) {
    if (!serves(flow, index, intent)) continue;
    if (flow.field->chase.knows(cell)) {
      offer = {flow.field};
    } else if (offer.field == nullptr) {
      offer.is_coming = true;
    }
  }
  return offer;
}

void FlowFields::drop_unused(const SharedGoals& goals) {
  for (auto flow = live_.begin(); flow != live_.end(); ++flow) {
    flow->is_used = goals.has(flow->plan.goal) &&
                    std::none_of(flow + 1, live_.end(), [&](const FlowField& newer) {
                      return newer.field->chase.is_whole() &&
                             has_same_goal(newer.plan, flow->plan) &&
                             newer.plan.radius >= flow->plan.radius;
                    });
  }
  erase_unused();
}

void FlowFields::note_removal() {
  for (FlowField& flow : live_) flow.is_used = bodies_.movers.has_users(flow.plan.mover);
  erase_unused();
}

void FlowFields::erase_unused() {
  for (const FlowField& flow : live_) {
    if (!flow.is_used) *flow.field = {};
  }
  std::erase_if(live_, [](const FlowField& flow) { return !flow.is_used; });
}

std::int64_t FlowFields::begin(const Plan& plan, const MoverGrid& mover,
                               std::shared_ptr<const Layer> layer) {
  Field* const field = &*std::ranges::find(fields_, false, &Field::is_built);
  field->is_built = field->is_from_afar = true;
  FlowField& flow = live_.emplace_back(FlowField{plan, mover, std::move(layer), field});
  SearchMeter meter;
  Ground ground(mover, {}, Ground::Use::steps, meter);
  std::vector<PathEnd> ends;
  list_ends_of({{plan.goal}, plan.near}, ground, {}, ends);
  std::vector<Cell> cells(ends.size());
  std::ranges::transform(ends, cells.begin(), &PathEnd::cell);
  field->chase.begin(mover, {.area = window_of(plan), .ends = cells}, flow.flood);
  return std::ssize(ends) + (window_of(plan).area() / kBlankCellsPerWork);
}

std::int64_t FlowFields::consider(std::size_t index, const Intent& intent, std::int64_t work,
                                  std::uint32_t crowd) {
  const Offer offer = offer_for(index, intent);
  if (live_.size() == kMaxFlowFields || offer.is_coming) return 0;
  const Grid& grid = *bodies_.grid;
  if (offer.field != nullptr) {
    // It has had to search although it has a field, so an edit may have blocked that for them all.
    const Plan& plan = std::ranges::find(live_, offer.field, &FlowField::field)->plan;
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

bool FlowFields::has_whole_twin(const FlowField& flow) const {
  return std::ranges::any_of(live_, [&](const FlowField& other) {
    return other.field->chase.is_whole() && has_same_goal(other.plan, flow.plan) &&
           other.plan.radius == flow.plan.radius;
  });
}

bool FlowFields::is_spreading() const {
  return std::ranges::any_of(live_,
                             [](const FlowField& flow) { return !flow.field->chase.is_whole(); });
}

std::int64_t FlowFields::renew() {
  const Tick age = Tick{kSecondsToRenew} * bodies_.settings.tick_rate;
  for (const FlowField& flow : live_) {
    const auto eases = [&](const MapChange& change) {
      return change.eases && overlap(change.area, window_of(flow.plan));
    };
    if (bodies_.tick < flow.plan.began + age ||
        std::ranges::none_of(bodies_.changes.since(flow.plan.grid->revision()), eases))
      continue;
    const Plan& plan = flow.plan;
    return begin(renewed(plan, bodies_), bodies_.movers.ground(plan.mover),
                 bodies_.movers.layer(plan.mover));
  }
  return 0;
}

std::int64_t FlowFields::spread(std::int64_t work) {
  if (!is_spreading()) return live_.size() < kMaxFlowFields ? renew() : 0;
  std::int64_t done = 0;
  for (const bool renews : {false, true}) {
    for (FlowField& flow : live_) {
      if (done >= work || flow.field->chase.is_whole() || has_whole_twin(flow) != renews) continue;
      const std::int64_t share = renews ? 1 + ((work - done) / kPartForRenewal) : work - done;
      const std::size_t before = flow.flood.work();
      flow.field->chase.go_on(flow.ground, before + (share * kCellsPerWork), flow.flood);
      done += 1 + (static_cast<std::int64_t>(flow.flood.work() - before) / kCellsPerWork);
    }
  }
  return done;
}

std::vector<FlowFields::Saved> FlowFields::save() const {
  std::vector<Saved> saved;
  saved.reserve(live_.size());
  for (const FlowField& flow : live_) {
    saved.push_back({flow.plan, flow.field->chase.is_whole() ? UINT64_MAX : flow.flood.work()});
  }
  return saved;
}

void FlowFields::restore(const Saved& saved, const MoverGrid& mover,
                         std::shared_ptr<const Layer> layer) {
  begin(saved.plan, mover, std::move(layer));
  FlowField& flow = live_.back();
  if (saved.cells > 0) flow.field->chase.go_on(flow.ground, saved.cells, flow.flood);
}

std::size_t FlowFields::bytes() const {
  std::size_t bytes = 0;
  for (const Field& field : fields_) bytes += field.chase.bytes();
  for (const FlowField& flow : live_) {
    bytes += bodies_.movers.bytes_of_earlier(*flow.plan.grid, flow.plan.mover, flow.layer.get());
  }
  return bytes;
}

}  // namespace prowl
