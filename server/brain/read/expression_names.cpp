#include "brain/read/expression_names.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/near_miss.h"
#include "base/text.h"

namespace prowl {
namespace {

/// An entity or a place also has the attributes of its cell.
bool is_attribute_of(const AttributeName& known, Type type) {
  const char letter = kTypeLetters[static_cast<std::size_t>(type)];
  return known.owners.find(letter) != std::string_view::npos || known.owners == "c";
}

std::vector<std::string_view> attributes_of(Type type, std::string_view owner) {
  std::vector<std::string_view> all = {"seen_by", "behind"};
  if (owner == "it" && type == Type::cell) all.emplace_back("cost");
  if (owner == "target") all.emplace_back("unseen");
  for (const AttributeName& known : kAttributeNames) {
    if (is_attribute_of(known, type)) all.push_back(known.name);
  }
  return all;
}

/// Why a name that is no attribute of its owner is not taken for a fact either. Empty if it is.
std::string objection_to_fact(std::string_view owner, std::string_view name) {
  const auto unread = std::ranges::find(kUnreadable, name, &Unreadable::name);
  if (unread != kUnreadable.end() && (owner == "it" || name != "cost"))
    return std::string(unread->remedy);
  if (std::ranges::count(kAttributeNames, name, &AttributeName::name) > 0)
    return "only an entity has that";
  if (name != "time" && std::ranges::count(kBuiltInNames, name, &BuiltInName::name) > 0)
    return fmt::format("an NPC knows that only of itself, as `{}`", name);
  return "";
}

}  // namespace

// The first of a name counts, so a brain's own hide those that came later to the language.
ExpressionNames::ExpressionNames(const Brain& brain, const ExpressionSetting& setting)
    : brain_(brain), has_it_(setting.it.has_value()) {
  known_.reserve(kBuiltInNames.size());
  for (const auto& [name, type, opcode] : kBuiltInNames)
    known_.push_back({std::string(name), type, {opcode}});
  for (const Variable& variable : brain.variables) {
    const Opcode opcode = is_reference(variable.type) ? Opcode::reference : Opcode::slot;
    known_.push_back({variable.name,
                      variable.type,
                      {opcode, variable.slot.word},
                      variable.words,
                      variable.spelling});
  }
  for (std::size_t i = 0; i < brain.world_variables.size(); ++i) {
    const Variable& variable = brain.world_variables[i];
    const Opcode opcode =
        is_reference(variable.type) ? Opcode::world_reference : Opcode::world_value;
    known_.push_back({"world." + variable.name,
                      variable.type,
                      {opcode, static_cast<std::uint16_t>(i)},
                      variable.words,
                      "world." + variable.spelling});
  }
  for (std::size_t i = 0; i < brain.events.size(); ++i) {
    if (((kSuccessEvent | kFailureEvent | kDoneEvent) >> i & 1U) != 0) continue;
    known_.push_back({"event." + brain.events[i],
                      Type::boolean,
                      {Opcode::event, static_cast<std::uint16_t>(i)}});
  }
  if (setting.success_rate)
    known_.push_back({"success_rate", Type::number, {Opcode::slot, setting.success_rate->word}});
  if (setting.it) known_.push_back({"it", *setting.it, {Opcode::it}});
  if (setting.it == Type::cell) known_.push_back({"it.cost", Type::number, {Opcode::it_cost}});
  known_.push_back({"target", Type::entity, {Opcode::target}});
  known_.push_back({"self", Type::entity, {Opcode::self}});
  known_.push_back({"none", Type::entity, {Opcode::constant, 0, kNobody}});
}

const KnownName* ExpressionNames::find(std::string_view name) const {
  const auto known = std::ranges::find(known_, name, &KnownName::name);
  return known == known_.end() ? nullptr : &*known;
}

const KnownName* ExpressionNames::root_of(std::string_view name) const {
  while (find(name) == nullptr && name.find('.') != std::string_view::npos)
    name = name.substr(0, name.rfind('.'));
  return find(name);
}

Error ExpressionNames::unknown(std::string_view name, std::uint64_t words) const {
  if (name == "success_rate")
    return invalid("only the scores of a utility with `learn` have a success_rate");
  const std::string_view root = name.substr(0, name.find('.'));
  if (root == "it" && !has_it_)
    return invalid("only the settings of a `pick`, and `senses.where`, have an `it`");
  std::vector<std::string_view> all(brain_.words.begin(), brain_.words.end());
  for (const KnownName& known : known_) all.emplace_back(known.written());
  std::string hint = near_miss(name, all);
  if (hint.empty() && find(root) == nullptr) hint = near_miss(root, all);
  if (find(fmt::format("world.{}", name)) != nullptr)
    hint = fmt::format("; did you mean \"world.{}\"?", name);
  if (hint.empty() && std::ranges::count(kAttributeNames, root, &AttributeName::name) > 0)
    hint = fmt::format("; did you mean \"{}.{}\"?", has_it_ ? "it" : "self", name);
  if (hint.empty() && words != 0) {
    std::vector<std::string_view> there;
    for (std::size_t i = 0; i < brain_.words.size(); ++i) {
      if (((words >> i) & 1U) != 0) there.emplace_back(brain_.words[i]);
    }
    hint = fmt::format("; the words there are {}", fmt::join(there, ", "));
  }
  if (hint.empty())
    hint = root == "world" ? "; declare it under `world`"
                           : "; declare it under `variables` or `parameters`";
  return invalid("nothing is named {}{}", quote(name), hint);
}

// Any other name is a fact, unless it looks like a slip. Those seldom hit the first letter, so
// `wealth` is not taken for `health`. Too many real words are near a short name.
Result<const AttributeName*> find_attribute(Type type, std::string_view owner,
                                            std::string_view name, bool has_brackets) {
  constexpr std::size_t kShortest = 4;
  const auto known = std::ranges::find(kAttributeNames, name, &AttributeName::name);
  if (known != kAttributeNames.end() && is_attribute_of(*known, type)) return &*known;

  std::vector<std::string_view> others = attributes_of(type, owner);
  const bool can_be_fact = type != Type::cell && !has_brackets;
  const std::string as_fact =
      fmt::format(" For a fact of that name, write {}.fact({})", owner, name);
  if (can_be_fact) {
    if (const std::string objection = objection_to_fact(owner, name); !objection.empty())
      return invalid("{}.{}: {}.{}", owner, name, objection, as_fact);
    std::erase_if(others, [&](std::string_view other) {
      return other[0] != name[0] || other.size() < kShortest || other == "size" ||
             other == "slots" || other == "ally";
    });
  }
  std::string hint = near_miss(name, others);
  if (can_be_fact && hint.empty()) return static_cast<const AttributeName*>(nullptr);
  if (hint.empty()) {
    hint = fmt::format("; {} has {}", name_of(type, kTypeNames), fmt::join(others, ", "));
  } else {
    hint.insert(hint.find('"') + 1, fmt::format("{}.", owner));
    if (can_be_fact) hint += as_fact;
  }
  return invalid("nothing is named {}{}", quote(fmt::format("{}.{}", owner, name)), hint);
}

Status check_spelling(std::string_view name) {
  PROWL_TRY(check_name(name));
  if (!starts_name(name) || name.find_first_not_of(kNameLetters) != std::string_view::npos ||
      name.find('.') != std::string_view::npos) {
    return invalid("{} must be letters, digits and _, and start with a letter", quote(name));
  }
  return {};
}

Status check_new_name(std::string_view name, const Brain& brain) {
  PROWL_TRY(check_spelling(name));
  if (name == "target" || std::ranges::count(kKeywords, name) > 0 ||
      std::ranges::count(kBuiltInNames, name, &BuiltInName::name) > 0) {
    return invalid("{} already means something in every brain; choose another name", quote(name));
  }
  if (std::ranges::count(brain.variables, name, &Variable::name) > 0 ||
      std::ranges::count(brain.words, name) > 0) {
    return invalid("{} is already the name of a variable, a parameter or a word", quote(name));
  }
  return {};
}

}  // namespace prowl
