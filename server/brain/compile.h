#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/file.h"
#include "base/result.h"
#include "brain/brain.h"

namespace prowl {

inline constexpr std::size_t kMaxBrainBytes = std::size_t{256} * 1024;
/// These count each use of a subtree.
inline constexpr std::size_t kMaxBrainNodes = 2'000;
inline constexpr std::size_t kMaxBrainParts = 50'000;
inline constexpr int kMaxBrainDepth = 48;
inline constexpr std::size_t kMaxMemoryBytes = 4'096;
inline constexpr std::size_t kMaxVariables = 64;  ///< With the parameters.
inline constexpr std::size_t kMaxWords = 64;
inline constexpr std::size_t kMaxEvents = 24;

inline constexpr std::size_t kMaxBases = 8;

/// Gives the file of the brain with a name, for one that `extends` it.
using FindBase = std::function<Result<File>(const std::string& name)>;

/// By the names of their brains.
using BrainFiles = std::map<std::string, std::shared_ptr<const File>>;

FindBase base_among(BrainFiles files);

/// Compiles a YAML or JSON brain for a world with this tick rate and these places. An error names
/// the file, the line and the column.
///
/// With null for the places, any name passes for one, with a warning. That is for checking a brain
/// apart from its map, and not for running it.
Result<std::shared_ptr<const Brain>> compile_brain(
    const File& file, int tick_rate, const Places& places = std::make_shared<std::vector<Place>>(),
    const FindBase& find_base = base_among({}), const Levels& levels = {});

}  // namespace prowl
