#pragma once

#include <span>
#include <vector>

#include "base/file.h"

namespace prowl {

/// The files of some brains, with each base before those that extend it, and otherwise in the order
/// given. What is wrong with a file is left for its compiler to say.
std::vector<const File*> bases_first(std::span<const File> brains);

}  // namespace prowl
