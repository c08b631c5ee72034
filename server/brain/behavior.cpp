#include "brain/behavior.h"

#include "base/text.h"
#include "brain/actions/action_type.h"

namespace prowl {

std::string_view Behavior::name() const {
  return is_action(kind) ? action_type->name : name_of(kind, kKindNames);
}

}  // namespace prowl
