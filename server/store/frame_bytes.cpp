#include <algorithm>

#include "base/text.h"
#include "sim/state/state_check.h"
#include "store/columns.h"
#include "store/messages.h"
#include "store/world_bytes.h"

namespace prowl {
namespace {

static_assert(is_listed<EventKind>(stored::Event::Kind_ARRAYSIZE));

constexpr std::size_t kMaxLabelBytes = 4'200;
constexpr std::size_t kMaxAppearanceBytes = 8'192;

Status check_appearance(const Appearance& appearance) {
  if (!appearance.look.empty()) PROWL_TRY(check_name(appearance.look));
  if (!appearance.faction.empty()) PROWL_TRY(check_name(appearance.faction));
  for (const std::string& tag : appearance.tags) PROWL_TRY(check_name(tag));
  return {};
}

// A frame of an older release has none.
Status take_appearances(const stored::Frame& message, Frame& frame) {
  if (message.appearances().empty()) return {};
  if (std::cmp_not_equal(message.appearances_size(), frame.entered.size() + frame.updated.size()))
    return invalid("there is not one for each entity");
  std::map<std::string_view, std::shared_ptr<const Appearance>> known;
  int next = 0;
  for (std::vector<EntityState>* states : {&frame.entered, &frame.updated}) {
    for (EntityState& state : *states) {
      const std::string& bytes = message.appearances(next++);
      std::shared_ptr<const Appearance>& appearance = known[bytes];
      if (appearance == nullptr) {
        PROWL_TRY(check_count(bytes.size(), kMaxAppearanceBytes).at("its bytes"));
        appearance = std::make_shared<Appearance>(PROWL_TRY(read_message<Appearance>(bytes)));
        PROWL_TRY(check_appearance(*appearance));
      }
      state.appearance = appearance;
    }
  }
  return {};
}

Result<Frame> parse_frame(std::string_view bytes, std::size_t max_bytes) {
  stored::Frame message;
  PROWL_TRY(parse_stored(bytes, message));
  if (!message.is_whole()) return invalid("it is cut short");
  for (const stored::Table* table :
       {&message.entered(), &message.moves(), &message.decisions(), &message.updated()}) {
    const std::size_t rows = std::min<std::uint64_t>(table->rows(), UINT32_MAX);
    PROWL_TRY(check_room(rows * sizeof(EntityState), max_bytes / 3));
  }
  Frame frame{.tick = message.tick(),
              .hash = message.hash(),
              .revision = message.revision(),
              .left = take_ids(message.left()),
              .stopped = take_ids(message.stopped()),
              .inputs = message.inputs(),
              .continuous = message.continuous(),
              .places_version = message.places_version()};
  if (message.has_grid()) frame.grid = PROWL_TRY(take(message.grid()).at("grid"));
  References references;
  for (const stored::Label& label : message.labels()) {
    // Each entity that has it is sent its whole text.
    PROWL_TRY(check_count(label.ByteSizeLong(), kMaxLabelBytes).at("a label's bytes"));
    references.labels.push_back(std::make_shared<const Label>(take(label)));
  }
  PROWL_TRY(take_all(message.edits(), frame.edits).at("edits"));
  PROWL_TRY(take_all(message.events(), frame.events).at("events"));
  PROWL_TRY(read_table(message.entered(), frame.entered, references).at("entered"));
  PROWL_TRY(read_table(message.moves(), frame.moves, references).at("moves"));
  PROWL_TRY(read_table(message.decisions(), frame.decisions, references).at("decisions"));
  PROWL_TRY(read_table(message.updated(), frame.updated, references).at("updated"));
  PROWL_TRY(take_appearances(message, frame).at("appearances"));
  StateCheck check({}, frame.tick, 0);
  for (const EntityState& state : frame.entered) {
    PROWL_TRY(check.of(state).at("entered"));
    if (frame.grid) PROWL_TRY(check_inside(frame.grid->bounds(), state.cell).at("entered"));
  }
  for (const EntityState& state : frame.updated) PROWL_TRY(check.of(state).at("updated"));
  for (const Move& move : frame.moves) PROWL_TRY(check.of(move).at("moves"));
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
  out->set_cell(message_bytes(event.cell));
  out->set_name(event.name);
  out->set_is_hidden(event.is_hidden);
  if (event.target) out->set_target(number(*event.target));
  if (event.at) out->set_at(message_bytes(*event.at));
}

Result<Event> take(const stored::Event& event) {
  const EventKind kind = PROWL_TRY(read_enum<EventKind>(event.kind()));
  const Cell cell = PROWL_TRY(read_message<Cell>(event.cell()));
  const Cell at = PROWL_TRY(read_message<Cell>(event.at()));
  return Event{EntityId{event.entity()},
               kind,
               cell,
               event.name(),
               if_given(event.has_target(), EntityId{event.target()}),
               if_given(event.has_at(), at),
               event.is_hidden()};
}

std::string to_bytes(const Frame& frame) {
  stored::Frame message;
  message.set_tick(frame.tick);
  message.set_hash(frame.hash);
  message.set_revision(frame.revision);
  message.set_inputs(frame.inputs);
  message.set_continuous(frame.continuous);
  message.set_places_version(frame.places_version);
  if (frame.grid != nullptr) put(*frame.grid, message.mutable_grid());
  put_all(frame.edits, message.mutable_edits());
  put_all(frame.left, message.mutable_left());
  put_all(frame.stopped, message.mutable_stopped());
  put_all(frame.events, message.mutable_events());
  References references;
  write_table(frame.entered, message.mutable_entered(), references);
  write_table(frame.moves, message.mutable_moves(), references);
  write_table(frame.decisions, message.mutable_decisions(), references);
  write_table(frame.updated, message.mutable_updated(), references);
  for (const std::vector<EntityState>* states : {&frame.entered, &frame.updated}) {
    for (const EntityState& state : *states)
      message.add_appearances(state.appearance ? message_bytes(*state.appearance) : "");
  }
  for (const auto& label : references.labels) put(*label, message.add_labels());
  message.set_is_whole(true);
  return message.SerializeAsString();
}

Result<Frame> read_frame(std::string_view bytes, std::size_t max_bytes) {
  return or_damaged(parse_frame(bytes, max_bytes), "a frame");
}

}  // namespace prowl
