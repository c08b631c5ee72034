#pragma once

#include <memory>
#include <mutex>

namespace prowl {

/// A place for a higher module to keep what it derives from something immutable, such as its
/// encoding. The first caller makes the value, and the rest share it. Thread-safe.
class Memo {
 public:
  /// Every caller's `make` must give the same type.
  template <class Make>
  auto get(Make make) const {
    using Made = const decltype(make());
    std::call_once(once_, [&] { value_ = std::make_shared<Made>(make()); });
    return std::static_pointer_cast<Made>(value_);
  }

 private:
  mutable std::once_flag once_;
  mutable std::shared_ptr<const void> value_;
};

}  // namespace prowl
