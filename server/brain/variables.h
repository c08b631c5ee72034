// An NPC's variables and parameters, as the game and the brain change them.
#pragma once

#include <span>

#include "base/result.h"
#include "brain/brain.h"
#include "brain/knowledge/knowledge.h"
#include "brain/value.h"

namespace prowl {

/// As a game would give it.
Value to_value(const Brain& brain, Type type, const HeldValue& whole);
Result<HeldValue> from_value(const Brain& brain, const Variable& variable, const Value& value);

HeldValue held_in(const Variable& variable, Memory memory);
/// Of what an expression gives.
HeldValue held_of(Type type, double value, const Scope& scope);
/// As an expression reads it.
double value_in(const Variable& variable, const Scope& scope);

/// Takes a value that the variable allows. If that changes it, its claim is freed.
void hold(const Variable& variable, Memory memory, const HeldValue& held);
/// Empties a variable that is an entity, a place or a cell, and frees its claim.
void release(const Variable& variable, Memory memory);

/// Sets all of them, or none.
Status set_variables(const Brain& brain, Memory memory, std::span<const NamedValue> values);

/// For the brain's own use: it brings a number within the variable's range.
void assign(const Variable& variable, const Scope& scope, double value);

/// Applies the rates and decays of so many ticks.
void drift(const Brain& brain, Memory memory, std::uint32_t ticks);

/// Copies each variable that the other brain has by name and type, and allows the value of. A
/// parameter that the game never set takes its new default. What is claimed is copied only
/// into a variable that can hold the claim.
void carry_over(const Brain& from, Memory old, const Brain& to, Memory fresh);

Result<Events> find_event(const Brain& brain, std::string_view name);

}  // namespace prowl
