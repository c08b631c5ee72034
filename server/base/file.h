#pragma once

#include <string>

namespace prowl {

/// A file that somebody else has read. The name tells its format and labels its errors; it is
/// never opened.
struct File {
  std::string name;
  std::string content;

  friend bool operator==(const File&, const File&) = default;
};

}  // namespace prowl
