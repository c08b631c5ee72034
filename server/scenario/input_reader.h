// Any input from a document, by the names that its description gives (see base/message.h).
#pragma once

#include <string_view>
#include <vector>

#include "base/document.h"
#include "sim/world.h"

namespace prowl {

/// As the API's `Input` names them.
std::vector<std::string_view> input_names();

/// The node's key is one of those names. The world gives the tick rate, and does not change.
Result<Input> read_input(const Node& node, const World& world);

}  // namespace prowl
