#include "runtime/queries/world_view.h"

#include <algorithm>

#include "runtime/interest/seen_cells.h"
#include "runtime/queries/world_layers.h"
#include "sim/spatial/plane.h"

namespace prowl {
namespace {

/// Each view copies these, so past this many a fresh copy of all is cheaper.
constexpr std::size_t kMaxChanges = 512;

template <class... Kinds>
bool is_any_of(const Input& input) {
  return (std::holds_alternative<Kinds>(input) || ...);
}

}  // namespace

WorldView::WorldView(const World& world, std::shared_ptr<WorldLayers> layers)
    : grid_(world.grid()),
      layers_(std::move(layers)),
      places_(world.places()),
      places_version_(world.places_version()) {
  auto positions = std::make_shared<Positions>();
  positions->ids = world.ids();
  positions->cells = world.cells();
  positions->hidden.assign(world.hidden().begin(), world.hidden().end());
  positions_ = std::move(positions);
}

Result<Path> WorldView::find_path(Pathfinder& pathfinder, const PathQuery& query) const {
  return layers_->find_path(pathfinder, grid_, query);
}

Result<Cell> WorldView::cell_of(EntityId id) const {
  const std::optional<Cell> cell = find(id);
  const auto is_seen = [&] {
    if (id != sight_->entity && is_hidden(id)) return false;
    const Around around{sight_->entity, sight_->radius, sight_};
    return SeenCells::of(*grid_, around, find(around.id)).sees(*cell);
  };
  if (cell && (!sight_ || is_seen())) return *cell;
  return failure(Code::not_found, "there is no entity {}", number(id));
}

bool WorldView::is_hidden(EntityId id) const {
  return std::ranges::binary_search(positions_->hidden, id);
}

WorldView WorldView::seen_with(const PlayerSight& sight) const {
  WorldView view = *this;
  view.sight_ = sight;
  return view;
}

std::optional<Cell> WorldView::find(EntityId id) const {
  if (const auto change = changes_.find(id); change != changes_.end()) return change->second;
  const Positions& all = *positions_;
  std::call_once(all.sorting, [&all] {
    all.sorted.reserve(all.ids.size());
    for (std::size_t i = 0; i < all.ids.size(); ++i) {
      all.sorted.emplace_back(all.ids[i], all.cells[i]);
    }
    std::ranges::sort(all.sorted);
  });
  const auto found =
      std::ranges::lower_bound(all.sorted, id, {}, &std::pair<EntityId, Cell>::first);
  if (found != all.sorted.end() && found->first == id) return found->second;
  return std::nullopt;
}

void ViewKeeper::note(const Input& input, const World& world) {
  if (!view_ || is_any_of<SetBrain, SetVariables, SetHealth, Hit, Noise, Signal, FinishAct, Order,
                          Afflict, Hazard, ChangeThreat, SetWorldVariables>(input)) {
    return;
  }
  auto& changes = view_->changes_;
  const auto* spawn = std::get_if<Spawn>(&input);
  if (spawn != nullptr && world.ids().back() == spawn->id &&
      spawn->hidden == view_->is_hidden(spawn->id)) {
    changes[spawn->id] = world.cells().back();
  } else if (const auto* remove = std::get_if<Remove>(&input)) {
    changes[remove->id] = std::nullopt;
  } else if (const auto* move = std::get_if<MovePlayer>(&input)) {
    changes[move->id] = move->position ? cell_under(*move->position) : move->cell;
  } else if (is_any_of<GridEdit>(input) && world.displacements() == displacements_) {
    view_->grid_ = world.grid();
    layers_->note_grid(world.grid());
  } else {
    return note_upheaval();
  }
  if (changes.size() > kMaxChanges) note_upheaval();
}

std::shared_ptr<const WorldView> ViewKeeper::view(const World& world) {
  if (!view_) {
    layers_->note_grid(world.grid());
    view_.emplace(world, layers_);
    displacements_ = world.displacements();
  }
  return std::make_shared<const WorldView>(*view_);
}

}  // namespace prowl
