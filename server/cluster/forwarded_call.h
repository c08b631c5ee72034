#pragma once

#include <string>

#include <grpcpp/support/server_callback.h>

#include "cluster/directory.h"
#include "cluster/front.h"
#include "cluster/onward.h"
#include "cluster/world_field.h"
#include "runtime/streaming/open_streams.h"

namespace prowl {

struct ForwardedMethod {
  explicit ForwardedMethod(const google::protobuf::MethodDescriptor& method);

  std::string path;
  WorldField world;
  bool has_many_requests;
  bool is_stream;  ///< In either direction.
  bool creates;
};

/// Relays a call to its world's owner, a message at a time in each direction, so that a slow reader
/// holds back the owner and takes no memory here. All the references must outlive the call.
grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* forward_call(
    Directory& directory, OpenStreams& streams, const ForwardedMethod& method, Visitor visitor,
    grpc::CallbackServerContext& context);

}  // namespace prowl
