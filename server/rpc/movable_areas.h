#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <random>
#include <string>

#include "runtime/area.h"

namespace prowl {

/// A stream with an area of interest.
class AreaOwner {
 public:
  virtual ~AreaOwner() = default;
  virtual void move_area(const Area& area) = 0;
};

/// The open subscriptions whose areas a separate call can move, by ids that cannot be guessed.
/// Thread-safe.
class MovableAreas {
 public:
  /// Gives the subscription's id.
  std::string add(const std::string& world, std::weak_ptr<AreaOwner> owner);
  void remove(const std::string& id);
  Status move(const std::string& world, const std::string& id, const Area& area);

 private:
  struct Entry {
    std::string world;
    std::weak_ptr<AreaOwner> owner;
  };

  std::mutex mutex_;
  std::random_device entropy_;
  std::map<std::string, Entry> entries_;
};

}  // namespace prowl
