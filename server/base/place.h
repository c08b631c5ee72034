#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cell.h"
#include "base/message.h"
#include "base/result.h"

namespace prowl {

inline constexpr std::size_t kMaxPlaces = 10'000;
/// Points and rectangles together: in one place, which keeps its message under 1 MB, and in all.
inline constexpr std::size_t kMaxPlaceParts = 20'000;
inline constexpr std::size_t kMaxPartsOfAllPlaces = 500'000;
/// Custom properties: of one place, the length of one value, and the names and values of all.
inline constexpr std::size_t kMaxPlaceProperties = 64;
inline constexpr std::size_t kMaxPropertyBytes = 4096;
inline constexpr std::size_t kMaxBytesOfAllProperties = std::size_t{4} << 20;

enum class PlaceKind : std::uint8_t { point, region, route };

inline constexpr std::array<std::string_view, 3> kPlaceKindNames = {"point", "region", "route"};

struct PlaceProperty {
  std::string name;   ///< Passes `check_name`.
  std::string value;  ///< UTF-8, whatever its type in the editor.

  friend bool operator==(const PlaceProperty&, const PlaceProperty&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "name"}, self.name);
    field({2, "value"}, self.value);
  }
};

/// Something that a map's author named: a spawn point, a room, a patrol. All of it is on the map.
struct Place {
  std::string name;  ///< Passes `check_name`. Several places may share one.
  std::string type;  ///< Empty, or passes `check_name`.
  PlaceKind kind = PlaceKind::point;
  /// A point's cell, a route's waypoints, or a region's most central cell. Never empty.
  std::vector<Cell> points;
  /// The cells of a point or a region, without overlap, or a route's waypoints. Never empty.
  std::vector<Rect> area;
  std::vector<PlaceProperty> properties;  ///< Each has its own name.
  std::string level;                      ///< The name of its first point's, if there are several.

  friend bool operator==(const Place&, const Place&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "name"}, self.name);
    field({2, "type"}, self.type);
    field({3, "kind"}, self.kind);
    field({4, "points"}, self.points);
    field({5, "area"}, self.area);
    field({6, "properties"}, self.properties);
    field({7, ""}, self.level);
  }
};

/// Changes to a world's places, all or none, in the order of these fields.
struct PlacesEdit {
  std::vector<std::string> remove;  ///< As `find_places` takes them.
  std::vector<Place> add;           ///< Each may lack its points or its area.

  friend bool operator==(const PlacesEdit&, const PlacesEdit&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "remove"}, self.remove);
    field({2, "add"}, self.add);
  }
};

/// A world, its brains and its queries share one list. An edit makes another.
using Places = std::shared_ptr<const std::vector<Place>>;

/// The places of this name, at least one, in the map's order. Case counts only if some place is
/// spelled exactly so. `gate#2` is the second of those named `gate`, and `cellar/gate` stands for
/// those on the level `cellar`.
Result<std::vector<const Place*>> find_places(std::span<const Place> places, std::string_view name);

/// The same, where the name must stand for a single place.
Result<const Place*> find_place(std::span<const Place> places, std::string_view name);

/// The value of a place's property, or null. Case does not count.
const std::string* find_property(const Place& place, std::string_view name);
/// The items of a property's value, which has commas between them.
std::vector<std::string> names_in_list(std::string_view value);

}  // namespace prowl
