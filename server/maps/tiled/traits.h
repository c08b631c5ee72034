// What a tile, a layer or an object means: the names that real maps use, and the user's own rule.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "maps/collision_rule.h"
#include "maps/listing.h"
#include "maps/map.h"
#include "maps/tiled/model.h"

namespace prowl::tiled {

/// The names of the sides of a cell, in the order of `Heading`, as `exit_from` lists them.
inline constexpr std::array<std::string_view, 8> kSideNames = {
    "right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"};

/// A name in lower case with only its letters and digits, so that `Move Cost` is `move_cost`.
std::string plain_name(std::string_view name);

/// Whether a type or class is one that maps give to things that block.
bool is_solid_class(std::string_view type);

struct Traits {
  std::optional<bool> solid;  ///< By a name or a property that is commonly used for it.
  bool stated = false;        ///< Whether it blocks by one of the user's terms.
  std::string why;            ///< It blocks, in words.
  bool has_shape = false;

  Directions no_entry;    ///< The sides that cannot be come in by.
  Directions no_exit;     ///< The sides that cannot be left by.
  std::string why_sides;  ///< Empty if it says nothing of sides.

  std::string terrain;
  std::optional<double> cost;
  std::optional<bool> blocks_sight;

  bool blocks() const { return stated || solid.value_or(false); }

  /// Whether it changes the cells that it is on.
  bool matters() const {
    return blocks() || has_shape || !why_sides.empty() || !terrain.empty() || cost || blocks_sight;
  }

  /// These, with what they leave unsaid taken from a layer or a tile that they belong to.
  Traits over(const Traits& outer) const;
};

class TraitReader {
 public:
  /// Warns in `map` of values that it cannot use. All three must outlive it.
  TraitReader(const Model& model, const CollisionRule& rule, Map& map);

  Traits of_layer(const MapLayer& layer);
  /// Of a tile on a layer that has the traits `layer`.
  Traits of_placed_tile(std::uint32_t gid, const Traits& layer);
  /// With those of its tile, and without those of its layer.
  Traits of_object(const Object& object);
  const Traits& of_tile(TileRef ref);

  /// Refuses a term that has fitted nothing so far.
  Status check_terms();

 private:
  enum class Holder : std::uint8_t { layer, tile, object };

  void read_properties(const Properties& properties, Holder holder, const std::string& place,
                       Traits& traits);
  Status read_property(const Property& property, Holder holder, Traits& traits);
  Status read_sides(std::string_view name, std::string_view value, Traits& traits) const;
  void read_class(std::string_view type, Holder holder, Traits& traits) const;

  /// Makes `traits` block if a term of this kind `fits`.
  template <class Fits>
  void match(TermKind kind, Fits fits, Traits& traits, const std::string& why);

  const Model& model_;
  const CollisionRule& rule_;
  Map& map_;
  bool automatic_;
  std::vector<bool> matched_;         // by term
  std::map<TermKind, Listing> seen_;  // what each kind of term was tried on
  std::map<const Tile*, Traits> tiles_;
};

}  // namespace prowl::tiled
