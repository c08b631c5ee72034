#include "sim/navigation/guidance.h"

#include <deque>

#include "sim/motion/saved.h"
#include "sim/navigation/sharing.h"

namespace prowl {

namespace {

/// The field of a key, then that of each of the body's wings, which shuns the one before.
std::deque<Field> build_alone(const Bodies& bodies, std::size_t index, const FieldKey& key,
                              std::span<const Wing> wings) {
  std::deque<Field> fields;
  if (key.count == 0) return fields;
  std::vector<Cell> wanted = {bodies.cell[index]};
  for (const Wing& wing : wings) {
    if (wing.member == bodies.id[index] && wanted.size() < key.cells.size())
      wanted.push_back(wing.leader);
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

struct Guidance::Parts {
  explicit Parts(Bodies& all)
      : bodies(all), corners(all), rallies(all), planner(all, rallies), sharing(all, rallies) {}

  Traveller traveller(std::size_t index, const Motive& motive) {
    return {bodies, index, motive, errands[index], trips[index]};
  }

  bool take_intent(std::size_t index, const Motive& motive);
  void survey(std::size_t index, const Motive& motive);
  void note_hope(const Traveller& traveller);

  Bodies& bodies;
  std::vector<Errand> errands;
  std::vector<Trip> trips;
  Corners corners;
  Rallies rallies;
  TripPlanner planner;

  Sharing sharing;
  std::vector<std::uint8_t> is_in_line;
};

Guidance::Guidance(Bodies& bodies) : parts_(std::make_unique<Parts>(bodies)) {}
Guidance::~Guidance() = default;

void Guidance::add() {
  parts_->errands.emplace_back();
  parts_->trips.emplace_back();
  parts_->corners.add();
}

void Guidance::remove(std::size_t index) {
  swap_out(parts_->errands, index);
  swap_out(parts_->trips, index);
  parts_->corners.remove(index);
  parts_->planner.remove(index);
  parts_->rallies.note_removal();
}

void Guidance::forget_way(std::size_t index) {
  parts_->trips[index].drop();
  parts_->errands[index].line_start = parts_->bodies.cell[index];
  parts_->corners.release(index);
  Headway& headway = parts_->bodies.headway[index];
  headway.progress = Progress::underway;
  headway.hopeless.reset();
}

void Guidance::save(SavedMotion& saved) const {
  for (std::uint32_t i = 0; i < saved.bodies.size(); ++i) {
    const Errand& errand = parts_->errands[i];
    saved.bodies[i].errand = {errand.goal, errand.line_start, errand.movement, errand.has_trip,
                              errand.is_fresh};
    if (errand.has_trip &&
        (parts_->trips[i].kind != Trip::Kind::none || parts_->trips[i].wait != Trip::Wait::none)) {
      saved.trips.push_back({i, parts_->trips[i]});
    }
    if (parts_->corners.has(i)) {
      saved.corners.push_back({i, parts_->corners.of(i)});
      saved.corners.back().value.field = nullptr;
    }
  }
  saved.wings = parts_->sharing.wings;
  saved.planner = parts_->planner.save();
  saved.rallies = parts_->rallies.save();
}

void Guidance::restore(SavedMotion& saved) {
  for (const SavedBody& body : saved.bodies) {
    add();
    parts_->errands.back() = body.errand;
  }
  for (auto& [index, trip] : saved.trips) parts_->trips[index] = std::move(trip);
  for (const auto& [index, corner] : saved.corners) parts_->corners.restore(index, corner);
  parts_->sharing.wings = std::move(saved.wings);
  parts_->planner.restore(saved.planner);
  for (const Rallies::Saved& rally : saved.rallies) {
    auto [ground, layer] = mover_on(*rally.plan.grid, parts_->bodies.movers, rally.plan.mover);
    parts_->rallies.restore(rally, ground, std::move(layer));
  }
}

// Says whether anything can have changed for it, which calls for a survey.
bool Guidance::Parts::take_intent(std::size_t index, const Motive& motive) {
  if (bodies.hindrance[index].quiet) return corners.has(index);
  const Intent& intent = motive.intent;
  Errand& errand = errands[index];
  if (intent.movement == Movement::idle && errand.movement == Movement::idle && !errand.is_fresh) {
    bodies.hindrance[index].quiet = true;
    return corners.has(index);
  }
  const bool is_other = motive.is_new || intent.movement != errand.movement;
  const bool has_moved = intent.goal != errand.goal;
  errand.is_fresh =
      is_other || (has_moved && intent.movement == Movement::go_to && motive.target == kNobody);
  Progress& progress = bodies.headway[index].progress;
  if (is_other || has_moved) {
    errand.line_start = bodies.cell[index];
    progress = Progress::underway;
  }
  if (errand.is_fresh) {
    traveller(index, motive).drop_trip();
    bodies.headway[index].stuck = false;
  }
  errand.goal = intent.goal;
  errand.movement = intent.movement;
  errand.reads_field = errand.reads_field && intent.movement != Movement::idle;
  errand.means = Means::none;
  errand.wants_search = false;
  const std::array<bool, 6> reasons = {errand.is_fresh,
                                       has_moved,
                                       bodies.is_ready(index),
                                       corners.has(index),
                                       progress != Progress::underway,
                                       intent.movement == Movement::dodge};
  return std::count(reasons.begin(), reasons.end(), true) > 0;
}

void Guidance::Parts::note_hope(const Traveller& traveller) {
  if (!traveller.is_hopeless()) return;
  bodies.headway[traveller.index].progress = Progress::unreachable;
  bodies.headway[traveller.index].hopeless = traveller.motive.intent.goal;
}

void Guidance::Parts::survey(std::size_t index, const Motive& motive) {
  const Movement movement = motive.intent.movement;
  Errand& errand = errands[index];
  if (corners.has(index) && movement != Movement::evade) corners.review(index);

  if (movement == Movement::dodge) {
    Headway& headway = bodies.headway[index];
    headway.progress = headway.in_danger ? Progress::underway : Progress::arrived;
  }
  if (movement == Movement::idle || movement == Movement::dodge) return;

  const bool is_ready = bodies.is_ready(index);
  const bool is_cornered = movement == Movement::evade && corners.has(index);
  Progress& progress = bodies.headway[index].progress;
  // Nobody need have had its field built, so it waits for its next step to learn that it is safe.
  if (movement == Movement::evade && motive.intent.gait->style == Style::smart && !is_ready &&
      !is_cornered)
    return;

  Traveller one = traveller(index, motive);
  if (one.is_there(bodies.cell[index])) {
    progress = Progress::arrived;
    if (is_cornered) corners.release(index);
    return;
  }
  progress = Progress::underway;
  if (is_ready || is_cornered) {
    if (movement == Movement::wander) errand.draw = bodies.random[index].next() >> 48U;
    one.choose_means();
    if (errand.wants_search) is_in_line[index] = 1;
    if (errand.means == Means::flee_field || errand.means == Means::retreat)
      corners.note_flight(one);
    if (movement == Movement::step && one.choices(bodies.cell[index]).empty()) {
      progress = Progress::unreachable;
    }
  }
  if (errand.means != Means::chase_field) note_hope(one);
}

bool Guidance::is_much_the_same(std::size_t index, const Motive& motive) const {
  const Errand& errand = parts_->errands[index];
  const Intent& intent = motive.intent;
  if (motive.is_new || intent.movement != errand.movement) return false;
  return intent.goal == errand.goal ||
         (motive.target != kNobody &&
          parts_->bodies.grid->steps_between(intent.goal, errand.goal) == 1);
}

void Guidance::prepare(std::span<const Motive> motives, ParallelFor& parallel) {
  Parts& parts = *parts_;
  assert(motives.size() == parts.bodies.count());
  parts.sharing.hand_out(motives, parts.errands, parts.corners, parallel);
  parts.is_in_line.assign(motives.size(), 0);
  for_each_picked(
      parallel, motives.size(), [&](std::size_t i) { return parts.take_intent(i, motives[i]); },
      [&](std::size_t i) {
        if (parts.errands[i].movement == Movement::evade) expect(i);
      },
      [&](std::size_t i) { parts.survey(i, motives[i]); });
  const auto traveller_of = [&](std::size_t i) { return parts.traveller(i, motives[i]); };
  parts.planner.run(parts.is_in_line, std::cref(traveller_of));
}

void Guidance::expect(std::size_t index) const {
  const Errand& errand = parts_->errands[index];
  if (!errand.reads_field) return;
  const Cell cell = parts_->bodies.cell[index];
  if (errand.movement == Movement::evade) {
    errand.field->flee.expect(cell);
  } else {
    errand.field->chase.levels().expect(cell);
  }
}

Choices Guidance::choices(std::size_t index, const Motive& motive) const {
  return parts_->traveller(index, motive).choices(parts_->bodies.cell[index]);
}

Course Guidance::course(std::size_t index, const Motive& motive) const {
  Course course;
  course.ends = parts_->traveller(index, motive).follow([&](Cell cell) {
    course.cells[course.size++] = cell;
    return course.size < Course::kMaxCells;
  });
  return course;
}

std::size_t Guidance::trace(std::size_t index, const Motive& motive, std::span<Cell> cells) const {
  std::size_t size = 0;
  parts_->traveller(index, motive).follow([&](Cell cell) {
    cells[size++] = cell;
    return size < cells.size();
  });
  return size;
}

bool Guidance::is_further(std::size_t index, const Motive& motive, Cell cell) const {
  return parts_->traveller(index, motive).is_further(cell);
}

bool Guidance::is_there(std::size_t index, const Motive& motive, Cell cell) const {
  return parts_->traveller(index, motive).is_there(cell);
}

bool Guidance::has_way(std::size_t index) const {
  return parts_->errands[index].means != Means::none;
}

bool Guidance::is_fresh(std::size_t index) const { return parts_->errands[index].is_fresh; }

void Guidance::note_move(std::size_t index, const Motive& motive, Cell from) {
  const Movement movement = motive.intent.movement;
  if (movement == Movement::idle || movement == Movement::dodge) return;
  Bodies& bodies = parts_->bodies;
  const Traveller one = parts_->traveller(index, motive);
  const Cell cell = bodies.cell[index];
  if (one.errand.has_trip)
    one.trip.note_move(one.ground(), from, cell, !bodies.settings.continuous);
  Progress& progress = bodies.headway[index].progress;
  if (one.errand.means == Means::step || one.is_there(cell)) {
    progress = Progress::arrived;
  } else if (progress == Progress::arrived) {
    progress = Progress::underway;
  }
}

// It plans afresh on copies, with one slice of work that no budget pays for.
std::vector<Cell> Guidance::way_ahead(std::size_t index, const Motive& motive,
                                      std::size_t max_cells) const {
  const Bodies& bodies = parts_->bodies;
  const Intent& intent = motive.intent;
  std::vector<Cell> way;
  if (intent.movement == Movement::idle || intent.movement == Movement::dodge || max_cells == 0) {
    return way;
  }
  const Cell cell = bodies.cell[index];
  Errand errand = parts_->errands[index];
  Trip trip = errand.movement == intent.movement ? parts_->trips[index] : Trip();
  if (errand.movement != intent.movement || errand.goal != intent.goal) errand.line_start = cell;

  const bool flees = intent.movement == Movement::evade && intent.gait->style == Style::smart;
  FieldKey key{.count = 0};
  if (flees) key = flee_key(bodies, index, motive);
  if (is_hunting(motive)) key = chase_key(bodies, index, motive);
  const bool keeps_wing = key.is_pack && errand.movement == intent.movement;
  std::deque<Field> fields =
      build_alone(bodies, index, key, keeps_wing ? parts_->sharing.wings : std::span<const Wing>());
  errand.field = fields.empty() ? nullptr : &fields.back();
  if (intent.movement == Movement::go_to)
    errand.field = parts_->rallies.offer_for(index, intent).field;
  errand.reads_field = errand.field != nullptr;
  errand.awaits_field = false;

  Traveller one{bodies, index, motive, errand, trip};
  if (one.is_there(cell)) return way;
  errand.wants_search = false;
  one.choose_means();
  if (errand.wants_search) {
    TripSearch search;
    search.begin({bodies.grid, cell, one.aim()}, one.ground(), nullptr);
    search.run(TripPlanner::kSlice);
    if (search.is_over()) one.take_route(search);
  }
  if (errand.means == Means::roam) return way;
  one.follow([&](Cell next) {
    way.push_back(next);
    return way.size() < max_cells;
  });
  return way;
}

std::uint64_t Guidance::hash_of(std::size_t index) const {
  const Errand& errand = parts_->errands[index];
  Digest digest;
  digest.add(parts_->corners.hash_of(index));
  if (parts_->bodies.hindrance[index].quiet || errand.movement == Movement::idle)
    return digest.value();
  digest.add(static_cast<unsigned>(errand.movement)).add(errand.goal).add(errand.line_start);
  const Trip& trip = parts_->trips[index];
  if (!errand.has_trip) return digest.value();
  digest.add(static_cast<unsigned>(trip.wait));
  if (trip.kind == Trip::Kind::none) return digest.value();
  digest.add(static_cast<unsigned>(trip.kind)).add(trip.goal).add(trip.start).add(trip.revision);
  return digest.add(trip.cells.size())
      .add(trip.cost_per_cell)
      .add((std::uint64_t{trip.patience} * 2) + (trip.is_dated ? 1 : 0))
      .value();
}

std::uint64_t Guidance::hash() const {
  return Hasher().add(parts_->planner.hash()).add(parts_->rallies.hash()).value();
}

std::size_t Guidance::bytes() const {
  std::size_t bytes = parts_->sharing.bytes() + parts_->rallies.bytes() + parts_->planner.bytes();
  for (const Trip& trip : parts_->trips) bytes += trip.cells.capacity() * sizeof(trip.cells[0]);
  return bytes;
}

}  // namespace prowl
