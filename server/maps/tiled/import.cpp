#include "maps/tiled/import.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "maps/closed_edges.h"
#include "maps/tiled/link_list.h"
#include "maps/tiled/outline.h"
#include "maps/tiled/places.h"
#include "maps/tiled/surface.h"
#include "maps/tiled/traits.h"

namespace prowl::tiled {
namespace {

/// The effort of making a brush, in cells.
constexpr std::int64_t kBrushEffort = 256;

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

class Importer {
 public:
  Importer(const Model& model, const CollisionRule& rule)
      : model_(model),
        rule_(rule),
        automatic_(rule.has(TermKind::automatic)),
        traits_(model, rule, map_) {
    for (const CollisionTerm& term : rule.terms) brush_effort_ += std::ssize(term.tiles);
  }

  Result<Map> run() && {
    GridSpec& grid = map_.grid;
    grid.bounds = model_.bounds;
    grid.topology = model_.layout.topology();
    grid.diagonals = PROWL_TRY(read_diagonals(model_.properties).at(model_.file));
    if (const std::string* links = find_property(model_.properties, kLinksProperty)) {
      grid.links = PROWL_TRY(read_links(*links).at(kLinksProperty).at(model_.file));
    }
    PROWL_TRY(read_listed_terrains().at(model_.file));
    for (const MapLayer& layer : model_.layers) {
      for (const Chunk& chunk : layer.chunks) {
        PROWL_TRY(effort_.spend(chunk.area.area()).at(model_.file));
      }
    }

    surface_.emplace(grid);
    std::vector<Traits> layers;
    for (const MapLayer& layer : model_.layers) {
      const Traits own = traits_.of_layer(layer);
      layers.push_back(layer.group ? own.over(layers[*layer.group]) : own);
      PROWL_TRY(paint_tiles(layer, layers.back()));
      for (const Object& object : layer.objects) {
        const Status painted = paint_object(object, layer, layers.back());
        if (!painted) return painted.error().at(model_.place_of(object.line));
      }
    }
    PROWL_TRY(finish().at(model_.file));
    PROWL_TRY(add_places(model_, effort_, map_));
    return std::move(map_);
  }

 private:
  Status read_listed_terrains() {
    for (const auto& tileset : model_.kept) {
      if (find_property(tileset->properties, kTerrainsProperty) == nullptr) continue;
      std::vector<Terrain> terrains;
      for (const auto& entry : tileset->tiles) {
        const Traits& traits = traits_.of_tile({tileset.get(), entry.first});
        if (!traits.terrain.empty()) terrains.push_back(terrain_for(traits, traits.blocks()));
      }
      PROWL_TRY(check_terrains(terrains));
      map_.grid.terrains = std::move(terrains);
      terrains_are_listed_ = true;
      break;
    }
    return {};
  }

  /// `water` and `wall` are the standard ones, unless the map gives them a cost or says otherwise.
  Terrain terrain_for(const Traits& traits, bool blocks) const {
    const std::string lower = lower_case(traits.terrain);
    const bool is_water = lower == "water";
    blocks |= automatic_ && (is_water || lower == "wall") && !traits.solid && !traits.cost;
    return {traits.terrain, traits.cost.value_or(1), blocks,
            traits.blocks_sight.value_or(blocks && !is_water)};
  }

  Result<Mark> mark_for(const Traits& traits, bool blocks) {
    Mark mark;
    if (blocks) mark.flags |= Mark::kBlocked;
    if (traits.has_shape && traits.solid != false) mark.flags |= Mark::kShape;
    if (traits.terrain.empty()) {
      if (traits.blocks_sight.value_or(blocks)) mark.flags |= Mark::kOpaque;
      if (traits.cost) mark.cost = PROWL_TRY(surface_->add_cost(*traits.cost));
      return mark;
    }
    Terrain terrain = terrain_for(traits, blocks);
    const std::string lower = lower_case(terrain.name);
    if (!terrains_are_listed_ && (lower == "floor" || lower == "wall" || lower == "water")) {
      terrain.name = lower;
    }
    if (blocks && terrain.blocks_sight) mark.flags |= Mark::kOpaque;
    if (terrain.blocks_movement && !blocks) reasons_.add("terrain " + quote(terrain.name));
    mark.terrain = PROWL_TRY(surface_->add_terrain(std::move(terrain)));
    return mark;
  }

  /// Makes the brush for something that is on the map, and notes why it blocks.
  Result<Brush> brush_for(const Traits& traits, bool is_object) {
    PROWL_TRY(effort_.spend(brush_effort_));
    const bool reads_sides = automatic_ || rule_.has(TermKind::sides);
    Brush brush;
    bool blocks = traits.blocks();
    if (blocks) reasons_.add(traits.why);
    // A collision object that names its sides is a ledge or a gate, and can be stood on.
    if (!traits.why_sides.empty() && (reads_sides || (blocks && is_object))) {
      const bool sealed = traits.no_entry == model_.layout.topology().edges();
      blocks = sealed || (blocks && !is_object);
      if (!blocks) brush = {{}, traits.no_entry, traits.no_exit};
      if (sealed || !traits.no_entry.empty() || !traits.no_exit.empty()) {
        reasons_.add(traits.why_sides);
        has_sides_ = true;
      }
    }
    brush.mark = PROWL_TRY(mark_for(traits, blocks));
    return brush;
  }

  Status paint_tiles(const MapLayer& layer, const Traits& traits) {
    std::map<std::uint32_t, Brush> brushes;
    std::array<std::pair<std::uint32_t, Brush>, 256> recent{};  // spares most cells the search
    const auto paint_chunk = [&](const Chunk& chunk) -> Status {
      const std::vector<std::uint32_t> gids = PROWL_TRY(unpack(chunk));
      auto next = gids.begin();
      for (std::int32_t y = 0; y < chunk.area.height; ++y) {
        for (std::int32_t x = 0; x < chunk.area.width; ++x) {
          const std::uint32_t gid = *next++ & kTileBits;
          if (gid == 0) continue;
          auto& [recent_gid, brush] = recent[gid % recent.size()];
          if (std::exchange(recent_gid, gid) != gid) {
            const auto [entry, is_new] = brushes.try_emplace(gid);
            if (is_new) {
              entry->second = PROWL_TRY(brush_for(traits_.of_placed_tile(gid, traits), false));
            }
            brush = entry->second;
            brush.mark.flags |= Mark::kTile;
          }
          surface_->paint(chunk.area.origin + Cell{x, y}, brush);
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

  /// Closes the steps that would cross a line, or a part of a shape too thin to hold a cell's
  /// centre. Tells whether there were any.
  Result<bool> paint_edges(const Outline& outline, std::span<const Rect> inside,
                           const Brush& brush) {
    const std::vector<Edge> edges = PROWL_TRY(edges_crossed(outline, model_, effort_));
    if (edges.empty()) return false;
    covered_.resize(model_.bounds.area());
    const auto cover = [&](bool value) {
      for (const Rect& rect : inside) {
        rect.for_each([&](Cell cell) { covered_[index_in(model_.bounds, cell)] = value; });
      }
    };
    cover(true);
    for (const Edge& edge : edges) {
      if (!covered_[index_in(model_.bounds, edge.from)] &&
          !covered_[index_in(model_.bounds, edge.to)]) {
        surface_->paint(edge, brush);
      }
    }
    cover(false);
    return true;
  }

  Status paint_object(const Object& object, const MapLayer& layer, const Traits& layer_traits) {
    const Traits own = traits_.of_object(object);
    // A marker on a collision layer is there to be found, and not to be in the way.
    const bool is_marker = object.form == Form::point || (object.form == Form::rectangle &&
                                                          object.size.x == 0 && object.size.y == 0);
    const Traits traits = is_marker ? own : own.over(layer_traits);
    if (automatic_ && !traits.blocks() && !traits.solid &&
        plain_name(object.type).find("colli") != std::string::npos) {
      map_.warn(
          fmt::format("objects of type {} do not block; if they should, state the collision "
                      "rule as auto and objects:{}",
                      quote(object.type), printable(object.type)));
    }
    if (object.form == Form::text || !traits.matters()) return {};

    const Brush brush = PROWL_TRY(brush_for(traits, true));
    const Outline outline = PROWL_TRY(outline_of(object, layer, model_.layout, effort_));
    std::vector<Rect> cells = PROWL_TRY(cells_inside(outline, model_, effort_));
    bool walled = false;
    const bool closes = (brush.mark.flags & Mark::kBlocked) != 0 || !brush.no_entry.empty() ||
                        !brush.no_exit.empty();
    if (closes && object.form != Form::tile) {
      walled = PROWL_TRY(paint_edges(outline, cells, brush));
    }
    if (cells.empty() && !walled && object.form != Form::polyline && is_small(outline) &&
        model_.bounds.contains(outline.cell)) {
      cells.push_back({outline.cell});
    }
    for (const Rect& rect : cells) rect.for_each([&](Cell cell) { surface_->paint(cell, brush); });
    return {};
  }

  Status check_terms(bool has_shapes) {
    PROWL_TRY(traits_.check_terms());
    if (rule_.has(TermKind::shapes) && !has_shapes) {
      return invalid(
          "collision \"shapes\" matches nothing; no tile on the map has a collision shape");
    }
    if (rule_.has(TermKind::sides) && !has_sides_) {
      return invalid(
          "collision \"sides\" matches nothing; nothing on the map has a one-way property");
    }
    return {};
  }

  Status finish() {
    const bool has_shapes = surface_->has_shapes();
    PROWL_TRY(check_terms(has_shapes));
    const bool shapes_block =
        has_shapes && (rule_.has(TermKind::shapes) || (automatic_ && reasons_.empty()));
    const bool empty_blocks = rule_.has(TermKind::empty);
    if (shapes_block) reasons_.add("tile collision shapes");
    if (empty_blocks) reasons_.add("cells with no tile");
    map_.collision_rule = reasons_.text();
    PROWL_TRY(surface_->finish(shapes_block, empty_blocks));
    PROWL_TRY(check_spec(map_.grid));
    if (!rule_.has(TermKind::none)) warn_of_open_cells();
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
    // These come first, so that no number of lesser warnings can crowd them out.
    std::vector<std::string> others = std::exchange(map_.warnings, {});
    if (blocked == 0 && grid.edges.empty()) {
      Listing layers;
      for (const MapLayer& layer : model_.layers) layers.add(quote(layer.path));
      map_.warn(
          "nothing is blocked; state a collision rule such as layer:NAME, where the layers are: " +
          layers.text());
    }
    if (empty > 0) {
      map_.warn(
          fmt::format("cells with no tile are open, and there are {}; to block them, add empty "
                      "to the collision rule, as in auto and empty",
                      empty));
    }
    for (std::string& warning : others) map_.warn(std::move(warning));
  }

  const Model& model_;
  const CollisionRule& rule_;
  bool automatic_;
  Map map_;
  TraitReader traits_;
  std::optional<Surface> surface_;
  Effort effort_;
  std::int64_t brush_effort_ = kBrushEffort;
  Listing reasons_;
  bool has_sides_ = false;
  bool terrains_are_listed_ = false;
  std::vector<bool> covered_;  // by the object in hand
};

}  // namespace

Result<Map> import_map(const Model& model, const CollisionRule& rule) {
  using enum TermKind;
  PROWL_TRY(rule.check_kinds({layer, property, objects, tiles, shapes, sides, empty, none})
                .at(model.file));
  return Importer(model, rule).run();
}

}  // namespace prowl::tiled
