#include "e2e/follower.h"

#include <google/protobuf/text_format.h>
#include <grpcpp/create_channel.h>

#include "support/results.h"

namespace prowl {

Follower::Follower(std::string address, Replica first)
    : replica(std::move(first)), address_(std::move(address)) {
  reconnect();
}

void Follower::reconnect() {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  arguments.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1'024);
  stream_.reset();
  client_ = std::make_unique<Client>(
      grpc::CreateCustomChannel(address_, grpc::InsecureChannelCredentials(), arguments));
  const v1::SubscribeRequest request = replica.resume("w");
  stream_ = client_->subscribe(request);
  v1::SubscribeResponse id;
  if (request.has_area() && stream_->read(id)) must(replica.apply(id));
}

v1::Keyframe Follower::read() {
  for (v1::SubscribeResponse response; stream_->read(response); ++parts) {
    if (must(replica.apply(response))) return response.frame().keyframe();
  }
  throw std::runtime_error("the stream ended: " + message_of(stream_->finish()));
}

Status Follower::read_to_end() {
  for (v1::SubscribeResponse response; stream_->read(response);) must(replica.apply(response));
  return stream_->finish();
}

void Follower::move_area(const std::string& area) {
  v1::Area message;
  if (!google::protobuf::TextFormat::ParseFromString(area, &message))
    throw std::runtime_error(area);
  const v1::MoveAreasRequest request = replica.move_area("w", message);
  if (stream_ == nullptr) return;
  const v1::MoveAreasResponse response = must(client_->call(request));
  if (!response.rejections().empty()) throw std::runtime_error(response.DebugString());
}

std::string line_of(const v1::Entity& entity) {
  const v1::Decision& decision = entity.decision();
  const auto label = std::make_shared<v1::Label>();
  label->set_action(decision.action());
  label->set_reason(decision.reason());
  label->set_brain(decision.brain());
  ReplicaEntity held;
  held.kind = entity.kind();
  held.size = entity.size();
  held.cell = {entity.cell().x(), entity.cell().y()};
  held.label = label;
  if (entity.has_position()) held.position = Vec2{entity.position().x(), entity.position().y()};
  if (decision.has_target_id()) held.target_id = decision.target_id();
  return line_of(entity.id(), held);
}

std::string line_of(std::uint64_t id, const ReplicaEntity& entity) {
  const std::optional<Vec2>& at = entity.position;
  return fmt::format("{} kind {} size {} {} {} {}/{}/{} {}\n", id, static_cast<int>(entity.kind),
                     entity.size, entity.cell, at ? fmt::format("{},{}", at->x, at->y) : "",
                     entity.label->brain(), entity.label->action(), entity.label->reason(),
                     entity.target_id ? std::to_string(*entity.target_id) : "");
}

}  // namespace prowl
