#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/file.h"
#include "base/place.h"
#include "base/result.h"
#include "grid/spec.h"

namespace prowl {

/// For a map and the files that it refers to, together.
inline constexpr std::size_t kMaxMapBytes = std::size_t{256} << 20;
inline constexpr std::size_t kMaxMapFiles = 4096;
inline constexpr std::size_t kMaxMapEdges = 2'000'000;
inline constexpr std::size_t kMaxMapWarnings = 32;

struct MapOptions {
  /// What blocks, in the terms of collision_rule.h. With none, the reader finds out.
  std::vector<std::string> collision;
  /// The only level to read, of a file that has several.
  std::string level;
  /// Which properties make a warp, in the terms of levels/warps.h. With none, the usual names do.
  std::string warp;
};

/// A link whose ends are in the coordinates of their own levels.
struct MapLink {
  Link link;
  int from_z = 0;
  int to_z = 0;

  friend bool operator==(const MapLink&, const MapLink&) = default;
};

/// What an export says of one of its levels, beyond the grid and the places.
struct ExportNotes {
  std::string level_name;
  std::vector<MapLink> links_out;  ///< To the other levels of its file.
  bool has_warps = true;           ///< If not, its links already say where its places lead.
};

/// What a map file holds. All of its text is printable UTF-8.
struct Map {
  GridSpec grid;
  std::vector<Place> places;
  std::string collision_rule;  ///< What was taken to block, in words.
  std::vector<std::string> warnings;
  ExportNotes notes;

  /// Adds a warning, unless it is a repeat or there are too many.
  void warn(std::string warning);
};

/// Reads the first of `files`, in the format that its name's ending gives. The others are the files
/// that it refers to. An error starts with the file and the place in it. All its levels make one
/// grid, with links for their warps and joins; levels/levels.h reads them one by one.
Result<Map> read_map(std::span<const File> files, const MapOptions& options = {});

/// The names of the files in a folder, without the folder. The current one is "".
using ListFolder = std::function<std::vector<std::string>(const std::string& folder)>;

/// The map at `path`, then the files that it needs, named as `read_map` expects. Each is asked of
/// `read` once. Images are never asked for. Without `list`, it finds neither a Tiled project nor
/// the maps that a world names by a pattern.
Result<std::vector<File>> gather_map_files(
    const std::string& path,
    const std::function<Result<std::string>(const std::string& path)>& read,
    const ListFolder& list = nullptr);

}  // namespace prowl
