#include "cpp/replica.h"

#include "cpp/grid_edits.h"

namespace prowl {

void append_part(v1::Grid part, v1::Grid& whole) {
  whole.mutable_cells()->append(part.cells());
  part.clear_cells();
  whole.MergeFrom(part);
}

Result<bool> Replica::apply(v1::Frame part) {
  if (unfinished_.more()) {
    if (part.has_grid()) append_part(std::move(*part.mutable_grid()), *unfinished_.mutable_grid());
    part.clear_grid();
    unfinished_.MergeFrom(part);
    unfinished_.set_more(part.more());
  } else {
    unfinished_ = std::move(part);
  }
  if (unfinished_.more()) return false;
  PROWL_TRY(check(unfinished_));
  apply_whole(std::exchange(unfinished_, {}));
  return true;
}

v1::SubscribeRequest Replica::resume(const std::string& world_id) {
  unfinished_.Clear();
  v1::SubscribeRequest request;
  request.set_world_id(world_id);
  if (!epoch_.empty()) {
    request.mutable_resume()->set_epoch(epoch_);
    request.mutable_resume()->set_tick(tick_);
  }
  return request;
}

Status Replica::check(const v1::Frame& frame) const {
  if (frame.keyframe() != v1::KEYFRAME_UNSPECIFIED) return {};
  if (frame.epoch() == epoch_ && frame.tick() == tick_ + 1) return {};
  return failure(Code::failed_precondition, "the delta of tick {} does not follow tick {}",
                 frame.tick(), tick_);
}

void Replica::apply_whole(v1::Frame frame) {
  if (frame.keyframe() != v1::KEYFRAME_UNSPECIFIED) {
    grid_ = std::move(*frame.mutable_grid());
    entities_.clear();
  }
  for (const v1::AppliedEdit& applied : frame.edits()) {
    if (applied.revision() > revision_ && grid_.has_bounds()) apply_edit(applied.edit(), grid_);
  }
  for (const std::uint64_t id : frame.left()) entities_.erase(id);
  for (v1::Entity& entity : *frame.mutable_entered()) {
    const std::uint64_t id = entity.id();
    entities_[id] = std::move(entity);
  }
  const v1::Moves& moves = frame.moves();
  for (int i = 0; i < moves.id_size(); ++i) {
    v1::Cell& cell = *entities_.at(moves.id(i)).mutable_cell();
    cell.set_x(moves.x(i));
    cell.set_y(moves.y(i));
  }
  for (v1::DecisionChange& change : *frame.mutable_decisions()) {
    *entities_.at(change.id()).mutable_decision() = std::move(*change.mutable_decision());
  }
  epoch_ = frame.epoch();
  tick_ = frame.tick();
  hash_ = frame.hash();
  revision_ = frame.revision();
}

}  // namespace prowl
