#include "sim/navigation/trip_planner.h"

#include <cstring>

namespace prowl {

std::pair<MoverGrid, std::shared_ptr<const Layer>> mover_on(const Grid& grid, const Movers& movers,
                                                            Movers::Id id) {
  const MoverGrid ground = *MoverGrid::create(grid, movers.mover(id));
  if (ground.is_on_foot() || movers.schedule(id).due == Movers::Schedule::kNever)
    return {ground, nullptr};
  auto layer = std::make_shared<const Layer>(LayerBuilder(ground).finish(ground));
  return {ground.with(*layer), layer};
}

void TripPlanner::deliver(Traveller& traveller, TripSearch& search) {
  if (traveller.take_route(search)) {
    Headway& headway = bodies_.headway[traveller.index];
    headway.progress = Progress::unreachable;
    headway.hopeless = traveller.motive.intent.goal;
  }
}

void TripPlanner::serve(Traveller& traveller) {
  const std::size_t index = traveller.index;
  const Movers::Id mover = bodies_.mover[index];
  const bool has_room = long_.size() < kMaxLongSearches;
  Trip& trip = traveller.trip;
  if (bodies_.movers.is_awaited(mover) || trip.wait == Trip::Wait::searching ||
      (trip.wait == Trip::Wait::queued && !has_room))
    return;
  const bool is_in_crowd = traveller.errand.crowd > 0;
  if (is_in_crowd && rallies_.offer_for(index, traveller.motive.intent).is_coming) return;

  if (spare_ == nullptr) spare_ = std::make_unique<TripSearch>();
  TripSearch& search = *spare_;
  search.begin({bodies_.grid, bodies_.cell[index], traveller.aim()}, bodies_.ground(index),
               bodies_.movers.layer(mover));
  credit_ -= search.run(kSlice);
  cursor_ = index + 1;
  if (is_in_crowd)
    credit_ -=
        rallies_.consider(index, traveller.motive.intent, search.work(), traveller.errand.crowd);
  if (search.is_over()) {
    deliver(traveller, search);
  } else {
    trip.wait = has_room ? Trip::Wait::searching : Trip::Wait::queued;
    traveller.take_trip_or_else();
    if (has_room) return long_.push_back({static_cast<std::uint32_t>(index), std::move(spare_)});
  }
  search.end();
}

void TripPlanner::go_on(const TravellerOf& traveller_of) {
  auto sharers = std::ssize(long_);
  if (credit_ > 0 && !rallies_.empty())
    credit_ -= rallies_.spread(sharers > 0 ? (credit_ + 1) / 2 : credit_);
  for (LongSearch& entry : long_) {
    if (credit_ <= 0) break;
    credit_ -= entry.search->run((credit_ + sharers - 1) / sharers);
    --sharers;
    Traveller traveller = traveller_of(entry.index);
    if (traveller.errand.crowd > 0) {
      credit_ -= rallies_.consider(entry.index, traveller.motive.intent, entry.search->work(),
                                   traveller.errand.crowd);
    }
    if (entry.search->is_over()) deliver(traveller, *entry.search);
  }
  std::erase_if(long_, [](const LongSearch& entry) { return entry.search->is_over(); });
}

// The last slice of a tick may overdraw the budget, and later ticks pay for it.
void TripPlanner::run(std::span<const std::uint8_t> is_in_line, const TravellerOf& traveller_of) {
  std::erase_if(long_, [&](const LongSearch& entry) {
    return traveller_of(entry.index).trip.wait != Trip::Wait::searching;
  });
  credit_ =
      std::min<std::int64_t>(credit_, 0) + static_cast<std::int64_t>(bodies_.settings.path_budget);
  const bool has_long_work = !long_.empty() || rallies_.is_spreading();
  const std::int64_t kept = has_long_work && credit_ > 0
                                ? (credit_ + static_cast<std::int64_t>(bodies_.tick % 2)) / 2
                                : 0;
  const auto serve_all = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end && credit_ > kept; ++i) {
      const void* const next = std::memchr(&is_in_line[i], 1, end - i);
      if (next == nullptr) return;
      i = static_cast<const std::uint8_t*>(next) - is_in_line.data();
      Traveller traveller = traveller_of(i);
      serve(traveller);
    }
  };
  const std::size_t first = std::min(cursor_, is_in_line.size());
  serve_all(first, is_in_line.size());
  serve_all(0, first);
  go_on(traveller_of);
}

void TripPlanner::remove(std::size_t index) {
  std::erase_if(long_, [&](const LongSearch& entry) { return entry.index == index; });
  for (LongSearch& entry : long_) {
    if (entry.index == bodies_.count()) entry.index = index;
  }
}

TripPlanner::Saved TripPlanner::save() const {
  Saved saved{credit_, cursor_};
  for (const auto& [index, search] : long_)
    saved.searches.push_back({index, search->question(), search->expansions()});
  return saved;
}

void TripPlanner::restore(const Saved& saved) {
  credit_ = saved.credit;
  cursor_ = saved.cursor;
  for (const auto& [index, question, expansions] : saved.searches) {
    auto [ground, layer] = mover_on(*question.grid, bodies_.movers, bodies_.mover[index]);
    TripSearch& search =
        *long_.emplace_back(LongSearch{index, std::make_unique<TripSearch>()}).search;
    search.begin(question, ground, std::move(layer));
    search.catch_up(expansions);
  }
}

std::uint64_t TripPlanner::hash() const {
  Digest digest;
  digest.add(static_cast<std::uint64_t>(credit_)).add(cursor_);
  for (const auto& [index, search] : long_) digest.add(index).add(search->expansions());
  return digest.value();
}

std::size_t TripPlanner::bytes() const {
  std::size_t bytes = spare_ != nullptr ? spare_->bytes() : 0;
  for (const LongSearch& entry : long_) bytes += entry.search->bytes();
  return bytes;
}

}  // namespace prowl
