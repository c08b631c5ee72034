#include "support/scratch_folder.h"

#include <cstdlib>
#include <fstream>

namespace prowl {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "prowl-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("failed: mkdtemp");
  root_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(root_, ignored);
}

std::string ScratchFolder::write(const std::string& name, const std::string& content) const {
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

}  // namespace prowl
