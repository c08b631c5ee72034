#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "base/result.h"

namespace prowl {

/// The key that a client's calls carry. It is thread-safe.
class KeyCache {
 public:
  using Renew = std::function<Result<std::string>()>;

  KeyCache(std::string key, Renew renew);

  bool can_renew() const { return renew_ != nullptr; }
  /// The key, renewed first if there is none or it was refused.
  Result<std::string> current();
  /// Notes that the server refused `key`, and says whether another can be had.
  bool refuse(const std::string& key);

 private:
  std::mutex mutex_;
  std::string key_;
  Renew renew_;
};

}  // namespace prowl
