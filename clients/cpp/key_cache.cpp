#include "cpp/key_cache.h"

#include <utility>

namespace prowl {

KeyCache::KeyCache(std::string key, Renew renew) : key_(std::move(key)), renew_(std::move(renew)) {}

Result<std::string> KeyCache::current() {
  const std::lock_guard lock(mutex_);
  if (key_.empty() && renew_) key_ = PROWL_TRY(renew_());
  return key_;
}

bool KeyCache::refuse(const std::string& key) {
  if (!renew_) return false;
  const std::lock_guard lock(mutex_);
  if (key == key_) key_.clear();  // or else another call has renewed it already
  return true;
}

}  // namespace prowl
