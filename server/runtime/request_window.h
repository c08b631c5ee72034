#pragma once

#include <deque>
#include <map>
#include <string>

#include "base/hash.h"
#include "base/result.h"
#include "base/text.h"

namespace prowl {

inline constexpr std::size_t kRequestWindow = 4'096;

/// What tells a retry from a new request.
struct RequestKey {
  std::string id;                 ///< Chosen by the caller. An empty one is never a retry.
  std::uint64_t fingerprint = 0;  ///< Of what is asked.
};

/// The outcomes of the latest requests that had an id, so that a retry gets the first outcome and
/// changes nothing. Not thread-safe.
template <class Outcome>
class RequestWindow {
 public:
  /// What `perform` gave the first time for this id and world.
  template <class Perform>
  Result<Outcome> once(const std::string& world, const RequestKey& key, Perform perform) {
    if (key.id.empty()) return perform();
    PROWL_TRY(check_name(key.id).at("request_id"));
    const Name name{Hasher().add(world).value(), key.id};
    if (const auto known = seen_.find(name); known != seen_.end()) {
      if (known->second.fingerprint == key.fingerprint) return known->second.outcome;
      return failure(Code::failed_precondition, "request_id: {} was used for a different request",
                     quote(key.id));
    }

    if (order_.size() == kRequestWindow) {
      seen_.erase(order_.front());
      order_.pop_front();
    }
    order_.push_back(name);
    return seen_.emplace(name, Seen{key.fingerprint, perform()}).first->second.outcome;
  }

 private:
  using Name = std::pair<std::uint64_t, std::string>;
  struct Seen {
    std::uint64_t fingerprint;
    Result<Outcome> outcome;
  };

  std::map<Name, Seen> seen_;
  std::deque<Name> order_;
};

}  // namespace prowl
