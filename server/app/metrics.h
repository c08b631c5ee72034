#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/result.h"
#include "runtime/monitor.h"

namespace prowl {

class Runtime;

/// Answers `GET /metrics` for as long as it lives.
class MetricsEndpoint {
 public:
  virtual ~MetricsEndpoint() = default;

  /// With the real port.
  virtual std::string address() const = 0;
};

/// A server's metrics, for Prometheus. No label holds anything that a user chose. Thread-safe.
class Metrics : public Monitor {
 public:
  static std::unique_ptr<Metrics> create();

  /// `method` must be one of the API's, and `code` is gRPC's.
  virtual void note_call(std::string_view method, int code) = 0;

  /// Listens on HOST:PORT, where port 0 takes any. The runtime must outlive the endpoint.
  virtual Result<std::unique_ptr<MetricsEndpoint>> expose(const std::string& address,
                                                          Runtime& runtime) = 0;
};

}  // namespace prowl
