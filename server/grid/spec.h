#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cell.h"
#include "base/levels.h"
#include "base/message.h"
#include "base/result.h"
#include "grid/terrain.h"
#include "grid/topology.h"

namespace prowl {

inline constexpr std::int64_t kMaxCells = std::int64_t{4096} * 4096;
inline constexpr std::int32_t kMaxSide = 65'536;
inline constexpr std::int32_t kMaxOrigin = 100'000'000;
inline constexpr std::size_t kMaxEditChanges = 10'000;
inline constexpr std::size_t kMaxLinks = 10'000;
/// Of the tags and factions of all a grid's links.
inline constexpr std::size_t kMaxLinkNameBytes = 250'000;

/// When a step may pass through a corner, judged by the two cells beside it.
enum class DiagonalRule : std::uint8_t { never, strict, one_wall, always };

inline constexpr std::array<std::string_view, 4> kDiagonalRuleNames = {"never", "strict",
                                                                       "one-wall", "always"};

/// How diagonal steps work. Hexagons have none.
struct Diagonals {
  static constexpr double kMinCost = 1;
  static constexpr double kMaxCost = 2;

  DiagonalRule rule = DiagonalRule::strict;
  double cost = std::numbers::sqrt2;  ///< The length of one.

  friend bool operator==(const Diagonals&, const Diagonals&) = default;
};

/// `one_way` lets a step go from `from` to `to`, and not back.
enum class EdgeKind : std::uint8_t { open, wall, one_way };

/// The edge between two neighbouring cells.
struct Edge {
  Cell from;
  Cell to;
  EdgeKind kind = EdgeKind::wall;

  friend bool operator==(const Edge&, const Edge&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "from", FieldTrait::required}, self.from);
    field({2, "to", FieldTrait::required}, self.to);
    field({3, "kind"}, self.kind);
  }
};

/// A door, a stair or a teleporter: one step between any two cells, for a mover that can stand on
/// both.
struct Link {
  /// No step is free, so that following falling costs never goes round in a circle.
  static constexpr double kMinCost = kMinTerrainCost;
  static constexpr double kMaxCost = 10'000;
  static constexpr std::size_t kMaxNames = 16;  ///< Of tags and factions together.

  std::string name;
  Cell from;
  Cell to;
  double cost = 1;  ///< Of the whole step, whatever the terrain at its ends.
  bool one_way = false;
  bool enabled = true;
  /// With any of these, it is only for movers that have one of the tags or one of the factions.
  std::vector<std::string> tags;
  std::vector<std::string> factions;

  bool is_limited() const { return !tags.empty() || !factions.empty(); }

  friend bool operator==(const Link&, const Link&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "name"}, self.name);
    field({2, "from", FieldTrait::required}, self.from);
    field({3, "to", FieldTrait::required}, self.to);
    field({4, "cost"}, self.cost);
    field({5, "one_way"}, self.one_way);
    field({6, "enabled"}, self.enabled);
    field({7, "tags"}, self.tags);
    field({8, "factions"}, self.factions);
  }
};

/// A grid as plain data: what a map file says, before anything is checked or derived.
struct GridSpec {
  Rect bounds;
  Topology topology;
  Diagonals diagonals;
  std::vector<Terrain> terrains = standard_terrains();
  std::vector<TerrainId> cells;  ///< Row by row.
  std::vector<Edge> edges;
  std::vector<Link> links;
  Levels levels;  ///< If there are several, the first terrain is that of the gap between them.

  friend bool operator==(const GridSpec&, const GridSpec&) = default;
};

struct Paint {
  Rect area;
  std::string terrain;

  friend bool operator==(const Paint&, const Paint&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "area", FieldTrait::required}, self.area);
    field({2, "terrain"}, self.terrain);
  }
};

struct LinkSwitch {
  std::string name;
  bool enabled = true;

  friend bool operator==(const LinkSwitch&, const LinkSwitch&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "name"}, self.name);
    field({2, "enabled"}, self.enabled);
  }
};

/// Changes that make one new revision, all or none, in the order of these fields.
struct GridEdit {
  std::vector<Terrain> terrains;  ///< Each replaces the terrain of its name, or is added.
  std::vector<Paint> paints;
  std::vector<Edge> edges;
  std::vector<Link> links;  ///< Each replaces the link of its name, or is added.
  std::vector<std::string> remove_links;
  std::vector<LinkSwitch> switch_links;

  std::size_t link_changes() const {
    return links.size() + remove_links.size() + switch_links.size();
  }
  std::size_t size() const {
    return terrains.size() + paints.size() + edges.size() + link_changes();
  }

  friend bool operator==(const GridEdit&, const GridEdit&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "terrains"}, self.terrains);
    field({2, "paints"}, self.paints);
    field({3, "edges"}, self.edges);
    field({4, "links"}, self.links);
    field({5, "remove_links"}, self.remove_links);
    field({6, "switch_links"}, self.switch_links);
  }
};

/// Checks a grid's size against the limits. Call it before taking memory for the cells.
Status check_size(std::int64_t width, std::int64_t height);

Status check_inside(const Rect& bounds, Cell cell);
Status check_inside(const Rect& bounds, const Rect& area);
/// These take the levels for their messages.
Status check_edge(const Rect& bounds, const Topology& topology, const Edge& edge,
                  const Levels& levels = {});
Status check_links(const Rect& bounds, std::span<const Link> links, const Levels& levels = {});
Status check_spec(const GridSpec& spec);

}  // namespace prowl
