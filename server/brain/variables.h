// An NPC's variables and parameters, as the game and the brain change them.
#pragma once

#include <span>

#include "base/result.h"
#include "brain/brain.h"
#include "brain/value.h"

namespace prowl {

/// As a game would give it.
Value to_value(const Brain& brain, Type type, double held);
Result<double> from_value(const Brain& brain, const Variable& variable, const Value& value);

/// Sets all of them, or none.
Status set_variables(const Brain& brain, Memory memory, std::span<const NamedValue> values);

/// For the brain's own use: it brings a number within the variable's range.
void assign(const Variable& variable, Memory memory, double value);

/// Applies the rates and decays of so many ticks.
void drift(const Brain& brain, Memory memory, std::uint32_t ticks);

/// Copies each variable that the other brain has by name and type, and allows the value of. A
/// parameter that the game never set takes its new default.
void carry_over(const Brain& from, Memory old, const Brain& to, Memory fresh);

Result<Events> find_event(const Brain& brain, std::string_view name);

}  // namespace prowl
