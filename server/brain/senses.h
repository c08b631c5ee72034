// What a brain asks to be told of the world, and what it is told.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cell.h"
#include "base/describe.h"
#include "base/ids.h"
#include "base/levels.h"
#include "brain/movement.h"

namespace prowl {

inline constexpr std::string_view kPlayerFaction = "players";
inline constexpr int kMaxSight = 128;

/// Which of the enemies that it perceives an NPC takes as its target.
enum class Preference : std::uint8_t { nearest, weakest, last_attacker, most_threat };

inline constexpr std::array<std::string_view, 4> kPreferenceNames = {
    "nearest", "weakest", "last_attacker", "most_threat"};

/// The settings of a brain's senses. Distances are in steps, and times in ticks.
struct Perception {
  int sight = 0;  ///< With 0, it knows where every enemy is.
  int lose_sight = 0;
  double cone_cosine = -1;  ///< Of half the cone's angle.
  double hearing = 1;       ///< Times a noise's radius.
  std::uint32_t remember = 0;
  std::uint32_t every = 1;  ///< Between looks for a better target.
  Preference preference = Preference::nearest;
  std::vector<std::string> enemies = {std::string(kPlayerFaction)};
  int dormant_beyond = 0;  ///< From every player. With 0, it never goes dormant.
  int sees_hidden = 0;     ///< How near a hidden entity must be to be seen. With 0, none is.
  std::uint32_t threat_half_life = 0;  ///< With 0, threat never decays.
  double threat_margin = 0;  ///< By what share a rival's threat must pass that of its target.

  // What the brain has any use for.
  bool needs_target = false;
  bool needs_threats = false;
  bool filters_targets = false;
  bool counts_enemies = false;
  bool counts_allies = false;
};

/// A set of events: the ones below, and then those that a brain declares.
using Events = std::uint32_t;

inline constexpr std::array<std::string_view, 6> kBuiltInEvents = {"hit",     "noise",   "call",
                                                                   "success", "failure", "done"};
inline constexpr Events kHitEvent = 1U << 0U;
inline constexpr Events kNoiseEvent = 1U << 1U;
inline constexpr Events kCallEvent = 1U << 2U;
inline constexpr Events kSuccessEvent = 1U << 3U;
inline constexpr Events kFailureEvent = 1U << 4U;
inline constexpr Events kDoneEvent = 1U << 5U;

/// The distance of a target that does not exist.
inline constexpr std::int32_t kFarAway = 1'000'000'000;

inline constexpr Between kHealthRange = {-1e15, 1e15};

/// What one NPC knows in one tick.
struct Senses {
  struct Target {
    bool exists = false;
    bool visible = false;
    bool in_reach = false;
    std::int32_t distance = kFarAway;  ///< To where it was last known to be.
    std::uint32_t known_at = 0;        ///< Unless it is visible: the low bits of the tick.
    double health = 0;

    friend bool operator==(const Target&, const Target&) = default;

    static void describe(auto& self, auto& field) {
      field("exists", self.exists);
      field("visible", self.visible);
      field("in_reach", self.in_reach);
      field("distance", self.distance);
      field("known_at", self.known_at);
      field("health", self.health, kHealthRange);
    }
  };

  Cell cell;  ///< For this tick only. Read it through `Scope::cell`.
  Cell home;
  double health = 1;
  Target target;
  std::optional<Cell> last_known;  ///< Of its target, or of one that it lost, or of a noise.
  MoveStatus move_status;
  std::uint16_t moved_by = 0;  ///< The node whose intent the move status is about.
  std::uint16_t enemies = 0;   ///< In view.
  std::uint16_t allies = 0;    ///< Within the range of its sight.
  Events events = 0;           ///< Since it last decided,
  std::uint32_t elapsed = 1;   ///< which was so many ticks ago.
  std::span<const Cell> route;

  static void describe(auto& self, auto& field) {
    field("home", self.home, OnMap{});
    field("health", self.health, kHealthRange);
    field("target", self.target);
    field("last_known", self.last_known, OnMap{});
    field("move_status", self.move_status);
    field("moved_by", self.moved_by);
    field("enemies", self.enemies);
    field("allies", self.allies);
    field("events", self.events);
    field("elapsed", self.elapsed);
  }
};

class Knowledge;

/// What is the same for every NPC of a world.
struct Surroundings {
  Tick tick = 0;
  Rect bounds;
  std::function<int(Cell, Cell)> steps_between;  ///< Gets cells within the bounds only.
  std::shared_ptr<const Knowledge> knowledge;    ///< Null for a brain that runs with no world.
  Levels levels;
};

}  // namespace prowl
