#include "sim/navigation/navigator.h"

#include <deque>

namespace prowl {

namespace {

/// The field of a key, then that of each of the body's flankers, which shuns the one before.
std::deque<Field> build_alone(const Bodies& bodies, std::size_t index, const FieldKey& key,
                              std::span<const Flanker> flankers) {
  std::deque<Field> fields;
  if (key.count == 0) return fields;
  std::vector<Cell> wanted = {bodies.cell[index]};
  for (const Flanker& flanker : flankers) {
    if (flanker.member == bodies.id[index] && wanted.size() < key.cells.size())
      wanted.push_back(flanker.leader);
  }
  Fields::Workspace workspace;
  Fields::build(bodies, fields.emplace_back(Field{.key = key, .wanted = wanted}), workspace);
  for (const Cell leader : std::span(wanted).subspan(1)) {
    const Field& parent = fields.back();
    if (parent.chase.levels()[leader] == kBeyond) break;
    Field& field =
        fields.emplace_back(Field{.key = parent.key, .parent = &parent, .wanted = wanted});
    field.key.cells[field.key.count++] = leader;
    Fields::build(bodies, field, workspace);
  }
  return fields;
}

}  // namespace

struct Navigator::Parts {
  /// What the bodies of one batch leave for the steps that take all of them together.
  struct alignas(64) Batch {
    std::vector<Cell> goals_left;
    std::vector<Cell> goals_taken;
    std::vector<std::uint32_t> askers;   ///< For a field. They have yet to be surveyed.
    std::vector<std::uint32_t> put_off;  ///< Those, and all who want a search.
    std::vector<std::uint32_t> in_line;  ///< For a search.
  };

  explicit Parts(Bodies& all)
      : bodies(all),
        cornering(all),
        flow_fields(all),
        planner(all, flow_fields),
        field_sharing(all, flow_fields) {}

  PathFollower follower(std::size_t index, const MoveRequest& request) {
    return {bodies, index, request, move_goals[index], corridors[index]};
  }

  bool take_intent(std::size_t index, const MoveRequest& request);
  bool asks_for_field(PathFollower& follower);
  void survey(std::size_t index, const MoveRequest& request);
  void prefetch_field(std::size_t index) const;

  Bodies& bodies;
  std::vector<MoveGoal> move_goals;
  std::vector<std::unique_ptr<PathCorridor>> corridors;
  Cornering cornering;
  FlowFields flow_fields;
  PathScheduler planner;

  FieldSharing field_sharing;
  std::vector<Batch> batches;
  std::vector<std::uint32_t> gathered;
};

Navigator::Navigator(Bodies& bodies) : parts_(std::make_unique<Parts>(bodies)) {}
Navigator::~Navigator() = default;

void Navigator::add() {
  parts_->move_goals.emplace_back();
  parts_->corridors.emplace_back();
  parts_->cornering.add();
}

void Navigator::remove(std::size_t index) {
  const MoveGoal& move_goal = parts_->move_goals[index];
  if (move_goal.movement == Movement::go_to) parts_->field_sharing.goals.remove(move_goal.goal);
  swap_out(parts_->move_goals, index);
  swap_out(parts_->corridors, index);
  parts_->cornering.remove(index);
  parts_->planner.remove(index);
  parts_->flow_fields.note_removal();
}

void Navigator::change_mover(std::size_t index) {
  parts_->planner.cancel(index);
  parts_->corridors[index] = nullptr;
  parts_->move_goals[index].has_corridor = false;
  parts_->flow_fields.note_removal();
}

void Navigator::forget_way(std::size_t index) {
  if (parts_->corridors[index] != nullptr) parts_->corridors[index]->drop();
  parts_->move_goals[index].line_start = parts_->bodies.cell[index];
  parts_->cornering.release(index);
  MoveStatus& move_status = parts_->bodies.move_status[index];
  move_status.progress = Progress::underway;
  move_status.hopeless.reset();
  move_status.arrival.reset();
}

const std::vector<MoveGoal>& Navigator::move_goals() const { return parts_->move_goals; }

const PathCorridor* Navigator::corridor(std::size_t index) const {
  if (!parts_->move_goals[index].has_corridor) return nullptr;
  const PathCorridor& own = *parts_->corridors[index];
  return own.kind == PathCorridor::Kind::none && own.wait == PathCorridor::Wait::none ? nullptr
                                                                                      : &own;
}

const Cornering::State* Navigator::cornered(std::size_t index) const {
  return parts_->cornering.has(index) ? &parts_->cornering.of(index) : nullptr;
}

SharedNavigation Navigator::shared() const {
  return {parts_->field_sharing.flankers, parts_->planner.save(), parts_->flow_fields.save()};
}

// A snapshot that was not stored still points to the fields of its world.
void Navigator::restore(std::span<const MoveGoal> move_goals,
                        std::vector<OfEntity<PathCorridor>> corridors,
                        std::span<const OfEntity<Cornering::State>> cornered,
                        SharedNavigation shared) {
  for (const MoveGoal& saved : move_goals) {
    add();
    MoveGoal& move_goal = parts_->move_goals.back() = saved;
    move_goal.field = nullptr;
    move_goal.reads_field = false;
    move_goal.means = Means::none;
    if (saved.has_corridor) parts_->corridors.back() = std::make_unique<PathCorridor>();
    if (saved.movement == Movement::go_to) parts_->field_sharing.goals.add(saved.goal);
  }

  for (auto& [index, path] : corridors) *parts_->corridors[index] = std::move(path);
  for (const auto& [index, state] : cornered) {
    parts_->cornering.restore(index, state);
    parts_->cornering.field(index) = nullptr;
  }
  parts_->field_sharing.flankers = std::move(shared.flankers);
  parts_->planner.restore(shared.planner);
  for (const FlowFields::Saved& flow : shared.flow_fields) {
    const Movers& movers = parts_->bodies.movers;
    const bool has_layer = movers.schedule(flow.plan.mover).due != Movers::Schedule::kNever;
    auto [ground, layer] = mover_on(*flow.plan.grid, movers.mover(flow.plan.mover), has_layer);
    parts_->flow_fields.restore(flow, ground, std::move(layer));
  }
}

// Says whether anything can have changed for it, which calls for a survey.
bool Navigator::Parts::take_intent(std::size_t index, const MoveRequest& request) {
  const Intent& intent = request.intent;
  MoveGoal& move_goal = move_goals[index];
  if (intent.movement == Movement::idle && move_goal.movement == Movement::idle &&
      !move_goal.is_fresh) {
    return cornering.has(index);
  }
  const bool is_other = request.is_new || intent.movement != move_goal.movement;
  // In the middle of a step, it makes no difference where its target goes.
  const bool minds_goal = is_other || intent.movement == Movement::go_to ||
                          bodies.settings.continuous || bodies.is_ready(index) ||
                          bodies.move_status[index].progress != Progress::underway ||
                          bodies.move_flags[index].dozing;
  const bool has_moved = minds_goal && intent.goal != move_goal.goal;
  move_goal.is_fresh =
      is_other || (has_moved && intent.movement == Movement::go_to && request.target == kNobody);
  Progress& progress = bodies.move_status[index].progress;
  if (is_other || has_moved) {
    move_goal.line_start = bodies.cell[index];
    progress = Progress::underway;
  }
  if (move_goal.is_fresh) {
    follower(index, request).drop_corridor();
    bodies.move_status[index].stuck = false;
  }
  if (has_moved || intent.movement != move_goal.movement) {
    Batch& batch = batches[batch_of(index)];
    if (move_goal.movement == Movement::go_to) batch.goals_left.push_back(move_goal.goal);
    if (intent.movement == Movement::go_to) batch.goals_taken.push_back(intent.goal);
  }
  if (minds_goal) move_goal.goal = intent.goal;
  move_goal.movement = intent.movement;
  move_goal.reads_field = move_goal.awaits_field = false;
  move_goal.crowd = 0;
  move_goal.means = Means::none;
  move_goal.wants_search = false;
  const std::array<bool, 6> reasons = {move_goal.is_fresh,
                                       has_moved,
                                       bodies.is_ready(index),
                                       cornering.has(index),
                                       progress != Progress::underway,
                                       intent.movement == Movement::dodge};
  return std::count(reasons.begin(), reasons.end(), true) > 0;
}

// It has first tried what needs none. A bolt from several threats is only second best.
bool Navigator::Parts::asks_for_field(PathFollower& follower) {
  const MoveRequest& request = follower.request;
  const std::size_t index = follower.index;
  const bool is_cornered = cornering.has(index);
  const bool is_ready = bodies.is_ready(index);
  if (is_ready && !is_cornered && follower.keeps_detour()) return false;
  if (is_fleeing(request)) {
    if (!is_ready && !is_cornered) return false;
    const FieldKey key = key_of_flight(bodies, index, request);
    if (key.count == 0 || !follower.takes_bolt(key)) return key.count > 0;
    return key.count > 1 && follower.move_goal.refuge != bodies.cell[index];
  }
  if (is_cornered) return true;
  if (is_hunting(request)) {
    return request.intent.gait->cuts_off ||
           (is_ready && !follower.is_there(bodies.cell[index]) && !follower.takes_straight_way());
  }
  return request.intent.movement == Movement::go_to && is_ready &&
         (follower.move_goal.is_fresh || field_sharing.may_lead_to(request.intent.goal));
}

void Navigator::Parts::survey(std::size_t index, const MoveRequest& request) {
  const Movement movement = request.intent.movement;
  MoveGoal& move_goal = move_goals[index];
  if (cornering.has(index) && movement != Movement::evade) cornering.review(index);

  if (movement == Movement::dodge) {
    MoveStatus& move_status = bodies.move_status[index];
    move_status.progress = move_status.in_danger ? Progress::underway : Progress::arrived;
  }
  if (movement == Movement::idle || movement == Movement::dodge) return;

  const bool is_ready = bodies.is_ready(index);
  const bool is_cornered = movement == Movement::evade && cornering.has(index);
  Progress& progress = bodies.move_status[index].progress;
  // Nobody need have had its field built, so it waits for its next step to learn that it is safe.
  if (is_fleeing(request) && !is_ready && !is_cornered) return;

  PathFollower one = follower(index, request);
  if (one.is_there(bodies.cell[index])) {
    progress = Progress::arrived;
    move_goal.means = Means::none;
    if (is_cornered) cornering.release(index);
    return;
  }
  progress = Progress::underway;
  if (is_ready || is_cornered) {
    if (movement == Movement::wander) move_goal.draw = bodies.random[index].next() >> 48U;
    one.choose_means();
    if (move_goal.wants_search) batches[batch_of(index)].in_line.push_back(index);
    if (move_goal.means == Means::flee_field || move_goal.means == Means::retreat ||
        move_goal.means == Means::bolt)
      cornering.note_flight(one);
    if (movement == Movement::step && one.choices(bodies.cell[index]).empty()) {
      progress = Progress::unreachable;
    }
  }
  if (move_goal.means != Means::chase_field && one.is_hopeless()) note_no_way(bodies, one);
}

bool Navigator::is_much_the_same(std::size_t index, const MoveRequest& request) const {
  const MoveGoal& move_goal = parts_->move_goals[index];
  const Intent& intent = request.intent;
  if (request.is_new || intent.movement != move_goal.movement) return false;
  return intent.goal == move_goal.goal ||
         (request.target != kNobody &&
          parts_->bodies.grid->steps_between(intent.goal, move_goal.goal) == 1);
}

void Navigator::begin_move() { parts_->batches.resize(batches_in(parts_->bodies.count())); }

void Navigator::prefetch(std::size_t index) const {
  prefetch_all_of(parts_->move_goals[index]);
  if (const PathCorridor* corridor = parts_->corridors[index].get()) prefetch_all_of(*corridor);
}

bool Navigator::survey(std::size_t index, const MoveRequest& request) {
  Parts& parts = *parts_;
  const bool has_news = parts.take_intent(index, request);
  const MoveGoal& move_goal = parts.move_goals[index];
  PathFollower one = parts.follower(index, request);
  const bool is_searching = one.is_searching();
  const bool is_in_pack = is_hunting(request) && request.intent.gait->cuts_off;
  if (!has_news && !is_searching && !is_in_pack) return true;

  Parts::Batch& batch = parts.batches[batch_of(index)];
  if (is_searching || parts.asks_for_field(one)) {
    batch.askers.push_back(index);
  } else {
    parts.survey(index, request);
    if (!move_goal.wants_search) return true;
  }
  batch.put_off.push_back(index);
  return false;
}

void Navigator::finish_surveys(std::span<const MoveRequest> requests, ParallelFor& parallel,
                               const std::function<void(std::size_t)>& surveyed) {
  Parts& parts = *parts_;
  const Agenda& agenda = parts.bodies.agenda;
  const auto gather = [&](std::vector<std::uint32_t> Parts::Batch::* list) {
    parts.gathered.clear();
    for (const std::size_t busy : agenda.busy_batches()) {
      const std::vector<std::uint32_t>& own = parts.batches[busy].*list;
      parts.gathered.insert(parts.gathered.end(), own.begin(), own.end());
    }
    return std::span(parts.gathered);
  };

  for (const std::size_t busy : agenda.busy_batches()) {
    Parts::Batch& batch = parts.batches[busy];
    for (const Cell goal : batch.goals_taken) parts.field_sharing.goals.add(goal);
    for (const Cell goal : batch.goals_left) parts.field_sharing.goals.remove(goal);
    batch.goals_taken.clear();
    batch.goals_left.clear();
  }
  parts.field_sharing.hand_out(gather(&Parts::Batch::askers), requests, parts.move_goals,
                               parts.cornering, parts.planner.is_at_leisure(), parallel);
  if (!parts.gathered.empty()) {
    agenda.for_each_batch(parallel, [&](std::size_t busy) {
      Parts::Batch& batch = parts.batches[busy];
      for_each_prefetched(
          batch.askers, [&](std::size_t i) { parts.prefetch_field(i); },
          [&](std::size_t i) { parts.survey(i, requests[i]); });
      batch.askers.clear();
      std::ranges::sort(batch.in_line);
    });
  }

  const auto follower_of = [&](std::size_t i) { return parts.follower(i, requests[i]); };
  parts.planner.run(gather(&Parts::Batch::in_line), std::cref(follower_of));
  agenda.for_each_batch(parallel, [&](std::size_t busy) {
    Parts::Batch& batch = parts.batches[busy];
    for (const std::uint32_t i : batch.put_off) surveyed(i);
    batch.put_off.clear();
    batch.in_line.clear();
  });
}

bool Navigator::is_restless(std::size_t index, const MoveRequest& request) const {
  const MoveGoal& move_goal = parts_->move_goals[index];
  if (move_goal.is_fresh || parts_->cornering.has(index)) return true;
  if (move_goal.movement == Movement::idle) return false;
  return parts_->bodies.move_status[index].progress != Progress::underway ||
         move_goal.movement == Movement::dodge || request.intent.gait->cuts_off ||
         parts_->follower(index, request).is_searching();
}

void Navigator::Parts::prefetch_field(std::size_t index) const {
  const MoveGoal& move_goal = move_goals[index];
  if (!move_goal.reads_field) return;
  const Cell cell = bodies.cell[index];
  if (move_goal.movement == Movement::evade) {
    move_goal.field->flee.prefetch(cell);
  } else {
    move_goal.field->chase.levels().prefetch(cell);
  }
}

Choices Navigator::choices(std::size_t index, const MoveRequest& request) const {
  const PathFollower one = parts_->follower(index, request);
  const Cell from = parts_->bodies.cell[index];
  const Choices all = one.choices(from);
  if (all.empty() || !one.bodies.grid->has_one_way_edges()) return all;
  // Only its best step is known to lead somewhere, so no crowd makes it drop over a ledge.
  const Directions two_way = two_way_moves(one.ground(), from);
  const auto is_drop = [&](CellExit exit) { return exit < kByLink && !two_way.has(exit); };
  return is_drop(all.front()) ? all : all.without(is_drop);
}

Course Navigator::course(std::size_t index, const MoveRequest& request) const {
  Course course;
  course.ends = parts_->follower(index, request).follow([&](Cell cell) {
    course.cells[course.size++] = cell;
    return course.size < Course::kMaxCells;
  });
  return course;
}

std::size_t Navigator::trace(std::size_t index, const MoveRequest& request,
                             std::span<Cell> cells) const {
  std::size_t size = 0;
  parts_->follower(index, request).follow([&](Cell cell) {
    cells[size++] = cell;
    return size < cells.size();
  });
  return size;
}

bool Navigator::is_further(std::size_t index, const MoveRequest& request, Cell cell) const {
  return parts_->follower(index, request).is_further(cell);
}

bool Navigator::is_there(std::size_t index, const MoveRequest& request, Cell cell) const {
  return parts_->follower(index, request).is_there(cell);
}

PathFollower Navigator::follower(std::size_t index, const MoveRequest& request) const {
  return parts_->follower(index, request);
}

Reroute Navigator::reroute(std::size_t index, const MoveRequest& request,
                           std::vector<Rect> obstacles) {
  PathFollower one = parts_->follower(index, request);
  return parts_->planner.reroute(one, std::move(obstacles));
}

bool Navigator::has_way(std::size_t index) const {
  return parts_->move_goals[index].means != Means::none;
}

bool Navigator::is_fresh(std::size_t index) const { return parts_->move_goals[index].is_fresh; }

void Navigator::note_move(std::size_t index, const MoveRequest& request, Cell from) {
  const Movement movement = request.intent.movement;
  if (movement == Movement::idle || movement == Movement::dodge) return;
  Bodies& bodies = parts_->bodies;
  const PathFollower one = parts_->follower(index, request);
  const Cell cell = bodies.cell[index];
  if (one.move_goal.has_corridor)
    one.corridor->note_move(one.ground(), from, cell,
                            !bodies.settings.continuous || one.corridor->is_on_detour());
  if (!is_going_back(request)) bodies.set_arrival(index, std::nullopt);
  Progress& progress = bodies.move_status[index].progress;
  if (one.move_goal.means == Means::step || one.is_there(cell)) {
    progress = Progress::arrived;
  } else if (progress == Progress::arrived) {
    progress = Progress::underway;
  }
}

// It plans afresh on copies, with one slice of work that no budget pays for.
std::vector<Cell> Navigator::way_ahead(std::size_t index, const MoveRequest& request,
                                       std::size_t max_cells) const {
  const Bodies& bodies = parts_->bodies;
  const Intent& intent = request.intent;
  std::vector<Cell> way;
  if (intent.movement == Movement::idle || intent.movement == Movement::dodge || max_cells == 0) {
    return way;
  }
  const Cell cell = bodies.cell[index];
  MoveGoal move_goal = parts_->move_goals[index];
  move_goal.has_corridor &= move_goal.movement == intent.movement;
  auto corridor =
      move_goal.has_corridor ? std::make_unique<PathCorridor>(*parts_->corridors[index]) : nullptr;
  if (move_goal.movement != intent.movement || move_goal.goal != intent.goal)
    move_goal.line_start = cell;

  move_goal.means = Means::none;
  PathFollower one{bodies, index, request, move_goal, corridor};
  FieldKey key{.count = 0};
  if (is_fleeing(request)) key = key_of_flight(bodies, index, request);
  if (key.count == 1 && one.takes_bolt(key)) key.count = 0;
  if (is_hunting(request) && !one.takes_straight_way()) key = chase_key(bodies, index, request);
  const bool keeps_flanker = key.is_pack && move_goal.movement == intent.movement;
  std::deque<Field> fields =
      build_alone(bodies, index, key,
                  keeps_flanker ? parts_->field_sharing.flankers : std::span<const Flanker>());
  move_goal.field = fields.empty() ? nullptr : &fields.back();
  if (intent.movement == Movement::go_to)
    move_goal.field = parts_->flow_fields.offer_for(index, intent).field;
  move_goal.reads_field = move_goal.field != nullptr;
  move_goal.awaits_field = false;

  if (one.is_there(cell)) return way;
  move_goal.wants_search = false;
  one.choose_means();
  if (move_goal.wants_search) {
    SlicedSearch search;
    search.begin(one.question(), one.ground(), nullptr);
    search.run(PathScheduler::kSlice);
    if (search.is_over()) one.take_route(search);
  }
  if (move_goal.means == Means::roam) return way;
  one.follow([&](Cell next) {
    way.push_back(next);
    return way.size() < max_cells;
  });
  return way;
}

std::size_t Navigator::bytes() const {
  std::size_t bytes =
      parts_->field_sharing.bytes() + parts_->flow_fields.bytes() + parts_->planner.bytes();
  for (const auto& corridor : parts_->corridors) {
    if (corridor != nullptr)
      bytes += sizeof(PathCorridor) + (corridor->cells.capacity() * sizeof(std::uint32_t));
  }
  return bytes;
}

}  // namespace prowl
