#pragma once

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>

#include "rpc/access/gate.h"
#include "rpc/access/player_view.h"
#include "rpc/calls/request_size.h"
#include "runtime/runtime.h"

namespace prowl {

/// One call of any kind, from the gate to its end.
class Admission {
 public:
  Admission(Gate& gate, Runtime& runtime, const Right& right, bool is_stream,
            grpc::CallbackServerContext* context)
      : gate_(gate), runtime_(runtime), right_(right), is_stream_(is_stream), context_(context) {}
  ~Admission() { end(grpc::Status::CANCELLED); }
  Admission(const Admission&) = delete;
  Admission& operator=(const Admission&) = delete;

  Status enter() {
    Caller caller = PROWL_TRY(authenticate());
    pass_.emplace(PROWL_TRY(gate_.enter(right_, is_stream_, std::move(caller))));
    return {};
  }

  /// Fails if the server's keys no longer give the caller the rights that it came in with.
  Status check_caller() const {
    const Caller now = PROWL_TRY(authenticate());
    if (now.role == pass_->caller().role && now.worlds == pass_->caller().worlds) return {};
    return failure(Code::unavailable, "this key's rights have changed; open the stream again");
  }

  /// Lets in a call that has one request, and gives that. It lives as long as this object.
  template <class Request>
  Result<const Request*> enter_with(const grpc::ByteBuffer& bytes) {
    PROWL_TRY(enter());
    PROWL_TRY(pass_->check_size(bytes.Length()));
    const auto request = std::make_shared<Request>();
    PROWL_TRY(parse(bytes, *request));
    request_ = request;
    return request.get();
  }

  /// Lets in one request of a stream. If it names a world anywhere but in a `world_id` of its own,
  /// the stream must call `check_world`.
  template <class Request>
  Result<Request> take(const grpc::ByteBuffer& bytes) const {
    PROWL_TRY(pass_->count_message(bytes.Length()));
    Request request;
    PROWL_TRY(parse(bytes, request));
    return request;
  }

  /// Whether the caller may use that world, if there is one.
  Status check_world(const std::string& id) const {
    PROWL_TRY(pass_->check_world(id));
    if (!pass_->caller().sight) return {};
    const auto world = runtime_.find(id);
    return world ? admit_to(pass_->caller(), **world) : Status();
  }

  /// For a player's stream: has `end(error)` called, on another thread, when its entity is removed.
  template <class End>
  Status watch_entity(const End& end) {
    const Caller& caller = pass_->caller();
    const auto world = runtime_.find(caller.worlds.front());
    if (!world) return {};
    on_removal_ =
        std::make_shared<const Task>([later = runtime_.off_strand(end), id = caller.sight->entity] {
          later(entity_was_removed(id));
        });
    PROWL_TRY(admit_to(caller, **world));
    (*world)->tokens().watch(caller.sight->entity, on_removal_);
    return admit_to(caller, **world);  // it may have been removed just before the watch began
  }

  /// Call it just before finishing, and give gRPC what it returns.
  grpc::Status end(const grpc::Status& status) {
    if (!std::exchange(has_ended_, true)) {
      gate_.leave(pass_ ? &*pass_ : nullptr, {right_.short_name(), status.error_code(),
                                              SteadyTime::clock::now() - began_, is_stream_});
    }
    // What is wrong with a damaged world may name its entities.
    const bool is_private =
        status.error_code() == grpc::DATA_LOSS && pass_ && pass_->caller().sight;
    return is_private ? grpc::Status(grpc::DATA_LOSS, "the world has a fault") : status;
  }

  const Pass& pass() const { return *pass_; }
  /// Valid until the call is finished.
  grpc::CallbackServerContext* context() const { return context_; }

 private:
  Result<Caller> authenticate() const {
    const auto& headers = context_->client_metadata();
    const auto found = headers.find("authorization");
    const grpc::string_ref header = found == headers.end() ? "" : found->second;
    return gate_.authenticate({header.data(), header.size()});
  }

  template <class Request>
  Status parse(grpc::ByteBuffer bytes, Request& request) const {
    const Reservation room =
        PROWL_TRY(admit_request(gate_.capacity(), bytes, *Request::descriptor()));
    if (!grpc::SerializationTraits<Request>::Deserialize(&bytes, &request).ok()) {
      return invalid("the request is not a valid {}", request.GetTypeName());
    }
    if constexpr (requires { request.world_id(); }) {
      PROWL_TRY(check_world(request.world_id()));
    }
    if constexpr (requires { request.inputs_size(); }) {
      PROWL_TRY(pass_->check_batch(request.inputs_size()).at("inputs"));
    } else if constexpr (requires { request.queries_size(); }) {
      PROWL_TRY(pass_->check_batch(request.queries_size()).at("queries"));
    } else if constexpr (requires { request.moves_size(); }) {
      PROWL_TRY(pass_->check_batch(request.moves_size()).at("moves"));
    }
    return {};
  }

  Gate& gate_;
  Runtime& runtime_;
  const Right& right_;
  const bool is_stream_;
  grpc::CallbackServerContext* context_;
  const SteadyTime began_ = SteadyTime::clock::now();
  std::optional<Pass> pass_;
  std::shared_ptr<const void> request_;
  std::shared_ptr<const Task> on_removal_;
  bool has_ended_ = false;
};

using AdmissionPtr = std::shared_ptr<Admission>;

}  // namespace prowl
