// A frame's lists as protobuf bytes. Messages that are laid end to end parse as one, with their
// lists joined, so a piece is encoded once and then goes into any number of readers' messages.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/state/frame.h"
#include "store/event_records.h"

namespace prowl {

/// The distinct labels of one frame's decisions, with keys from 1.
class LabelBook {
 public:
  explicit LabelBook(const Frame& frame);

  std::size_t size() const { return entries_.size(); }
  std::uint32_t key_of(const Decision& decision) const { return keys_.at(decision.label.get()); }
  /// The bytes that add this label to a Frame.
  const std::string& entry(std::uint32_t key) const { return entries_[key - 1]; }

 private:
  std::unordered_map<const Label*, std::uint32_t> keys_;  // looked up, never walked
  std::vector<std::string> entries_;
};

/// About 256 KiB at most, unless it is of a grid or one item is more.
struct Piece {
  /// Fields of Moves. A message wraps all of its pieces' in one, since some protobuf libraries
  /// replace a repeated submessage where they should merge it.
  std::string moves;
  std::string rest;                   ///< Fields of Frame.
  std::vector<std::uint32_t> labels;  ///< The keys that `rest` uses.
};

using Pieces = std::vector<Piece>;

/// Each but the last fills a message, as it must: `cells` is not a list, and two would not join.
Pieces encode_grid(const std::shared_ptr<const Grid>& grid);
Pieces encode_edits(const Frame& frame, const Levels& levels);
Pieces encode_acts(const std::vector<Act>& acts, const Levels& levels);
/// For a keyframe of a later tick.
Pieces encode_past_events(Tick tick, const std::vector<Event>& events, const Levels& levels);

/// Every list but the edits. The book is of the whole frame that `lists` are taken from.
Pieces encode_lists(const Frame& lists, std::span<const EntityId> out_of_area, bool continuous,
                    const Levels& levels, const LabelBook& book);

/// Adds what comes before `size` bytes of a field that is a message, a string or a packed list.
void append_field_head(int field, std::size_t size, std::string& bytes);

}  // namespace prowl
