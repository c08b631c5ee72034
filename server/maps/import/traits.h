// What a tile, a layer or an object means: the names that real maps use, and the user's own rule.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "maps/import/reading.h"
#include "maps/map.h"
#include "maps/tiled/model.h"

namespace prowl::tiled {

/// The names of the sides of a cell, in the order of `Heading`, as `exit_from` lists them.
inline constexpr std::array<std::string_view, 8> kSideNames = {
    "right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"};

/// How sure it is that a cost is that of a step, and not a price.
enum class CostName : std::uint8_t { of_a_step, bare, in_a_class };

struct Traits {
  std::optional<bool> solid;       ///< By a name or a property that is commonly used for it.
  std::string why;                 ///< It is solid, in words.
  bool is_solid_by_layer = false;  ///< And says nothing itself.
  std::string solid_property;      ///< Of its tile, if that is what makes it solid.
  std::string telling_property;    ///< One that is set, sounds like collision, and is not known.
  bool is_overruled = false;  ///< Its name, class, tile or group says solid, and its property not.
  bool walkable = false;      ///< Whether it says so, as a bridge does.
  bool has_shape = false;
  ConditionSet met = 0;  ///< The user's conditions on names, properties and tiles.

  Directions no_entry;    ///< The sides that cannot be come in by.
  Directions no_exit;     ///< The sides that cannot be left by.
  std::string why_sides;  ///< Empty if it says nothing of sides.

  std::string terrain;
  std::optional<double> cost;
  CostName cost_name = CostName::of_a_step;
  bool has_price = false;  ///< Whether a `cost` was passed over.
  std::optional<bool> blocks_sight;

  bool is_water_or_wall() const;
  /// These, with what they leave unsaid taken from a layer or a tile that they belong to.
  Traits over(const Traits& outer) const;
};

/// What the collision rule makes of a tile or an object.
struct Ruling {
  bool automatic = false;    ///< Whether `auto` applies to it.
  bool reads_sides = false;  ///< Whether its one-way properties do.
  bool stated = false;       ///< Whether a term without `auto` makes it block.
  bool blocks = false;
  bool by_shape = false;  ///< Whether it blocks only because it has a collision shape.
  std::string why;
};

class TraitReader {
 public:
  /// Warns in `map` of values that it cannot use. All three must outlive it.
  TraitReader(const Model& model, Reading& reading, Map& map);

  /// With those of its groups, in `outer`.
  Traits of_layer(const MapLayer& layer, const Traits& outer);
  /// These two are as flipped and turned, and without those of their layer.
  Traits of_placed_tile(TileRef ref, std::uint32_t gid);
  Traits of_object(const Object& object);
  const Traits& of_tile(TileRef ref);

  /// `trusts_shape` is whether a collision shape blocks under `auto`.
  Ruling rule_on(const Traits& traits, bool trusts_shape);

 private:
  enum class Holder : std::uint8_t { layer, tile, object, spawner };

  void read_properties(const Properties& properties, Holder holder, const std::string& place,
                       Traits& traits);
  Status read_property(const Property& property, Holder holder, Traits& traits);
  Status read_sides(std::string_view name, std::string_view value, Traits& traits) const;
  void read_class(std::string_view type, Holder holder, Traits& traits) const;
  Traits turned(const Traits& traits, std::uint32_t flips, double rotation) const;
  void pass_over_price(Traits& traits) const;

  void meet(ConditionSet conditions, Traits& traits, const std::string& why);
  void meet_name(TermKind kind, std::string_view name, std::string_view what, Traits& traits);

  const Model& model_;
  Reading& reading_;
  const CollisionRule& rule_;
  Map& map_;
  std::vector<std::string> why_;  // by condition: what last met it
  std::map<const Tile*, Traits> tiles_;
};

}  // namespace prowl::tiled
