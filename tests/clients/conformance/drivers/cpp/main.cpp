// The C++ library's driver. ../../README.md has the contract.
#include <cstdio>
#include <fstream>
#include <map>
#include <utility>

#include <absl/strings/escaping.h>
#include <nlohmann/json.hpp>

#include "cpp/prowl.h"

namespace prowl {
namespace {

using Json = nlohmann::json;

void report(const Json& fields) {
  fmt::print("@ {}\n", fields.dump());
  std::fflush(stdout);
}

void report_error(const Error& error) {
  const std::map<Code, std::string> names = {{Code::not_found, "not_found"},
                                             {Code::failed_precondition, "failed_precondition"},
                                             {Code::unauthenticated, "unauthenticated"}};
  const std::string name = names.contains(error.code) ? names.at(error.code) : "another error";
  report({{"error", name}, {"message", error.message}});
}

Json text(std::uint64_t number) { return std::to_string(number); }
std::uint64_t number(const Json& digits) { return std::stoull(digits.get<std::string>()); }

Json on_level(int z, Json numbers) {
  if (z != 0) numbers.push_back(z);
  return numbers;
}

Json pair(const v1::Cell& cell) { return on_level(cell.z(), {cell.x(), cell.y()}); }
Json box(const v1::Rect& rect) {
  return on_level(rect.z(), {rect.x(), rect.y(), rect.width(), rect.height()});
}

template <class Items, class Convert>
Json list(const Items& items, Convert convert) {
  Json all = Json::array();
  for (const auto& item : items) all.push_back(convert(item));
  return all;
}

Json level_states(const v1::Grid& grid) {
  auto levels = grid.levels();
  if (levels.empty()) *levels.Add()->mutable_bounds() = grid.bounds();
  std::size_t first = 0;
  return list(levels, [&](const v1::Level& level) {
    const auto count = static_cast<std::size_t>(level.bounds().width()) * level.bounds().height();
    const std::string cells = grid.cells().substr(std::exchange(first, first + count), count);
    return Json{{"name", level.name()},
                {"bounds", box(level.bounds())},
                {"cells", absl::Base64Escape(cells)}};
  });
}

Json grid_state(const v1::Grid& grid) {
  if (!grid.has_bounds()) return nullptr;
  const auto terrain = [](const v1::Terrain& each) {
    return Json{{"name", each.name()},
                {"cost", each.has_cost() ? each.cost() : 1},
                {"blocksMovement", each.blocks_movement()},
                {"blocksSight", each.blocks_sight()}};
  };
  const auto edge = [](const v1::Edge& each) {
    return Json{{"from", pair(each.from())}, {"to", pair(each.to())}, {"kind", each.kind()}};
  };
  const auto link = [](const v1::Link& each) {
    return Json{{"name", each.name()},      {"from", pair(each.from())},
                {"to", pair(each.to())},    {"cost", each.has_cost() ? each.cost() : 1},
                {"oneWay", each.one_way()}, {"enabled", each.enabled() || !each.has_enabled()}};
  };
  return {{"levels", level_states(grid)},
          {"terrains", list(grid.terrains(), terrain)},
          {"edges", list(grid.edges(), edge)},
          {"links", list(grid.links(), link)}};
}

Json entity_state(const Replica::Entities::value_type& entry) {
  const auto& [id, entity] = entry;
  return {{"id", text(id)},
          {"kind", entity.kind},
          {"size", entity.size},
          {"cell", pair(make::cell(entity.cell, entity.z))},
          {"position",
           entity.position ? on_level(entity.z, {entity.position->x, entity.position->y}) : Json()},
          {"action", entity.label->action()},
          {"reason", entity.label->reason()},
          {"brain", entity.label->brain()},
          {"targetId", entity.target_id ? text(*entity.target_id) : Json()},
          {"moving", entity.moving},
          {"move", entity.moving && entity.move ? Json{entity.move->start_tick, entity.move->ticks}
                                                : Json()},
          {"facing", entity.facing},
          {"look", entity.traits->look},
          {"faction", entity.traits->faction},
          {"tags", entity.traits->tags},
          {"hidden", entity.traits->hidden}};
}

Json event_state(const v1::Event& event) {
  return {{"id", text(event.id())},
          {"kind", static_cast<int>(event.kind())},
          {"name", event.name()},
          {"tick", text(event.tick())},
          {"inferred", event.inferred()}};
}

Json changes(const Replica& replica) {
  const auto key = [](const auto& entry) { return text(entry.first); };
  const auto lost = replica.lost_events();
  return {{"keyframe", replica.latest().keyframe()},
          {"entered", list(replica.entered(), text)},
          {"left", list(replica.left(), key)},
          {"outOfArea", list(replica.out_of_area(), key)},
          {"moved", list(replica.moves(), [](const ReplicaMove& move) { return text(move.id); })},
          {"decided", list(replica.decided(), text)},
          {"updated", list(replica.updated(), text)},
          {"stopped", list(replica.stopped(), text)},
          {"events", list(replica.events(), event_state)},
          {"lostEvents", lost ? Json::array({text(lost->first()), text(lost->last())}) : Json()}};
}

Json state(const Replica& replica) {
  return {{"epoch", replica.epoch()},
          {"tick", text(replica.tick())},
          {"hash", text(replica.hash())},
          {"revision", text(replica.revision())},
          {"acceptedInputs", text(replica.accepted_inputs())},
          {"area", replica.area() ? box(make::rect(*replica.area(), replica.area_z())) : Json()},
          {"grid", grid_state(replica.grid())},
          {"entities", list(replica.entities(), entity_state)},
          {"acts", list(replica.acts(), [](const auto& act) { return event_state(act.second); })},
          {"changes", changes(replica)}};
}

Json resume_state(const v1::SubscribeRequest& request) {
  if (!request.has_resume()) return nullptr;
  const v1::ResumePoint& point = request.resume();
  return {{"epoch", point.epoch()},
          {"tick", text(point.tick())},
          {"area", point.has_area() ? box(point.area()) : Json()}};
}

Status replay_step(const Json& step, Replica& replica) {
  if (step.contains("resume")) {
    report({{"resume", resume_state(replica.resume("w"))}});
    return {};
  }
  std::string bytes;
  v1::Frame frame;
  if (!absl::Base64Unescape(step.at("frame").at("binary").get<std::string>(), &bytes) ||
      !frame.ParseFromString(bytes)) {
    return invalid("the frame cannot be decoded");
  }
  const bool is_whole = PROWL_TRY(replica.apply(std::move(frame)));
  report(is_whole ? state(replica) : Json{{"waiting", true}});
  return {};
}

void replay(const Json& job) {
  for (const Json& each : job.at("cases")) {
    Replica replica;
    for (const Json& step : each.at("steps")) {
      if (const Status done = replay_step(step, replica); !done) report_error(done.error());
    }
  }
}

Status follow(const Client& client, const Json& job) {
  FollowOptions options;
  if (const Json& around = job.at("around"); !around.is_null()) {
    options.area = make::around(number(around.at("entityId")), around.at("radius"));
  }
  WorldFollower follower = client.follow(job.at("world"), std::move(options));
  while (true) {
    PROWL_TRY(follower.next());
    report(state(follower.replica()));
  }
}

Status step(const Client& client, const Json& job) {
  WorldStepper stepper = PROWL_TRY(client.stepper(job.at("world")));
  const v1::Input move = make::move_player(number(job.at("player")), {1, 1});
  const auto tell = [](const Replica& replica) { report(state(replica)); };
  while (true) PROWL_TRY(stepper.step({move}, job.at("ticks"), tell));
}

void run(const Json& job) {
  if (job.at("job") == "replay") return replay(job);
  const Client client(job.at("address").get<std::string>(), {.key = job.at("key")});
  report_error((job.at("job") == "follow" ? follow(client, job) : step(client, job)).error());
}

}  // namespace
}  // namespace prowl

int main(int argc, char** argv) try {
  prowl::run(nlohmann::json::parse(std::ifstream(argc > 1 ? argv[1] : "")));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
