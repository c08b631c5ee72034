#pragma once

#include <map>
#include <set>
#include <string>

#include "maps/collision_rule.h"
#include "maps/tiled/model.h"

namespace prowl::ldtk {

inline constexpr std::int64_t kMaxGridPixels = 1 << 20;

/// Where an entity is, for those that refer to it.
struct EntitySite {
  std::string level;
  Cell cell;
};

/// What a project says of all its levels.
struct ProjectFacts {
  std::int64_t cell_size = 1;                                    ///< In pixels.
  std::map<std::string, tiled::Tileset, std::less<>> int_grids;  ///< Each layer's values.
  std::set<std::string, std::less<>> resizable;                  ///< Kinds of entity.
  std::map<std::string, EntitySite, std::less<>> entities;       ///< By `iid`.
};

/// Adds a level's entities to the facts.
Status note_entities(const tiled::Element& level, const std::string& name, ProjectFacts& facts);

/// A level as a Tiled map: IntGrid values are tiles, and entities are objects. `file` is fit for a
/// message, and `facts` must outlive the model.
Result<tiled::Model> model_of(const tiled::Element& level, const std::string& file,
                              const ProjectFacts& facts, const CollisionRule& rule);

/// Whether a `layer:` condition names it.
bool is_named_layer(std::string_view name, const CollisionRule& rule);

}  // namespace prowl::ldtk
