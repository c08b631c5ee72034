#include "maps/ldtk/project.h"

#include <algorithm>
#include <deque>
#include <memory>

#include "base/text.h"
#include "maps/import/names.h"
#include "maps/ldtk/level.h"
#include "maps/tiled/fields.h"
#include "maps/tiled/load.h"

namespace prowl::ldtk {
namespace {

using tiled::Element;

struct IntGridLayer {
  std::string name;
  std::int64_t cell_size = 1;
  bool blocks = false;
};

bool is_wall_name(std::string_view name) {
  return tiled::is_solid_class(name) || tiled::is_solid_layer(name) ||
         tiled::is_one_of(tiled::plain_name(name), {"walls", "water", "block", "blocks"});
}

/// Each value is a terrain, named after its layer and its number if it has no name.
Result<tiled::Tileset> read_values(const Element& layer) {
  const std::string name(layer.get("identifier").substr(0, kMaxNameBytes));
  std::map<std::string_view, std::string_view> groups;
  for (const Element& group : layer.children) {
    if (group.tag == "intGridValuesGroups") groups[group.get("uid")] = group.get("identifier");
  }
  tiled::Tileset values{.name = name};
  for (const Element& value : layer.children) {
    if (value.tag != "intGridValues") continue;
    const auto id = PROWL_TRY(tiled::read_integer(value, "value", 1, tiled::kTileBits));
    tiled::Tile& tile = values.tiles[static_cast<std::uint32_t>(id)];
    tile.name = value.get("identifier");
    tile.is_wall = is_wall_name(tile.name) || is_wall_name(groups[value.get("groupUid")]);
    tile.properties = {{"terrain", tile.name.empty() ? fmt::format("{}_{}", name, id) : tile.name}};
    if (tiled::has_word(tile.name, {"bridge"})) tile.properties.push_back({"walkable", "true"});
  }
  return values;
}

/// The finest grid of the layers that block, or else of any IntGrid.
std::optional<std::int64_t> cell_size_of(std::span<const IntGridLayer> layers,
                                         const CollisionRule& rule) {
  std::optional<std::pair<bool, std::int64_t>> best;
  for (const IntGridLayer& layer : layers) {
    const bool matters =
        is_named_layer(layer.name, rule) || (layer.blocks && rule.has(TermKind::automatic));
    const std::pair rank(!matters, layer.cell_size);
    if (!best || rank < *best) best = rank;
  }
  return best ? std::optional(best->second) : std::nullopt;
}

Status read_definitions(const Element& root, const CollisionRule& rule, ProjectFacts& facts) {
  const Element* definitions = root.child("defs");
  if (definitions == nullptr) return invalid("this is not an LDtk project: `defs` is missing");
  std::vector<IntGridLayer> layers;
  for (const Element& each : definitions->children) {
    const std::string name(each.get("identifier"));
    if (each.tag == "entities" &&
        (each.get("resizableX") == "true" || each.get("resizableY") == "true")) {
      facts.resizable.insert(name);
    }
    if (each.tag != "layers" || each.find("__type").value_or(each.get("type")) != "IntGrid")
      continue;
    const std::string place = "layer " + quote(name);
    const auto& tiles = (facts.int_grids[name] = PROWL_TRY(read_values(each).at(place))).tiles;
    const auto size = PROWL_TRY(tiled::read_integer(each, "gridSize", 1, kMaxGridPixels).at(place));
    const bool has_wall =
        std::ranges::any_of(tiles, [](const auto& entry) { return entry.second.is_wall; });
    layers.push_back({name, size, has_wall || tiled::is_solid_layer(name)});
  }
  // A new layer has one value with no name, which most projects use for walls as it is.
  if (layers.size() == 1 && !layers.front().blocks) {
    auto& tiles = facts.int_grids.begin()->second.tiles;
    if (tiles.size() == 1) tiles.begin()->second.is_wall = tiles.begin()->second.name.empty();
  }
  const auto usual = PROWL_TRY(tiled::read_integer(root, "defaultGridSize", 1, kMaxGridPixels, 16));
  facts.cell_size = cell_size_of(layers, rule).value_or(usual);
  return {};
}

/// Owns what the levels are loaded from.
class ProjectReader : public std::enable_shared_from_this<ProjectReader> {
 public:
  ProjectReader(const File& file, const tiled::Open& open, const CollisionRule& rule)
      : file_(file), open_(open), rule_(rule) {}

  Result<LevelList> list() {
    const Element& root = *PROWL_TRY(parse(file_));
    PROWL_TRY(read_definitions(root, rule_, facts_).at(printable(file_.name)));
    LevelList levels;
    PROWL_TRY(add_world(root, "", levels));
    const bool has_several = std::ranges::count(root.children, "worlds", &Element::tag) > 1;
    for (const Element& world : root.children) {
      if (world.tag != "worlds") continue;
      ++world_;
      const std::string prefix(world.get("identifier").substr(0, kMaxNameBytes));
      PROWL_TRY(add_world(world, has_several ? prefix + '/' : "", levels));
    }
    return levels;
  }

 private:
  Result<const Element*> parse(const File& file) {
    if (!parsed_.insert(&file).second)
      return invalid("{}: two levels are in this file", printable(file.name));
    const Element& root = roots_.emplace_back(PROWL_TRY(tiled::parse_plain_json(file)));
    PROWL_TRY(count_.add(root).at(printable(file.name)));
    return &root;
  }

  Result<EditorPosition> position_of(const Element& level) const {
    const Vec2 corner = PROWL_TRY(tiled::read_point(level, "worldX", "worldY"));
    const auto depth = PROWL_TRY(tiled::read_integer(level, "worldDepth", INT32_MIN, INT32_MAX, 0));
    return EditorPosition{corner, world_, depth};
  }

  Result<const File*> file_of(const Element& level) const {
    const std::string_view path = level.get("externalRelPath");
    if (path.empty() || level.child("layerInstances") != nullptr) return &file_;
    if (path.size() > tiled::kMaxPathBytes || !lower_case(path).ends_with(".ldtkl")) {
      return invalid("externalRelPath: {} must end in .ldtkl, within {} bytes", quote(path),
                     tiled::kMaxPathBytes);
    }
    return open_(tiled::resolve(file_.name, path));
  }

  Status add_world(const Element& world, const std::string& prefix, LevelList& levels) {
    // In a linear layout the levels have an order, and no position.
    const bool is_laid_out = !world.get("worldLayout").starts_with("Linear");
    for (const Element& entry : world.children) {
      if (entry.tag != "levels") continue;
      ListedLevel level{prefix + std::string(entry.get("identifier"))};
      const std::string place =
          fmt::format("{}:{}: level {}", printable(file_.name), entry.line, quote(level.name));
      PROWL_TRY(check_count(levels.size() + 1, kMaxMapLevels).at(place + ": levels"));
      PROWL_TRY(check_name(level.name).at(place));
      if (is_laid_out) level.position = PROWL_TRY(position_of(entry).at(place));
      const File* file = PROWL_TRY(file_of(entry).at(place));
      const Element* content = file == &file_ ? &entry : PROWL_TRY(parse(*file));
      PROWL_TRY(note_entities(*content, level.name, facts_).at(place));
      level.load = [self = shared_from_this(), content, file] {
        return model_of(*content, printable(file->name), self->facts_, self->rule_);
      };
      levels.push_back(std::move(level));
    }
    return {};
  }

  const File& file_;
  const tiled::Open& open_;
  const CollisionRule& rule_;
  std::deque<Element> roots_;
  std::set<const File*> parsed_;
  tiled::TreeCount count_;
  ProjectFacts facts_;
  std::int64_t world_ = 0;
};

}  // namespace

Result<LevelList> list_levels(const File& file, const tiled::Open& open,
                              const CollisionRule& rule) {
  return std::make_shared<ProjectReader>(file, open, rule)->list();
}

}  // namespace prowl::ldtk
