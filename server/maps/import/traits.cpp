#include "maps/import/traits.h"

#include <algorithm>
#include <array>
#include <bit>
#include <set>

#include "base/text.h"
#include "maps/import/names.h"
#include "maps/import/outline.h"

namespace prowl::tiled {
namespace {

constexpr std::array<std::string_view, 4> kHolderNames = {"layer", "tile", "object", "object"};

constexpr auto kSolidProperties = std::to_array<std::string_view>(
    {"collides", "collide", "collision", "collidable", "collider", "gecollide", "solid", "issolid",
     "blocked", "blocking", "blocksmovement", "impassable", "obstacle"});

/// The direction through the side of a cell that has this name.
Result<Direction> find_side(std::string_view word, const Topology& topology) {
  std::string name = plain_name(word);
  if (name == "top") name = "up";
  if (name == "bottom") name = "down";
  Listing sides;
  for (std::size_t heading = 0; heading < kSideNames.size(); ++heading) {
    const auto direction = topology.direction_of(static_cast<Heading>(heading));
    if (!direction || !topology.edges().has(*direction)) continue;
    if (name == plain_name(kSideNames[heading]) || name == kHeadingNames[heading]) {
      return *direction;
    }
    sides.add(std::string(kSideNames[heading]));
  }
  return invalid("{} is not one of this map's sides: {}", quote(word), sides.text());
}

/// The sides that are not in a list.
Result<Directions> other_sides(std::string_view list, const Topology& topology) {
  Directions others = topology.edges();
  if (list.size() > kMaxNameBytes) return invalid("the list is too long");
  for (const std::string_view word : split(list, ",; ")) {
    others.set(PROWL_TRY(find_side(word, topology)), false);
  }
  return others;
}

/// The `down` of `ge_collide_down`, or nothing.
std::string_view side_in(std::string_view name) {
  for (const std::string_view prefix : {"gecollide", "collides", "collide"}) {
    if (!name.starts_with(prefix)) continue;
    const std::string_view rest = name.substr(prefix.size());
    const bool is_side = is_one_of(rest, {"top", "bottom"}) || is_among(rest, kHeadingNames) ||
                         std::ranges::count(kSideNames, rest, plain_name) > 0;
    if (is_side) return rest;
  }
  return {};
}

/// A property with no value is a flag that is set.
Result<bool> read_flag(std::string_view value) {
  return trim(value).empty() ? true : parse_boolean(value);
}

Status read_cost(const Property& property, bool is_bare, Traits& traits) {
  const double cost = PROWL_TRY(parse_number(property.value, kMinTerrainCost, kMaxTerrainCost));
  const bool is_of_ground =
      has_word(property.owner(), {"terrain", "ground", "biome", "move", "walk", "path", "nav"});
  CostName name = property.owner().empty() ? CostName::bare : CostName::in_a_class;
  if (!is_bare || is_of_ground) name = CostName::of_a_step;
  if (!traits.cost || name < traits.cost_name) {
    traits.cost = cost;
    traits.cost_name = name;
  }
  return {};
}

}  // namespace

bool Traits::is_water_or_wall() const { return is_one_of(lower_case(terrain), {"water", "wall"}); }

Traits Traits::over(const Traits& outer) const {
  Traits merged = *this;
  if (!solid) {
    merged.solid = outer.solid;
    merged.why = outer.why;
    merged.is_solid_by_layer = outer.is_solid_by_layer;
    merged.solid_property = outer.solid_property;
    merged.walkable = outer.walkable;
    merged.is_overruled = outer.is_overruled;
  } else if (!*solid) {
    merged.is_overruled |= outer.solid == true || outer.is_overruled;
  }
  if (telling_property.empty()) merged.telling_property = outer.telling_property;
  merged.has_shape |= outer.has_shape;
  merged.met |= outer.met;
  merged.no_entry.bits |= outer.no_entry.bits;
  merged.no_exit.bits |= outer.no_exit.bits;
  if (why_sides.empty()) merged.why_sides = outer.why_sides;
  if (terrain.empty()) merged.terrain = outer.terrain;
  if (!cost) {
    merged.cost = outer.cost;
    merged.cost_name = outer.cost_name;
  }
  if (!blocks_sight) merged.blocks_sight = outer.blocks_sight;
  return merged;
}

TraitReader::TraitReader(const Model& model, Reading& reading, Map& map)
    : model_(model),
      reading_(reading),
      rule_(reading.rule),
      map_(map),
      why_(rule_.conditions.size()) {}

void TraitReader::meet(ConditionSet conditions, Traits& traits, const std::string& why) {
  traits.met |= conditions;
  reading_.met |= conditions;
  for (; conditions != 0; conditions &= conditions - 1) why_[std::countr_zero(conditions)] = why;
}

void TraitReader::meet_name(TermKind kind, std::string_view name, std::string_view what,
                            Traits& traits) {
  if (name.empty() || !rule_.has(kind)) return;
  reading_.seen[kind].add(quote(name));
  const std::string lower = lower_case(trim(name.substr(0, kMaxCollisionTermBytes)));
  meet(rule_.those(kind, [&](const TermCondition& each) { return each.has_name(lower); }), traits,
       fmt::format("{} {}", what, quote(name)));
}

Status TraitReader::read_sides(std::string_view name, std::string_view value,
                               Traits& traits) const {
  const Topology& topology = model_.layout.topology();
  if (name == "enterfrom") {
    traits.no_entry = traits.no_entry | PROWL_TRY(other_sides(value, topology));
  } else if (name == "exitfrom") {
    traits.no_exit = traits.no_exit | PROWL_TRY(other_sides(value, topology));
  } else if (name == "oneway") {
    const Direction direction = PROWL_TRY(find_side(value, topology));
    traits.no_entry.add(direction);
    traits.no_exit.add(opposite(direction));
  } else if (PROWL_TRY(read_flag(value))) {
    traits.no_entry.add(PROWL_TRY(find_side(side_in(name), topology)));
  }
  return {};
}

Status TraitReader::read_property(const Property& property, Holder holder, Traits& traits) {
  const std::string_view written = property.own_name();
  const std::string name = plain_name(written);
  const std::string& value = property.value;
  const auto why = [&] {
    return fmt::format("{} property {}", name_of(holder, kHolderNames), quote(written));
  };
  if (rule_.has(TermKind::property)) {
    reading_.seen[TermKind::property].add(quote(written));
    const std::string lower_name = lower_case(trim(written));
    const std::string lower_value = lower_case(trim(value));
    const auto flag = read_flag(value);
    const auto fits = [&](const TermCondition& each) {
      return each.has_name(lower_name) &&
             (each.value ? *each.value == lower_value : !flag || *flag);
    };
    meet(rule_.those(TermKind::property, fits), traits, why());
  }

  const bool means_open = is_one_of(name, {"walkable", "iswalkable", "passable"});
  if (means_open || is_among(name, kSolidProperties)) {
    // A spawner's `solid` is about what it spawns.
    if (!rule_.has(TermKind::automatic) || (holder == Holder::spawner && name == "solid"))
      return {};
    const bool solid = PROWL_TRY(read_flag(value)) != means_open;
    if (traits.solid == true) return {};  // One property never turns another off.
    traits.solid = solid;
    traits.walkable = !solid && (means_open || traits.walkable);
    traits.why = why();
    if (solid && holder == Holder::tile) traits.solid_property = written;
  } else if (is_one_of(name, {"enterfrom", "exitfrom", "oneway"}) || !side_in(name).empty()) {
    const Directions no_entry = traits.no_entry;
    const Directions no_exit = traits.no_exit;
    PROWL_TRY(read_sides(name, value, traits));
    const bool closes = traits.no_entry != no_entry || traits.no_exit != no_exit;
    if (closes || name.ends_with("from")) traits.why_sides = why();
  } else if (is_one_of(name, {"terrain", "terraintype"}) && !value.empty()) {
    PROWL_TRY(check_name(value));
    traits.terrain = value;
  } else if (is_one_of(name, {"cost", "movecost", "movementcost", "walkcost", "gecost"})) {
    return read_cost(property, name == "cost", traits);
  } else if (is_one_of(name, {"blockssight", "blocksight", "opaque"})) {
    traits.blocks_sight = PROWL_TRY(read_flag(value));
  } else if (is_telling_name(name) && !has_word(name, {"sight", "light", "vis"})) {
    if (const auto flag = parse_boolean(value); flag && *flag) traits.telling_property = written;
  }
  return {};
}

void TraitReader::read_properties(const Properties& properties, Holder holder,
                                  const std::string& place, Traits& traits) {
  // From the end, since an object's own property hides its template's.
  std::set<std::string_view> seen;
  for (std::size_t i = properties.size(); i-- > 0;) {
    const Property& property = properties[i];
    if (!seen.insert(property.name).second) continue;
    const Status read = read_property(property, holder, traits);
    if (read || map_.warnings.size() == kMaxMapWarnings) continue;
    map_.warn(fmt::format("{}: property {} is ignored: {}", place, quote(property.own_name()),
                          read.error().message));
  }
}

// After the properties, which have the last word.
void TraitReader::read_class(std::string_view type, Holder holder, Traits& traits) const {
  if (!is_solid_class(type)) return;
  traits.is_overruled |= traits.solid == false;
  if (traits.solid) return;
  traits.solid = true;
  traits.why = fmt::format("{}s of type {}", name_of(holder, kHolderNames), quote(type));
}

Traits TraitReader::of_layer(const MapLayer& layer, const Traits& outer) {
  Traits traits;
  const std::string place = "layer " + quote(layer.path);
  read_properties(layer.properties, Holder::layer, place, traits);
  traits.is_overruled = traits.solid == false && is_solid_layer(layer.name);
  if (!traits.solid && is_solid_layer(layer.name)) {
    traits.solid = true;
    traits.why = place;
  }
  read_class(layer.type, Holder::layer, traits);
  traits.is_solid_by_layer = traits.solid == true;
  reading_.seen[TermKind::layer].add(quote(layer.path));
  const auto fits = [&](const TermCondition& each) {
    return each.has_name(lower_case(trim(layer.name))) || each.has_name(lower_case(layer.path));
  };
  meet(rule_.those(TermKind::layer, fits), traits, place);
  return traits.over(outer);
}

const Traits& TraitReader::of_tile(TileRef ref) {
  const Tile* tile = ref.tile();
  const auto [entry, is_new] = tiles_.try_emplace(tile);
  Traits& traits = entry->second;
  if (!is_new || tile == nullptr) return traits;
  traits.has_shape = !tile->hitbox.empty();
  read_properties(tile->properties, Holder::tile,
                  fmt::format("tileset {}, tile {}", quote(ref.tileset->name), ref.id), traits);
  read_class(tile->type, Holder::tile, traits);
  meet_name(TermKind::name, tile->name, "IntGrid value", traits);
  if (tile->is_wall) {
    traits.solid = true;
    traits.why =
        "IntGrid value " + (tile->name.empty() ? std::to_string(ref.id) : quote(tile->name));
  }
  return traits;
}

Traits TraitReader::turned(const Traits& traits, std::uint32_t flips, double rotation) const {
  Traits result = traits;
  result.no_entry = turned_sides(traits.no_entry, flips, rotation, model_.layout);
  result.no_exit = turned_sides(traits.no_exit, flips, rotation, model_.layout);
  return result;
}

void TraitReader::pass_over_price(Traits& traits) const {
  if (!traits.cost || !traits.terrain.empty() || rule_.has(TermKind::costs)) return;
  traits.cost.reset();
  traits.has_price = true;
}

Traits TraitReader::of_placed_tile(TileRef ref, std::uint32_t gid) {
  Traits traits = turned(of_tile(ref), gid & ~kTileBits, 0);
  if (traits.cost_name == CostName::in_a_class) pass_over_price(traits);
  if (!rule_.has(TermKind::tiles)) return traits;
  gid &= kTileBits;
  reading_.seen[TermKind::tiles].add(std::to_string(gid));
  for (std::size_t i = 0; i < rule_.conditions.size(); ++i) {
    const TermCondition& each = rule_.conditions[i];
    if (each.has_tile(gid)) meet(ConditionSet{1} << i, traits, "tiles " + printable(each.name));
  }
  return traits;
}

Traits TraitReader::of_object(const Object& object) {
  Traits own;
  const Holder holder =
      lower_case(object.class_name()) == "spawner" ? Holder::spawner : Holder::object;
  read_properties(object.properties, holder, model_.place_of(object.line), own);
  read_class(object.type, Holder::object, own);
  meet_name(TermKind::objects, object.class_name(), "objects of type", own);
  meet_name(TermKind::name, object.name, "objects named", own);
  Traits traits = own.over(turned(of_tile(object.tile), object.flips, object.rotation));
  // What stands on the ground has a price more likely than a cost.
  const bool is_thing = object.form == Form::tile || object.is_marker();
  if (traits.cost_name >= (is_thing ? CostName::bare : CostName::in_a_class)) {
    pass_over_price(traits);
  }
  return traits;
}

Ruling TraitReader::rule_on(const Traits& traits, bool trusts_shape) {
  const ConditionSet automatic = rule_.of_kind(TermKind::automatic);
  const ConditionSet shapes = traits.has_shape ? rule_.of_kind(TermKind::shapes) : 0;
  const ConditionSet sides = traits.why_sides.empty() ? 0 : rule_.of_kind(TermKind::sides);
  reading_.met |= shapes | sides;
  Ruling ruling;
  bool is_whole = false;
  for (std::size_t i = 0; i < rule_.terms.size(); ++i) {
    const CollisionTerm& term = rule_.terms[i];
    if (!rule_.fits(term, traits.met | automatic | shapes | sides)) continue;
    reading_.used_terms |= std::uint64_t{1} << i;
    ruling.automatic |= (term.needs & automatic) != 0;
    ruling.reads_sides |= (term.needs & (automatic | sides)) != 0;
    if ((term.needs & (automatic | sides)) != 0) continue;
    ruling.stated = true;
    is_whole |= (term.needs & shapes) == 0;
    const bool is_simple = std::has_single_bit(term.needs) && term.forbids == 0;
    if (!is_simple) {
      ruling.why = printable(term.text);
    } else if ((term.needs & shapes) == 0) {
      ruling.why = why_[std::countr_zero(term.needs)];
    }
  }
  const bool is_solid = ruling.automatic && traits.solid == true;
  ruling.blocks = ruling.stated || is_solid ||
                  (ruling.automatic && traits.has_shape && trusts_shape && !traits.solid);
  ruling.by_shape = ruling.blocks && !is_whole && !is_solid;
  if (ruling.why.empty()) ruling.why = is_solid ? traits.why : "tile collision shapes";
  return ruling;
}

}  // namespace prowl::tiled
