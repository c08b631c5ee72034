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
inline constexpr std::size_t kMaxTermConditions = 63;

enum class TermKind : std::uint8_t {
  // These say what blocks, and can be joined by `and`.
  automatic,  ///< `auto`: whatever the reader finds when no rule is stated
  layer,      ///< `layer:NAME`: everything on that layer or in that group
  property,   ///< `property:NAME` or `property:NAME=VALUE`, on a tile, a layer or an object
  objects,    ///< `objects:TYPE`
  name,       ///< `name:NAME`, of an object or an IntGrid value
  tiles,      ///< `tiles:1,5-9`
  shapes,     ///< `shapes`: tiles that have a collision shape
  sides,      ///< `sides`: the one-way properties
  dark,       ///< `dark` pixels
  light,      ///< `light` pixels
  // These do too, and stand alone.
  none,   ///< `none`
  empty,  ///< `empty`: cells with no tile
  // These choose between two readings, and stand alone.
  legend,    ///< `legend:CHARACTERS=MEANING`
  centres,   ///< A shape that covers no cell's centre blocks no cell.
  unscaled,  ///< A collision shape keeps its size in a tile object that was resized.
  anchors,   ///< A tile of a layer is its own cell, wherever it is drawn.
  bridges,   ///< What is walkable opens whatever is below it.
  costs,     ///< `cost` is never a price.
  padding,   ///< Empty columns and rows at the end of a CSV file are cells.
  usual,     ///< The reader's own choices are right, and need no warning.
};

/// A set of a rule's conditions, a bit for each by its index.
using ConditionSet = std::uint64_t;

/// One part of a term.
struct TermCondition {
  TermKind kind = TermKind::automatic;
  std::string text;                  ///< As the user wrote it.
  std::string name;                  ///< In lower case, except in a legend.
  std::optional<std::string> value;  ///< The same.
  std::vector<std::pair<std::int64_t, std::int64_t>> tiles;

  bool has_tile(std::int64_t tile) const;
  /// Takes a name in lower case. A `*` at the end of its own stands for any ending.
  bool has_name(std::string_view lower) const;

  /// The error for one that fits nothing, given what the map has of that kind.
  Error unmatched(std::string_view things, std::string_view listing) const;
};

struct CollisionTerm {
  std::string text;
  ConditionSet needs = 0;
  ConditionSet forbids = 0;
};

/// What blocks: anything that one of the terms fits, and none of the exceptions.
struct CollisionRule {
  std::vector<TermCondition> conditions;
  std::vector<CollisionTerm> terms;  ///< At least one.
  ConditionSet exceptions = 0;       ///< Of the terms that have `not` before every condition.
  std::vector<std::string> written;  ///< All that the user gave, and `auto` if it is implied.

  bool has(TermKind kind) const { return of_kind(kind) != 0; }
  ConditionSet of_kind(TermKind kind) const;

  /// The conditions of a kind for which `fits` is true.
  template <class Fits>
  ConditionSet those(TermKind kind, Fits fits) const {
    ConditionSet set = 0;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
      if (conditions[i].kind == kind && fits(conditions[i])) set |= ConditionSet{1} << i;
    }
    return set;
  }

  /// Whether a term fits a thing that meets the conditions `met`.
  bool fits(const CollisionTerm& term, ConditionSet met) const {
    return (met & term.needs) == term.needs && (met & (term.forbids | exceptions)) == 0;
  }
  bool blocks(ConditionSet met) const;

  /// Refuses a term that means nothing in a format. `auto` and `usual` suit them all.
  Status check_kinds(std::initializer_list<TermKind> kinds) const;

  /// For a message: the whole rule with these terms too, and without the term `dropped`.
  std::string offer(const std::vector<std::string>& added, std::string_view dropped = "") const;
};

Result<CollisionRule> parse_collision_rule(std::span<const std::string> terms);

/// `kind:name`, with the quotes that the name may need.
std::string term_for(std::string_view kind, std::string_view name);

/// The warning for something that can be read in two ways: what was taken, when that is wrong, and
/// the `CollisionRule::offer` for then.
std::string two_readings(std::string_view taken, std::string_view otherwise,
                         std::string_view offer);

}  // namespace prowl
