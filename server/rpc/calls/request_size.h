#pragma once

#include <google/protobuf/descriptor.h>
#include <grpcpp/support/byte_buffer.h>

#include "runtime/limits/capacity.h"

namespace prowl {

/// Sets aside the memory that parsing a request will take, which can be a hundred times its size
/// on the wire. A small request is always let in. Keep the reservation until it is parsed.
Result<Reservation> admit_request(Capacity& capacity, grpc::ByteBuffer& bytes,
                                  const google::protobuf::Descriptor& type);

}  // namespace prowl
