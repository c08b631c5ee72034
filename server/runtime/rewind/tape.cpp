#include "runtime/rewind/tape.h"

#include <array>
#include <cstring>
#include <span>
#include <utility>

#include "store/records.h"

namespace prowl {
namespace {

constexpr std::uint8_t kBulkyKind = UINT8_MAX;
/// What compiling makes of a byte of a brain.
constexpr std::size_t kBytesPerBrainByte = 32;

template <class T>
T take_plain(const std::byte*& next) {
  T value;
  std::memcpy(static_cast<void*>(&value), std::exchange(next, next + sizeof(T)), sizeof(T));
  return value;
}

template <class Kind>
Input take_input(const std::byte*& next) {
  if constexpr (std::is_trivially_copyable_v<Kind>) {
    return take_plain<Kind>(next);
  } else {
    return Malformed{};  // it was kept whole
  }
}

/// Of those that `memory_of` leaves out.
template <class Kind>
std::size_t bytes_of_lists(const Kind& input) {
  std::size_t total = 0;
  if constexpr (requires { std::span(input.ids); }) total += std::span(input.ids).size_bytes();
  if constexpr (requires { std::span(input.values); })
    total += std::span(input.values).size_bytes();
  if constexpr (std::same_as<Kind, Spawn>) {
    total += std::span(input.parameters).size_bytes() + std::span(input.tags).size_bytes() +
             std::span(input.facts).size_bytes();
  }
  return total;
}

template <class... Kinds>
constexpr auto readers_of(const std::variant<Kinds...>* /*input*/) {
  return std::array{&take_input<Kinds>...};
}

}  // namespace

template <class T>
void TapePage::put(std::uint8_t kind, const T& value) {
  const std::size_t at = bytes_.size();
  bytes_.resize(at + 1 + sizeof(T));
  bytes_[at] = std::byte{kind};
  std::memcpy(&bytes_[at + 1], &value, sizeof(T));
}

void TapePage::put_bulky(WorldChange change, std::size_t size) {
  put(kBulkyKind, bulky_.size());
  bulky_.push_back(std::move(change));
  bulky_size_ += size;
}

void TapePage::add(const Input& input) {
  std::visit(
      [&]<class Kind>(const Kind& plain) {
        if constexpr (std::is_trivially_copyable_v<Kind>) {
          put(static_cast<std::uint8_t>(input.index()), plain);
        } else {
          put_bulky(input, memory_of(input) + bytes_of_lists(plain));
        }
      },
      input);
}

void TapePage::add(std::shared_ptr<const Brain> brain) {
  const std::size_t size = sizeof(Brain) + (brain->source.content.size() * kBytesPerBrainByte);
  put_bulky(std::move(brain), size);
}

void TapePage::end_tick(std::uint64_t hash) { marks_.push_back({hash, bytes_.size()}); }

void TapePage::seal() {
  marks_.shrink_to_fit();
  bytes_.shrink_to_fit();
  bulky_.shrink_to_fit();
}

std::size_t TapePage::size() const {
  return sizeof(TapePage) + (marks_.size() * sizeof(Mark)) + bytes_.size() + bulky_size_;
}

void TapePage::read(Tick tick, std::vector<WorldChange>& changes) const {
  static constexpr auto kReaders = readers_of(static_cast<const Input*>(nullptr));
  if (tick <= base_ || tick > last() + 1) return;
  const std::size_t place = tick - base_ - 1;
  const std::byte* next = bytes_.data() + (place == 0 ? 0 : marks_[place - 1].end);
  const std::byte* end =
      bytes_.data() + (place < marks_.size() ? marks_[place].end : bytes_.size());
  while (next != end) {
    const auto kind = take_plain<std::uint8_t>(next);
    if (kind == kBulkyKind) {
      changes.push_back(bulky_[take_plain<std::size_t>(next)]);
    } else {
      changes.emplace_back(kReaders[kind](next));
    }
  }
}

std::optional<std::uint64_t> TapePage::hash_of(Tick tick) const {
  if (tick <= base_ || tick > last()) return std::nullopt;
  return marks_[tick - base_ - 1].hash;
}

}  // namespace prowl
