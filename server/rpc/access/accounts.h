// What each caller has used, over all its connections and tokens.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "rpc/access/options.h"
#include "runtime/limits/player_pace.h"

namespace prowl {

using SteadyTime = std::chrono::steady_clock::time_point;

/// A token bucket, which starts full and may be overdrawn.
class Allowance {
 public:
  Allowance(double size, std::chrono::duration<double> period)
      : size_(size), per_second_(size / period.count()), left_(size) {}

  double left(SteadyTime now) {
    if (now > counted_) {
      const std::chrono::duration<double> passed = now - std::exchange(counted_, now);
      left_ = std::min(size_, left_ + (passed.count() * per_second_));
    }
    return left_;
  }
  void spend(double amount) { left_ = std::min(size_, left_ - amount); }

 private:
  double size_;
  double per_second_;
  double left_;
  SteadyTime counted_;
};

/// Of one key or one player. Thread-safe.
class Account {
 public:
  /// The limits must outlive it.
  Account(const CallerLimits& limits, bool is_player);

  Status count_request(SteadyTime now);
  void refund_requests(int count);
  /// Each that succeeds needs a `close`.
  Status open(bool is_stream);
  void close(bool is_stream);

  /// Fails while a player has had more of the server's time than its share.
  Status check_work(SteadyTime now);
  void count_work(std::chrono::duration<double> time);

  /// Lets a player's move pass, and counts it. Call it on the strand of that world.
  Status pace(const std::string& epoch, const World& world, const MovePlayer& move);

 private:
  const CallerLimits& limits_;
  const bool is_player_;
  std::mutex mutex_;
  Allowance requests_;
  Allowance work_;
  std::size_t streams_ = 0;
  std::size_t calls_ = 0;
  std::string epoch_;
  PlayerPace pace_;
};

/// Thread-safe.
class Accounts {
 public:
  /// The limits must outlive every account.
  explicit Accounts(const CallerLimits& limits) : limits_(limits) {}

  /// A player keeps its account until all the tokens that it has shown have expired.
  Result<std::shared_ptr<Account>> of(const Caller& caller, WallTime now);

 private:
  struct Held {
    std::shared_ptr<Account> account;
    WallTime until;
  };

  const CallerLimits& limits_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Account>> keys_;
  std::map<std::pair<std::string, EntityId>, Held> players_;
  WallTime swept_;
};

}  // namespace prowl
