#include "base/describe.h"

namespace prowl {

std::string FieldPath::to(std::string_view name) const {
  std::string path;
  const auto append = [&](std::string_view part) {
    if (!path.empty() && !part.empty()) path += '.';
    path += part;
  };
  for (const std::string_view outer : names_) append(outer);
  append(name);
  return path;
}

}  // namespace prowl
