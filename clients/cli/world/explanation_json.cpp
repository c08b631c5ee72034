#include <nlohmann/json.hpp>

#include "cli/world/explanation_views.h"
#include "rpc/codec/wire.h"

namespace prowl::cli {
namespace {

using Json = nlohmann::ordered_json;
using Wire = v1::Explanation;

Json json_of(LevelCell own) {
  return own.z == 0 ? Json{own.cell.x, own.cell.y} : Json{own.cell.x, own.cell.y, own.z};
}

Json json_of(const std::string& text) { return text; }

Json json_of(const v1::Value& value) {
  if (value.has_flag()) return value.flag();
  if (value.has_number()) return value.number();
  return value.has_cell() ? json_of(decode(value.cell())) : Json(value.text());
}

Json object_of(const Repeated<Wire::Term>& terms) {
  Json object = Json::object();
  for (const Wire::Term& term : terms) object[term.name()] = json_of(term.value());
  return object;
}

void add_decision(const v1::Decision& decision, Json& object) {
  object["action"] = decision.action();
  object["target"] = decision.has_target_id() ? Json(decision.target_id()) : Json();
  object["reason"] = decision.reason();
}

Json json_of(const Wire::ActiveNode& node) {
  return {{"node", node.node()},
          {"depth", node.depth()},
          {"kind", node.kind()},
          {"detail", node.detail()},
          {"line", node.line()}};
}

Json json_of(const Wire::Condition& condition) {
  return {{"node", condition.node()},     {"text", condition.text()},
          {"line", condition.line()},     {"holds", condition.holds()},
          {"tested", condition.tested()}, {"terms", object_of(condition.terms())}};
}

Json json_of(const Wire::Transition& transition) {
  return {{"from", transition.from()}, {"to", transition.to()}, {"text", transition.text()}};
}

Json json_of(const Wire::Score& score) {
  return {{"node", score.node()},
          {"option", score.option()},
          {"score", score.score()},
          {"allowed", score.allowed()},
          {"chosen", score.chosen()}};
}

Json json_of(const Wire::Plan& plan) {
  return {{"node", plan.node()},
          {"goal", plan.goal()},
          {"pursued", plan.pursued()},
          {"verdict", plan.verdict()},
          {"actions", std::vector<std::string>(plan.actions().begin(), plan.actions().end())},
          {"cost", plan.cost()}};
}

Json json_of(const Wire::Candidate& candidate) {
  return {{"id", candidate.id()},
          {"distance", candidate.distance()},
          {"chosen", candidate.chosen()},
          {"verdict", candidate.verdict()}};
}

Json json_of(const Wire::Pick& pick) {
  Json options = Json::array();
  for (const Wire::Pick::Option& option : pick.options()) {
    options.push_back({{"id", option.has_id() ? Json(option.id()) : Json()},
                       {"place", option.place().empty() ? Json() : Json(option.place())},
                       {"cell", json_of(decode(option.cell()))},
                       {"score", option.has_score() ? Json(option.score()) : Json()},
                       {"chosen", option.chosen()},
                       {"verdict", option.verdict()}});
  }
  return {{"node", pick.node()},
          {"text", pick.text()},
          {"line", pick.line()},
          {"count", pick.count()},
          {"options", options}};
}

Json json_of(const Wire::Claim& claim) {
  return {{"variable", claim.variable()},
          {"what", claim.what()},
          {"taken", claim.taken()},
          {"slots", claim.slots()}};
}

Json json_of(const Wire::Change& change) {
  Json object = {{"tick", change.tick()}};
  add_decision(change.decision(), object);
  return object;
}

Json list_of(const auto& items) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(json_of(item));
  return list;
}

}  // namespace

std::string explanation_json(const Wire& explanation) {
  const v1::Entity& entity = explanation.entity();
  Json object = {{"tick", explanation.tick()},
                 {"id", entity.id()},
                 {"brain", entity.decision().brain()},
                 {"x", entity.cell().x()},
                 {"y", entity.cell().y()}};
  if (entity.cell().z() != 0) object["z"] = entity.cell().z();
  if (entity.has_position()) object["position"] = {entity.position().x(), entity.position().y()};
  add_decision(entity.decision(), object);
  object["notes"] = list_of(explanation.notes());
  object["active"] = list_of(explanation.active());
  object["transitions"] = list_of(explanation.transitions());
  object["conditions"] = list_of(explanation.conditions());
  object["scores"] = list_of(explanation.scores());
  object["plans"] = list_of(explanation.plans());
  object["picks"] = list_of(explanation.picks());
  object["claims"] = list_of(explanation.claims());
  object["candidates"] = list_of(explanation.candidates());
  object["last_known"] =
      explanation.has_last_known() ? json_of(decode(explanation.last_known())) : Json();
  object["path"] = list_of(decode(explanation.path()));
  object["variables"] = object_of(explanation.variables());
  object["state"] = object_of(explanation.state());
  object["changes"] = list_of(explanation.changes());
  object["truncated"] = explanation.truncated();
  return object.dump() + "\n";
}

}  // namespace prowl::cli
