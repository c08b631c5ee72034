#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

namespace prowl {

/// Where every NPC of a brain keeps one value.
template <class T>
struct Slot {
  static_assert(sizeof(T) % sizeof(std::uint32_t) == 0 && std::is_trivially_copyable_v<T>);

  std::uint16_t word = 0;
};

/// All that one NPC keeps of its brain. Like a span, it does not own the words.
class Memory {
 public:
  Memory() = default;
  explicit Memory(std::span<std::uint32_t> words) : words_(words) {}

  template <class T>
  T get(Slot<T> slot) const {
    T value;
    std::memcpy(static_cast<void*>(&value), &words_[slot.word], sizeof value);
    return value;
  }

  template <class T>
  void set(Slot<T> slot, const std::type_identity_t<T>& value) const {
    std::memcpy(&words_[slot.word], &value, sizeof value);
  }

  std::span<std::uint32_t> words() const { return words_; }

 private:
  std::span<std::uint32_t> words_;
};

}  // namespace prowl
