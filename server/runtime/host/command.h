#pragma once

#include <cstdint>
#include <functional>
#include <memory>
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
};

/// A change to a hosted world.
using Command = std::variant<Inputs, GridEdit, LoadBrain, SetTimer>;

/// Inputs, and then one tick.
struct StepCommand {
  Tick tick = 0;  ///< The next, or 0 for whichever that is; or the latest again, as a retry.
  Inputs inputs;
  std::uint64_t fingerprint = 0;  ///< Of the inputs. A retry has the same.
};

/// Has a say on each input of a batch, on the world's strand and just before it applies. An error
/// rejects that input.
using Screen = std::function<Status(const World& world, const Input& input)>;

/// Called exactly once.
template <class T>
using Reply = std::function<void(Result<T>)>;

}  // namespace prowl
