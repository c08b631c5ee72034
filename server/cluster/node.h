#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cluster/front.h"
#include "cluster/options.h"
#include "store/postgres/roster.h"
#include "store/store.h"

namespace grpc {
class Channel;
}

namespace prowl {

class Runtime;
class LeaseKeeper;

/// What makes a server one of a cluster. Call `connect`, `open_front`, `join` and `leave`, in that
/// order. It must outlive the server.
class ClusterNode {
 public:
  static Result<std::unique_ptr<ClusterNode>> connect(const NodeOptions& options);
  ~ClusterNode();

  /// New for each run of a node.
  const std::string& id() const { return self_.id; }
  const std::shared_ptr<Store>& store() const { return store_; }
  /// The server takes its peers' calls here, by mutual TLS with this identity.
  const std::string& peer_listen() const { return options_.peer_listen; }
  const ClusterIdentity& identity() const { return identity_; }

  /// Takes the address that the server then has, and a channel to it. Gives the services for
  /// callers.
  std::vector<grpc::Service*> open_front(const std::string& bound,
                                         const std::shared_ptr<grpc::Channel>& own,
                                         Authenticate authenticate);
  /// Where its peers reach it.
  const std::string& address() const { return self_.address; }

  /// From now on it owns worlds. `on_health` hears whether it has a lease.
  Status join(Runtime& runtime, std::function<void(bool)> on_health);
  /// Hands over its worlds, and ends its callers' streams. Other calls are still forwarded. It
  /// fails if a world could not be stored.
  Status leave();

 private:
  explicit ClusterNode(NodeOptions options);

  NodeOptions options_;
  std::string own_host_;  // toward the database
  Member self_;
  std::shared_ptr<Store> store_;
  ClusterIdentity identity_;
  std::unique_ptr<Directory> directory_;
  std::unique_ptr<Front> front_;
  std::unique_ptr<LeaseKeeper> lease_keeper_;
};

}  // namespace prowl
