#pragma once

#include "sim/motion/saved_motion.h"

namespace prowl {

/// Checks the saved layers, changes, searches and flow fields, once the bodies are in place, and
/// restores the movers and the changes. With `may_start_afresh` it drops all four, and has every
/// path looked at again.
Status restore_navigation(SavedMotion& saved, Bodies& bodies, bool may_start_afresh);

}  // namespace prowl
