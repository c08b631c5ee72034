#include "maps/collision_rule.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace prowl {
namespace {

constexpr std::array<std::string_view, 11> kTermNames = {"auto",    "none",  "layer",  "property",
                                                         "objects", "tiles", "shapes", "sides",
                                                         "empty",   "dark",  "light"};

Status parse_tiles(CollisionTerm& term) {
  for (const std::string_view range : split(term.name, ",; ")) {
    const std::size_t dash = range.find('-', 1);  // A dash in front is a minus sign.
    const std::int64_t first = PROWL_TRY(parse_integer(range.substr(0, dash), -1, UINT32_MAX));
    std::int64_t last = first;
    if (dash != std::string_view::npos) {
      last = PROWL_TRY(parse_integer(range.substr(dash + 1), first, UINT32_MAX));
    }
    term.tiles.emplace_back(first, last);
  }
  return {};
}

Result<CollisionTerm> parse_term(std::string_view text) {
  if (text.size() > kMaxCollisionTermBytes) {
    return invalid("it is longer than the limit of {} bytes", kMaxCollisionTermBytes);
  }
  const std::size_t colon = text.find(':');
  CollisionTerm term{.text = std::string(text)};
  term.kind = PROWL_TRY(parse_enum<TermKind>(text.substr(0, colon), kTermNames));
  std::string_view name = colon == std::string_view::npos ? "" : text.substr(colon + 1);
  if (const std::size_t equals = name.find('=');
      term.kind == TermKind::property && equals != std::string_view::npos) {
    term.value = lower_case(trim(name.substr(equals + 1)));
    name = name.substr(0, equals);
  }
  term.name = lower_case(trim(name));

  const bool takes_name = term.kind >= TermKind::layer && term.kind <= TermKind::tiles;
  if (takes_name && term.name.empty()) {
    return invalid("say which, as in {}:{}", name_of(term.kind, kTermNames),
                   term.kind == TermKind::tiles ? "1,5-9" : "NAME");
  }
  if (!takes_name && !term.name.empty()) {
    return invalid("{} takes nothing after it", name_of(term.kind, kTermNames));
  }
  if (term.kind == TermKind::tiles) PROWL_TRY(parse_tiles(term));
  return term;
}

}  // namespace

bool CollisionTerm::has_tile(std::int64_t tile) const {
  return std::ranges::any_of(
      tiles, [&](const auto& range) { return tile >= range.first && tile <= range.second; });
}

Error CollisionTerm::unmatched(std::string_view things, std::string_view listing) const {
  return invalid("collision {} matches nothing; the map's {} are: {}", quote(text), things,
                 listing);
}

bool CollisionRule::has(TermKind kind) const {
  return std::ranges::count(terms, kind, &CollisionTerm::kind) > 0;
}

Status CollisionRule::check_kinds(std::initializer_list<TermKind> kinds) const {
  for (const CollisionTerm& term : terms) {
    if (term.kind == TermKind::automatic || std::ranges::count(kinds, term.kind) > 0) continue;
    std::string usable = "auto";
    for (const TermKind kind : kinds) usable += fmt::format(", {}", name_of(kind, kTermNames));
    return invalid("collision {} does not apply to this format, which takes: {}", quote(term.text),
                   usable);
  }
  return {};
}

Result<CollisionRule> parse_collision_rule(std::span<const std::string> terms) {
  if (terms.size() > kMaxCollisionTerms) {
    return invalid("collision: {} terms are past the limit of {}", terms.size(),
                   kMaxCollisionTerms);
  }
  CollisionRule rule;
  for (const std::string& text : terms) {
    rule.terms.push_back(PROWL_TRY(parse_term(text).at("collision " + quote(text))));
  }
  if (rule.has(TermKind::none) && terms.size() > 1) {
    return invalid("collision: none cannot be combined with other terms");
  }
  if (terms.empty()) rule.terms.emplace_back();
  return rule;
}

}  // namespace prowl
