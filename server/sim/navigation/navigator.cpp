#include "sim/navigation/navigator.h"

#include <cassert>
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
  void survey(std::size_t index, const MoveRequest& request);
  void note_hope(const PathFollower& follower);

  Bodies& bodies;
  std::vector<MoveGoal> move_goals;
  std::vector<PathCorridor> corridors;
  Cornering cornering;
  FlowFields flow_fields;
  PathScheduler planner;

  FieldSharing field_sharing;
  std::vector<std::uint8_t> is_in_line;
};

Navigator::Navigator(Bodies& bodies) : parts_(std::make_unique<Parts>(bodies)) {}
Navigator::~Navigator() = default;

void Navigator::add() {
  parts_->move_goals.emplace_back();
  parts_->corridors.emplace_back();
  parts_->cornering.add();
}

void Navigator::remove(std::size_t index) {
  swap_out(parts_->move_goals, index);
  swap_out(parts_->corridors, index);
  parts_->cornering.remove(index);
  parts_->planner.remove(index);
  parts_->flow_fields.note_removal();
}

void Navigator::forget_way(std::size_t index) {
  parts_->corridors[index].drop();
  parts_->move_goals[index].line_start = parts_->bodies.cell[index];
  parts_->cornering.release(index);
  MoveStatus& move_status = parts_->bodies.move_status[index];
  move_status.progress = Progress::underway;
  move_status.hopeless.reset();
}

const std::vector<MoveGoal>& Navigator::move_goals() const { return parts_->move_goals; }

const PathCorridor* Navigator::corridor(std::size_t index) const {
  if (!parts_->move_goals[index].has_corridor) return nullptr;
  const PathCorridor& own = parts_->corridors[index];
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
  }
  for (auto& [index, path] : corridors) parts_->corridors[index] = std::move(path);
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
  if (bodies.move_flags[index].quiet) return cornering.has(index);
  const Intent& intent = request.intent;
  MoveGoal& move_goal = move_goals[index];
  if (intent.movement == Movement::idle && move_goal.movement == Movement::idle &&
      !move_goal.is_fresh) {
    bodies.move_flags[index].quiet = true;
    return cornering.has(index);
  }
  const bool is_other = request.is_new || intent.movement != move_goal.movement;
  const bool has_moved = intent.goal != move_goal.goal;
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
  move_goal.goal = intent.goal;
  move_goal.movement = intent.movement;
  move_goal.reads_field = move_goal.reads_field && intent.movement != Movement::idle;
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

void Navigator::Parts::note_hope(const PathFollower& follower) {
  if (!follower.is_hopeless()) return;
  bodies.move_status[follower.index].progress = Progress::unreachable;
  bodies.move_status[follower.index].hopeless = follower.request.intent.goal;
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
  if (movement == Movement::evade && request.intent.gait->style == Style::smart && !is_ready &&
      !is_cornered)
    return;

  PathFollower one = follower(index, request);
  if (one.is_there(bodies.cell[index])) {
    progress = Progress::arrived;
    if (is_cornered) cornering.release(index);
    return;
  }
  progress = Progress::underway;
  if (is_ready || is_cornered) {
    if (movement == Movement::wander) move_goal.draw = bodies.random[index].next() >> 48U;
    one.choose_means();
    if (move_goal.wants_search) is_in_line[index] = 1;
    if (move_goal.means == Means::flee_field || move_goal.means == Means::retreat)
      cornering.note_flight(one);
    if (movement == Movement::step && one.choices(bodies.cell[index]).empty()) {
      progress = Progress::unreachable;
    }
  }
  if (move_goal.means != Means::chase_field) note_hope(one);
}

bool Navigator::is_much_the_same(std::size_t index, const MoveRequest& request) const {
  const MoveGoal& move_goal = parts_->move_goals[index];
  const Intent& intent = request.intent;
  if (request.is_new || intent.movement != move_goal.movement) return false;
  return intent.goal == move_goal.goal ||
         (request.target != kNobody &&
          parts_->bodies.grid->steps_between(intent.goal, move_goal.goal) == 1);
}

void Navigator::prepare(std::span<const MoveRequest> requests, ParallelFor& parallel) {
  Parts& parts = *parts_;
  assert(requests.size() == parts.bodies.count());
  parts.field_sharing.hand_out(requests, parts.move_goals, parts.cornering, parallel);
  parts.is_in_line.assign(requests.size(), 0);
  for_each_picked(
      parallel, requests.size(), [&](std::size_t i) { return parts.take_intent(i, requests[i]); },
      [&](std::size_t i) {
        if (parts.move_goals[i].movement == Movement::evade) prefetch(i);
      },
      [&](std::size_t i) { parts.survey(i, requests[i]); });
  const auto follower_of = [&](std::size_t i) { return parts.follower(i, requests[i]); };
  parts.planner.run(parts.is_in_line, std::cref(follower_of));
}

void Navigator::prefetch(std::size_t index) const {
  const MoveGoal& move_goal = parts_->move_goals[index];
  if (!move_goal.reads_field) return;
  const Cell cell = parts_->bodies.cell[index];
  if (move_goal.movement == Movement::evade) {
    move_goal.field->flee.prefetch(cell);
  } else {
    move_goal.field->chase.levels().prefetch(cell);
  }
}

Choices Navigator::choices(std::size_t index, const MoveRequest& request) const {
  return parts_->follower(index, request).choices(parts_->bodies.cell[index]);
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
    one.corridor.note_move(one.ground(), from, cell, !bodies.settings.continuous);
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
  PathCorridor corridor =
      move_goal.movement == intent.movement ? parts_->corridors[index] : PathCorridor();
  if (move_goal.movement != intent.movement || move_goal.goal != intent.goal)
    move_goal.line_start = cell;

  const bool flees = intent.movement == Movement::evade && intent.gait->style == Style::smart;
  FieldKey key{.count = 0};
  if (flees) key = flee_key(bodies, index, request);
  if (is_hunting(request)) key = chase_key(bodies, index, request);
  const bool keeps_flanker = key.is_pack && move_goal.movement == intent.movement;
  std::deque<Field> fields =
      build_alone(bodies, index, key,
                  keeps_flanker ? parts_->field_sharing.flankers : std::span<const Flanker>());
  move_goal.field = fields.empty() ? nullptr : &fields.back();
  if (intent.movement == Movement::go_to)
    move_goal.field = parts_->flow_fields.offer_for(index, intent).field;
  move_goal.reads_field = move_goal.field != nullptr;
  move_goal.awaits_field = false;

  PathFollower one{bodies, index, request, move_goal, corridor};
  if (one.is_there(cell)) return way;
  move_goal.wants_search = false;
  one.choose_means();
  if (move_goal.wants_search) {
    SlicedSearch search;
    search.begin({bodies.grid, cell, one.aim()}, one.ground(), nullptr);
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
  for (const PathCorridor& corridor : parts_->corridors)
    bytes += corridor.cells.capacity() * sizeof(std::uint32_t);
  return bytes;
}

}  // namespace prowl
