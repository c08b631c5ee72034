#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/describe.h"
#include "base/parallel.h"
#include "base/result.h"
#include "brain/built_in.h"
#include "brain/compile.h"
#include "brain/duty.h"
#include "brain/run/brain_runner.h"
#include "sim/decision_log.h"
#include "sim/explanation.h"
#include "sim/inputs/input.h"
#include "sim/knowledge/world_knowledge.h"
#include "sim/motion/motion.h"
#include "sim/orders/squads.h"
#include "sim/perception/wake_list.h"
#include "sim/run_starts.h"
#include "sim/spawning/spawners.h"
#include "sim/state/entities.h"
#include "sim/state/faction_names.h"
#include "sim/state/frame.h"

namespace prowl {

struct SavedTraits;
struct Snapshot;
class StateCheck;

inline constexpr int kMaxTickRate = 1'000;
inline constexpr std::size_t kMaxBrains = 1'000;
inline constexpr std::size_t kMaxWorldVariables = 256;
/// In one tick. A noise past the limit is refused.
inline constexpr std::size_t kMaxNoises = 10'000;

/// A world that is not ticking collects edits, removals and events for its next frame. Past this
/// many it keeps only the events, and that frame is a keyframe.
inline constexpr std::size_t kMaxBacklog = 200'000;

struct WorldSettings {
  std::uint64_t seed = 0;
  int tick_rate = 20;  ///< From 1 to `kMaxTickRate`. It turns seconds and speeds into ticks.
  std::size_t max_entities = 1'000'000;
  bool continuous = MotionSettings().continuous;
  int stacking = MotionSettings().stacking;
  std::uint64_t path_budget = MotionSettings().path_budget;

  /// `max_entities` is left out, since it is up to whichever server hosts the world.
  static void describe(auto& self, auto& field) {
    field("seed", self.seed);
    field("tick_rate", self.tick_rate);
    field("continuous", self.continuous);
    field("stacking", self.stacking);
    field("path_budget", self.path_budget);
  }
};

/// Where an entity stands, and how it gets about.
struct BodyInfo {
  EntityKind kind = EntityKind::npc;
  Cell cell;
  Vec2 position;     ///< In a world of tiles, the centre of its cell.
  double speed = 0;  ///< In cells per second on terrain of cost 1, before any gait or slow.
  int size = 1;
  Mover mover;
};

/// What would make an entity again where it stands, but for its brain's memory.
struct Respawn {
  Spawn spawn;
  Cell home;
};

Status check_settings(const Grid& grid, const WorldSettings& settings);
/// For the mover that a game gives to an entity.
Status check_entity_mover(const Mover& mover);

/// A grid, its brains and its entities. The same seed and inputs always give the same frames.
///
/// It has one writer and no clock: its owner applies inputs and calls `tick`. An input that is
/// refused changes nothing.
class World {
 public:
  /// The settings must pass `check_settings`.
  World(std::shared_ptr<const Grid> grid, const WorldSettings& settings,
        std::vector<Place> places = {});

  /// A world that goes on exactly as that of the snapshot would have. It checks all that it is
  /// given, and fails with `data_loss`, or `resource_exhausted` if there are too many entities.
  /// From another simulation version, it starts afresh whatever of an entity's running state does
  /// not fit.
  static Result<World> restore(Snapshot snapshot, std::size_t max_entities);

  /// For this world's tick rate and places, and with its brains as the bases.
  Result<std::shared_ptr<const Brain>> compile(const File& file) const;
  BrainFiles brain_files() const;
  /// Adds a brain, or replaces the one of its name in every NPC that has it. Those start it afresh,
  /// and keep the variables that still fit. So it does with each brain that extends it.
  Status load_brain(const std::shared_ptr<const Brain>& brain);
  /// Whether `load_brain` would take it.
  Status check_brain(const Brain& brain) const;
  Status apply(const Input& input);
  /// Applies an input that another simulation version accepted, when NPCs may have stood elsewhere.
  /// An NPC goes to the nearest free cell if it must, and an input that has lost its meaning, such
  /// as a veto of a move that was not made, counts and does nothing.
  Status insist(const Input& input);
  Status set_script(std::vector<Cue> script);
  /// For a new world that has its brains: adds the spawners of its map, and these. Gives warnings.
  Result<std::vector<std::string>> start_spawners(std::span<const Spawner> stated);
  /// Spawns those that are due by a tick. Each tick begins with this, and a scenario uses it to try
  /// its script.
  void run_spawners(Tick tick);

  /// Runs the four phases below. The frame is valid until the next call that changes the world.
  const Frame& tick(ParallelFor& parallel);

  /// Spreads noises and calls, finds who is in danger, and works out who is due.
  void sense(ParallelFor& parallel);
  /// Each that is due looks round, and runs its brain.
  void decide(ParallelFor& parallel);
  void move(ParallelFor& parallel);
  const Frame& publish();

  /// Has the next tick run every entity, which costs time and changes nothing. Tests hold the usual
  /// tick to that one.
  void wake_everybody();

  /// The world as it stands, with the inputs since the last tick.
  Frame keyframe() const;
  /// Between ticks. It only copies, and leaves the encoding to any other thread.
  Snapshot snapshot(ParallelFor& parallel) const;
  Snapshot snapshot() const;
  /// Of all that can change a decision from now on, worked out from every entity. Each frame has
  /// it as of the end of its tick, from a running sum.
  std::uint64_t hash(ParallelFor& parallel) const;

  Result<Explanation> explain(EntityId id) const;
  /// Visits the latest run of each NPC that has this brain, or of `only` that one.
  void for_each_retrace(const Brain& brain, std::optional<EntityId> only, bool keeps_values,
                        const std::function<void(EntityId, const Retrace&)>& visit) const;
  /// Null for an entity that is not there, or is no NPC.
  const Brain* brain_of(EntityId id) const;
  Result<BodyInfo> body_info(EntityId id) const;
  Result<Respawn> spawn_of(EntityId id) const;
  /// From the one that has this id or a later one.
  SpawnerPage list_spawners(EntityId first, std::size_t most) const;
  /// Whether a solid object, or an NPC that stands firm, is in the way of a move, and is not
  /// hidden. The entity must fit where it ends.
  Result<bool> is_barred(EntityId id, Cell cell, Vec2 position) const;

  Tick current_tick() const { return tick_; }
  std::uint64_t latest_hash() const { return frame_.hash; }
  std::uint64_t accepted_inputs() const { return accepted_inputs_; }
  const WorldSettings& settings() const { return settings_; }
  const std::shared_ptr<const Grid>& grid() const { return grid_; }
  const Places& places() const { return places_; }
  std::uint64_t places_version() const { return places_->empty() ? 0 : places_hash_ | 1U; }
  /// Each entity, and at the same index its cell and its size.
  const std::vector<EntityId>& ids() const { return entities_.id; }
  const std::vector<Cell>& cells() const { return motion_.cells(); }
  const std::vector<std::uint8_t>& sizes() const { return entities_.body_size; }
  /// The players who have a tag or a faction that some link names, each with only those.
  std::map<EntityId, Mover> passes_of_players() const;
  const std::set<EntityId>& hidden() const { return hidden_; }
  std::vector<std::string> brain_names() const;
  Result<std::shared_ptr<const Brain>> brain(const std::string& name) const;
  /// As the game gave them, in the order of their names.
  const std::vector<NamedValue>& world_variables() const { return world_variables_; }
  /// How many things have a claim on them.
  std::size_t claimed_count() const { return claims_.size(); }
  const Spawners& spawners() const { return spawners_; }
  std::size_t cue_count() const { return script_.size(); }
  std::size_t player_count() const { return player_count_; }
  std::size_t npc_count() const { return entities_.size() - player_count_ - object_count_; }
  std::size_t object_count() const { return object_count_; }
  /// As of the latest tick.
  std::size_t npcs_with_a_target() const;
  /// Changes whenever an edit puts somebody elsewhere.
  std::uint64_t displacements() const { return motion_.displacements(); }
  std::size_t navigation_bytes() const { return motion_.navigation_bytes(); }

 private:
  /// An NPC whose brain has come to a pick, and so runs once the others have, one at a time.
  struct Picker {
    std::uint32_t wait = 0;  ///< Those who have waited longest go first.
    std::uint32_t index = 0;
    Sensed sensed;
  };

  /// An NPC that is to face the aim of its act, or else the way that its squad does.
  struct Turning {
    std::uint32_t index = 0;
    bool has_entered = false;
    Reference aim;
    Heading heading = Heading::east;
  };

  /// What the brains of some entities leave for the world. Each thread has its own.
  struct alignas(64) Outbox {
    BrainEvents brain_events;
    Plans plans;
    std::vector<Event> events;
    std::vector<AllyCall> calls;
    std::vector<EntityId> orders_over;
    std::vector<std::pair<std::uint32_t, Dirty>> dirty;
    std::vector<std::uint32_t> memory_before;
    std::vector<Picker> pickers;
    std::vector<Turning> turnings;
    std::vector<Claims::Change> claim_changes;
    RunStarts run_starts;
  };
  struct RunStart {
    const RunStarts::Start* start = nullptr;  ///< Null if the run changed nothing.
    std::span<const std::uint32_t> memory;
  };

  // Who is in the world, and with which brain: entity_inputs.cpp.
  Status perform(const Input& input);
  Status handle(const Spawn& spawn, bool insists = false);
  Status handle(const Remove& remove);
  Status handle(const SetBrain& set);
  Status handle(const SetVariables& set);
  Status handle(const GridEdit& edit, bool insists = false);
  static Status handle(const Malformed& malformed);
  void stir_subject(const Input& input);
  Status check_spawn(const Spawn& spawn) const;
  Result<std::size_t> find_entity(EntityId id) const;
  Result<std::size_t> find_npc(EntityId id) const;
  Result<const LoadedBrain*> find_loaded_brain(const std::string& name) const;
  const LoadedBrain& built_in(BuiltIn which);
  /// The old brain has been halted.
  void change_brain(std::size_t index, const Brain& old, const LoadedBrain& loaded_brain);
  void note_backlog(std::size_t items);

  // Loading brains, and the variables that they share: brain_inputs.cpp.
  Status handle(const SetWorldVariables& set);
  /// The newcomer, if any, stands in place of the loaded brain of its name.
  Result<std::shared_ptr<const Brain>> compile_with(const File& file, const Brain* newcomer) const;
  /// It, and each loaded brain that extends it, compiled with one another.
  Result<std::vector<std::shared_ptr<const Brain>>> family_of(
      const std::shared_ptr<const Brain>& brain) const;
  Status check_one_brain(const Brain& brain) const;
  /// With `keeps_progress`, it has the source of the one that it replaces, and its NPCs go on
  /// where they were. The caller has halted their actions if those mean something else now.
  void install_brain(const std::shared_ptr<const Brain>& brain, bool keeps_progress = false);

  // What a game reports and commands: combat_inputs.cpp.
  Status handle(const SetHealth& set);
  Status handle(const Noise& noise);
  Status handle(const Signal& signal);
  Status handle(const FinishAct& finish);
  Status handle(const MovePlayer& move);
  Status handle(Hazard hazard);
  /// Those that only `Motion` has to know about.
  Status handle(const Teleport& teleport, bool insists = false);
  Status handle(const KnockBack& knock_back);
  Status handle(const Afflict& afflict);
  Status handle(const Veto& veto);
  void alert(std::size_t index, Events events);
  void spread_noises();
  void spread(const Noise& noise, double keenest);
  void spread_calls();
  /// Gives how many it reached.
  std::size_t spread(const AllyCall& call);
  void drop_repeated_calls();

  // Who hit whom: threat_inputs.cpp.
  Status handle(const Hit& hit);
  Status handle(const ChangeThreat& change);
  void weigh_attacker(std::size_t index, std::size_t attacker, bool is_hit);
  void clear_threat(std::size_t index, std::optional<EntityId> attacker);

  // What an entity is: trait_inputs.cpp.
  Status handle(const SetTraits& set, bool insists = false);
  /// Works out its own senses, enemies and speed, after a change to what they rest on.
  void tune(std::size_t index);

  // Orders and squads: order_inputs.cpp.
  Status handle(const Order& order);
  Result<std::vector<std::size_t>> find_ordered(const Order& order) const;
  // These two take an NPC's own copy of an order.
  StandingOrder prepare(const Order& order);
  void begin_order(std::size_t index, const Order& order, std::vector<Order> queue);
  void end_order(std::size_t index);
  void begin_queued_orders();
  /// Before each tick: starts the orders whose turn it is, and has squads steer their members.
  void review_orders();
  /// Members of a squad that only queue at a gap are not stuck.
  void drop_events_of_queues();
  Event report_order(std::size_t index, bool failed);
  /// Of one that has an order. None if that has failed, or its target is gone.
  std::optional<Duty> duty_of(std::size_t index) const;
  /// Once it has decided. Says whether its decision may hold for more than this tick.
  bool follow_up_order(std::size_t index, const Choice& choice, const std::optional<Duty>& duty,
                       Outbox& outbox);

  // Running brains: decide.cpp.
  /// The budget is for picks. With `targets`, it is for the phase in which NPCs decide.
  Surroundings surroundings(std::int64_t budget = kMaxPickBudget,
                            const KnownTargets* targets = nullptr) const;
  void run_mind(std::size_t index, const Perceiver& perceiver, const Surroundings& around,
                Outbox& outbox);
  /// Says whether it did. If `may_defer`, one that comes to a pick is left as it was.
  bool run_brain(std::size_t index, const Sensed& sensed, const Surroundings& around,
                 Outbox& outbox, bool may_defer);
  void run_pickers();
  /// Gives how long its decision holds.
  Outlook think(std::size_t index, const Surroundings& around, Outbox& outbox, bool may_defer);
  // These come before its new decision is set.
  /// For an act under way that has no aim of its own: the target that it began with, unless that
  /// has left, or the NPC has been without a target since.
  std::optional<EntityId> target_of_act(std::size_t index, const Label& act) const;
  std::optional<EntityId> subject_of(std::size_t index, const Choice& choice,
                                     const BrainEvents& events) const;
  /// Aims the success of each such act at that.
  void aim_acts(std::size_t index, BrainEvents& events) const;

  void suspend(std::size_t index, const Label& label);
  /// Says whether a second run would adopt the same.
  bool adopt(std::size_t index, const Choice& choice);
  void set_decision(std::size_t index, const Brain& owner, const Label& label,
                    std::optional<EntityId> target);
  void pass_on_brain_events(std::size_t index, Outbox& outbox);
  void halt_actions(std::size_t index, const Brain& brain, Memory memory, bool leaves_states);
  void collect(Outbox& outbox);

  // Running them again, to explain them: retracing.cpp.
  RunStarts run_starts() const;
  bool rerun(std::size_t index, const RunStart& from, const Surroundings& around, Plans& plans,
             Retrace& retrace) const;

  // What frames say of entities: appearances.cpp.
  EntityState state_of(std::size_t index) const;
  std::shared_ptr<const Appearance> appearance_of(std::size_t index) const;
  /// Call it once its traits, its faction or its mover are new, with the name of any faction that
  /// the game has just given it.
  void note_traits(std::size_t index, std::string_view own_faction = {});
  /// The next frame lists it as updated.
  void note_update(std::size_t index);
  std::optional<Heading> heading_to(std::size_t index, const Reference& aim) const;
  void turn(const Turning& turning);
  void publish_appearances();
  Status restore_appearances(const Snapshot& snapshot);

  // Limited links: link_passes.cpp.
  void give_passes(std::size_t index);
  Mover mover_with_passes(std::size_t index) const;
  void publish_links_taken();

  // Spawners and free cells: spawner_inputs.cpp.
  Status handle(const Spawner& spawner);
  Status handle(const RemoveSpawner& remove);
  Status check_pattern(const Spawner& spawner) const;
  Result<Spawn> spawn_of_plan(const SpawnerPlan& plan) const;
  Status spawn_on_free_cell(const Spawn& spawn);
  /// With no area, the cell nearest to the one that it names.
  Status spawn_on_free_cell(Spawn spawn, std::span<const Rect> area, std::int64_t& work);

  // Places: place_inputs.cpp.
  Status handle(const PlacesEdit& edit);
  /// The brain itself, unless it would be compiled otherwise for these places.
  Result<std::shared_ptr<const Brain>> suited_to(const std::shared_ptr<const Brain>& brain,
                                                 const Places& places) const;

  // Taking a snapshot: snapshot.cpp.
  void save_minds(Snapshot& saved) const;

  // Restoring a snapshot: restore.cpp.
  Status restore_from(Snapshot& snapshot);
  Status restore_entities(Snapshot& snapshot, std::span<const LoadedBrain* const> loaded_brains);
  Status restore_traits(std::vector<SavedTraits>& saved);
  Status restore_combat(const Snapshot& snapshot, StateCheck& check);
  Status restore_orders(Snapshot& snapshot, bool may_start_afresh);
  Status restore_order(std::size_t index, const StandingOrder& saved, bool may_start_afresh);
  Status review_entity(std::size_t index, StateCheck& check, bool may_start_afresh);
  Status restore_backlog(Snapshot& snapshot);

  // The tick: world.cpp.
  Perceiver perceiver();
  std::uint64_t hash_with(std::uint64_t of_entities, std::uint64_t of_motion) const;
  void set_places(Places places);
  std::uint64_t hash_of_cue(std::size_t index) const;
  void play_script();

  WorldSettings settings_;
  std::shared_ptr<const Grid> grid_;
  Places places_;
  std::map<std::string, LoadedBrain> loaded_brains_;
  std::map<BuiltIn, LoadedBrain> built_ins_;
  std::vector<Cue> script_;
  std::vector<NamedValue> world_variables_;
  Spawners spawners_;
  Entities entities_;
  Motion motion_;
  std::size_t player_count_ = 0;
  std::size_t object_count_ = 0;
  Tick tick_ = 0;
  std::uint64_t accepted_inputs_ = 0;
  bool has_renumbered_ =
      false;  // since the last tick, so that the indices in move requests are stale
  std::uint32_t usual_pick_work_ = 0;
  std::vector<Noise> noises_;
  std::vector<AllyCall> calls_;
  Squads squads_;
  std::set<EntityId> orders_over_;  // all whose next order may begin, and perhaps others

  // For the next frame, beside each entity's dirty flags.
  std::vector<AppliedEdit> edits_;
  std::vector<EntityId> left_;
  std::set<EntityId> updated_;
  std::vector<Event> events_;
  std::size_t backlog_ = 0;

  // Of what seldom changes.
  std::uint64_t places_hash_ = 0;
  std::uint64_t brains_hash_ = 0;
  std::uint64_t script_hash_ = 0;
  std::uint64_t variables_hash_ = 0;

  // These follow from the rest.
  KnownPlaces known_places_;
  KnownTargets known_targets_;
  bool reads_targets_ = false;  // some brain does
  Claims claims_;
  Rooms rooms_;
  bool reads_rooms_ = false;  // some brain does

  // Scratch, caches and records.
  std::size_t spawns_ = 0;  // since the last frame
  FactionNames faction_names_;
  std::set<EntityId> hidden_;
  WakeList wake_list_;
  Plans plans_;
  std::vector<Outbox> outboxes_;
  DecisionLog decision_log_;
  Frame frame_;
};

}  // namespace prowl
