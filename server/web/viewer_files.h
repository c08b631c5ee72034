#pragma once

#include <span>
#include <string_view>

namespace prowl {

struct ViewerFile {
  std::string_view name;
  std::string_view content;
};

/// Empty if the build left the viewer out. cmake/Viewer.cmake writes the definition.
std::span<const ViewerFile> viewer_files();

}  // namespace prowl
