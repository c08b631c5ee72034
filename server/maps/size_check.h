#pragma once

#include <cstdint>
#include <functional>

#include "maps/source.h"

namespace prowl {

/// Hears how many cells a map has, and may refuse it. That is before a compressed map is unpacked;
/// the others take no more memory than a few times their files.
using SizeCheck = std::function<Status(std::int64_t cells)>;

Result<Map> read_map(std::span<const File> files, const MapOptions& options,
                     const SizeCheck& check);
Result<Map> load_map(const MapSource& source, const SizeCheck& check);

inline Status any_size(std::int64_t /*cells*/) { return {}; }

}  // namespace prowl
