#include "path/search_meter.h"

#include <memory>

namespace prowl {
namespace {

// Thrown, so that the inner loops pay for no test but the meter's own.
struct Stopped {
  Error reason;
};

}  // namespace

Status SearchMeter::run(const Watch& watch, const std::function<Status()>& search) {
  const auto unwatch = [](SearchMeter* meter) { meter->checkpoint_ = INT64_MAX; };
  const std::unique_ptr<SearchMeter, decltype(unwatch)> watched(this, unwatch);
  watch_ = &watch;
  glances_ = 0;
  try {
    consult();
    Status status = search();
    consult();
    return status;
  } catch (const Stopped& stopped) {
    return stopped.reason;
  }
}

void SearchMeter::consult() {
  const Result<std::int64_t> more = (*watch_)(steps());
  if (!more) throw Stopped{more.error()};
  checkpoint_ = (steps() + *more) * kGlancesPerStep;
}

}  // namespace prowl
