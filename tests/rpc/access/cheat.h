#pragma once

#include "rpc/access/guarded.h"

namespace prowl {

/// The player is entity 1, and sees three steps. At its speed a step takes four ticks.
class Cheat : public Guarded {
 protected:
  using Points = std::vector<Vec2>;

  void begin(const std::string& rows, const std::string& more = "", const char* slack = "0s") {
    start({"--player-move-slack", slack, "--max-player-time", "10s"});
    create(rows, "spawns {id: 1 kind: ENTITY_KIND_PLAYER cell {} speed: 5} " + more);
  }

  /// Tries the moves in one batch, on a new connection and with a new token. Gives how many pass.
  int move(const Points& points, const std::string& more = "") {
    std::string inputs;
    for (const auto [x, y] : points) {
      inputs +=
          fmt::format("inputs {{move_player {{id: 1 position {{x: {} y: {}}} {}}}}} ", x, y, more);
    }
    const auto outcome =
        must(ask<v1::SendInputsRequest>(as(token_of(1, ++tokens_)), inputs)).outcome();
    refusal = outcome.rejections().empty() ? "" : outcome.rejections(0).error().message();
    return static_cast<int>(points.size()) - outcome.rejections_size();
  }

  static Points eastward(int first, int count) {
    Points points(count);
    for (Vec2& point : points) point = {first++ + 0.5, 0.5};
    return points;
  }

  static std::string npc(int id, int x) {
    return fmt::format("spawns {{id: {} cell {{x: {}}} brain: 'idle'}} ", id, x);
  }

  static v1::Frame next(Reader<v1::SubscribeResponse>& stream) {
    v1::SubscribeResponse response;
    while (!response.has_frame()) {
      if (!stream.read(response)) throw std::runtime_error(message_of(stream.finish()));
    }
    return response.frame();
  }

  auto subscribe(const std::string& more = "", std::uint64_t entity = 1) const {
    return as(token_of(entity)).subscribe(parse<v1::SubscribeRequest>("world_id: 'w' " + more));
  }

  static std::vector<std::uint64_t> ids(const google::protobuf::RepeatedPtrField<v1::Entity>& all) {
    std::vector<std::uint64_t> found;
    found.reserve(all.size());
    for (const v1::Entity& entity : all) found.push_back(entity.id());
    return found;
  }

  const std::string corridor = std::string(60, '.');
  const std::string idle = "brains {text: '{name: idle, behavior: idle}'} ";
  std::string refusal;

 private:
  std::uint32_t tokens_ = 0;
};

}  // namespace prowl
