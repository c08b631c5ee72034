#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "brain/memory.h"
#include "brain/name_key.h"
#include "brain/senses.h"

namespace prowl {

class Retrace;

enum class Attribute : std::uint8_t;

/// A value of any type is held in a double: a boolean as 0 or 1, a duration in ticks, a word as its
/// place among the brain's words, a cell as its bits, and an entity or a place as its index in the
/// world, or `kNobody`.
enum class Type : std::uint8_t { boolean, number, duration, word, cell, entity, place };

/// Whether memory keeps it as a `Reference`.
constexpr bool is_reference(Type type) { return type >= Type::entity; }

inline constexpr std::array<std::string_view, 7> kTypeNames = {
    "true or false", "a number", "a duration", "a word", "a cell", "an entity", "a place"};

inline double truth(bool holds) { return holds ? 1 : 0; }
inline double from_cell(Cell cell) { return std::bit_cast<double>(cell); }
inline Cell to_cell(double value) { return std::bit_cast<Cell>(value); }
inline std::uint32_t to_index(double value) { return static_cast<std::uint32_t>(value); }

/// One step of an expression, which is in postfix order. The first group pushes a value.
enum class Opcode : std::uint8_t {
  constant,
  slot,
  event,
  health,
  time,
  here,
  home,
  home_distance,
  target_exists,
  target_visible,
  target_in_reach,
  target_distance,
  target_health,
  target_unseen,
  target,
  target_cell,
  last_known,
  last_known_exists,
  enemies,
  allies,
  stuck,
  cornered,
  in_danger,
  reference,
  self,
  it,
  it_cost,
  world_value,
  world_reference,
  nearest_place,
  // Of one operand.
  negate,
  invert,
  absolute,
  chance,
  floor,
  of_entity,
  of_place,
  of_cell,
  // Of two.
  add,
  subtract,
  multiply,
  divide,
  modulo,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,
  same_cell,
  both,
  either,
  minimum,
  maximum,
  random,
  distance,
  seen_by,
  behind,
  inside,
  by_word,  ///< An attribute whose name is the second operand. `constant` is the first one's type.
  cell,
  // Of three.
  clamp,
  select,
  cell_on_level,
};

constexpr int operands_of(Opcode opcode) {
  if (opcode < Opcode::add) return opcode < Opcode::negate ? 0 : 1;
  return opcode < Opcode::clamp ? 2 : 3;
}

/// Whether it needs the NPC to look for enemies.
constexpr bool rests_on_target(Opcode opcode) {
  return opcode >= Opcode::target_exists && opcode <= Opcode::enemies;
}

/// Whether it puts a question about its operands to the world.
constexpr bool asks_world(Opcode opcode) {
  return (opcode >= Opcode::of_entity && opcode <= Opcode::of_cell) ||
         (opcode >= Opcode::seen_by && opcode <= Opcode::by_word);
}

struct Instruction {
  Opcode opcode = Opcode::constant;
  std::uint16_t index = 0;  ///< A slot's word, an event's bit, an attribute or a world variable.
  double constant = 0;      ///< Or the bits of a `NameKey`.
};

inline constexpr std::size_t kMaxExpressionDepth = 32;

/// The commonest condition, which needs no stack: one name lies between two constants.
struct Test {
  double low = 0;
  double high = -1;  ///< Below `low`, if the condition is not so simple.
  Opcode opcode = Opcode::constant;
  std::uint16_t index = 0;

  bool exists() const { return low <= high; }
};

/// A compiled expression, whose types have been checked. It is empty where a brain left one out.
struct Expression {
  /// A name that it reads.
  struct Term {
    std::string name;
    Type type = Type::number;
    std::vector<Instruction> code;
  };

  std::vector<Instruction> code;
  Test test;
  Type type = Type::boolean;
  std::uint64_t words = 0;  ///< The set of those that it can come to, if it is a word.
  std::string text;
  int line = 0;
  std::vector<Term> terms;

  bool empty() const { return code.empty(); }
  bool is_only(Opcode opcode) const { return code.size() == 1 && code[0].opcode == opcode; }
  bool is_constant() const { return is_only(Opcode::constant); }
};

/// Whether it uses `chance` or `random`.
inline bool draws_lots(const Expression& expression) {
  return std::ranges::any_of(expression.code, [](const Instruction& instruction) {
    return instruction.opcode == Opcode::chance || instruction.opcode == Opcode::random;
  });
}

/// For how long what a brain has read stays true, if its senses and its memory stay the same.
struct Outlook {
  static constexpr std::uint32_t kLong = 1U << 30U;

  std::uint32_t ticks = kLong;
  bool rests_on_cell = false;      ///< It is no longer true once the NPC has moved.
  bool rests_on_grid = false;      ///< Or once the grid has changed.
  bool rests_on_world = false;     ///< Or once the places or a world variable has changed.
  bool rests_on_arrivals = false;  ///< Or once an entity has been spawned.
  bool is_void = false;  ///< An instant pick has had to wait, so the whole run must be undone.
  /// Or once one of these entities has moved, or has been named by an input.
  std::array<std::uint32_t, 3> watched = {kNobody, kNobody, kNobody};
  /// If a pick has had to wait for its turn: 1 more than the ticks for which it has been due.
  std::uint32_t pick_wait = 0;

  void end_within(std::uint32_t limit) { ticks = std::min(ticks, limit); }
  void watch(std::uint32_t entity) {
    for (std::uint32_t& known : watched) {
      if (known == kNobody) known = entity;
      if (known == entity) return;
    }
    end_within(1);
  }
};

struct Duty;

/// All that an expression can read, for one NPC in one tick.
struct Scope {
  const Surroundings& world;
  const Senses& senses;
  Memory memory;
  Random& random;
  mutable Outlook outlook;
  Retrace* retrace = nullptr;  ///< If this run only repeats one, to explain it.
  Duty* duty = nullptr;        ///< Null unless it has an order to carry out.
  std::uint32_t self = 0;      ///< The NPC's index in its world.
  /// What a pick or `senses.where` is weighing, and for a cell, the cost of the walk there.
  mutable double it = 0;
  mutable double it_cost = 0;

  /// The same, for the NPC with this index.
  Scope of(std::size_t index) && {
    self = static_cast<std::uint32_t>(index);
    return *this;
  }
  const Knowledge& knowledge() const;
  /// Of an entity, a place or a cell, which need not exist.
  double read(Type type, double subject, Attribute attribute, NameKey name = {}) const;

  Cell cell() const {
    outlook.rests_on_cell = true;
    return senses.cell;
  }

  double load(const Instruction& instruction) const;
  double run(std::span<const Instruction> code) const;

  /// Never fails: dividing by 0 gives 0.
  double value(const Expression& expression) const {
    const Instruction& first = expression.code.front();
    if (expression.code.size() > 1) return run(expression.code);
    return first.opcode == Opcode::constant ? first.constant : load(first);
  }

  bool passes(const Test& test) const {
    const double read = test.opcode == Opcode::slot ? memory.get(Slot<double>{test.index})
                                                    : load({test.opcode, test.index});
    return unsigned{read >= test.low} + unsigned{read <= test.high} == 2;  // with no branch
  }
  bool holds(const Expression& expression) const {
    const bool result = expression.test.exists() ? passes(expression.test) : value(expression) != 0;
    if (retrace != nullptr) [[unlikely]]
      tell_retrace(expression, result);
    return result;
  }
  /// An empty condition holds.
  bool allows(const Expression& expression) const {
    return expression.empty() || holds(expression);
  }
  /// Rounded, and brought within the bounds.
  std::int32_t whole(const Expression& expression, std::int32_t min, std::int32_t max) const {
    return rounded(value(expression), min, max);
  }
  /// A duration, of at least a tick.
  std::int32_t ticks(const Expression& expression) const;

  /// A moment in 32 bits, which wrap. That is safe, since no duration is half as long.
  std::uint32_t now() const { return static_cast<std::uint32_t>(world.tick); }
  bool is_past(std::uint32_t deadline) const {
    const bool has_come = static_cast<std::int32_t>(now() - deadline) >= 0;
    if (!has_come) outlook.end_within(deadline - now());
    return has_come;
  }

  /// `kFarAway`, if either is off the map.
  int steps_between(Cell from, Cell to) const;
  /// One that is off its level is off the map.
  double cell_at(double x, double y, double z) const;

 private:
  /// Takes NaN too.
  static std::int32_t rounded(double value, std::int32_t min, std::int32_t max) {
    if (!(value > min)) return min;
    return value >= max ? max : static_cast<std::int32_t>(value + (value < 0 ? -0.5 : 0.5));
  }
  void tell_retrace(const Expression& test, bool result) const;
  double load_known(const Instruction& instruction) const;
  double transform(const Instruction& instruction, double a) const;
  double combine(const Instruction& instruction, double a, double b) const;
};

}  // namespace prowl
