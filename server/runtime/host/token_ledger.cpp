#include "runtime/host/token_ledger.h"

#include <utility>

namespace prowl {

std::int64_t seconds_since_1970() {
  using std::chrono::system_clock;
  return std::chrono::floor<std::chrono::seconds>(system_clock::now().time_since_epoch()).count();
}

void forget_expired(TokenExpiries& tokens) {
  std::erase_if(tokens, [now = seconds_since_1970()](auto token) { return token.second < now; });
}

Error entity_was_removed(EntityId id) {
  return failure(Code::permission_denied, "token: its entity {} was removed from the world",
                 number(id));
}

Result<bool> TokenLedger::admit(const TokenUse& use) {
  const std::scoped_lock lock(mutex_);
  purge();
  if (barred_.contains(use.digest)) {
    return failure(Code::unauthenticated,
                   "token: it was used in an earlier world of this name, which was deleted");
  }
  Player& player = players_[use.entity];
  if (player.is_removed) return entity_was_removed(use.entity);
  return player.tokens.try_emplace(use.digest, use.expires).second;
}

void TokenLedger::bar(const TokenExpiries& tokens) {
  const std::scoped_lock lock(mutex_);
  barred_.insert(tokens.begin(), tokens.end());
}

void TokenLedger::watch(EntityId id, const std::shared_ptr<const Task>& on_removal) {
  const std::scoped_lock lock(mutex_);
  auto& watchers = players_[id].watchers;
  std::erase_if(watchers, [](const auto& watcher) { return watcher.expired(); });
  watchers.emplace_back(on_removal);
}

void TokenLedger::note(const Input& input, bool has_script) {
  if (const auto* spawn = std::get_if<Spawn>(&input)) set_removed(spawn->id, false);
  if (const auto* remove = std::get_if<Remove>(&input)) {
    if (has_script) removed_by_input_.insert(remove->id);
    set_removed(remove->id, true);
  }
}

void TokenLedger::note_scripted(const Frame& frame) {
  for (const EntityId id : frame.left) {
    if (removed_by_input_.erase(id) == 0) set_removed(id, true);
  }
  removed_by_input_.clear();
  for (const EntityState& entity : frame.entered) set_removed(entity.id, false);
}

std::vector<TokenUse> TokenLedger::uses() const {
  const std::scoped_lock lock(mutex_);
  const std::int64_t now = seconds_since_1970();
  std::vector<TokenUse> all;
  for (const auto& [id, player] : players_) {
    for (const auto& [digest, expires] : player.tokens) {
      if (expires >= now) all.push_back({digest, id, expires});
    }
  }
  return all;
}

void TokenLedger::save(SavedWorld& saved) const {
  saved.tokens = uses();
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, player] : players_) {
    if (player.is_removed) saved.removed_entities.push_back(id);
  }
}

void TokenLedger::restore(const SavedWorld& saved) {
  for (const TokenUse& use : saved.tokens) restore(use);
  for (const EntityId id : saved.removed_entities) set_removed(id, true);
}

void TokenLedger::restore(const TokenUse& use) {
  const std::scoped_lock lock(mutex_);
  players_[use.entity].tokens[use.digest] = use.expires;
}

void TokenLedger::set_removed(EntityId id, bool is_removed) {
  std::unique_lock lock(mutex_);
  const auto player = players_.find(id);
  if (player == players_.end()) return;
  player->second.is_removed = is_removed;
  if (!is_removed) return;
  const auto watchers = std::exchange(player->second.watchers, {});
  lock.unlock();
  for (const auto& watcher : watchers) {
    if (const auto on_removal = watcher.lock()) (*on_removal)();
  }
}

void TokenLedger::purge() {
  constexpr std::int64_t kPauseSeconds = 10;
  const std::int64_t now = seconds_since_1970();
  if (std::abs(now - swept_at_) < kPauseSeconds) return;
  swept_at_ = now;
  forget_expired(barred_);
  for (auto& [id, player] : players_) forget_expired(player.tokens);
  std::erase_if(players_, [](const auto& entry) { return entry.second.tokens.empty(); });
}

}  // namespace prowl
