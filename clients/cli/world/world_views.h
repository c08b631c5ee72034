#pragma once

#include <string>

#include "prowl/v1/world_service.pb.h"

namespace prowl::cli {

std::string world_line(const v1::World& world, bool json);

}  // namespace prowl::cli
