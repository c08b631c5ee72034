#include "maps/levels/warps.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.h"
#include "maps/import/names.h"
#include "maps/layout.h"
#include "maps/listing.h"
#include "maps/tiled/references.h"

namespace prowl {
namespace {

using tiled::is_one_of;
using tiled::plain_name;

/// Where a place's properties say that it leads.
struct WarpAddress {
  std::string_view level;
  std::string_view x;
  std::string_view y;
  std::string_view place;

  bool empty() const { return level.empty() && x.empty() && y.empty() && place.empty(); }
};

WarpAddress stated_address(const Place& place, const WarpRule& rule) {
  WarpAddress address;
  for (const auto& [name, value] : place.properties) {
    const std::string lower = lower_case(name);
    if (lower == rule.map) address.level = value;
    if (lower == rule.x) address.x = value;
    if (lower == rule.y) address.y = value;
    if (lower == rule.place) address.place = value;
  }
  return address;
}

/// Tuxemon's action `transition_teleport MAP,X,Y`, which may name who goes first.
std::optional<WarpAddress> teleport_action(std::string_view value) {
  if (!value.starts_with("transition_teleport ") && !value.starts_with("teleport ")) return {};
  const auto words = split(value.substr(value.find(' ')), ", ");
  for (std::size_t i = 0; i + 2 < words.size(); ++i) {
    if (words[i].ends_with(".tmx")) return WarpAddress{words[i], words[i + 1], words[i + 2]};
  }
  return {};
}

// `target_x` may be where a platform slides to, so the weaker names count only beside a sure sign.
WarpAddress usual_address(const Place& place, bool is_sure) {
  constexpr std::array<std::string_view, 6> kPrefixes = {"destination", "dest",   "warp",
                                                         "teleport",    "target", "to"};
  WarpAddress address;
  for (const auto& [written, value] : place.properties) {
    if (const auto action = teleport_action(value)) return *action;
    const std::string plain = plain_name(written);
    const auto* prefix =
        std::ranges::find_if(kPrefixes, [&](auto each) { return plain.starts_with(each); });
    const bool has_prefix = prefix != kPrefixes.end();
    const std::string_view name = std::string_view(plain).substr(has_prefix ? prefix->size() : 0);
    if (value.empty()) continue;
    if (is_one_of(name, {"map", "level", "room", "scene", "exiturl", "exitsceneurl"}) ||
        (name.empty() && has_prefix && !parse_number(value, -1e18, 1e18) &&
         !parse_boolean(value))) {
      address.level = value;
      is_sure |= (has_prefix && !name.empty()) || name.starts_with("exit");
    } else if (name == "x" || name == "y") {
      (name == "x" ? address.x : address.y) = value;
      is_sure |= prefix < kPrefixes.end() - 2;
    } else if (is_one_of(name, {"place", "spawn", "spawnpoint", "entry", "entrance"}) ||
               (has_prefix && is_one_of(name, {"object", "point", "door", "warp"}))) {
      address.place = value;
    }
    // A door's `level` is as likely the one that a player needs.
    if (plain == "level" && parse_number(value, -1e18, 1e18)) address.level = {};
  }
  return is_sure ? address : WarpAddress();
}

WarpAddress address_of(const Place& place, const WarpRule& rule) {
  const bool has_class = !rule.type.empty();
  if (rule.finds_none || (has_class && lower_case(place.type) != rule.type)) return {};
  WarpAddress address =
      rule.names_properties()
          ? stated_address(place, rule)
          : usual_address(place, has_class || is_warp_name(place.type) || is_warp_name(place.name));
  if (const std::size_t mark = address.level.find('#'); mark != std::string_view::npos) {
    address.place = address.level.substr(mark + 1);
    address.level = address.level.substr(0, mark);
  }
  return address;
}

std::vector<std::string> names_under(const Place& place, std::string_view property) {
  const std::string* list = find_property(place, property);
  return list == nullptr ? std::vector<std::string>() : names_in_list(*list);
}

/// Works out where the warps of all levels lead.
class WarpResolver {
 public:
  WarpResolver(std::span<MapLevel> levels, const WarpRule& rule) : levels_(levels), rule_(rule) {
    for (const MapLevel& level : levels) {
      if (!level.name_in_file.empty()) by_name_.emplace(lower_case(level.name_in_file), level.z);
      by_name_[lower_case(level.name)] = level.z;
      for (const Place& place : level.map.places) {
        const auto [entry, is_new] =
            places_.try_emplace({level.z, lower_case(place.name)}, place.points.front());
        if (!is_new) shared_names_.insert(entry->first);
      }
    }
  }

  void resolve(MapLevel& level) const {
    Listing absent;
    Listing lost;
    Listing misnamed;
    Listing unsure;
    Listing blocked;
    for (std::size_t i = 0; i < level.map.places.size(); ++i) {
      const WarpAddress address = address_of(level.map.places[i], rule_);
      if (address.empty()) continue;
      MapWarp& warp = level.warps.emplace_back(follow(i, address, level));
      warp.tags = names_under(level.map.places[i], "tags");
      warp.factions = names_under(level.map.places[i], "factions");
      const std::string name = quote(level.map.places[i].name);
      const std::string_view place = trim(address.place);
      const bool goes_by_place = warp.to_z && !place.empty() && address.x.empty();
      if (goes_by_place && shared_names_.contains({*warp.to_z, lower_case(place)}))
        unsure.add(fmt::format("{} to {}", name, quote(place)));
      if (!warp.to_z) {
        absent.add(quote(warp.to_level));
      } else if (!warp.to && goes_by_place) {
        misnamed.add(
            fmt::format("{} to {} (it has {})", name, quote(place), place_names(*warp.to_z)));
      } else if (!warp.to) {
        lost.add(name);
      } else if (is_blocked(levels_[*warp.to_z].map.grid, *warp.to)) {
        blocked.add(fmt::format("{} to {}", name, *warp.to));
      }
    }
    const auto warn = [&](std::string_view what, const Listing& listing) {
      if (!listing.empty()) level.map.warn(fmt::format("{}: {}", what, listing.text()));
    };
    warn("warps lead to these maps, which are absent", absent);
    warn(
        "these warps name no cell or place of the map that they lead to; a warp rule such as "
        "map=to,x=tx,y=ty,pixels says how to read them",
        lost);
    warn("these warps name a place that the map which they lead to lacks", misnamed);
    warn("these warps name several places, and lead to the first", unsure);
    warn("these warps lead to a blocked cell", blocked);
  }

 private:
  std::string place_names(int z) const {
    constexpr int kShownNames = 6;
    std::string names;
    auto next = places_.lower_bound({z, ""});
    for (int shown = 0; next != places_.end() && next->first.first == z; ++next, ++shown) {
      if (shown == kShownNames) return names + " and more";
      names += (shown == 0 ? "" : ", ") + quote(next->first.second);
    }
    return names.empty() ? "none" : names;
  }

  static bool is_blocked(const GridSpec& grid, Cell cell) {
    return grid.terrains[grid.cells[grid.bounds.number_of(cell)]].blocks_movement;
  }

  MapWarp follow(std::size_t place, const WarpAddress& address, const MapLevel& from) const {
    MapWarp warp{place, std::string(trim(address.level))};
    if (warp.to_level.empty()) warp.to_z = from.z;
    for (const std::string_view name : {tiled::stem_of(warp.to_level), trim(address.level)}) {
      if (const auto found = by_name_.find(lower_case(name)); found != by_name_.end()) {
        warp.to_z = found->second;
      }
    }
    const MapLevel& target = warp.to_z ? levels_[*warp.to_z] : from;
    const auto x = parse_number(address.x, -1e12, 1e12);
    const auto y = parse_number(address.y, -1e12, 1e12);
    if (x && y) {
      const Vec2 unit = rule_.in_pixels ? target.cell_size : Vec2{1, 1};
      const Cell cell{floor_to_cell(*x / unit.x), floor_to_cell(*y / unit.y)};
      if (!warp.to_z || target.map.grid.bounds.contains(cell)) warp.to = cell;
    } else if (warp.to_z) {
      const auto found = places_.find({target.z, lower_case(trim(address.place))});
      if (found != places_.end()) warp.to = found->second;
    }
    // A lone name may be that of a place on the same level.
    const auto near = places_.find({from.z, lower_case(warp.to_level)});
    if (!warp.to_z && !warp.to && address.place.empty() && near != places_.end()) {
      warp = {place, "", from.z, near->second};
    }
    return warp;
  }

  std::span<MapLevel> levels_;
  const WarpRule& rule_;
  std::map<std::string, int> by_name_;
  std::map<std::pair<int, std::string>, Cell> places_;  // the first of each name on each level
  std::set<std::pair<int, std::string>> shared_names_;
};

}  // namespace

Result<WarpRule> parse_warp_rule(std::string_view text) {
  constexpr std::size_t kLongest = 1024;
  constexpr std::array<std::string_view, 7> kKeys = {"map",   "x",      "y",   "place",
                                                     "class", "pixels", "none"};
  if (text.size() > kLongest) return invalid("it is longer than the limit of {} bytes", kLongest);
  WarpRule rule;
  const std::array names = {&rule.map, &rule.x, &rule.y, &rule.place, &rule.type};
  for (const std::string_view part : split(text, ",")) {
    const std::size_t equals = part.find('=');
    const std::size_t key = PROWL_TRY(parse_choice(part.substr(0, equals), kKeys));
    const std::string_view value =
        equals == std::string_view::npos ? "" : trim(part.substr(equals + 1));
    if (key >= names.size()) {
      if (!value.empty()) return invalid("{} takes nothing after it", kKeys[key]);
      (kKeys[key] == "pixels" ? rule.in_pixels : rule.finds_none) = true;
    } else if (value.empty()) {
      return invalid("say which, as in {}=NAME", kKeys[key]);
    } else {
      *names[key] = lower_case(value);
    }
  }
  if (rule.x.empty() != rule.y.empty()) return invalid("give both x and y, or neither");
  return rule;
}

bool is_warp_name(std::string_view name) {
  return tiled::has_word(name, {"warp", "teleport", "portal", "door", "stair", "exit", "entrance",
                                "transition", "ladder"});
}

bool is_warp(const Place& place, const WarpRule& rule) { return !address_of(place, rule).empty(); }

Status add_warps(std::span<MapLevel> levels, const WarpRule& rule) {
  const WarpResolver resolver(levels, rule);
  for (MapLevel& level : levels) {
    if (level.map.notes.has_warps) resolver.resolve(level);
  }
  const bool is_stated = !rule.finds_none && (rule.names_properties() || !rule.type.empty());
  if (!is_stated ||
      std::ranges::any_of(levels, [](const MapLevel& each) { return !each.warps.empty(); })) {
    return {};
  }
  Listing names;
  for (const MapLevel& level : levels) {
    for (const Place& place : level.map.places) {
      for (const PlaceProperty& property : place.properties) names.add(quote(property.name));
    }
  }
  return invalid("the warp rule matches nothing; the properties of the map's places are: {}",
                 names.text());
}

}  // namespace prowl
