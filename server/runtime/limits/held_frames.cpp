#include "runtime/limits/held_frames.h"

#include <algorithm>
#include <utility>

namespace prowl {

HeldFrames::Hold HeldFrames::hold(std::vector<Block> blocks, Task cut_off, TimePoint now) {
  const std::scoped_lock lock(mutex_);
  cut_down_to(budget_, now);
  const auto is_held = [this](const Block& block) { return counts_.contains(block.address); };
  if (bytes_ > 2 * budget_ && !std::ranges::all_of(blocks, is_held)) return nullptr;

  for (const auto& [address, bytes] : blocks) {
    Count& count = counts_.try_emplace(address, Count{0, bytes}).first->second;
    if (count.holders++ == 0) bytes_ += bytes;
  }
  const auto place = readers_.insert(readers_.end(), {std::move(blocks), std::move(cut_off), now});
  return {&*place, [this, place](Reader* reader) {
            const std::scoped_lock dropping(mutex_);
            release(*reader);
            readers_.erase(place);
          }};
}

void HeldFrames::note_progress(const Hold& hold, TimePoint now) {
  const std::scoped_lock lock(mutex_);
  static_cast<Reader*>(hold.get())->active_at = now;
}

std::size_t HeldFrames::cut_off_stalled(TimePoint now) {
  const std::scoped_lock lock(mutex_);
  const std::size_t before = bytes_;
  cut_down_to(0, now);
  return before - bytes_;
}

std::size_t HeldFrames::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

void HeldFrames::cut_down_to(std::size_t most, TimePoint now) {
  for (Reader& reader : readers_) {
    if (bytes_ <= most) break;
    if (!reader.cut_off || now - reader.active_at < kPatience) continue;
    release(reader);
    std::exchange(reader.cut_off, nullptr)();
  }
}

void HeldFrames::release(Reader& reader) {
  for (const Block& block : std::exchange(reader.blocks, {})) {
    const auto count = counts_.find(block.address);
    if (--count->second.holders > 0) continue;
    bytes_ -= count->second.bytes;
    counts_.erase(count);
  }
}

}  // namespace prowl
