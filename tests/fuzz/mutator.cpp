#include "fuzz/mutator.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"

namespace prowl {
namespace {

constexpr std::string_view kBreaks = " \t\r\n,:=\"'<>()[]{}";
constexpr std::string_view kNumeric = "0123456789";
constexpr std::size_t kMaxWordBytes = 32;

constexpr auto kEdgeNumbers = std::to_array<std::string_view>({"0",
                                                               "-1",
                                                               "0.5",
                                                               "1e-9",
                                                               "1e-320",
                                                               "255",
                                                               "256",
                                                               "1000",
                                                               "65536",
                                                               "65537",
                                                               "100000000",
                                                               "-100000000",
                                                               "2147483647",
                                                               "-2147483648",
                                                               "2147483649",
                                                               "4294967295",
                                                               "4294967296",
                                                               "1e15",
                                                               "9223372036854775807",
                                                               "18446744073709551615",
                                                               "1e308",
                                                               "-1e308",
                                                               "nan",
                                                               "inf"});

struct Stretch {
  std::size_t at = 0;
  std::size_t size = 0;
};

/// What lies between the two `breaks` around a random spot.
Stretch between(std::string_view text, std::string_view breaks, Random& random) {
  const std::size_t spot = text.find_first_not_of(breaks, random.below(text.size()));
  if (spot == std::string_view::npos) return {text.size(), 0};
  const std::size_t at = text.find_last_of(breaks, spot) + 1;
  return {at, std::min(text.find_first_of(breaks, spot), text.size()) - at};
}

std::string copy_between(std::string_view text, std::string_view breaks, Random& random) {
  const Stretch stretch = between(text, breaks, random);
  return std::string(text.substr(stretch.at, stretch.size));
}

void change_number(std::string& input, Random& random) {
  const std::size_t at = input.find_first_of(kNumeric, random.below(input.size()));
  if (at == std::string::npos) return;
  input.replace(at, input.find_first_not_of(kNumeric, at) - at,
                random.below(2) == 0 ? std::to_string(random.below(24))
                                     : std::string(one_of(kEdgeNumbers, random)));
}

}  // namespace

void change_bytes(std::string& input, Random& random) {
  const std::size_t at = random.below(input.size());
  const auto byte = static_cast<char>(random.next());
  switch (random.below(6)) {
    case 0: input.erase(at, 1 + random.below(8)); break;
    case 1: input.insert(at, 1, byte); break;
    default: input.replace(at, 1, 1, byte);
  }
}

Mutator::Mutator(const FuzzTarget& target) : own_change_(target.mutate), seeds_(seeds_of(target)) {
  std::set<std::string_view> words;
  const auto learn = [&](std::string_view text) {
    for (const std::string_view word : split(text, kBreaks)) {
      if (word.size() <= kMaxWordBytes && check_name(word)) words.insert(word);
    }
  };
  learn(target.vocabulary);
  for (const std::string& seed : seeds_) learn(seed);
  words_ = {words.begin(), words.end()};
}

std::string Mutator::mutate(std::string input, Random& random) const {
  do {
    if (own_change_ != nullptr) {
      input = own_change_(std::move(input), random);
    } else if (random.below(10) == 0) {
      change_bytes(input, random);
    } else {
      change_text(input, random);
    }
  } while (random.below(3) == 0);
  return input;
}

void Mutator::change_text(std::string& input, Random& random) const {
  const Stretch word = between(input, kBreaks, random);
  const Stretch line = between(input, "\n", random);
  const std::string& donor = random.below(2) == 0 ? input : one_of(seeds_, random);
  switch (random.below(10)) {
    case 0: input.replace(word.at, word.size, one_of(words_, random)); break;
    case 1: input.replace(word.at, word.size, copy_between(input, kBreaks, random)); break;
    case 2: input.erase(line.at, line.size + 1); break;
    case 3: input.insert(line.at, copy_between(donor, "\n", random) + '\n'); break;
    case 4: input.replace(line.at, line.size, copy_between(donor, "\n", random)); break;
    case 5: {
      constexpr std::string_view kItemBreaks = "\n,{}[]";
      const Stretch item = between(input, kItemBreaks, random);
      input.insert(item.at, copy_between(donor, kItemBreaks, random) + ',');
      break;
    }
    default: change_number(input, random);
  }
}

}  // namespace prowl
