// What a pick would choose now, and why it refuses the rest.
#include <fmt/format.h>

#include "brain/variables.h"
#include "sim/knowledge/pick_search.h"
#include "sim/state/bodies.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxPickOptions = 16;
/// Past so many objects, those that lack a tag which `where` needs are not even listed.
constexpr std::size_t kMostObjectsListed = 4'096;

struct Judged {
  bool is_refused = false;
  PickSearch::Rank rank;
  PickRefusal refusal = PickRefusal::none;
  PickCandidate candidate;
};

std::string terms_of(const KnownWorld& world, const Expression& expression, const Scope& scope) {
  const Brain& brain = *world.entities.loaded_brain[scope.self]->brain;
  std::vector<std::string> terms;
  for (const Expression::Term& term : expression.terms) {
    const Value value = to_value(brain, term.type, held_of(term.type, scope.run(term.code), scope));
    const auto write = [&](const auto& held) {
      if constexpr (std::same_as<decltype(held), const Cell&>) {
        return fmt::format("{} = {}", term.name, world.grid.levels().own(held));
      } else {
        return fmt::format("{} = {}", term.name, held);
      }
    };
    terms.push_back(std::visit(write, value));
  }
  return fmt::to_string(fmt::join(terms, ", "));
}

std::string verdict_on(const Judged& judged, bool is_best, const KnownWorld& world,
                       const Pick& pick, PickSearch& search) {
  const Scope& scope = search.scope_for(judged.candidate);
  const Brain& brain = *world.entities.loaded_brain[scope.self]->brain;
  switch (judged.refusal) {
    case PickRefusal::none:
      return is_best ? "the best" : "another is better, or as good and nearer";
    case PickRefusal::hidden: return "hidden";
    case PickRefusal::unseen: return "out of sight";
    case PickRefusal::taken: return "somebody stands there";
    case PickRefusal::no_target:
      return "`senses.where` does not hold: " + terms_of(world, brain.target_filter, scope);
    case PickRefusal::filtered:
      return "`where` does not hold: " + terms_of(world, pick.where, scope);
    default: {
      const Reference claim = search.reference_of(judged.candidate);
      return fmt::format("no slot is free: {} of {} claimed", search.claims_on(claim),
                         world.slots_of(claim));
    }
  }
}

}  // namespace

Reasoning::Pick WorldKnowledge::explain_pick(const Action& action, const Scope& scope) const {
  const Pick& pick = action.pick;
  const SpatialIndex& nearby = world_.motion.nearby();
  const std::size_t objects =
      nearby.count(Bodies::kSolidObjects) + nearby.count(Bodies::kPassableObjects);
  PickSearch search(world_, action, scope);
  std::vector<Judged> all;
  search.for_each_candidate(objects > kMostObjectsListed, [&](const PickCandidate& candidate) {
    const PickRefusal refusal = search.refusal_of(candidate);
    const bool is_refused = refusal != PickRefusal::none;
    const PickSearch::Rank by_nearness(0, candidate.nearness, candidate.order);
    all.push_back(
        {is_refused, is_refused ? by_nearness : search.rank_of(candidate), refusal, candidate});
  });
  std::ranges::sort(all, {}, [](const Judged& one) { return std::pair(one.is_refused, one.rank); });

  // Those that fit leave half the room to the refused, if there are so many.
  Reasoning::Pick told{.count = static_cast<std::uint32_t>(all.size())};
  const std::size_t refused = std::ranges::count(all, true, &Judged::is_refused);
  const std::size_t room_to_fit = kMaxPickOptions - std::min(refused, kMaxPickOptions / 2);
  for (const Judged& judged : all) {
    if (told.options.size() >= (judged.is_refused ? kMaxPickOptions : room_to_fit)) continue;
    const bool is_best = !judged.is_refused && told.options.empty();
    Reasoning::Pick::Option option{.cell = judged.candidate.cell,
                                   .chosen = is_best,
                                   .verdict = verdict_on(judged, is_best, world_, pick, search)};
    if (pick.among == Among::places) {
      option.place = world_.places[static_cast<std::uint32_t>(judged.candidate.it)].name;
    } else if (pick.among != Among::cells) {
      option.id = EntityId{judged.candidate.order};
    }
    const double score = std::get<0>(judged.rank);
    if (!judged.is_refused) option.score = pick.most.empty() ? score : 0 - score;
    told.options.push_back(std::move(option));
  }
  return told;
}

Reasoning::Claim WorldKnowledge::explain_claim(const Reference& claim, const Scope& scope) const {
  const std::uint32_t index = find(claim, scope);
  std::string what = fmt::format("entity {}", claim.key);
  if (claim.to == Reference::To::cell) {
    what = fmt::format("cell {}", world_.grid.levels().own(claim.cell()));
  } else if (index == kNobody) {
    return {};
  } else if (claim.to == Reference::To::place) {
    what = "place " + world_.places[index].name;
  }
  const std::size_t others = world_.claims.of_others(claim, world_.entities.id[scope.self]);
  return {"", std::move(what), static_cast<std::uint32_t>(others + 1), world_.slots_of(claim)};
}

}  // namespace prowl
