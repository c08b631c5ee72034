#pragma once

#include <grpcpp/support/server_callback.h>

#include "prowl/v1/path_service.pb.h"
#include "rpc/calls/admission.h"
#include "runtime/runtime.h"
#include "runtime/streaming/open_streams.h"

namespace prowl {

using PathReactor = grpc::ServerBidiReactor<grpc::ByteBuffer, v1::StreamPathsResponse>;

/// Serves one StreamPaths call.
PathReactor* open_path_stream(const AdmissionPtr& admission, Runtime& runtime,
                              OpenStreams& streams);

}  // namespace prowl
