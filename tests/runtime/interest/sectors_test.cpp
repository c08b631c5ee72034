#include <map>
#include <set>

#include <gmock/gmock.h>

#include "grid/rects.h"
#include "runtime/interest/area.h"
#include "runtime/interest/sector_index.h"
#include "support/property.h"
#include "support/results.h"

namespace prowl {
namespace {

using State = std::map<EntityId, EntityState>;
/// What a frame says, by entity and in order.
using Story = std::map<std::uint64_t, std::string>;

std::shared_ptr<const Grid> open_grid(const Rect& bounds) {
  return std::make_shared<const Grid>(
      must(Grid::create({.bounds = bounds, .cells = std::vector<TerrainId>(bounds.area())})));
}

Cell any_cell(Random& random, const Rect& bounds) {
  return bounds.origin +
         Cell{between(random, 0, bounds.width - 1), between(random, 0, bounds.height - 1)};
}

Rect any_area(Random& random, const Rect& bounds) {
  return cut_to(bounds, {any_cell(random, grown(bounds, 10)) - Cell{20, 20}, between(random, 1, 70),
                         between(random, 1, 70)});
}

/// Makes up frames with everything in them that a world's can have.
class Storyteller {
 public:
  Storyteller(Random& random, const Rect& bounds, int ids)
      : random_(random), bounds_(bounds), ids_(ids) {}

  FramePtr keyframe() {
    next();
    Frame frame{.tick = tick_, .grid = open_grid(bounds_)};
    for (const auto& [id, entity] : state) frame.entered.push_back(entity);
    return std::make_shared<PublishedFrame>(frame);
  }

  FramePtr next() {
    Frame frame{++tick_};
    for (auto& [id, entity] : state) entity.move.ticks_left -= std::min(entity.move.ticks_left, 1U);
    const int odds = between(random_, 1, 12);
    for (int i = 0; i < ids_; ++i) {
      if (state.empty() || one_in(random_, odds)) change(EntityId(i), frame);
    }
    for (int count = between(random_, 0, ids_ / 2); count > 0; --count) {
      frame.events.push_back({.id = EntityId(between(random_, 0, ids_ - 1)),
                              .cell = any_cell(random_, bounds_),
                              .name = std::to_string(count)});
    }
    return std::make_shared<PublishedFrame>(frame);
  }

  State state;

 private:
  Decision any_decision() { return {label_, EntityId(between(random_, 0, 99))}; }

  void change(EntityId id, Frame& frame) {
    if (!state.contains(id) || one_in(random_, 10)) {
      if (state.erase(id) > 0 || one_in(random_, 5)) frame.left.push_back(id);
      if (one_in(random_, 3)) return;
      state[id] = {id, EntityKind::npc, any_cell(random_, bounds_), any_decision()};
      return frame.entered.push_back(state[id]);
    }
    EntityState& entity = state[id];
    if (!one_in(random_, 4)) {
      const Cell step{between(random_, -1, 1), between(random_, -1, 1)};
      entity.move = {entity.cell, random_.below(5)};
      entity.move.ticks_left = entity.move.ticks;
      entity.facing = static_cast<Heading>(random_.below(8));
      entity.cell =
          one_in(random_, 10) ? any_cell(random_, bounds_) : clamped(entity.cell + step, bounds_);
      entity.offset.x = static_cast<float>(random_.fraction());
      frame.moves.push_back({id, entity.cell, entity.move.ticks, entity.offset, entity.facing});
    } else if (one_in(random_, 2)) {
      frame.stopped.push_back(id);
    }
    if (one_in(random_, 3)) frame.decisions.push_back({id, entity.decision = any_decision()});
    if (!one_in(random_, 5)) return;
    entity.appearance = std::make_shared<Appearance>(Appearance{std::to_string(tick_)});
    frame.updated.push_back(entity);
  }

  Random& random_;
  Rect bounds_;
  int ids_;
  Tick tick_ = 6;
  std::shared_ptr<const Label> label_ = std::make_shared<Label>();
};

void tell(const Frame& lists, Story& story) {
  for (const EntityId id : lists.left) story[number(id)] += "left; ";
  for (const EntityState& entity : lists.entered) {
    story[number(entity.id)] += fmt::format(
        "entered {} {} {} {} {} {} {}; ", entity.cell, entity.offset.x,
        number(*entity.decision.target), static_cast<int>(entity.facing), entity.move.from,
        entity.move.ticks_left, entity.appearance ? entity.appearance->look : "");
  }
  for (const EntityState& entity : lists.updated)
    story[number(entity.id)] += "updated " + entity.appearance->look + "; ";
  for (const Move& move : lists.moves) {
    story[number(move.id)] += fmt::format("moved {} {} {} {}; ", move.to, move.offset.x, move.ticks,
                                          static_cast<int>(move.facing));
  }
  for (const auto& [id, decision] : lists.decisions) {
    story[number(id)] += fmt::format("decided {}; ", number(*decision.target));
  }
  for (const EntityId id : lists.stopped) story[number(id)] += "stopped; ";
  for (const Event& event : lists.events) story[number(event.id)] += "event " + event.name + "; ";
}

Story story_of(const SectorFrame& frame, const AreaLists& lists) {
  Story story;
  for (const EntityId id : lists.out_of_area) story[number(id)] += "out; ";
  tell(lists.own, story);
  for (const Sector* sector : lists.shared) tell(lists_within(frame, *sector), story);
  return story;
}

State within(State state, const Rect& area) {
  std::erase_if(state, [&](const auto& entry) { return !area.contains(entry.second.cell); });
  return state;
}

/// The plain twin: the whole frame, filtered by who was in view and who is.
Story plain_story(Frame frame, const State& before, const State& after) {
  const std::set<EntityId> left(frame.left.begin(), frame.left.end());
  std::set<EntityId> entered;
  for (const EntityState& entity : frame.entered) entered.insert(entity.id);
  frame.entered.clear();
  for (const auto& [id, entity] : after) {
    if (entered.contains(id) || !before.contains(id)) frame.entered.push_back(entity);
  }
  const auto is_not_kept = [&](const auto& item) {
    return !before.contains(item.id) || !after.contains(item.id);
  };
  std::erase_if(frame.left, [&](EntityId id) { return !before.contains(id); });
  std::erase_if(frame.moves, is_not_kept);
  std::erase_if(frame.decisions, is_not_kept);
  std::erase_if(frame.updated, is_not_kept);
  std::erase_if(frame.stopped, [&](EntityId id) { return !after.contains(id); });
  std::erase_if(frame.events, [&](const Event& event) {
    return !before.contains(event.id) && !after.contains(event.id);
  });
  Story story;
  for (const auto& [id, entity] : before) {
    if (!after.contains(id) && !left.contains(id)) story[number(id)] = "out; ";
  }
  tell(frame, story);
  return story;
}

TEST(Sectors, AnyAreaOfAnyKeptTickIsTheWholeFrameFiltered) {
  std::size_t shared = 0;
  for_all(60, [&](Random& random, int size) {
    const Rect bounds{{between(random, -50, 50), between(random, -50, 50)},
                      between(random, 1, 70),
                      between(random, 1, 70)};
    const int ids = 2 + (2 * size);
    Storyteller teller(random, bounds, ids);
    SectorIndex index(teller.keyframe(), 4);
    std::map<Tick, State> states = {{index.latest()->whole->tick, teller.state}};
    for (int round = 0; round < 12; ++round) {
      index.push(teller.next());
      const Tick latest = index.latest()->whole->tick;
      states[latest] = teller.state;
      for (int reader = 0; reader < 6; ++reader) {
        const Tick tick = latest - between(random, 0, std::min(round, 3));
        const auto frame = index.find_delta(tick);
        const Rect before = any_area(random, bounds);
        const Rect nudged =
            cut_to(bounds, {before.origin + Cell{1, -1}, before.width, before.height});
        const Rect after = std::array{before, nudged, any_area(random, bounds)}[reader % 3];
        const State seen = within(states[tick], after);

        const AreaLists lists = delta_of(*frame, before, after);
        shared += lists.shared.size();
        ASSERT_EQ(story_of(*frame, lists),
                  plain_story(*frame->whole, within(states[tick - 1], before), seen));
        ASSERT_EQ(story_of(*frame, keyframe_of(*frame, after)), plain_story({}, {}, seen));
        const auto id = EntityId(between(random, 0, ids - 1));
        ASSERT_EQ(index.locate(id, tick),
                  states[tick].contains(id) ? std::optional(states[tick][id].cell) : std::nullopt);
      }
      ASSERT_EQ(index.find_delta(latest - std::min(round + 1, 4)), nullptr);
    }
  });
  EXPECT_GT(shared, 100U);
}

TEST(Sectors, ATickRebuildsOnlyTheSectorsWhereSomethingHappened) {
  const Rect bounds{{}, 64, 64};
  Frame keyframe{.grid = open_grid(bounds)};
  bounds.for_each([&](Cell cell) {
    keyframe.entered.push_back(
        {EntityId(keyframe.entered.size()), EntityKind::npc, cell, {std::make_shared<Label>()}});
  });
  SectorIndex index(std::make_shared<PublishedFrame>(keyframe), 8);
  const auto before = index.latest();
  index.push(
      std::make_shared<PublishedFrame>(Frame{.tick = 1, .moves = {{EntityId{15}, {16, 0}}}}));
  ASSERT_EQ(before->sectors.size(), 16U);
  for (std::size_t i = 0; i < 16; ++i) {
    EXPECT_EQ(index.latest()->sectors[i] == before->sectors[i], i > 1) << i;
  }
}

TEST(Sectors, AnyRectangleIsCutToTheMapWithoutOverflow) {
  const Rect bounds{{-5, -5}, 10, 10};
  EXPECT_EQ(cut_to(bounds, {{0, -9}, INT32_MAX, INT32_MAX}), (Rect{{0, -5}, 5, 10}));
  EXPECT_EQ(cut_to(bounds, {{INT32_MAX, 0}, INT32_MAX, 1}), kNoCells);
  EXPECT_EQ(cut_to(bounds, {{INT32_MIN, 0}, INT32_MIN, 1}), kNoCells);
}

}  // namespace
}  // namespace prowl
