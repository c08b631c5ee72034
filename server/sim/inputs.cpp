// What a world does with the inputs that arrive between its ticks.
#include <deque>
#include <set>

#include "base/text.h"
#include "sim/world.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxEvictionCells = 4'096;

Status check_standing_room(const Grid& grid, Cell cell) {
  PROWL_TRY(check_inside(grid.bounds(), cell));
  if (grid.is_open(cell)) return {};
  return failure(Code::failed_precondition, "{} is blocked by {}", cell,
                 quote(grid.terrain(cell).name));
}

Status check_map_use(const Grid& grid, const MapUse& use) {
  if (use.cell) return check_inside(grid.bounds(), *use.cell);
  const auto direction = grid.topology().direction_of(*use.heading);
  if (direction && grid.directions().has(*direction)) return {};
  return invalid("no step goes {} on this world's grid", name_of(*use.heading, kHeadingNames));
}

/// The nearest cell that is free after an edit, of those that could be walked to before it.
std::optional<Cell> nearest_refuge(const Grid& before, const Grid& after,
                                   const Occupancy& occupancy, Cell from) {
  std::set<Cell> seen = {from};
  for (std::deque<Cell> pending = {from}; !pending.empty(); pending.pop_front()) {
    const Cell cell = pending.front();
    if (after.is_open(cell) && occupancy.is_free(cell)) return cell;
    if (seen.size() > kMaxEvictionCells) continue;
    for (const Directions kind : {before.topology().edges(), before.topology().corners()}) {
      for (const Direction direction : kind) {
        const Cell next = before.neighbor(cell, direction);
        if (before.moves(cell).has(direction) && seen.insert(next).second) pending.push_back(next);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Status World::load_brain(const std::shared_ptr<const Brain>& brain) {
  for (const MapUse& use : brain->map_uses) PROWL_TRY(check_map_use(*grid_, use).at(use.place));
  if (brains_.size() == kMaxBrains && !brains_.contains(brain->name)) {
    return failure(Code::resource_exhausted, "the world is at its limit of {} brains", kMaxBrains);
  }
  const std::shared_ptr<const Brain> replaced = std::exchange(brains_[brain->name], brain);
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    if (entities_.brain[i] == replaced) give_brain(i, brain);
  }
  return {};
}

Status World::apply(const Input& input) {
  return std::visit([this](const auto& kind) { return this->handle(kind); }, input);
}

// Several NPCs may name the same place, and gather round it.
Result<Spawn> World::resolve_places(Spawn spawn) const {
  if (!spawn.route_place.empty()) {
    if (!spawn.route.empty()) return invalid("route_place: give this or `route`, not both");
    spawn.route = PROWL_TRY(find_place(*places_, spawn.route_place).at("route"))->points;
  }
  if (!spawn.place.empty()) {
    spawn.cell = PROWL_TRY(find_place(*places_, spawn.place))->points.front();
    if (spawn.kind == EntityKind::npc) {
      spawn.cell = nearest_refuge(*grid_, *grid_, occupancy_, spawn.cell).value_or(spawn.cell);
    }
  }
  return spawn;
}

Status World::check_spawn(const Spawn& spawn) const {
  if (entities_.find(spawn.id)) {
    return failure(Code::already_exists, "id: entity {} already exists", number(spawn.id));
  }
  if (entities_.size() >= settings_.max_entities) {
    return failure(Code::resource_exhausted, "the world is at its limit of {} (max_entities)",
                   settings_.max_entities);
  }
  PROWL_TRY(check_standing_room(*grid_, spawn.cell).at("cell"));
  if (spawn.kind == EntityKind::npc && !occupancy_.is_free(spawn.cell)) {
    return failure(Code::failed_precondition, "cell: {} is taken by another entity", spawn.cell);
  }
  if (spawn.kind == EntityKind::player && !spawn.brain.empty()) {
    return invalid("brain: a player has none; give it a route, or spawn an NPC");
  }
  if (spawn.speed) PROWL_TRY(check_range(*spawn.speed, kMinSpeed, kMaxSpeed).at("speed"));
  PROWL_TRY(check_count(spawn.route.size(), kMaxWaypoints).at("route"));
  for (const Cell cell : spawn.route) PROWL_TRY(check_inside(grid_->bounds(), cell).at("route"));
  return {};
}

Status World::handle(const Spawn& asked) {
  const Spawn spawn = PROWL_TRY(resolve_places(asked));
  PROWL_TRY(check_spawn(spawn));
  auto brain = spawn.route.empty() ? reported_player_ : scripted_player_;
  if (spawn.kind == EntityKind::npc) brain = PROWL_TRY(find_brain(spawn.brain));

  const std::size_t i = entities_.add(spawn.id);
  entities_.kind[i] = spawn.kind;
  entities_.cell[i] = entities_.home[i] = spawn.cell;
  entities_.speed[i] = spawn.speed;
  entities_.route[i] = spawn.route;
  entities_.random[i] = Random(settings_.seed, number(spawn.id));
  entities_.news[i].entered = true;
  give_brain(i, brain);
  occupancy_.take(spawn.cell);
  if (spawn.kind == EntityKind::player) ++player_count_;
  return {};
}

Status World::handle(const Remove& remove) {
  const std::size_t i = PROWL_TRY(find_entity(remove.id));
  if (entities_.kind[i] == EntityKind::player) --player_count_;
  occupancy_.release(entities_.cell[i]);
  entities_.remove(i);
  left_.push_back(remove.id);
  note_backlog(1);
  return {};
}

Status World::handle(const MovePlayer& move) {
  const std::size_t i = PROWL_TRY(find_entity(move.id));
  if (entities_.kind[i] != EntityKind::player) {
    return failure(Code::failed_precondition, "id: {} is an NPC, and only its brain moves it",
                   number(move.id));
  }
  PROWL_TRY(check_standing_room(*grid_, move.cell).at("cell"));
  if (move.cell == entities_.cell[i]) return {};
  place(i, move.cell, move.ticks);
  entities_.trip[i].reset();
  return {};
}

Status World::handle(const SetBrain& set) {
  const std::size_t i = PROWL_TRY(find_entity(set.id));
  if (entities_.kind[i] != EntityKind::npc) {
    return failure(Code::failed_precondition, "id: {} is a player, and has no brain",
                   number(set.id));
  }
  const auto brain = PROWL_TRY(find_brain(set.brain));
  if (brain != entities_.brain[i]) give_brain(i, brain);
  return {};
}

Status World::handle(const GridEdit& edit) {
  auto edited = std::make_shared<const Grid>(PROWL_TRY(grid_->edited(edit)));
  PROWL_TRY(evict_from_walls(*edited));
  grid_ = std::move(edited);
  edits_.push_back({grid_->revision(), edit});
  note_backlog(1 + edit.size());
  return {};
}

Status World::handle(const Malformed& malformed) { return invalid("{}", malformed.message); }

// A player that the game moves stays where the game put it.
Status World::evict_from_walls(const Grid& edited) {
  std::vector<std::pair<std::size_t, Cell>> evictions;
  Occupancy claimed = occupancy_;
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    const Cell cell = entities_.cell[i];
    if (edited.is_open(cell) || entities_.brain[i] == reported_player_) continue;
    const auto refuge = nearest_refuge(*grid_, edited, claimed, cell);
    if (!refuge) {
      return failure(Code::failed_precondition,
                     "the edit would bury entity {} at {} with no free cell near; remove it first",
                     number(entities_.id[i]), cell);
    }
    claimed.take(*refuge);
    evictions.emplace_back(i, *refuge);
  }
  for (const auto& [i, refuge] : evictions) {
    place(i, refuge, 0);
    entities_.trip[i].reset();
    entities_.ready_at[i] = moment_of(tick_ + 2);  // the next frame shows it put there, and no step
  }
  return {};
}

void World::note_backlog(std::size_t items) {
  backlog_ += items;
  if (backlog_ <= kMaxBacklog) return;
  edits_.clear();
  left_.clear();
}

void World::give_brain(std::size_t index, const std::shared_ptr<const Brain>& brain) {
  entities_.brain[index] = brain;
  entities_.memory[index].assign(brain->slots, 0);
  entities_.decision[index] = {{brain, &brain->undecided}, std::nullopt};
  entities_.news[index].decided = true;
}

Result<std::size_t> World::find_entity(EntityId id) const {
  if (const auto index = entities_.find(id)) return *index;
  return failure(Code::not_found, "id: there is no entity {}", number(id));
}

Result<std::shared_ptr<const Brain>> World::find_brain(const std::string& name) const {
  if (name.empty()) return invalid("brain: an NPC needs one");
  const auto found = brains_.find(name);
  if (found != brains_.end()) return found->second;
  return failure(Code::not_found, "brain: the world has none named {}; load it first", quote(name));
}

}  // namespace prowl
