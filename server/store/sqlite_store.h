#pragma once

#include <memory>
#include <string>

#include "store/store.h"

namespace prowl {

/// Opens or makes `prowl.db` in a folder, which is made too if need be, and locks it for as long as
/// the store lives. A file that it refuses is left as it was.
///
/// Without `fsync`, a commit survives the end of this process but not always a loss of power.
Result<std::shared_ptr<Store>> open_sqlite_store(const std::string& folder, bool fsync = true);

}  // namespace prowl
