#pragma once

#include "brain/actions/action_type.h"

namespace prowl {

/// The region that an action's goal stands for, if it is one.
const Place* region_at(const Action& action, const Scope& scope, Cell goal);

}  // namespace prowl
