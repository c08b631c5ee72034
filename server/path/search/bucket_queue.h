#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <queue>
#include <vector>

#include "grid/cost.h"

namespace prowl {

/// The greatest power of two that is no more than a cost, as its exponent.
constexpr int whole_bits_of(Cost cost) {
  return 63 - std::countl_zero(static_cast<std::uint64_t>(cost));
}

/// A queue that keeps only a rough order, and so takes constant time. Items go into a ring of
/// narrow buckets by their key, and come out of the lowest, last in first out. One that is beyond
/// the ring waits in a heap, and one that is below it goes into the lowest bucket.
template <class Item>
class BucketQueue {
 public:
  /// Forgets all items. A bucket spans two to the power of `width_bits`.
  void begin(int width_bits, Cost least_key) {
    width_bits_ = width_bits;
    lowest_ = least_key >> width_bits;
    heads_.fill(kEnd);
    in_use_.fill(0);
    slots_.resize(1);
    spare_ = kEnd;
    far_ = {};
  }

  [[gnu::always_inline]] void push(Cost key, Item item) {
    const std::int64_t bucket = std::max(key >> width_bits_, lowest_);
    if (bucket - lowest_ < kBuckets) [[likely]] {
      add(bucket, item);
    } else {
      add_far(bucket, item);
    }
  }

  /// Moves on to the lowest bucket that has an item, if there is one.
  bool has_item() { return heads_[lowest_ & kMask] != kEnd || advance(); }
  /// No item has a lower key, unless it came too late for its bucket.
  Cost floor() const { return lowest_ << width_bits_; }

  /// Whether an item with this key would go into the lowest bucket.
  bool is_due(Cost key) const { return key >> width_bits_ <= lowest_; }

  /// Call `has_item` first.
  Item pop() {
    std::uint32_t& head = heads_[lowest_ & kMask];
    Slot& slot = slots_[head];
    spare_ = std::exchange(head, std::exchange(slot.next, spare_));
    return slot.item;
  }

  std::size_t bytes() const {
    return (slots_.capacity() * sizeof(Slot)) + (far_.size() * sizeof(Far));
  }

 private:
  static constexpr std::int64_t kBuckets = 1024;
  static constexpr std::int64_t kMask = kBuckets - 1;
  static constexpr std::uint32_t kEnd = 0;

  struct Slot {
    Item item;
    std::uint32_t next;
  };
  struct Far {
    std::int64_t bucket;
    Item item;
    std::uint64_t turn;  // makes the order total, so that every library keeps the same
    bool operator<(const Far& other) const {
      return std::pair(bucket, turn) > std::pair(other.bucket, other.turn);
    }
  };

  [[gnu::noinline]] void add_far(std::int64_t bucket, Item item) {
    far_.push({bucket, item, ++turns_});
  }

  [[gnu::noinline]] void add_spare() {
    spare_ = slots_.size();
    slots_.emplace_back();
  }

  [[gnu::always_inline]] void add(std::int64_t bucket, Item item) {
    if (spare_ == kEnd) [[unlikely]] {
      add_spare();
    }
    const std::uint32_t slot = std::exchange(spare_, slots_[spare_].next);
    slots_[slot] = {item, std::exchange(heads_[bucket & kMask], slot)};
    in_use_[(bucket & kMask) >> 6] |= std::uint64_t{1} << (bucket & 63);
  }

  [[gnu::noinline]] bool advance() {
    in_use_[(lowest_ & kMask) >> 6] &= ~(std::uint64_t{1} << (lowest_ & 63));
    const std::int64_t end = lowest_ + kBuckets;
    while (lowest_ < end) {
      const std::uint64_t ahead = in_use_[(lowest_ & kMask) >> 6] >> (lowest_ & 63);
      lowest_ += ahead != 0 ? std::countr_zero(ahead) : 64 - (lowest_ & 63);
      if (ahead != 0) break;
    }
    if (heads_[lowest_ & kMask] == kEnd || lowest_ >= end) {
      if (far_.empty()) return false;
      lowest_ = far_.top().bucket;
    }
    for (; !far_.empty() && far_.top().bucket - lowest_ < kBuckets; far_.pop()) {
      add(far_.top().bucket, far_.top().item);
    }
    return true;
  }

  int width_bits_ = 0;
  std::int64_t lowest_ = 0;
  std::array<std::uint32_t, kBuckets> heads_{};
  std::array<std::uint64_t, kBuckets / 64> in_use_{};
  std::vector<Slot> slots_;
  std::uint32_t spare_ = kEnd;
  std::priority_queue<Far> far_;
  std::uint64_t turns_ = 0;
};

}  // namespace prowl
