#include "maps/levels/formats.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "maps/ldtk/project.h"
#include "maps/tiled/load.h"
#include "maps/tiled/world.h"

namespace prowl {
namespace {

struct ForeignFormat {
  std::string_view name;
  std::string_view endings;
  std::string_view keys;  ///< That tell its JSON or XML from others. It has them all.
  std::string_view remedy;
};

constexpr std::string_view kOgmoRemedy =
    "import it into LDtk and give the .ldtk file, or save the numbers of its wall layer as the "
    "rows "
    "of a .csv file";
constexpr std::string_view kRpgMakerRemedy =
    "have the game write a .csv file with 1 for each cell that is not passable and 0 for the rest";

constexpr auto kForeignFormats = std::to_array<ForeignFormat>({
    {"an Ogmo Editor file", ".ogmo .oel .oep", R"("ogmoVersion")", kOgmoRemedy},
    {"an Ogmo Editor file", "", R"("_eid" "gridCellWidth")", kOgmoRemedy},
    {"an RPG Maker map", ".rvdata2 .rvdata .rxdata .lmu .rpgproject .rmmzproject",
     R"("tilesetId" "scrollType")", kRpgMakerRemedy},
    {"an RPG Maker map", "", R"("tilesetId" "events")", kRpgMakerRemedy},
    {"a Godot scene", ".tscn .scn .tres", "",
     "have a script write the TileMap's solid cells to a .csv file, as rows of 0 and 1"},
    {"a Unity scene", ".unity .prefab", "",
     "have a script write the Tilemap's solid cells to a .csv file, as rows of 0 and 1"},
    {"a GameMaker room", ".yy .gmx", "", "export its collision layer to a .csv file"},
    {"a Sprite Fusion map", "", R"("tileSize" "mapWidth" "mapHeight")",
     "export it as a Tiled .tmx file"},
    {"a Pyxel Edit map", ".pyxel", R"("tileswide" "tileshigh")",
     "save the tile numbers of its wall layer as the rows of a .csv file"},
    {"an Aseprite file", ".ase .aseprite", "",
     "export it as a .png file with a pixel for each cell"},
    {"a spreadsheet", ".xlsx .xls .ods", "", "save it as a .csv file"},
    {"one level of an LDtk project", ".ldtkl", R"("layerInstances" "pxWid")",
     "give the project's .ldtk file, and choose the level by its name"},
    {"a Tiled project", tiled::kProjectEnding, "",
     "give one of its maps or a .world file, and the project is found with it"},
    {"a Tiled tileset", ".tsx .tsj", "", "give a map that uses it"},
});

constexpr auto kMapEndings =
    std::to_array<std::pair<std::string_view, MapFormat>>({{".txt", MapFormat::text},
                                                           {".map", MapFormat::moving_ai},
                                                           {".csv", MapFormat::csv},
                                                           {".png", MapFormat::png},
                                                           {".ldtk", MapFormat::ldtk},
                                                           {".world", MapFormat::tiled_world},
                                                           {".tmx", MapFormat::tiled_map},
                                                           {".tmj", MapFormat::tiled_map},
                                                           {".json", MapFormat::tiled_map},
                                                           {".xml", MapFormat::tiled_map}});

bool has_keys(const File& file, std::string_view keys) {
  return !keys.empty() && std::ranges::all_of(split(keys, " "), [&](std::string_view key) {
    return file.content.find(key) != std::string::npos;
  });
}

/// A level that is named after its file is called `map` if that name will not do.
std::string level_name_of(const File& file) {
  const std::string_view stem = tiled::stem_of(file.name);
  return std::string(check_name(stem) ? stem : "map");
}

}  // namespace

Result<MapFormat> format_of(const File& file) {
  const std::string name = lower_case(file.name);
  // Many editors save JSON, and Tiled's always says how its cells lie.
  const bool may_be_foreign = name.ends_with(".json") && !has_keys(file, R"("orientation")");
  if (may_be_foreign && has_keys(file, R"("jsonVersion" "defs")")) return MapFormat::ldtk;
  for (const ForeignFormat& format : kForeignFormats) {
    const bool has_ending =
        std::ranges::any_of(split(format.endings, " "),
                            [&](std::string_view ending) { return name.ends_with(ending); });
    if (has_ending || (may_be_foreign && has_keys(file, format.keys))) {
      return invalid("{}: this is {}, which Prowl does not read as a map; {}", printable(file.name),
                     format.name, format.remedy);
    }
  }
  for (const auto& [ending, format] : kMapEndings) {
    if (name.ends_with(ending)) return format;
  }
  return invalid(
      "{}: unknown map format; the name must end in .tmx, .tmj, .json, .xml, .world, .ldtk, .csv, "
      ".png, .txt or .map",
      printable(file.name));
}

Status check_map_files(std::size_t files, std::size_t bytes) {
  if (files <= kMaxMapFiles && bytes <= kMaxMapBytes) return {};
  return failure(Code::resource_exhausted,
                 "{} files of {} bytes are past a map's limit of {} files and {} bytes", files,
                 bytes, kMaxMapFiles, kMaxMapBytes);
}

Result<LevelList> list_levels(const File& file, MapFormat format, const LevelContext& context) {
  if (format == MapFormat::ldtk) return ldtk::list_levels(file, context.open, context.rule);
  if (format == MapFormat::tiled_world) {
    return tiled::list_world(file, context.open, context.list, context.classes);
  }
  ListedLevel level{level_name_of(file)};
  if (format == MapFormat::tiled_map) {
    level.load = [&file, context] { return tiled::load(file, context.open, context.classes); };
  }
  return LevelList{std::move(level)};
}

}  // namespace prowl
