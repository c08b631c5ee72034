#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/result.h"

namespace prowl {

inline constexpr std::size_t kMaxCollisionTerms = 32;
inline constexpr std::size_t kMaxCollisionTermBytes = 1024;

enum class TermKind : std::uint8_t {
  automatic,  ///< `auto`: whatever the reader finds when no rule is stated
  none,       ///< `none`
  layer,      ///< `layer:NAME`: everything on that layer or in that group
  property,   ///< `property:NAME` or `property:NAME=VALUE`, on a tile, a layer or an object
  objects,    ///< `objects:TYPE`
  tiles,      ///< `tiles:1,5-9`
  shapes,     ///< `shapes`: tiles that have a collision shape
  sides,      ///< `sides`: the one-way properties
  empty,      ///< `empty`: cells with no tile
  dark,       ///< `dark` pixels
  light,      ///< `light` pixels
};

struct CollisionTerm {
  TermKind kind = TermKind::automatic;
  std::string text;                  ///< As the user wrote it.
  std::string name;                  ///< In lower case.
  std::optional<std::string> value;  ///< In lower case.
  std::vector<std::pair<std::int64_t, std::int64_t>> tiles;

  bool has_tile(std::int64_t tile) const;

  /// The error for a term that fits nothing, given what the map has of that kind.
  Error unmatched(std::string_view things, std::string_view listing) const;
};

/// What blocks: anything that one of the terms fits. There is always at least one.
struct CollisionRule {
  std::vector<CollisionTerm> terms;

  bool has(TermKind kind) const;

  /// Refuses a term that means nothing in a format. `auto` suits them all.
  Status check_kinds(std::initializer_list<TermKind> kinds) const;
};

Result<CollisionRule> parse_collision_rule(std::span<const std::string> terms);

}  // namespace prowl
