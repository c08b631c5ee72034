#pragma once

#include <functional>
#include <vector>

#include "maps/levels/level.h"
#include "maps/tiled/model.h"

namespace prowl {

/// A level that a file lists, before it is loaded. Only one is held in that form at a time.
struct ListedLevel {
  std::string name;
  std::optional<EditorPosition> position;
  std::function<Result<tiled::Model>()> load;
};

using LevelList = std::vector<ListedLevel>;

}  // namespace prowl
