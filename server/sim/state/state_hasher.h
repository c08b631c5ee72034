// Hashes described state (see base/describe.h), alike on every platform.
#pragma once

#include <bit>
#include <memory>

#include "base/describe.h"
#include "base/random.h"
#include "brain/label.h"
#include "grid/grid.h"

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

/// A visitor for columns, which hashes one row of each. The columns' hashes are summed, so that
/// none waits for the one before.
class RowHasher {
 public:
  explicit RowHasher(std::size_t index) : index_(index), sum_(index * kGoldenGamma) {}

  template <class T, class Range = AnyValue>
  void operator()(std::string_view /*name*/, const std::vector<T>& column, Range /*range*/ = {}) {
    add(column.empty() ? nullptr : &column[index_]);
  }

  /// `find(index)` gives a pointer to what an entity has, or null.
  template <class Find>
  void sparse(std::string_view /*name*/, Find find) {
    add(find(index_));
  }

  /// Takes one more part of the row, or null if the entity lacks that.
  template <class T>
  void add(const T* part) {
    seed_ += kGoldenGamma;
    if (part == nullptr) return;
    const std::uint64_t hash = StateHasher(seed_).add(*part).value();
    sum_ += hash ^ (hash >> 32U);
  }

  std::uint64_t value() const { return sum_; }

 private:
  std::size_t index_;
  std::uint64_t sum_;
  std::uint64_t seed_ = 0;
};

}  // namespace prowl
