// The names, operators and functions of the expression language, with their types.
#pragma once

#include <array>
#include <string_view>

#include "brain/knowledge/knowledge.h"

namespace prowl {

inline constexpr std::string_view kDigits = "0123456789.";
inline constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz_0123456789.";
inline constexpr std::array<std::string_view, 7> kKeywords = {
    "and", "or", "not", "true", "false", "event", "success_rate"};

inline bool starts_name(std::string_view token) {
  return !token.empty() && kNameLetters.find(token[0]) != std::string_view::npos &&
         kDigits.find(token[0]) == std::string_view::npos;
}

struct BuiltInName {
  std::string_view name;
  Type type;
  Opcode opcode;
};

inline constexpr auto kBuiltInNames = std::to_array<BuiltInName>({
    {"health", Type::number, Opcode::health},
    {"time", Type::duration, Opcode::time},
    {"here", Type::cell, Opcode::here},
    {"home", Type::cell, Opcode::home},
    {"home.distance", Type::number, Opcode::home_distance},
    {"target.exists", Type::boolean, Opcode::target_exists},
    {"target.visible", Type::boolean, Opcode::target_visible},
    {"target.in_reach", Type::boolean, Opcode::target_in_reach},
    {"target.distance", Type::number, Opcode::target_distance},
    {"target.health", Type::number, Opcode::target_health},
    {"target.unseen", Type::duration, Opcode::target_unseen},
    {"last_known", Type::cell, Opcode::last_known},
    {"last_known.exists", Type::boolean, Opcode::last_known_exists},
    {"enemies", Type::number, Opcode::enemies},
    {"allies", Type::number, Opcode::allies},
    {"stuck", Type::boolean, Opcode::stuck},
    {"cornered", Type::boolean, Opcode::cornered},
    {"in_danger", Type::boolean, Opcode::in_danger},
});

/// What follows a dot. An entity or a place also has those of its cell.
struct AttributeName {
  std::string_view name;
  Type type;
  Attribute attribute;
  std::string_view owners;  ///< The letters of the types that have it.
};

/// Those from `Attribute::has` on take a name in brackets.
inline constexpr auto kAttributeNames = std::to_array<AttributeName>({
    {"exists", Type::boolean, Attribute::exists, "epc"},
    {"visible", Type::boolean, Attribute::visible, "epc"},
    {"distance", Type::number, Attribute::distance, "epc"},
    {"reachable", Type::boolean, Attribute::reachable, "epc"},
    {"cell", Type::cell, Attribute::cell, "ep"},
    {"in_reach", Type::boolean, Attribute::in_reach, "e"},
    {"health", Type::number, Attribute::health, "e"},
    {"speed", Type::number, Attribute::speed, "e"},
    {"size", Type::number, Attribute::size, "e"},
    {"slots", Type::number, Attribute::slots, "ep"},
    {"ally", Type::boolean, Attribute::ally, "e"},
    {"hidden", Type::boolean, Attribute::hidden, "e"},
    {"threat", Type::number, Attribute::threat, "e"},
    {"target", Type::entity, Attribute::target, "e"},
    {"attacker", Type::entity, Attribute::attacker, "e"},
    {"x", Type::number, Attribute::x, "c"},
    {"y", Type::number, Attribute::y, "c"},
    {"z", Type::number, Attribute::z, "c"},
    {"has", Type::boolean, Attribute::has, "ep"},
    {"fact", Type::number, Attribute::fact, "ep"},
    {"in", Type::boolean, Attribute::in, "c"},
    {"on", Type::boolean, Attribute::on, "c"},
});

/// What an author may take for an attribute, and so is not taken for a fact.
struct Unreadable {
  std::string_view name;
  std::string_view remedy;
};

inline constexpr std::string_view kTestATag =
    "test `has(NAME)`, which holds for an entity's tag, and for a place's name or type";

inline constexpr auto kUnreadable = std::to_array<Unreadable>({
    {"cost", "only a pick among cells knows the cost of a walk; use `distance` and `reachable`"},
    {"id", "compare entities themselves, as in `it == owner`"},
    {"faction", "test `ally`, or give each side a tag"},
    {"tags", "test one with `has(TAG)`"},
    {"facing", "test `behind(WHO)`"},
    {"facts", "read one by its name"},
    {"name", kTestATag},
    {"type", kTestATag},
    {"kind", kTestATag},
    {"brain", kTestATag},
    {"look", kTestATag},
    {"mover", kTestATag},
    {"position", "read `cell`, or `x` and `y`"},
    {"radius", "read `size`"},
    {"claims", "a pick with `claim` passes over what has no free slot"},
    {"unseen", "only `target` has that"},
});

/// One way to use an operator or a function. Types are letters: `b`oolean, `n`umber, `d`uration,
/// `w`ord, `c`ell, `e`ntity and `p`lace, in the order of `Type`.
struct Signature {
  std::string_view name;
  std::string_view operands;
  char result;
  Opcode opcode;
};

inline constexpr std::string_view kTypeLetters = "bndwcep";

/// `!=` is `==`, inverted.
inline constexpr auto kSignatures = std::to_array<Signature>({
    {"or", "bb", 'b', Opcode::either},
    {"and", "bb", 'b', Opcode::both},
    {"not", "b", 'b', Opcode::invert},
    {"==", "bb", 'b', Opcode::equal},
    {"==", "nn", 'b', Opcode::equal},
    {"==", "dd", 'b', Opcode::equal},
    {"==", "ww", 'b', Opcode::equal},
    {"==", "cc", 'b', Opcode::same_cell},
    {"==", "ee", 'b', Opcode::equal},
    {"==", "pp", 'b', Opcode::equal},
    {"<", "nn", 'b', Opcode::less},
    {"<", "dd", 'b', Opcode::less},
    {"<=", "nn", 'b', Opcode::less_or_equal},
    {"<=", "dd", 'b', Opcode::less_or_equal},
    {">", "nn", 'b', Opcode::greater},
    {">", "dd", 'b', Opcode::greater},
    {">=", "nn", 'b', Opcode::greater_or_equal},
    {">=", "dd", 'b', Opcode::greater_or_equal},
    {"+", "nn", 'n', Opcode::add},
    {"+", "dd", 'd', Opcode::add},
    {"-", "n", 'n', Opcode::negate},
    {"-", "nn", 'n', Opcode::subtract},
    {"-", "dd", 'd', Opcode::subtract},
    {"*", "nn", 'n', Opcode::multiply},
    {"*", "dn", 'd', Opcode::multiply},
    {"*", "nd", 'd', Opcode::multiply},
    {"/", "nn", 'n', Opcode::divide},
    {"/", "dn", 'd', Opcode::divide},
    {"/", "dd", 'n', Opcode::divide},
    {"%", "nn", 'n', Opcode::modulo},
    {"%", "dd", 'd', Opcode::modulo},
    {"mod", "nn", 'n', Opcode::modulo},
    {"mod", "dd", 'd', Opcode::modulo},
    {"floor", "n", 'n', Opcode::floor},
    {"seen_by", "cc", 'b', Opcode::seen_by},
    {"behind", "ce", 'b', Opcode::behind},
    {"abs", "n", 'n', Opcode::absolute},
    {"min", "nn", 'n', Opcode::minimum},
    {"min", "dd", 'd', Opcode::minimum},
    {"max", "nn", 'n', Opcode::maximum},
    {"max", "dd", 'd', Opcode::maximum},
    {"clamp", "nnn", 'n', Opcode::clamp},
    {"clamp", "ddd", 'd', Opcode::clamp},
    {"chance", "n", 'b', Opcode::chance},
    {"random", "nn", 'n', Opcode::random},
    {"random", "dd", 'd', Opcode::random},
    {"distance", "cc", 'n', Opcode::distance},
    {"cell", "nn", 'c', Opcode::cell},
    {"cell", "nnn", 'c', Opcode::cell_on_level},
    {"if", "bbb", 'b', Opcode::select},
    {"if", "bnn", 'n', Opcode::select},
    {"if", "bdd", 'd', Opcode::select},
    {"if", "bww", 'w', Opcode::select},
    {"if", "bcc", 'c', Opcode::select},
    {"if", "bee", 'e', Opcode::select},
    {"if", "bpp", 'p', Opcode::select},
});

}  // namespace prowl
