#include "base/near_miss.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace prowl {
namespace {

/// How many letters must be added, dropped, changed, or swapped with the next.
std::size_t slips_between(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> slips(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& least = slips[i][j] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      least = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1,
                        slips[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        least = std::min(least, slips[i - 2][j - 2] + 1);
      }
    }
  }
  return slips.back().back();
}

}  // namespace

std::string near_miss(std::string_view typed, std::span<const std::string_view> choices) {
  if (typed.size() > kMaxNameBytes) return "";
  std::size_t least = 1 + std::min<std::size_t>((typed.size() + 1) / 3, 3);
  std::string_view nearest;
  for (const std::string_view choice : choices) {
    const std::size_t slips = slips_between(lower_case(typed), lower_case(choice));
    if (slips < std::exchange(least, std::min(least, slips))) nearest = choice;
  }
  return nearest.empty() ? "" : fmt::format("; did you mean {}?", quote(nearest));
}

}  // namespace prowl
