#include "brain/actions/action_type.h"

namespace prowl {

const ActionType idle_action = {
    .name = "idle",
    .about = "Stands still for ever.",
    .reasons = {.running = "standing still"},
    .never_ends = true,
};

}  // namespace prowl
