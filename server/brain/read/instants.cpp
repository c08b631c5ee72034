// The leaves that take no time.
#include "brain/read/reader.h"
#include "brain/variables.h"

namespace prowl {
namespace {

constexpr int kDefaultCallRadius = 12;

}  // namespace

Status BrainReader::read_instant(Behavior& node, const Node& settings, const Site& site) {
  switch (node.kind) {
    case Kind::check:
      node.amount = PROWL_TRY(expression(settings, Type::boolean));
      node.detail = node.amount.text;
      return {};
    case Kind::set: return read_set(node, settings);
    case Kind::release: return read_release(node, settings);
    case Kind::raise: {
      if (!site.is_in_machine)
        return settings.error("only a state of a machine can raise an event");
      const Events event =
          PROWL_TRY(settings.read([&](std::string_view name) { return find_event(brain_, name); }));
      if (event <= kDoneEvent) return settings.error("expected one of the brain's own `events`");
      node.settings = event;
      node.detail = PROWL_TRY(settings.name());
      return {};
    }
    case Kind::call_allies:
      if (!settings.is_scalar()) PROWL_TRY(settings.allow_keys({"radius"}));
      brain_.perception.needs_target = true;
      node.amount = constant(kDefaultCallRadius);
      return read_number(node.amount, settings, "radius", 1, kMaxSight);
    default:
      if (settings.is_null() || (settings.is_map() && settings.entries().empty())) return {};
      return settings.error("this takes no settings");
  }
}

Status BrainReader::read_set(Behavior& node, const Node& settings) {
  std::vector<std::string_view> names;
  names.reserve(brain_.variables.size());
  for (const Variable& variable : brain_.variables) names.emplace_back(variable.name);
  for (const Node& entry : settings.entries()) {
    if (entry.key().starts_with("world."))
      return entry.error("only the game sets a world variable; tell it to with an `act`");
  }
  if (names.empty()) return settings.error("the brain has no `variables`");
  std::vector<Assignment> assignments;
  for (const Node& entry : PROWL_TRY(named_entries(settings, names.size()))) {
    const std::size_t index = PROWL_TRY(parse_choice(entry.key(), names).at(entry.place()));
    const Variable& variable = brain_.variables[index];
    if (variable.is_parameter)
      return entry.error("only the game sets a parameter; make it a variable");
    Expression value;
    PROWL_TRY(read_optional(value, settings, entry.key(), variable.type));
    if ((value.words & ~variable.words) != 0) {
      return entry.error(quote(value.text) + " can be a word that this variable does not list");
    }
    node.detail +=
        fmt::format("{}{} = {}", node.detail.empty() ? "" : ", ", variable.spelling, value.text);
    assignments.push_back({index, std::move(value)});
  }
  node.settings = std::move(assignments);
  return {};
}

}  // namespace prowl
