#include "store/seal.h"

#include <fstream>

#include <fcntl.h>
#include <sys/stat.h>

namespace prowl {
namespace {

/// Its last line, without which it was not written whole. No world has this id.
constexpr const char* kSealEnd = "(end)";

std::string identity_of(const std::filesystem::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return "";
  return std::to_string(status.st_ino) + ' ' + std::to_string(status.st_ctim.tv_sec) + ' ' +
         std::to_string(status.st_ctim.tv_nsec);
}

}  // namespace

Seal::Seal(std::filesystem::path database) : database_(std::move(database)), path_(database_) {
  std::ifstream in(path_.replace_extension("seal"));
  std::string line;
  if (!std::getline(in, line) || line != identity_of(database_)) return;
  while (std::getline(in, line) && line != kSealEnd) doubted_.insert(line);
  is_intact_ = line == kSealEnd;
}

Seal::~Seal() {
  if (!is_open_) return;
  std::ofstream out(path_);
  out << identity_of(database_) << '\n';
  for (const std::string& world : doubted_) out << world << '\n';
  out << kSealEnd << '\n';
}

// A run may change only the write-ahead log, and a tool that restores a folder may skip a file that
// has not changed. So the database is touched.
void Seal::break_open(const std::vector<std::string>& worlds) {
  const bool is_touched = utimensat(AT_FDCWD, database_.c_str(), nullptr, 0) == 0;
  if (!is_intact_ || !is_touched) doubted_ = {worlds.begin(), worlds.end()};
  is_open_ = true;
}

}  // namespace prowl
