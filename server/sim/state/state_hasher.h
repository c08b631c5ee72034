// Hashes described state (see base/describe.h), alike on every platform.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <memory>

#include "base/describe.h"
#include "base/parallel.h"
#include "base/random.h"
#include "brain/label.h"
#include "grid/grid.h"
#include "path/prefetch.h"

namespace prowl {

/// Folds words into 64 bits, at a fraction of the cost of a `Hasher`.
class Digest {
 public:
  Digest() = default;
  explicit Digest(std::uint64_t state) : state_(state) {}

  Digest& add(std::uint64_t value) {
    state_ = (std::rotl(state_, 23) ^ value) * kGoldenGamma;
    return *this;
  }
  Digest& add(Cell cell) {
    return add((std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U) |
               static_cast<std::uint32_t>(cell.y));
  }

  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 1;
};

/// It packs small fields into whole words. Once a description is inlined, the place of each field
/// in its word is a constant.
class StateHasher {
 public:
  explicit StateHasher(std::uint64_t state = 1) : digest_(state) {}

  template <class T, class Range = AnyValue>
  void operator()(std::string_view /*name*/, const T& value, Range /*range*/ = {}) {
    add(value);
  }

  template <class T>
  StateHasher& add(const T& value) {
    if constexpr (Scalar<T>) {
      pack(bits_in(value), 8 * sizeof(T));
    } else if constexpr (Optional<T>) {
      add(value.has_value()).add(value.value_or(typename T::value_type{}));
    } else if constexpr (Bulk<T>) {
      add(value.content_hash());
    } else {
      describe_parts(value, *this);
    }
    return *this;
  }

  template <class T>
  StateHasher& add(const std::vector<T>& items) {
    for (const T& item : items) add(item);
    return add(items.size());
  }
  StateHasher& add(const Random& random) { return add(random.state()); }
  StateHasher& add(const std::shared_ptr<const Label>& label) { return add(label->hash); }
  StateHasher& add(const std::shared_ptr<const Grid>& grid) {
    return add(grid->revision()).add(grid->content_hash());
  }

  std::uint64_t value() const { return Digest(digest_).add(word_).value(); }

 private:
  template <class T>
  static std::uint64_t bits_in(T value) {
    using Narrow = std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint16_t>;
    using Wide = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    return std::bit_cast<std::conditional_t<sizeof(T) <= 2, Narrow, Wide>>(value);
  }

  void pack(std::uint64_t value, unsigned bits) {
    if (used_ + bits > 64) {
      digest_.add(word_);
      word_ = used_ = 0;
    }
    word_ |= value << used_;
    used_ += bits;
  }

  Digest digest_;
  std::uint64_t word_ = 0;
  unsigned used_ = 0;
};

/// The hashes of a run of entities. It is a visitor for columns, and reads one at a time, so that
/// memory streams and no row waits for another.
class RowHashes {
 public:
  static constexpr std::size_t kMaxRows = 1'024;
  /// How many rows ahead it fetches. The time goes on memory, and not on arithmetic.
  static constexpr std::size_t kAhead = 64;

  RowHashes(std::size_t first, std::size_t count) : first_(first), count_(count) {
    for (std::size_t k = 0; k < count; ++k) hashes_[k] = first + k;
  }

  template <class T, class Range = AnyValue>
  [[gnu::flatten]] void operator()(std::string_view /*name*/, const std::vector<T>& column,
                                   Range /*range*/ = {}) {
    if (column.empty()) return;
    const T* const items = column.data() + first_;
    const std::size_t count = count_;
    const std::size_t last = column.size() - first_ - 1;
    for (std::size_t k = 0; k < count; ++k) {
      if constexpr (sizeof(T) >= 16) prefetch_memory(items + std::min(k + kAhead, last));
      hashes_[k] = StateHasher(hashes_[k]).add(items[k]).value();
    }
  }

  /// `find(index)` gives a pointer to what an entity has, or null.
  template <class Find>
  void sparse(std::string_view /*name*/, Find find) {
    for_each([&](std::size_t index, std::uint64_t& hash) {
      if (const auto* found = find(index)) hash = StateHasher(hash).add(*found).value();
    });
  }

  /// Calls `update(index, hash)` for each row.
  template <class Update>
  void for_each(Update update) {
    for (std::size_t k = 0; k < count_; ++k) update(first_ + k, hashes_[k]);
  }

 private:
  std::size_t first_;
  std::size_t count_;
  std::array<std::uint64_t, kMaxRows> hashes_;
};

/// Has `fill` hash every row, a run at a time. The result is a sum, and so is the same however the
/// work is split.
std::uint64_t hash_rows(ParallelFor& parallel, std::size_t count,
                        const std::function<void(RowHashes&)>& fill);

}  // namespace prowl
