#pragma once

#include <deque>
#include <map>
#include <string>

#include "base/result.h"
#include "base/text.h"

namespace prowl {

inline constexpr std::size_t kRequestWindow = 4'096;

/// The outcomes of the latest requests that had an id, so that a retry gets the first outcome and
/// changes nothing. Not thread-safe.
template <class Outcome>
class RequestWindow {
 public:
  /// What `perform` gave the first time for this id. An empty id is never a repeat.
  template <class Perform>
  Result<Outcome> once(const std::string& request_id, Perform perform) {
    if (request_id.empty()) return perform();
    PROWL_TRY(check_name(request_id).at("request_id"));
    if (const auto known = outcomes_.find(request_id); known != outcomes_.end())
      return known->second;

    if (order_.size() == kRequestWindow) {
      outcomes_.erase(order_.front());
      order_.pop_front();
    }
    order_.push_back(request_id);
    return outcomes_.emplace(request_id, perform()).first->second;
  }

 private:
  std::map<std::string, Result<Outcome>> outcomes_;
  std::deque<std::string> order_;
};

}  // namespace prowl
