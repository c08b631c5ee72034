#pragma once

#include <string>

#include "app/config.h"
#include "base/result.h"

namespace prowl {

/// Sends the log to standard error.
void set_up_log(const std::string& level);

/// Serves until SIGINT or SIGTERM, and then drains.
Status serve(const Config& config);

}  // namespace prowl
