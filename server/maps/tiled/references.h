#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/file.h"
#include "base/result.h"

namespace prowl::tiled {

/// Gives the file of a name, which must outlive the loading.
using Open = std::function<Result<const File*>(const std::string& name)>;

/// The name of what the file `from` calls `reference`, with `.` and `..` worked out as text.
std::string resolve(std::string_view from, std::string_view reference);

/// Finds a name among `files`: exactly, or else in another case, or else as a file that was sent
/// without its folders. It never touches a file system.
Open open_among(std::span<const File> files);

}  // namespace prowl::tiled
