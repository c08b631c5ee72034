#pragma once

#include <string>

#include "prowl/v1/world_service.pb.h"

namespace prowl::cli {

std::string world_line(const v1::World& world, bool json);
std::string spawner_line(const v1::SpawnerState& state);

}  // namespace prowl::cli
