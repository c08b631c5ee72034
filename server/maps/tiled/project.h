// A `.tiled-project` file holds the defaults of classes, which Tiled leaves out of the maps.
#pragma once

#include <map>
#include <span>
#include <string>

#include "maps/tiled/element.h"

namespace prowl::tiled {

inline constexpr std::string_view kProjectEnding = ".tiled-project";
/// What the maps of one file may copy from classes, in all.
inline constexpr std::size_t kMaxDefaultBytes = std::size_t{128} << 20;

class Classes {
 public:
  /// Adds those of a project, unless they are known already.
  Status read(const File& project);

  bool has_project() const { return has_project_; }

  /// Puts the defaults of the class `type`, and of each property of a class type, before
  /// `properties`. Those that an object's tile has in `inherited` are left out.
  Status add_defaults(std::string_view type, const Properties* inherited,
                      Properties& properties) const;

 private:
  Status expand(std::string_view type, const Properties& own, int depth, Properties& all) const;

  std::map<std::string, Properties, std::less<>> members_;
  bool has_project_ = false;
  mutable std::size_t copied_bytes_ = 0;
};

}  // namespace prowl::tiled
