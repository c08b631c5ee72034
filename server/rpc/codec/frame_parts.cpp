#include "rpc/codec/frame_parts.h"

#include "prowl/v1/frame_service.pb.h"
#include "rpc/codec/frame_size.h"
#include "runtime/interest/player_lists.h"

namespace prowl {
namespace {

void encode(const Timing& timing, v1::Timing& message) {
  const auto micros = [](std::chrono::system_clock::time_point time) {
    return std::chrono::duration_cast<std::chrono::microseconds>(time.time_since_epoch()).count();
  };
  message.set_due_us(micros(timing.due));
  message.set_started_us(micros(timing.started));
  message.set_published_us(micros(timing.published));
}

}  // namespace

FrameParts::FrameParts(const Delivery& delivery, const std::string& epoch, Levels levels,
                       bool omit_grid)
    : levels_(std::move(levels)) {
  const PublishedFrame& frame = *delivery.frame;
  const bool is_keyframe = delivery.reason != KeyframeReason::none;
  describe(frame, epoch, delivery.reason);
  if (frame.timing && !is_keyframe) encode(*frame.timing, *head_.mutable_timing());
  if (!omit_grid && is_keyframe && delivery.window) {
    const SharedGrid& map = *delivery.window->map;
    add(map.encoded.get([&] { return encode_grid(map.grid); }));
  } else if (!omit_grid && is_keyframe) {
    add(frame.encoded_grid.get([&] { return encode_grid(frame.grid); }));
  } else if (!omit_grid && !frame.edits.empty()) {
    add(frame.encoded_edits.get([&] { return encode_edits(frame, levels_); }));
  }
  std::vector<EntityId> in_sight;
  if (delivery.window && delivery.window->is_for_player()) {
    in_sight = add_player_window(*delivery.window, is_keyframe);
  } else if (book_ = frame.encoded_labels.get([&] { return LabelBook(frame); }); delivery.window) {
    add_window(*delivery.window, is_keyframe);
  } else {
    add(frame.encoded_lists.get(
        [&] { return encode_lists(frame, {}, frame.continuous, levels_, *book_); }));
    if (is_keyframe) add(frame.encoded_acts.get([&] { return encode_acts(frame.acts, levels_); }));
  }
  if (const std::optional<TickRange>& lost = delivery.recap.lost) {
    head_.mutable_lost_events()->set_first(lost->first);
    head_.mutable_lost_events()->set_last(lost->last);
  }
  if (!delivery.recap.pages.empty()) recap_.emplace(delivery, std::move(in_sight));
}

FrameParts::FrameParts(const Frame& frame, const std::string& epoch, Levels levels)
    : levels_(std::move(levels)), book_(std::make_shared<LabelBook>(frame)) {
  describe(frame, epoch, frame.is_keyframe() ? KeyframeReason::initial : KeyframeReason::none);
  if (frame.is_keyframe()) add(std::make_shared<Pieces>(encode_grid(frame.grid)));
  add(std::make_shared<Pieces>(encode_edits(frame, levels_)));
  add(std::make_shared<Pieces>(encode_lists(frame, {}, frame.continuous, levels_, *book_)));
}

std::vector<HeldFrames::Block> FrameParts::blocks() const {
  const auto size_of = [](const Piece& piece) { return piece.moves.size() + piece.rest.size(); };
  std::size_t total = 0;
  for (const auto& piece : pieces_) total += size_of(*piece);
  std::vector<HeldFrames::Block> all;
  if (total < kPartBytes / 4 && !recap_) return all;
  all.reserve(pieces_.size());
  for (const auto& piece : pieces_) all.push_back({piece.get(), size_of(*piece)});
  if (!recap_) return all;
  for (const EventPagePtr& page : recap_->pages()) all.push_back({page.get(), page->bytes.size()});
  return all;
}

Cursor FrameParts::cursor() const {
  return {head_.epoch(), head_.tick(),
          if_set(head_.has_area(), *levels_.part_in_grid(decode(head_.area())))};
}

void FrameParts::next(int field, Rope& message, std::size_t part_bytes) {
  std::size_t size = 0;
  std::size_t moves_size = 0;
  std::string labels;
  std::size_t unpacked = 0;
  std::vector<std::shared_ptr<const Piece>> part;
  while (size + labels.size() < part_bytes && has_piece(unpacked)) {
    const Piece& piece = *part.emplace_back(std::move(pieces_.front()));
    pieces_.pop_front();
    size += piece.moves.size() + piece.rest.size();
    moves_size += piece.moves.size();
    for (const std::uint32_t key : piece.labels) {
      is_label_sent_.resize(book_->size() + 1);
      if (!is_label_sent_[key]) labels += book_->entry(key);
      is_label_sent_[key] = true;
    }
  }
  done_ = pieces_.empty() && (!recap_ || recap_->done());
  head_.set_more(!done_);

  std::string front = head_.SerializeAsString() + labels;
  if (moves_size > 0) append_field_head(v1::Frame::kMovesFieldNumber, moves_size, front);
  append_field_head(field, front.size() + size, message.tail());
  message.tail() += front;
  for (const auto& piece : part) message.share(piece, piece->moves);
  for (const auto& piece : part) message.share(piece, piece->rest);
}

// A reader with a small area may get little of what is unpacked, so that work is bounded too.
bool FrameParts::has_piece(std::size_t& unpacked) {
  while (pieces_.empty() && recap_ && !recap_->done() && unpacked < kPartBytes) {
    const Tick tick = recap_->pages().front()->tick;
    unpacked += recap_->pages().front()->bytes.size();
    add(std::make_shared<Pieces>(encode_past_events(tick, recap_->next(), levels_)));
  }
  return !pieces_.empty();
}

void FrameParts::describe(const Frame& frame, const std::string& epoch, KeyframeReason reason) {
  head_.set_epoch(epoch);
  head_.set_tick(frame.tick);
  head_.set_keyframe(static_cast<v1::Keyframe>(reason));
  head_.set_hash(frame.hash);
  head_.set_revision(frame.revision);
  head_.set_accepted_inputs(frame.inputs);
  head_.set_places_version(frame.places_version);
}

void FrameParts::add(const std::shared_ptr<const Pieces>& pieces) {
  for (const Piece& piece : *pieces) pieces_.emplace_back(pieces, &piece);
}

void FrameParts::add_window(const Window& window, bool is_keyframe) {
  const SectorFrame& frame = *window.sectors;
  const bool continuous = frame.whole->continuous;
  encode(window.after, levels_, *head_.mutable_area());
  const AreaLists lists =
      is_keyframe ? keyframe_of(frame, window.after) : delta_of(frame, window.before, window.after);
  add(std::make_shared<Pieces>(
      encode_lists(lists.own, lists.out_of_area, continuous, levels_, *book_)));
  if (is_keyframe) add(std::make_shared<Pieces>(encode_acts(window.acts, levels_)));
  for (const Sector* sector : lists.shared) {
    add(sector->encoded.get([&] {
      return encode_lists(lists_within(frame, *sector), {}, continuous, levels_, *book_);
    }));
  }
}

// The hash, the count of inputs, the time that a tick took and the keys of the shared labels all
// depend on entities that a player cannot see. It gives those that it can.
std::vector<EntityId> FrameParts::add_player_window(const Window& window, bool is_keyframe) {
  head_.clear_hash();
  head_.clear_accepted_inputs();
  if (head_.has_timing()) head_.mutable_timing()->clear_published_us();
  encode(window.after, levels_, *head_.mutable_area());
  PlayerLists lists = player_lists(window, is_keyframe);
  book_ = std::make_shared<LabelBook>(lists.own);
  add(std::make_shared<Pieces>(encode_lists(lists.own, lists.out_of_area,
                                            window.sectors->whole->continuous, levels_, *book_)));
  if (is_keyframe) add(std::make_shared<Pieces>(encode_acts(lists.acts, levels_)));
  return std::move(lists.in_sight);
}

std::size_t encode_and_count(const Frame& frame, const Levels& levels) {
  constexpr std::size_t kEpochBytes = 24;
  std::size_t count = 0;
  for (FrameParts parts(frame, std::string(kEpochBytes, '0'), levels); !parts.done();) {
    Rope message;
    parts.next(v1::SubscribeResponse::kFrameFieldNumber, message);
    for (const Rope::Stretch& stretch : std::move(message).stretches()) count += stretch->size();
  }
  return count;
}

}  // namespace prowl
