#include "runtime/limits/shedder.h"

#include <thread>

#include "runtime/limits/process_memory.h"

namespace prowl {
namespace {

/// After everything has been shed in vain, there is nothing to gain by trying again at once.
constexpr std::chrono::milliseconds kRestAfterShedding{250};
/// What a running query or a closing stream still holds is freed a moment later.
constexpr std::chrono::milliseconds kTimeToLetGo{100};
constexpr std::size_t kBytesWorthAwaiting = std::size_t{1} << 20U;

bool shrinks_to(std::size_t target, std::chrono::milliseconds patience) {
  const TimePoint give_up = TimePoint::clock::now() + patience;
  for (;; std::this_thread::sleep_for(patience / 4)) {
    return_free_memory();
    if (resident_bytes() <= target) return true;
    if (TimePoint::clock::now() >= give_up) return false;
  }
}

}  // namespace

void Shedder::make_room(std::size_t wanted, std::size_t ceiling) {
  if (wanted >= ceiling) return;
  const std::size_t target = ceiling - wanted;
  const std::scoped_lock lock(mutex_);
  if (TimePoint::clock::now() < rests_until_) return;
  if (resident_bytes() <= target) return;

  // What has been freed may be enough. To return it is slow, so that rests after it was in vain.
  if (TimePoint::clock::now() >= returns_after_) {
    if (shrinks_to(target, {})) return;
    returns_after_ = TimePoint::clock::now() + kRestAfterShedding;
  }
  if (wanted > 0 && resident_bytes() > target + caches_.bytes() + held_frames_.bytes()) return;

  for (const Shedding what :
       {Shedding::frames, Shedding::layers, Shedding::past, Shedding::readers}) {
    const std::size_t bytes = shed(what);
    if (bytes == 0) continue;
    monitor_.note_shedding(what, bytes);
    if (shrinks_to(target,
                   bytes < kBytesWorthAwaiting ? std::chrono::milliseconds() : kTimeToLetGo))
      return;
  }
  rests_until_ = TimePoint::clock::now() + kRestAfterShedding;
}

std::size_t Shedder::shed(Shedding what) {
  if (what == Shedding::readers) return held_frames_.cut_off_stalled(TimePoint::clock::now());
  if (what == Shedding::past) return caches_.shed_past();
  return what == Shedding::frames ? caches_.shed_frames() : caches_.shed_layers();
}

}  // namespace prowl
