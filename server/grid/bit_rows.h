#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

namespace prowl {

/// One bit per cell, laid out for scanning: each row is contiguous, has clear bits beyond both
/// ends, and lies between its two neighbours. Copies share bands of rows until one writes.
class BitRows {
 public:
  /// A row, valid from 64 bits before its start to 64 bits past its end.
  class Row {
   public:
    Row(const std::uint8_t* bytes, std::ptrdiff_t stride) : bytes_(bytes), stride_(stride) {}

    /// The row before (-1) or after (+1). Beyond the first and the last, it is all clear.
    Row beside(int offset) const { return {bytes_ + (offset * stride_), stride_}; }

    bool operator[](int position) const {
      return ((bytes_[position >> 3] >> (position & 7)) & 1) != 0;
    }

    /// At least 57 bits from `position` upward, with that one lowest.
    std::uint64_t ahead(int position) const { return load(position >> 3) >> (position & 7); }

    /// At least 57 bits from `position` downward, with that one highest.
    std::uint64_t behind(int position) const {
      return load((position >> 3) - 7) << (7 - (position & 7));
    }

    /// All 64 bits from `position` upward. That is at most the row's length.
    std::uint64_t word(int position) const {
      return (ahead(position) & UINT32_MAX) | (behind(position + 63) & ~std::uint64_t{UINT32_MAX});
    }

   private:
    std::uint64_t load(int byte) const {
      static_assert(std::endian::native == std::endian::little);
      std::uint64_t word = 0;
      std::memcpy(&word, bytes_ + byte, sizeof word);
      return word;
    }

    const std::uint8_t* bytes_;
    std::ptrdiff_t stride_;
  };

  BitRows() = default;
  BitRows(int length, int count);

  Row operator[](int row) const {
    return {bands_[row >> kBandBits].get() + offset_of(row & (kBandRows - 1)), stride_};
  }

  /// The bits that so many rows from `first` on all have, as `Row::ahead` gives them.
  std::uint64_t common_bits(int first, int count, int position) const {
    std::uint64_t common = ~std::uint64_t{0};
    for (const int end = first + count; first < end;) {
      Row row = (*this)[first];
      for (const int stop = std::min(end, (first | (kBandRows - 1)) + 1); first < stop; ++first) {
        common &= row.ahead(position & ~7);
        row = row.beside(1);
      }
    }
    return common >> (position & 7);
  }

  void set(int row, int position, bool value);

 private:
  // A band also holds a copy of the row before it and of the row after it.
  using Band = std::uint8_t[];  // a vector would cost another pointer hop
  static constexpr int kBandBits = 6;
  static constexpr int kBandRows = 1 << kBandBits;
  static constexpr int kMarginBytes = 8;

  std::ptrdiff_t offset_of(int row_in_band) const {
    return ((row_in_band + 1) * stride_) + kMarginBytes;
  }
  std::size_t band_bytes() const { return offset_of(kBandRows + 1); }
  void set_in_band(int band, int row_in_band, int position, bool value);

  std::ptrdiff_t stride_ = 0;
  std::vector<std::shared_ptr<Band>> bands_;
};

}  // namespace prowl
