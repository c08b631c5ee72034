// How any behaviour is written, and the nodes of trees.
#include <algorithm>

#include "base/near_miss.h"
#include "brain/compile.h"
#include "brain/read/reader.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxParallel = 16;
constexpr double kMaxWrittenTimes = 1e9;

constexpr auto kFirstWrapper = static_cast<std::size_t>(Kind::every);
constexpr std::span<const std::string_view> kWrapperNames =
    std::span(kKindNames)
        .subspan(kFirstWrapper, static_cast<std::size_t>(Kind::state) - kFirstWrapper);

Kind next_of(Kind kind) { return static_cast<Kind>(static_cast<int>(kind) + 1); }

Result<NodeType> parse_kind(std::string_view name) {
  std::vector<NodeType> types;
  std::vector<std::string_view> names;
  for (Kind kind{}; kind != Kind::every; kind = next_of(kind)) {
    if (!is_action(kind)) {
      types.emplace_back(kind);
      names.push_back(name_of(kind, kKindNames));
      continue;
    }
    for (const ActionType* action : action_types()) {
      types.emplace_back(*action);
      names.push_back(action->name);
    }
  }
  const Result<std::size_t> place = parse_choice(name, names);
  if (place) return types[*place];
  if (name == "chance") return invalid("a chance is a condition; write it as `if: chance(15%)`");
  names.insert(names.end(), kWrapperNames.begin(), kWrapperNames.end());
  const std::string hint = near_miss(name, names);
  return hint.empty() ? place.error() : invalid("no behaviour is named {}{}", quote(name), hint);
}

}  // namespace

// A name alone, a list to run in sequence, or a name as the key of its settings.
Result<NodeId> BrainReader::behavior(const Node& node, const Site& site, Keys own_keys) {
  if (node.is_scalar()) return bare(PROWL_TRY(node.read(parse_kind)), node.emptied(), site);
  if (node.is_list()) return bare(Kind::sequence, node, site);
  const Node* inner = nullptr;
  for (const Node& entry : node.entries()) {
    if (std::ranges::count(own_keys, entry.key()) + std::ranges::count(kWrapperNames, entry.key()) >
        0) {
      continue;
    }
    if (inner != nullptr) {
      PROWL_TRY(parse_kind(inner->key()).at(inner->place()));
      if (entry.key() == "chance") PROWL_TRY(parse_kind(entry.key()).at(entry.place()));
      return entry.error(fmt::format(
          "a second key beside {}; a behaviour's settings go inside it, and several behaviours go "
          "in a list{}",
          quote(inner->key()), near_miss(entry.key(), kWrapperNames)));
    }
    inner = &entry;
  }
  if (inner != nullptr) {
    const NodeId id = PROWL_TRY(wrapped(node, Kind::every, *inner, site));
    warn_of_endless_rolls(node, nodes_[id]);
    return id;
  }
  return node.error(node.find("if") == nullptr
                        ? "expected one behaviour, such as `chase: {}`"
                        : "expected a behaviour beside `if`; a condition by itself is a `check`");
}

// Puts `inner` under those of the wrappers from this one on that the node has.
Result<NodeId> BrainReader::wrapped(const Node& node, Kind wrapper, const Node& inner,
                                    const Site& site) {
  if (wrapper == Kind::state) {
    if (inner.key() == "do") return behavior(inner, site);
    return bare(PROWL_TRY(parse_kind(inner.key()).at(inner.place())), inner, site);
  }
  const Node* value = node.find(name_of(wrapper, kKindNames));
  if (value == nullptr) return wrapped(node, next_of(wrapper), inner, site);

  Behavior& added = *PROWL_TRY(add_node(wrapper, *value, site));
  Site within = site.under(added);
  const std::string text = PROWL_TRY(value->text());
  if (is_guard(wrapper)) {
    added.detail = nodes_[PROWL_TRY(bare(Kind::check, *value, within))].detail;
    within.circumstance = ", because " + std::string(cut_for_reason(added.detail));
  } else if (!is_loop(wrapper)) {
    added.amount = PROWL_TRY(expression(*value, Type::duration));
  } else if (lower_case(text) != "forever") {
    PROWL_TRY(read_number(added.amount, *value, "", 1, kMaxWrittenTimes));
  }
  if (wrapper == Kind::cooldown || wrapper == Kind::every) {
    added.settings = take_slot<Tick>();
  } else if (!is_guard(wrapper)) {
    added.settings = take_slot<std::uint32_t>();
  }
  if (!is_guard(wrapper)) added.detail = added.amount.empty() ? "forever" : added.amount.text;
  PROWL_TRY(wrapped(node, next_of(wrapper), inner, within));
  return added.id;
}

Result<NodeId> BrainReader::bare(NodeType type, const Node& settings, const Site& site) {
  const Kind kind = type.kind;
  Behavior& node = *PROWL_TRY(add_node(type, settings, site));
  const Site within = site.under(node);
  PROWL_TRY([&]() -> Status {
    if (is_instant(kind)) return read_instant(node, settings, within);
    if (is_action(kind)) return read_action(node, settings, within);
    switch (kind) {
      case Kind::parallel: return read_parallel(node, settings, within);
      case Kind::mix: return read_mix(node, settings, within);
      case Kind::utility: return read_utility(node, settings, within);
      case Kind::machine: return read_machine(node, settings, within);
      case Kind::goap: return read_planner(node, settings, within);
      case Kind::random: return read_random(node, settings, within);
      case Kind::use: return read_use(node, settings, within);
      case Kind::invert:
      case Kind::until_fail: PROWL_TRY(behavior(settings, within)); return {};
      default: return read_children(node, settings, within);
    }
  }());
  return node.id;
}

Status BrainReader::read_children(Behavior& node, const Node& list, const Site& site) {
  const auto items = PROWL_TRY(filled_list(list, kMaxBrainNodes));
  for (const Node& item : items) {
    const Behavior& child = nodes_[PROWL_TRY(behavior(item, site))];
    if (!never_ends(child)) continue;
    if (&item != &items.back()) {
      warn(item, "this never ends, so nothing after it runs; give it a `timeout` or a `while`");
    } else if (node.kind == Kind::selector && items.size() > 1) {
      warn(item,
           "this never ends, so the selector never tries the earlier branches again; "
           "`reactive_selector` tries them in every tick");
    }
  }
  return {};
}

// A cooldown starts only once the roll has come up, so until then it is made in every tick.
void BrainReader::warn_of_endless_rolls(const Node& node, const Behavior& outermost) {
  const Node* cooldown = node.find("cooldown");
  if (cooldown == nullptr || outermost.kind == Kind::every) return;
  const Behavior* first = &outermost;
  while (!first->children.empty() && !has_fibers(first->kind))
    first = &nodes_[first->children.front()];
  const std::vector<Instruction>& code = first->amount.code;
  if (first->kind != Kind::check ||
      std::ranges::count(code, Opcode::chance, &Instruction::opcode) == 0)
    return;
  warn(*cooldown,
       fmt::format("until it comes up, {} is rolled in every tick; to roll once in each period, "
                   "write `every: {}` in place of `cooldown`",
                   quote(first->amount.text), printable(*cooldown->text())));
}

bool BrainReader::never_ends(const Behavior& node) const {
  if (node.kind == Kind::use) return never_ends(nodes_[node.children.front()]);
  if (!is_action(node.kind)) return node.kind == Kind::mix;
  return node.action_type->never_ends && node.as<Action>().who.empty();
}

Status BrainReader::read_use(Behavior& node, const Node& name, const Site& site) {
  if (subtrees_.empty()) return name.error("the brain has no `subtrees`");
  const std::vector<std::string_view> names = subtrees_.keys();
  const Node& subtree = *subtrees_.find(names[PROWL_TRY(name.read(parse_choice, names))]);
  if (std::ranges::count(expanding_, subtree.key()) > 0) {
    return name.error(quote(subtree.key()) + " would contain itself");
  }
  node.detail = subtree.written_key();
  used_subtrees_.insert(subtree.key());
  expanding_.push_back(subtree.key());
  PROWL_TRY(behavior(subtree, site));
  expanding_.pop_back();
  return {};
}

Status BrainReader::read_parallel(Behavior& node, const Node& settings, const Site& site) {
  if (!settings.is_list()) PROWL_TRY(settings.allow_keys({"needs", "do"}));
  const Node& list = settings.is_list() ? settings : *PROWL_TRY(settings.require("do"));
  const auto items = PROWL_TRY(filled_list(list, kMaxParallel));
  Parallel parallel{static_cast<int>(items.size()), {}, take_slot<Parallel::Tally>()};
  PROWL_TRY(settings.read_into(parallel.needs, "needs", parse_integer, 1, parallel.needs));
  for (const Node& item : items) {
    std::optional<Slot<Timer>> timer;
    Site apart = site;
    apart.timer = &timer;
    parallel.fibers.push_back(take_slot<std::uint32_t>());
    PROWL_TRY(behavior(item, apart));
  }
  node.detail = fmt::format("needs {} of {}", parallel.needs, items.size());
  node.settings = std::move(parallel);
  return {};
}

}  // namespace prowl
