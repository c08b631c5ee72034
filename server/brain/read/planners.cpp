#include <algorithm>
#include <cmath>

#include "base/near_miss.h"
#include "brain/read/expression_names.h"
#include "brain/read/parse_expression.h"
#include "brain/read/reader.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxFacts = 64;
constexpr std::size_t kMaxSteps = 64;
constexpr std::size_t kMaxGoals = 16;
constexpr int kDefaultBanSeconds = 2;

}  // namespace

Status BrainReader::read_planner(Behavior& node, const Node& settings, const Site& site) {
  PROWL_TRY(settings.allow_keys({"facts", "goals", "actions", "retry_after"}));
  Planner planner{.fiber = take_slot<std::uint32_t>(), .agenda = take_slot<Planner::Agenda>()};
  planner.content = label("idle", "every goal is met", site);
  planner.baffled = label("idle", "no plan reaches any goal that is not met", site);
  node.amount = constant(kDefaultBanSeconds * brain_.tick_rate, Type::duration);
  PROWL_TRY(read_optional(node.amount, settings, "retry_after", Type::duration));

  if (const Node* facts = settings.find("facts")) {
    for (const Node& entry : PROWL_TRY(named_entries(*facts, kMaxFacts))) {
      PROWL_TRY(check_new_name(entry.key(), brain_).at(entry.place()));
      Expression test = PROWL_TRY(expression(entry, Type::boolean));
      planner.facts.push_back({entry.key(), std::move(test)});
    }
  }
  for (const Node& entry :
       PROWL_TRY(named_entries(*PROWL_TRY(settings.require("goals")), kMaxGoals))) {
    PROWL_TRY(entry.allow_keys({"if", "wants"}));
    Planner::Goal goal{entry.written_key()};
    PROWL_TRY(read_optional(goal.allowed, entry, "if", Type::boolean));
    goal.wants = PROWL_TRY(read_pattern(*PROWL_TRY(entry.require("wants")), planner));
    planner.goals.push_back(std::move(goal));
  }
  for (const Node& entry :
       PROWL_TRY(named_entries(*PROWL_TRY(settings.require("actions")), kMaxSteps))) {
    PROWL_TRY(entry.allow_keys({"needs", "gives", "cost", "do"}));
    Planner::Step step{entry.written_key()};
    if (const Node* needs = entry.find("needs"))
      step.needs = PROWL_TRY(read_pattern(*needs, planner));
    step.gives = PROWL_TRY(read_pattern(*PROWL_TRY(entry.require("gives")), planner));
    double cost = 1;
    PROWL_TRY(entry.read_into(cost, "cost", parse_number, 0.001, 1e6));
    step.cost = std::llround(cost * 1'000);
    Site within = site;
    within.circumstance = ", as the step " + step.name + " of its plan";
    nodes_[PROWL_TRY(behavior(*PROWL_TRY(entry.require("do")), within))].role = step.name;
    planner.steps.push_back(std::move(step));
  }
  node.settings = std::move(planner);
  return {};
}

// One fact or a list of them, each its name or `not` and its name.
Result<Planner::Pattern> BrainReader::read_pattern(const Node& node, Planner& planner) {
  if (node.is_map()) return node.error("expected a list of facts, as in [armed, not hungry]");
  Planner::Pattern pattern;
  for (const Node& item : one_or_more(node)) {
    const std::string text = lower_case(PROWL_TRY(item.text()));
    const bool is_denied = text.starts_with("not ");
    const std::string_view name = trim(std::string_view(text).substr(is_denied ? 4 : 0));
    const std::uint64_t bit = std::uint64_t{1} << PROWL_TRY(find_fact(item, name, planner));
    if ((pattern.named & bit) != 0) return item.error(quote(name) + " is in the list twice");
    pattern.named |= bit;
    if (!is_denied) pattern.values |= bit;
  }
  PROWL_TRY(check_size(node, one_or_more(node).size()));
  return pattern;
}

// Any name that is true or false is a fact without being declared one.
Result<std::size_t> BrainReader::find_fact(const Node& at, std::string_view name,
                                           Planner& planner) {
  const std::size_t index =
      std::ranges::find(planner.facts, name, &Planner::Fact::name) - planner.facts.begin();
  if (index < planner.facts.size()) return index;

  Result<Expression> test = parse_expression(name, brain_);
  if (!test || test->type != Type::boolean || test->terms.size() != 1 ||
      test->terms[0].code.size() != test->code.size()) {
    std::vector<std::string_view> names;
    names.reserve(planner.facts.size() + brain_.variables.size());
    for (const Planner::Fact& fact : planner.facts) names.emplace_back(fact.name);
    for (const Variable& variable : brain_.variables) {
      if (variable.type == Type::boolean) names.emplace_back(variable.name);
    }
    return at.error(
        fmt::format("{} is neither one of the `facts` nor a name that is true or false{}",
                    quote(name), near_miss(name, names)));
  }
  PROWL_TRY(check_count(index + 1, kMaxFacts).at(at.place()));
  note_uses(*test);
  test->line = at.line();
  planner.facts.push_back({std::string(name), *std::move(test)});
  const auto variable = std::ranges::find(brain_.variables, name, &Variable::name);
  if (variable != brain_.variables.end() && !variable->is_parameter) {
    planner.facts.back().variable = variable - brain_.variables.begin();
  }
  return index;
}

}  // namespace prowl
