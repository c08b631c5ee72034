#pragma once

#include <functional>
#include <map>
#include <string>

#include "support/program.h"

namespace prowl {

/// Reads the metrics of a server that was started with `--metrics 127.0.0.1:0`.
class Scraper {
 public:
  explicit Scraper(Program& server);

  /// Each value by its series, as in `prowl_refusals_total{limit="max_cells"}`.
  std::map<std::string, double> all() const;
  double operator[](const std::string& series) const { return all().at(series); }

 private:
  int port_;
};

/// Waits for something that a server does in the background. It throws after a minute.
void eventually(const std::function<bool()>& holds);

}  // namespace prowl
