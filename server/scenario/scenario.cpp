#include "scenario/scenario.h"

#include <filesystem>
#include <set>

#include "base/document.h"
#include "brain/read/load_order.h"
#include "maps/levels/formats.h"
#include "scenario/cells.h"
#include "scenario/city.h"
#include "scenario/places_and_spawners.h"
#include "scenario/rooms.h"
#include "scenario/script.h"
#include "scenario/spawns.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxScenarioBytes = std::size_t{16} << 20U;
constexpr int kMaxGeneratedSide = 4'096;

Result<std::span<const Node>> list_under(const Node& root, std::string_view key) {
  const Node* node = root.find(key);
  return node == nullptr ? std::span<const Node>() : node->items();
}

Result<Geometry> read_geometry(const Node& root) {
  Geometry geometry;
  PROWL_TRY(root.read_into(geometry.shape, "topology", parse_enum<Shape>, kShapeNames));
  PROWL_TRY(root.read_into(geometry.stagger, "stagger", parse_enum<Stagger>, kStaggerNames));
  PROWL_TRY(
      root.read_into(geometry.diagonal, "diagonal", parse_enum<DiagonalRule>, kDiagonalRuleNames));
  PROWL_TRY(root.read_into(geometry.diagonal_cost, "diagonal_cost", parse_number,
                           Diagonals::kMinCost, Diagonals::kMaxCost));
  return geometry;
}

bool names_an_end(const Node& link) {
  return std::ranges::any_of(std::array{link.find("from"), link.find("to")},
                             [](const Node* end) { return end != nullptr && end->is_scalar(); });
}

/// An end may be the name of a place only if there is a world `with_places`.
Result<Link> read_link(const Node& node, const Levels& levels,
                       const std::optional<World>& with_places) {
  const auto read_end = [&](std::string_view key) -> Result<Cell> {
    const Node& end = *PROWL_TRY(node.require(key));
    return with_places ? read_cell(end, *with_places) : end.cell(levels);
  };
  PROWL_TRY(
      node.allow_keys({"name", "from", "to", "cost", "one_way", "enabled", "tags", "factions"}));
  Link link;
  link.name = PROWL_TRY(PROWL_TRY(node.require("name"))->name());
  link.from = PROWL_TRY(read_end("from"));
  link.to = PROWL_TRY(read_end("to"));
  PROWL_TRY(node.read_into(link.cost, "cost", parse_number, Link::kMinCost, Link::kMaxCost));
  PROWL_TRY(node.read_into(link.one_way, "one_way", parse_boolean));
  PROWL_TRY(node.read_into(link.enabled, "enabled", parse_boolean));
  for (const Node& tag : PROWL_TRY(list_under(node, "tags")))
    link.tags.push_back(PROWL_TRY(tag.name()));
  for (const Node& faction : PROWL_TRY(list_under(node, "factions")))
    link.factions.push_back(PROWL_TRY(faction.name()));
  return link;
}

Result<std::vector<std::string>> read_collision(const Node& node) {
  std::vector<std::string> terms;
  const Node* rule = node.find("collision");
  if (rule == nullptr) return terms;
  for (const Node& term : rule->is_scalar() ? std::span(rule, 1) : PROWL_TRY(rule->items())) {
    terms.push_back(PROWL_TRY(term.text()));
  }
  return terms;
}

Result<World> world_on(Map map, const WorldSettings& settings) {
  auto grid = std::make_shared<const Grid>(PROWL_TRY(Grid::create(map.grid)));
  PROWL_TRY(check_settings(*grid, settings));
  return World(std::move(grid), settings, std::move(map.places));
}

/// All that a scenario says about its map, apart from the files and the links.
Result<MapSource> read_map_settings(const Node& root) {
  MapSource source;
  source.geometry = PROWL_TRY(read_geometry(root));
  source.options.collision = PROWL_TRY(read_collision(root));
  if (const Node* level = root.find("level")) source.options.level = PROWL_TRY(level->text());
  if (const Node* warp = root.find("warp")) source.options.warp = PROWL_TRY(warp->text());
  return source;
}

Result<File> generate_map(const Node& node, std::uint64_t seed) {
  constexpr int kMinRoom = 6;
  PROWL_TRY(node.allow_keys({"generate", "width", "height", "room"}));
  constexpr std::array<std::string_view, 2> kKinds = {"rooms", "city"};
  const std::size_t kind =
      PROWL_TRY(PROWL_TRY(node.require("generate"))->read(parse_choice, kKinds));
  RoomsSpec spec{.seed = seed};
  PROWL_TRY(node.read_into(spec.width, "width", parse_integer, kMinRoom, kMaxGeneratedSide));
  PROWL_TRY(node.read_into(spec.height, "height", parse_integer, kMinRoom, kMaxGeneratedSide));
  PROWL_TRY(node.read_into(spec.room, "room", parse_integer, kMinRoom, kMaxGeneratedSide));
  return kind == 0 ? File{"rooms.txt", draw_rooms(spec)} : File{"city.txt", draw_city(spec)};
}

Result<WorldSettings> read_settings(const Node& root) {
  WorldSettings settings;
  PROWL_TRY(root.read_into(settings.seed, "seed", parse_unsigned));
  PROWL_TRY(root.read_into(settings.tick_rate, "tick_rate", parse_integer, 1, kMaxTickRate));
  PROWL_TRY(root.read_into(settings.continuous, "continuous", parse_boolean));
  PROWL_TRY(root.read_into(settings.stacking, "stacking", parse_integer, 1, INT32_MAX));
  PROWL_TRY(root.read_into(settings.path_budget, "path_budget", parse_unsigned));
  return settings;
}

/// Takes a file that is no scenario as it stands.
Status check_not_map_or_brain(const File& file, const Result<Node>& root) {
  const std::string name = std::filesystem::path(file.name).filename();
  if (root && (root->find("behavior") != nullptr || root->find("extends") != nullptr)) {
    return invalid(
        "{}: this is a brain, and not a scenario; write one with a `map`, `brains: [{}]` and "
        "`npcs`",
        printable(file.name), printable(name));
  }
  const bool may_be_json_scenario =
      lower_case(name).ends_with(".json") && file.content.find("\"layers\"") == std::string::npos;
  if (may_be_json_scenario || !format_of(file)) return {};
  return invalid(
      "{}: this is a map, and not a scenario; write a .yaml file with the line `map: {}`",
      printable(file.name), printable(name));
}

class Loader {
 public:
  Loader(const std::string& path, const ReadFile& read, const ListFolder& list)
      : folder_(std::filesystem::path(path).parent_path()), read_(read), list_(list) {}

  Result<Scenario> load(const Node& root) && {
    PROWL_TRY(root.allow_keys(
        {"version",    "map",      "topology",    "stagger", "diagonal", "diagonal_cost",
         "collision",  "level",    "warp",        "links",   "seed",     "tick_rate",
         "continuous", "stacking", "path_budget", "brains",  "npcs",     "players",
         "objects",    "script",   "levels",      "places",  "spawners"}));
    scenario_.settings = PROWL_TRY(read_settings(root));
    scenario_.map = PROWL_TRY(read_map_settings(root));

    World world = PROWL_TRY(empty_world(root));
    PROWL_TRY(load_places(root, world));
    PROWL_TRY(load_brains(root, world));
    PROWL_TRY(load_spawns(root, "objects", EntityKind::object, world));
    PROWL_TRY(load_spawns(root, "npcs", EntityKind::npc, world));
    PROWL_TRY(load_spawns(root, "players", EntityKind::player, world));
    PROWL_TRY(load_spawners(root, world));
    scenario_.script = PROWL_TRY(read_script(PROWL_TRY(list_under(root, "script")), world));
    return std::move(scenario_);
  }

 private:
  Result<std::string> path_at(const Node& node) const {
    std::string relative = PROWL_TRY(node.text());
    std::ranges::replace(relative, '\\', '/');
    return (folder_ / relative).lexically_normal().string();
  }

  Result<File> file_at(const Node& node) const {
    File file;
    file.name = PROWL_TRY(path_at(node));
    file.content = PROWL_TRY(read_(file.name).at(node.place()));
    return file;
  }

  /// Adds the files of a map that it does not have yet, and gives the name of the first.
  Result<std::string> gather_map(const Node& node) {
    std::vector<File> files;
    if (const std::size_t z = scenario_.map.levels.size(); node.is_map()) {
      files.push_back(PROWL_TRY(generate_map(node, scenario_.settings.seed + z)));
      if (z > 0) files.front().name.insert(files.front().name.find('.'), std::to_string(z));
    } else {
      const std::string path = PROWL_TRY(path_at(node));
      files = PROWL_TRY(gather_map_files(path, read_, list_).at(node.place()));
    }
    const std::string name = files.front().name;
    std::vector<File>& all = scenario_.map.files;
    for (File& file : files) {
      if (std::ranges::count(all, file.name, &File::name) > 0) continue;
      map_bytes_ += file.content.size();
      all.push_back(std::move(file));
    }
    PROWL_TRY(check_count(map_bytes_, kMaxMapBytes).at(node.place() + ": bytes of maps"));
    return name;
  }

  Status gather_levels(const Node& list) {
    const std::span<const Node> entries = PROWL_TRY(list.items());
    if (entries.empty())
      return list.error("expected at least one, as in {name: cellar, map: cellar.txt}");
    PROWL_TRY(check_count(entries.size(), kMaxLevels).at(list.place()));
    for (const Node& node : entries) {
      if (node.is_scalar()) {
        std::string file = PROWL_TRY(gather_map(node));
        scenario_.map.levels.push_back({.file = std::move(file)});
        continue;
      }
      PROWL_TRY(node.allow_keys({"name", "map", "collision", "level"}));
      LevelFile level;
      if (const Node* name = node.find("name")) level.name = PROWL_TRY(name->name());
      if (const Node* only = node.find("level")) level.level = PROWL_TRY(only->text());
      level.collision = PROWL_TRY(read_collision(node));
      level.file = PROWL_TRY(gather_map(*PROWL_TRY(node.require("map"))));
      scenario_.map.levels.push_back(std::move(level));
    }
    return {};
  }

  Result<World> empty_world(const Node& root) {
    const Node* node = root.find("levels");
    if (node == nullptr) {
      node = PROWL_TRY(root.require("map"));
      PROWL_TRY(gather_map(*node));
    } else if (root.find("map") != nullptr) {
      return node->error("give `map` or `levels`, not both");
    } else {
      PROWL_TRY(gather_levels(*node));
    }
    Map map = PROWL_TRY(load_map(scenario_.map).at(node->place()));
    const Levels& levels = scenario_.levels = map.grid.levels;
    const std::span<const Node> links = PROWL_TRY(list_under(root, "links"));
    std::optional<World> with_places;
    if (std::ranges::any_of(links, names_an_end)) {
      with_places.emplace(PROWL_TRY(world_on(map, scenario_.settings).at(node->place())));
      PROWL_TRY(load_places(root, *with_places));
    }
    for (const Node& entry : links) {
      Link link = map.grid.links.emplace_back(PROWL_TRY(read_link(entry, levels, with_places)));
      const LevelCell from = levels.own(link.from);
      const LevelCell to = levels.own(link.to);
      link.from = from.cell;
      link.to = to.cell;
      scenario_.map.links.push_back({std::move(link), from.z, to.z});
    }
    return world_on(std::move(map), scenario_.settings).at(node->place());
  }

  Status load_places(const Node& root, World& world) {
    scenario_.places.clear();
    for (const Node& node : PROWL_TRY(list_under(root, "places"))) {
      scenario_.places.push_back(PROWL_TRY(read_place(node, world)));
    }
    if (scenario_.places.empty()) return {};
    PROWL_TRY(world.apply(PlacesEdit{.add = scenario_.places}).at(root.find("places")->place()));
    const auto completed = std::span(*world.places()).last(scenario_.places.size());
    scenario_.places.assign(completed.begin(), completed.end());
    return {};
  }

  Status load_spawners(const Node& root, World& world) {
    for (const Node& node : PROWL_TRY(list_under(root, "spawners"))) {
      scenario_.spawners.push_back(PROWL_TRY(read_spawner(node, world)));
    }
    const Node* list = root.find("spawners");
    PROWL_TRY(world.start_spawners(scenario_.spawners).at((list ? *list : root).place()));
    return {};
  }

  /// The file that it names, or all the brains in that folder.
  Status gather_brains(const Node& node, std::vector<File>& files) const {
    const std::filesystem::path path = PROWL_TRY(path_at(node));
    const std::size_t before = files.size();
    for (const std::string& name : list_ ? list_(path.string()) : std::vector<std::string>()) {
      const std::string lower = lower_case(name);
      if (!lower.ends_with(".yaml") && !lower.ends_with(".yml") && !lower.ends_with(".json"))
        continue;
      PROWL_TRY(check_count(files.size() + 1, kMaxBrains).at(node.place()));
      files.push_back({(path / name).string()});
      files.back().content = PROWL_TRY(read_(files.back().name).at(node.place()));
    }
    if (files.size() == before) files.push_back(PROWL_TRY(file_at(node)));
    return check_count(files.size(), kMaxBrains).at(node.place());
  }

  Status load_brains(const Node& root, World& world) {
    std::vector<File> files;
    std::vector<const Node*> entries;
    for (const Node& node : PROWL_TRY(list_under(root, "brains"))) {
      PROWL_TRY(gather_brains(node, files));
      entries.resize(files.size(), &node);
    }
    std::set<std::string> names;
    for (const File* file : bases_first(files)) {
      const auto brain = PROWL_TRY(world.compile(*file));
      if (!names.insert(brain->name).second) {
        return entries[file - files.data()]->error("a second brain is named " + quote(brain->name));
      }
      PROWL_TRY(world.load_brain(brain));
      scenario_.brains.push_back(*file);
    }
    return {};
  }

  Status load_spawns(const Node& root, std::string_view key, EntityKind kind, World& world) {
    for (const Node& node : PROWL_TRY(list_under(root, key))) {
      PROWL_TRY(read_spawns(node, kind, world, scenario_.spawns));
    }
    return {};
  }

  std::filesystem::path folder_;
  const ReadFile& read_;
  const ListFolder& list_;
  std::size_t map_bytes_ = 0;
  Scenario scenario_;
};

}  // namespace

Result<Scenario> load_scenario(const std::string& path, const ReadFile& read,
                               const ListFolder& list) {
  const File file{path, PROWL_TRY(read(path))};
  const Result<Node> root = Node::parse(file, kMaxScenarioBytes);
  if (!root || (root->find("map") == nullptr && root->find("levels") == nullptr)) {
    PROWL_TRY(check_not_map_or_brain(file, root));
  }
  if (!root) return root.error();
  return Loader(path, read, list).load(*root);
}

Result<World> make_world(const Scenario& scenario) {
  World world = PROWL_TRY(world_on(PROWL_TRY(load_map(scenario.map)), scenario.settings));
  if (!scenario.places.empty()) PROWL_TRY(world.apply(PlacesEdit{.add = scenario.places}));
  for (const File& brain : scenario.brains) {
    PROWL_TRY(world.load_brain(PROWL_TRY(world.compile(brain))));
  }
  for (const Spawn& spawn : scenario.spawns) PROWL_TRY(world.apply(spawn));
  PROWL_TRY(world.start_spawners(scenario.spawners));
  PROWL_TRY(world.set_script(scenario.script));
  return world;
}

}  // namespace prowl
