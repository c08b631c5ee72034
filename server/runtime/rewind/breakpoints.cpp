#include "runtime/rewind/breakpoints.h"

#include <algorithm>

#include "base/text.h"
#include "brain/explain/retrace.h"

namespace prowl {
namespace {

using On = Breakpoint::On;

bool is_on_nodes(const Breakpoint& breakpoint) {
  return breakpoint.on == On::node || breakpoint.on == On::state;
}

/// Several machines of one brain may have a state of the same name.
std::vector<NodeId> nodes_of(const Breakpoint& breakpoint, const Brain& brain) {
  std::vector<NodeId> nodes;
  for (const Behavior& node : std::span(brain.nodes).subspan(kRootNode)) {
    const bool is_named = node.kind == Kind::state && node.detail == breakpoint.name;
    if (breakpoint.on == On::node ? node.id == breakpoint.node : is_named) nodes.push_back(node.id);
  }
  return nodes;
}

Status check_breakpoint(const Breakpoint& breakpoint, const World& world) {
  if (!breakpoint.name.empty())
    PROWL_TRY(check_name(breakpoint.name).at(breakpoint.on == On::act ? "act" : "state"));
  if (breakpoint.brain.empty()) {
    return is_on_nodes(breakpoint) ? invalid("brain: a node or a state needs its brain's name")
                                   : Status();
  }
  const auto brain = PROWL_TRY(world.brain(breakpoint.brain));
  if (!is_on_nodes(breakpoint) || !nodes_of(breakpoint, *brain).empty()) return {};
  if (breakpoint.on == On::state)
    return invalid("state: {} has none named {}", quote(brain->name), quote(breakpoint.name));
  return invalid("node: {} is not from 1 to {}, the nodes of {}", breakpoint.node,
                 brain->nodes.size() - 1, quote(brain->name));
}

std::optional<EntityId> find_event_of(const Breakpoint& breakpoint, const World& world,
                                      const Frame& frame) {
  const EventKind kind = breakpoint.on == On::act ? EventKind::act_started : EventKind::stuck;
  for (const Event& event : frame.events) {
    if (event.kind != kind || breakpoint.entity.value_or(event.id) != event.id) continue;
    if (!breakpoint.name.empty() && event.name != breakpoint.name) continue;
    const Brain* brain = world.brain_of(event.id);
    if (breakpoint.brain.empty() || (brain != nullptr && brain->name == breakpoint.brain))
      return event.id;
  }
  return std::nullopt;
}

}  // namespace

Status Breakpoints::set(std::vector<Breakpoint> breakpoints, const World& world) {
  PROWL_TRY(check_count(breakpoints.size(), kMaxBreakpoints).at("breakpoints"));
  for (std::size_t i = 0; i < breakpoints.size(); ++i)
    PROWL_TRY(check_breakpoint(breakpoints[i], world).at(fmt::format("breakpoints[{}]", i)));
  watches_.clear();
  for (Breakpoint& breakpoint : breakpoints) {
    Watch& watch = watches_.emplace_back(Watch{std::move(breakpoint)});
    // Those who are there already have not just come.
    if (is_on_nodes(watch.breakpoint)) find_newcomer(watch, world);
  }
  return {};
}

void Breakpoints::note_reload(const std::string& brain) {
  std::erase_if(watches_, [&](const Watch& watch) {
    return watch.breakpoint.on == On::node && watch.breakpoint.brain == brain;
  });
  for (Watch& watch : watches_) {
    if (watch.breakpoint.brain == brain) watch.inside.clear();
  }
}

bool Breakpoints::check(const World& world, const Frame& frame) {
  hit_.reset();
  for (Watch& watch : watches_) {
    const std::optional<EntityId> entity = is_on_nodes(watch.breakpoint)
                                               ? find_newcomer(watch, world)
                                               : find_event_of(watch.breakpoint, world, frame);
    if (entity && !hit_) hit_ = {watch.breakpoint, *entity, frame.tick};
  }
  return hit_.has_value();
}

// A node can begin and end within a tick, so the NPC's memory after it would not be enough.
std::optional<EntityId> Breakpoints::find_newcomer(Watch& watch, const World& world) {
  const std::shared_ptr<const Brain> brain = *world.brain(watch.breakpoint.brain);
  const std::vector<NodeId> nodes = nodes_of(watch.breakpoint, *brain);
  const std::unordered_set<EntityId> before = std::exchange(watch.inside, {});
  std::optional<EntityId> newcomer;
  world.for_each_retrace(*brain, watch.breakpoint.entity, false,
                         [&](EntityId id, const Retrace& run) {
                           for (const NodeId node : nodes) {
                             if (!run.has_reached(node)) continue;
                             watch.inside.insert(id);
                             if (!newcomer && (run.has_begun(node) || !before.contains(id)))
                               newcomer = id;
                           }
                         });
  return newcomer;
}

std::vector<Breakpoint> Breakpoints::all() const {
  std::vector<Breakpoint> breakpoints;
  breakpoints.reserve(watches_.size());
  for (const Watch& watch : watches_) breakpoints.push_back(watch.breakpoint);
  return breakpoints;
}

}  // namespace prowl
