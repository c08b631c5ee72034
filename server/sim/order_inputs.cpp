// How a world takes orders, starts those that wait, and says what came of each.
#include <algorithm>

#include "base/text.h"
#include "brain/variables.h"
#include "sim/orders/formation.h"
#include "sim/orders/march.h"
#include "sim/orders/order_checks.h"
#include "sim/state/bodies.h"
#include "sim/world.h"

namespace prowl {
namespace {

BuiltIn built_in_for(const Order& order) {
  if (order.squad == 0) return static_cast<BuiltIn>(order.kind);
  return order.kind == OrderKind::move ? BuiltIn::squad_move : BuiltIn::squad_follow;
}

}  // namespace

Result<std::vector<std::size_t>> World::find_ordered(const Order& order) const {
  if (order.ids.empty()) return std::vector{PROWL_TRY(find_npc(order.id))};
  if (order.id != EntityId{}) return invalid("ids: give these or `id`, not both");
  PROWL_TRY(check_count(order.ids.size(), kMaxOrderedNpcs).at("ids"));
  std::vector<std::size_t> indices;
  std::set<EntityId> seen;
  for (const EntityId id : order.ids) {
    const Result<std::size_t> index = find_npc(id);
    if (!index) return index.error().at(fmt::format("ids[{}]", indices.size()));
    if (!seen.insert(id).second)
      return invalid("ids[{}]: {} is there twice", indices.size(), number(id));
    indices.push_back(*index);
  }
  return indices;
}

Status World::handle(const Order& order) {
  const std::vector<std::size_t> indices = PROWL_TRY(find_ordered(order));
  int size = 1;
  for (const std::size_t i : indices) size = std::max(size, motion_.mover(i).size);
  PROWL_TRY(check_order(order, grid_->bounds(), body_width(grid_->topology(), size)));
  const auto target = entities_.find(order.target);
  if (order.has_target() && (!target || std::ranges::count(indices, *target) > 0)) {
    const char* field = order.kind == OrderKind::follow ? "follow_id" : "attack_id";
    return target
               ? failure(Code::not_found, "{}: {} gets this order itself; name another entity",
                         field, number(order.target))
               : failure(Code::not_found, "{}: there is no entity {}", field, number(order.target));
  }
  for (const std::size_t i : indices) {
    const StandingOrder* standing = entities_.order[i].get();
    if (!order.queue || standing == nullptr || standing->queue.size() < kMaxQueuedOrders) continue;
    return failure(Code::resource_exhausted, "queue: entity {} is at its limit of {} orders",
                   number(entities_.id[i]), kMaxQueuedOrders);
  }

  const std::uint64_t key = squad_key(order);
  for (std::size_t place = 0; place < indices.size(); ++place) {
    const std::size_t i = indices[place];
    Order own = own_copy(order, place, key);
    if (order.has_target()) own.generation = entities_.generation[*target];
    StandingOrder* standing = entities_.order[i].get();
    if (standing != nullptr && order.queue) {
      standing->queue.push_back(std::move(own));
      if (standing->gives_way()) orders_over_.insert(entities_.id[i]);
    } else if (standing != nullptr && standing->order == own) {
      standing->queue.clear();  // a game may repeat an order in every tick
    } else if (standing != nullptr || own.kind != OrderKind::release) {
      begin_order(i, own, {});
    }
    wake_list_.wake(i);
  }
  return {};
}

StandingOrder World::prepare(const Order& order) {
  StandingOrder next{order, built_in(built_in_for(order)).brain.get()};
  next.memory = next.brain->first_memory;
  const double range = order.range_or_usual();
  const std::array<NamedValue, 2> values = {{{"goal", order.cell}, {"range", range}}};
  static_cast<void>(set_variables(*next.brain, Memory(next.memory), values));
  return next;
}

void World::end_order(std::size_t index) {
  if (StandingOrder* overriding = entities_.overriding_order(index))
    halt_actions(index, *overriding->brain, Memory(overriding->memory), true);
  if (entities_.has_ordered_target(index)) entities_.forget_target(index);
  const std::unique_ptr<StandingOrder> old = std::move(entities_.order[index]);
  if (old != nullptr && old->order.squad != 0) squads_.leave(old->order);
}

void World::begin_order(std::size_t index, const Order& order, std::vector<Order> queue) {
  const LoadedBrain& own = *entities_.loaded_brain[index];
  if (entities_.order[index] == nullptr && !own.obeys)
    halt_actions(index, *own.brain, entities_.memory(index), false);
  end_order(index);
  entities_.drop_move_request(index);
  alert(index, 0);
  motion_.wake(index);
  if (order.kind == OrderKind::release) return;

  entities_.order[index] = std::make_unique<StandingOrder>(prepare(order));
  StandingOrder& standing = *entities_.order[index];
  standing.queue = std::move(queue);
  standing.state.goal = cells()[index];
  if (standing.gives_way()) orders_over_.insert(order.id);
  if (order.squad != 0) squads_.join(order, cells()[index], tick_ + 1);
}

void World::begin_queued_orders() {
  for (const EntityId id : std::exchange(orders_over_, {})) {
    const auto index = entities_.find(id);
    StandingOrder* standing = index ? entities_.order[*index].get() : nullptr;
    if (standing == nullptr || !standing->gives_way()) continue;
    std::vector<Order> queue = std::move(standing->queue);
    auto next = queue.begin();
    while (next->kind == OrderKind::release && next + 1 != queue.end()) ++next;
    begin_order(*index, *next, {next + 1, queue.end()});
  }
}

void World::review_orders() {
  if (!orders_over_.empty()) begin_queued_orders();
  const auto tell = [this](std::size_t index, const OrderState& state, bool is_over) {
    StandingOrder& standing = *entities_.order[index];
    if (state.is_straggling && !standing.state.is_straggling && motion_.move_status(index).stuck)
      events_.push_back({entities_.id[index], EventKind::stuck, cells()[index]});
    standing.state = state;
    wake_list_.wake(index);
    if (!is_over) return;
    const bool failed = state.has_failed && standing.order.kind == OrderKind::move;
    events_.push_back(report_order(index, failed));
    if (standing.gives_way()) orders_over_.insert(entities_.id[index]);
  };
  squads_.review({*grid_, motion_, entities_, tick_ + 1, settings_.tick_rate},
                 settings_.path_budget, std::cref(tell));
}

void World::drop_events_of_queues() {
  if (squads_.empty()) return;
  std::erase_if(frame_.events, [this](const Event& event) {
    const auto index = event.kind == EventKind::stuck ? entities_.find(event.id) : std::nullopt;
    const StandingOrder* standing = index ? entities_.order[*index].get() : nullptr;
    return standing != nullptr && standing->order.squad != 0 && !standing->state.is_straggling &&
           !standing->state.is_settled &&
           entities_.move_request[*index].intent.movement == Movement::go_to;
  });
}

Event World::report_order(std::size_t index, bool failed) {
  entities_.order[index]->is_reported = true;
  return {entities_.id[index], failed ? EventKind::order_failed : EventKind::order_done,
          cells()[index]};
}

std::optional<Duty> World::duty_of(std::size_t index) const {
  const StandingOrder& standing = *entities_.order[index];
  const Order& order = standing.order;
  const auto near = static_cast<std::int32_t>(order.range_or_usual());
  if (standing.state.has_failed) return std::nullopt;
  if (order.squad != 0) {
    const Cell goal = goal_for_slot(motion_.ground(index), cells()[index], standing.state.goal);
    return Duty{Duty::Task::go, goal, 0, !standing.state.is_settled};
  }
  if (order.kind == OrderKind::move) return Duty{Duty::Task::go, order.cell, near};
  if (order.kind == OrderKind::hold) return Duty{Duty::Task::hold};
  const auto target = entities_.find(order.target, order.generation);
  if (!target) return std::nullopt;
  return Duty{order.kind == OrderKind::attack ? Duty::Task::attack : Duty::Task::go,
              cells()[*target], near};
}

bool World::follow_up_order(std::size_t index, const Choice& choice,
                            const std::optional<Duty>& duty, Outbox& outbox) {
  StandingOrder& standing = *entities_.order[index];
  const Order& order = standing.order;
  const bool obeys = entities_.loaded_brain[index]->obeys;
  const Brain& brain = obeys ? *entities_.loaded_brain[index]->brain : *standing.brain;
  if (choice.mover != 0 && is_obey(brain.nodes[choice.mover])) {
    double& speed = entities_.move_request[index].speed;
    speed = std::min(speed, standing.state.speed);
  }
  const bool has_stopped = standing.state.is_settled && duty && duty->has_arrived.value_or(false) &&
                           entities_.move_request[index].intent.movement == Movement::idle &&
                           !choice.intent.stands_firm;
  if (has_stopped && standing.state.facing) {
    // A round body that is nudged turns within its cell, and that wakes nobody.
    const bool glides = settings_.continuous && motion_.last_move(index).began + 1 >= tick_;
    if (!glides) {
      outbox.turnings.push_back({static_cast<std::uint32_t>(index),
                                 entities_.dirty[index] == Dirty::entered,
                                 {},
                                 *standing.state.facing});
    }
    if (settings_.continuous) return false;
  }
  if (order.squad != 0)  // a large body's goal depends on where it comes from
    return entities_.body_size[index] == 1 || (standing.state.is_settled && choice.mover == 0);
  if (standing.is_reported) return true;

  std::optional<bool> has_succeeded;
  if (order.has_target()) {
    if (duty) return !obeys || order.kind == OrderKind::attack;  // a leader moves unannounced
    has_succeeded = true;
  } else if (obeys) {
    has_succeeded = duty ? duty->has_arrived : std::nullopt;
  } else if (choice.verdict != Verdict::running) {
    has_succeeded = choice.verdict == Verdict::success;
  }
  if (!has_succeeded) return true;
  standing.state.has_failed = !*has_succeeded;
  outbox.events.push_back(report_order(index, !*has_succeeded));
  if (standing.gives_way()) outbox.orders_over.push_back(order.id);
  return false;
}

}  // namespace prowl
