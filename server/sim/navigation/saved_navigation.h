#pragma once

#include "sim/motion/saved.h"

namespace prowl {

/// Checks the saved layers, changes, searches and rallies, once the bodies are in place, and takes
/// up the first two. With `may_start_afresh` it drops them all, and has every path looked at again.
Status take_up_navigation(SavedMotion& saved, Bodies& bodies, bool may_start_afresh);

}  // namespace prowl
