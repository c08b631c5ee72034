#include "maps/import/reading.h"

#include <array>
#include <bit>

#include "base/text.h"

namespace prowl::tiled {

Status Reading::check_terms() {
  constexpr std::array<std::string_view, 5> kThings = {"layers", "properties", "object types",
                                                       "names", "tiles"};
  for (std::size_t i = 0; i < rule.conditions.size(); ++i) {
    const TermCondition& condition = rule.conditions[i];
    if (((met >> i) & 1U) != 0) continue;
    if (condition.kind == TermKind::shapes) {
      return invalid(
          "collision \"shapes\" matches nothing; no tile on the map has a collision shape");
    }
    if (condition.kind == TermKind::sides) {
      return invalid(
          "collision \"sides\" matches nothing; nothing on the map has a one-way property");
    }
    if (condition.name.empty()) continue;
    const auto kind = static_cast<int>(condition.kind) - static_cast<int>(TermKind::layer);
    return condition.unmatched(kThings[kind], seen[condition.kind].text());
  }
  for (std::size_t i = 0; i < rule.terms.size(); ++i) {
    const CollisionTerm& term = rule.terms[i];
    const bool is_joined = std::popcount(term.needs | term.forbids) > 1;
    if (is_joined && ((used_terms >> i) & 1U) == 0 &&
        (term.needs & rule.of_kind(TermKind::automatic)) == 0) {
      return invalid("collision {} matches nothing, though each of its parts does",
                     quote(term.text));
    }
  }
  return {};
}

}  // namespace prowl::tiled
