#include "store/entity_rows.h"

namespace prowl {
namespace {

void describe(Columns& io, TargetMemory& target_memory) {
  io.group("attention.");
  io("target", target_memory.target);
  io("last_known", target_memory.last_known);
  io("known_at", target_memory.known_at);
  io("closest", target_memory.closest);
  io("index", target_memory.index);
  io("has_target", target_memory.has_target);
  io("has_last_known", target_memory.has_last_known);
  io("sees_target", target_memory.sees_target);
  io("ignores_targets", target_memory.ignores_targets);
}

void describe(Columns& io, SleepState& sleep) {
  io.group("wakefulness.");
  io("decided_at", sleep.decided_at);
  io("awake_until", sleep.awake_until);
  io("events", sleep.events);
  io("state", sleep.state);
  io("is_faulty", sleep.is_faulty);
}

void describe(Columns& io, MoveStatus& move_status) {
  io.group("headway.");
  io("progress", move_status.progress);
  io("stuck", move_status.stuck);
  io("cornered", move_status.cornered);
  io("in_danger", move_status.in_danger);
  io("stunned", move_status.stunned);
  io("hopeless", move_status.hopeless);
}

void describe(Columns& io, Senses& senses) {
  io.group("senses.");
  io("cell", senses.cell);
  io("home", senses.home);
  io("health", senses.health);
  io("last_known", senses.last_known);
  io("moved_by", senses.moved_by);
  io("enemies", senses.enemies);
  io("allies", senses.allies);
  io("events", senses.events);
  io("elapsed", senses.elapsed);
  io.group("target.");
  io("exists", senses.target.exists);
  io("visible", senses.target.visible);
  io("in_reach", senses.target.in_reach);
  io("distance", senses.target.distance);
  io("unseen", senses.target.unseen);
  io("health", senses.target.health);
  describe(io, senses.move_status);
}

/// An index is stored from 1, and nobody as 0.
void describe_index(Columns& io, std::string_view name, std::uint32_t& index) {
  static_assert(kNobody + 1 == 0);
  std::uint32_t from_one = index + 1;
  io(name, from_one);
  index = from_one - 1;
}

void describe_threats(Columns& io, std::array<std::uint32_t, 3>& threats) {
  describe_index(io, "threats.0", threats[0]);
  describe_index(io, "threats.1", threats[1]);
  describe_index(io, "threats.2", threats[2]);
}

void describe(Columns& io, MoveRequest& request) {
  io.group("motive.");
  io("movement", request.intent.movement);
  io("heading", request.intent.heading);
  io("stands_firm", request.intent.stands_firm);
  io("near", request.intent.near);
  io("far", request.intent.far);
  io("goal", request.intent.goal);
  io("is_new", request.is_new);
  io("speed", request.speed);
  describe_index(io, "target", request.target);
  describe_threats(io, request.threats);
}

void describe(Columns& io, LastMove& last_move) {
  io.group("stride.");
  io("from", last_move.from);
  io("began", last_move.began);
  io("ends", last_move.ends);
  io("pace", last_move.pace);
}

void describe(Columns& io, Effects& effects, MoveFlags& move_flags) {
  io.group("effects.");
  io("stunned_until", effects.stunned_until);
  io("rooted_until", effects.rooted_until);
  io("slowed_until", effects.slowed_until);
  io("slow_factor", effects.slow_factor);
  move_flags.held = io.flag("held", move_flags.held);
  move_flags.slowed = io.flag("slowed", move_flags.slowed);
  move_flags.pending = io.flag("pending", move_flags.pending);
  move_flags.quiet = io.flag("quiet", move_flags.quiet);
}

void describe(Columns& io, BodyDirtyFlags& dirty) {
  io.group("news.");
  io("move_ticks", dirty.move_ticks);
  dirty.added = io.flag("added", dirty.added);
  dirty.moved = io.flag("moved", dirty.moved);
  dirty.stopped = io.flag("stopped", dirty.stopped);
  dirty.displaced = io.flag("displaced", dirty.displaced);
  dirty.stuck = io.flag("stuck", dirty.stuck);
  dirty.cornered = io.flag("cornered", dirty.cornered);
}

void describe(Columns& io, MoveGoal& move_goal) {
  io.group("errand.");
  io("goal", move_goal.goal);
  io("line_start", move_goal.line_start);
  io("movement", move_goal.movement);
  io("has_trip", move_goal.has_corridor);
  io("is_fresh", move_goal.is_fresh);
}

void describe(Columns& io, BlockedState& blocked_state) {
  io.group("jostle.");
  io("claim", blocked_state.claim);
  io("waited", blocked_state.waited);
  io("setback", blocked_state.setback);
  io("detour", blocked_state.detour);
  io("detour_goal", blocked_state.detour_goal);
  io("wishes", blocked_state.wishes.bits);
  io("first_wish", blocked_state.first_wish);
}

}  // namespace

void describe(Columns& io, SavedEntity& entity) {
  io("id", entity.id);
  io("brain", entity.brain);
  io("novelty", entity.dirty);
  io("speed", entity.speed);
  io("faction", entity.own_faction);
  io("health", entity.health);
  io("random", entity.random);
  io("decision", entity.decision);
  describe(io, entity.target_memory);
  describe(io, entity.sleep);
  describe(io, entity.senses);
  describe(io, entity.move_request);
}

void describe(Columns& io, OfEntity<ThreatTable::Entry>& entry) {
  io("index", entry.index);
  io("attacker", entry.value.attacker);
  io("threat", entry.value.threat);
}

void describe(Columns& io, AllyCall& call) {
  io("caller", call.caller);
  io("faction", call.faction);
  io("cell", call.cell);
  io("radius", call.radius);
  describe(io, call.about);
}

void describe(Columns& io, DecisionLog::Entry& entry) {
  io("id", entry.id);
  io("tick", entry.change.tick);
  io("decision", entry.change.decision);
}

void describe(Columns& io, Cell& cell) { io("cell", cell); }

void describe(Columns& io, SavedBody& body) {
  io("cell", body.cell);
  io("mover", body.mover);
  io("position", body.position);
  io("facing", body.facing);
  io("ready_at", body.ready_at);
  io("random", body.random);
  describe(io, body.last_move);
  describe(io, body.effects, body.move_flags);
  describe(io, body.move_status);
  describe(io, body.dirty);
  describe(io, body.move_goal);
  describe(io, body.blocked_state);
}

void describe(Columns& io, RoundBody& round_body) {
  io("busy_until", round_body.busy_until);
  io("previous", round_body.previous);
  io("radius", round_body.radius);
  io("turn", round_body.turn);
  io("stint", round_body.stint);
  io("stands_out_stint", round_body.stands_out_stint);
  io("held_for", round_body.held_for);
  io("slips_for", round_body.slips_for);
  SteerTarget& aim = round_body.aim;
  io.group("aim.");
  io("point", aim.point);
  io("beyond", aim.beyond);
  io("goal", aim.goal);
  io("movement", aim.movement);
  io("kind", aim.kind);
  io("in_doubt", aim.in_doubt);
  io("in_reach", aim.in_reach);
  io("brushes_walls", aim.brushes_walls);
}

void describe(Columns& io, Dodging::DodgeState& dodge_state) {
  io("dodges", dodge_state.dodges);
  io("bound_for", dodge_state.bound_for);
  io("pace", dodge_state.pace);
  io("goal_distance", dodge_state.goal_distance);
  io("alarmed_until", dodge_state.alarmed_until);
  io("may_stand_until", dodge_state.may_stand_until);
  io("waypoint", dodge_state.waypoint);
  io("searches_at", dodge_state.searches_at);
  const bool has_barrier = io.flag("barrier?", dodge_state.barrier.has_value());
  Dodging::Barrier barrier = dodge_state.barrier.value_or(Dodging::Barrier{});
  io.group("barrier.");
  io("at", barrier.at);
  io("rejoin", barrier.rejoin);
  io("holds_until", barrier.holds_until);
  if (has_barrier) dodge_state.barrier = barrier;
}

void describe(Columns& io, PathCorridor& corridor) {
  io("kind", corridor.kind);
  io("goal", corridor.goal);
  io("start", corridor.start);
  io("revision", corridor.revision);
  io("wait", corridor.wait);
  io("is_dated", corridor.is_dated);
  io("patience", corridor.patience);
  io("cost_per_cell", corridor.cost_per_cell);
}

void describe(Columns& io, OfEntity<Cornering::State>& state) {
  io("index", state.index);
  describe_index(io, "threat", state.value.threat);
  describe_threats(io, state.value.others);
  io("cell", state.value.cell);
  io("distance", state.value.distance);
  io("manner", state.value.manner);
}

void describe(Columns& io, Flanker& flanker) {
  io("member", flanker.member);
  io("leader", flanker.leader);
}

}  // namespace prowl
