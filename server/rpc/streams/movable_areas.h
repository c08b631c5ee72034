#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <random>
#include <string>

#include "rpc/access/caller.h"
#include "runtime/interest/area.h"

namespace prowl {

/// A stream with an area of interest.
class AreaOwner {
 public:
  virtual ~AreaOwner() = default;
  /// Its own caller's rights hold, whoever asks.
  virtual Status move_area(const Area& area) = 0;
  virtual const Caller& subscriber() const = 0;
};

/// The open subscriptions whose areas a separate call can move, by ids that cannot be guessed.
/// Thread-safe.
class MovableAreas {
 public:
  /// Gives the subscription's id.
  std::string add(const std::string& world, std::weak_ptr<AreaOwner> owner);
  void remove(const std::string& id);
  /// A player can move only its own, and to it no other exists.
  Status move(const Caller& caller, const std::string& world, const std::string& id,
              const Area& area);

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
