#pragma once

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "base/hash.h"
#include "runtime/host/request_window.h"

namespace prowl {

/// Adds a message to a hash, with its maps in a fixed order. `bytes` is scratch.
inline void add_message(const google::protobuf::MessageLite& message, std::string& bytes,
                        Hasher& hasher) {
  bytes.resize(message.ByteSizeLong());
  {
    google::protobuf::io::ArrayOutputStream array(bytes.data(), static_cast<int>(bytes.size()));
    google::protobuf::io::CodedOutputStream stream(&array);
    stream.SetSerializationDeterministic(true);
    message.SerializeWithCachedSizes(&stream);
  }
  hasher.add(bytes);
}

/// Equal for a request and its retry. It goes by bytes, in which a NaN equals itself.
template <class Request>
std::uint64_t fingerprint_of(const Request& request) {
  Hasher hasher;
  std::string bytes;
  // Inputs count alone, so that a batch sent on a stream can be retried by a call.
  if constexpr (requires { request.inputs(); }) {
    for (const auto& input : request.inputs()) add_message(input, bytes, hasher);
  } else {
    add_message(request, bytes, hasher.add(request.GetTypeName()));
  }
  return hasher.value();
}

template <class Request>
RequestKey key_of(const Request& request) {
  if (request.request_id().empty()) return {};
  return {request.request_id(), fingerprint_of(request)};
}

}  // namespace prowl
