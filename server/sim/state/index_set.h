#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace prowl {

/// Calls `visit(index)` for each bit of the word at this place in an `IndexSet`.
template <class Visit>
void for_each_bit(std::size_t place, std::uint64_t word, Visit visit) {
  for (; word != 0; word &= word - 1) visit((place * 64) + std::countr_zero(word));
}

/// Some of a world's entities, as a bit for each. Threads may change different words at once.
class IndexSet {
 public:
  static constexpr std::size_t kWordBits = 64;

  /// Makes room for one more entity.
  void append(bool is_member = false) {
    if (size_ % kWordBits == 0) words_.push_back(0);
    set(size_++, is_member);
  }
  /// The last entity takes the removed one's index.
  void swap_out(std::size_t index) {
    set(index, has(--size_));
    set(size_, false);
    if (size_ % kWordBits == 0) words_.pop_back();
  }

  bool has(std::size_t index) const {
    return ((words_[index / kWordBits] >> (index % kWordBits)) & 1U) != 0;
  }
  void add(std::size_t index) { words_[index / kWordBits] |= bit_of(index); }
  void set(std::size_t index, bool is_member) {
    std::uint64_t& word = words_[index / kWordBits];
    word = (word & ~bit_of(index)) | (is_member ? bit_of(index) : 0);
  }
  void clear() { std::ranges::fill(words_, 0); }

  std::size_t count() const {
    std::size_t members = 0;
    for (const std::uint64_t each : words_) members += std::popcount(each);
    return members;
  }

  std::size_t word_count() const { return words_.size(); }
  std::uint64_t word(std::size_t place) const { return words_[place]; }
  std::uint64_t& word(std::size_t place) { return words_[place]; }

  /// In order. `visit` may take out the one that it is given.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t place = 0; place < words_.size(); ++place) {
      for_each_bit(place, words_[place], visit);
    }
  }

 private:
  static std::uint64_t bit_of(std::size_t index) { return std::uint64_t{1} << (index % kWordBits); }

  std::vector<std::uint64_t> words_;
  std::size_t size_ = 0;
};

}  // namespace prowl
