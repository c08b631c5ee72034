// What must hold whatever the input. Each of these aborts if it does not.
#pragma once

#include <string_view>
#include <utility>

#include "base/result.h"
#include "maps/map.h"
#include "sim/world.h"

namespace prowl {

void claim(bool holds, std::string_view what, std::string_view detail = "");

/// It is one line of printable UTF-8.
void claim_printable(std::string_view text);

/// It has a message that is safe to show, and does not blame the product.
void claim_clear(const Error& error);

/// Whether there is a value. An error must be clear.
template <class T>
bool accepted(const Result<T>& result) {
  if (!result) claim_clear(result.error());
  return result.ok();
}

template <class T>
T sure(Result<T> result) {
  if (!result) claim(false, "this cannot fail", result.error().message);
  return *std::move(result);
}

/// It makes a grid, its places lie on that grid, and what is exported reads back the same.
void claim_sound(const Map& map);

/// Ticks it. Everyone stays on the map, and the first few NPCs can be explained.
void claim_runs(World& world, int ticks);

}  // namespace prowl
