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
                                                        "* /"};
constexpr std::size_t kComparisons = 2;

bool starts_name(std::string_view token) {
  return !token.empty() && kNameLetters.find(token[0]) != std::string_view::npos &&
         kDigits.find(token[0]) == std::string_view::npos;
}

Test test_of(std::span<const Instruction> code) {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  const auto between = [&](double low, double high) { return Test{low, high, code[0].opcode, code[0].index}; };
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
  Parser(std::string_view text, const Brain& brain, std::optional<Slot<double>> success_rate)
      : text_(lower_case(text)), rest_(trim(text_)), brain_(brain), success_rate_(success_rate) {}

  Result<Expression> parse() && {
    PROWL_TRY(binary(0));
    if (!rest_.empty()) return unexpected("an operator");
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
    return accept("(") ? call(name) : load(name);
  }

  Status quantity() {
    const std::string amount(take());
    for (const char* unit : {"ms", "s", "min", "tick", "ticks"}) {
      if (!accept(unit)) continue;
      const double ticks = PROWL_TRY(parse_ticks_from_zero(amount + unit, brain_.tick_rate));
      return push({Opcode::constant, 0, ticks}, Type::duration);
    }
    const double number = PROWL_TRY(parse_number(amount, 0, Variable::kMaxNumber));
    return push({Opcode::constant, 0, accept("%") ? number / 100 : number}, Type::number);
  }

  Status call(std::string_view name) {
    std::size_t count = 0;
    do {
      PROWL_TRY(nested([&] { return binary(0); }));
      ++count;
    } while (accept(","));
    if (accept(")")) return apply(name, count);
    return invalid("{}; within {{ }} or [ ], put an expression with a comma in quotes",
                   unexpected("`)`").message);
  }

  std::vector<Expression::Term> names() const {
    std::vector<Expression::Term> all;
    all.reserve(kBuiltInNames.size());
    for (const auto& [name, type, opcode] : kBuiltInNames)
      all.push_back({std::string(name), type, {opcode}});
    for (const Variable& variable : brain_.variables) {
      all.push_back({variable.name, variable.type, {Opcode::slot, variable.slot.word}});
    }
    for (std::size_t i = 0; i < brain_.events.size(); ++i) {
      if (((kSuccessEvent | kFailureEvent | kDoneEvent) >> i & 1U) != 0) continue;
      all.push_back({"event." + brain_.events[i],
                     Type::boolean,
                     {Opcode::event, static_cast<std::uint16_t>(i)}});
    }
    if (success_rate_)
      all.push_back({"success_rate", Type::number, {Opcode::slot, success_rate_->word}});
    return all;
  }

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
    const auto term = std::ranges::find(known_, name, &Expression::Term::name);
    if (term == known_.end()) return unknown(name);
    if (std::ranges::count(expression_.terms, name, &Expression::Term::name) == 0) {
      expression_.terms.push_back(*term);
    }
    const auto variable = std::ranges::find(brain_.variables, name, &Variable::name);
    return push(term->load, term->type, variable == brain_.variables.end() ? 0 : variable->words);
  }

  Error unknown(std::string_view name) const {
    if (name == "success_rate")
      return invalid("only the scores of a utility with `learn` have a success_rate");
    std::vector<std::string_view> all(brain_.words.begin(), brain_.words.end());
    for (const Expression::Term& term : known_) all.emplace_back(term.name);
    const std::string hint =
        name == "target" ? near_miss("target.exists", all) : near_miss(name, all);
    return invalid("nothing is named {}{}", quote(name),
                   hint.empty() ? "; declare it under `variables` or `parameters`" : hint);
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
    if (signature == kSignatures.end()) return misuse(name, letters);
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
  std::optional<Slot<double>> success_rate_;
  std::vector<Expression::Term> known_;
  std::vector<Operand> stack_;
  std::size_t depth_ = 0;
  Expression expression_;
};

}  // namespace

Result<Expression> parse_expression(std::string_view text, const Brain& brain,
                                    std::optional<Slot<double>> success_rate) {
  if (text.size() > kMaxExpressionBytes) {
    return invalid("the expression is past the limit of {} bytes", kMaxExpressionBytes);
  }
  Expression expression = PROWL_TRY(Parser(text, brain, success_rate).parse());
  expression.text = fmt::to_string(fmt::join(split(text, " \t\r\n"), " "));
  return expression;
}

Status check_new_name(std::string_view name, const Brain& brain) {
  PROWL_TRY(check_name(name));
  if (!starts_name(name) || name.find_first_not_of(kNameLetters) != std::string_view::npos ||
      name.find('.') != std::string_view::npos) {
    return invalid("{} must be letters, digits and _, and start with a letter", quote(name));
  }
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
