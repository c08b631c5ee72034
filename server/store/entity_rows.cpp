#include "store/entity_rows.h"

namespace prowl {
namespace {

void describe(Columns& io, Attention& attention) {
  io.group("attention.");
  io("target", attention.target);
  io("last_known", attention.last_known);
  io("known_at", attention.known_at);
  io("closest", attention.closest);
  io("index", attention.index);
  io("has_target", attention.has_target);
  io("has_last_known", attention.has_last_known);
  io("sees_target", attention.sees_target);
  io("ignores_targets", attention.ignores_targets);
}

void describe(Columns& io, Wakefulness& wakefulness) {
  io.group("wakefulness.");
  io("decided_at", wakefulness.decided_at);
  io("awake_until", wakefulness.awake_until);
  io("events", wakefulness.events);
  io("state", wakefulness.state);
  io("is_faulty", wakefulness.is_faulty);
}

void describe(Columns& io, Headway& headway) {
  io.group("headway.");
  io("progress", headway.progress);
  io("stuck", headway.stuck);
  io("cornered", headway.cornered);
  io("in_danger", headway.in_danger);
  io("stunned", headway.stunned);
  io("hopeless", headway.hopeless);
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
  describe(io, senses.headway);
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

void describe(Columns& io, Motive& motive) {
  io.group("motive.");
  io("movement", motive.intent.movement);
  io("heading", motive.intent.heading);
  io("stands_firm", motive.intent.stands_firm);
  io("near", motive.intent.near);
  io("far", motive.intent.far);
  io("goal", motive.intent.goal);
  io("is_new", motive.is_new);
  io("speed", motive.speed);
  describe_index(io, "target", motive.target);
  describe_threats(io, motive.threats);
}

void describe(Columns& io, Stride& stride) {
  io.group("stride.");
  io("from", stride.from);
  io("began", stride.began);
  io("ends", stride.ends);
  io("pace", stride.pace);
}

void describe(Columns& io, Effects& effects, Hindrance& hindrance) {
  io.group("effects.");
  io("stunned_until", effects.stunned_until);
  io("rooted_until", effects.rooted_until);
  io("slowed_until", effects.slowed_until);
  io("slow_factor", effects.slow_factor);
  hindrance.held = io.flag("held", hindrance.held);
  hindrance.slowed = io.flag("slowed", hindrance.slowed);
  hindrance.pending = io.flag("pending", hindrance.pending);
  hindrance.quiet = io.flag("quiet", hindrance.quiet);
}

void describe(Columns& io, News& news) {
  io.group("news.");
  io("move_ticks", news.move_ticks);
  news.added = io.flag("added", news.added);
  news.moved = io.flag("moved", news.moved);
  news.stopped = io.flag("stopped", news.stopped);
  news.displaced = io.flag("displaced", news.displaced);
  news.stuck = io.flag("stuck", news.stuck);
  news.cornered = io.flag("cornered", news.cornered);
}

void describe(Columns& io, Errand& errand) {
  io.group("errand.");
  io("goal", errand.goal);
  io("line_start", errand.line_start);
  io("movement", errand.movement);
  io("has_trip", errand.has_trip);
  io("is_fresh", errand.is_fresh);
}

void describe(Columns& io, Jostle& jostle) {
  io.group("jostle.");
  io("claim", jostle.claim);
  io("waited", jostle.waited);
  io("setback", jostle.setback);
  io("detour", jostle.detour);
  io("detour_goal", jostle.detour_goal);
  io("wishes", jostle.wishes.bits);
  io("first_wish", jostle.first_wish);
}

}  // namespace

void describe(Columns& io, SavedEntity& entity) {
  io("id", entity.id);
  io("brain", entity.brain);
  io("novelty", entity.novelty);
  io("speed", entity.speed);
  io("faction", entity.own_faction);
  io("health", entity.health);
  io("random", entity.random);
  io("decision", entity.decision);
  describe(io, entity.attention);
  describe(io, entity.wakefulness);
  describe(io, entity.senses);
  describe(io, entity.motive);
}

void describe(Columns& io, OfEntity<Grudges::Grudge>& grudge) {
  io("index", grudge.index);
  io("attacker", grudge.value.attacker);
  io("threat", grudge.value.threat);
}

void describe(Columns& io, AllyCall& call) {
  io("caller", call.caller);
  io("faction", call.faction);
  io("cell", call.cell);
  io("radius", call.radius);
  describe(io, call.about);
}

void describe(Columns& io, Journal::Entry& entry) {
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
  describe(io, body.stride);
  describe(io, body.effects, body.hindrance);
  describe(io, body.headway);
  describe(io, body.news);
  describe(io, body.errand);
  describe(io, body.jostle);
}

void describe(Columns& io, Glider& glider) {
  io("busy_until", glider.busy_until);
  io("previous", glider.previous);
  io("radius", glider.radius);
  io("turn", glider.turn);
  io("stint", glider.stint);
  io("stands_out_stint", glider.stands_out_stint);
  io("held_for", glider.held_for);
  io("slips_for", glider.slips_for);
  Beacon& aim = glider.aim;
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

void describe(Columns& io, Dodging::Wariness& wary) {
  io("dodges", wary.dodges);
  io("bound_for", wary.bound_for);
  io("pace", wary.pace);
  io("goal_distance", wary.goal_distance);
  io("alarmed_until", wary.alarmed_until);
  io("may_stand_until", wary.may_stand_until);
  io("waypoint", wary.waypoint);
  io("searches_at", wary.searches_at);
  const bool has_barrier = io.flag("barrier?", wary.barrier.has_value());
  Dodging::Barrier barrier = wary.barrier.value_or(Dodging::Barrier{});
  io.group("barrier.");
  io("at", barrier.at);
  io("rejoin", barrier.rejoin);
  io("holds_until", barrier.holds_until);
  if (has_barrier) wary.barrier = barrier;
}

void describe(Columns& io, Trip& trip) {
  io("kind", trip.kind);
  io("goal", trip.goal);
  io("start", trip.start);
  io("revision", trip.revision);
  io("wait", trip.wait);
  io("is_dated", trip.is_dated);
  io("patience", trip.patience);
  io("cost_per_cell", trip.cost_per_cell);
}

void describe(Columns& io, OfEntity<Corners::Corner>& corner) {
  io("index", corner.index);
  describe_index(io, "threat", corner.value.threat);
  describe_threats(io, corner.value.others);
  io("cell", corner.value.cell);
  io("distance", corner.value.distance);
  io("manner", corner.value.manner);
}

void describe(Columns& io, Wing& wing) {
  io("member", wing.member);
  io("leader", wing.leader);
}

}  // namespace prowl
