#pragma once

#include <cstddef>
#include <iterator>
#include <vector>

#include "sim/inputs/input.h"

namespace prowl {

/// Spawns in order. One that differs from the one before only in its cell, and in having the next
/// id, takes no more memory than that cell.
class SpawnList {
  struct Run {
    Spawn first;
    std::vector<Cell> cells;

    Spawn at(std::size_t place, Cell cell) const {
      Spawn spawn = first;
      spawn.id = EntityId{number(first.id) + place};
      spawn.cell = cell;
      return spawn;
    }
    friend bool operator==(const Run&, const Run&) = default;
  };

 public:
  // NOLINTBEGIN(readability-identifier-naming): the names of a standard container
  using value_type = Spawn;

  struct const_iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = Spawn;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Spawn;

    const Run* run = nullptr;
    std::size_t place = 0;

    Spawn operator*() const { return run->at(place, run->cells[place]); }
    const_iterator& operator++() {
      if (++place == run->cells.size()) *this = {run + 1};
      return *this;
    }
    friend bool operator==(const const_iterator&, const const_iterator&) = default;
  };
  // NOLINTEND(readability-identifier-naming)

  SpawnList() = default;
  SpawnList(std::initializer_list<Spawn> spawns) {
    for (const Spawn& spawn : spawns) push_back(spawn);
  }

  void push_back(const Spawn& spawn) {
    if (runs_.empty() || runs_.back().at(runs_.back().cells.size(), spawn.cell) != spawn)
      runs_.push_back({spawn});
    runs_.back().cells.push_back(spawn.cell);
    ++size_;
  }

  std::size_t size() const { return size_; }
  const_iterator begin() const { return {runs_.data()}; }
  const_iterator end() const { return {runs_.data() + runs_.size()}; }

  friend bool operator==(const SpawnList&, const SpawnList&) = default;

 private:
  std::vector<Run> runs_;
  std::size_t size_ = 0;
};

}  // namespace prowl
