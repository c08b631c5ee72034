#include "brain/read/reader.h"

#include <algorithm>
#include <cctype>

#include "brain/compile.h"
#include "brain/read/parse_expression.h"

namespace prowl {

Status BrainReader::read(const Section& root) && {
  PROWL_TRY(
      root.allow_keys({"version", "name", "extends", "faction", "speed", "senses", "parameters",
                       "variables", "world", "events", "subtrees", "behavior", "$schema"}));
  const Node& own = *root.layers().back();
  if (brain_.places == nullptr) {
    has_map_ = false;
    brain_.places = std::make_shared<std::vector<Place>>(1, Place{.points = {{}}, .area = {{}}});
  }
  brain_.faction = brain_.name = PROWL_TRY(PROWL_TRY(own.require("name"))->name());
  if (const Node* faction = root.find("faction")) brain_.faction = PROWL_TRY(faction->name());
  brain_.events.assign(kBuiltInEvents.begin(), kBuiltInEvents.end());
  PROWL_TRY(read_variables(root.under("parameters"), true));
  PROWL_TRY(read_variables(root.under("variables"), false));
  PROWL_TRY(read_world_variables(root.under("world")));
  declared_variables_ = brain_.variables.size();
  const Section events = root.under("events");
  for (const Node* list : events.layers()) PROWL_TRY(read_events(*list));
  PROWL_TRY(read_speed(root.find("speed")));
  if (const Section senses = root.under("senses"); !senses.empty()) PROWL_TRY(read_senses(senses));
  subtrees_ = root.under("subtrees");
  for (const Node* list : subtrees_.layers()) PROWL_TRY(named_entries(*list, kMaxBrainNodes));

  brain_.fiber = take_slot<std::uint32_t>();
  std::optional<Slot<Timer>> timer;
  if (root.find("behavior") == nullptr) PROWL_TRY(own.require("behavior"));
  PROWL_TRY(behavior(*root.find("behavior"), {.timer = &timer}));
  PROWL_TRY(check_size(own, 0));
  tie_picks();
  warn_of_idle_threat(root.under("senses"));
  warn_of_unread_parameters(own);
  const Node* subtrees = own.find("subtrees");
  for (const Node& subtree : subtrees == nullptr ? std::span<const Node>() : subtrees->entries()) {
    if (!used_subtrees_.contains(subtree.key()))
      warn(subtree, "nothing uses this, so it is not checked");
  }
  brain_.nodes.assign(std::move_iterator(nodes_.begin()), std::move_iterator(nodes_.end()));
  return {};
}

// Subtrees multiply what the file spells out, so its size is no bound.
Status BrainReader::check_size(const Node& at, std::size_t more_parts) {
  parts_ += more_parts;
  if (parts_ > kMaxBrainParts) {
    return at.error(fmt::format(
        "the brain is past the limit of {} parts: terms, waypoints, transitions and the like",
        kMaxBrainParts));
  }
  if (std::span(brain_.first_memory).size_bytes() > kMaxMemoryBytes) {
    return at.error(fmt::format("the brain is past the limit of {} bytes of memory for each NPC",
                                kMaxMemoryBytes));
  }
  return {};
}

Result<Behavior*> BrainReader::add_node(NodeType type, const Node& at, const Site& site) {
  const Kind kind = type.kind;
  if (site.depth >= kMaxBrainDepth) {
    return at.error(fmt::format("behaviours are nested past the limit of {}", kMaxBrainDepth));
  }
  if (nodes_.size() > kMaxBrainNodes) {
    return at.error(fmt::format("the brain is past the limit of {} nodes", kMaxBrainNodes));
  }
  const bool lasts =
      is_action(kind) ? type.action != &pick_action : has_fibers(kind) || is_loop(kind);
  if (site.must_be_instant && lasts) {
    return at.error(fmt::format("`{}` can take time, so it belongs in a state's `do`",
                                is_action(kind) ? type.action->name : name_of(kind, kKindNames)));
  }
  PROWL_TRY(check_size(at, 0));
  const auto id = static_cast<NodeId>(nodes_.size());
  nodes_[site.parent].children.push_back(id);
  nodes_.push_back({kind, id, site.parent, at.line(), type.action});
  return &nodes_.back();
}

Result<Expression> BrainReader::expression(const Node& node, Type type,
                                           std::optional<Slot<double>> success_rate) {
  std::vector<NameUse> names;
  const ExpressionSetting setting{success_rate, it_, type, &names};
  Expression read = PROWL_TRY(node.read(parse_expression, brain_, setting));
  if (type == Type::place && read.is_constant() && read.type == Type::entity)
    read.type = type;  // `none`
  if (type == Type::boolean && is_reference(read.type)) {
    return node.error(fmt::format("expected true or false, but {} is {}; did you mean {}?",
                                  quote(read.text), name_of(read.type, kTypeNames),
                                  quote(read.text + ".exists")));
  }
  if (read.type != type) {
    const bool lacks_unit = type == Type::duration && read.type == Type::number;
    return node.error(
        fmt::format("expected {}, but {} is {}{}", name_of(type, kTypeNames), quote(read.text),
                    name_of(read.type, kTypeNames),
                    lacks_unit ? "; it needs a unit, as in 400ms, 1.5s or 8 ticks" : ""));
  }
  read.line = node.line();
  PROWL_TRY(check_size(node, read.code.size()));
  note_uses(read);
  warn_of_sure_chances(node, read);
  for (NameUse& use : names) {
    if (use.of == NameUse::Of::fact) warn_of_variable_as_fact(node, use.name);
    use.place = node.place();
    brain_.name_uses.push_back(std::move(use));
  }
  return read;
}

void BrainReader::note_uses(const Expression& used) {
  Perception& perception = brain_.perception;
  for (const Instruction& instruction : used.code) {
    const Opcode opcode = instruction.opcode;
    perception.needs_target |= rests_on_target(opcode);
    perception.counts_enemies |= opcode == Opcode::enemies;
    perception.counts_allies |= opcode == Opcode::allies;
    brain_.reads_world |= opcode == Opcode::target || asks_world(opcode) ||
                          (opcode >= Opcode::reference && opcode < Opcode::negate);
    brain_.reads_reach |= is_attribute(instruction, Attribute::reachable);
    reads_threat_ |= is_attribute(instruction, Attribute::threat);
    if (opcode == Opcode::slot || opcode == Opcode::reference)
      read_slots_.insert(instruction.index);
    brain_.reads_targets |= is_attribute(instruction, Attribute::target);
  }
}

bool BrainReader::is_meant_as_expression(const Node& node) const {
  const Result<std::string> text = node.text();
  if (!text || text->empty()) return false;
  const Result<Expression> read = parse_expression(*text, brain_);
  if (read) return !read->terms.empty();
  return !brain_.variables.empty() && std::isalpha(static_cast<unsigned char>(text->front())) != 0;
}

// A variable hides a place of the same name.
Result<Expression> BrainReader::cell_expression(const Node& node) {
  if (!node.is_scalar()) {
    const Cell cell = PROWL_TRY(written_cell(node));
    brain_.map_uses.push_back({.place = node.place(), .cell = cell});
    Expression written = constant(from_cell(cell), Type::cell);
    written.text = fmt::format("{}", brain_.levels.own(cell));
    return written;
  }
  const std::string text = PROWL_TRY(node.text());
  brain_.place_names.insert(text);
  Result<Expression> computed = names_place(text, brain_)
                                    ? Result<Expression>(invalid("it is a place"))
                                    : expression(node, Type::cell);
  if (computed || text.find('(') != std::string::npos) return computed;
  const auto named = place(node);
  if (!named) return brain_.places->empty() ? computed.error() : named.error();
  Expression written = constant(from_cell((*named)->points.front()), Type::cell);
  written.text = printable(text);
  return written;
}

Status BrainReader::read_number(Expression& value, const Node& settings, std::string_view key,
                                double min, double max) {
  const Node* node = settings.is_scalar() ? &settings : settings.find(key);
  if (node == nullptr) return {};
  value = PROWL_TRY(expression(*node, Type::number));
  if (!value.is_constant()) return {};
  return check_range(value.code[0].constant, min, max).at(node->place());
}

Status BrainReader::read_optional(Expression& value, const Node& settings, std::string_view key,
                                  Type type) {
  const Node* node = settings.find(key);
  if (node == nullptr) return {};
  value = PROWL_TRY(type == Type::cell ? cell_expression(*node) : expression(*node, type));
  return {};
}

Result<const Place*> BrainReader::place(const Node& node) {
  const std::string name = PROWL_TRY(node.text());
  brain_.place_names.insert(name);
  if (has_map_) return find_place(*brain_.places, name).at(node.place());
  warn(node, quote(name) + " is taken for a place, which only a map can confirm");
  return &brain_.places->front();
}

Result<Cell> BrainReader::written_cell(const Node& node) {
  if (has_map_ || !node.is_list() || node.items()->size() != 3) return node.cell(brain_.levels);
  warn(node, "this cell is on a level, which only a map can confirm");
  return Cell();
}

Expression BrainReader::constant(double value, Type type) {
  return {.code = {{Opcode::constant, 0, value}}, .type = type};
}

void BrainReader::warn(const Node& at, std::string_view message) {
  constexpr std::size_t kMaxWarnings = 20;
  const std::string warning = at.error(message).message;
  if (brain_.warnings.size() < kMaxWarnings && std::ranges::count(brain_.warnings, warning) == 0) {
    brain_.warnings.push_back(warning);
  }
}

Label BrainReader::label(std::string action, std::string_view reason, const Site& site) const {
  return {std::move(action), std::string(reason) + site.circumstance, brain_.name};
}

bool names_place(std::string_view text, const Brain& brain) {
  const std::string name = lower_case(text);
  return (name == "target" || name == "self" || name == "none") &&
         std::ranges::count(brain.variables, name, &Variable::name) == 0 &&
         find_places(*brain.places, text).ok();
}

std::string_view cut_for_reason(std::string_view text) {
  constexpr std::size_t kMaxReasonBytes = 120;
  std::size_t end = std::min(text.size(), kMaxReasonBytes);
  while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80U) --end;
  return text.substr(0, end);
}

Result<std::span<const Node>> named_entries(const Node& node, std::size_t limit) {
  if (node.entries().empty()) return node.error("expected lines of `name: ...`, at least one");
  PROWL_TRY(check_count(node.entries().size(), limit).at(node.place()));
  for (const Node& entry : node.entries()) PROWL_TRY(check_name(entry.key()).at(entry.place()));
  return node.entries();
}

Result<std::span<const Node>> filled_list(const Node& node, std::size_t limit) {
  const auto items = PROWL_TRY(node.items());
  if (!items.empty() && items.size() <= limit) return items;
  return node.error(fmt::format("expected from 1 to {} items, not {}", limit, items.size()));
}

std::span<const Node> one_or_more(const Node& node) {
  return node.is_list() || node.is_null() ? *node.items() : std::span(&node, 1);
}

}  // namespace prowl
