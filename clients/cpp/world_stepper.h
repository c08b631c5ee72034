#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "cpp/client.h"
#include "cpp/replica.h"

namespace prowl {

struct RetryOptions {
  /// How long a step goes on trying to reach the server.
  std::chrono::milliseconds patience = std::chrono::minutes(1);
  /// Hears of each failure that is about to be retried.
  std::function<void(const Error&)> on_retry;
};

/// Runs a world tick by tick, and keeps a replica of it. Nothing else may step that world.
class WorldStepper {
 public:
  using OnTick = std::function<void(const Replica&)>;

  /// Applies the inputs and runs the next tick, exactly once, through lost connections and
  /// restarts. If patience runs out, the tick may have run: call again with the same inputs.
  Result<v1::Outcome> step(std::vector<v1::Input> inputs = {});
  /// The same for up to 1,000 ticks. `on_tick` gets the replica after each frame. Without it, the
  /// replica ends with the events of all the ticks, but the other changes of the last alone.
  Result<v1::Outcome> step(std::vector<v1::Input> inputs, std::uint32_t ticks,
                           const OnTick& on_tick = {});
  const Replica& replica() const { return replica_; }

 private:
  friend class Client;

  WorldStepper(Client client, std::string world_id, RetryOptions retry);

  Result<v1::Outcome> attempt(v1::StepRequest& request, const OnTick& on_tick);
  Result<std::vector<v1::Frame>> read_keyframe() const;
  Result<std::vector<v1::Frame>> subscribe_once() const;
  Status apply(std::vector<v1::Frame> parts, const OnTick& on_tick = {});

  Client client_;
  std::string world_id_;
  RetryOptions retry_;
  Replica replica_;
};

}  // namespace prowl
