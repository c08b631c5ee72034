#include "sim/perception/look.h"

#include <algorithm>

namespace prowl {
namespace {

/// How good a target is. The least is best.
struct Rank {
  double calm = 0;  ///< The less, the more it has hurt this NPC.
  bool is_cut_off = false;
  bool is_unseen = false;
  double health = 0;
  int steps = 0;
  bool is_new = true;
  EntityId id{};

  friend auto operator<=>(const Rank&, const Rank&) = default;
};

/// The nearest few enemies in view.
class Nearest {
 public:
  bool has_room_for(int steps, std::uint32_t index) const {
    return std::pair(steps, index) < found_.back();
  }
  bool are_all_within(int steps) const { return found_.back().first <= steps; }

  void add(int steps, std::uint32_t index) {
    found_.back() = {steps, index};
    for (std::size_t i = found_.size() - 1; i > 0 && found_[i] < found_[i - 1]; --i) {
      std::swap(found_[i], found_[i - 1]);
    }
  }

  std::array<std::uint32_t, 3> all_but(std::uint32_t target) const {
    std::array<std::uint32_t, 3> threats{};
    std::size_t count = 0;
    for (const auto& [steps, index] : found_) {
      if ((index != target || index == kNobody) && count < threats.size()) threats[count++] = index;
    }
    return threats;
  }

 private:
  static constexpr std::pair<int, std::uint32_t> kNone = {INT32_MAX, kNobody};
  std::array<std::pair<int, std::uint32_t>, 4> found_ = {kNone, kNone, kNone, kNone};
};

/// One NPC's look round. What it finds does not depend on the order in which it meets others.
class Look {
 public:
  Look(const Perceiver& perceiver, std::size_t index)
      : perceiver_(perceiver),
        entities_(perceiver.entities),
        index_(index),
        perception_(entities_.perception(index)),
        threat_table_(entities_.threats(index)),
        memory_(entities_.target_memory[index]),
        from_(perceiver.cells[index]),
        ground_(perceiver.motion.ground(index)),
        current_(memory_.has_target ? memory_.index : kNobody) {
    if (memory_.has_target) {
      best_ = rank_of(current_, memory_.closest);
      best_->is_unseen = !memory_.sees_target;
      best_->is_new = false;
      if (perception_.preference == Preference::most_threat)
        best_->calm *= 1 + perception_.threat_margin;
    }
    if (memory_.sees_target) {
      nearest_.add(steps_to(current_), current_);
      ++in_view_;
    }
  }

  // It looks in ever wider rings, so that in a throng the nearest settle the matter.
  void at_enemies() {
    constexpr int kFirstRing = 6;
    constexpr std::size_t kFew = 32;
    const std::vector<Faction>& enemies = entities_.enemies(index_);
    const int slack = perceiver_.anchor_slack;
    const int range = range_of(perception_) + slack;
    std::size_t all = 0;
    for (const Faction faction : enemies) {
      all += entities_.by_faction.count(static_cast<SpatialIndex::Group>(faction));
    }
    const bool are_few = all <= kFew || (perception_.sight > 0 &&
                                         std::int64_t(all) * range * range <
                                             std::int64_t{4} * perceiver_.grid.bounds().area());
    for (int done = -1, ring = are_few ? range : kFirstRing; done < range; ring *= 2) {
      ring = std::min(ring, range);
      for (const Faction faction : enemies) {
        for_each_within(perceiver_.grid, entities_, perceiver_.cells, faction, from_, ring,
                        [&](std::uint32_t other, int steps) {
                          if (steps > done)
                            consider(other, slack == 0 ? steps : steps_to(other), true);
                        });
      }
      if (ring == range || is_settled_within(ring - slack, all)) return;
      done = ring;
    }
  }

  void at_attackers() {
    if (threat_table_ == nullptr) return;
    for (const ThreatTable::Entry& entry : threat_table_->all()) {
      const std::size_t other = *entities_.find(entry.attacker);
      const int steps = steps_to(other);
      if (steps <= range_of(perception_) && !is_friend(entities_, index_, other))
        consider(other, steps, false);
    }
  }

  /// Says whether they were others before.
  bool note_the_rest() {
    const std::uint16_t count = perception_.counts_enemies ? std::min(in_view_, kMaxNoticed) : 0;
    bool is_news = std::exchange(entities_.senses[index_].enemies, count) != count;
    if (perception_.needs_threats) {
      const auto threats = nearest_.all_but(memory_.has_target ? memory_.index : kNobody);
      MoveRequest& request = entities_.move_request[index_];
      const auto old = std::exchange(request.threats, threats);
      if (old[0] != threats[0] || old[1] != threats[1] || old[2] != threats[2]) {
        request.threats_key = perceiver_.key_of_threats(index_);
        is_news = true;
      }
    }
    return is_news;
  }

 private:
  int steps_to(std::size_t other) const {
    return steps_apart(perceiver_.grid, perceiver_.body(index_), perceiver_.body(other));
  }

  double calm_toward(std::uint32_t other) const {
    if (threat_table_ == nullptr) return 0;
    const EntityId id = entities_.id[other];
    const Generation generation = entities_.generation[other];
    if (entities_.combat[index_]->taunter.is(id, generation, perceiver_.tick)) return -HUGE_VAL;
    if (perception_.preference == Preference::most_threat)
      return -threat_table_->threat_of(id, generation);
    const bool hit_last = threat_table_->all().back().attacker == id;
    return perception_.preference == Preference::last_attacker && hit_last ? -1 : 0;
  }

  Rank rank_of(std::uint32_t other, int steps) const {
    const EntityId id = entities_.id[other];
    return {.calm = calm_toward(other),
            .health = perception_.preference == Preference::weakest ? entities_.health[other] : 0,
            .steps = steps,
            .id = id};
  }

  // Regions join the two ends of a one-way link, so there only a search that has failed can tell.
  bool is_cut_off(std::uint32_t other, Cell cell) const {
    const std::optional<Cell>& hopeless = perceiver_.motion.status_in_tick(index_).hopeless;
    if (hopeless &&
        (*hopeless == cell ||
         (ground_.moves_like_feet() && is_over_open_ground(perceiver_.grid, *hopeless, cell)))) {
      return !is_in_reach(ground_, perceiver_.body(index_), {cell, entities_.body_size[other]});
    }
    return !can_get_beside(ground_, from_, {cell, entities_.body_size[other]});
  }

  /// Most looks meet no rival, and so need not ask whether there is a way to the best.
  const Rank& best() {
    if (!std::exchange(is_best_whole_, true))
      best_->is_cut_off = is_cut_off(memory_.index, memory_.last_known);
    return *best_;
  }

  /// Whether no enemy further off could change anything, attackers aside.
  bool is_settled_within(int steps, std::size_t all) {
    // Past so many, it seeks the weakest, or one that it can get to, only in as few of its looks as
    // keeps that cheap.
    if (perception_.sight == 0 && met_ >= kMaxNoticed) {
      const std::uint64_t look = (perceiver_.tick / perception_.every) + index_;
      return look % (1 + (all / kMaxNoticed)) != 0 ||
             (best_ && perception_.preference != Preference::weakest && !best().is_cut_off);
    }
    return best_ && !best_->is_unseen && best_->steps <= steps &&
           perception_.preference != Preference::weakest &&
           (!perception_.counts_enemies || in_view_ >= kMaxNoticed) &&
           (!perception_.needs_threats || nearest_.are_all_within(steps)) && !best().is_cut_off;
  }

  // Lines of sight are the dear part, so it tests only those that would change something.
  void consider(std::uint32_t other, int steps, bool is_counted) {
    if (other == index_ || other == current_) return;
    if (is_hidden_from(entities_, perception_, other, steps)) return;
    ++met_;
    const Cell cell = perceiver_.cells[other];
    Rank rank = rank_of(other, steps);
    if (best_ && rank < best()) rank.is_cut_off = is_cut_off(other, cell);
    const bool is_better = !best_ || rank < *best_;
    const bool is_threat =
        is_counted && perception_.needs_threats && nearest_.has_room_for(steps, other);
    if (!is_better && !is_threat && !perception_.counts_enemies) return;
    const Vec2 facing = perception_.cone_cosine > -1 ? perceiver_.motion.facing(index_) : Vec2();
    if (sight_of(perceiver_.grid, perception_, perceiver_.body(index_), facing,
                 perceiver_.body(other), false) != Sighting::seen)
      return;
    if (perception_.filters_targets && !perceiver_.accepts(index_, other)) return;
    if (is_counted) ++in_view_;
    if (is_threat) nearest_.add(steps, other);
    if (!is_better) return;
    best_ = rank;
    memory_.learn(rank.id, entities_.generation[other], cell, perceiver_.tick);
    memory_.closest = steps;
    memory_.index = other;
    memory_.sees_target = true;
  }

  const Perceiver& perceiver_;
  Entities& entities_;
  std::size_t index_;
  const Perception& perception_;
  const ThreatTable* threat_table_;
  TargetMemory& memory_;
  Cell from_;
  const MoverGrid& ground_;
  std::uint32_t current_;
  std::optional<Rank> best_;
  bool is_best_whole_ = false;
  Nearest nearest_;
  std::uint32_t in_view_ = 0;
  std::uint32_t met_ = 0;
};

bool drop_absent_attackers(Entities& entities, std::size_t index) {
  Combat* const combat = entities.combat[index].get();
  return combat != nullptr && combat->threats.drop_if([&](const ThreatTable::Entry& entry) {
    return !entities.find(entry.attacker, entry.generation);
  });
}

}  // namespace

bool is_friend(const Entities& entities, std::size_t index, std::size_t other) {
  const Faction own = entities.faction[index];
  return entities.faction[other] == own && std::ranges::count(entities.enemies(index), own) == 0;
}

bool has_made_peace(const Entities& entities, std::size_t index, std::size_t other) {
  if (is_friend(entities, index, other)) return true;
  const EntityTraits* traits = entities.traits.find(other);
  if (traits == nullptr || !traits->former_faction ||
      std::ranges::count(entities.enemies(index), entities.faction[other]) > 0) {
    return false;
  }
  const ThreatTable* threats = entities.threats(index);
  return threats == nullptr ||
         threats->find(entities.id[other], entities.generation[other]) == nullptr;
}

bool look(const Perceiver& perceiver, std::size_t index) {
  const bool has_dropped = drop_absent_attackers(perceiver.entities, index);
  Look one(perceiver, index);
  one.at_enemies();
  one.at_attackers();
  return one.note_the_rest() || has_dropped;
}

}  // namespace prowl
