#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/state/frame.h"
#include "sim/state/target_memory.h"

namespace prowl {

/// The names behind factions, for frames. No decision rests on them.
class FactionNames {
 public:
  void add(std::string_view name);
  /// That of an entity with no traits. Its faction is empty if the name is not known.
  const std::shared_ptr<const Appearance>& plain(Faction faction) const;

  /// Whether there are far more names than so many entities can have.
  bool has_many_more_than(std::size_t entities) const;
  void prune(std::span<const Faction> in_use);
  std::vector<std::string> all() const;

 private:
  std::map<Faction, std::shared_ptr<const Appearance>> plain_;
  std::shared_ptr<const Appearance> nameless_ = std::make_shared<Appearance>();
};

}  // namespace prowl
