#include "maps/import/import.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "maps/closed_edges.h"
#include "maps/import/doubts.h"
#include "maps/import/names.h"
#include "maps/import/places.h"
#include "maps/import/surface.h"
#include "maps/tiled/export_notes.h"
#include "maps/tiled/link_list.h"

namespace prowl::tiled {
namespace {

/// The effort of making a brush, in cells.
constexpr std::int64_t kBrushEffort = 256;
/// Different ones, where each flip of a tile counts.
constexpr std::size_t kMaxTilesOfALayer = 262'144;

const std::string* find_property(const Properties& properties, std::string_view name) {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? nullptr : &found->value;
}

Result<Diagonals> read_diagonals(const Properties& properties) {
  Diagonals diagonals;
  if (const std::string* rule = find_property(properties, kDiagonalProperty)) {
    diagonals.rule =
        PROWL_TRY(parse_enum<DiagonalRule>(*rule, kDiagonalRuleNames).at(kDiagonalProperty));
  }
  if (const std::string* cost = find_property(properties, kDiagonalCostProperty)) {
    diagonals.cost = PROWL_TRY(
        parse_number(*cost, Diagonals::kMinCost, Diagonals::kMaxCost).at(kDiagonalCostProperty));
  }
  return diagonals;
}

/// A tileset of markers starts with the one for "walkable", if it has more than one.
bool is_walkable_marker(TileRef tile) {
  return tile.tileset != nullptr && tile.id == 0 && !tile.tileset->has_one_tile &&
         plain_name(tile.tileset->name) == "collision";
}

/// Whether it says that it is a body of Excalibur's physics, whose shape is then that engine's.
bool is_actor(const Object& object) {
  return std::ranges::any_of(object.properties, [](const Property& property) {
    return plain_name(property.name) == "collisiontype";
  });
}

/// All that a tile or an object does to the map.
struct Stamp {
  Brush brush;  ///< For its picture.
  Brush wall;   ///< For its hitbox, if it has one.
  Imprint imprint;
  bool is_plain = false;  ///< Whether it only paints its own cell.
  MarkTally* tally = nullptr;
  std::vector<std::int64_t*> counts;
};

class Importer {
 public:
  Importer(const Model& model, Reading& reading)
      : model_(model),
        reading_(reading),
        rule_(reading.rule),
        effort_(reading.effort),
        traits_(model, reading, map_),
        imprints_(model, rule_, effort_),
        doubts_(model, rule_) {
    for (const TermCondition& each : rule_.conditions) brush_effort_ += std::ssize(each.tiles);
  }

  Result<Map> run() && {
    GridSpec& grid = map_.grid;
    grid.bounds = model_.bounds;
    grid.topology = model_.layout.topology();
    grid.diagonals = PROWL_TRY(read_diagonals(model_.properties).at(model_.file));
    if (const std::string* links = find_property(model_.properties, kLinksProperty)) {
      grid.links = PROWL_TRY(read_links(*links).at(kLinksProperty).at(model_.file));
    }
    map_.notes = PROWL_TRY(read_notes(model_.properties).at(model_.file));
    PROWL_TRY(read_listed_terrains().at(model_.file));
    for (const MapLayer& layer : model_.layers) {
      for (const Chunk& chunk : layer.chunks) {
        PROWL_TRY(effort_.spend(chunk.area.area()).at(model_.file));
      }
    }

    surface_.emplace(grid);
    std::vector<Traits> layers;
    for (const MapLayer& layer : model_.layers) {
      layers.push_back(traits_.of_layer(layer, layer.group ? layers[*layer.group] : Traits()));
      PROWL_TRY(paint_tiles(layer, layers.back()));
      if (holds_only_places(layer)) continue;
      for (const Object& object : layer.objects) {
        const Status painted = paint_object(object, layer, layers.back());
        if (!painted) return painted.error().at(model_.place_of(object.line));
      }
    }
    PROWL_TRY(finish().at(model_.file));
    PROWL_TRY(add_places(model_, reading_, map_));
    return std::move(map_);
  }

 private:
  Status read_listed_terrains() {
    for (const auto& tileset : model_.kept) {
      if (find_property(tileset->properties, kTerrainsProperty) == nullptr) continue;
      std::vector<Terrain> terrains;
      for (const auto& entry : tileset->tiles) {
        const Traits& traits = traits_.of_tile({tileset.get(), entry.first});
        if (traits.terrain.empty()) continue;
        const Ruling ruling = traits_.rule_on(traits, false);
        terrains.push_back(terrain_for(traits, ruling.blocks, ruling.automatic));
        if (const auto* name = find_property(entry.second.properties, kVariantProperty))
          terrains.back().variant_of = *name;
      }
      PROWL_TRY(check_terrains(terrains));
      PROWL_TRY(check_variants(terrains));
      map_.grid.terrains = std::move(terrains);
      terrains_are_listed_ = true;
      break;
    }
    return {};
  }

  /// `water` and `wall` are the standard ones, unless the map gives them a cost or says otherwise.
  static Terrain terrain_for(const Traits& traits, bool blocks, bool automatic) {
    const bool is_water = lower_case(traits.terrain) == "water";
    blocks |= automatic && traits.is_water_or_wall() && !traits.solid && !traits.cost;
    return {traits.terrain, traits.cost.value_or(1), blocks,
            traits.blocks_sight.value_or(blocks && !is_water)};
  }

  Result<Mark> mark_for(const Traits& traits, bool blocks, bool automatic) {
    Mark mark;
    if (blocks) mark.flags |= Mark::kBlocked;
    if (traits.terrain.empty()) {
      if (traits.blocks_sight.value_or(blocks)) mark.flags |= Mark::kOpaque;
      if (traits.cost) mark.cost = PROWL_TRY(surface_->add_cost(*traits.cost));
      return mark;
    }
    Terrain terrain = terrain_for(traits, blocks, automatic);
    const std::string lower = lower_case(terrain.name);
    if (!terrains_are_listed_ && (lower == "floor" || lower == "wall" || lower == "water")) {
      terrain.name = lower;
    }
    if (blocks && terrain.blocks_sight) mark.flags |= Mark::kOpaque;
    if (terrain.blocks_movement && !blocks) reasons_.add("terrain " + quote(terrain.name));
    mark.terrain = PROWL_TRY(surface_->add_terrain(std::move(terrain)));
    return mark;
  }

  /// Makes the brush for a picture, and notes why it closes any sides.
  Result<Brush> brush_for(const Suspect& thing, bool blocks) {
    const Traits& traits = thing.traits;
    const bool is_object = thing.object != nullptr;
    Brush brush;
    // A collision object that names its sides is a ledge or a gate, and can be stood on.
    if (!traits.why_sides.empty() && (thing.ruling.reads_sides || (blocks && is_object))) {
      const bool sealed = traits.no_entry == model_.layout.topology().edges();
      blocks = sealed || (blocks && !is_object);
      if (!blocks) brush = {{}, traits.no_entry, traits.no_exit};
      if (sealed || !traits.no_entry.empty() || !traits.no_exit.empty()) {
        reasons_.add(traits.why_sides);
      }
    }
    if (traits.walkable && thing.ruling.automatic && !blocks) {
      brush.opens = rule_.has(TermKind::bridges) ? Opens::everything : Opens::terrain;
    }
    brush.mark = PROWL_TRY(mark_for(traits, blocks, thing.ruling.automatic));
    return brush;
  }

  Result<Stamp> stamp_for(const Suspect& thing, std::uint32_t flips) {
    PROWL_TRY(effort_.spend(brush_effort_));
    const Traits& traits = thing.traits;
    const Ruling& ruling = thing.ruling;
    if (ruling.blocks) reasons_.add(ruling.why);
    Stamp stamp{.tally = doubts_.tally_for(thing)};
    Purpose purpose = traits.why_sides.empty() ? Purpose::ground : Purpose::sides;
    if (ruling.blocks || stamp.tally != nullptr) purpose = Purpose::blocking;
    if (ruling.by_shape) purpose = Purpose::blocking_by_shape;
    const bool shapes_ground =
        !traits.terrain.empty() || traits.cost || traits.blocks_sight || traits.walkable;
    if (thing.object == nullptr) {
      stamp.imprint = PROWL_TRY(imprints_.of_tile(thing.tile, flips, thing.layer, purpose));
    } else if (purpose != Purpose::ground || shapes_ground) {
      stamp.imprint = PROWL_TRY(imprints_.of_object(*thing.object, thing.layer, purpose));
    }

    // A ledge can be stood on, but its collision shape still blocks.
    const bool is_ledge = thing.object != nullptr && !traits.why_sides.empty();
    std::optional<Cover>& hitbox = stamp.imprint.hitbox;
    if (!hitbox && (ruling.by_shape || (is_ledge && ruling.blocks && traits.has_shape))) {
      hitbox = stamp.imprint.picture;
    }
    stamp.brush = PROWL_TRY(brush_for(thing, ruling.blocks && !hitbox));
    if (thing.object == nullptr) stamp.brush.mark.flags |= Mark::kTile;
    if (ruling.blocks && hitbox) {
      stamp.wall.mark.flags =
          Mark::kBlocked | (traits.blocks_sight.value_or(true) ? Mark::kOpaque : 0);
    }
    stamp.counts = doubts_.counts_for(thing, stamp.imprint);
    stamp.is_plain = !hitbox && !stamp.imprint.is_moved && stamp.tally == nullptr &&
                     stamp.counts.empty() && stamp.brush.opens == Opens::nothing;
    return stamp;
  }

  /// Visits the index and the cell of all that is on the map, once moved by `shift`.
  template <class Visit>
  void for_each_cell(const Cover& cover, Cell shift, Visit visit) const {
    for (const Rect& rect : cover.cells) {
      rect.for_each([&](Cell cell) {
        cell = cell + shift;
        if (model_.bounds.contains(cell)) visit(index_in(model_.bounds, cell), cell);
      });
    }
  }

  void paint(const Cover& cover, Cell shift, const Brush& brush) {
    for_each_cell(cover, shift, [&](std::size_t index, Cell cell) {
      if (brush.opens == Opens::terrain && surface_->is_blocked(index))
        doubts_.note_bridge_over_wall();
      surface_->paint(cell, brush);
    });
    if (cover.edges.empty() || !brush.closes()) return;
    covered_.resize(model_.bounds.area());
    const auto is_clear = [&](Cell cell) {
      return model_.bounds.contains(cell) && !covered_[index_in(model_.bounds, cell)];
    };
    for_each_cell(cover, shift, [&](std::size_t index, Cell) { covered_[index] = true; });
    for (const Edge& edge : cover.edges) {
      const Edge moved{edge.from + shift, edge.to + shift};
      if (is_clear(moved.from) && is_clear(moved.to)) surface_->paint(moved, brush);
    }
    for_each_cell(cover, shift, [&](std::size_t index, Cell) { covered_[index] = false; });
  }

  void paint(const Stamp& stamp, Cell shift) {
    const Imprint& imprint = stamp.imprint;
    paint(imprint.picture, shift, stamp.brush);
    if (stamp.wall.closes()) paint(*imprint.hitbox, shift, stamp.wall);
    for (std::int64_t* count : stamp.counts) ++*count;
    if (stamp.tally == nullptr) return;
    MarkTally& tally = *stamp.tally;
    const Cover& body = imprint.body();
    ++tally.things;
    if (body.cells.empty() && !body.edges.empty()) ++tally.lines;
    tally.cells.resize(model_.bounds.area());
    for_each_cell(body, shift, [&](std::size_t index, Cell) { tally.cells[index] = true; });
  }

  Result<Stamp> stamp_for_tile(std::uint32_t gid, const MapLayer& layer, const Traits& outer) {
    const TileRef tile = model_.tile_of(layer, gid);
    const Traits own = traits_.of_placed_tile(tile, gid);
    Traits traits = own.over(outer);
    Ruling ruling = traits_.rule_on(traits, true);
    bool is_spared = false;
    if (ruling.blocks && is_walkable_marker(tile)) {
      ruling = traits_.rule_on(own, false);
      is_spared = !ruling.blocks;
      if (is_spared) traits.solid.reset();
    }
    return stamp_for({layer, outer, traits, ruling, tile, gid & kTileBits, nullptr, is_spared},
                     gid & ~kTileBits);
  }

  Status paint_tiles(const MapLayer& layer, const Traits& traits) {
    std::map<std::uint32_t, Stamp> stamps;
    std::array<std::pair<std::uint32_t, const Stamp*>, 256>
        recent{};  // spares most cells the search
    const auto paint_tile = [&](std::uint32_t gid, Cell cell) -> Status {
      auto& [recent_gid, stamp] = recent[gid % recent.size()];
      if (std::exchange(recent_gid, gid) != gid) {
        auto entry = stamps.find(gid);
        if (entry == stamps.end()) {
          PROWL_TRY(check_count(stamps.size() + 1, kMaxTilesOfALayer).at("different tiles"));
          entry = stamps.emplace(gid, PROWL_TRY(stamp_for_tile(gid, layer, traits))).first;
        }
        stamp = &entry->second;
      }
      if (stamp->is_plain) {
        surface_->paint(cell, stamp->brush);
        return {};
      }
      // Its own cell is paid for already.
      const Imprint& imprint = stamp->imprint;
      PROWL_TRY(effort_.spend(std::max(imprint.picture.effort(), imprint.body().effort()) - 1));
      paint(*stamp, cell);
      return {};
    };
    const auto paint_chunk = [&](const Chunk& chunk) -> Status {
      const std::vector<std::uint32_t> gids = PROWL_TRY(unpack(chunk));
      auto next = gids.begin();
      for (std::int32_t y = 0; y < chunk.area.height; ++y) {
        for (std::int32_t x = 0; x < chunk.area.width; ++x, ++next) {
          if ((*next & kTileBits) != 0)
            PROWL_TRY(paint_tile(*next, chunk.area.origin + Cell{x, y}));
        }
      }
      return {};
    };
    for (const Chunk& chunk : layer.chunks) {
      const Status painted = paint_chunk(chunk);
      if (painted) continue;
      return painted.error().at(model_.place_of(chunk.line) + ": layer " + quote(layer.name));
    }
    return {};
  }

  Status paint_object(const Object& object, const MapLayer& layer, const Traits& outer) {
    const Traits own = traits_.of_object(object);
    if (object.form == Form::text) return {};
    // A marker on a collision layer is there to be found, and not to be in the way.
    const Traits traits = object.is_marker() ? own : own.over(outer);
    Ruling ruling = traits_.rule_on(traits, !is_actor(object));
    if (object.is_marker() && own.met == 0 && !own.solid) ruling.blocks = ruling.stated = false;
    paint(PROWL_TRY(stamp_for({layer, outer, traits, ruling, object.tile, 0, &object}, 0)), {});
    return {};
  }

  Status finish() {
    const bool empty_blocks = rule_.has(TermKind::empty);
    const bool has_several_reasons = reasons_.has_several();
    if (empty_blocks) reasons_.add("cells with no tile");
    map_.collision_rule = reasons_.text();
    PROWL_TRY(surface_->finish(empty_blocks));
    PROWL_TRY(check_spec(map_.grid));
    // These come first, so that no number of lesser warnings can crowd them out.
    std::vector<std::string> others = std::exchange(map_.warnings, {});
    if (!rule_.has(TermKind::none)) warn_of_open_cells();
    doubts_.warn(has_several_reasons, map_);
    for (const std::string& warning : model_.warnings) map_.warn(warning);
    for (std::string& warning : others) map_.warn(std::move(warning));
    return {};
  }

  void warn_of_open_cells() {
    const GridSpec& grid = map_.grid;
    std::int64_t blocked = 0;
    std::int64_t empty = 0;
    for (std::size_t i = 0; i < grid.cells.size(); ++i) {
      if (grid.terrains[grid.cells[i]].blocks_movement) {
        ++blocked;
      } else if (!surface_->has_tile(i)) {
        ++empty;
      }
    }
    if (blocked == grid.bounds.area()) map_.warn("every cell is blocked");
    if (blocked == 0 && grid.edges.empty()) {
      Listing layers;
      for (const MapLayer& layer : model_.layers) layers.add(quote(layer.path));
      map_.warn(
          "nothing is blocked; state a collision rule such as layer:NAME, where the layers are: " +
          layers.text());
    }
    if (empty > 0 && !model_.is_ldtk && !rule_.has(TermKind::usual)) {
      map_.warn(
          fmt::format("cells with no tile are open, and there are {}; to block them, add empty "
                      "to the collision rule, as in auto and empty",
                      empty));
    }
  }

  const Model& model_;
  Reading& reading_;
  const CollisionRule& rule_;
  Effort& effort_;
  Map map_;
  TraitReader traits_;
  Imprints imprints_;
  Doubts doubts_;
  std::optional<Surface> surface_;
  std::int64_t brush_effort_ = kBrushEffort;
  Listing reasons_;
  bool terrains_are_listed_ = false;
  std::vector<bool> covered_;  // by the cover in hand
};

}  // namespace

Result<Map> import_map(const Model& model, Reading& reading) {
  using enum TermKind;
  PROWL_TRY(reading.rule
                .check_kinds({layer, property, objects, name, tiles, shapes, sides, empty, none,
                              centres, unscaled, anchors, bridges, costs})
                .at(model.file));
  return Importer(model, reading).run();
}

}  // namespace prowl::tiled
