#include "sim/perception/wake_list.h"

#include "sim/state/state_hasher.h"

namespace prowl {

void WakeList::add(EntityKind kind) {
  is_player_.append(kind == EntityKind::player);
  agenda_.add();
  stirred_.append(true);
  has_stirred_ = true;
  for (IndexSet* set :
       {&rests_on_cell_, &has_target_, &sees_target_, &has_threats_, &counts_allies_,
        &rests_on_grid_, &rests_on_world_, &rests_on_arrivals_, &is_watching_})
    set->append();
  has_arrivals_ = true;
  decides_at_.emplace_back();
  targets_.emplace_back();
  awaits_.emplace_back();
  waiting_.add();
}

void WakeList::remove(std::size_t index) {
  stir(awaits_.size() - 1);
  agenda_.remove(index);
  for (IndexSet* set :
       {&is_player_, &stirred_, &rests_on_cell_, &has_target_, &sees_target_, &has_threats_,
        &counts_allies_, &rests_on_grid_, &rests_on_world_, &rests_on_arrivals_, &is_watching_}) {
    set->swap_out(index);
  }
  swap_out(decides_at_, index);
  swap_out(targets_, index);
  swap_out(awaits_, index);
  waiting_.remove(index);
}

void WakeList::renew(std::size_t index) {
  stir(index);
  awaits_[index] = Awaits::nothing;
  waiting_.unlist(index);
}

WakeList::Watch WakeList::watch_for(const Perception& perception,
                                    const std::vector<Faction>& enemies, Awaits awaits) {
  const int range = awaits == Awaits::player ? perception.dormant_beyond : range_of(perception);
  StateHasher hasher;
  if (awaits == Awaits::enemy) hasher.add(enemies);
  return {hasher.add(awaits).add(range).value(), range};
}

void WakeList::add_brain(const Perception& perception, const std::vector<Faction>& enemies) {
  may_count_allies_ |= perception.counts_allies;
  if (perception.dormant_beyond > 0)
    for_players_.insert(watch_for(perception, enemies, Awaits::player));
  if (!perception.needs_target) return;
  for (const Faction faction : enemies) {
    for_factions_[faction].insert(watch_for(perception, enemies, Awaits::enemy));
  }
}

void WakeList::clear_brains() {
  for_players_.clear();
  for_factions_.clear();
}

void WakeList::note_crossing(const Grid& grid, const Entities& entities, std::size_t index,
                             Cell cell, int slack) {
  if (waiting_.empty()) return;
  if (awaits_[index] != Awaits::nothing) {
    waiting_.move(index, cell);
    agenda_.wake(index);
  }
  const auto hunted = for_factions_.find(entities.faction[index]);
  if (hunted == for_factions_.end()) return;
  for (const Watch& watch : hunted->second) {
    waiting_.for_each_near(
        watch.group, box_around(grid.topology(), waiting_.block_around(cell), watch.range + slack),
        [&](std::uint32_t other) { agenda_.wake(other); });
  }
}

void WakeList::wake_dormant(const Perceiver& perceiver) {
  const auto wake_around = [&](std::size_t player) {
    for (const Watch& watch : for_players_) {
      const Rect area = box_around(perceiver.grid.topology(), {perceiver.cells[player]},
                                   watch.range + perceiver.anchor_slack);
      waiting_.for_each_near(watch.group, area, [&](std::uint32_t npc) {
        if (perceiver.are_within(player, npc, watch.range)) agenda_.wake(npc);
      });
    }
  };
  for (std::size_t place = 0; place < is_player_.word_count(); ++place) {
    for_each_bit(place, is_player_.word(place) & perceiver.news.moved.word(place), wake_around);
  }
}

// An input may have changed any faction's count, as by taking a member from it.
void WakeList::wake_counters(const Perceiver& perceiver) {
  std::set<Faction> changed;
  if (!has_stirred_) {
    perceiver.news.moved.for_each([&](std::size_t i) {
      if (!is_player_.has(i)) changed.insert(perceiver.entities.faction[i]);
    });
    if (changed.empty()) return;
  }
  counts_allies_.for_each([&](std::size_t i) {
    if (has_stirred_ || changed.contains(perceiver.entities.faction[i])) agenda_.wake(i);
  });
}

// To look at each one's target costs less than to keep a list of hunters for each target.
std::uint64_t WakeList::find_stirred(const Perceiver& perceiver, std::size_t place) const {
  std::uint64_t found = 0;
  const auto note = [&](std::size_t index, bool is_stirred) {
    found |= std::uint64_t{is_stirred} << (index % IndexSet::kWordBits);
  };
  if (has_stirred_) {
    for_each_bit(place, has_target_.word(place), [&](std::size_t index) {
      note(index, targets_[index] >= targets_.size() || stirred_.has(targets_[index]));
    });
  }
  for_each_bit(place, sees_target_.word(place) & ~found,
               [&](std::size_t index) { note(index, perceiver.news.moved.has(targets_[index])); });
  if (perceiver.is_grid_new) {
    for_each_bit(place, sees_target_.word(place) & ~found, [&](std::size_t index) {
      note(index, perceiver.is_edited_between(index, targets_[index]));
    });
  }
  if (perceiver.has_renumbered) {
    for_each_bit(place, has_threats_.word(place) & ~found,
                 [&](std::size_t index) { note(index, perceiver.has_stale_threats(index)); });
  }
  return found;
}

void WakeList::note_watched(std::size_t index, const Outlook& outlook) {
  rests_on_grid_.set(index, outlook.rests_on_grid);
  rests_on_world_.set(index, outlook.rests_on_world);
  rests_on_arrivals_.set(index, outlook.rests_on_arrivals);
  is_watching_.set(index, outlook.watched[0] != kNobody);
  watched_[index] = outlook.watched;
}

// One that has taken a removed entity's index is woken anyway, so its list need not have moved too.
std::uint64_t WakeList::wake_watchers(const Perceiver& perceiver, std::size_t place) {
  std::uint64_t found = has_world_changed_ ? rests_on_world_.word(place) : 0;
  if (perceiver.is_grid_new) found |= rests_on_grid_.word(place);
  if (has_arrivals_) found |= rests_on_arrivals_.word(place);
  const auto has_changed = [&](std::uint32_t other) {
    return other != kNobody &&
           (other >= watched_.size() || stirred_.has(other) || perceiver.news.moved.has(other));
  };
  for_each_bit(place, is_watching_.word(place) & ~found, [&](std::size_t index) {
    if (std::ranges::any_of(watched_[index], has_changed))
      found |= std::uint64_t{1} << (index % IndexSet::kWordBits);
  });
  for_each_bit(place, found, [&](std::size_t index) { decides_at_[index] = 0; });
  return found;
}

void WakeList::open(const Perceiver& perceiver, ParallelFor& parallel) {
  const BodyNews& news = perceiver.news;
  batches_.resize(batches_in(awaits_.size()));
  if (!for_players_.empty()) wake_dormant(perceiver);
  if (may_watch_) watched_.resize(awaits_.size());
  if (may_count_allies_) wake_counters(perceiver);
  agenda_.open(perceiver.tick, parallel, [&](std::size_t place) {
    const std::uint64_t minds_moves = rests_on_cell_.word(place) | has_target_.word(place);
    std::uint64_t own = news.told.word(place) | (news.moved.word(place) & minds_moves);
    if (may_watch_) own |= wake_watchers(perceiver, place);
    const bool minds_others = (has_target_.word(place) | has_threats_.word(place)) != 0;
    return minds_others ? own | find_stirred(perceiver, place) : own;
  });
  if (std::exchange(has_stirred_, false)) stirred_.clear();
  has_world_changed_ = has_arrivals_ = false;
}

void WakeList::rest(const Entities& entities, std::size_t index, const Sensed& sensed) {
  const TargetMemory& target_memory = entities.target_memory[index];
  agenda_.set_alarm(index, std::min(sensed.again_at, decides_at_[index]));
  has_target_.set(index, target_memory.has_target);
  sees_target_.set(index, target_memory.sees_target);
  has_threats_.set(index, entities.move_request[index].has_threats());
  if (may_count_allies_) counts_allies_.set(index, sensed.counts_allies);
  targets_[index] = target_memory.index;
  if (std::exchange(awaits_[index], sensed.awaits) != sensed.awaits)
    batches_[batch_of(index)].changed.push_back(index);
}

void WakeList::close(const Entities& entities, std::span<const Cell> cells) {
  for (const std::size_t batch : agenda_.busy_batches()) {
    for (const std::uint32_t i : batches_[batch].changed) {
      if (awaits_[i] == Awaits::nothing) {
        waiting_.unlist(i);
      } else {
        waiting_.list(i, watch_for(entities.perception(i), entities.enemies(i), awaits_[i]).group,
                      cells[i]);
      }
    }
    batches_[batch].changed.clear();
  }
}

}  // namespace prowl
