#include "bench/soak_squads.h"

#include "cpp/make.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr int kSwampSide = 192;
constexpr int kSquads = 4;
constexpr int kSquadSize = 16;
constexpr std::uint64_t kRoundsBetweenOrders = 25;

}  // namespace

SoakSquads::SoakSquads(const std::string& address) : client_(address) {
  v1::CreateWorldRequest request;
  request.set_world_id("swamp");
  request.set_clock(v1::CLOCK_STEPPED);
  v1::Grid& grid = *request.mutable_grid();
  *grid.mutable_bounds() = make::rect({{}, kSwampSide, kSwampSide});
  for (int cost = 1; cost <= 3; ++cost) {
    v1::Terrain& terrain = *grid.add_terrains();
    terrain.set_name(fmt::format("mud-{}", cost));
    terrain.set_cost(cost);
  }
  for (int i = 0; i < kSwampSide * kSwampSide; ++i) {
    grid.mutable_cells()->push_back(static_cast<char>(random_.below(3)));
  }
  request.add_brains()->set_text("{name: soldier, speed: 20, behavior: idle}");
  for (int i = 0; i < kSquads * kSquadSize; ++i) {
    *request.add_spawns() = make::spawn_npc(i + 1, "soldier", {kSwampSide / 2, 3 * i}).spawn();
  }
  must(client_.call(request));
}

// The squads take turns, and each is sent to the west and east edges by turns.
void SoakSquads::play_round() {
  v1::StepRequest step;
  step.set_world_id("swamp");
  if (round_++ % kRoundsBetweenOrders == 0) {
    const Cell goal{marches_ / kSquads % 2 == 0 ? 0 : kSwampSide - 1,
                    static_cast<int>(random_.below(kSwampSide))};
    const std::uint64_t first = 1 + (marches_++ % kSquads * kSquadSize);
    for (std::uint64_t id = first; id < first + kSquadSize; ++id) {
      v1::Order& order = *step.add_inputs()->mutable_order();
      order.set_id(id);
      *order.mutable_move_to() = make::cell(goal);
    }
  }
  const v1::StepResponse stepped = must(client_.call(step));
  if (!stepped.outcome().rejections().empty()) {
    throw std::runtime_error("an order was refused: " + stepped.outcome().DebugString());
  }
  steps_ += stepped.frame().moves().id_size();
}

std::string SoakSquads::summary() const {
  if (steps_ < round_) throw std::runtime_error("the squads did not march");
  return fmt::format("{} marches of {} NPCs, with {} steps", marches_, kSquadSize, steps_);
}

}  // namespace prowl
