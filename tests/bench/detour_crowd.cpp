#include "bench/detour_crowd.h"

#include <array>
#include <cmath>
#include <ctime>
#include <memory>
#include <vector>

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include "base/random.h"
#include "base/text.h"

namespace prowl {
namespace {

using Vector = std::array<float, 3>;

constexpr float kRadius = 0.4F;
constexpr float kSpeed = 5;
constexpr float kTickSeconds = 0.05F;
constexpr int kCellsPerAgent = 10;
constexpr int kWarmUpTicks = 10;
constexpr int kMaxTicks = 100;
/// Farther than an agent gets in the longest run.
constexpr float kTripLength = 40;

/// One square polygon, which is the least work that a mesh can give.
Status make_ground(dtNavMesh& mesh, std::uint16_t side) {
  constexpr std::uint16_t kBorder = 0xffff;
  const std::array<std::uint16_t, 12> corners = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
  const std::array<std::uint16_t, 8> polygon = {0, 1, 2, 3, kBorder, kBorder, kBorder, kBorder};
  const std::uint16_t flags = 1;
  const std::uint8_t area = 0;

  dtNavMeshCreateParams params{};
  params.verts = corners.data();
  params.vertCount = 4;
  params.polys = polygon.data();
  params.polyFlags = &flags;
  params.polyAreas = &area;
  params.polyCount = 1;
  params.nvp = 4;
  dtVset(params.bmax, side, 1, side);
  params.walkableHeight = 2;
  params.walkableRadius = kRadius;
  params.walkableClimb = 1;
  params.cs = params.ch = 1;

  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size) ||
      dtStatusFailed(mesh.init(data, size, DT_TILE_FREE_DATA))) {
    return failure(Code::internal, "Detour refused the mesh");
  }
  return {};
}

dtCrowdAgentParams agent_params() {
  dtCrowdAgentParams params{};
  params.radius = kRadius;
  params.height = 2;
  params.maxSpeed = kSpeed;
  params.maxAcceleration = 8 * kSpeed;
  // The ranges and the weight are those of Recast's demo.
  params.collisionQueryRange = 12 * kRadius;
  params.pathOptimizationRange = 30 * kRadius;
  params.separationWeight = 2;
  params.updateFlags = DT_CROWD_SEPARATION;
  return params;
}

double distance_left(dtCrowd& crowd, int index) {
  const dtCrowdAgent& agent = *crowd.getAgent(index);
  return dtVdist2D(agent.npos, agent.targetPos);
}

}  // namespace

Result<double> time_detour_crowd(int agents, int ticks) {
  PROWL_TRY(check_range(agents, 1, kMaxDetourAgents).at("agents"));
  PROWL_TRY(check_range(ticks, 1, kMaxTicks).at("ticks"));
  const double spread = std::sqrt(agents * kCellsPerAgent);
  dtNavMesh mesh;
  PROWL_TRY(make_ground(mesh, static_cast<std::uint16_t>(spread + (2 * kTripLength) + 2)));
  const auto crowd = std::make_unique<dtCrowd>();
  if (!crowd->init(agents, kRadius, &mesh)) {
    return failure(Code::internal, "Detour refused a crowd of {}", agents);
  }

  Random random;
  const dtCrowdAgentParams params = agent_params();
  const auto coordinate = [&] { return kTripLength + 1 + float(random.fraction() * spread); };
  for (int i = 0; i < agents; ++i) {
    const Vector start = {coordinate(), 0, coordinate()};
    const auto angle = static_cast<float>(random.below(6'283)) / 1'000;
    const Vector target = {start[0] + (kTripLength * std::cos(angle)), 0,
                           start[2] + (kTripLength * std::sin(angle))};
    if (crowd->addAgent(start.data(), &params) != i ||
        !crowd->requestMoveTarget(i, crowd->getAgent(i)->corridor.getFirstPoly(), target.data())) {
      return failure(Code::internal, "Detour refused agent {}", i);
    }
  }
  for (int tick = 0; tick < kWarmUpTicks; ++tick) crowd->update(kTickSeconds, nullptr);

  std::vector<double> before(agents);
  for (int i = 0; i < agents; ++i) before[i] = distance_left(*crowd, i);
  const std::clock_t start = std::clock();
  for (int tick = 0; tick < ticks; ++tick) crowd->update(kTickSeconds, nullptr);
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

  const double half_pace = 0.5 * kSpeed * kTickSeconds * ticks;
  int moving = 0;
  for (int i = 0; i < agents; ++i) {
    if (before[i] - distance_left(*crowd, i) > half_pace) ++moving;
  }
  if (moving < agents * 0.95) {
    return failure(Code::internal, "only {} of {} Detour agents made half their speed", moving,
                   agents);
  }
  return seconds * 1e6 / agents / ticks;
}

}  // namespace prowl
