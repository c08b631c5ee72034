#pragma once

#include <deque>
#include <map>
#include <string_view>

#include "runtime/host/spent_requests.h"
#include "store/outcome.h"

namespace prowl {

inline constexpr std::size_t kRequestWindow = 4'096;
inline constexpr std::size_t kRequestWindowBytes = std::size_t{16} << 20U;
/// With this many to remember, new requests with an id are refused. They take 128 MiB.
inline constexpr std::size_t kMaxSpentRequests = std::size_t{16} << 20U;

/// The requests that had an id, so that a retry changes nothing. The latest have their receipts,
/// and a retry gets the first outcome. A retry of an older one is refused. Not thread-safe.
class RequestWindow {
 public:
  /// Null if the request is new, or has no id.
  Result<ReceiptPtr> find(std::uint64_t scope, const RequestKey& key) const;
  void add(const ReceiptPtr& receipt);

  /// Oldest first.
  const std::deque<ReceiptPtr>& receipts() const { return order_; }
  /// Those whose receipts are gone.
  SpentRequests& spent() { return spent_; }
  const SpentRequests& spent() const { return spent_; }

 private:
  std::map<std::pair<std::uint64_t, std::string_view>, ReceiptPtr> by_id_;
  std::deque<ReceiptPtr> order_;
  std::size_t bytes_ = 0;
  SpentRequests spent_;
};

}  // namespace prowl
