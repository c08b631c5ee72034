// What a map's author may have meant otherwise. Each doubt becomes a warning with its counts, and
// with the terms that choose the other reading.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "maps/import/imprint.h"
#include "maps/import/traits.h"

namespace prowl::tiled {

/// The things of one doubt, and their cells.
struct MarkTally {
  std::int64_t things = 0;
  std::int64_t lines = 0;   ///< How many of them have edges and no cells.
  std::vector<bool> cells;  ///< Row by row.
};

/// A tile or an object, as the rule found it.
struct Suspect {
  const MapLayer& layer;
  const Traits& layer_traits;
  const Traits& traits;  ///< With those of its layer.
  const Ruling& ruling;
  TileRef tile;
  std::uint32_t gid = 0;           ///< If it is a tile of a layer.
  const Object* object = nullptr;  ///< Otherwise.
  bool is_spared = false;          ///< Whether it is the first tile of a collision tileset.
};

class Doubts {
 public:
  /// Both must outlive it.
  Doubts(const Model& model, const CollisionRule& rule) : model_(model), rule_(rule) {}

  /// The tally that a thing belongs in, if any.
  MarkTally* tally_for(const Suspect& suspect);
  /// The counts that it adds to, each time that it is on the map.
  std::vector<std::int64_t*> counts_for(const Suspect& suspect, const Imprint& imprint);
  void note_bridge_over_wall() { ++bridges_; }

  /// Takes the finished grid, and whether it has more than one reason to block.
  void warn(bool has_several_reasons, Map& map) const;

 private:
  using NameCounts = std::map<std::string, std::int64_t>;

  MarkTally* passed_over(std::string what, std::string term);
  MarkTally* find_passed_over(const Suspect& suspect);
  std::string narrowed(const std::string& wide, const std::string& narrow, bool keeps_rest) const;
  void warn_of_passed_over(Map& map) const;
  void warn_of_layers(bool has_several_reasons, Map& map) const;
  void warn_of_names(bool has_several_reasons, Map& map) const;
  void warn_of_counts(Map& map) const;

  const Model& model_;
  const CollisionRule& rule_;
  std::map<std::pair<std::string, std::string>, MarkTally> passed_over_;  // by term and words
  std::map<std::string, std::map<const MapLayer*, MarkTally>> by_property_;
  std::map<const MapLayer*, NameCounts> names_;  // of what blocks only by its layer
  NameCounts unknown_classes_;                   // of tiles that say nothing else
  std::size_t property_tallies_ = 0;
  bool is_full_ = false;
  std::int64_t small_ = 0;
  std::int64_t stretched_ = 0;
  std::int64_t moved_ = 0;
  std::int64_t prices_ = 0;
  std::int64_t bridges_ = 0;
};

}  // namespace prowl::tiled
