#include <algorithm>

#include "base/text.h"
#include "store/columns.h"
#include "store/messages.h"
#include "store/world_bytes.h"

namespace prowl {
namespace {

static_assert(stored::Event::KIND_BRAIN_FAULT == 1 + static_cast<int>(EventKind::brain_fault));

constexpr std::size_t kMaxLabelBytes = 4'200;

void describe_state(Columns& io, EntityState& state) {
  io("id", state.id);
  io("kind", state.kind);
  io("cell", state.cell);
  io("decision", state.decision);
  io("offset", state.offset);
  io("size", state.size);
}

void describe_move(Columns& io, Move& move) {
  io("id", move.id);
  io("to", move.to);
  io("ticks", move.ticks);
  io("offset", move.offset);
}

void describe_change(Columns& io, DecisionChange& change) {
  io("id", change.id);
  io("decision", change.decision);
}

bool is_in_cell(Offset offset) {
  return offset.x >= 0 && offset.x < 1 && offset.y >= 0 && offset.y < 1;
}

Result<Frame> parse_frame(std::string_view bytes, std::size_t max_bytes) {
  stored::Frame message;
  PROWL_TRY(parse_stored(bytes, message));
  if (!message.is_whole()) return invalid("it is cut short");
  for (const stored::Table* table : {&message.entered(), &message.moves(), &message.decisions()}) {
    const std::size_t rows = std::min<std::uint64_t>(table->rows(), UINT32_MAX);
    PROWL_TRY(check_room(rows * sizeof(EntityState), max_bytes / 3));
  }
  Frame frame{.tick = message.tick(),
              .hash = message.hash(),
              .revision = message.revision(),
              .left = take_ids(message.left()),
              .stopped = take_ids(message.stopped()),
              .inputs = message.inputs(),
              .continuous = message.continuous()};
  if (message.has_grid()) frame.grid = PROWL_TRY(take(message.grid()).at("grid"));
  LabelList labels;
  for (const stored::Label& label : message.labels()) {
    // Each entity that has it is sent its whole text.
    PROWL_TRY(check_count(label.ByteSizeLong(), kMaxLabelBytes).at("a label's bytes"));
    labels.all.push_back(std::make_shared<const Label>(take(label)));
  }
  PROWL_TRY(take_all(message.edits(), frame.edits).at("edits"));
  PROWL_TRY(take_all(message.events(), frame.events).at("events"));
  PROWL_TRY(read_table(message.entered(), describe_state, frame.entered, labels).at("entered"));
  PROWL_TRY(read_table(message.moves(), describe_move, frame.moves, labels).at("moves"));
  PROWL_TRY(
      read_table(message.decisions(), describe_change, frame.decisions, labels).at("decisions"));
  const auto is_possible = [&](const EntityState& state) {
    return state.kind <= EntityKind::player && state.size >= 1 && state.size <= kMaxMoverSize &&
           is_in_cell(state.offset) && (!frame.grid || frame.grid->bounds().contains(state.cell));
  };
  if (!std::ranges::all_of(frame.entered, is_possible) ||
      !std::ranges::all_of(frame.moves, is_in_cell, &Move::offset)) {
    return invalid("an entity is of no known kind or size, or is nowhere");
  }
  return frame;
}

}  // namespace

void put(const Label& label, stored::Label* out) {
  out->set_action(label.action);
  out->set_reason(label.reason);
  out->set_brain(label.brain);
}

Label take(const stored::Label& label) { return {label.action(), label.reason(), label.brain()}; }

void put(const Event& event, stored::Event* out) {
  out->set_entity(number(event.id));
  out->set_kind(stored_enum<stored::Event::Kind>(event.kind));
  put(event.cell, out->mutable_cell());
  out->set_name(event.name);
  if (event.target) out->set_target(number(*event.target));
}

Result<Event> take(const stored::Event& event) {
  const EventKind kind = PROWL_TRY(read_enum(event.kind(), EventKind::brain_fault));
  return Event{EntityId{event.entity()}, kind, take(event.cell()), event.name(),
               if_given(event.has_target(), EntityId{event.target()})};
}

std::string to_bytes(const Frame& frame) {
  stored::Frame message;
  message.set_tick(frame.tick);
  message.set_hash(frame.hash);
  message.set_revision(frame.revision);
  message.set_inputs(frame.inputs);
  message.set_continuous(frame.continuous);
  if (frame.grid != nullptr) put(*frame.grid, message.mutable_grid());
  put_all(frame.edits, message.mutable_edits());
  put_all(frame.left, message.mutable_left());
  put_all(frame.stopped, message.mutable_stopped());
  put_all(frame.events, message.mutable_events());
  LabelList labels;
  write_table(frame.entered, describe_state, message.mutable_entered(), labels);
  write_table(frame.moves, describe_move, message.mutable_moves(), labels);
  write_table(frame.decisions, describe_change, message.mutable_decisions(), labels);
  for (const auto& label : labels.all) put(*label, message.add_labels());
  message.set_is_whole(true);
  return message.SerializeAsString();
}

Result<Frame> read_frame(std::string_view bytes, std::size_t max_bytes) {
  return or_damaged(parse_frame(bytes, max_bytes), "a frame");
}

}  // namespace prowl
