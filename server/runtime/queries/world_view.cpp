#include "runtime/queries/world_view.h"

#include <algorithm>

#include "runtime/interest/seen_cells.h"
#include "runtime/queries/world_layers.h"

namespace prowl {
namespace {

/// Each view copies these, so past this many a fresh copy of all is cheaper.
constexpr std::size_t kMaxChanges = 512;

template <class... Kinds>
bool is_any_of(const Input& input) {
  return (std::holds_alternative<Kinds>(input) || ...);
}

std::shared_ptr<const std::map<EntityId, Mover>> passes_in(const World& world) {
  return std::make_shared<const std::map<EntityId, Mover>>(world.passes_of_players());
}

}  // namespace

WorldView::WorldView(const World& world, std::shared_ptr<WorldLayers> layers)
    : grid_(world.grid()),
      layers_(std::move(layers)),
      places_(world.places()),
      places_version_(world.places_version()),
      passes_(passes_in(world)) {
  auto positions = std::make_shared<Positions>();
  positions->ids = world.ids();
  positions->cells = world.cells();
  positions->sizes = world.sizes();
  positions->hidden.assign(world.hidden().begin(), world.hidden().end());
  positions_ = std::move(positions);
}

Result<Path> WorldView::find_path(Pathfinder& pathfinder, const PathQuery& query) const {
  return layers_->find_path(pathfinder, grid_, query);
}

Result<Cell> WorldView::cell_of(EntityId id) const {
  const std::optional<Footprint> body = find(id);
  const auto is_seen = [&] {
    const std::optional<Footprint> own = find(sight_->entity);
    if (!own || (id != sight_->entity && is_hidden(id))) return false;
    return SeenCells::of(*grid_, {sight_->entity, sight_->radius, sight_}, own->anchor)
        .sees(body->anchor, body->size);
  };
  if (body && (!sight_ || is_seen())) return body->anchor;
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

Mover WorldView::with_own_passes(Mover mover) const {
  if (!sight_ || !mover.tags.empty() || !mover.faction.empty()) return mover;
  if (const auto own = passes_->find(sight_->entity); own != passes_->end()) {
    mover.tags = own->second.tags;
    mover.faction = own->second.faction;
  }
  return mover;
}

std::optional<Footprint> WorldView::find(EntityId id) const {
  if (const auto change = changes_.find(id); change != changes_.end()) return change->second;
  const Positions& all = *positions_;
  std::call_once(all.sorting, [&all] {
    all.indices.reserve(all.ids.size());
    for (std::uint32_t i = 0; i < all.ids.size(); ++i) all.indices.emplace_back(all.ids[i], i);
    std::ranges::sort(all.indices);
  });
  const auto found = std::ranges::lower_bound(all.indices, std::pair(id, 0U));
  if (found == all.indices.end() || found->first != id) return std::nullopt;
  return Footprint{all.cells[found->second], all.sizes[found->second]};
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
    changes[spawn->id] = {world.cells().back(), world.sizes().back()};
    if (spawn->kind == EntityKind::player) view_->passes_ = nullptr;
  } else if (const auto* remove = std::get_if<Remove>(&input)) {
    changes[remove->id] = std::nullopt;
  } else if (const auto* move = std::get_if<MovePlayer>(&input)) {
    const Result<BodyInfo> body = world.body_info(move->id);
    changes[move->id] = {body->cell, body->size};
  } else if (is_any_of<GridEdit>(input) && world.displacements() == displacements_) {
    view_->grid_ = world.grid();
    if (!std::get<GridEdit>(input).links.empty()) view_->passes_ = nullptr;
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
  if (view_->passes_ == nullptr) view_->passes_ = passes_in(world);
  return std::make_shared<const WorldView>(*view_);
}

}  // namespace prowl
