#include "sim/navigation/path_scheduler.h"

namespace prowl {

std::pair<MoverGrid, std::shared_ptr<const Layer>> mover_on(const Grid& grid, const Mover& mover,
                                                            bool has_layer) {
  const MoverGrid ground = *MoverGrid::create(grid, mover);
  if (ground.is_on_foot() || !has_layer) return {ground, nullptr};
  auto layer = std::make_shared<const Layer>(LayerBuilder(ground).finish(ground));
  return {ground.with(*layer), layer};
}

void PathScheduler::deliver(PathFollower& follower, SlicedSearch& search) {
  if (follower.take_route(search)) {
    MoveStatus& move_status = bodies_.move_status[follower.index];
    move_status.progress = Progress::unreachable;
    move_status.hopeless = follower.request.intent.goal;
  }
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

  if (spare_ == nullptr) spare_ = std::make_unique<SlicedSearch>();
  SlicedSearch& search = *spare_;
  search.begin({bodies_.grid, bodies_.cell[index], follower.aim_of_route(),
                bodies_.movers.layer(mover) != nullptr},
               bodies_.ground(index), bodies_.movers.layer(mover));
  credit_ -= search.run(kSlice);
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
    if (follower.move_goal.crowd > 0) {
      credit_ -= flow_fields_.consider(entry.index, follower.request.intent, entry.search->work(),
                                       follower.move_goal.crowd);
    }
    if (entry.search->is_over()) deliver(follower, *entry.search);
  }
  std::erase_if(long_, [](const LongSearch& entry) { return entry.search->is_over(); });
}

// The last slice of a tick may overdraw the budget, and later ticks pay for it.
void PathScheduler::run(std::span<const std::uint32_t> line, const PathFollowerOf& follower_of) {
  std::erase_if(long_,
                [&](const LongSearch& entry) { return !follower_of(entry.index).is_searching(); });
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
  for (const auto& [index, search] : long_)
    saved.searches.push_back({index, search->question(), search->expansions()});
  return saved;
}

void PathScheduler::restore(const Saved& saved) {
  credit_ = saved.credit;
  cursor_ = saved.cursor;
  for (const auto& [index, question, expansions] : saved.searches) {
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
