#include "path/fields/chase_field.h"

#include "grid/rects.h"

namespace prowl {
namespace {

constexpr Level kToll = 5 * kStride;
/// Terrain that is cheaper still counts as this, which leaves levels room for the rest.
constexpr Cost kCheapestStep = kUnitCost / 4;
/// How far to go past what is wanted, so that a straggler does not force a new field.
constexpr std::size_t kSpare = std::size_t{2} * kStride;

}  // namespace

void ChaseField::begin(const MoverGrid& ground, const Plan& plan, Flood& flood) {
  scale_ = LevelScale(std::max(ground.cheapest_steps().straight, kCheapestStep));
  even_rise_.reset();
  if (plan.is_even) {
    even_rise_ = {scale_(ground.cheapest_steps().straight),
                  scale_(ground.cheapest_steps().diagonal)};
  }
  has_tolls_ = !plan.shunned.empty();
  if (has_tolls_) tolls_.reset(plan.area, 0);
  for (const Cell cell : plan.shunned) {
    const auto around = overlap(grown({cell}, 1), plan.area);
    if (around) around->for_each([&](Cell near) { tolls_.at(near) = kToll; });
  }
  levels_.reset(plan.area);
  for (const Cell end : plan.ends) {
    if (plan.area.contains(end)) flood.open(levels_, end, 0);
  }
  known_below_ = 0;
}

void ChaseField::go_on(const MoverGrid& ground, std::size_t work, Flood& flood) {
  const auto rise_at = [&](Cell cell) { return rise_into(ground, cell); };
  known_below_ = flood.go_on<Flood::Way::to>(ground, levels_, scale_, rise_at,
                                             [&](std::size_t) { return flood.work() >= work; });
}

void ChaseField::build(const MoverGrid& ground, const Plan& plan, Flood& flood) {
  begin(ground, plan, flood);
  auto wanted = plan.wanted.begin();
  const auto is_enough = [&](std::size_t level) {
    while (wanted != plan.wanted.end() &&
           (!plan.area.contains(*wanted) || levels_.at(*wanted) + kSpare < level)) {
      ++wanted;
    }
    return wanted == plan.wanted.end();
  };
  const auto rise_at = [&](Cell cell) { return rise_into(ground, cell); };
  known_below_ = flood.spread<Flood::Way::to>(ground, levels_, scale_, rise_at, is_enough);
}

}  // namespace prowl
