#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "base/result.h"

namespace prowl::tiled {

/// Gives the file of a name, which must outlive the loading.
using Open = std::function<Result<const File*>(const std::string& name)>;

/// The name of what the file `from` calls `reference`, with `.` and `..` worked out as text.
std::string resolve(std::string_view from, std::string_view reference);

/// The folder of a file, with its last slash, or "".
std::string folder_of(std::string_view name);
/// A file's name without its folder and its ending.
std::string_view stem_of(std::string_view name);

/// Finds a name among `files`: exactly, or else in another case, or else as a file that was sent
/// without its folders. It never touches a file system.
Open open_among(std::span<const File> files);

/// Lists those of `files` that are in a folder, or that were sent without their folders.
std::function<std::vector<std::string>(const std::string& folder)> list_among(
    std::span<const File> files);

}  // namespace prowl::tiled
