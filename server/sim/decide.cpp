// How a world runs an entity's brain, and passes on what comes of it.
#include "base/text.h"
#include "sim/world.h"

namespace prowl {
namespace {

std::optional<EntityId> target_of(const TargetMemory& target_memory) {
  return target_memory.has_target ? std::optional(target_memory.target) : std::nullopt;
}

}  // namespace

Surroundings World::surroundings() const {
  return {tick_, grid_->bounds(),
          [grid = grid_.get()](Cell from, Cell to) { return grid->steps_between(from, to); }};
}

void World::think(std::size_t index, const Surroundings& around, Outbox& outbox) {
  SleepState& sleep = entities_.sleep[index];
  const Brain& own = *entities_.loaded_brain[index]->brain;
  if (sleep.state == SleepState::State::dormant) return suspend(index, own.dormant);

  StandingOrder* order = entities_.order[index].get();
  const Brain& brain = order == nullptr ? own : *order->brain;
  Senses& senses = entities_.senses[index];
  const Memory memory = order == nullptr ? entities_.memory(index) : Memory(order->memory);
  BrainRunner runner(brain, {around, senses, memory, entities_.random[index]}, outbox.brain_events,
                     outbox.plans);
  if (senses.move_status.stunned) {
    if (std::exchange(sleep.state, SleepState::State::stunned) != SleepState::State::stunned)
      runner.interrupt();
    suspend(index, own.stunned);
  } else {
    sleep.state = SleepState::State::awake;
    if (order == nullptr) {
      senses.elapsed = std::min<Tick>(tick_ - std::exchange(sleep.decided_at, tick_), UINT32_MAX);
    }
    const Choice& choice = runner.decide();
    const TargetMemory& target_memory = entities_.target_memory[index];
    set_decision(index, brain, *choice.label,
                 choice.names_target ? target_of(target_memory) : std::nullopt);
    adopt(index, choice);
    if (order != nullptr) {
      entities_.move_request[index].intent.stands_firm |= order->order.kind == OrderKind::hold;
      report_order(index, choice.verdict, outbox);
    }
  }
  if (!outbox.brain_events.list.empty() || sleep.is_faulty) pass_on_brain_events(index, outbox);
}

void World::suspend(std::size_t index, const Label& label) {
  if (entities_.decision[index].label.get() == &label) return;
  set_decision(index, *entities_.loaded_brain[index]->brain, label, std::nullopt);
  entities_.drop_move_request(index);
}

void World::adopt(std::size_t index, const Choice& choice) {
  TargetMemory& target_memory = entities_.target_memory[index];
  MoveRequest& request = entities_.move_request[index];
  const NodeId last_mover = std::exchange(entities_.senses[index].moved_by, choice.mover);
  request.intent = choice.intent;
  request.is_new = choice.is_new || choice.mover != last_mover;
  request.speed = entities_.speed[index].value_or(entities_.loaded_brain[index]->brain->speed);
  const bool is_located =
      target_memory.sees_target || (target_memory.has_target && entities_.order[index] != nullptr &&
                                    entities_.order[index]->has_target());
  const std::uint32_t last_target =
      std::exchange(request.target, is_located ? target_memory.index : kNobody);
  request.is_new |=
      choice.names_target && is_located && last_target != kNobody && last_target != request.target;
  target_memory.ignores_targets = choice.ignores_targets;
}

void World::set_decision(std::size_t index, const Brain& owner, const Label& label,
                         std::optional<EntityId> target) {
  Decision& decision = entities_.decision[index];
  if (decision.label.get() == &label && decision.target == target) return;
  decision = {{owner.shared_from_this(), &label}, target};
  entities_.dirty[index] = std::max(entities_.dirty[index], Dirty::decided);
}

void World::pass_on_brain_events(std::size_t index, Outbox& outbox) {
  const EntityId id = entities_.id[index];
  const Cell cell = motion_.cells()[index];
  const TargetMemory& target_memory = entities_.target_memory[index];
  const bool was_faulty = std::exchange(entities_.sleep[index].is_faulty, false);
  bool has_called = false;
  for (const BrainEvent& brain_event : outbox.brain_events.list) {
    if (brain_event.what == BrainEvent::What::forgot) {
      entities_.forget_target(index);
    } else if (brain_event.what == BrainEvent::What::called && std::exchange(has_called, true)) {
      outbox.calls.back().radius = std::max(outbox.calls.back().radius, brain_event.radius);
    } else if (brain_event.what == BrainEvent::What::called) {
      outbox.calls.push_back(
          {id, entities_.faction[index], cell, brain_event.radius, target_memory});
      outbox.events.push_back({id, EventKind::called_allies, cell, "", target_of(target_memory)});
    } else if (brain_event.what == BrainEvent::What::looped) {
      entities_.sleep[index].is_faulty = true;
      if (was_faulty) continue;
      outbox.events.push_back(
          {id, EventKind::brain_fault, cell,
           fmt::format("over {} transitions in one tick, at the state {} on line {}",
                       kMaxTransitions, quote(brain_event.node->detail), brain_event.node->line)});
    } else {
      static_assert(static_cast<int>(BrainEvent::What::halted) ==
                    static_cast<int>(EventKind::act_halted));
      const bool is_aimed = brain_event.what == BrainEvent::What::started ||
                            brain_event.what == BrainEvent::What::succeeded;
      outbox.events.push_back({id, static_cast<EventKind>(brain_event.what), cell,
                               brain_event.node->as<Action>().label(Verdict::running).action,
                               is_aimed ? target_of(target_memory) : std::nullopt});
    }
  }
  outbox.brain_events.list.clear();
}

void World::report_order(std::size_t index, Verdict verdict, Outbox& outbox) {
  StandingOrder& order = *entities_.order[index];
  const bool is_over =
      order.has_target() ? !entities_.target_memory[index].has_target : verdict != Verdict::running;
  if (!is_over || std::exchange(order.is_reported, true)) return;
  const bool failed = !order.has_target() && verdict == Verdict::failure;
  outbox.events.push_back({entities_.id[index],
                           failed ? EventKind::order_failed : EventKind::order_done,
                           motion_.cells()[index]});
}

// Between ticks.
void World::halt_actions(std::size_t index, const Brain& brain, Memory memory, bool leaves_states) {
  const Surroundings around = surroundings();
  Senses& senses = entities_.senses[index];
  senses.move_status = motion_.move_status(index);
  Outbox outbox;
  BrainRunner runner(brain, {around, senses, memory, entities_.random[index]}, outbox.brain_events,
                     outbox.plans);
  leaves_states ? runner.stop() : runner.interrupt();
  pass_on_brain_events(index, outbox);
  const std::size_t events = outbox.events.size();
  collect(outbox);
  note_backlog(events);
}

void World::collect(Outbox& outbox) {
  plans_.absorb(outbox.plans);
  std::ranges::move(outbox.events, std::back_inserter(events_));
  std::copy_n(outbox.calls.begin(), std::min(outbox.calls.size(), kMaxCalls - calls_.size()),
              std::back_inserter(calls_));
  outbox.events.clear();
  outbox.calls.clear();
}

}  // namespace prowl
