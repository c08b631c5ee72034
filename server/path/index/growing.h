#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

namespace prowl {

/// An array that grows and shrinks in place where the allocator can, as it can when it is large.
/// A vector would be in memory twice while it moved.
template <class T>
class Growing {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  std::span<T> items() { return {items_.get(), size_}; }
  const T* data() const { return items_.get(); }
  std::size_t size() const { return size_; }

  void push_back(const T& item) {
    constexpr std::size_t kLeastRoom = 1'024;
    if (size_ == room_) set_room(room_ + (room_ / 4) + kLeastRoom);
    std::construct_at(items_.get() + size_++, item);
  }
  void shrink_to_fit() {
    if (size_ > 0) set_room(size_);
  }

 private:
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };

  void set_room(std::size_t room) {
    T* const old = items_.release();
    T* const moved = static_cast<T*>(std::realloc(old, room * sizeof(T)));
    items_.reset(moved != nullptr ? moved : old);
    if (moved == nullptr) throw std::bad_alloc();
    room_ = room;
  }

  std::unique_ptr<T, Free> items_;
  std::size_t size_ = 0;
  std::size_t room_ = 0;
};

}  // namespace prowl
