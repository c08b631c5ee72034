#include "cpp/replica.h"

#include <algorithm>
#include <utility>

#include "cpp/grid_edits.h"
#include "cpp/open_acts.h"

namespace prowl {
namespace {

Vec2 location_of(const ReplicaEntity& entity) {
  return entity.position.value_or(
      Vec2{static_cast<double>(entity.cell.x), static_cast<double>(entity.cell.y)});
}

ReplicaTraits traits_of(const v1::Entity& sent) {
  return {sent.look(), sent.faction(), {sent.tags().begin(), sent.tags().end()}, sent.hidden()};
}

/// The entity is already where the move ends.
void begin_move(Vec2 from, int from_z, std::uint64_t tick, std::uint32_t ticks,
                ReplicaEntity& entity) {
  const Vec2 to = location_of(entity);
  entity.move = LatestMove{from_z == entity.z ? from : to, to, tick, ticks};
  entity.moving = ticks > 0;
}

}  // namespace

double LatestMove::progress(double time) const {
  return ticks == 0 ? 1 : std::clamp((time - static_cast<double>(start_tick)) / ticks, 0.0, 1.0);
}

void append_part(v1::Grid part, v1::Grid& whole) {
  whole.mutable_cells()->append(part.cells());
  part.clear_cells();
  whole.MergeFrom(part);
}

Result<bool> Replica::apply(v1::Frame part) {
  google::protobuf::RepeatedPtrField<v1::Entity> entered;
  entered.Swap(part.mutable_entered());
  for (const v1::Entity& entity : entered) take_entered(entity, part.tick());

  v1::Frame& frame = unfinished_.frame;
  if (frame.more()) {
    if (part.has_grid()) append_part(std::move(*part.mutable_grid()), *frame.mutable_grid());
    part.clear_grid();
    frame.MergeFrom(part);
    frame.set_more(part.more());
  } else {
    frame = std::move(part);
  }
  if (frame.more()) return false;
  Unfinished whole = std::exchange(unfinished_, {});
  PROWL_TRY(check(whole.frame));
  apply_whole(std::move(whole.frame), std::move(whole.entered));
  return true;
}

Result<bool> Replica::apply(v1::SubscribeResponse response) {
  if (response.has_frame()) return apply(std::move(*response.mutable_frame()));
  if (response.has_subscription_id()) subscription_id_ = response.subscription_id();
  return false;
}

v1::SubscribeRequest Replica::resume(const std::string& world_id) {
  unfinished_ = {};
  v1::SubscribeRequest request;
  request.set_world_id(world_id);
  if (area_) *request.mutable_area() = *area_;
  if (!epoch().empty()) {
    request.mutable_resume()->set_epoch(epoch());
    request.mutable_resume()->set_tick(tick());
    if (latest_.has_area()) *request.mutable_resume()->mutable_area() = latest_.area();
  }
  return request;
}

v1::MoveAreasRequest Replica::move_area(const std::string& world_id, v1::Area area) {
  v1::MoveAreasRequest request;
  request.set_world_id(world_id);
  v1::AreaMove& move = *request.add_moves();
  move.set_subscription_id(subscription_id_);
  *move.mutable_area() = area;
  area_ = std::move(area);
  return request;
}

std::optional<Rect> Replica::area() const {
  if (!latest_.has_area()) return std::nullopt;
  const v1::Rect& cells = latest_.area();
  return Rect{{cells.x(), cells.y()}, cells.width(), cells.height()};
}

const v1::Terrain* Replica::terrain_at(Cell cell, int z) const {
  const auto index = index_in(grid_, cell, z);
  return index ? &grid_.terrains(static_cast<std::uint8_t>(grid_.cells()[*index])) : nullptr;
}

std::vector<ReplicaMove> Replica::moves() const {
  const v1::Moves& packed = latest_.moves();
  std::vector<ReplicaMove> moves;
  moves.reserve(packed.id_size());
  for (int i = 0; i < packed.id_size(); ++i) {
    const ReplicaEntity& entity = entities_.at(packed.id(i));
    moves.push_back({packed.id(i), entity.cell, entity.position, packed.ticks(i), entity.z});
  }
  return moves;
}

std::vector<std::uint64_t> Replica::decided() const {
  std::vector<std::uint64_t> ids;
  ids.reserve(latest_.decisions_size());
  for (const v1::DecisionChange& change : latest_.decisions()) ids.push_back(change.id());
  return ids;
}

std::vector<std::uint64_t> Replica::updated() const {
  std::vector<std::uint64_t> ids;
  ids.reserve(latest_.updated_size());
  for (const v1::Entity& entity : latest_.updated()) ids.push_back(entity.id());
  return ids;
}

std::vector<std::uint64_t> Replica::stopped() const {
  return {latest_.stopped().begin(), latest_.stopped().end()};
}

std::vector<v1::GridEdit> Replica::edits() const {
  std::vector<v1::GridEdit> fresh;
  for (const v1::AppliedEdit& applied : latest_.edits()) {
    if (applied.revision() > revision_before_) fresh.push_back(applied.edit());
  }
  return fresh;
}

void Replica::take_entered(const v1::Entity& entity, std::uint64_t tick) {
  const v1::Decision& decision = entity.decision();
  const auto words = std::tie(decision.action(), decision.reason(), decision.brain());
  auto known = unfinished_.labels.find(words);
  if (known == unfinished_.labels.end()) {
    auto label = std::make_shared<v1::Label>();
    label->set_action(decision.action());
    label->set_reason(decision.reason());
    label->set_brain(decision.brain());
    known = unfinished_.labels.emplace(words, std::move(label)).first;
  }
  ReplicaEntity held{
      entity.kind(), entity.size(), {entity.cell().x(), entity.cell().y()}, entity.cell().z()};
  if (entity.has_position()) held.position = Vec2{entity.position().x(), entity.position().y()};
  held.label = known->second;
  if (decision.has_target_id()) held.target_id = decision.target_id();
  held.facing = entity.facing();
  const auto [traits, is_new] = unfinished_.traits.try_emplace(traits_of(entity));
  if (is_new) traits->second = std::make_shared<ReplicaTraits>(traits->first);
  held.traits = traits->second;
  if (entity.has_move()) {
    const v1::MoveUnderWay& move = entity.move();
    Vec2 from{static_cast<double>(move.from().x()), static_cast<double>(move.from().y())};
    if (move.has_from_position()) from = Vec2{move.from_position().x(), move.from_position().y()};
    begin_move(from, move.from().z(), tick + move.ticks_left() - move.ticks(), move.ticks(), held);
  }
  unfinished_.entered.insert_or_assign(unfinished_.entered.end(), entity.id(), std::move(held));
}

Status Replica::check(const v1::Frame& frame) const {
  if (frame.keyframe() != v1::KEYFRAME_UNSPECIFIED) return {};
  if (frame.epoch() == epoch() && frame.tick() == tick() + 1) return {};
  return failure(Code::failed_precondition, "the delta of tick {} does not follow tick {}",
                 frame.tick(), tick());
}

void Replica::apply_whole(v1::Frame frame, Entities entered) {
  if (frame.keyframe() != v1::KEYFRAME_UNSPECIFIED) {
    grid_ = std::move(*frame.mutable_grid());
    frame.clear_grid();
    entities_.clear();
  }
  for (const v1::AppliedEdit& applied : frame.edits()) {
    if (applied.revision() > revision() && grid_.has_bounds()) apply_edit(applied.edit(), grid_);
  }
  revision_before_ = revision();
  left_.clear();
  out_of_area_.clear();
  for (const std::uint64_t id : frame.left()) left_.insert(entities_.extract(id));
  for (const std::uint64_t id : frame.out_of_area()) out_of_area_.insert(entities_.extract(id));
  entered_.clear();
  for (const auto& [id, entity] : entered) {
    entered_.push_back(id);
    entities_.erase(id);
  }
  entities_.merge(entered);
  apply_moves(frame.moves(), frame.tick());

  std::map<std::uint32_t, std::shared_ptr<const v1::Label>> labels;
  for (const auto& [key, label] : frame.labels()) labels[key] = std::make_shared<v1::Label>(label);
  for (const v1::DecisionChange& change : frame.decisions()) {
    ReplicaEntity& entity = entities_.at(change.id());
    entity.label = labels.at(change.label());
    entity.target_id = change.has_target_id() ? std::optional(change.target_id()) : std::nullopt;
  }
  for (const v1::Entity& sent : frame.updated()) {
    ReplicaEntity& entity = entities_.at(sent.id());
    entity.size = sent.size();
    entity.facing = sent.facing();
    entity.traits = std::make_shared<ReplicaTraits>(traits_of(sent));
  }
  for (const std::uint64_t id : frame.stopped()) entities_.at(id).moving = false;
  track_acts(frame, epoch().empty(), acts_);
  latest_ = std::move(frame);
}

void Replica::apply_moves(const v1::Moves& moves, std::uint64_t start_tick) {
  const bool has_offsets = moves.offset_x_size() > 0;
  for (int i = 0; i < moves.id_size(); ++i) {
    ReplicaEntity& entity = entities_.at(moves.id(i));
    const Vec2 from = location_of(entity);
    entity.cell = {moves.x(i), moves.y(i)};
    const int from_z = std::exchange(entity.z, i < moves.z_size() ? moves.z(i) : 0);
    if (i < moves.facing_size()) entity.facing = moves.facing(i);
    if (has_offsets) {
      entity.position = Vec2{entity.cell.x + double{moves.offset_x(i)},
                             entity.cell.y + double{moves.offset_y(i)}};
    }
    begin_move(from, from_z, start_tick, moves.ticks(i), entity);
  }
}

}  // namespace prowl
