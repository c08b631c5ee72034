#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "brain/brain.h"
#include "sim/inputs/input.h"

namespace prowl {

/// Something that changed a world between two ticks: an input, or the loading of a brain.
using WorldChange = std::variant<Input, std::shared_ptr<const Brain>>;

/// What a world was given over a stretch of ticks, and the hash that each tick came to. What came
/// between two ticks may be split between the end of one page and the start of the next.
///
/// Most inputs are small and plain, such as a player's move. Those are kept as their bytes, since
/// an `Input` is as large as its largest kind.
class TapePage {
 public:
  /// For a world whose latest tick is `base`.
  explicit TapePage(Tick base) : base_(base) {}

  void add(const Input& input);
  void add(std::shared_ptr<const Brain> brain);
  void end_tick(std::uint64_t hash);
  /// Gives up the room that it has for more.
  void seal();

  Tick base() const { return base_; }
  Tick last() const { return base_ + marks_.size(); }
  bool empty() const { return marks_.empty() && bytes_.empty(); }
  /// About how much memory it takes.
  std::size_t size() const;

  /// Appends its share of what came just before this tick.
  void read(Tick tick, std::vector<WorldChange>& changes) const;
  std::optional<std::uint64_t> hash_of(Tick tick) const;

 private:
  struct Mark {
    std::uint64_t hash = 0;
    std::size_t end = 0;  ///< Of the bytes that came before the tick.
  };

  template <class T>
  void put(std::uint8_t kind, const T& value);
  void put_bulky(WorldChange change, std::size_t size);

  Tick base_;
  std::vector<Mark> marks_;
  std::vector<std::byte> bytes_;  // each kind's number, and then the input or its place in `bulky_`
  std::vector<WorldChange> bulky_;
  std::size_t bulky_size_ = 0;
};

}  // namespace prowl
