#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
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
    end_ = (lowest_ & ~kLastInWord) + kBuckets;
    in_use_.fill(0);
    slots_.resize(1);
    spare_ = kEnd;
    far_.clear();
  }

  [[gnu::always_inline]] void push(Cost key, Item item) {
    const std::int64_t bucket = std::max(key >> width_bits_, lowest_);
    if (bucket < end_) [[likely]] {
      add(bucket, item);
    } else {
      add_far(bucket, item);
    }
  }

  /// Moves on to the lowest bucket that has an item, if there is one.
  [[gnu::always_inline]] bool has_item() {
    const std::uint64_t ahead = word_of(lowest_);
    if (ahead == 0) return advance();
    lowest_ = (lowest_ & ~kLastInWord) + std::countr_zero(ahead);
    return true;
  }
  /// No item has a lower key, unless it came too late for its bucket.
  Cost floor() const { return lowest_ << width_bits_; }

  /// Whether an item with this key would go into the lowest bucket.
  bool is_due(Cost key) const { return key >> width_bits_ <= lowest_; }

  /// Call `has_item` first.
  [[gnu::always_inline]] Item pop() {
    std::uint32_t& head = heads_[lowest_ & kMask];
    Slot& slot = slots_[head];
    word_of(lowest_) ^= static_cast<std::uint64_t>(slot.next == kEnd) << (lowest_ & kLastInWord);
    spare_ = std::exchange(head, std::exchange(slot.next, spare_));
    return slot.item;
  }

  std::size_t bytes() const {
    return (slots_.capacity() * sizeof(Slot)) + (far_.size() * sizeof(Far));
  }

 private:
  static constexpr std::int64_t kBuckets = 1024;
  static constexpr std::int64_t kMask = kBuckets - 1;
  static constexpr std::int64_t kLastInWord = 63;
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

  std::uint64_t& word_of(std::int64_t bucket) { return in_use_[(bucket & kMask) >> 6]; }

  [[gnu::noinline]] void add_far(std::int64_t bucket, Item item) {
    far_.push_back({bucket, item, ++turns_});
    std::ranges::push_heap(far_, std::less());
  }

  [[gnu::noinline]] void add_spares() {
    constexpr std::uint32_t kSparesAtOnce = 32;
    spare_ = slots_.size();
    slots_.resize(spare_ + kSparesAtOnce);
    for (std::uint32_t slot = spare_; slot + 1 < slots_.size(); ++slot)
      slots_[slot].next = slot + 1;
  }

  [[gnu::always_inline]] void add(std::int64_t bucket, Item item) {
    if (spare_ == kEnd) [[unlikely]] {
      add_spares();
    }
    const std::uint32_t slot = std::exchange(spare_, slots_[spare_].next);
    std::uint64_t& word = word_of(bucket);
    const auto is_in_use = static_cast<std::uint32_t>((word >> (bucket & kLastInWord)) & 1U);
    slots_[slot] = {item, std::exchange(heads_[bucket & kMask], slot) & -is_in_use};
    word |= std::uint64_t{1} << (bucket & kLastInWord);
  }

  /// Turns the ring, which it does only by whole words.
  [[gnu::noinline]] bool advance() {
    std::int64_t first = lowest_ & ~kLastInWord;
    while (first < end_ && word_of(first) == 0) first += 64;
    if (first == end_) {
      if (far_.empty()) return false;
      first = far_[0].bucket & ~kLastInWord;
    }
    for (end_ = first + kBuckets; !far_.empty() && far_[0].bucket < end_; far_.pop_back()) {
      add(far_[0].bucket, far_[0].item);
      std::ranges::pop_heap(far_, std::less());
    }
    lowest_ = first + std::countr_zero(word_of(first));
    return true;
  }

  int width_bits_ = 0;
  std::int64_t lowest_ = 0;
  std::int64_t end_ = 0;                         // the first bucket that is beyond the ring
  std::array<std::uint32_t, kBuckets> heads_{};  // of those that are in use
  std::array<std::uint64_t, kBuckets / 64> in_use_{};
  std::vector<Slot> slots_;
  std::uint32_t spare_ = kEnd;
  std::vector<Far> far_;  // a heap
  std::uint64_t turns_ = 0;
};

}  // namespace prowl
