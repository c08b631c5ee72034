#include "rpc/codec/frame_pieces.h"

#include <array>
#include <memory>

#include <google/protobuf/wire_format_lite.h>

#include "rpc/codec/wire_entities.h"
#include "rpc/codec/wire_grid.h"

namespace prowl {
namespace {

using Format = google::protobuf::internal::WireFormatLite;
using Byte = std::uint8_t;

constexpr std::size_t kPieceBytes = kPartBytes / 4;
constexpr std::size_t kMaxVarintBytes = 10;
/// How many items go in one packed run.
constexpr std::size_t kRun = 2'048;
constexpr std::size_t kUsualMoveBytes = 11;

/// `write(item, at)` puts one number there, and gives its end.
template <class Item, class Write>
void append_packed(int field, std::span<const Item> run, std::string& bytes, Write write) {
  std::array<Byte, kRun * kMaxVarintBytes> buffer;
  Byte* end = buffer.data();
  for (const Item& item : run) end = write(item, end);
  const auto size = static_cast<std::size_t>(end - buffer.data());
  append_field_head(field, size, bytes);
  bytes.append(reinterpret_cast<const char*>(buffer.data()), size);
}

void append_moves(std::span<const Move> run, bool continuous, std::string& bytes) {
  using Moves = v1::Moves;
  bytes.reserve(bytes.size() + (run.size() * (continuous ? 2 : 1) * kUsualMoveBytes));
  append_packed(Moves::kIdFieldNumber, run, bytes, [](const Move& move, Byte* at) {
    return Format::WriteUInt64NoTagToArray(number(move.id), at);
  });
  append_packed(Moves::kXFieldNumber, run, bytes, [](const Move& move, Byte* at) {
    return Format::WriteSInt32NoTagToArray(move.to.x, at);
  });
  append_packed(Moves::kYFieldNumber, run, bytes, [](const Move& move, Byte* at) {
    return Format::WriteSInt32NoTagToArray(move.to.y, at);
  });
  append_packed(Moves::kTicksFieldNumber, run, bytes, [](const Move& move, Byte* at) {
    return Format::WriteUInt32NoTagToArray(move.ticks, at);
  });
  append_packed(Moves::kFacingFieldNumber, run, bytes, [](const Move& move, Byte* at) {
    *at = encode_enum<Byte>(move.facing);
    return at + 1;
  });
  if (!continuous) return;
  append_packed(Moves::kOffsetXFieldNumber, run, bytes, [](const Move& move, Byte* at) {
    return Format::WriteFloatNoTagToArray(move.offset.x, at);
  });
  append_packed(Moves::kOffsetYFieldNumber, run, bytes, [](const Move& move, Byte* at) {
    return Format::WriteFloatNoTagToArray(move.offset.y, at);
  });
}

void append_moves_on_levels(std::span<const Move> run, bool continuous, const Levels& levels,
                            std::string& bytes) {
  std::vector<Move> own(run.begin(), run.end());
  for (Move& move : own) move.to = levels.own(move.to).cell;
  append_moves(own, continuous, bytes);
  append_packed(v1::Moves::kZFieldNumber, run, bytes, [&](const Move& move, Byte* at) {
    return Format::WriteSInt32NoTagToArray(levels.z_of(move.to), at);
  });
}

class PieceWriter {
 public:
  Pieces finish() && { return std::move(pieces_); }

  void add_ids(int field, std::span<const EntityId> ids) {
    for_each_run(ids, [&](std::span<const EntityId> run) {
      append_packed(field, run, open().rest, [](EntityId id, Byte* at) {
        return Format::WriteUInt64NoTagToArray(number(id), at);
      });
    });
  }

  void add_moves(std::span<const Move> moves, bool continuous, const Levels& levels) {
    for_each_run(moves, [&](std::span<const Move> run) {
      levels.are_several() ? append_moves_on_levels(run, continuous, levels, open().moves)
                           : append_moves(run, continuous, open().moves);
    });
  }

  /// `fill(item, message)` must set every field that it ever sets, since the message is reused.
  template <class Message, class Item, class Fill>
  void add_messages(int field, const std::vector<Item>& items, Fill fill) {
    if (items.empty()) return;
    Message message;
    for (const Item& item : items) {
      std::string& bytes = open().rest;
      fill(item, message);
      const std::size_t size = message.ByteSizeLong();
      append_field_head(field, size, bytes);
      bytes.resize(bytes.size() + size);
      message.SerializeWithCachedSizesToArray(
          reinterpret_cast<Byte*>(bytes.data() + bytes.size() - size));
    }
  }

  /// Notes that the item being filled uses this label.
  void use_label(std::uint32_t key, const LabelBook& book) {
    last_user_.resize(book.size() + 1);
    if (std::exchange(last_user_[key], pieces_.size()) == pieces_.size()) return;
    pieces_.back().labels.push_back(key);
    label_bytes_ += book.entry(key).size();
  }

 private:
  template <class Item, class Visit>
  static void for_each_run(std::span<const Item> items, Visit visit) {
    for (std::size_t i = 0; i < items.size(); i += kRun) {
      visit(items.subspan(i, std::min(kRun, items.size() - i)));
    }
  }

  Piece& open() {
    if (pieces_.empty() ||
        pieces_.back().moves.size() + pieces_.back().rest.size() + label_bytes_ >= kPieceBytes) {
      pieces_.emplace_back();
      label_bytes_ = 0;
    }
    return pieces_.back();
  }

  Pieces pieces_;
  std::size_t label_bytes_ = 0;         // of the open piece
  std::vector<std::size_t> last_user_;  // by key: the number of a piece, from 1
};

}  // namespace

LabelBook::LabelBook(const Frame& frame) {
  for (const DecisionChange& change : frame.decisions) {
    const Label& label = *change.decision.label;
    const auto key = static_cast<std::uint32_t>(entries_.size() + 1);
    if (!keys_.try_emplace(&label, key).second) continue;
    v1::Frame message;
    v1::Label& words = (*message.mutable_labels())[key];
    words.set_action(label.action);
    words.set_reason(label.reason);
    words.set_brain(label.brain);
    entries_.push_back(message.SerializeAsString());
  }
}

Pieces encode_grid(const std::shared_ptr<const Grid>& grid) {
  Pieces pieces;
  for (GridParts parts(grid); !parts.done();) {
    v1::Frame message;
    parts.next(*message.mutable_grid());
    pieces.push_back({.rest = message.SerializeAsString()});
  }
  return pieces;
}

Pieces encode_edits(const Frame& frame, const Levels& levels) {
  PieceWriter writer;
  writer.add_messages<v1::AppliedEdit>(v1::Frame::kEditsFieldNumber, frame.edits,
                                       [&](const AppliedEdit& applied, v1::AppliedEdit& message) {
                                         message.Clear();
                                         message.set_revision(applied.revision);
                                         encode(applied.edit, levels, *message.mutable_edit());
                                       });
  return std::move(writer).finish();
}

Pieces encode_acts(const std::vector<Act>& acts, const Levels& levels) {
  PieceWriter writer;
  writer.add_messages<v1::Event>(v1::Frame::kActsFieldNumber, acts,
                                 [&](const Act& act, v1::Event& message) {
                                   encode(act.start, levels, message);
                                   message.set_tick(act.started_at);
                                 });
  return std::move(writer).finish();
}

Pieces encode_past_events(Tick tick, const std::vector<Event>& events, const Levels& levels) {
  PieceWriter writer;
  writer.add_messages<v1::Event>(v1::Frame::kEventsFieldNumber, events,
                                 [&](const Event& event, v1::Event& message) {
                                   encode(event, levels, message);
                                   message.set_tick(tick);
                                 });
  return std::move(writer).finish();
}

Pieces encode_lists(const Frame& lists, std::span<const EntityId> out_of_area, bool continuous,
                    const Levels& levels, const LabelBook& book) {
  using Wire = v1::Frame;
  PieceWriter writer;
  writer.add_ids(Wire::kLeftFieldNumber, lists.left);
  writer.add_ids(Wire::kOutOfAreaFieldNumber, out_of_area);
  writer.add_messages<v1::Entity>(Wire::kEnteredFieldNumber, lists.entered,
                                  [&](const EntityState& entity, v1::Entity& message) {
                                    encode(entity, continuous, levels, message);
                                  });
  writer.add_moves(lists.moves, continuous, levels);
  writer.add_messages<v1::DecisionChange>(
      Wire::kDecisionsFieldNumber, lists.decisions,
      [&](const DecisionChange& change, v1::DecisionChange& message) {
        const std::optional<EntityId>& target = change.decision.target;
        message.set_id(number(change.id));
        message.set_label(book.key_of(change.decision));
        target ? message.set_target_id(number(*target)) : message.clear_target_id();
        writer.use_label(message.label(), book);
      });
  writer.add_messages<v1::Entity>(Wire::kUpdatedFieldNumber, lists.updated,
                                  [&](const EntityState& entity, v1::Entity& message) {
                                    encode(entity, continuous, levels, message);
                                  });
  writer.add_ids(Wire::kStoppedFieldNumber, lists.stopped);
  writer.add_messages<v1::Event>(
      Wire::kEventsFieldNumber, lists.events,
      [&](const Event& event, v1::Event& message) { encode(event, levels, message); });
  return std::move(writer).finish();
}

void append_field_head(int field, std::size_t size, std::string& bytes) {
  std::array<Byte, 2 * kMaxVarintBytes> head{};
  Byte* end = Format::WriteTagToArray(field, Format::WIRETYPE_LENGTH_DELIMITED, head.data());
  end = Format::WriteUInt64NoTagToArray(size, end);
  bytes.append(reinterpret_cast<const char*>(head.data()), end - head.data());
}

}  // namespace prowl
