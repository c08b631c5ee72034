// The grammar of expressions, and the types of their operands.
#include "brain/read/parse_expression.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "base/duration.h"
#include "base/near_miss.h"
#include "base/text.h"
#include "brain/read/expression_names.h"

namespace prowl {
namespace {

/// From the loosest to the tightest. `not` binds between `and` and the comparisons.
constexpr std::array<std::string_view, 5> kOperators = {"or", "and", "== != < <= > >=", "+ -",
                                                        "* / % mod"};
constexpr std::size_t kComparisons = 2;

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
    if (name.find('.') != std::string_view::npos || !accept("(")) return load(name);
    const auto asked = std::ranges::find(kAttributeNames, name, &AttributeName::name);
    if (asked != kAttributeNames.end() && asked->attribute >= Attribute::has)
      return invalid("`{0}` needs an owner, as in self.{0}(NAME)", name);
    return call(name);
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
    const KnownName* const known = names().root_of(name);
    if (known == nullptr) return unknown(name);
    const std::string_view root = known->name;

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
    const std::string written = known->written() + std::string(trim(tail));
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
      setting_.names->push_back(
          {std::string(name), what == "on" ? NameUse::Of::terrain : NameUse::Of::place, is_quoted});
    return name;
  }

  /// As in `it.has(kind)`, where that holds a word, or `it.in(zone)`, where that holds a place. Any
  /// other variable is not meant, so a brain can pick into `bed` with `it.has(bed)`.
  bool take_variable_as_name(const AttributeName& which) {
    const std::size_t end = rest_.find(')');
    if (!rest_.starts_with('(') || end == std::string_view::npos) return false;
    const KnownName* const known = names().find(trim(rest_.substr(1, end - 1)));
    if (known == nullptr) return false;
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
    const AttributeName* const known = PROWL_TRY(find_attribute(type, owner, name, peek() == "("));
    if (known == nullptr) {
      read_attribute(Attribute::fact, Type::number, name_key(name));
      last_fact_ = {expression_.code.size(),
                    fmt::format("; for a tag, write {}.has({})", owner, name)};
      if (setting_.names != nullptr)
        setting_.names->push_back({std::string(name), NameUse::Of::fact});
      return {};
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

  /// Most expressions are a constant, and need none.
  const ExpressionNames& names() {
    if (!names_) names_.emplace(brain_, setting_);
    return *names_;
  }

  Error unknown(std::string_view name) {
    const bool is_beside_word = !stack_.empty() && stack_.back().type == Type::word;
    return names().unknown(name, is_beside_word ? stack_.back().words : 0);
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
  std::optional<ExpressionNames> names_;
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

}  // namespace prowl
