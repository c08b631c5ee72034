#include "sim/knowledge/world_knowledge.h"

#include "grid/sight.h"
#include "sim/knowledge/enclosure.h"
#include "sim/navigation/reach.h"
#include "sim/perception/perception.h"
#include "sim/spatial/plane.h"

namespace prowl {

int KnownWorld::distance(std::size_t from, std::size_t to) const {
  const std::vector<Cell>& cells = motion.cells();
  return steps_apart(grid, {cells[from], entities.body_size[from]},
                     {cells[to], entities.body_size[to]});
}

bool KnownWorld::can_get_to(std::size_t index, Cell cell, bool or_beside) const {
  const MoverGrid& ground = motion.ground(index);
  const Cell from = motion.cells()[index];
  if (!rooms.allow(ground, from, cell, or_beside)) return false;
  if (or_beside) return can_get_beside(ground, from, {cell});
  const Regions* regions = ground.regions();
  const Cell origin = grid.bounds().origin;
  return ground.fits(cell) &&
         (regions == nullptr || regions->of(cell - origin) == regions->of(from - origin));
}

std::uint32_t KnownWorld::slots_of(const Reference& claim) const {
  if (claim.to == Reference::To::place) {
    const std::uint32_t index = places.find(claim);
    return index == kNobody ? 0 : places.slots(index);
  }
  if (claim.to == Reference::To::cell) return 1;
  const auto index = entities.find(EntityId{claim.key}, claim.generation);
  return index ? slots_of_entity(*index) : 0;
}

std::uint32_t KnownWorld::slots_of_entity(std::size_t index) const {
  const EntityTraits* traits = entities.traits.find(index);
  return traits == nullptr ? 1 : traits->slots;
}

std::uint32_t WorldKnowledge::find(const Reference& reference, const Scope& scope) const {
  if (reference.to == Reference::To::place) {
    scope.outlook.rests_on_world = true;
    return world_.places.find(reference);
  }
  if (!reference.is_to_entity()) return kNobody;
  const Entities& entities = world_.entities;
  const EntityId id{reference.key};
  const auto is_meant = [&](std::size_t index) {
    return reference.to == Reference::To::id || entities.generation[index] == reference.generation;
  };
  // A brain mostly reads the same few again.
  for (const std::uint32_t index : scope.outlook.watched) {
    if (index != kNobody && entities.id[index] == id) return is_meant(index) ? index : kNobody;
  }
  const auto index = entities.find(id);
  if (!index && reference.to == Reference::To::id) scope.outlook.rests_on_arrivals = true;
  if (!index || !is_meant(*index)) return kNobody;
  scope.outlook.watch(*index);
  return *index;
}

Reference WorldKnowledge::refer_to(Type type, std::uint32_t index) const {
  if (type == Type::place) return world_.places.reference(index);
  return {number(world_.entities.id[index]), world_.entities.generation[index],
          Reference::To::entity};
}

std::uint32_t WorldKnowledge::own_target(const Scope& scope) const {
  return find(reference_to_target(world_.entities.target_memory[scope.self]), scope);
}

std::uint32_t WorldKnowledge::opponent_of(std::uint32_t index, Opponent Combat::* which,
                                          const Scope& scope) const {
  const Combat* combat = world_.entities.combat[index].get();
  if (combat == nullptr) return kNobody;
  const Opponent& opponent = combat->*which;
  if (!opponent.is(opponent.id, opponent.generation, world_.tick)) return kNobody;
  scope.outlook.end_within(std::min<Tick>(opponent.until - world_.tick, Outlook::kLong - 1) + 1);
  return find({number(opponent.id), opponent.generation, Reference::To::entity}, scope);
}

std::uint32_t WorldKnowledge::target_of(std::uint32_t index, const Scope& scope) const {
  if (world_.entities.kind[index] != EntityKind::npc)
    return opponent_of(index, &Combat::victim, scope);
  scope.outlook.end_within(1);
  if (world_.targets != nullptr) return find(world_.targets->of(index), scope);
  return find(reference_to_target(world_.entities.target_memory[index]), scope);
}

double WorldKnowledge::threat_of(std::uint32_t index, const Scope& scope) const {
  const Entities& entities = world_.entities;
  const ThreatTable* threats = entities.threats(scope.self);
  if (threats == nullptr) return 0;
  const std::uint32_t half_life = entities.perception(scope.self).threat_half_life;
  if (half_life > 0) scope.outlook.end_within(1);
  return threats->threat_of(entities.id[index], entities.generation[index]) *
         entities.combat[scope.self]->share_left(half_life, world_.tick);
}

bool WorldKnowledge::is_visible(Cell cell, int steps, const Scope& scope) const {
  const int sight = world_.entities.perception(scope.self).sight;
  return steps <= (sight == 0 ? kMaxSight : sight) && has_line_of_sight(scope.cell(), cell, scope);
}

bool WorldKnowledge::is_reachable(Cell cell, bool or_beside, const Scope& scope) const {
  scope.outlook.rests_on_cell = scope.outlook.rests_on_grid = true;
  // Its own layer, and so its regions, come into use in a later tick.
  const MoverGrid& ground = world_.motion.ground(scope.self);
  if (ground.steps() == nullptr) scope.outlook.end_within(1);
  return world_.can_get_to(scope.self, cell, or_beside);
}

bool WorldKnowledge::is_enclosed(std::uint32_t index, const Scope& scope) const {
  if (world_.entities.kind[index] != EntityKind::object) return false;
  scope.outlook.end_within(1);
  return is_shut_in(world_.grid, world_.motion, index, scope.self);
}

double WorldKnowledge::of_entity(std::uint32_t index, Attribute attribute, NameKey name,
                                 const Scope& scope) const {
  const Entities& entities = world_.entities;
  const Cell cell = world_.motion.cells()[index];
  const EntityTraits* traits = entities.traits.find(index);
  if (index == scope.self) {
    scope.outlook.rests_on_cell |= attribute <= Attribute::reachable;
  } else {
    scope.outlook.watch(index);
  }
  switch (attribute) {
    case Attribute::cell: return from_cell(cell);
    case Attribute::distance:
      scope.outlook.rests_on_cell = true;
      return world_.distance(scope.self, index);
    case Attribute::visible: {
      scope.outlook.rests_on_cell = true;
      const int steps = world_.distance(scope.self, index);
      return truth(!is_hidden_from(entities, entities.perception(scope.self), index, steps) &&
                   is_visible(cell, steps, scope));
    }
    case Attribute::in_sight: return truth(has_line_of_sight(scope.cell(), cell, scope));
    case Attribute::in_reach:
      scope.outlook.rests_on_cell = scope.outlook.rests_on_grid = true;
      if (!world_.motion.goes_by_cells(scope.self, index)) scope.outlook.end_within(1);
      return truth(index == scope.self || world_.motion.can_reach(scope.self, index));
    case Attribute::reachable:
      return truth(is_reachable(cell, true, scope) && !is_enclosed(index, scope));
    case Attribute::enclosed: return truth(is_enclosed(index, scope));
    case Attribute::hidden: return truth(entities.is_hidden(index));
    case Attribute::ally: return truth(entities.faction[index] == entities.faction[scope.self]);
    case Attribute::size: return entities.body_size[index];
    case Attribute::slots: return world_.slots_of_entity(index);
    case Attribute::health: return entities.health[index];
    case Attribute::speed: return entities.speed_of(index);
    case Attribute::threat: return threat_of(index, scope);
    case Attribute::target: return target_of(index, scope);
    case Attribute::attacker: return opponent_of(index, &Combat::attacker, scope);
    case Attribute::has: return truth(traits != nullptr && traits->has(name));
    case Attribute::fact: return traits == nullptr ? 0 : traits->fact(name);
    default: return 1;
  }
}

double WorldKnowledge::of_place(std::uint32_t index, Attribute attribute, NameKey name,
                                const Scope& scope) const {
  const KnownPlaces& places = world_.places;
  const Cell cell = places[index].points.front();
  switch (attribute) {
    case Attribute::cell: return from_cell(cell);
    case Attribute::slots: return places.slots(index);
    case Attribute::has: return truth(std::ranges::binary_search(places.having(name), index));
    case Attribute::fact: return places.number(index, name);
    default: return of_cell(cell, attribute, name, scope);
  }
}

double WorldKnowledge::of_cell(Cell cell, Attribute attribute, NameKey name,
                               const Scope& scope) const {
  const Grid& grid = world_.grid;
  switch (attribute) {
    case Attribute::distance: return grid.steps_between(scope.cell(), cell);
    case Attribute::visible:
      return truth(is_visible(cell, grid.steps_between(scope.cell(), cell), scope));
    case Attribute::in_sight: return truth(has_line_of_sight(scope.cell(), cell, scope));
    case Attribute::reachable: return truth(is_reachable(cell, false, scope));
    case Attribute::x: return grid.levels().own(cell).cell.x;
    case Attribute::y: return grid.levels().own(cell).cell.y;
    case Attribute::z: return grid.levels().z_of(cell);
    case Attribute::in:
      scope.outlook.rests_on_world = true;
      return truth(world_.places.is_in(cell, name));
    case Attribute::on: {
      scope.outlook.rests_on_grid = true;
      const Terrain& terrain = grid.terrain(cell);
      return truth(name_key(terrain.name) == name ||
                   (!terrain.variant_of.empty() && name_key(terrain.variant_of) == name));
    }
    default: return 1;
  }
}

bool WorldKnowledge::has_line_of_sight(Cell from, Cell to, const Scope& scope) const {
  scope.outlook.rests_on_grid = true;
  const Grid& grid = world_.grid;
  return grid.bounds().contains(from) && grid.bounds().contains(to) &&
         grid.steps_between(from, to) <= kMaxSight && line_of_sight(grid, from, to);
}

bool WorldKnowledge::is_inside(Cell cell, std::uint32_t place, const Scope& /*scope*/) const {
  return std::ranges::any_of(world_.places[place].area,
                             [cell](const Rect& part) { return part.contains(cell); });
}

// A body can turn without moving.
bool WorldKnowledge::is_behind(Cell cell, std::uint32_t entity, const Scope& scope) const {
  scope.outlook.end_within(1);
  const Grid& grid = world_.grid;
  const Footprint body{world_.motion.cells()[entity], world_.entities.body_size[entity]};
  if (!grid.bounds().contains(cell) || !grid.levels().are_on_one(cell, body.anchor)) return false;
  const Cell way = between_middles(grid.topology(), body, {cell});
  return dot_on_lattice(grid.topology(), world_.motion.facing(entity), as_point(way)) < 0;
}

NameKey WorldKnowledge::key_of_word(std::size_t word, const Scope& scope) const {
  return name_key(world_.entities.loaded_brain[scope.self]->brain->words[word]);
}

const Place* WorldKnowledge::place(std::uint32_t index) const { return &world_.places[index]; }

Cell WorldKnowledge::nearest_place(NameKey name, const Scope& scope) const {
  scope.outlook.rests_on_world = true;
  std::pair best(true, INT32_MAX);  // whether it is cut off, and how far
  Cell nearest = kNowhere;
  for (const std::uint32_t index : world_.places.having(name)) {
    const Place& place = world_.places[index];
    const Cell cell = place.points.front();
    const int steps = world_.grid.steps_between(scope.cell(), cell);
    if (std::pair(false, steps) >= best || name_key(place.name) != name) continue;
    const std::pair rank(!is_reachable(cell, true, scope), steps);
    if (rank >= best) continue;
    best = rank;
    nearest = cell;
  }
  return nearest;
}

HeldValue WorldKnowledge::world_variable(std::size_t index, const Scope& scope) const {
  scope.outlook.rests_on_world = true;
  return world_.entities.loaded_brain[scope.self]->world_values[index];
}

}  // namespace prowl
