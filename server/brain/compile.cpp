#include "brain/compile.h"

#include <numeric>

#include "base/document.h"
#include "base/duration.h"
#include "brain/read_action.h"

namespace prowl {
namespace {

constexpr std::uint32_t kMaxSlots = 256;

// The movements, in their order, and then the kinds that hold other behaviours.
constexpr std::array<std::string_view, 6> kBehaviorNames = {"idle",   "chase",  "evade",
                                                            "wander", "patrol", "mix"};

Result<double> parse_share(std::string_view text) {
  if (text.ends_with('%')) text.remove_suffix(1);
  return parse_number(text, 0, 1e6);
}

std::string_view purpose_of(const Action& action) {
  switch (action.movement) {
    case Movement::chase: return "closing in on the nearest player";
    case Movement::evade: return "keeping away from the nearest player";
    case Movement::wander: return "roaming at random";
    case Movement::patrol: return action.steps.empty() ? "walking its route" : "pacing its pattern";
    default: return "standing still";
  }
}

class Compiler {
 public:
  Compiler(int tick_rate, const Places& places) : tick_rate_(tick_rate) { brain_.places = places; }

  Result<Brain> compile(const Node& root) && {
    PROWL_TRY(root.allow_keys({"version", "name", "speed", "behavior"}));
    brain_.name = PROWL_TRY(PROWL_TRY(root.require("name"))->name());
    brain_.undecided = {"idle", "it has not decided yet", brain_.name};
    PROWL_TRY(root.read_into(brain_.speed, "speed", parse_number, kMinSpeed, kMaxSpeed));
    brain_.root = PROWL_TRY(behavior(*PROWL_TRY(root.require("behavior")), std::nullopt));
    return std::move(brain_);
  }

 private:
  /// A behaviour is its name alone, or its name as the key of its settings. `share` is its part of
  /// the NPC's time, if it is in a mix.
  Result<Behavior> behavior(const Node& node, std::optional<double> share) {
    if (node.is_scalar()) {
      const std::size_t kind = PROWL_TRY(node.read(parse_choice, kBehaviorNames));
      return behavior(kind, node.emptied(), share);
    }
    const Node* settings = nullptr;
    for (const Node& entry : node.entries()) {
      if (share && entry.key() == "share") continue;
      if (settings != nullptr) {
        return entry.error(
            fmt::format("a second key beside {}; a behaviour's settings go inside "
                        "it, and several behaviours go in a `mix`",
                        quote(settings->key())));
      }
      settings = &entry;
    }
    if (settings == nullptr) return node.error("expected one behaviour, such as `chase: {}`");
    return behavior(PROWL_TRY(parse_choice(settings->key(), kBehaviorNames).at(settings->place())),
                    *settings, share);
  }

  Result<Behavior> behavior(std::size_t kind, const Node& settings, std::optional<double> share) {
    if (kind < kMovementNames.size()) return action(static_cast<Movement>(kind), settings, share);
    return mix(settings, share.value_or(1));
  }

  Result<Behavior> action(Movement movement, const Node& settings, std::optional<double> share) {
    Action action = PROWL_TRY(read_action(movement, settings, brain_));
    if (movement == Movement::patrol) action.slot = PROWL_TRY(take_slots(1, settings));
    brain_.seeks_targets |= movement == Movement::chase || movement == Movement::evade;

    const std::string drawn =
        share ? fmt::format(", drawn with a {:.3g}% share", *share * 100) : "";
    action.acting = {action.acting.action, std::string(purpose_of(action)) + drawn, brain_.name};
    action.stalled = action.acting;
    action.stalled.reason =
        (movement == Movement::patrol ? "it has no route" : "there is no player") + drawn;
    brain_.actions.push_back(std::move(action));
    return Behavior{Behavior::Kind::action, static_cast<std::uint32_t>(brain_.actions.size() - 1)};
  }

  Result<Behavior> mix(const Node& settings, double share) {
    PROWL_TRY(settings.allow_keys({"dwell", "options"}));
    Mix mix{.dwell = static_cast<std::uint32_t>(tick_rate_)};
    mix.slot = PROWL_TRY(take_slots(2, settings));
    PROWL_TRY(settings.read_into(mix.dwell, "dwell", parse_ticks, tick_rate_));

    const Node& list = *PROWL_TRY(settings.require("options"));
    const auto options = PROWL_TRY(list.items());
    std::vector<double> weights;
    for (const Node& option : options) {
      weights.push_back(PROWL_TRY(PROWL_TRY(option.require("share"))->read(parse_share)));
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (total == 0) return list.error("a mix needs an option with a share above 0");

    double sum = 0;
    for (std::size_t i = 0; i < options.size(); ++i) {
      const Behavior option = PROWL_TRY(behavior(options[i], share * weights[i] / total));
      sum += weights[i];
      mix.options.push_back({sum / total, option});
    }
    brain_.mixes.push_back(std::move(mix));
    return Behavior{Behavior::Kind::mix, static_cast<std::uint32_t>(brain_.mixes.size() - 1)};
  }

  Result<std::uint32_t> take_slots(std::uint32_t count, const Node& node) {
    if (brain_.slots + count > kMaxSlots) {
      return node.error(fmt::format(
          "past the limit of {} slots of memory: a mix takes two, and a patrol one", kMaxSlots));
    }
    return std::exchange(brain_.slots, brain_.slots + count);
  }

  int tick_rate_;
  Brain brain_;
};

std::shared_ptr<const Brain> player_brain(Movement movement, const std::string& reason) {
  const Label label{std::string(name_of(movement, kMovementNames)), reason, ""};
  auto brain = std::make_shared<Brain>();
  brain->actions = {{.movement = movement, .acting = label, .stalled = label}};
  brain->slots = movement == Movement::patrol ? 1 : 0;
  brain->undecided = label;
  return brain;
}

}  // namespace

Result<std::shared_ptr<const Brain>> compile_brain(const File& file, int tick_rate,
                                                   const Places& places) {
  const Node root = PROWL_TRY(Node::parse(file, kMaxBrainBytes));
  Brain brain = PROWL_TRY(Compiler(tick_rate, places).compile(root));
  brain.source = file;
  return std::make_shared<const Brain>(std::move(brain));
}

std::shared_ptr<const Brain> scripted_player_brain() {
  return player_brain(Movement::patrol, "walking its scripted route");
}

std::shared_ptr<const Brain> reported_player_brain() {
  return player_brain(Movement::idle, "the game moves it");
}

}  // namespace prowl
