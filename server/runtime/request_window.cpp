#include "runtime/request_window.h"

#include "base/text.h"

namespace prowl {

Result<ReceiptPtr> RequestWindow::find(std::uint64_t scope, const RequestKey& key) const {
  if (key.id.empty()) return ReceiptPtr();
  PROWL_TRY(check_name(key.id).at("request_id"));
  const auto known = by_id_.find({scope, key.id});
  if (known == by_id_.end()) return ReceiptPtr();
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
    by_id_.erase({oldest.scope, oldest.key.id});
    order_.pop_front();
  }
}

}  // namespace prowl
