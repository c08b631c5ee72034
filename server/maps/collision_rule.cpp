#include "maps/collision_rule.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace prowl {
namespace {

constexpr auto kTermNames = std::to_array<std::string_view>(
    {"auto",     "layer",   "property", "objects", "name",    "tiles",  "shapes",
     "sides",    "dark",    "light",    "none",    "empty",   "legend", "centres",
     "unscaled", "anchors", "bridges",  "costs",   "padding", "usual"});

constexpr std::string_view kAnd = " and ";
constexpr std::string_view kNot = "not ";

Result<TermKind> parse_term_kind(std::string_view word) {
  if (lower_case(trim(word)) == "centers") return TermKind::centres;
  return parse_enum<TermKind>(word, kTermNames);
}

Status parse_tiles(TermCondition& condition) {
  for (const std::string_view range : split(condition.name, ",; ")) {
    const std::size_t dash = range.find('-', 1);  // A dash in front is a minus sign.
    const std::int64_t first = PROWL_TRY(parse_integer(range.substr(0, dash), -1, UINT32_MAX));
    std::int64_t last = first;
    if (dash != std::string_view::npos) {
      last = PROWL_TRY(parse_integer(range.substr(dash + 1), first, UINT32_MAX));
    }
    condition.tiles.emplace_back(first, last);
  }
  return {};
}

std::string unquoted(std::string_view text) {
  text = trim(text);
  const bool is_quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
  return lower_case(is_quoted ? trim(text.substr(1, text.size() - 2)) : text);
}

Result<TermCondition> parse_condition(std::string_view text) {
  const std::size_t colon = text.find(':');
  TermCondition condition{.text = std::string(text)};
  const TermKind kind = condition.kind = PROWL_TRY(parse_term_kind(text.substr(0, colon)));
  std::string_view name = colon == std::string_view::npos ? "" : text.substr(colon + 1);
  if (kind == TermKind::legend) {
    const std::size_t equals = name.rfind('=');
    if (equals == 0 || equals == std::string_view::npos) {
      return invalid("say which characters mean what, as in legend:XO=wall");
    }
    condition.name = name.substr(0, equals);
    condition.value = trim(name.substr(equals + 1));
    return condition;
  }
  if (const std::size_t equals = name.find('=');
      kind == TermKind::property && equals != std::string_view::npos) {
    condition.value = unquoted(name.substr(equals + 1));
    name = name.substr(0, equals);
  }
  condition.name = unquoted(name);

  const bool takes_name = kind >= TermKind::layer && kind <= TermKind::tiles;
  if (takes_name && condition.name.empty()) {
    return invalid("say which, as in {}:{}", name_of(kind, kTermNames),
                   kind == TermKind::tiles ? "1,5-9" : "NAME");
  }
  if (!takes_name && !condition.name.empty()) {
    return invalid("{} takes nothing after it", name_of(kind, kTermNames));
  }
  if (kind == TermKind::tiles) PROWL_TRY(parse_tiles(condition));
  return condition;
}

/// Where the first condition of a text in lower case ends. An `and` belongs to a name if it is in
/// quotes, or if no condition follows it, as in `layer:Rocks and trees`.
std::size_t condition_end(std::string_view text) {
  if (trim(text).starts_with("legend:")) return std::string_view::npos;
  for (std::size_t at = text.find(kAnd); at != std::string_view::npos;
       at = text.find(kAnd, at + 1)) {
    const std::string_view next = trim(text.substr(at + kAnd.size()));
    if (std::ranges::count(text.substr(0, at), '"') % 2 == 1) continue;
    const std::string_view word = next.substr(0, std::min(next.find(':'), next.find(kAnd)));
    const auto kind = parse_term_kind(word.substr(word.starts_with(kNot) ? kNot.size() : 0));
    if (kind || next.substr(word.size()).starts_with(':')) return at;
  }
  return std::string_view::npos;
}

Status add_term(std::string_view text, CollisionRule& rule) {
  if (text.size() > kMaxCollisionTermBytes) {
    return invalid("it is longer than the limit of {} bytes", kMaxCollisionTermBytes);
  }
  CollisionTerm term{std::string(text)};
  for (std::size_t end = 0; end != std::string_view::npos;) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const bool is_negated = lower_case(text).starts_with(kNot);
    if (is_negated) text.remove_prefix(kNot.size());
    end = condition_end(lower_case(text));
    PROWL_TRY(check_count(rule.conditions.size() + 1, kMaxTermConditions).at("conditions"));
    const ConditionSet bit = ConditionSet{1} << rule.conditions.size();
    const TermKind kind =
        rule.conditions.emplace_back(PROWL_TRY(parse_condition(text.substr(0, end)))).kind;
    const bool is_alone = end == std::string_view::npos && (term.needs | term.forbids) == 0;
    if (kind >= TermKind::none && (is_negated || !is_alone)) {
      return invalid("{} is a term of its own, with no `and` or `not`", name_of(kind, kTermNames));
    }
    if (is_negated && (kind == TermKind::automatic || kind == TermKind::sides)) {
      return invalid("`not` cannot go before {}", name_of(kind, kTermNames));
    }
    if (kind >= TermKind::legend) return {};
    (is_negated ? term.forbids : term.needs) |= bit;
    if (end != std::string_view::npos) text.remove_prefix(end + kAnd.size());
  }
  if (term.needs == 0) {
    rule.exceptions |= term.forbids;
  } else {
    rule.terms.push_back(std::move(term));
  }
  return {};
}

}  // namespace

bool TermCondition::has_tile(std::int64_t tile) const {
  return std::ranges::any_of(
      tiles, [&](const auto& range) { return tile >= range.first && tile <= range.second; });
}

bool TermCondition::has_name(std::string_view lower) const {
  if (!name.ends_with('*')) return lower == name;
  return lower.starts_with(std::string_view(name).substr(0, name.size() - 1));
}

Error TermCondition::unmatched(std::string_view things, std::string_view listing) const {
  return invalid("collision {} matches nothing; the map's {} are: {}{}", quote(text), things,
                 listing,
                 kind == TermKind::objects ? "; name:NAME chooses objects by their name" : "");
}

ConditionSet CollisionRule::of_kind(TermKind kind) const {
  return those(kind, [](const TermCondition&) { return true; });
}

bool CollisionRule::blocks(ConditionSet met) const {
  return std::ranges::any_of(terms, [&](const CollisionTerm& term) { return fits(term, met); });
}

Status CollisionRule::check_kinds(std::initializer_list<TermKind> kinds) const {
  for (const TermCondition& condition : conditions) {
    const bool suits_all =
        condition.kind == TermKind::automatic || condition.kind == TermKind::usual;
    if (suits_all || std::ranges::count(kinds, condition.kind) > 0) continue;
    std::string usable = "auto";
    for (const TermKind kind : kinds) usable += fmt::format(", {}", name_of(kind, kTermNames));
    return invalid("collision {} does not apply to this format, which takes: {}",
                   quote(condition.text), usable);
  }
  return {};
}

std::string CollisionRule::offer(const std::vector<std::string>& added,
                                 std::string_view dropped) const {
  std::string list;
  for (const auto* texts : {&written, &added}) {
    for (const std::string& text : *texts) {
      if (texts == &written && lower_case(trim(text)) == dropped) continue;
      list += (list.empty() ? "" : ", ") + quote(text);
    }
  }
  return fmt::format("the collision terms [{}]", list);
}

Result<CollisionRule> parse_collision_rule(std::span<const std::string> terms) {
  if (terms.size() > kMaxCollisionTerms) {
    return invalid("collision: {} terms are past the limit of {}", terms.size(),
                   kMaxCollisionTerms);
  }
  CollisionRule rule{.written = {terms.begin(), terms.end()}};
  for (const std::string& text : terms)
    PROWL_TRY(add_term(text, rule).at("collision " + quote(text)));
  if (rule.has(TermKind::none) && (rule.terms.size() > 1 || rule.exceptions != 0)) {
    return invalid("collision: none cannot be combined with other terms");
  }
  if (!rule.terms.empty()) return rule;
  if (rule.exceptions != 0) {
    rule.terms.push_back({"everything"});
    return rule;
  }
  rule.terms.push_back({"auto", ConditionSet{1} << rule.conditions.size()});
  rule.conditions.push_back({.text = "auto"});
  rule.written.insert(rule.written.begin(), "auto");
  return rule;
}

std::string term_for(std::string_view kind, std::string_view name) {
  const bool needs_quotes = lower_case(name).find(kAnd) != std::string::npos;
  return fmt::format("{0}:{2}{1}{2}", kind, name, needs_quotes ? "\"" : "");
}

std::string two_readings(std::string_view taken, std::string_view otherwise,
                         std::string_view offer) {
  return fmt::format(R"({}; {}, use {}; to keep this reading, add "usual")", taken, otherwise,
                     offer);
}

}  // namespace prowl
