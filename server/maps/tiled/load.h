#pragma once

#include "maps/tiled/model.h"
#include "maps/tiled/project.h"
#include "maps/tiled/references.h"

namespace prowl::tiled {

inline constexpr std::size_t kMaxLayers = 4096;
inline constexpr std::size_t kMaxPathBytes = 1024;
/// What the objects of a map may copy from their templates, in all.
inline constexpr std::size_t kMaxTemplateBytes = std::size_t{128} << 20;

/// Reads a map and what it refers to. Each name is asked of `open` once.
Result<Model> load(const File& file, const Open& open, const Classes& classes = {});

}  // namespace prowl::tiled
