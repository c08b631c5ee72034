#include "runtime/limits/held_frames.h"

#include <algorithm>
#include <utility>

namespace prowl {

HeldFrames::Hold HeldFrames::hold(std::vector<Block> blocks, Task cut_off, TimePoint now) {
  const std::scoped_lock lock(mutex_);
  for (Reader& reader : readers_) {
    if (bytes_ <= budget_) break;
    if (!reader.cut_off || now - reader.active_at < kPatience) continue;
    release(reader);
    std::exchange(reader.cut_off, nullptr)();
  }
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

void HeldFrames::release(Reader& reader) {
  for (const Block& block : std::exchange(reader.blocks, {})) {
    const auto count = counts_.find(block.address);
    if (--count->second.holders > 0) continue;
    bytes_ -= count->second.bytes;
    counts_.erase(count);
  }
}

}  // namespace prowl
