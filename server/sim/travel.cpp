#include "sim/travel.h"

#include <algorithm>
#include <array>

namespace prowl {
namespace {

constexpr std::size_t kDetourCells = 64;
constexpr std::ptrdiff_t kRejoinWithin = 8;

/// Searches the few free cells around the walker, breadth first, for one that `is_end`. Calls
/// `on_found(end)`, then pushes the way there onto the trip.
template <class IsEnd, class OnFound>
bool plan_detour(const Walker& walker, IsEnd is_end, OnFound on_found) {
  std::array<Cell, kDetourCells> cells{walker.cell};
  std::array<std::uint8_t, kDetourCells> parents{};
  std::size_t count = 1;
  for (std::size_t next = 0; next < count; ++next) {
    if (next > 0 && is_end(cells[next])) {
      on_found(cells[next]);
      for (std::size_t i = next; i > 0; i = parents[i]) walker.trip.cells.push_back(cells[i]);
      return true;
    }
    if (count == kDetourCells) continue;
    for_each_leg_from(walker.grid, cells[next], [&](const Leg& leg) {
      if (count == kDetourCells || !walker.may_enter(leg.to)) return;
      if (std::count(cells.begin(), cells.begin() + count, leg.to) > 0) return;
      parents[count] = static_cast<std::uint8_t>(next);
      cells[count++] = leg.to;
    });
  }
  return false;
}

std::optional<Leg> take_next(const Walker& walker) {
  std::vector<Cell>& cells = walker.trip.cells;
  if (cells.empty() || !walker.may_enter(cells.back())) return std::nullopt;
  const auto leg = leg_between(walker.grid, walker.cell, cells.back());
  if (leg) cells.pop_back();
  return leg;
}

void start_trip(const Walker& walker, Cell goal, bool is_detour) {
  Trip& trip = walker.trip;
  trip.goal = goal;
  trip.revision = walker.grid.revision();
  trip.is_detour = is_detour;
  trip.cells.clear();
}

}  // namespace

bool plan_trip(const Walker& walker, Cell goal, int slack, Pathfinder& pathfinder) {
  const Trip& trip = walker.trip;
  if (trip.goal && !trip.is_detour && trip.revision == walker.grid.revision()) {
    const bool is_same_goal = walker.grid.steps_between(*trip.goal, goal) <= slack;
    if (trip.is_hopeless && is_same_goal) return false;
    const bool on_course = !trip.cells.empty() && is_same_goal &&
                           leg_between(walker.grid, walker.cell, trip.cells.back());
    if (on_course) return true;
  }
  start_trip(walker, goal, false);
  const Path path = *pathfinder.find(walker.grid, {walker.cell, {{goal}}});
  walker.trip.is_hopeless = path.status != PathStatus::found;
  if (!trip.is_hopeless) walker.trip.cells.assign(path.cells.rbegin(), path.cells.rend() - 1);
  return !trip.is_hopeless;
}

std::optional<Leg> follow_trip(const Walker& walker) {
  if (const auto leg = take_next(walker)) return leg;
  std::vector<Cell>& cells = walker.trip.cells;
  const auto ahead = cells.end() - std::min(std::ssize(cells), kRejoinWithin);
  const auto place_of = [&](Cell cell) { return std::find(ahead, cells.end(), cell); };
  plan_detour(
      walker, [&](Cell cell) { return place_of(cell) != cells.end(); },
      [&](Cell rejoined) { cells.erase(place_of(rejoined), cells.end()); });
  return take_next(walker);
}

std::optional<Leg> descend(const Walker& walker, const CostWindow& field, Cell anchor,
                           Cost Leg::* price) {
  const Trip& trip = walker.trip;
  if (trip.is_detour && trip.goal == anchor && trip.revision == walker.grid.revision()) {
    if (const auto leg = take_next(walker)) return leg;
  }
  start_trip(walker, anchor, true);

  const Cost here = field[walker.cell];
  const auto total = [&](const Leg& leg) { return leg.*price + field[leg.to]; };
  bool is_slope = false;
  std::optional<Leg> best;
  for_each_leg_from(walker.grid, walker.cell, [&](const Leg& leg) {
    if (field[leg.to] >= here) return;
    is_slope = true;
    if (walker.may_enter(leg.to) && (!best || total(leg) < total(*best))) best = leg;
  });
  if (best || !is_slope) return best;
  plan_detour(walker, [&](Cell cell) { return field[cell] < here; }, [](Cell) {});
  return take_next(walker);
}

}  // namespace prowl
