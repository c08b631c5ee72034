// A world's parts as bytes, in the messages of `store/schema`. Any thread may call these. Readers
// take any bytes at all, and fail with `data_loss` on those that make no sense.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "sim/inputs/input.h"
#include "sim/state/frame.h"

namespace prowl {

struct Snapshot;

std::string to_bytes(const Snapshot& snapshot);
/// It compiles the brains, and leaves most checks to `World::restore`. A few bytes can stand for
/// much state, so it fails with `resource_exhausted` if that of the entities would pass
/// `max_bytes`.
Result<Snapshot> read_snapshot(std::string_view bytes, std::size_t max_bytes = SIZE_MAX);

std::string to_bytes(std::span<const Input> inputs);
Result<std::vector<Input>> read_inputs(std::string_view bytes);

std::string to_bytes(const Frame& frame);
Result<Frame> read_frame(std::string_view bytes, std::size_t max_bytes = SIZE_MAX);

}  // namespace prowl
