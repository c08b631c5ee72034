#pragma once

#include <optional>
#include <string_view>

#include "base/result.h"
#include "brain/brain.h"

namespace prowl {

inline constexpr std::size_t kMaxExpressionBytes = 1'000;

/// Compiles an expression over a brain's variables, words and events. `success_rate` is a name only
/// where there is a slot for it.
Result<Expression> parse_expression(std::string_view text, const Brain& brain,
                                    std::optional<Slot<double>> success_rate = {});

/// Checks that an expression could use this name for something of the brain's own.
Status check_new_name(std::string_view name, const Brain& brain);

}  // namespace prowl
