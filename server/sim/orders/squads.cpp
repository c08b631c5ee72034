#include "sim/orders/squads.h"

#include <algorithm>

#include "base/text.h"
#include "sim/orders/march.h"

namespace prowl {
namespace {

Status check_squad(const Squad& squad, const Rect& bounds) {
  PROWL_TRY(check_inside(bounds, squad.goal));
  PROWL_TRY(check_count(squad.route.size(), Squad::kMaxRouteCells));
  for (const Cell cell : squad.route) PROWL_TRY(check_inside(bounds, cell));
  const std::size_t end = squad.route.size() + (squad.stage == Squad::Stage::marching ? 0 : 1);
  return squad.at < end ? Status() : invalid("it is past the end of its route");
}

}  // namespace

Squads::Squads() = default;
Squads::Squads(Squads&& other) noexcept = default;
Squads& Squads::operator=(Squads&& other) noexcept = default;
Squads::~Squads() = default;

void Squads::unlist(const Entry& entry) {
  hash_ -= entry.hash;
  agenda_.erase({entry.squad.review_at, entry.squad.key});
}

void Squads::list(Entry& entry) {
  entry.hash = MessageHasher().add(entry.squad).value();
  hash_ += entry.hash;
  if (entry.squad.review_at != 0) agenda_.emplace(entry.squad.review_at, entry.squad.key);
}

void Squads::join(const Order& order, Cell cell, Tick next) {
  const Cell goal = order.kind == OrderKind::move ? order.cell : cell;
  Entry& entry =
      squads_.try_emplace(order.squad, Entry{{.key = order.squad, .goal = goal}}).first->second;
  unlist(entry);
  entry.members.insert(std::ranges::lower_bound(entry.members, order.id), order.id);
  entry.squad = {.key = order.squad, .review_at = next, .goal = entry.squad.goal};
  list(entry);
}

void Squads::leave(const Order& order) {
  Entry& entry = squads_.at(order.squad);
  std::erase(entry.members, order.id);
  if (!entry.members.empty()) return;
  unlist(entry);
  squads_.erase(order.squad);
}

// One that must wait to plan keeps its place in the agenda, so each gets its turn.
void Squads::review(const SquadScene& scene, std::uint64_t path_budget,
                    const std::function<void(std::size_t, const OrderState&, bool)>& tell) {
  constexpr std::uint64_t kExpansionsPerUnit = 4;
  constexpr std::uint64_t kMostExpansions = 1'000'000;
  const std::vector due(agenda_.begin(), agenda_.lower_bound({scene.tick + 1, 0}));
  if (due.empty()) return;
  if (pathfinder_ == nullptr) pathfinder_ = std::make_unique<Pathfinder>();
  const std::uint64_t expansions = std::min(path_budget * kExpansionsPerUnit, kMostExpansions);
  PlanningBudget budget{*pathfinder_, expansions, static_cast<std::int64_t>(expansions)};
  for (const auto& [when, key] : due) {
    Entry& entry = squads_.at(key);
    if (entry.squad.stage == Squad::Stage::planning && budget.left <= 0) continue;
    unlist(entry);
    std::vector<EntityId> members = entry.members;
    std::erase_if(members, [&](EntityId id) {
      return scene.entities.order[*scene.entities.find(id)]->state.is_left_out;
    });
    if (members.empty()) {
      entry.squad.review_at = 0;
      list(entry);
      continue;
    }
    March march(scene, entry.squad, members);
    march.review(budget);
    list(entry);
    for (const auto& [index, cell, state, size] : march.members()) {
      const StandingOrder& standing = *scene.entities.order[index];
      const bool is_over = state.is_settled && !march.has_leader() && !standing.is_reported;
      if (is_over || state != standing.state) tell(index, state, is_over);
    }
  }
}

std::vector<Squad> Squads::save() const {
  std::vector<Squad> saved;
  saved.reserve(squads_.size());
  for (const auto& [key, entry] : squads_) saved.push_back(entry.squad);
  return saved;
}

Status Squads::restore(std::vector<Squad> saved, std::span<const Order* const> orders,
                       const Rect& bounds) {
  for (Squad& squad : saved) {
    PROWL_TRY(check_squad(squad, bounds));
    const std::uint64_t key = squad.key;
    if (!squads_.try_emplace(key, Entry{std::move(squad)}).second)
      return invalid("one is there twice");
  }
  for (const Order* order : orders) {
    const auto entry = squads_.find(order->squad);
    if (entry == squads_.end()) return invalid("that of entity {} is missing", number(order->id));
    entry->second.members.push_back(order->id);
  }
  for (auto& [key, entry] : squads_) {
    if (entry.members.empty()) return invalid("one has no members");
    PROWL_TRY(check_count(entry.members.size(), kMaxOrderedNpcs));
    std::ranges::sort(entry.members);
    list(entry);
  }
  return {};
}

}  // namespace prowl
