#pragma once

#include <deque>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>

#include "base/document.h"
#include "brain/actions/action_type.h"
#include "brain/brain.h"
#include "brain/read/section.h"

namespace prowl {

/// What a name in a brain's file stands for.
struct NodeType {
  NodeType(Kind other) : kind(other) {}
  NodeType(const ActionType& type) : kind(Kind::action), action(&type) {}

  Kind kind;
  const ActionType* action = nullptr;
};

/// Reads a document into a brain's variables and nodes, and hands out its slots of memory.
class BrainReader {
 public:
  /// The brain has its tick rate and places.
  explicit BrainReader(Brain& brain) : brain_(brain) {}

  /// Takes the top level of its file, over those of the brains that it extends.
  Status read(const Section& root) &&;

 private:
  using Keys = std::initializer_list<std::string_view>;

  /// Where in the brain a behaviour stands.
  struct Site {
    NodeId parent = 0;
    int depth = 0;
    std::optional<Slot<Timer>>* timer = nullptr;  ///< Of its fiber, once some action needs it.
    std::string circumstance;                     ///< The end of its actions' reasons.
    double share = 1;                             ///< Of the time, by the mixes around it.
    bool is_in_machine = false;
    bool must_be_instant = false;

    Site under(const Behavior& node) const {
      Site inner = *this;
      inner.parent = node.id;
      ++inner.depth;
      return inner;
    }
  };

  // senses.cpp
  template <class T, class Parse, class... Args>
  Status read_tunable(const Node* node, TunedSetting::Which which, T& value, Parse parser,
                      const Args&... args);
  Status read_speed(const Node* speed);
  Status read_senses(const Section& senses);
  Status read_enemies(const Node& list);
  Status read_target_filter(const Node& where);

  // declarations.cpp
  Status read_variables(const Section& list, bool are_parameters);
  Status read_world_variables(const Section& list);
  Result<Variable> read_variable(const Section& entries, bool is_parameter);
  Status declare(const Node& at, Variable variable);
  Status read_words(const Node& list, Variable& variable);
  Status read_events(const Node& list);

  // reader.cpp
  template <class T>
  Slot<T> take_slot(const T& initial = {}) {
    constexpr std::size_t kWordBytes = 4;
    const Slot<T> slot{static_cast<std::uint16_t>(brain_.first_memory.size())};
    brain_.first_memory.resize(slot.word + (sizeof(T) / kWordBytes));
    Memory(brain_.first_memory).set(slot, initial);
    return slot;
  }
  Status check_size(const Node& at, std::size_t more_parts);
  Result<Behavior*> add_node(NodeType type, const Node& at, const Site& site);
  Result<Expression> expression(const Node& node, Type type,
                                std::optional<Slot<double>> success_rate = {});
  void note_uses(const Expression& used);
  Result<Expression> cell_expression(const Node& node);
  /// Whether a value that is no literal is better explained as an expression that is wrong.
  bool is_meant_as_expression(const Node& node) const;
  /// Leaves `value` as it is if there is no such key. A constant must be within the bounds.
  Status read_number(Expression& value, const Node& settings, std::string_view key, double min,
                     double max);
  Status read_optional(Expression& value, const Node& settings, std::string_view key, Type type);
  Result<const Place*> place(const Node& node);
  /// Reads `[x, y]` or `[x, y, z]`.
  Result<Cell> written_cell(const Node& node);
  static Expression constant(double value, Type type = Type::number);
  void warn(const Node& at, std::string_view message);
  Label label(std::string action, std::string_view reason, const Site& site) const;

  // trees.cpp. `own_keys` are those that the caller reads itself.
  Result<NodeId> behavior(const Node& node, const Site& site, Keys own_keys = {});
  Result<NodeId> wrapped(const Node& node, Kind wrapper, const Node& inner, const Site& site);
  Result<NodeId> bare(NodeType type, const Node& settings, const Site& site);
  Status read_children(Behavior& node, const Node& list, const Site& site);
  Status read_use(Behavior& node, const Node& name, const Site& site);
  Status read_parallel(Behavior& node, const Node& settings, const Site& site);
  void warn_of_endless_rolls(const Node& node, const Behavior& outermost);
  bool never_ends(const Behavior& node) const;

  // instants.cpp
  Status read_instant(Behavior& node, const Node& settings, const Site& site);
  Status read_set(Behavior& node, const Node& settings);

  // actions.cpp
  struct SettingReader;
  Status read_action(Behavior& node, const Node& settings, const Site& site);
  Status read_settings(std::span<const ActionSetting> known, const Node& settings);
  void give_labels(const ActionType& type, Action& action, const std::string& name,
                   const Site& site) const;

  // picks.cpp
  Status read_into(const Node& node, Pick& pick);
  Status finish_pick(Behavior& node, Action& action, const Node& settings, const Site& site);
  Status read_release(Behavior& node, const Node& settings);
  NodeId sequence_that_releases(const Behavior& node, std::size_t variable) const;
  void tie_picks();

  // doubts.cpp
  void warn_of_sure_chances(const Node& at, const Expression& read);
  void warn_of_variable_as_fact(const Node& at, std::string_view name);
  void warn_of_blind_pick(const Node& settings, const Pick& pick);
  void warn_of_idle_threat(const Section& senses);
  void warn_of_unread_parameters(const Node& own);

  // choices.cpp
  Status read_random(Behavior& node, const Node& list, const Site& site);
  Status read_mix(Behavior& node, const Node& settings, const Site& site);
  Status read_utility(Behavior& node, const Node& settings, const Site& site);

  // machines.cpp
  Status read_machine(Behavior& node, const Node& settings, const Site& site);
  Status read_state(Machine& machine, std::vector<const Node*>& sources, const Node& settings,
                    const Site& site);
  Result<NodeId> read_effect(const Node& settings, std::string_view key, std::string role,
                             const Site& site);
  Result<Machine::Transition> read_transition(const Node& item,
                                              std::span<const std::string_view> states,
                                              const Site& site);

  // planners.cpp
  Status read_planner(Behavior& node, const Node& settings, const Site& site);
  Result<Planner::Pattern> read_pattern(const Node& node, Planner& planner);
  Result<std::size_t> find_fact(const Node& at, std::string_view name, Planner& planner);

  Brain& brain_;
  std::deque<Behavior> nodes_{1};
  std::size_t parts_ = 0;
  Section subtrees_;
  std::optional<Type> it_;  // while it reads expressions that have an `it`
  std::size_t declared_variables_ = 0;
  std::vector<std::string> expanding_;
  std::set<std::string> used_subtrees_;
  std::set<std::uint16_t> read_slots_;
  bool reads_threat_ = false;
  bool has_map_ = true;
};

/// Whether it is one of the language's names for an entity, and also that of a place, which wins.
bool names_place(std::string_view text, const Brain& brain);

/// As much of an expression as a reason quotes, in whole characters.
std::string_view cut_for_reason(std::string_view text);

/// The entries of a map of named things: at least one, and at most `limit`.
Result<std::span<const Node>> named_entries(const Node& node, std::size_t limit);
/// The items of a list: at least one, and at most `limit`.
Result<std::span<const Node>> filled_list(const Node& node, std::size_t limit);
/// The items of a list, or else the one value that stands in its place.
std::span<const Node> one_or_more(const Node& node);

}  // namespace prowl
