#pragma once

#include <memory>
#include <vector>

#include "sim/state/loops.h"

namespace prowl {

/// A value that only some entities have. It takes no memory until one does.
template <class T>
class LazyColumn {
 public:
  /// Null if the entity has none.
  const T* find(std::size_t index) const {
    return index < items_.size() ? items_[index].get() : nullptr;
  }
  T* find(std::size_t index) { return index < items_.size() ? items_[index].get() : nullptr; }

  // Between ticks.

  T& set(std::size_t index, T value) {
    if (index >= items_.size()) items_.resize(index + 1);
    return *(items_[index] = std::make_unique<T>(std::move(value)));
  }
  void reset(std::size_t index) {
    if (index < items_.size()) items_[index] = nullptr;
  }
  /// The last of `count` entities takes the removed one's index.
  void remove(std::size_t index, std::size_t count) {
    items_.size() == count ? swap_out(items_, index) : reset(index);
  }

  /// Calls `visit(index, value)` in order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t index = 0; index < items_.size(); ++index) {
      if (items_[index] != nullptr) visit(index, static_cast<const T&>(*items_[index]));
    }
  }

 private:
  std::vector<std::unique_ptr<T>> items_;  // it ends after the last that has had a value
};

}  // namespace prowl
