#include "maps/tiled/traits.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"

namespace prowl::tiled {
namespace {

using Names = std::initializer_list<std::string_view>;

constexpr std::array<std::string_view, 3> kHolderNames = {"layer", "tile", "object"};

constexpr auto kSolidProperties = std::to_array<std::string_view>(
    {"collides", "collide", "collision", "collidable", "collider", "gecollide", "solid", "issolid",
     "blocked", "blocking", "blocksmovement", "impassable", "obstacle"});
constexpr auto kSolidClasses =
    std::to_array<std::string_view>({"collision", "collisions", "collisionline", "collider",
                                     "solid", "blocked", "obstacle", "wall"});

// Not `walls`: that is as often the wallpaper, drawn over cells that can be walked on.
constexpr auto kSolidLayers =
    std::to_array<std::string_view>({"solid", "solids", "blocked", "blocking", "obstacle",
                                     "obstacles", "impassable", "unwalkable"});

bool is_among(std::string_view name, std::span<const std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool is_one_of(std::string_view name, Names names) { return is_among(name, names); }

bool is_solid_layer(std::string_view name) {
  const std::string plain = plain_name(name);
  const auto holds = [&](std::string_view word) { return plain.find(word) != std::string::npos; };
  if (std::ranges::any_of(Names{"nocolli", "noncolli", "withoutcolli"}, holds)) return false;
  return holds("collision") || holds("collide") || is_among(plain, kSolidLayers);
}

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

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name.substr(0, kMaxNameBytes));
  std::erase_if(plain, [](unsigned char c) {
    return c < 128 && (c < 'a' || c > 'z') && (c < '0' || c > '9');
  });
  return plain;
}

bool is_solid_class(std::string_view type) { return is_among(plain_name(type), kSolidClasses); }

Traits Traits::over(const Traits& outer) const {
  Traits merged = *this;
  merged.stated |= outer.stated;
  if (!solid) merged.solid = outer.solid;
  if (!blocks()) merged.why = outer.why;
  merged.has_shape |= outer.has_shape;
  merged.no_entry.bits |= outer.no_entry.bits;
  merged.no_exit.bits |= outer.no_exit.bits;
  if (why_sides.empty()) merged.why_sides = outer.why_sides;
  if (terrain.empty()) merged.terrain = outer.terrain;
  if (!cost) merged.cost = outer.cost;
  if (!blocks_sight) merged.blocks_sight = outer.blocks_sight;
  return merged;
}

TraitReader::TraitReader(const Model& model, const CollisionRule& rule, Map& map)
    : model_(model),
      rule_(rule),
      map_(map),
      automatic_(rule.has(TermKind::automatic)),
      matched_(rule.terms.size()) {}

template <class Fits>
void TraitReader::match(TermKind kind, Fits fits, Traits& traits, const std::string& why) {
  for (std::size_t i = 0; i < rule_.terms.size(); ++i) {
    if (rule_.terms[i].kind != kind || !fits(rule_.terms[i])) continue;
    matched_[i] = true;
    traits.stated = true;
    traits.why = why;
  }
}

Status TraitReader::read_sides(std::string_view name, std::string_view value,
                               Traits& traits) const {
  const Topology& topology = model_.layout.topology();
  if (name == "enterfrom") {
    traits.no_entry = PROWL_TRY(other_sides(value, topology));
  } else if (name == "exitfrom") {
    traits.no_exit = PROWL_TRY(other_sides(value, topology));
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
  const std::string name = plain_name(property.name);
  const std::string& value = property.value;
  const auto why = [&] {
    return fmt::format("{} property {}", name_of(holder, kHolderNames), quote(property.name));
  };
  if (rule_.has(TermKind::property)) {
    seen_[TermKind::property].add(quote(property.name));
    const std::string lower_name = lower_case(trim(property.name));
    const std::string lower_value = lower_case(trim(value));
    const auto flag = read_flag(value);
    const auto fits = [&](const CollisionTerm& term) {
      return term.name == lower_name && (term.value ? *term.value == lower_value : !flag || *flag);
    };
    match(TermKind::property, fits, traits, why());
  }

  const bool means_open = is_one_of(name, {"walkable", "iswalkable", "passable"});
  if (means_open || is_among(name, kSolidProperties)) {
    if (!automatic_) return {};
    traits.solid = PROWL_TRY(read_flag(value)) != means_open;
    if (!traits.stated) traits.why = why();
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
    traits.cost = PROWL_TRY(parse_number(value, kMinTerrainCost, kMaxTerrainCost));
  } else if (is_one_of(name, {"blockssight", "blocksight", "opaque"})) {
    traits.blocks_sight = PROWL_TRY(read_flag(value));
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
    map_.warn(fmt::format("{}: property {} is ignored: {}", place, quote(property.name),
                          read.error().message));
  }
}

void TraitReader::read_class(std::string_view type, Holder holder, Traits& traits) const {
  if (!automatic_ || !is_solid_class(type)) return;
  traits.solid = true;
  traits.why = fmt::format("{}s of type {}", name_of(holder, kHolderNames), quote(type));
}

Traits TraitReader::of_layer(const MapLayer& layer) {
  Traits traits;
  const std::string place = "layer " + quote(layer.path);
  read_class(layer.type, Holder::layer, traits);
  if (automatic_ && is_solid_layer(layer.name)) {
    traits.solid = true;
    traits.why = place;
  }
  read_properties(layer.properties, Holder::layer, place, traits);
  seen_[TermKind::layer].add(quote(layer.path));
  const auto fits = [&](const CollisionTerm& term) {
    return term.name == lower_case(trim(layer.name)) || term.name == lower_case(layer.path);
  };
  match(TermKind::layer, fits, traits, place);
  return traits;
}

const Traits& TraitReader::of_tile(TileRef ref) {
  const Tile* tile = ref.tile();
  const auto [entry, is_new] = tiles_.try_emplace(tile);
  Traits& traits = entry->second;
  if (!is_new || tile == nullptr) return traits;
  traits.has_shape = tile->has_shape;
  read_class(tile->type, Holder::tile, traits);
  read_properties(tile->properties, Holder::tile,
                  fmt::format("tileset {}, tile {}", quote(ref.tileset->name), ref.id), traits);
  return traits;
}

Traits TraitReader::of_placed_tile(std::uint32_t gid, const Traits& layer) {
  const TileRef ref = find_tile(model_.tilesets, gid);
  const Traits& own = of_tile(ref);
  Traits traits = own.over(layer);
  // A tileset of markers starts with the one for "walkable", if it has more than one.
  if (!own.blocks() && ref.tileset != nullptr && ref.id == 0 && !ref.tileset->has_one_tile &&
      plain_name(ref.tileset->name) == "collision") {
    traits.solid.reset();
    traits.stated = false;
  }
  if (rule_.has(TermKind::tiles)) {
    seen_[TermKind::tiles].add(std::to_string(gid));
    for (const CollisionTerm& term : rule_.terms) {
      if (!term.has_tile(gid)) continue;
      match(
          TermKind::tiles, [&](const CollisionTerm& each) { return &each == &term; }, traits,
          "tiles " + printable(term.name));
    }
  }
  return traits;
}

Traits TraitReader::of_object(const Object& object) {
  const Tile* tile = object.tile.tile();
  const std::string& type = object.type.empty() && tile != nullptr ? tile->type : object.type;
  Traits traits;
  read_class(object.type, Holder::object, traits);
  read_properties(object.properties, Holder::object, model_.place_of(object.line), traits);
  if (rule_.has(TermKind::objects) && !type.empty()) {
    seen_[TermKind::objects].add(quote(type));
    const std::string lower = lower_case(trim(type.substr(0, kMaxCollisionTermBytes)));
    match(
        TermKind::objects, [&](const CollisionTerm& term) { return term.name == lower; }, traits,
        "objects of type " + quote(type));
  }
  return traits.over(of_tile(object.tile));
}

Status TraitReader::check_terms() {
  constexpr std::array<std::string_view, 4> kThings = {"layers", "properties", "object types",
                                                       "tiles"};
  for (std::size_t i = 0; i < rule_.terms.size(); ++i) {
    const CollisionTerm& term = rule_.terms[i];
    if (matched_[i] || term.name.empty()) continue;
    const auto kind = static_cast<int>(term.kind) - static_cast<int>(TermKind::layer);
    return term.unmatched(kThings[kind], seen_[term.kind].text());
  }
  return {};
}

}  // namespace prowl::tiled
