#pragma once

#include "path/query.h"
#include "prowl/v1/path.pb.h"
#include "rpc/wire.h"

namespace prowl {

void encode(const Path& path, v1::Path& message);
Result<PathQuery> decode_query(const v1::PathQuery& message);

}  // namespace prowl
