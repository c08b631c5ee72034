#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace prowl {

/// An array that starts as zeros, and takes memory only for the pages that are touched. So a short
/// search on a huge grid takes little.
template <class T>
class Zeroed {
 public:
  Zeroed() = default;
  explicit Zeroed(std::int64_t size)
      : items_(static_cast<T*>(std::calloc(size, sizeof(T)))), size_(size) {
    if (items_ == nullptr) throw std::bad_alloc();
  }

  std::int64_t size() const { return size_; }
  T* data() const { return items_.get(); }

 private:
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };

  std::unique_ptr<T, Free> items_;
  std::int64_t size_ = 0;
};

}  // namespace prowl
