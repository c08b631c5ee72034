#pragma once

#include <deque>
#include <map>
#include <string_view>

#include "store/outcome.h"

namespace prowl {

inline constexpr std::size_t kRequestWindow = 4'096;
inline constexpr std::size_t kRequestWindowBytes = std::size_t{16} << 20U;

/// The receipts of the latest requests that had an id, so that a retry gets the first outcome and
/// changes nothing. Not thread-safe.
class RequestWindow {
 public:
  /// Null if the request is new, or has no id.
  Result<ReceiptPtr> find(std::uint64_t scope, const RequestKey& key) const;
  void add(const ReceiptPtr& receipt);

  /// Oldest first.
  const std::deque<ReceiptPtr>& receipts() const { return order_; }

 private:
  std::map<std::pair<std::uint64_t, std::string_view>, ReceiptPtr> by_id_;
  std::deque<ReceiptPtr> order_;
  std::size_t bytes_ = 0;
};

}  // namespace prowl
