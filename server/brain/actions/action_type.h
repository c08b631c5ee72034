// Each action is one `ActionType`, in a file of its own. Reading it from a brain, running it,
// saving its memory, its part of the JSON Schema and its box in a graph all follow from that.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "brain/actions/action_setting.h"
#include "brain/brain_event.h"
#include "brain/knowledge/knowledge.h"

namespace prowl {

/// One action of one NPC, in one tick.
struct ActionRun {
  const Behavior& node;
  const Action& action;
  const Scope& scope;
  BrainEvents& events;
  std::uint32_t who = kNobody;  ///< The index of the entity that its `who` gives.

  const Senses& senses() const { return scope.senses; }

  /// Of the move that this action asked for last.
  Progress progress() const {
    return senses().moved_by == node.id ? senses().move_status.progress : Progress::underway;
  }

  bool has_who() const { return !action.who.empty(); }
  /// Then it fails, and nothing else of the action is called.
  bool has_lost_who() const { return has_who() && who == kNobody; }
  double of_who(Attribute attribute) const { return scope.read(Type::entity, who, attribute); }
  /// An NPC knows where any entity is that it refers to, but for a target that it does not see.
  bool is_located() const { return !action.who.is_only(Opcode::target) || senses().target.visible; }

  // Its subject is its `who`, or else the target.
  bool has_subject() const { return has_who() || senses().target.exists; }
  std::int32_t subject_distance() const {
    return has_who() ? static_cast<std::int32_t>(of_who(Attribute::distance))
                     : senses().target.distance;
  }
  /// Whether the NPC sees its subject within so many steps. 1 is within reach.
  bool is_near_subject(std::int32_t range) const {
    if (!has_who()) {
      const Senses::Target& target = senses().target;
      return target.visible && (range == 1 ? target.in_reach : target.distance <= range);
    }
    if (range == 1) return of_who(Attribute::in_reach) != 0;
    return subject_distance() <= range && of_who(Attribute::in_sight) != 0;
  }

  /// The cell that its settings name, or else the NPC's home.
  Cell goal() const {
    if (has_who()) return last_known();
    return action.goal.empty() ? senses().home : to_cell(scope.value(action.goal));
  }
  /// Where its subject was last known to be, or else where the NPC is.
  Cell last_known() const {
    if (has_who() && is_located()) return to_cell(of_who(Attribute::cell));
    return senses().last_known ? *senses().last_known : scope.cell();
  }

  std::int32_t near(std::int32_t min, std::int32_t max) const {
    return scope.whole(action.near, min, max);
  }
  std::int32_t far(std::int32_t min, std::int32_t max) const {
    return scope.whole(action.far, min, max);
  }

  Timer timer() const { return scope.memory.get(action.timer); }
  void set_timer(const Timer& next) const { scope.memory.set(action.timer, next); }

  void forget_target() const { events.list.push_back({&node, BrainEvent::What::forgot}); }
};

constexpr Verdict runs_unless(bool ends, Verdict verdict) {
  return ends ? verdict : Verdict::running;
}

/// The probe of an action that runs for as long as it has a subject.
inline Verdict probe_subject(const ActionRun& run) {
  return runs_unless(!run.has_subject(), Verdict::failure);
}

struct ActionType {
  /// The reason that clients get, for a tick that ends so. A `*` at the end stands for the target.
  struct Reasons {
    std::string_view failure;
    std::string_view success;
    std::string_view running;
  };

  enum class TargetUse : std::uint8_t {
    none,
    names,  ///< Its decision names the target, if there is one.
    needs,  ///< It fails without one, and names it when it ends too.
  };

  std::string_view name;
  std::string_view about;  ///< For the schema.
  Reasons reasons;

  // Reading.
  /// Sets the defaults of its settings, and lists them. Those that all actions have, or all that
  /// move, are added. Null if it has no others.
  std::vector<ActionSetting> (*settings)(Action& action) = nullptr;
  /// The setting that a graph shows, unless the action was given a name.
  Expression Action::* shown = &Action::goal;
  /// Once its settings are read: sets the defaults that rest on others. It may give another type of
  /// the same name to run it, so that only those who use a setting keep memory for that.
  const ActionType* (*refine)(Action& action) = nullptr;
  bool takes_who = true;

  TargetUse target = TargetUse::none;
  bool minds_other_enemies = false;
  bool never_ends = false;
  /// The game hears when it starts and ends, and may end it. The NPC stands firm meanwhile.
  bool is_act = false;
  /// If it has just succeeded and nothing else runs, its move still holds.
  bool lingers = false;

  // What each NPC keeps for it. A name is part of the stored format; with none, nothing is kept.
  bool has_timer = false;
  bool holds_aim = false;  ///< It stays on the entity or the cell with which it started.
  std::string_view counter_name;
  std::string_view spot_name;
  /// Whether it can use memory that comes from a snapshot. Null if any will do.
  bool (*is_sound)(const Action& action, Memory memory, std::size_t route_size,
                   bool is_running) = nullptr;

  // Running.
  /// Before it starts. It may end the action at once, and has no effect. Null if it never does.
  Verdict (*probe)(const ActionRun& run) = nullptr;
  void (*start)(const ActionRun& run) = nullptr;
  /// In each later tick. If null, it is probed again.
  Verdict (*carry_on)(const ActionRun& run) = nullptr;
  /// When it is halted in a tick in which it has not run.
  void (*halt)(const ActionRun& run) = nullptr;
  /// In each tick in which it runs. Null if it stands still.
  Intent (*move)(const ActionRun& run) = nullptr;
};

/// All of them, in the order in which errors and the schema list them.
std::span<const ActionType* const> action_types();

/// For a state of a machine that says nothing to do.
extern const ActionType idle_action;
/// The reader, the memory and the explanation have more to do for this one.
extern const ActionType pick_action;

/// All the settings of an action of this type, which point into `action` and `name`. It also sets
/// their defaults.
std::vector<ActionSetting> settings_of(const ActionType& type, Action& action, std::string& name);

}  // namespace prowl
