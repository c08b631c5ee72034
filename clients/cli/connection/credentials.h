#pragma once

#include "base/result.h"
#include "cli/options.h"
#include "cpp/credentials.h"

namespace prowl::cli {

/// From the files that the options name, and from `PROWL_KEY`.
Result<Credentials> load_client_credentials(const Options& options);

}  // namespace prowl::cli
