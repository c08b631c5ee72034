#pragma once

#include "base/hash.h"
#include "runtime/request_window.h"

namespace prowl {

template <class Request>
RequestKey key_of(const Request& request) {
  if (request.request_id().empty()) return {};
  Hasher hasher;
  // Inputs count alone, so that a batch sent on a stream can be retried by a call.
  if constexpr (requires { request.inputs(); }) {
    for (const auto& input : request.inputs()) hasher.add(input.SerializeAsString());
  } else {
    hasher.add(request.GetTypeName()).add(request.SerializeAsString());
  }
  return {request.request_id(), hasher.value()};
}

}  // namespace prowl
