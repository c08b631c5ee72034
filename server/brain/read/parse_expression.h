#pragma once

#include <optional>
#include <string_view>

#include "base/result.h"
#include "brain/brain.h"

namespace prowl {

inline constexpr std::size_t kMaxExpressionBytes = 1'000;

/// What holds only for some expressions.
struct ExpressionSetting {
  std::optional<Slot<double>> success_rate;  ///< It is a name only where there is a slot for it.
  std::optional<Type> it;                    ///< Likewise.
  std::optional<Type> wants;              ///< If a cell, an entity or a place stands for its own.
  std::vector<NameUse>* names = nullptr;  ///< Gets those of places, terrains and facts.
};

/// Compiles an expression over a brain's variables, words and events.
Result<Expression> parse_expression(std::string_view text, const Brain& brain,
                                    const ExpressionSetting& setting = {});

}  // namespace prowl
