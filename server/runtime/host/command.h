#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "base/result.h"
#include "brain/brain.h"
#include "sim/inputs/input.h"
#include "store/records.h"

namespace prowl {

class World;

inline constexpr std::size_t kMaxExplainedRejections = 100;

/// A batch in which each input stands or falls alone.
using Inputs = std::vector<Input>;

struct LoadBrain {
  std::shared_ptr<const Brain> brain;
  /// If given, the version that the world must have under its name, or 0 for none.
  std::optional<std::uint64_t> replaces;

  /// Fails if the world would refuse it. Gives the version that it would replace, or 0.
  Result<std::uint64_t> check(const World& world) const;
};

/// A change to a hosted world.
using Command = std::variant<Inputs, GridEdit, LoadBrain, SetTimer>;

inline constexpr std::uint32_t kMaxStepTicks = 1'000;
/// The ticks of a step that has several, times the world's entities.
inline constexpr std::size_t kMaxStepWork = 10'000'000;

/// Inputs, and then one tick or several.
struct StepCommand {
  Tick tick = 0;  ///< The next, or 0 for whichever that is; or the latest step's, as a retry.
  Inputs inputs;
  std::uint64_t fingerprint = 0;  ///< Of the inputs and of `ticks`. A retry has the same.
  std::uint32_t ticks = 1;

  /// 0 if it names no tick.
  Tick last_tick() const { return tick == 0 ? 0 : tick + ticks - 1; }
};

/// Has a say on each input of a batch, on the world's strand and just before it applies. An error
/// rejects that input.
using Screen = std::function<Status(const World& world, const Input& input)>;

/// Called exactly once.
template <class T>
using Reply = std::function<void(Result<T>)>;

}  // namespace prowl
