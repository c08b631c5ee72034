// What a brain can ask of its world, beyond its own senses.
#pragma once

#include <cstdint>

#include "brain/explain/explanation.h"
#include "brain/expression.h"
#include "brain/knowledge/reference.h"
#include "brain/name_key.h"

namespace prowl {

struct Action;

/// What an expression can read of an entity, a place or a cell.
enum class Attribute : std::uint8_t {
  exists,
  cell,
  distance,
  visible,   ///< Within the NPC's sight, with no wall between, and not hidden.
  in_sight,  ///< With no wall between.
  in_reach,
  reachable,
  enclosed,  ///< Solid objects shut it in.
  hidden,
  ally,
  size,
  slots,
  health,
  speed,
  threat,
  target,
  attacker,
  x,
  y,
  z,
  // These take a name.
  has,
  fact,
  in,
  on,
};

/// Whether an instruction reads this attribute, of anything.
inline bool is_attribute(const Instruction& instruction, Attribute attribute) {
  return instruction.opcode >= Opcode::of_entity && instruction.opcode <= Opcode::of_cell &&
         instruction.index == static_cast<std::uint16_t>(attribute);
}

/// The answer to a `pick`.
struct Picked {
  bool must_wait = false;  ///< It has not looked, since picks take turns under a budget.
  Reference best;          ///< Empty if nothing fits.
};

/// This base is that of a brain with no world, in which nothing else exists. Each call notes in the
/// scope's outlook what its answer rests on, and changes nothing in the world.
class Knowledge {
 public:
  virtual ~Knowledge() = default;

  /// The index of an entity or a place, or `kNobody`.
  virtual std::uint32_t find(const Reference& /*reference*/, const Scope& /*scope*/) const {
    return kNobody;
  }
  /// Takes the index of an entity or a place that exists.
  virtual Reference refer_to(Type /*type*/, std::uint32_t /*index*/) const { return {}; }
  virtual std::uint32_t own_target(const Scope& /*scope*/) const { return kNobody; }

  // These take what exists, and give a value of the attribute's type.
  virtual double of_entity(std::uint32_t /*index*/, Attribute /*attribute*/, NameKey /*name*/,
                           const Scope& /*scope*/) const {
    return 0;
  }
  virtual double of_place(std::uint32_t /*index*/, Attribute /*attribute*/, NameKey /*name*/,
                          const Scope& /*scope*/) const {
    return 0;
  }
  virtual double of_cell(Cell cell, Attribute attribute, NameKey /*name*/,
                         const Scope& /*scope*/) const {
    if (attribute == Attribute::x) return cell.x;
    return attribute == Attribute::y ? cell.y : 0;
  }
  virtual bool has_line_of_sight(Cell /*from*/, Cell /*to*/, const Scope& /*scope*/) const {
    return true;
  }

  virtual bool is_inside(Cell /*cell*/, std::uint32_t /*place*/, const Scope& /*scope*/) const {
    return false;
  }
  virtual bool is_behind(Cell /*cell*/, std::uint32_t /*entity*/, const Scope& /*scope*/) const {
    return false;
  }
  /// One of the brain's words, as the name of a tag, a place or a terrain.
  virtual NameKey key_of_word(std::size_t /*word*/, const Scope& /*scope*/) const { return {}; }

  virtual const Place* place(std::uint32_t /*index*/) const { return nullptr; }
  /// Of the places with this name, the nearest that the NPC can reach, or else the nearest.
  virtual Cell nearest_place(NameKey /*name*/, const Scope& /*scope*/) const { return kNowhere; }
  /// By its place among those that the brain declares.
  virtual HeldValue world_variable(std::size_t /*index*/, const Scope& /*scope*/) const {
    return {};
  }

  virtual Picked pick(const Action& /*action*/, const Scope& /*scope*/) const { return {}; }
  virtual Reasoning::Pick explain_pick(const Action& /*action*/, const Scope& /*scope*/) const {
    return {};
  }
  virtual Reasoning::Claim explain_claim(const Reference& /*claim*/, const Scope& /*scope*/) const {
    return {};
  }
};

}  // namespace prowl
