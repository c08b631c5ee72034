#include "brain/progress.h"

#include <map>

#include "brain/actions/action_type.h"

namespace prowl {

ProgressCopier::ProgressCopier(const Brain& from, const Brain& to) : to_(to) {
  std::map<std::string, StateField> sources;
  for (const StateField& field : state_fields(from)) {
    if (!field.name.starts_with('$')) sources.emplace(field.name, field);
  }
  for (const StateField& field : state_fields(to)) {
    const auto source = sources.find(field.name);
    if (source != sources.end()) fields_.emplace_back(source->second, field);
  }
}

void ProgressCopier::copy(Memory from, Memory to, std::size_t route_size) const {
  for (const auto& [source, field] : fields_) field.set(to, source.get(from));
  for (const Behavior& node : to_.nodes) {
    if (node.action_type == nullptr || node.action_type->is_sound == nullptr) continue;
    const auto& action = node.as<Action>();
    if (!node.action_type->is_sound(action, to, route_size, false)) to.set(action.counter, 0);
  }
}

}  // namespace prowl
