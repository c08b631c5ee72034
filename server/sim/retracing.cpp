// Running NPCs' brains of the latest tick again, on copies, to learn what they saw and did.
#include <unordered_map>

#include "brain/explain/retrace.h"
#include "brain/state.h"
#include "sim/world.h"

namespace prowl {
namespace {

/// Calls `visit(start, memory)`. A restored list may claim more words than it has.
void for_each_start(const RunStarts& all, auto visit) {
  std::span<const std::uint32_t> rest = all.words;
  for (const RunStarts::Start& start : all.starts) {
    if (start.length > rest.size()) return;
    visit(start, rest.first(start.length));
    rest = rest.subspan(start.length);
  }
}

}  // namespace

RunStarts World::run_starts() const {
  RunStarts all{tick_};
  for (const Outbox& outbox : outboxes_) {
    const RunStarts& some = outbox.run_starts;
    if (some.tick != tick_) continue;
    all.starts.insert(all.starts.end(), some.starts.begin(), some.starts.end());
    all.words.insert(all.words.end(), some.words.begin(), some.words.end());
  }
  return all;
}

const Brain* World::brain_of(EntityId id) const {
  const Result<std::size_t> index = find_npc(id);
  return index ? entities_.loaded_brain[*index]->brain.get() : nullptr;
}

void World::for_each_retrace(const Brain& brain, std::optional<EntityId> only, bool keeps_values,
                             const std::function<void(EntityId, const Retrace&)>& visit) const {
  std::unordered_map<EntityId, RunStart> starts;
  for (const Outbox& outbox : outboxes_) {
    if (outbox.run_starts.tick != tick_) continue;
    for_each_start(outbox.run_starts, [&](const RunStarts::Start& start, auto memory) {
      if (only.value_or(start.id) == start.id) starts[start.id] = {&start, memory};
    });
  }
  const Surroundings around = surroundings();
  Plans plans(&plans_);
  const auto visit_at = [&](std::size_t index) {
    if (entities_.loaded_brain[index]->brain.get() != &brain) return;
    const auto start = starts.find(entities_.id[index]);
    Retrace retrace(brain, keeps_values);
    if (!rerun(index, start == starts.end() ? RunStart() : start->second, around, plans, retrace))
      retrace.discard();
    std::vector<std::uint32_t> words(entities_.words(index).begin(), entities_.words(index).end());
    retrace.add_running(Memory(words));
    visit(entities_.id[index], retrace);
  };
  if (!only) {
    for (std::size_t i = 0; i < entities_.size(); ++i) visit_at(i);
  } else if (const auto index = entities_.find(*only)) {
    visit_at(*index);
  }
}

// It is the real run if it ends where that did. It does not if the brain did not run at all, as
// when the NPC is stunned, or if an input has changed the NPC since.
bool World::rerun(std::size_t index, const RunStart& from, const Surroundings& around, Plans& plans,
                  Retrace& retrace) const {
  const Brain& brain = *entities_.loaded_brain[index]->brain;
  const std::span<const std::uint32_t> after = entities_.words(index);
  const std::span<const std::uint32_t> before = from.start != nullptr ? from.memory : after;
  std::vector<std::uint32_t> words(before.begin(), before.end());
  Random random = entities_.random[index];
  Senses senses = entities_.senses[index];
  senses.cell = motion_.cell_as_sensed(index);
  if (from.start != nullptr) {
    if (words.size() != after.size() || !is_sound(brain, Memory(words), senses.route.size()))
      return false;
    random = from.start->random;
    senses.moved_by = from.start->moved_by;
  }
  std::optional<Duty> duty = entities_.order[index] != nullptr ? duty_of(index) : std::nullopt;
  const Label* label = retrace.run(
      Scope{around, senses, Memory(words), random, {}, nullptr, duty ? &*duty : nullptr}.of(index),
      plans);
  return label == entities_.decision[index].label.get() && std::ranges::equal(words, after) &&
         random.state() == entities_.random[index].state();
}

}  // namespace prowl
