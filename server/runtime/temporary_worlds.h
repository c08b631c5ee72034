#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "runtime/threads/executors.h"

namespace prowl {

class Runtime;

/// A world whose id ends in this is temporary. The mark is in the id so that it outlasts a crash of
/// the server, and follows the world to another node.
inline constexpr std::string_view kTemporarySuffix = ".prowl-temporary";

/// Deletes the worlds of commands that ended without doing so. A command holds its world through a
/// stream, which ends however the command does. Thread-safe.
class TemporaryWorlds {
 public:
  using Hold = std::shared_ptr<const void>;

  /// Keeps a temporary world for as long as the result lives. Null for any other world.
  Hold hold(const std::string& id);

  /// Deletes those whose last hold has gone, and those that found no holder in their first seconds.
  /// It waits for the store.
  void purge(Runtime& runtime);

 private:
  struct Entry {
    std::weak_ptr<const void> hold;
    TimePoint kept_until;  ///< Without a hold.
  };

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace prowl
