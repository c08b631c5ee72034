#pragma once

#include <memory>
#include <string>
#include <vector>

namespace prowl {

/// The bytes of a message, as stretches that other messages may share.
class Rope {
 public:
  using Stretch = std::shared_ptr<const std::string>;

  /// Append to this the bytes that are the message's own.
  std::string& tail() { return tail_; }

  /// Appends bytes that live as long as `owner`. A few are cheaper to copy than to share.
  template <class Owner>
  void share(const std::shared_ptr<Owner>& owner, const std::string& bytes) {
    constexpr std::size_t kMinShared = 1'024;
    if (bytes.size() < kMinShared) {
      tail_ += bytes;
    } else {
      seal();
      stretches_.emplace_back(owner, &bytes);
    }
  }

  std::vector<Stretch> stretches() && {
    seal();
    return std::move(stretches_);
  }

 private:
  void seal() {
    if (!tail_.empty()) stretches_.push_back(std::make_shared<std::string>(std::move(tail_)));
    tail_.clear();
  }

  std::vector<Stretch> stretches_;
  std::string tail_;
};

}  // namespace prowl
