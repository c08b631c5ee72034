#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "runtime/threads/executors.h"
#include "sim/state/frame.h"
#include "store/records.h"

namespace prowl {

/// When each of some tokens expires, by its digest.
using TokenExpiries = std::map<std::uint64_t, std::int64_t>;

/// The time as a token tells it.
std::int64_t seconds_since_1970();
void forget_expired(TokenExpiries& tokens);

/// What a player is told once its entity has been removed.
Error entity_was_removed(EntityId id);

/// The players' tokens that have opened one world, until they expire, and which of their entities
/// have been removed. Thread-safe.
class TokenLedger {
 public:
  /// Says whether this is the token's first use.
  Result<bool> admit(const TokenUse& use);
  /// Refuses these from now on, since they opened an earlier world of this one's name.
  void bar(const TokenExpiries& tokens);
  /// Calls `on_removal` when the entity is next removed, if the caller still holds it then.
  void watch(EntityId id, const std::shared_ptr<const Task>& on_removal);

  // The world tells it of each input that it has accepted, and each tick. Only a world with a
  // script spawns and removes entities in a tick.

  void note(const Input& input, bool has_script);
  void note_scripted(const Frame& frame);

  std::vector<TokenUse> uses() const;
  void save(SavedWorld& saved) const;
  void restore(const SavedWorld& saved);
  /// Takes a use from the log.
  void restore(const TokenUse& use);

 private:
  struct Player {
    TokenExpiries tokens;
    bool is_removed = false;
    std::vector<std::weak_ptr<const Task>> watchers;
  };

  void set_removed(EntityId id, bool is_removed);
  void purge();

  mutable std::mutex mutex_;
  std::map<EntityId, Player> players_;
  TokenExpiries barred_;
  std::int64_t swept_at_ = 0;

  std::set<EntityId> removed_by_input_;  // since the last tick; the world's own
};

}  // namespace prowl
