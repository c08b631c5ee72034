#include "runtime/host/request_window.h"

#include "base/hash.h"
#include "base/text.h"

namespace prowl {
namespace {

std::uint64_t request_digest(std::uint64_t scope, const RequestKey& key) {
  return Hasher().add(scope).add(key.id).value();
}

Status check_unspent(const SpentRequests& spent, std::uint64_t scope, const RequestKey& key) {
  const TimePoint now = TimePoint::clock::now();
  if (spent.contains(request_digest(scope, key), now)) {
    return failure(Code::failed_precondition,
                   "request_id: {} is too old to retry: it was answered before, and that outcome "
                   "is no longer kept",
                   quote(key.id));
  }
  if (spent.count(now) < kMaxSpentRequests) return {};
  return failure(Code::resource_exhausted,
                 "request_id: the limit is {} ids in {} minutes; send larger batches",
                 kMaxSpentRequests, kRequestMemory.count());
}

}  // namespace

Result<ReceiptPtr> RequestWindow::find(std::uint64_t scope, const RequestKey& key) const {
  if (key.id.empty()) return ReceiptPtr();
  PROWL_TRY(check_name(key.id).at("request_id"));
  const auto known = by_id_.find({scope, key.id});
  if (known == by_id_.end()) {
    PROWL_TRY(check_unspent(spent_, scope, key));
    return ReceiptPtr();
  }
  if (known->second->key.fingerprint == key.fingerprint) return known->second;
  return failure(Code::failed_precondition, "request_id: {} was used for a different request",
                 quote(key.id));
}

void RequestWindow::add(const ReceiptPtr& receipt) {
  if (receipt->key.id.empty()) return;
  if (!by_id_.try_emplace({receipt->scope, receipt->key.id}, receipt).second) return;
  order_.push_back(receipt);
  bytes_ += receipt->bytes();
  while (order_.size() > kRequestWindow || bytes_ > kRequestWindowBytes) {
    const Receipt& oldest = *order_.front();
    bytes_ -= oldest.bytes();
    spent_.add(request_digest(oldest.scope, oldest.key), TimePoint::clock::now());
    by_id_.erase({oldest.scope, oldest.key.id});
    order_.pop_front();
  }
}

}  // namespace prowl
