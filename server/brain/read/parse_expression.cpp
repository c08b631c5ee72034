#include "brain/read/parse_expression.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "base/duration.h"
#include "base/near_miss.h"
#include "base/text.h"
#include "brain/read/vocabulary.h"

namespace prowl {
namespace {

constexpr std::string_view kDigits = "0123456789.";
constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz_0123456789.";
constexpr std::array<std::string_view, 7> kKeywords = {"and",   "or",    "not",         "true",
                                                       "false", "event", "success_rate"};

/// From the loosest to the tightest. `not` binds between `and` and the comparisons.
constexpr std::array<std::string_view, 5> kOperators = {"or", "and", "== != < <= > >=", "+ -",
                                                        "* / % mod"};
constexpr std::size_t kComparisons = 2;

bool starts_name(std::string_view token) {
  return !token.empty() && kNameLetters.find(token[0]) != std::string_view::npos &&
         kDigits.find(token[0]) == std::string_view::npos;
}

Test test_of(std::span<const Instruction> code) {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  const auto between = [&](double low, double high) {
    return Test{low, high, code[0].opcode, code[0].index};
  };
  if (code[0].opcode == Opcode::constant) return {};
  if (code.size() == 1) return between(1, 1);
  if (code.size() == 2 && code[1].opcode == Opcode::invert) return between(0, 0);
  if (code.size() != 3 || code[1].opcode != Opcode::constant) return {};
  const double bound = code[1].constant;
  switch (code[2].opcode) {
    case Opcode::less: return between(-kEndless, std::nextafter(bound, -kEndless));
    case Opcode::less_or_equal: return between(-kEndless, bound);
    case Opcode::greater: return between(std::nextafter(bound, kEndless), kEndless);
    case Opcode::greater_or_equal: return between(bound, kEndless);
    case Opcode::equal: return between(bound, bound);
    default: return {};
  }
}

class Parser {
 public:
  Parser(std::string_view text, const Brain& brain, const ExpressionSetting& setting)
      : text_(lower_case(text)), rest_(trim(text_)), brain_(brain), setting_(setting) {}

  Result<Expression> parse() && {
    PROWL_TRY(binary(0));
    if (!rest_.empty()) return unexpected("an operator");
    if (setting_.wants == Type::cell) take_cell();
    if (setting_.wants == Type::boolean && last_fact_.first == expression_.code.size())
      return invalid("expected true or false, but a fact is a number{}", last_fact_.second);
    expression_.type = stack_.back().type;
    expression_.words = stack_.back().words;
    if (expression_.type == Type::boolean) expression_.test = test_of(expression_.code);
    return std::move(expression_);
  }

 private:
  struct Operand {
    Type type;
    std::uint64_t words;
  };
  /// A name that needs no more than one instruction.
  struct Known {
    std::string name;
    Type type;
    Instruction load;
    std::uint64_t words = 0;
    std::string spelling;  ///< If it may differ.
  };

  std::string_view peek() const {
    if (starts_name(rest_)) return rest_.substr(0, rest_.find_first_not_of(kNameLetters));
    const std::size_t digits = std::min(rest_.find_first_not_of(kDigits), rest_.size());
    if (digits > 0) return rest_.substr(0, digits);
    const bool is_pair = rest_.size() > 1 && rest_[1] == '=' && rest_.find_first_of("<>=!") == 0;
    return rest_.substr(0, is_pair ? 2 : 1);
  }

  std::string_view take() {
    const std::string_view token = peek();
    rest_ = trim(rest_.substr(token.size()));
    return token;
  }

  bool accept(std::string_view token) { return peek() == token && !take().empty(); }

  Error unexpected(std::string_view wanted) const {
    if (rest_.empty()) return invalid("expected {} at the end", wanted);
    const bool is_from_c = rest_.find_first_of("&|!=") == 0;
    return invalid("expected {} at {}{}", wanted, quote(rest_),
                   is_from_c ? "; the operators are `and`, `or`, `not`, `==` and `!=`" : "");
  }

  Status binary(std::size_t level) {
    if (level == kOperators.size()) return primary();
    if (level == kComparisons && accept("not")) {
      PROWL_TRY(nested([&] { return binary(level); }));
      return apply("not", 1);
    }
    PROWL_TRY(binary(level + 1));
    for (const auto names = split(kOperators[level], " "); std::ranges::count(names, peek()) > 0;) {
      const std::string_view name = take();
      PROWL_TRY(binary(level + 1));
      PROWL_TRY(apply(name == "!=" ? "==" : name, 2));
      if (name == "!=") PROWL_TRY(apply("not", 1));
    }
    return {};
  }

  template <class Parse>
  Status nested(Parse inner) {
    if (++depth_ > kMaxExpressionDepth) return too_deep();
    PROWL_TRY(inner());
    --depth_;
    return {};
  }

  static Error too_deep() { return invalid("nested over {} deep", kMaxExpressionDepth); }

  Status primary() {
    if (accept("-")) {
      PROWL_TRY(nested([&] { return primary(); }));
      return apply("-", 1);
    }
    if (accept("(")) {
      PROWL_TRY(nested([&] { return binary(0); }));
      return accept(")") ? Status() : unexpected("`)`");
    }
    if (rest_.find_first_of(kDigits) == 0) return quantity();
    if (!starts_name(rest_)) return unexpected("a value");
    const std::string_view name = take();
    return name.find('.') == std::string_view::npos && accept("(") ? call(name) : load(name);
  }

  Status quantity() {
    const std::string amount(take());
    for (const char* unit : {"ms", "s", "min", "tick", "ticks"}) {
      if (!accept(unit)) continue;
      const double ticks = PROWL_TRY(parse_ticks_from_zero(amount + unit, brain_.tick_rate));
      return push({Opcode::constant, 0, ticks}, Type::duration);
    }
    const double number = PROWL_TRY(parse_number(amount, 0, Variable::kMaxNumber));
    return push({Opcode::constant, 0, accept_percent() ? number / 100 : number}, Type::number);
  }

  /// Before an operand, `%` gives a remainder.
  bool accept_percent() {
    const std::string_view before = rest_;
    if (!accept("%")) return false;
    const std::string_view next = peek();
    const bool is_operand = next == "(" || rest_.find_first_of(kDigits) == 0 ||
                            (starts_name(next) && next != "and" && next != "or" && next != "mod");
    if (is_operand) rest_ = before;
    return !is_operand;
  }

  /// So many of its operands may have been pushed already.
  Status call(std::string_view name, std::size_t count = 0) {
    do {
      PROWL_TRY(nested([&] { return binary(0); }));
      if (name == "distance" || name == "seen_by") take_cell();
      ++count;
    } while (accept(","));
    if (accept(")")) return apply(name, count);
    return invalid("{}; within {{ }} or [ ], put an expression with a comma in quotes",
                   unexpected("`)`").message);
  }

  // The first of a name counts, so a brain's own hide those that came later to the language.
  std::vector<Known> names() const {
    std::vector<Known> all;
    all.reserve(kBuiltInNames.size());
    for (const auto& [name, type, opcode] : kBuiltInNames)
      all.push_back({std::string(name), type, {opcode}});
    for (const Variable& variable : brain_.variables) {
      const Opcode opcode = is_reference(variable.type) ? Opcode::reference : Opcode::slot;
      all.push_back({variable.name,
                     variable.type,
                     {opcode, variable.slot.word},
                     variable.words,
                     variable.spelling});
    }
    for (std::size_t i = 0; i < brain_.world_variables.size(); ++i) {
      const Variable& variable = brain_.world_variables[i];
      const Opcode opcode =
          is_reference(variable.type) ? Opcode::world_reference : Opcode::world_value;
      all.push_back({"world." + variable.name,
                     variable.type,
                     {opcode, static_cast<std::uint16_t>(i)},
                     variable.words,
                     "world." + variable.spelling});
    }
    for (std::size_t i = 0; i < brain_.events.size(); ++i) {
      if (((kSuccessEvent | kFailureEvent | kDoneEvent) >> i & 1U) != 0) continue;
      all.push_back({"event." + brain_.events[i],
                     Type::boolean,
                     {Opcode::event, static_cast<std::uint16_t>(i)}});
    }
    if (setting_.success_rate)
      all.push_back({"success_rate", Type::number, {Opcode::slot, setting_.success_rate->word}});
    if (setting_.it) all.push_back({"it", *setting_.it, {Opcode::it}});
    if (setting_.it == Type::cell) all.push_back({"it.cost", Type::number, {Opcode::it_cost}});
    all.push_back({"target", Type::entity, {Opcode::target}});
    all.push_back({"self", Type::entity, {Opcode::self}});
    all.push_back({"none", Type::entity, {Opcode::constant, 0, kNobody}});
    return all;
  }

  // The longest start of the name that is known, and then its attributes.
  Status load(std::string_view name) {
    if (name == "true" || name == "false") {
      return push({Opcode::constant, 0, name == "true" ? 1.0 : 0.0}, Type::boolean);
    }
    if (const auto word = std::ranges::find(brain_.words, name); word != brain_.words.end()) {
      const auto index = word - brain_.words.begin();
      return push({Opcode::constant, 0, static_cast<double>(index)}, Type::word,
                  std::uint64_t{1} << index);
    }
    if (known_.empty()) known_ = names();
    std::string_view root = name;
    auto known = std::ranges::find(known_, root, &Known::name);
    while (known == known_.end() && root.find('.') != std::string_view::npos) {
      root = root.substr(0, root.rfind('.'));
      known = std::ranges::find(known_, root, &Known::name);
    }
    if (known == known_.end()) return unknown(name);

    const std::size_t start = expression_.code.size();
    PROWL_TRY(push(known->load, known->type, known->words));
    for (std::size_t dot = root.size(); dot < name.size();) {
      const std::size_t end = std::min(name.find('.', dot + 1), name.size());
      PROWL_TRY(
          attribute(name.substr(0, dot), name.substr(dot + 1, end - dot - 1), end == name.size()));
      dot = end;
    }
    if (known->load.opcode == Opcode::constant && root == name) return {};
    const char* const after = name.data() + root.size();
    const std::string_view tail(after, rest_.empty() ? text_.data() + text_.size() : rest_.data());
    const std::string written =
        (known->spelling.empty() ? known->name : known->spelling) + std::string(trim(tail));
    if (std::ranges::count(expression_.terms, written, &Expression::Term::name) == 0) {
      const std::span<const Instruction> code = std::span(expression_.code).subspan(start);
      expression_.terms.push_back({written, stack_.back().type, {code.begin(), code.end()}});
    }
    return {};
  }

  /// Puts its cell in place of an entity or a place. That of the target is where it was last known.
  void take_cell() {
    if (!is_reference(stack_.back().type)) return;
    if (Instruction& last = expression_.code.back(); last.opcode == Opcode::target) {
      last.opcode = Opcode::target_cell;
      stack_.back().type = Type::cell;
    } else {
      read_attribute(Attribute::cell, Type::cell);
    }
  }

  void read_attribute(Attribute which, Type type, NameKey name = {}) {
    const Type owner = std::exchange(stack_.back().type, type);
    const Opcode of_reference = owner == Type::entity ? Opcode::of_entity : Opcode::of_place;
    expression_.code.push_back({owner == Type::cell ? Opcode::of_cell : of_reference,
                                static_cast<std::uint16_t>(which), std::bit_cast<double>(name)});
  }

  /// Any text up to the closing bracket, since a tag or a place may have any name.
  Result<std::string_view> bracketed_name(std::string_view what) {
    const std::size_t end = rest_.find(')');
    if (!rest_.starts_with('(') || end == std::string_view::npos)
      return invalid("`{0}` takes a name in brackets, as in {0}(temple)", what);
    std::string_view name = trim(rest_.substr(1, end - 1));
    rest_ = trim(rest_.substr(end + 1));
    const bool is_quoted =
        name.size() > 1 && name.front() == name.back() && name.find_first_of("'\"") == 0;
    if (is_quoted) name = name.substr(1, name.size() - 2);
    PROWL_TRY(check_name(name).at(what));
    if (setting_.names != nullptr && (what == "in" || what == "on"))
      setting_.names->push_back({std::string(name), what == "on", is_quoted});
    return name;
  }

  /// As in `it.has(kind)`, where that holds a word, or `it.in(zone)`, where that holds a place. Any
  /// other variable is not meant, so a brain can pick into `bed` with `it.has(bed)`.
  bool take_variable_as_name(const AttributeName& which) {
    const std::size_t end = rest_.find(')');
    if (!rest_.starts_with('(') || end == std::string_view::npos) return false;
    const auto known = std::ranges::find(known_, trim(rest_.substr(1, end - 1)), &Known::name);
    if (known == known_.end()) return false;
    const bool is_place = known->type == Type::place && which.attribute == Attribute::in;
    if (!is_place && known->type != Type::word) return false;
    if (stack_.size() == kMaxExpressionDepth) return false;
    rest_ = trim(rest_.substr(end + 1));
    const Type owner = std::exchange(stack_.back().type, which.type);
    expression_.code.push_back(known->load);
    expression_.code.push_back({is_place ? Opcode::inside : Opcode::by_word,
                                static_cast<std::uint16_t>(which.attribute),
                                static_cast<double>(static_cast<int>(owner))});
    return true;
  }

  Status attribute(std::string_view owner, std::string_view name, bool is_last) {
    const Type type = stack_.back().type;
    if (type < Type::cell || name.empty()) return unknown(fmt::format("{}.{}", owner, name));
    if ((name == "seen_by" || name == "behind") && is_last && accept("(")) {
      take_cell();
      return call(name, 1);
    }
    const char letter = kTypeLetters[static_cast<std::size_t>(type)];
    const auto applies = [&](const AttributeName& known) {
      return known.owners.find(letter) != std::string_view::npos || known.owners == "c";
    };
    const auto known = std::ranges::find(kAttributeNames, name, &AttributeName::name);
    if (known == kAttributeNames.end() || !applies(*known)) {
      std::vector<std::string_view> all = {"seen_by", "behind"};
      if (owner == "it" && type == Type::cell) all.emplace_back("cost");
      if (owner == "target") all.emplace_back("unseen");
      for (const AttributeName& other : kAttributeNames) {
        if (applies(other)) all.push_back(other.name);
      }
      return fact(owner, name, all);
    }
    if (known->owners == "c" || known->attribute == Attribute::cell) take_cell();
    if (known->attribute == Attribute::cell) return {};
    if (known->attribute >= Attribute::has && take_variable_as_name(*known)) return {};
    std::string_view argument;
    if (known->attribute >= Attribute::has) argument = PROWL_TRY(bracketed_name(name));
    read_attribute(known->attribute, known->type,
                   argument.empty() ? NameKey() : name_key(argument));
    return {};
  }

  // Any other name is a fact, unless it looks like a slip. Those seldom hit the first letter, so
  // `wealth` is not taken for `health`.
  Status fact(std::string_view owner, std::string_view name, std::vector<std::string_view> others) {
    constexpr std::size_t kShortest = 4;
    const bool can_be_fact = stack_.back().type != Type::cell && peek() != "(";
    if (can_be_fact) {
      if (const auto unread = std::ranges::find(kUnreadable, name, &Unreadable::name);
          unread != kUnreadable.end() && (owner == "it" || name != "cost")) {
        return invalid("{0}.{1}: {2}. For a fact of that name, write {0}.fact({1})", owner, name,
                       unread->remedy);
      }
      std::erase_if(others, [&](std::string_view other) {
        return other[0] != name[0] || other.size() < kShortest || other == "size" ||
               other == "ally";
      });
    }
    std::string hint = near_miss(name, others);
    if (can_be_fact && hint.empty()) {
      read_attribute(Attribute::fact, Type::number, name_key(name));
      last_fact_ = {expression_.code.size(),
                    fmt::format("; for a tag, write {}.has({})", owner, name)};
      return {};
    }
    if (hint.empty()) {
      hint = fmt::format("; {} has {}", name_of(stack_.back().type, kTypeNames),
                         fmt::join(others, ", "));
    } else {
      hint.insert(hint.find('"') + 1, fmt::format("{}.", owner));
      if (can_be_fact)
        hint += fmt::format(" For a fact of that name, write {}.fact({})", owner, name);
    }
    return invalid("nothing is named {}{}", quote(fmt::format("{}.{}", owner, name)), hint);
  }

  Error unknown(std::string_view name) const {
    if (name == "success_rate")
      return invalid("only the scores of a utility with `learn` have a success_rate");
    const std::string_view root = name.substr(0, name.find('.'));
    if (root == "it" && !setting_.it)
      return invalid("only the settings of a `pick`, and `senses.where`, have an `it`");
    std::vector<std::string_view> all(brain_.words.begin(), brain_.words.end());
    for (const Known& known : known_)
      all.emplace_back(known.spelling.empty() ? known.name : known.spelling);
    std::string hint = near_miss(name, all);
    if (hint.empty() && std::ranges::count(known_, root, &Known::name) == 0)
      hint = near_miss(root, all);
    if (std::ranges::count(known_, fmt::format("world.{}", name), &Known::name) > 0)
      hint = fmt::format("; did you mean \"world.{}\"?", name);
    if (hint.empty() && std::ranges::count(kAttributeNames, root, &AttributeName::name) > 0)
      hint = fmt::format("; did you mean \"{}.{}\"?", setting_.it ? "it" : "self", name);
    if (hint.empty() && !stack_.empty() && stack_.back().type == Type::word) {
      std::vector<std::string_view> words;
      for (std::size_t i = 0; i < brain_.words.size(); ++i) {
        if (((stack_.back().words >> i) & 1U) != 0) words.emplace_back(brain_.words[i]);
      }
      hint = fmt::format("; the words there are {}", fmt::join(words, ", "));
    }
    if (hint.empty())
      hint = root == "world" ? "; declare it under `world`"
                             : "; declare it under `variables` or `parameters`";
    return invalid("nothing is named {}{}", quote(name), hint);
  }

  Status push(const Instruction& instruction, Type type, std::uint64_t words = 0) {
    if (stack_.size() == kMaxExpressionDepth) return too_deep();
    expression_.code.push_back(instruction);
    stack_.push_back({type, words});
    return {};
  }

  Status apply(std::string_view name, std::size_t count) {
    const std::span<const Operand> operands = std::span(stack_).last(count);
    std::string letters;
    std::uint64_t words = 0;
    for (const Operand& operand : operands) {
      letters += kTypeLetters[static_cast<std::size_t>(operand.type)];
      words |= operand.words;
    }
    const auto signature = std::ranges::find_if(kSignatures, [&](const Signature& known) {
      return known.name == name && known.operands == letters;
    });
    if (signature == kSignatures.end()) {
      const bool is_logic = name == "not" || name == "and" || name == "or";
      return invalid("{}{}", misuse(name, letters).message, is_logic ? last_fact_.second : "");
    }
    if (letters == "ww" && (operands[0].words & operands[1].words) == 0) {
      return invalid("the two sides have no word in common, so they are never equal");
    }
    stack_.resize(stack_.size() - count);
    const auto type = static_cast<Type>(kTypeLetters.find(signature->result));
    stack_.push_back({type, type == Type::word ? words : 0});
    if (Instruction& last = expression_.code.back();
        signature->opcode == Opcode::negate && last.opcode == Opcode::constant) {
      last.constant = -last.constant;
    } else {
      expression_.code.push_back({signature->opcode});
    }
    return {};
  }

  static Error misuse(std::string_view name, std::string_view letters) {
    const auto spelled = [](std::string_view types) {
      std::vector<std::string_view> words;
      for (const char type : types) words.push_back(kTypeNames[kTypeLetters.find(type)]);
      return fmt::format("({})", fmt::join(words, ", "));
    };
    std::vector<std::string_view> functions;
    std::vector<std::string> uses;
    for (const Signature& known : kSignatures) {
      functions.push_back(known.name);
      if (known.name == name) uses.push_back(spelled(known.operands));
    }
    if (uses.empty())
      return invalid("no function is named {}{}", quote(name), near_miss(name, functions));
    return invalid("`{}` takes {}, not {}", name, fmt::join(uses, " or "), spelled(letters));
  }

  std::string text_;
  std::string_view rest_;
  const Brain& brain_;
  const ExpressionSetting& setting_;
  std::vector<Known> known_;
  std::vector<Operand> stack_;
  std::size_t depth_ = 0;
  Expression expression_;
  /// Where the code of the latest bare fact ends, and a hint for whoever meant a tag.
  std::pair<std::size_t, std::string> last_fact_;
};

}  // namespace

Result<Expression> parse_expression(std::string_view text, const Brain& brain,
                                    const ExpressionSetting& setting) {
  if (text.size() > kMaxExpressionBytes) {
    return invalid("the expression is past the limit of {} bytes", kMaxExpressionBytes);
  }
  Expression expression = PROWL_TRY(Parser(text, brain, setting).parse());
  expression.text = fmt::to_string(fmt::join(split(text, " \t\r\n"), " "));
  return expression;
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
