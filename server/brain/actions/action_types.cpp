#include <algorithm>
#include <array>

#include "brain/actions/action_type.h"

namespace prowl {

extern const ActionType chase_action, evade_action, keep_distance_action, wander_action,
    patrol_action, go_to_action, search_action, return_home_action, dodge_action, wait_action,
    obey_action, act_action, follow_action;

std::span<const ActionType* const> action_types() {
  static constexpr std::array kTypes = {
      &idle_action,   &chase_action, &evade_action,  &keep_distance_action, &wander_action,
      &patrol_action, &go_to_action, &search_action, &return_home_action,   &dodge_action,
      &wait_action,   &act_action,   &obey_action,   &follow_action,        &pick_action};
  return kTypes;
}

std::vector<ActionSetting> settings_of(const ActionType& type, Action& action, std::string& name) {
  std::vector<ActionSetting> settings;
  if (type.is_act) {
    settings.push_back({.key = "name",
                        .target = &name,
                        .about = "What the game knows it by.",
                        .is_required = true,
                        .is_shorthand = true});
  }
  if (type.settings != nullptr)
    std::ranges::move(type.settings(action), std::back_inserter(settings));
  if (type.move != nullptr) {
    settings.push_back({"chance", ActionSetting::Chance{&action.gait.chance},
                        "Of taking each step, as 0.8 or 80%."});
    settings.push_back({"speed", ActionSetting::Speed{&action.gait, &action.pace},
                        "Cells per second, which may be an expression, or a multiple such as 2x."});
  }
  if (type.takes_who && std::ranges::count(settings, "who", &ActionSetting::key) == 0) {
    settings.push_back(
        {"who", ActionSetting::Who{&action.who},
         "The entity that it is about, in place of the target. It fails with none."});
  }
  if (!type.is_act) settings.push_back({"as", &name, "The action's name in frames."});
  return settings;
}

}  // namespace prowl
