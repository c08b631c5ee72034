// What `pick` and `release` need beyond their settings: variables, slots for claims, and the
// shortcuts that the world's search can take.
#include <algorithm>

#include "base/near_miss.h"
#include "brain/compile.h"
#include "brain/read/parse_expression.h"
#include "brain/read/reader.h"

namespace prowl {
namespace {

constexpr int kUsualCellRange = 8;

/// Where the operand that ends a stretch of code begins.
std::size_t start_of_last_operand(std::span<const Instruction> code) {
  std::size_t at = code.size();
  for (int wanted = 1; wanted > 0;) wanted += operands_of(code[--at].opcode) - 1;
  return at;
}

/// Notes a tag without which a condition cannot hold, and says whether it found one.
bool find_needed_tag(std::span<const Instruction> code, Pick& pick) {
  if (code.size() == 2 && code[0].opcode == Opcode::it && is_attribute(code[1], Attribute::has)) {
    pick.tag = std::bit_cast<NameKey>(code[1].constant);
    return true;
  }
  if (code.size() == 3 && code[0].opcode == Opcode::it && code[2].opcode == Opcode::by_word &&
      code[2].index == static_cast<std::uint16_t>(Attribute::has)) {
    pick.tag_word = code[1];
    return true;
  }
  if (code.empty() || code.back().opcode != Opcode::both) return false;
  code = code.first(code.size() - 1);
  const std::size_t second = start_of_last_operand(code);
  return find_needed_tag(code.first(second), pick) || find_needed_tag(code.subspan(second), pick);
}

bool goes_by_nearness(const Pick& pick) {
  const std::vector<Instruction>& code = pick.least.code;
  if (code.empty()) return pick.most.empty();
  if (pick.among == Among::cells) return code.size() == 1 && code[0].opcode == Opcode::it_cost;
  return code.size() == 2 && code[0].opcode == Opcode::it &&
         is_attribute(code[1], Attribute::distance);
}

// In candidates that a search could meet in as long.
constexpr int kWorkOfSight = 4;
constexpr int kWorkOfEnclosure = 64;

int work_of(const Expression& expression, Among among) {
  constexpr int kInstructionsPerWork = 8;
  int work = static_cast<int>(expression.code.size()) / kInstructionsPerWork;
  for (const Instruction& instruction : expression.code) {
    if (instruction.opcode == Opcode::seen_by || is_attribute(instruction, Attribute::visible))
      work += kWorkOfSight;
    if (among == Among::objects && is_attribute(instruction, Attribute::reachable))
      work += kWorkOfEnclosure;
  }
  return work;
}

}  // namespace

// A name that the brain has not declared becomes a variable of the type that it needs.
Status BrainReader::read_into(const Node& node, Pick& pick) {
  const std::string spelling = PROWL_TRY(node.text());
  const std::string name = lower_case(spelling);
  const Type type = type_among(pick.among);
  pick.into = std::ranges::find(brain_.variables, name, &Variable::name) - brain_.variables.begin();
  if (pick.into < brain_.variables.size()) {
    const Variable& variable = brain_.variables[pick.into];
    if (variable.is_parameter)
      return node.error("only the game sets a parameter; make it a variable");
    if (variable.type == type || (type == Type::place && variable.type == Type::cell)) return {};
    return node.error(fmt::format("{} is {}, but a pick among {} gives {}", quote(spelling),
                                  name_of(variable.type, kTypeNames),
                                  name_of(pick.among, kEnumerators<Among>),
                                  name_of(type, kTypeNames)));
  }
  std::vector<std::string_view> alike;
  for (const Variable& variable : std::span(brain_.variables).first(declared_variables_)) {
    if (variable.type == type && !variable.is_parameter) alike.emplace_back(variable.spelling);
  }
  if (const std::string hint = near_miss(name, alike); !hint.empty()) {
    return node.error(fmt::format("no variable is named {}{}", quote(spelling), hint));
  }
  return declare(node, {.name = name,
                        .spelling = spelling,
                        .type = type,
                        .initial = type == Type::cell ? from_cell(kNowhere) : 0});
}

Status BrainReader::finish_pick(Behavior& node, Action& action, const Node& settings,
                                const Site& site) {
  Pick& pick = action.pick;
  const Node* within = settings.find("within");
  if (pick.among == Among::cells && within == nullptr) action.far = constant(kUsualCellRange);
  if (pick.among == Among::cells && within != nullptr && action.far.is_constant())
    PROWL_TRY(check_range(action.far.code[0].constant, 0, kMaxCellRange).at(within->place()));

  Variable& variable = brain_.variables[pick.into];
  if (pick.claims && !variable.claim) {
    variable.claim = take_slot<Reference>();
    brain_.claimers.push_back(pick.into);
  }
  pick.state = take_slot<Pick::State>();
  pick.is_instant = site.must_be_instant;
  pick.ticks_after_failure = pick.is_instant ? 0 : std::max(1, brain_.tick_rate / 4);
  find_needed_tag(pick.where.code, pick);
  warn_of_blind_pick(settings, pick);
  pick.goes_by_nearness = goes_by_nearness(pick);
  pick.draws = draws_lots(pick.where) || draws_lots(pick.least) || draws_lots(pick.most);
  pick.work_of_score = work_of(pick.least, pick.among) + work_of(pick.most, pick.among);
  pick.work_of_test =
      1 + work_of(pick.where, pick.among) + (pick.among == Among::enemies ? kWorkOfSight : 0);
  brain_.reads_world = true;
  node.detail =
      fmt::format("{} among {}", variable.spelling, name_of(pick.among, kEnumerators<Among>));
  return {};
}

Status BrainReader::read_release(Behavior& node, const Node& settings) {
  std::vector<std::string_view> names;
  names.reserve(brain_.variables.size());
  for (const Variable& variable : brain_.variables) names.emplace_back(variable.name);
  if (names.empty()) return settings.error("the brain has no `variables`");
  std::vector<Assignment> released;
  for (const Node& item : settings.is_list() ? PROWL_TRY(filled_list(settings, kMaxVariables))
                                             : std::span(&settings, 1)) {
    const std::size_t index = PROWL_TRY(item.read(parse_choice, names));
    const Variable& variable = brain_.variables[index];
    if (variable.is_parameter || variable.type < Type::cell)
      return item.error("expected a variable that is an entity, a place or a cell");
    node.detail += (node.detail.empty() ? "" : ", ") + variable.spelling;
    released.push_back({index});
  }
  node.settings = std::move(released);
  return {};
}

// The innermost sequence that has a `release` of the variable after this node.
NodeId BrainReader::sequence_that_releases(const Behavior& node, std::size_t variable) const {
  if (node.parent == 0) return 0;
  const Behavior& parent = nodes_[node.parent];
  const auto releases = [&](NodeId child) {
    while (nodes_[child].kind == Kind::use) child = nodes_[child].children.front();
    return child > node.id && nodes_[child].kind == Kind::release &&
           std::ranges::count(nodes_[child].as<std::vector<Assignment>>(), variable,
                              &Assignment::variable) > 0;
  };
  const bool is_sequence = parent.kind == Kind::sequence || parent.kind == Kind::reactive_sequence;
  if (is_sequence && std::ranges::any_of(parent.children, releases)) return parent.id;
  return sequence_that_releases(parent, variable);
}

// No variable is added after this, so the picks can point to theirs.
void BrainReader::tie_picks() {
  std::vector<bool> outlives_sequence(brain_.variables.size());
  for (Behavior& node : nodes_) {
    if (node.action_type != &pick_action) continue;
    Pick& pick = std::get<Action>(node.settings).pick;
    Variable& variable = brain_.variables[pick.into];
    pick.variable = &variable;
    if (!pick.claims) continue;
    variable.claimed_within.push_back(sequence_that_releases(node, pick.into));
    if (variable.claimed_within.back() == 0) outlives_sequence[pick.into] = true;
  }
  for (const std::size_t index : brain_.claimers) {
    if (outlives_sequence[index]) brain_.variables[index].claimed_within.clear();
  }
}

}  // namespace prowl
