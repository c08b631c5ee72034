#include "sim/crowds/joint_step.h"

#include <algorithm>
#include <array>
#include <bit>

namespace prowl {

void JointStep::hold(std::size_t member, bool holds) {
  for (const Site cell : problem_.cells(member, anchors_[member]))
    holders_[cell] = (holders_[cell] & ~bit_of(member)) | (holds ? bit_of(member) : 0);
}

void JointStep::move(std::size_t member, Site to) {
  hold(member, false);
  anchors_[member] = problem_.after(member, to);
  hold(member, true);
  moves_.push_back({static_cast<std::uint8_t>(member), to});
}

// How many of its cells there would leave no room for those who are clearing them.
int JointStep::crowding(std::size_t member, Site anchor) const {
  return static_cast<int>(std::ranges::count_if(problem_.cells(member, anchor), [&](Site cell) {
    return wanted_[cell] > 0 &&
           wanted_[cell] + std::popcount(holders_[cell] & ~bit_of(member)) >= problem_.stacking;
  }));
}

// Pushes the others off the cells at an anchor, and says whether there is then room.
bool JointStep::clear(std::size_t member, Site anchor) {
  const std::span cells = problem_.cells(member, anchor);
  const auto count = [&](Members some) { return std::popcount(some & ~bit_of(member)); };
  const auto is_full = [&](Site cell) { return count(holders_[cell]) >= problem_.stacking; };
  if (std::ranges::any_of(cells, [&](Site cell) {
        return count(holders_[cell] & decided_) >= problem_.stacking;
      })) {
    return false;
  }
  for (const Site cell : cells) ++wanted_[cell];
  for (const Site cell : cells) {
    while (is_full(cell) && (holders_[cell] & ~decided_) != 0)
      take_turn(std::countr_zero(holders_[cell] & ~decided_), true);
    if (is_full(cell)) break;
  }
  for (const Site cell : cells) --wanted_[cell];
  return std::ranges::none_of(cells, is_full);
}

// A large one that is pushed may need several steps to get clear, so any that helps will do.
bool JointStep::take_turn(std::size_t member, bool is_pushed) {
  constexpr std::size_t kMaxOptions = 16;
  decided_ |= bit_of(member);
  const Site from = anchors_[member];
  std::array<std::pair<std::uint32_t, Site>, kMaxOptions> all;
  std::size_t count = 0;
  const auto offer = [&](Site to) {
    const int left = problem_.steps_left(member, to);
    if (count == kMaxOptions || left == JointProblem::kNoWay ||
        (forced_[member] != JointProblem::kGone && forced_[member] != to)) {
      return;
    }
    const std::uint32_t held = (holders_[to] & ~bit_of(member)) != 0 ? 1 : 0;
    all[count++] = {(left << 10U) | (to == from ? 0 : 256 + (held * 64) + random_.below(256)), to};
  };
  if (!is_pushed) offer(from);
  for (const Site to : problem_.moves(member, from)) offer(to);
  const std::span options(all.data(), count);
  std::ranges::sort(options);
  work_ += 1 + std::ssize(problem_.cells(member, from));

  const std::optional<std::size_t> pulled =
      count > 1 ? one_to_pull(member, all[0].second) : std::nullopt;
  if (pulled) std::ranges::reverse(options);
  const int crowded = is_pushed ? crowding(member, from) : 1;
  for (const auto& [score, to] : options) {
    if (to == from) return true;
    if (crowding(member, to) >= crowded || !clear(member, to)) continue;
    move(member, to);
    if (pulled && to == all[0].second && (decided_ & bit_of(*pulled)) == 0 &&
        forced_[*pulled] == JointProblem::kGone && wanted_[from] == 0 && holders_[from] == 0 &&
        std::ranges::count(problem_.moves(*pulled, anchors_[*pulled]), from) > 0 &&
        problem_.steps_left(*pulled, from) != JointProblem::kNoWay) {
      decided_ |= bit_of(*pulled);
      move(*pulled, from);
    }
    return true;
  }
  return false;
}

std::optional<std::size_t> JointStep::lone_holder(Site site) const {
  if (!std::has_single_bit(holders_[site])) return std::nullopt;
  const std::size_t member = std::countr_zero(holders_[site]);
  return problem_.cells(member, anchors_[member]).size() == 1 ? std::optional(member)
                                                              : std::nullopt;
}

// A dead end of one cell is no way on, if somebody is at home in it.
std::optional<Site> JointStep::only_way_on(std::size_t member, Site from, Site at,
                                           int& ways) const {
  std::optional<Site> way;
  ways = 0;
  for (const Site next : problem_.moves(member, at)) {
    const std::optional<std::size_t> holder = lone_holder(next);
    if (next == from || (holder && problem_.moves(member, next).size() == 1 &&
                         problem_.steps_left(*holder, next) == 0)) {
      continue;
    }
    ++ways;
    way = next;
  }
  return ways == 1 ? way : std::nullopt;
}

// Whether to push `other` on from `at` would bring it to no junction, and leave it wanting back.
bool JointStep::must_pass(std::size_t pusher, std::size_t other, Site from, Site at) const {
  const auto gains = [&](std::size_t member, Site before, Site after) {
    return problem_.steps_left(member, after) < problem_.steps_left(member, before);
  };
  while (gains(pusher, from, at)) {
    int ways = 0;
    const std::optional<Site> next = only_way_on(pusher, from, at, ways);
    if (ways > 1) return false;
    if (!next) break;
    from = std::exchange(at, *next);
  }
  return gains(other, at, from) &&
         (problem_.steps_left(pusher, from) == 0 || gains(pusher, from, at));
}

bool JointStep::has_junction(std::size_t member, Site from, Site at) const {
  for (std::size_t steps = 0; steps < problem_.sites; ++steps) {
    int ways = 0;
    const std::optional<Site> next = only_way_on(member, from, at, ways);
    if (!next) return ways > 1;
    from = std::exchange(at, *next);
  }
  return false;
}

// That is the one ahead, or else one behind who would have to pass it in the corridor ahead.
std::optional<std::size_t> JointStep::one_to_pull(std::size_t member, Site best) const {
  const Site from = anchors_[member];
  if (best == from || lone_holder(from) != member) return std::nullopt;
  std::optional<std::size_t> other = lone_holder(best);
  if (!other || (decided_ & bit_of(*other)) != 0 || !must_pass(member, *other, from, best)) {
    other = std::nullopt;
    for (const Site beside : problem_.moves(member, from)) {
      const std::optional<std::size_t> behind = beside == best ? std::nullopt : lone_holder(beside);
      if (behind && must_pass(*behind, member, from, best)) other = behind;
    }
  }
  return other && has_junction(member, best, from) ? other : std::nullopt;
}

bool JointStep::run(std::span<const Site> from, std::span<const std::uint8_t> order,
                    std::span<const Site> forced) {
  for (std::size_t member = 0; member < anchors_.size(); ++member) hold(member, false);
  anchors_.assign(from.begin(), from.end());
  for (std::size_t member = 0; member < anchors_.size(); ++member) hold(member, true);
  forced_.assign(from.size(), JointProblem::kGone);
  for (std::size_t k = 0; k < forced.size(); ++k) forced_[order[k]] = forced[k];
  moves_.clear();
  decided_ = 0;
  ++work_;
  for (std::size_t k = 0; k < order.size(); ++k) {
    const std::size_t member = order[k];
    if ((decided_ & bit_of(member)) == 0) take_turn(member, false);
    if (k < forced.size() && anchors_[member] != problem_.after(member, forced[k])) return false;
  }
  return true;
}

}  // namespace prowl
