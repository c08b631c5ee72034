#include "runtime/limits/player_pace.h"

#include <optional>

#include "sim/motion/placement.h"
#include "sim/spatial/wall_cast.h"
#include "sim/world.h"

namespace prowl {
namespace {

/// How much of a straight line counts as one step, and the longest that is checked, in cells.
constexpr double kStepLength = 1.5;
constexpr double kMaxLineLength = 64;
constexpr double kRounding = 1e-6;

/// What a move costs, in straight steps on terrain of cost 1.
struct Effort {
  double whole = 0;
  double before_last_step = 0;
};

/// The cheapest step or link from one cell to the other.
std::optional<double> step_cost(const MoverGrid& ground, Cell from, Cell to) {
  Cost cost = kInfiniteCost;
  const auto direction = ground.grid().topology().direction_to(from, to);
  if (direction && ground.moves(from).has(*direction)) cost = ground.step_cost(to, *direction);
  for (const LinkStep& link : ground.grid().links_from(from)) {
    if (link.to == to && ground.may_use(link)) cost = std::min(cost, ground.cost_of(link));
  }
  return cost == kInfiniteCost ? std::nullopt : std::optional(to_steps(cost));
}

std::optional<Effort> line_effort(const MoverGrid& ground, Vec2 from, Vec2 to) {
  const double distance = length(to - from);
  if (distance > kMaxLineLength || !is_passable(ground, from, to)) return std::nullopt;
  Effort effort;
  double done = 0;
  const auto cross_cell = [&](Cell cell, double until) {
    const double cost = to_steps(cost_of_cell(ground, cell));
    effort.whole += cost * std::max(until - done, 0.0);
    effort.before_last_step += cost * std::max(std::min(until, distance - kStepLength) - done, 0.0);
    done = until;
  };
  for_each_crossing(from, to, [&](const Crossing& crossing) {
    cross_cell(crossing.cell, crossing.share * distance);
    return true;
  });
  cross_cell(cell_under(to), distance);
  return effort;
}

Result<Effort> tile_effort(const MoverGrid& ground, Cell from, Cell to) {
  if (from == to) return Effort{};
  if (const auto cost = step_cost(ground, from, to)) return Effort{*cost};
  return failure(Code::failed_precondition,
                 "no step or link leads from {} to {}; send one move for each step", from, to);
}

Result<Effort> glide_effort(const MoverGrid& ground, const BodyInfo& from, const Spot& to) {
  const auto line = line_effort(ground, from.position, to.position);
  const auto step = step_cost(ground, from.cell, to.cell);
  if (step) {
    // A link, or a diagonal that the grid lets squeeze past a wall, leads from centre to centre.
    const auto to_centre = [&](Cell cell, Vec2 point) {
      return length(point - middle_of(cell)) * to_steps(cost_of_cell(ground, cell));
    };
    const double cost =
        *step + to_centre(from.cell, from.position) + to_centre(to.cell, to.position);
    if (!line || cost < line->whole) return Effort{cost};
  }
  if (line) return *line;
  return failure(Code::failed_precondition,
                 "no clear line of up to {} cells leads from {} to {}, and no link", kMaxLineLength,
                 from.cell, to.cell);
}

}  // namespace

Status PlayerPace::admit(const World& world, const MovePlayer& move, double slack_seconds) {
  const BodyInfo from = PROWL_TRY(world.body_info(move.id));
  if (from.kind != EntityKind::player) {
    return failure(Code::failed_precondition, "id: {} is an NPC", number(move.id));
  }
  const MoverGrid ground = PROWL_TRY(MoverGrid::create(*world.grid(), from.mover));
  const Spot to = PROWL_TRY(find_spot(ground, move.cell, move.position));
  const Effort effort =
      PROWL_TRY(world.settings().continuous ? glide_effort(ground, from, to)
                                            : tile_effort(ground, from.cell, to.cell));

  if (PROWL_TRY(world.is_barred(move.id, to.cell, to.position))) {
    return failure(Code::failed_precondition,
                   "a solid object, or an NPC that stands firm, is in the way to {}", to.cell);
  }

  const double tick_rate = world.settings().tick_rate;
  const double ticks_per_step = tick_rate / from.speed;
  const double duration = effort.whole * ticks_per_step;
  // Or others would be shown a player who is still far behind where it really is.
  if (const double most = std::ceil(duration + tick_rate); move.ticks > most) {
    return invalid("ticks: this move may be shown for at most {}, not {}", most, move.ticks);
  }
  const auto now = static_cast<double>(world.current_tick());
  if (effort.before_last_step * ticks_per_step > (slack_seconds * tick_rate) + 1 - kRounding) {
    return failure(Code::failed_precondition,
                   "too fast: at {:g} cells a second, the line to {} takes longer than "
                   "player_move_slack; report more often",
                   from.speed, to.cell);
  }
  const double start = std::max(busy_until_, now - (slack_seconds * tick_rate));
  if (start + (effort.before_last_step * ticks_per_step) > now + 1 - kRounding) {
    return failure(Code::failed_precondition,
                   "too fast: at {:g} cells a second, entity {} cannot be at {} yet", from.speed,
                   number(move.id), to.cell);
  }
  busy_until_ = start + duration;
  return {};
}

}  // namespace prowl
