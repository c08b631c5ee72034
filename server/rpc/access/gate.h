// The one place that decides who may do what. `GatedService` takes every call through it.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "rpc/access/accounts.h"
#include "rpc/access/rights.h"
#include "runtime/host/command.h"
#include "runtime/threads/executors.h"

namespace prowl {

class Capacity;

/// One call that has been let in: who makes it, and what it may still ask. Thread-safe.
class Pass {
 public:
  Pass(const ServerOptions& options, Caller caller, std::shared_ptr<Account> account)
      : options_(options), caller_(std::move(caller)), account_(std::move(account)) {}

  const Caller& caller() const { return caller_; }

  /// Counts a message of a stream as a request, before it is parsed.
  Status count_message(std::size_t bytes) const;
  Status check_size(std::size_t bytes) const;
  Status check_batch(std::size_t items) const;
  /// The refusal is the same whether the world exists or not.
  Status check_world(std::string_view id) const;
  /// For what a stream can ask that is also an RPC of its own.
  Status check_right(const Right& right) const;

  /// Runs `work` on this thread, unless the caller is a player that has had its share of time.
  template <class Work>
  Status metered(Work work) const {
    PROWL_TRY(check_share());
    Status status;
    charged([&] { status = work(); });
    return status;
  }
  /// Fails for a player that has spent its share of time.
  Status check_share() const {
    return caller_.sight ? account_->check_work(SteadyTime::clock::now()) : Status();
  }
  /// Runs `work` in any case, and counts its time against a player's share.
  template <class Work>
  void charged(Work work) const {
    if (!caller_.sight) return work();
    const auto start = thread_cpu_time();
    work();
    account_->count_work(thread_cpu_time() - start);
  }
  /// As `metered`, for sending a grid, which is paid for in advance.
  Status meter_grid(const Rect& bounds) const;

  /// What holds a player's inputs to legal moves of its own entity. Empty for other callers.
  Screen screen(const std::string& epoch) const;

 private:
  friend class Gate;

  const ServerOptions& options_;
  Caller caller_;
  std::shared_ptr<Account> account_;
};

/// Thread-safe. It must outlive its passes.
class Gate {
 public:
  explicit Gate(ServerOptions options) : options_(std::move(options)), accounts_(options_.limits) {}

  /// Call it before the first request.
  void set_capacity(Capacity& capacity) { capacity_ = &capacity; }
  Capacity& capacity() const { return *capacity_; }

  /// Who sends this `authorization` header, which is empty if there is none.
  Result<Caller> authenticate(std::string_view header) const;

  void replace_keyring(Keyring keyring);

  /// Lets a call in. Give its pass to `leave` when it ends.
  Result<Pass> enter(const Right& right, bool is_stream, Caller caller);
  /// Takes every call that ends, with a null pass if it was refused.
  void leave(const Pass* pass, const CallReport& report) const;

 private:
  const ServerOptions options_;
  mutable std::mutex keyring_mutex_;
  std::shared_ptr<const Keyring> keyring_ = std::make_shared<Keyring>(options_.keyring);
  Accounts accounts_;
  Capacity* capacity_ = nullptr;
};

}  // namespace prowl
