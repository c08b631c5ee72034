#include "rpc/frame_parts.h"

#include "rpc/wire_entities.h"

namespace prowl {
namespace {

// Each adds one item to a frame, and gives about how many bytes that takes.

std::size_t add(const AppliedEdit& applied, v1::Frame& message) {
  v1::AppliedEdit& added = *message.add_edits();
  added.set_revision(applied.revision);
  encode(applied.edit, *added.mutable_edit());
  return added.ByteSizeLong();
}

std::size_t add(EntityId left, v1::Frame& message) {
  message.add_left(number(left));
  return sizeof left;
}

std::size_t add(const EntityState& entered, v1::Frame& message) {
  v1::Entity& added = *message.add_entered();
  encode(entered, added);
  return added.ByteSizeLong();
}

std::size_t add(const Move& move, v1::Frame& message) {
  v1::Moves& moves = *message.mutable_moves();
  moves.add_id(number(move.id));
  moves.add_x(move.to.x);
  moves.add_y(move.to.y);
  moves.add_ticks(move.ticks);
  return sizeof move;
}

std::size_t add(const DecisionChange& change, v1::Frame& message) {
  v1::DecisionChange& added = *message.add_decisions();
  added.set_id(number(change.id));
  encode(change.decision, *added.mutable_decision());
  return added.ByteSizeLong();
}

}  // namespace

FrameParts::FrameParts(Delivery delivery, std::string epoch, bool omit_grid)
    : delivery_(std::move(delivery)), epoch_(std::move(epoch)) {
  if (omit_grid) {
    edits_sent_ = delivery_.frame->edits.size();
  } else if (delivery_.frame->is_keyframe()) {
    grid_.emplace(delivery_.frame->grid);
  }
}

void FrameParts::next(v1::Frame& message) {
  const Frame& frame = *delivery_.frame;
  message.set_epoch(epoch_);
  message.set_tick(frame.tick);
  message.set_keyframe(static_cast<v1::Keyframe>(delivery_.reason));
  message.set_hash(frame.hash);
  message.set_revision(frame.revision);
  if (grid_ && !grid_->done()) grid_->next(*message.mutable_grid());
  done_ = (!grid_ || grid_->done()) && fill_lists(message);
  message.set_more(!done_);
}

bool FrameParts::fill_lists(v1::Frame& message) {
  std::size_t bytes = message.grid().ByteSizeLong();
  const auto fill = [&](const auto& items, std::size_t& sent) {
    while (sent < items.size() && bytes < kPartBytes) bytes += add(items[sent++], message);
    return sent == items.size();
  };
  const Frame& frame = *delivery_.frame;
  return fill(frame.edits, edits_sent_) && fill(frame.left, left_sent_) &&
         fill(frame.entered, entered_sent_) && fill(frame.moves, moves_sent_) &&
         fill(frame.decisions, decisions_sent_);
}

}  // namespace prowl
