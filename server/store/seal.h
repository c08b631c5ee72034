#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace prowl {

/// Tells a database file that is as its last server closed it from a copy with the same bytes.
///
/// The seal is a small file beside it, with the database's inode and the time of its last change of
/// status, which no way of copying a file keeps. After those it lists the worlds that came in a
/// copy and have had no snapshot since. A seal that is missing or does not match puts every world
/// in doubt, which is safe, so a failure to read or write one is no error.
class Seal {
 public:
  /// Make it before the database is opened, and destroy it after that is closed.
  explicit Seal(std::filesystem::path database);
  /// Writes the seal anew, if it was broken open.
  ~Seal();
  Seal(const Seal&) = delete;
  Seal& operator=(const Seal&) = delete;

  /// Call it once the database is locked, with all its worlds. No earlier seal matches after this.
  void break_open(const std::vector<std::string>& worlds);

  /// Whether the world's snapshot may have come in a copy.
  bool doubts(const std::string& world) const { return doubted_.contains(world); }
  /// That snapshot has been replaced or erased.
  void trust(const std::string& world) { doubted_.erase(world); }

 private:
  std::filesystem::path database_;
  std::filesystem::path path_;
  bool is_intact_ = false;
  bool is_open_ = false;
  std::set<std::string> doubted_;
};

}  // namespace prowl
