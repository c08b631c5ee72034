#include "brain/expression.h"

#include <algorithm>
#include <cmath>

#include "base/duration.h"
#include "brain/knowledge/knowledge.h"

namespace prowl {
namespace {

/// It has the sign of the divisor, so that it repeats evenly through 0.
double remainder_of(double a, double b) {
  const double rest = b == 0 ? 0 : std::fmod(a, b);
  if (std::isnan(rest)) return 0;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

double of_nothing(Attribute attribute) {
  switch (attribute) {
    case Attribute::cell: return from_cell(kNowhere);
    case Attribute::distance: return kFarAway;
    case Attribute::target:
    case Attribute::attacker: return kNobody;
    default: return 0;
  }
}

}  // namespace

const Knowledge& Scope::knowledge() const {
  static const Knowledge of_no_world;
  return world.knowledge == nullptr ? of_no_world : *world.knowledge;
}

double Scope::read(Type type, double subject, Attribute attribute, NameKey name) const {
  if (type == Type::cell ? !world.bounds.contains(to_cell(subject)) : subject == kNobody)
    return of_nothing(attribute);
  if (attribute == Attribute::exists) return 1;
  if (type == Type::cell) return knowledge().of_cell(to_cell(subject), attribute, name, *this);
  if (type == Type::place) return knowledge().of_place(to_index(subject), attribute, name, *this);
  return knowledge().of_entity(to_index(subject), attribute, name, *this);
}

double Scope::load_known(const Instruction& instruction) const {
  switch (instruction.opcode) {
    case Opcode::target: return knowledge().own_target(*this);
    case Opcode::target_cell:
      return from_cell(senses.target.exists ? senses.last_known.value_or(kNowhere) : kNowhere);
    case Opcode::reference:
      return knowledge().find(memory.get(Slot<Reference>{instruction.index}), *this);
    case Opcode::self: return self;
    case Opcode::it: return it;
    case Opcode::it_cost: return it_cost;
    case Opcode::world_value: return knowledge().world_variable(instruction.index, *this).number;
    case Opcode::world_reference:
      return knowledge().find(knowledge().world_variable(instruction.index, *this).reference,
                              *this);
    default:
      return from_cell(
          knowledge().nearest_place(std::bit_cast<NameKey>(instruction.constant), *this));
  }
}

double Scope::transform(const Instruction& instruction, double a) const {
  const auto attribute_of = [&](Type type) {
    return read(type, a, static_cast<Attribute>(instruction.index),
                std::bit_cast<NameKey>(instruction.constant));
  };
  switch (instruction.opcode) {
    case Opcode::negate: return -a;
    case Opcode::absolute: return std::abs(a);
    case Opcode::floor: return std::floor(a);
    case Opcode::of_entity: return attribute_of(Type::entity);
    case Opcode::of_place: return attribute_of(Type::place);
    default: return attribute_of(Type::cell);
  }
}

double Scope::load(const Instruction& instruction) const {
  switch (instruction.opcode) {
    case Opcode::slot: return memory.get(Slot<double>{instruction.index});
    case Opcode::event: return (senses.events >> instruction.index) & 1U;
    case Opcode::health: return senses.health;
    case Opcode::time: outlook.end_within(1); return static_cast<double>(world.tick);
    case Opcode::here: return from_cell(cell());
    case Opcode::home: return from_cell(senses.home);
    case Opcode::home_distance: return world.steps_between(cell(), senses.home);
    case Opcode::target_exists: return truth(senses.target.exists);
    case Opcode::target_visible: return truth(senses.target.visible);
    case Opcode::target_in_reach: return truth(senses.target.in_reach);
    case Opcode::target_distance: return senses.target.distance;
    case Opcode::target_health: return senses.target.health;
    case Opcode::target_unseen:
      if (!senses.target.exists || senses.target.visible) return 0;
      outlook.end_within(1);
      return now() - senses.target.known_at;
    case Opcode::last_known: return from_cell(senses.last_known ? *senses.last_known : cell());
    case Opcode::last_known_exists: return truth(senses.last_known.has_value());
    case Opcode::enemies: return senses.enemies;
    case Opcode::allies: return senses.allies;
    case Opcode::stuck: return truth(senses.move_status.stuck);
    case Opcode::cornered: return truth(senses.move_status.cornered);
    case Opcode::in_danger: return truth(senses.move_status.in_danger);
    case Opcode::constant: return instruction.constant;
    default: return load_known(instruction);
  }
}

double Scope::combine(const Instruction& instruction, double a, double b) const {
  switch (instruction.opcode) {
    case Opcode::add: return a + b;
    case Opcode::subtract: return a - b;
    case Opcode::multiply: return a * b;
    case Opcode::divide: return b == 0 ? 0 : a / b;
    case Opcode::modulo: return remainder_of(a, b);
    case Opcode::seen_by:
      return truth(knowledge().has_line_of_sight(to_cell(b), to_cell(a), *this));
    case Opcode::behind:
      return truth(b != kNobody && knowledge().is_behind(to_cell(a), to_index(b), *this));
    case Opcode::inside:
      return truth(b != kNobody && knowledge().is_inside(to_cell(a), to_index(b), *this));
    case Opcode::by_word:
      return read(static_cast<Type>(to_index(instruction.constant)), a,
                  static_cast<Attribute>(instruction.index),
                  knowledge().key_of_word(to_index(b), *this));
    case Opcode::less: return truth(a < b);
    case Opcode::less_or_equal: return truth(a <= b);
    case Opcode::greater: return truth(a > b);
    case Opcode::greater_or_equal: return truth(a >= b);
    case Opcode::equal: return truth(a == b);
    case Opcode::same_cell: return truth(to_cell(a) == to_cell(b));
    case Opcode::both: return truth(a != 0 && b != 0);
    case Opcode::either: return truth(a != 0 || b != 0);
    case Opcode::minimum: return std::min(a, b);
    case Opcode::maximum: return std::max(a, b);
    case Opcode::random: return a + ((b - a) * random.fraction());
    case Opcode::distance: return steps_between(to_cell(a), to_cell(b));
    default: return cell_at(a, b, 0);
  }
}

double Scope::run(std::span<const Instruction> code) const {
  std::array<double, kMaxExpressionDepth> below;
  std::size_t depth = 0;
  double top = 0;
  for (const Instruction& instruction : code) {
    const Opcode opcode = instruction.opcode;
    if (opcode < Opcode::negate) {
      below[depth++] = std::exchange(top, load(instruction));
    } else if (opcode >= Opcode::clamp) {
      const double second = below[--depth];
      const double first = below[--depth];
      if (opcode == Opcode::cell_on_level) {
        top = cell_at(first, second, top);
      } else {
        top = opcode == Opcode::clamp ? std::min(std::max(first, second), top)
                                      : (first != 0 ? second : top);
      }
    } else if (opcode >= Opcode::add) {
      top = combine(instruction, below[--depth], top);
    } else if (opcode == Opcode::invert || opcode == Opcode::chance) {
      top = truth(opcode == Opcode::invert ? top == 0 : random.fraction() < top);
    } else {
      top = transform(instruction, top);
    }
  }
  return top;
}

std::int32_t Scope::ticks(const Expression& expression) const {
  return whole(expression, 1, kMaxTicks);
}

double Scope::cell_at(double x, double y, double z) const {
  constexpr Cell kOffEveryMap{INT32_MIN, 0};
  const auto whole_of = [](double value) { return rounded(value, INT32_MIN, INT32_MAX); };
  const Result<Cell> cell =
      world.levels.in_grid(LevelCell{{whole_of(x), whole_of(y)}, whole_of(z)});
  return from_cell(cell ? *cell : kOffEveryMap);
}

int Scope::steps_between(Cell from, Cell to) const {
  const bool on_map = world.bounds.contains(from) && world.bounds.contains(to);
  return on_map ? world.steps_between(from, to) : kFarAway;
}

}  // namespace prowl
