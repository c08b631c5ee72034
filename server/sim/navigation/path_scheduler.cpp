#include "sim/navigation/path_scheduler.h"

namespace prowl {
namespace {

bool is_reroute(const SlicedSearch& search) { return !search.question().obstacles.empty(); }

}  // namespace

std::pair<MoverGrid, std::shared_ptr<const Layer>> mover_on(const Grid& grid, const Mover& mover,
                                                            bool has_layer) {
  const MoverGrid ground = *MoverGrid::create(grid, mover);
  if (ground.is_on_foot() || !has_layer) return {ground, nullptr};
  auto layer = std::make_shared<const Layer>(LayerBuilder(ground).finish(ground));
  return {ground.with(*layer), layer};
}

void PathScheduler::deliver(PathFollower& follower, SlicedSearch& search) {
  if (!is_reroute(search)) {
    if (follower.take_route(search)) note_no_way(bodies_, follower);
  } else if (!follower.take_reroute(search)) {
    without_way_round_.push_back(follower.index);
  }
}

SlicedSearch& PathScheduler::begin(const PathFollower& follower, SlicedSearch::Question question) {
  if (spare_ == nullptr) spare_ = std::make_unique<SlicedSearch>();
  spare_->begin(std::move(question), follower.ground(),
                bodies_.movers.layer(bodies_.mover[follower.index]));
  credit_ -= spare_->run(kSlice);
  return *spare_;
}

// It may overdraw the budget a little, or those in line would leave it nothing in a busy world.
Reroute PathScheduler::reroute(PathFollower& follower, std::vector<Rect> obstacles) {
  const auto index = static_cast<std::uint32_t>(follower.index);
  if (std::ranges::count(long_, index, &LongSearch::index) > 0) return Reroute::under_way;
  if (std::ranges::count(without_way_round_, index) > 0) return Reroute::none;
  if (credit_ <= -std::min(kSlice, static_cast<std::int64_t>(bodies_.settings.path_budget)) ||
      bodies_.movers.is_awaited(bodies_.mover[index])) {
    return Reroute::put_off;
  }
  SlicedSearch::Question question = follower.question();
  question.aim = follower.aim();
  question.or_nearest = false;
  question.obstacles = std::move(obstacles);
  SlicedSearch& search = begin(follower, std::move(question));
  Reroute outcome = Reroute::put_off;
  if (search.is_over()) {
    outcome = follower.take_reroute(search) ? Reroute::found : Reroute::none;
  } else if (2 * long_.size() < kMaxLongSearches) {
    long_.push_back({index, std::move(spare_)});
    return Reroute::under_way;
  }
  search.end();
  return outcome;
}

void PathScheduler::serve(PathFollower& follower) {
  const std::size_t index = follower.index;
  const Movers::Id mover = bodies_.mover[index];
  const bool has_room = long_.size() < kMaxLongSearches;
  PathCorridor& corridor = *follower.corridor;
  if (bodies_.movers.is_awaited(mover) || corridor.wait == PathCorridor::Wait::searching ||
      (corridor.wait == PathCorridor::Wait::queued && !has_room))
    return;
  const bool is_in_crowd = follower.move_goal.crowd > 0;
  if (is_in_crowd && flow_fields_.offer_for(index, follower.request.intent).is_coming) return;

  SlicedSearch& search = begin(follower, follower.question());
  cursor_ = index + 1;
  if (is_in_crowd)
    credit_ -= flow_fields_.consider(index, follower.request.intent, search.work(),
                                     follower.move_goal.crowd);
  if (search.is_over()) {
    deliver(follower, search);
  } else {
    corridor.wait = has_room ? PathCorridor::Wait::searching : PathCorridor::Wait::queued;
    follower.take_corridor_or_else();
    if (has_room) return long_.push_back({static_cast<std::uint32_t>(index), std::move(spare_)});
  }
  search.end();
}

void PathScheduler::go_on(const PathFollowerOf& follower_of) {
  auto sharers = std::ssize(long_);
  if (credit_ > 0 && !flow_fields_.empty())
    credit_ -= flow_fields_.spread(sharers > 0 ? (credit_ + 1) / 2 : credit_);
  for (LongSearch& entry : long_) {
    if (credit_ <= 0) break;
    credit_ -= entry.search->run((credit_ + sharers - 1) / sharers);
    --sharers;
    PathFollower follower = follower_of(entry.index);
    if (follower.move_goal.crowd > 0 && !is_reroute(*entry.search)) {
      credit_ -= flow_fields_.consider(entry.index, follower.request.intent, entry.search->work(),
                                       follower.move_goal.crowd);
    }
    if (!entry.search->is_over()) continue;
    bodies_.agenda.join(entry.index);
    deliver(follower, *entry.search);
  }
  std::erase_if(long_, [](const LongSearch& entry) { return entry.search->is_over(); });
}

// The last slice of a tick may overdraw the budget, and later ticks pay for it.
void PathScheduler::run(std::span<const std::uint32_t> line, const PathFollowerOf& follower_of) {
  without_way_round_.clear();
  // A way round bodies is wanted for as long as its body stays where it was held up.
  std::erase_if(long_, [&](const LongSearch& entry) {
    const PathFollower follower = follower_of(entry.index);
    if (!is_reroute(*entry.search)) return !follower.is_searching();
    const Movement movement = follower.request.intent.movement;
    return follower.move_goal.is_fresh || follower.is_searching() ||
           (movement != Movement::go_to && !is_pursuing(follower.request)) ||
           bodies_.grid->steps_between(entry.search->question().start, follower.here().anchor) > 1;
  });
  credit_ =
      std::min<std::int64_t>(credit_, 0) + static_cast<std::int64_t>(bodies_.settings.path_budget);
  const bool has_long_work = !long_.empty() || flow_fields_.is_spreading();
  const std::int64_t kept = has_long_work && credit_ > 0
                                ? (credit_ + static_cast<std::int64_t>(bodies_.tick % 2)) / 2
                                : 0;
  const std::size_t first = std::ranges::lower_bound(line, cursor_) - line.begin();
  for (std::size_t k = 0; k < line.size() && credit_ > kept; ++k) {
    PathFollower follower = follower_of(line[(first + k) % line.size()]);
    serve(follower);
  }
  go_on(follower_of);
}

void PathScheduler::cancel(std::size_t index) {
  std::erase_if(long_, [&](const LongSearch& entry) { return entry.index == index; });
}

void PathScheduler::remove(std::size_t index) {
  cancel(index);
  for (LongSearch& entry : long_) {
    if (entry.index == bodies_.count()) entry.index = index;
  }
}

PathScheduler::Saved PathScheduler::save() const {
  Saved saved{credit_, cursor_};
  for (const auto& [index, search] : long_) {
    const auto place = static_cast<std::uint32_t>(saved.searches.size());
    const SlicedSearch::Question& question = search->question();
    saved.searches.push_back({index, question, search->expansions()});
    for (const Rect& area : question.goal_areas) saved.areas.push_back({place, false, area});
    for (const Rect& area : question.obstacles) saved.areas.push_back({place, true, area});
  }
  return saved;
}

void PathScheduler::restore(const Saved& saved) {
  credit_ = saved.credit;
  cursor_ = saved.cursor;
  for (auto [index, question, expansions] : saved.searches) {
    question.goal_areas.clear();
    question.obstacles.clear();
    for (const auto& [place, is_obstacle, area] : saved.areas) {
      if (place == long_.size())
        (is_obstacle ? question.obstacles : question.goal_areas).push_back(area);
    }
    auto [ground, layer] =
        mover_on(*question.grid, bodies_.movers.mover(bodies_.mover[index]), question.has_layer);
    SlicedSearch& search =
        *long_.emplace_back(LongSearch{index, std::make_unique<SlicedSearch>()}).search;
    search.begin(question, ground, std::move(layer));
    search.catch_up(expansions);
  }
}

std::size_t PathScheduler::bytes() const {
  std::size_t bytes = spare_ != nullptr ? spare_->bytes() : 0;
  for (const auto& [index, search] : long_) {
    bytes += search->bytes() + bodies_.movers.bytes_of_earlier(
                                   *search->question().grid, bodies_.mover[index], search->layer());
  }
  return bytes;
}

}  // namespace prowl
