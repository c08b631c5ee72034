// Several files as one input: each is a line `==NAME`, and then its content.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "maps/source.h"

namespace prowl {

std::string bundle(const std::vector<File>& files);
/// Takes any bytes, and gives at least one file.
std::vector<File> unbundle(std::string_view input);

/// A file named `rule`, if it is the last, holds a collision term on each line.
MapSource unbundle_map(std::string_view input);

/// The shipped files whose paths start with `folder`.
std::vector<File> shipped_under(std::string_view folder);

}  // namespace prowl
