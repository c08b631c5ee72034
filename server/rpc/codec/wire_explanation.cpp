#include "rpc/codec/wire_explanation.h"

#include "rpc/codec/wire_entities.h"

namespace prowl {
namespace {

using Wire = v1::Explanation;

constexpr std::size_t kFlagBytes = 2;  // of `truncated`

void put(const std::string& note, std::string& message) { message = note; }

void put(const NamedValue& term, const Levels& levels, Wire::Term& message) {
  message.set_name(term.name);
  encode(term.value, levels, *message.mutable_value());
}

void put(const Reasoning::ActiveNode& active, Wire::ActiveNode& message) {
  message.set_node(active.node);
  message.set_depth(active.depth);
  message.set_kind(active.kind);
  message.set_detail(active.detail);
  message.set_line(active.line);
}

void put(const Reasoning::Condition& condition, const Levels& levels, Wire::Condition& message) {
  message.set_node(condition.node);
  message.set_text(condition.text);
  message.set_line(condition.line);
  message.set_holds(condition.holds);
  message.set_tested(condition.tested);
  for (const NamedValue& term : condition.terms) put(term, levels, *message.add_terms());
}

void put(const Reasoning::Transition& transition, Wire::Transition& message) {
  message.set_from(transition.from);
  message.set_to(transition.to);
  message.set_text(transition.text);
}

void put(const Reasoning::Score& score, Wire::Score& message) {
  message.set_node(score.node);
  message.set_option(score.option);
  message.set_score(score.score);
  message.set_allowed(score.allowed);
  message.set_chosen(score.chosen);
}

void put(const Reasoning::Plan& plan, Wire::Plan& message) {
  message.set_node(plan.node);
  message.set_goal(plan.goal);
  message.set_pursued(plan.pursued);
  message.set_verdict(plan.verdict);
  message.mutable_actions()->Add(plan.actions.begin(), plan.actions.end());
  message.set_cost(plan.cost);
}

void put(const Reasoning::Pick& pick, const Levels& levels, Wire::Pick& message) {
  message.set_node(pick.node);
  message.set_text(pick.text);
  message.set_line(pick.line);
  message.set_count(pick.count);
  for (const Reasoning::Pick::Option& option : pick.options) {
    Wire::Pick::Option& added = *message.add_options();
    if (option.id) added.set_id(number(*option.id));
    added.set_place(option.place);
    encode(option.cell, levels, *added.mutable_cell());
    if (option.score) added.set_score(*option.score);
    added.set_chosen(option.chosen);
    added.set_verdict(option.verdict);
  }
}

void put(const Reasoning::Claim& claim, Wire::Claim& message) {
  message.set_variable(claim.variable);
  message.set_what(claim.what);
  message.set_taken(claim.taken);
  message.set_slots(claim.slots);
}

void put(const Explanation::Candidate& candidate, Wire::Candidate& message) {
  message.set_id(number(candidate.id));
  message.set_distance(candidate.distance);
  message.set_chosen(candidate.chosen);
  message.set_verdict(candidate.verdict);
}

void put(const Explanation::Change& change, Wire::Change& message) {
  message.set_tick(change.tick);
  encode(change.decision, *message.mutable_decision());
}

void put(const BrainGraph::Box& box, v1::BrainGraph::Node& message) {
  message.set_id(box.id);
  message.set_figure(static_cast<v1::BrainGraph::Figure>(static_cast<int>(box.figure) + 1));
  message.set_text(box.text);
  message.set_line(box.line);
}

void put(const BrainGraph::Arrow& arrow, v1::BrainGraph::Arrow& message) {
  message.set_from(arrow.from);
  message.set_to(arrow.to);
  message.set_text(arrow.text);
  message.set_transition(arrow.is_transition);
}

std::size_t bytes_of(const std::string& text) { return text.size(); }
std::size_t bytes_of(const google::protobuf::Message& message) { return message.ByteSizeLong(); }

/// A function that adds items to a list of `message`, for as long as the whole fits.
auto list_filler(auto& message, Levels levels = {}) {
  return [&message, levels = std::move(levels), bytes = message.ByteSizeLong()](
             const auto& items, auto* messages) mutable {
    for (const auto& item : items) {
      if constexpr (requires { put(item, levels, *messages->Add()); }) {
        put(item, levels, *messages->Add());
      } else {
        put(item, *messages->Add());
      }
      const std::size_t size = bytes_of(*messages->rbegin());
      // With its tag and its length.
      const std::size_t more =
          1 + google::protobuf::io::CodedOutputStream::VarintSize64(size) + size;
      if (bytes + more > kMaxExplanationBytes - kFlagBytes) {
        messages->RemoveLast();
        return message.set_truncated(true);
      }
      bytes += more;
    }
  };
}

}  // namespace

void encode(const Explanation& explanation, bool continuous, v1::Explanation& message,
            bool with_sight) {
  const Levels levels =
      explanation.viewpoint.grid ? explanation.viewpoint.grid->levels() : Levels();
  message.set_tick(explanation.tick);
  message.set_brain_version(explanation.reasoning.brain_version);
  // There are few, and their tags are longer than `list_filler` reckons.
  for (const auto& transition : explanation.reasoning.transitions)
    put(transition, *message.add_transitions());
  encode(explanation.entity, continuous, levels, *message.mutable_entity());
  if (explanation.last_known)
    encode(*explanation.last_known, levels, *message.mutable_last_known());
  encode(explanation.path, levels, *message.mutable_path());

  if (const auto seen = with_sight ? explanation.viewpoint.seen_cells() : std::nullopt) {
    encode(*seen, levels, *message.mutable_sight());
  }

  auto fill = list_filler(message, levels);
  // The lists that can be long come last.
  const Reasoning& reasoning = explanation.reasoning;
  fill(explanation.notes, message.mutable_notes());
  fill(explanation.candidates, message.mutable_candidates());
  fill(explanation.changes, message.mutable_changes());
  fill(reasoning.active, message.mutable_active());
  fill(reasoning.variables, message.mutable_variables());
  fill(explanation.state, message.mutable_state());
  fill(reasoning.claims, message.mutable_claims());
  fill(reasoning.picks, message.mutable_picks());
  fill(reasoning.scores, message.mutable_scores());
  fill(reasoning.plans, message.mutable_plans());
  fill(reasoning.conditions, message.mutable_conditions());
}

void encode(const BrainGraph& graph, v1::BrainGraph& message) {
  auto fill = list_filler(message);
  fill(graph.boxes, message.mutable_nodes());
  fill(graph.arrows, message.mutable_arrows());
}

}  // namespace prowl
