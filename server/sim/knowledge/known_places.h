#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/place.h"
#include "brain/knowledge/reference.h"
#include "brain/name_key.h"

namespace prowl {

/// A world's places as brains ask about them, by their indices. It follows from the places.
class KnownPlaces {
 public:
  KnownPlaces() = default;
  explicit KnownPlaces(Places places);

  std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
  const Place& operator[](std::uint32_t index) const { return (*places_)[index]; }
  /// `kNobody` if there is no such place any more.
  std::uint32_t find(const Reference& reference) const;

  /// In order, those with this name or type, or with such a property that is true.
  std::span<const std::uint32_t> having(NameKey name) const;
  /// A property as a number, with 1 for `true`. Any other text, or none, is 0.
  double number(std::uint32_t index, NameKey property) const;
  Reference reference(std::uint32_t index) const { return entries_[index].reference; }
  /// Its property `slots`, or else 1.
  std::uint32_t slots(std::uint32_t index) const { return entries_[index].slots; }
  /// Whether a cell is in any of those that `having` gives.
  bool is_in(Cell cell, NameKey name) const;

 private:
  struct Entry {
    Rect hull;
    Reference reference;
    std::uint32_t slots = 1;
    std::vector<std::pair<NameKey, double>> numbers;
  };

  Places places_;
  std::vector<Entry> entries_;
  // These are looked up, and never walked.
  std::unordered_map<NameKey, std::vector<std::uint32_t>> having_;
  std::unordered_map<std::uint64_t, std::uint32_t> by_reference_;
};

}  // namespace prowl
