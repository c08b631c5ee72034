#pragma once

#include "app/config.h"
#include "base/result.h"

namespace prowl {

/// Serves until SIGINT or SIGTERM, and then drains. It fails if a world could not be saved.
Status serve(const Config& config);

}  // namespace prowl
