#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace prowl {

/// The first few distinct items of a list, to show in a message.
class Listing {
 public:
  bool empty() const { return items_.empty(); }
  bool has_several() const { return items_.size() > 1; }

  void add(const std::string& item) {
    if (items_.size() <= kShown && std::ranges::count(items_, item) == 0) items_.push_back(item);
  }

  std::string text() const {
    std::string text = empty() ? "none" : items_.front();
    for (std::size_t i = 1; i < items_.size(); ++i) {
      text += i == kShown ? " and more" : ", " + items_[i];
    }
    return text;
  }

 private:
  static constexpr std::size_t kShown = 16;

  std::vector<std::string> items_;
};

/// `1 cell`, or `3 cells`.
inline std::string counted(std::int64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace prowl
