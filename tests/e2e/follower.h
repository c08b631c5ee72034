#pragma once

#include <memory>
#include <string>

#include "cpp/client.h"
#include "cpp/replica.h"

namespace prowl {

/// A subscriber to the world "w", with a replica, on a connection of its own. That buffers little,
/// so the server soon notices when it stops reading.
class Follower {
 public:
  explicit Follower(std::string address, Replica first = {});

  void disconnect() { stream_.reset(); }
  void reconnect();

  /// Reads one whole frame, and gives its kind.
  v1::Keyframe read();
  Status read_to_end();
  /// Moves its area by a call of its own, from text such as `rect {...}`.
  void move_area(const std::string& area);

  Replica replica;
  int parts = 0;  ///< How many messages did not end a frame.

 private:
  std::string address_;
  std::unique_ptr<Client> client_;
  std::unique_ptr<Reader<v1::SubscribeResponse>> stream_;
};

/// An entity as a line of text that is equal when it is.
std::string line_of(const v1::Entity& entity);
std::string line_of(std::uint64_t id, const ReplicaEntity& entity);

}  // namespace prowl
