// Members go to their goals one at a time, the deepest first, and are then left alone.
//
// To the one who goes, the others are all alike, and those on one side of it can stand anywhere on
// that side. So its search need only know how many are ahead of it, and stays small.
#include <algorithm>
#include <queue>
#include <set>
#include <tuple>

#include "sim/crowds/cut_sites.h"
#include "sim/crowds/joint_search.h"

namespace prowl {
namespace {

constexpr Site kNowhere = JointProblem::kGone;

/// One member's way to its goal.
struct Errand {
  std::size_t member = 0;
  /// If others have yet to reach their goals, one of those. Everybody must end on its side.
  Site open_side = kNowhere;
};

struct Stride {
  Site from = 0;
  Site to = 0;
  int ahead = 0;  ///< How many others are on the side of `from` that has `to`.
};

class OneByOne {
 public:
  OneByOne(const JointProblem& problem, std::int64_t& work)
      : problem_(problem), work_(work), moves_(problem.sites), holders_(problem.sites) {
    const std::vector<std::vector<Site>>& all = problem.shapes.front().moves;
    for (std::size_t from = 0; from < all.size(); ++from) {
      for (const Site to : all[from]) {
        if (std::ranges::count(all[to], from) > 0 && std::ranges::count(moves_[from], to) == 0)
          moves_[from].push_back(to);
      }
    }
    for (const JointProblem::Member& member : problem.members) {
      holders_[member.start] = anchors_.size();
      anchors_.push_back(member.start);
    }
  }

  std::optional<std::vector<JointMove>> run() {
    if (!assign_goals()) return std::nullopt;
    for (std::size_t member = 0; member < goals_.size();) {
      if (goals_[member] == kNowhere) {
        ++member;
        continue;
      }
      const CutSites cuts(moves_, anchors_[member]);
      work_ -= cuts.size();
      const std::optional<Errand> errand = next_errand(cuts);
      if (!errand || !carry_out(*errand, cuts)) return std::nullopt;
    }
    return std::move(plan_);
  }

 private:
  bool assign_goals() {
    std::vector<Site> taken;
    for (const JointProblem::Member& member : problem_.members) {
      const auto is_on_way = [](int left) { return left != 0 && left != JointProblem::kNoWay; };
      const auto will_do = [&](Site site) {
        return member.steps_left[site] == 0 &&
               (member.leaves || std::ranges::count(taken, site) == 0);
      };
      Site& goal = goals_.emplace_back(kNowhere);
      if (std::ranges::none_of(member.steps_left, is_on_way)) continue;
      goal = member.start;
      for (Site site = 0; !will_do(goal); goal = site++) {
        if (site == member.steps_left.size()) return false;
      }
      if (!member.leaves) taken.push_back(goal);
    }
    return true;
  }

  // One who leaves, or else the one whose goal takes least room from the rest, and parts none of
  // their goals.
  std::optional<Errand> next_errand(const CutSites& cuts) const {
    std::vector<std::size_t> waiting;
    for (std::size_t member = 0; member < goals_.size(); ++member) {
      if (goals_[member] == kNowhere || !cuts.has(anchors_[member])) continue;
      if (!cuts.has(goals_[member])) return std::nullopt;
      waiting.push_back(member);
    }
    std::optional<Errand> best;
    int most_room = 0;
    for (const std::size_t member : waiting) {
      if (problem_.members[member].leaves || waiting.size() == 1) return Errand{member};
      const Site open_side = goals_[waiting[member == waiting.front() ? 1 : 0]];
      const CutSites::Part part = cuts.part_with(open_side, goals_[member]);
      const auto is_cut_off = [&](std::size_t other) {
        return other != member && cuts.part_with(goals_[other], goals_[member]) != part;
      };
      if (part.size <= most_room || std::ranges::any_of(waiting, is_cut_off)) continue;
      most_room = part.size;
      best = Errand{member, open_side};
    }
    return best;
  }

  /// How many are in the part that has `site`, but for the member who goes.
  int count_with(Site site, Site cut, std::size_t goer, const CutSites& cuts) const {
    const CutSites::Part part = cuts.part_with(site, cut);
    return static_cast<int>(std::ranges::count_if(anchors_, [&](Site other) {
      return other != kNowhere && other != cut && other != anchors_[goer] && cuts.has(other) &&
             cuts.part_with(other, cut) == part;
    }));
  }

  /// The least and the most of all the others that can be toward `site` after a stride.
  static std::pair<int, int> choices_after(Stride stride, Site site, int others,
                                           const CutSites& cuts) {
    const int room = cuts.part_with(stride.to, stride.from).size - 1;
    const CutSites::Part part = cuts.part_with(site, stride.to);
    const bool is_behind = part == cuts.part_with(stride.from, stride.to);
    const int shared = is_behind ? part.size - (cuts.size() - room - 1) : part.size;
    const int fixed = is_behind ? others - stride.ahead : 0;
    return {fixed + std::max(0, stride.ahead - (room - shared)),
            fixed + std::min(stride.ahead, shared)};
  }

  std::optional<std::vector<Stride>> find_way(const Errand& errand, int others,
                                              const CutSites& cuts) {
    struct Node {
      Stride stride;
      std::size_t parent = 0;
      int steps = 0;
    };
    const auto [member, open_side] = errand;
    const Site start = anchors_[member];
    if (start == goals_[member] &&
        (open_side == kNowhere || count_with(open_side, start, member, cuts) == others)) {
      return std::vector<Stride>();
    }
    std::vector<Node> nodes(1);
    std::set<std::tuple<Site, Site, int>> seen;
    std::priority_queue<std::pair<int, std::size_t>, std::vector<std::pair<int, std::size_t>>,
                        std::greater<>>
        open;
    const auto offer = [&](Stride stride, std::size_t parent) {
      --work_;
      if (stride.ahead >= cuts.part_with(stride.to, stride.from).size ||
          !seen.emplace(stride.from, stride.to, stride.ahead).second) {
        return;
      }
      const int steps = nodes[parent].steps + 1;
      open.emplace(steps + (2 * problem_.steps_left(member, stride.to)), nodes.size());
      nodes.push_back({stride, parent, steps});
    };
    for (const Site to : moves_[start]) offer({start, to, count_with(to, start, member, cuts)}, 0);
    while (!open.empty() && work_ > 0) {
      std::size_t last = open.top().second;
      open.pop();
      const Stride stride = nodes[last].stride;
      if (stride.to == goals_[member] &&
          (open_side == kNowhere ||
           choices_after(stride, open_side, others, cuts).second == others)) {
        std::vector<Stride> way;
        for (; last != 0; last = nodes[last].parent) way.push_back(nodes[last].stride);
        std::ranges::reverse(way);
        return way;
      }
      for (const Site next : moves_[stride.to]) {
        const auto [least, most] = choices_after(stride, next, others, cuts);
        for (int ahead = least; ahead <= most; ++ahead) offer({stride.to, next, ahead}, last);
      }
    }
    return std::nullopt;
  }

  void move(std::size_t member, Site to) {
    holders_[anchors_[member]].reset();
    anchors_[member] = problem_.after(member, to);
    plan_.push_back({static_cast<std::uint8_t>(member), to});
    if (anchors_[member] != kNowhere) {
      holders_[to] = member;
    } else {
      goals_[member] = kNowhere;
      has_one_left_ = true;
    }
  }

  /// Empties one site that `is_source` and fills one that `is_end`, by the shortest way that does
  /// not pass `barred`. Those on that way all move up.
  template <class IsSource, class IsEnd>
  void shift(Site barred, IsSource is_source, IsEnd is_end) {
    std::vector<Site> came_from(problem_.sites, kNowhere);
    std::vector<Site> found;
    for (const Site site : anchors_) {
      if (site != kNowhere && site != barred && is_source(site))
        found.push_back(came_from[site] = site);
    }
    std::size_t next = 0;
    for (; holders_[found[next]] || !is_end(found[next]); ++next) {
      for (const Site to : moves_[found[next]]) {
        if (to == barred || came_from[to] != kNowhere) continue;
        came_from[to] = found[next];
        found.push_back(to);
      }
    }
    work_ -= 1 + (std::ssize(found) / 4);
    std::vector<Site> free;
    for (Site site = found[next]; free.empty() || free.back() != site; site = came_from[site]) {
      if (const std::optional<std::size_t> member = holders_[site]) {
        for (; !free.empty() && anchors_[*member] != kNowhere; free.pop_back())
          move(*member, free.back());
        if (has_one_left_) return;
      }
      free.push_back(site);
    }
  }

  /// Clears the end of a stride, and leaves `wanted` of the others on the side of it that has
  /// `site`.
  void make_way(std::size_t goer, Stride stride, Site site, int wanted, const CutSites& cuts) {
    const CutSites::Part ahead = cuts.part_with(stride.to, stride.from);
    const auto is_in_part = [&](Site other) {
      return cuts.part_with(other, stride.to) == cuts.part_with(site, stride.to);
    };
    while (!has_one_left_) {
      const int count = site == kNowhere ? wanted : count_with(site, stride.to, goer, cuts);
      const bool is_held = holders_[stride.to].has_value();
      if (!is_held && count == wanted) return;
      const auto is_source = [&](Site other) {
        if (is_held) return other == stride.to;
        return cuts.has(other) && cuts.part_with(other, stride.from) == ahead &&
               is_in_part(other) == (count > wanted);
      };
      shift(stride.from, is_source, [&](Site other) {
        return other != stride.to && (site == kNowhere || is_in_part(other) == (count < wanted));
      });
    }
  }

  // If somebody leaves on the way, its counts no longer hold, and it stops to be planned afresh.
  bool carry_out(const Errand& errand, const CutSites& cuts) {
    const auto is_here = [&](Site site) { return site != kNowhere && cuts.has(site); };
    const int others = static_cast<int>(std::ranges::count_if(anchors_, is_here)) - 1;
    const std::optional<std::vector<Stride>> way = find_way(errand, others, cuts);
    if (!way) return false;
    has_one_left_ = false;
    for (auto stride = way->begin(); stride != way->end(); ++stride) {
      const Stride next =
          stride + 1 == way->end() ? Stride{.to = errand.open_side, .ahead = others} : stride[1];
      make_way(errand.member, *stride, next.to, next.ahead, cuts);
      if (!has_one_left_) move(errand.member, stride->to);
      if (has_one_left_) return true;
    }
    const Site goal = std::exchange(goals_[errand.member], kNowhere);
    for (const Site beside : std::exchange(moves_[goal], {})) std::erase(moves_[beside], goal);
    return true;
  }

  const JointProblem& problem_;
  std::int64_t& work_;
  CutSites::Moves moves_;  // those that go both ways, and not by a member that is done
  std::vector<std::optional<std::size_t>> holders_;  // by site
  std::vector<Site> anchors_;
  std::vector<Site> goals_;  // `kNowhere` once it is done, or if any site will do
  std::vector<JointMove> plan_;
  bool has_one_left_ = false;
};

}  // namespace

std::optional<std::vector<JointMove>> search_one_by_one(const JointProblem& problem,
                                                        std::int64_t& work) {
  const bool are_alike = problem.stacking == 1 && problem.shapes.size() == 1 &&
                         problem.cells(0, problem.members.front().start).size() == 1;
  std::set<Site> starts;
  for (const JointProblem::Member& member : problem.members) starts.insert(member.start);
  if (!are_alike || starts.size() < problem.members.size()) return std::nullopt;
  return OneByOne(problem, work).run();
}

}  // namespace prowl
