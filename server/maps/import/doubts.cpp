#include "maps/import/doubts.h"

#include <algorithm>

#include "base/text.h"
#include "maps/import/names.h"

namespace prowl::tiled {
namespace {

/// Each takes a bit for every cell of the map.
constexpr std::size_t kMaxPassedOver = 16;
constexpr std::size_t kMaxPropertyTallies = 16;

/// `wall*` for `wall_12`, so that numbered objects make one doubt.
std::string family_of(std::string_view name) {
  name = trim(name.substr(0, kMaxNameBytes));
  const std::size_t end = name.find_last_not_of("0123456789_-# ") + 1;
  return end == name.size() || end == 0 ? std::string(name)
                                        : std::string(name.substr(0, end)) + '*';
}

bool is_ground_name(std::string_view name) {
  return has_word(name, {"floor", "ground", "grass", "road", "path", "sand", "bridge", "walkable"});
}

bool is_actor_name(std::string_view name) {
  return has_word(name, {"player", "spawn", "start", "enemy", "npc", "exit", "warp", "trigger"});
}

/// The narrowest term that makes it block.
std::string term_that_blocks(const Suspect& suspect) {
  const Object* object = suspect.object;
  if (object == nullptr) return fmt::format("tiles:{}", suspect.gid);
  if (const std::string& type = object->class_name(); !type.empty()) {
    return term_for("objects", type.substr(0, kMaxNameBytes));
  }
  const std::string name = family_of(object->name);
  return name.empty() ? term_for("layer", suspect.layer.path) : term_for("name", name);
}

/// A cost of its own makes such terrain open on purpose, and one from its layer may not.
bool has_opened_terrain(const Suspect& suspect) {
  const Traits& traits = suspect.traits;
  if (!traits.is_water_or_wall()) return false;
  if (!traits.cost) return traits.solid == false;
  return traits.cost == suspect.layer_traits.cost && !suspect.layer_traits.is_water_or_wall();
}

std::int64_t count_cells(const MarkTally& tally) {
  return std::count(tally.cells.begin(), tally.cells.end(), true);
}

}  // namespace

MarkTally* Doubts::passed_over(std::string what, std::string term) {
  std::pair key(std::move(term), std::move(what));
  if (passed_over_.size() < kMaxPassedOver || passed_over_.contains(key)) return &passed_over_[key];
  is_full_ = true;
  return nullptr;
}

MarkTally* Doubts::find_passed_over(const Suspect& suspect) {
  const Traits& traits = suspect.traits;
  const std::string layer = "layer " + quote(suspect.layer.path);
  const std::string layer_term = term_for("layer", suspect.layer.path);
  if (suspect.is_spared) {
    return passed_over(fmt::format("the first tile of the tileset {} is taken to mean \"walkable\"",
                                   quote(suspect.tile.tileset->name)),
                       fmt::format("tiles:{}", suspect.gid));
  }
  if (!suspect.ruling.automatic) return nullptr;
  if (suspect.object != nullptr && suspect.object->is_marker()) return nullptr;
  if (traits.solid == false && suspect.layer_traits.solid == true) {
    return passed_over(fmt::format("on {}, what has the {} does not block", layer, traits.why),
                       layer_term);
  }
  if (traits.is_overruled) {
    return passed_over(
        fmt::format("what has the {} does not block, though another mark says that it does",
                    traits.why),
        suspect.layer_traits.is_overruled ? layer_term : term_that_blocks(suspect));
  }
  if (has_opened_terrain(suspect)) {
    return passed_over(
        fmt::format("the terrain {} does not block where it has {}", quote(traits.terrain),
                    traits.cost ? "the cost of " + layer : "the " + traits.why),
        term_that_blocks(suspect));
  }
  if (traits.has_shape) return passed_over("some tiles' collision shapes do not block", "shapes");
  if (traits.solid) return nullptr;
  if (suspect.layer.values != nullptr) {
    const std::string name = suspect.tile.tile() == nullptr ? "" : suspect.tile.tile()->name;
    if (is_ground_name(name)) return nullptr;
    return passed_over(fmt::format("the value {}{} of {} does not block", suspect.gid,
                                   name.empty() ? "" : ", " + quote(name) + ",", layer),
                       fmt::format("{} and tiles:{}", layer_term, suspect.gid));
  }
  if (const Object* object = suspect.object) {
    if (const std::string& type = object->class_name(); is_telling_name(type)) {
      return passed_over(fmt::format("objects of type {} do not block", quote(type)),
                         term_for("objects", type.substr(0, kMaxNameBytes)));
    }
    if (const std::string name = family_of(object->name); is_telling_name(name)) {
      return passed_over(fmt::format("objects named {} do not block", quote(name)),
                         term_for("name", name));
    }
  }
  if (!traits.telling_property.empty()) {
    return passed_over(
        fmt::format("the property {} does not block", quote(traits.telling_property)),
        term_for("property", traits.telling_property));
  }
  for (const MapLayer* each = &suspect.layer; each != nullptr;
       each = each->group ? &model_.layers[*each->group] : nullptr) {
    if (!is_telling_name(each->name)) continue;
    return passed_over(fmt::format("layer {} does not block", quote(each->path)),
                       term_for("layer", each->path));
  }
  return nullptr;
}

MarkTally* Doubts::tally_for(const Suspect& suspect) {
  if (rule_.has(TermKind::usual) || suspect.ruling.stated) return nullptr;
  if (!suspect.ruling.blocks) return find_passed_over(suspect);
  const std::string& property = suspect.traits.solid_property;
  if (property.empty() || suspect.layer_traits.solid == true) return nullptr;
  auto& layers = by_property_[property];
  if (!layers.contains(&suspect.layer) && ++property_tallies_ > kMaxPropertyTallies) return nullptr;
  return &layers[&suspect.layer];
}

std::vector<std::int64_t*> Doubts::counts_for(const Suspect& suspect, const Imprint& imprint) {
  std::vector<std::int64_t*> counts;
  if (suspect.traits.has_price) counts.push_back(&prices_);
  const Tile* tile = suspect.tile.tile();
  if (!model_.has_project && suspect.ruling.automatic && !suspect.ruling.blocks &&
      suspect.object == nullptr && tile != nullptr && !tile->type.empty() &&
      tile->properties.empty()) {
    counts.push_back(&unknown_classes_[tile->type.substr(0, kMaxNameBytes)]);
  }
  if (!suspect.ruling.blocks) return counts;
  if (imprint.is_small) counts.push_back(&small_);
  if (imprint.is_stretched) counts.push_back(&stretched_);
  if (imprint.is_moved) counts.push_back(&moved_);
  if (suspect.ruling.stated || !suspect.traits.is_solid_by_layer) return counts;
  if (suspect.object != nullptr) {
    counts.push_back(&names_[&suspect.layer][family_of(suspect.object->name)]);
  } else if (suspect.layer.values != nullptr && suspect.tile.tile() != nullptr) {
    counts.push_back(&names_[&suspect.layer][family_of(suspect.tile.tile()->name)]);
  }
  return counts;
}

/// The rule in which `auto` blocks only the part `narrow` of what `wide` stands for.
std::string Doubts::narrowed(const std::string& wide, const std::string& narrow,
                             bool keeps_rest) const {
  std::vector terms = {wide + " and " + narrow};
  if (keeps_rest) terms.push_back("auto and not " + wide);
  return rule_.offer(terms, "auto");
}

void Doubts::warn_of_passed_over(Map& map) const {
  const GridSpec& grid = map.grid;
  for (const auto& [key, tally] : passed_over_) {
    std::int64_t open = 0;
    for (std::size_t i = 0; i < tally.cells.size(); ++i) {
      open += tally.cells[i] && !grid.terrains[grid.cells[i]].blocks_movement ? 1 : 0;
    }
    if (open + tally.lines == 0) continue;
    map.warn(two_readings(
        fmt::format("{} ({} on the map, over {}{})", key.second, tally.things,
                    counted(open, "open cell"), tally.lines > 0 ? " and some edges" : ""),
        "to block that", rule_.offer({key.first})));
  }
  if (is_full_) map.warn("more that may be meant to block is left out of these warnings");
}

// Many games look at a tile's property on one layer only.
void Doubts::warn_of_layers(bool has_several_reasons, Map& map) const {
  for (const auto& [property, layers] : by_property_) {
    if (layers.size() < 2) continue;
    const auto& [main_layer, main] = *std::ranges::max_element(
        layers, {}, [](const auto& entry) { return count_cells(entry.second); });
    Listing others;
    for (const auto& [layer, tally] : layers) {
      std::int64_t more = 0;
      for (std::size_t i = 0; i < tally.cells.size(); ++i) {
        more += tally.cells[i] && !main.cells[i] ? 1 : 0;
      }
      if (more > 0) others.add(fmt::format("{} more on {}", more, quote(layer->path)));
    }
    if (others.empty()) continue;
    map.warn(two_readings(
        fmt::format("the tile property {} blocks {} on layer {}, and {}", quote(property),
                    counted(count_cells(main), "cell"), quote(main_layer->path), others.text()),
        "if it counts only on the first",
        narrowed(term_for("property", property), term_for("layer", main_layer->path),
                 has_several_reasons)));
  }
}

// Others keep their walls and their spawns on one layer, and tell them apart by name.
void Doubts::warn_of_names(bool has_several_reasons, Map& map) const {
  constexpr std::size_t kMostExcepted = 6;
  for (const auto& [layer, names] : names_) {
    std::vector<std::string> walls;
    for (const auto& entry : names) {
      if (is_telling_name(entry.first)) walls.push_back(entry.first);
    }
    Listing all;
    std::vector<std::string> exceptions;
    for (const auto& [name, count] : names) {
      all.add(fmt::format("{} {}", count, name.empty() ? "with no name" : quote(name)));
      const bool stands_out = !walls.empty() || layer->values != nullptr || is_actor_name(name);
      if (stands_out && !name.empty() && !is_telling_name(name) &&
          exceptions.size() < kMostExcepted) {
        exceptions.push_back("not " + term_for("name", name));
      }
    }
    if (exceptions.empty()) continue;
    const std::string taken =
        fmt::format("these block because they are on layer {}: {}", quote(layer->path), all.text());
    if (walls.size() == 1 && !names.contains("") && layer->values == nullptr) {
      map.warn(two_readings(taken, fmt::format("if only {} should", quote(walls.front())),
                            narrowed(term_for("layer", layer->path),
                                     term_for("name", walls.front()), has_several_reasons)));
    } else {
      map.warn(two_readings(taken, "to leave some out", rule_.offer(exceptions)));
    }
  }
}

void Doubts::warn_of_counts(Map& map) const {
  const auto warn = [&](std::int64_t count, std::string_view taken, std::string_view otherwise,
                        const char* term) {
    if (count == 0) return;
    map.warn(two_readings(fmt::format("{} ({} on the map)", taken, count), otherwise,
                          rule_.offer({term})));
  };
  warn(moved_, "a tile that is large or offset blocks where Tiled draws it",
       "to block just the cell that it was put in", "anchors");
  warn(small_, "a small shape blocks its cell, though it misses the centre",
       "to block only the cells whose centres are covered", "centres");
  warn(stretched_, "a resized tile object has its collision shape stretched, onto other cells",
       "to keep the size of such shapes", "unscaled");
  warn(bridges_, "a cell stays blocked under something walkable", "to open it", "bridges");
  warn(prices_, "the property \"cost\" of an item is taken for a price",
       "if it is the cost of a step", "costs");
  Listing classes;
  for (const auto& [type, count] : unknown_classes_)
    classes.add(fmt::format("{} {}", count, quote(type)));
  if (classes.empty()) return;
  map.warn(fmt::format(
      "these tiles have a class and no properties, and do not block: {}; if the class has "
      "defaults, send the .tiled-project file too; if not, add the collision term \"usual\"",
      classes.text()));
}

void Doubts::warn(bool has_several_reasons, Map& map) const {
  if (rule_.has(TermKind::usual)) return;
  warn_of_counts(map);
  warn_of_passed_over(map);
  warn_of_layers(has_several_reasons, map);
  warn_of_names(has_several_reasons, map);
}

}  // namespace prowl::tiled
