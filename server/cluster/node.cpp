#include "cluster/node.h"

#include <random>

#include "cluster/directory.h"
#include "cluster/identity.h"
#include "cluster/lease_keeper.h"
#include "store/postgres/postgres_store.h"

namespace prowl {

ClusterNode::ClusterNode(NodeOptions options) : options_(std::move(options)) {
  std::random_device entropy;
  self_.id = fmt::format("{:08x}{:08x}", entropy(), entropy());
}

ClusterNode::~ClusterNode() = default;

Result<std::unique_ptr<ClusterNode>> ClusterNode::connect(const NodeOptions& options) {
  std::unique_ptr<ClusterNode> node(new ClusterNode(options));
  node->store_ = PROWL_TRY(open_postgres_store(options.store, node->id()));
  Roster roster(options.store, node->id(), options.lease);
  node->identity_ = PROWL_TRY(roster.agree_on(PROWL_TRY(generate_identity())));
  node->own_host_ = roster.own_host();
  if (options.peer_listen.empty()) node->options_.peer_listen = node->own_host_ + ":0";
  return node;
}

std::vector<grpc::Service*> ClusterNode::open_front(const std::string& bound,
                                                    const std::shared_ptr<grpc::Channel>& own,
                                                    Authenticate authenticate) {
  const bool is_everywhere = bound.starts_with("0.0.0.0:") || bound.starts_with("[::]:");
  self_.address = is_everywhere ? own_host_ + bound.substr(bound.rfind(':')) : bound;
  if (!options_.peer_address.empty()) self_.address = options_.peer_address;
  directory_ = std::make_unique<Directory>(options_, id(), own, identity_);
  front_ = std::make_unique<Front>(*directory_, std::move(authenticate));
  return front_->services();
}

Status ClusterNode::join(Runtime& runtime, std::function<void(bool)> on_health) {
  auto lease_keeper = std::make_unique<LeaseKeeper>(options_, self_, runtime, std::move(on_health));
  PROWL_TRY(lease_keeper->begin());
  lease_keeper_ = std::move(lease_keeper);
  return {};
}

Status ClusterNode::leave() {
  Status saved = std::exchange(lease_keeper_, nullptr)->end();
  front_->drain();
  return saved;
}

}  // namespace prowl
