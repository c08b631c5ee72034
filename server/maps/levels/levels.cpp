#include "maps/levels/levels.h"

#include <set>

#include "base/near_miss.h"
#include "base/text.h"
#include "maps/image.h"
#include "maps/import/import.h"
#include "maps/levels/formats.h"
#include "maps/levels/joins.h"
#include "maps/moving_ai.h"
#include "maps/plain/csv_map.h"
#include "maps/plain/png_mask.h"
#include "maps/text_map.h"

namespace prowl {
namespace {

Result<Map> read_plain(const File& file, MapFormat format, const CollisionRule& rule,
                       const SizeCheck& check) {
  if (format == MapFormat::png) {
    PROWL_TRY(check(PROWL_TRY(count_pixels(file.content).at(printable(file.name)))));
    return read_png_mask(file, rule);
  }
  auto* read = format == MapFormat::moving_ai ? read_moving_ai_file : read_csv_map;
  if (format == MapFormat::text && (rule.has(TermKind::legend) || !looks_like_csv(file))) {
    read = read_text_file;
  }
  Map map = PROWL_TRY(read(file, rule));
  PROWL_TRY(check(map.grid.bounds.area()));
  return map;
}

/// Leaves the levels that are asked for.
Status choose_levels(LevelList& list, std::string_view chosen) {
  if (list.empty()) return invalid("it has no levels");
  std::set<std::string> distinct;
  std::vector<std::string_view> names;
  Listing listed;
  for (const ListedLevel& level : list) {
    PROWL_TRY(check_name(level.name).at("level"));
    if (!distinct.insert(lower_case(level.name)).second) {
      return invalid("two levels are named {}", quote(level.name));
    }
    names.emplace_back(level.name);
    listed.add(quote(level.name));
  }
  if (chosen.empty()) return {};
  const auto found = std::ranges::find(names, lower_case(chosen), lower_case);
  if (found == names.end()) {
    return invalid("it has no level {}; its levels are: {}{}", quote(chosen), listed.text(),
                   near_miss(chosen, names));
  }
  ListedLevel kept = std::move(list[found - names.begin()]);
  list.clear();
  list.push_back(std::move(kept));
  return {};
}

/// Reads file after file into one list of levels. The limits are on all of them together.
class LevelGatherer {
 public:
  LevelGatherer(std::span<const File> files, WarpRule warps, const SizeCheck& check)
      : files_(files), warps_(std::move(warps)), check_(check) {}

  Status add(const File& file, const MapOptions& options) {
    const std::string name = printable(file.name);
    const CollisionRule rule = PROWL_TRY(parse_collision_rule(options.collision));
    const MapFormat format = PROWL_TRY(format_of(file));
    PROWL_TRY(note_read(file).at(name));
    tiled::Classes classes;
    std::size_t projects = 0;
    for (const File& each : files_) {
      if (!is_tiled(format) || !lower_case(each.name).ends_with(tiled::kProjectEnding)) continue;
      PROWL_TRY(note_read(each).at(name));
      PROWL_TRY(classes.read(each));
      ++projects;
    }
    const auto others = &file == files_.data() ? files_.subspan(1) : files_;
    const tiled::Open open =
        [&, among = tiled::open_among(others)](const std::string& path) -> Result<const File*> {
      const File* opened = PROWL_TRY(among(path));
      PROWL_TRY(note_read(*opened));
      return opened;
    };
    const ListFolder list_folder = tiled::list_among(others);
    LevelList list = PROWL_TRY(list_levels(file, format, {open, list_folder, classes, rule}));
    PROWL_TRY(choose_levels(list, options.level).at(name));
    PROWL_TRY(check_count(levels_.size() + list.size(), kMaxMapLevels).at(name + ": levels"));

    const std::size_t first = levels_.size();
    if (list.front().load) {
      PROWL_TRY(import_levels(list, rule, name));
    } else {
      const auto check = [&](std::int64_t cells) { return check_cells(cells, name); };
      Map map = PROWL_TRY(read_plain(file, format, rule, check));
      PROWL_TRY(append({list.front().name, 0, std::move(map)}, name));
    }
    if (projects > 1) {
      levels_[first].map.warn(fmt::format(
          "{} Tiled projects are beside the map; where they define the same class, the first holds",
          projects));
    }
    take_notes(std::span(levels_).subspan(first));
    add_joins(std::span(levels_).subspan(first));
    return {};
  }

  Status add(const LevelFile& entry, MapOptions options) {
    const auto file = std::ranges::find(files_, entry.file, &File::name);
    if (file == files_.end()) return invalid("file: {} is not among the files", quote(entry.file));
    if (!entry.collision.empty()) options.collision = entry.collision;
    options.level = entry.level;
    const std::size_t first = levels_.size();
    PROWL_TRY(add(*file, options));
    if (entry.name.empty()) return {};
    PROWL_TRY(check_name(entry.name).at("name"));
    if (levels_.size() > first + 1) {
      return invalid("name: {} holds {} levels; choose one with `level`, or leave the name out",
                     printable(entry.file), levels_.size() - first);
    }
    levels_.back().name_in_file = std::exchange(levels_.back().name, entry.name);
    return {};
  }

  Result<std::vector<MapLevel>> finish() && {
    PROWL_TRY(add_warps(levels_, warps_).at(printable(files_.front().name)));
    return std::move(levels_);
  }

 private:
  /// A file counts once for each map that uses it.
  Status note_read(const File& file) {
    constexpr std::size_t kMaxBytesRead = std::size_t{2} << 30U;
    bytes_read_ += file.content.size();
    if (bytes_read_ <= kMaxBytesRead) return {};
    return failure(Code::resource_exhausted,
                   "the levels, each with its files, are past the limit of {} bytes",
                   kMaxBytesRead);
  }

  Status check_cells(std::int64_t more, const std::string& name) const {
    if (cells_ == 0 || cells_ + more <= kMaxCells) return check_(cells_ + more);
    return failure(Code::resource_exhausted,
                   "{}: its levels together are past the limit of {} cells", name, kMaxCells);
  }

  Status append(MapLevel level, const std::string& name) {
    level.z = static_cast<int>(levels_.size());
    cells_ += level.map.grid.bounds.area();
    places_ += level.map.places.size();
    levels_.push_back(std::move(level));
    return check_count(places_, kMaxPlacesOfAllLevels).at(name + ": the places of all levels");
  }

  Status import_levels(const LevelList& list, const CollisionRule& rule, const std::string& name) {
    tiled::Reading reading{rule, warps_, effort_};
    for (const ListedLevel& listed : list) {
      const tiled::Model model = PROWL_TRY(listed.load());
      PROWL_TRY(check_cells(model.bounds.area(), name));
      Map map = PROWL_TRY(tiled::import_map(model, reading));
      PROWL_TRY(
          append({listed.name, 0, std::move(map), model.layout.tile(), listed.position}, name));
    }
    effort_ = reading.effort;
    return reading.check_terms().at(name);
  }

  /// An export numbers the levels of its own file from 0.
  static void take_notes(std::span<MapLevel> levels) {
    for (MapLevel& level : levels) {
      ExportNotes& notes = level.map.notes;
      if (!notes.level_name.empty())
        level.name_in_file = std::exchange(level.name, notes.level_name);
      const std::size_t lost = std::erase_if(notes.links_out, [&](const MapLink& link) {
        return levels.size() == 1 || link.to_z >= std::ssize(levels);
      });
      if (lost > 0)
        level.map.warn(counted(static_cast<std::int64_t>(lost), "link") +
                       " to absent levels cannot be used");
      for (MapLink& link : notes.links_out) {
        link.from_z = level.z;
        link.to_z += levels.front().z;
      }
    }
  }

  std::span<const File> files_;
  WarpRule warps_;
  const SizeCheck& check_;
  std::vector<MapLevel> levels_;
  tiled::Effort effort_;
  std::int64_t cells_ = 0;
  std::size_t places_ = 0;
  std::size_t bytes_read_ = 0;
};

Result<std::vector<MapLevel>> gather_levels(std::span<const File> files,
                                            std::span<const LevelFile> entries,
                                            const MapOptions& options, const SizeCheck& check) {
  if (files.empty()) return invalid("a map needs a file");
  std::size_t bytes = 0;
  for (const File& each : files) bytes += each.name.size() + each.content.size();
  PROWL_TRY(check_map_files(files.size(), bytes).at(printable(files.front().name)));
  PROWL_TRY(check_count(entries.size(), kMaxMapLevels).at("levels"));
  if (!entries.empty() && !options.level.empty()) {
    return invalid("level: with `levels`, give it in the entry whose file has several");
  }
  WarpRule warps = PROWL_TRY(parse_warp_rule(options.warp).at("warp " + quote(options.warp)));
  LevelGatherer gatherer(files, std::move(warps), check);
  if (entries.empty()) PROWL_TRY(gatherer.add(files.front(), options));
  for (std::size_t i = 0; i < entries.size(); ++i) {
    PROWL_TRY(gatherer.add(entries[i], options).at(fmt::format("levels[{}]", i)));
  }
  return std::move(gatherer).finish();
}

}  // namespace

Result<std::vector<MapLevel>> read_levels(std::span<const File> files, const MapOptions& options,
                                          const SizeCheck& check) {
  return gather_levels(files, {}, options, check);
}

Result<std::vector<MapLevel>> load_levels(const MapSource& source, const SizeCheck& check) {
  std::vector<MapLevel> levels =
      PROWL_TRY(gather_levels(source.files, source.levels, source.options, check));
  for (MapLevel& level : levels) PROWL_TRY(apply_geometry(source.geometry, level.map.grid));
  return levels;
}

}  // namespace prowl
