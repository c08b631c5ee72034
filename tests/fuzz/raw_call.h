#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "base/result.h"

namespace grpc {
class Channel;
}

namespace prowl {

/// A call of any kind to any method. It sends these bytes as its messages, and reads to the end.
class RawCall {
 public:
  RawCall(const std::shared_ptr<grpc::Channel>& channel, const std::string& path,
          const std::vector<std::string>& requests);
  /// It must have ended.
  ~RawCall();

  /// Each says whether that happened within the time.
  bool await_end(std::chrono::milliseconds time);
  bool await_response_or_end(std::chrono::milliseconds time);

  /// These are for after the end.
  const std::vector<std::string>& responses() const;
  const Status& status() const;

 private:
  class Reactor;
  std::unique_ptr<Reactor> reactor_;
};

}  // namespace prowl
