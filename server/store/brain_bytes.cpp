#include "store/brain_bytes.h"

#include <map>

#include "base/text.h"
#include "brain/state.h"
#include "store/messages.h"

namespace prowl {
namespace {

using Column = stored::Table::Column;
using Form = StateField::Form;
using Role = stored::Label::Role;

static_assert(is_listed<BuiltIn>(stored::Brain::BuiltIn_ARRAYSIZE));
static_assert(is_listed<Form>(Column::Form_ARRAYSIZE));

/// Stands for a stored name that the brain does not have.
constexpr NodeId kUnknown = UINT16_MAX;

/// Null if there is none. The brain's own are those of node 0.
const Label* label_of(const Brain& brain, NodeId id, Role role) {
  if (id == 0) {
    switch (role) {
      case stored::Label::ROLE_UNDECIDED: return &brain.undecided;
      case stored::Label::ROLE_AIMLESS: return &brain.aimless;
      case stored::Label::ROLE_STUNNED: return &brain.stunned;
      case stored::Label::ROLE_DORMANT: return &brain.dormant;
      default: return nullptr;
    }
  }
  if (id >= brain.nodes.size()) return nullptr;
  const auto* action = std::get_if<Action>(&brain.nodes[id].settings);
  const auto* planner = std::get_if<Planner>(&brain.nodes[id].settings);
  if (planner != nullptr && role == stored::Label::ROLE_FAILURE) return &planner->baffled;
  if (planner != nullptr && role == stored::Label::ROLE_SUCCESS) return &planner->content;
  if (action == nullptr) return nullptr;
  switch (role) {
    case stored::Label::ROLE_FAILURE: return &action->label(Verdict::failure);
    case stored::Label::ROLE_SUCCESS: return &action->label(Verdict::success);
    case stored::Label::ROLE_RUNNING: return &action->label(Verdict::running);
    default: return nullptr;
  }
}

// A world tells decisions apart by the address of their label, so a label must find its brain
// again.
void put_labels(const Snapshot& snapshot, const References& references, stored::Snapshot& out) {
  for (const auto& label : references.labels) put(*label, out.add_labels());
  for (std::uint32_t owner = 0; owner < snapshot.brains.size(); ++owner) {
    const Brain& brain = *snapshot.brains[owner].brain;
    for (const Behavior& node : brain.nodes) {
      for (int role = stored::Label::ROLE_UNDECIDED; role <= stored::Label::Role_MAX; ++role) {
        const auto used =
            references.label_places.find(label_of(brain, node.id, static_cast<Role>(role)));
        if (used == references.label_places.end()) continue;
        stored::Label* label = out.mutable_labels(static_cast<int>(used->second));
        label->set_role(static_cast<Role>(role));
        label->set_owner(owner);
        label->set_node(node.id);
      }
    }
  }
}

/// From the places of stored names to those that a brain compiled now gives them.
class Renumbering {
 public:
  Renumbering(const stored::Brain& message, const Brain& brain)
      : nodes_(places_of(message.nodes(), node_names(brain))),
        words_(places_of(message.words(), brain.words)) {}

  NodeId node(std::uint64_t place) const { return place == 0 ? 0 : find(nodes_, place - 1); }

  std::uint64_t operator()(Form form, std::uint64_t value) const {
    if (form == Form::node) return node(value);
    return form == Form::word ? find(words_, value) : value;
  }

 private:
  static std::vector<NodeId> places_of(const google::protobuf::RepeatedPtrField<std::string>& old,
                                       const std::vector<std::string>& names) {
    std::map<std::string_view, NodeId> known;
    for (std::size_t i = 0; i < names.size(); ++i) known[names[i]] = static_cast<NodeId>(i);
    std::vector<NodeId> places;
    places.reserve(old.size());
    for (const std::string& name : old) {
      const auto found = known.find(name);
      places.push_back(found == known.end() ? kUnknown : found->second);
    }
    return places;
  }

  static NodeId find(const std::vector<NodeId>& places, std::uint64_t place) {
    return place < places.size() ? places[place] : kUnknown;
  }

  std::vector<NodeId> nodes_;
  std::vector<NodeId> words_;
};

/// The rows of one brain's state.
struct StateRows {
  std::vector<StateField> fields;
  Columns io;

  void write(std::vector<std::uint32_t>& words) {
    io.begin_row();
    for (const StateField& field : fields) {
      io.pass(stored_enum<Column::Form>(field.form), field.name, {}, field.get(Memory(words)));
    }
  }

  /// Into memory that is as a new NPC's, which is what a missing column leaves.
  void read(Memory memory, const Renumbering& renumber) {
    io.begin_row();
    for (const StateField& field : fields) {
      const std::uint64_t value = io.pass(stored_enum<Column::Form>(field.form), field.name, {}, 0);
      if (!io.was_missing()) field.set(memory, renumber(field.form, value));
    }
  }
};

Result<SavedBrain> compile(const stored::Brain& message, const Snapshot& snapshot,
                           const FindBase& find_base) {
  const int tick_rate = snapshot.settings.tick_rate;
  if (message.built_in() == stored::Brain::BUILT_IN_UNSPECIFIED) {
    const File file{message.file_name(), message.source()};
    auto brain = PROWL_TRY(
        compile_brain(file, tick_rate, snapshot.places, find_base, snapshot.grid->levels()));
    return SavedBrain{std::move(brain)};
  }
  const BuiltIn which = PROWL_TRY(read_enum<BuiltIn>(message.built_in()));
  return SavedBrain{built_in_brain(which, tick_rate), which};
}

}  // namespace

void put_brains(const Snapshot& snapshot, const References& references, stored::Snapshot& out) {
  put_labels(snapshot, references, out);
  References none;
  std::vector<StateRows> rows;
  std::map<const Brain*, std::uint32_t> place_of;
  rows.reserve(snapshot.brains.size());
  for (const auto& [brain, which] : snapshot.brains) {
    stored::Brain* message = out.add_brains();
    if (which) {
      message->set_built_in(stored_enum<stored::Brain::BuiltIn>(*which));
    } else {
      message->set_name(brain->name);
      message->set_file_name(brain->source.name);
      message->set_source(brain->source.content);
    }
    const std::vector<std::string> names = node_names(*brain);
    message->mutable_nodes()->Add(names.begin() + kRootNode, names.end());
    message->mutable_words()->Add(brain->words.begin(), brain->words.end());
    place_of[brain.get()] = static_cast<std::uint32_t>(rows.size());
    rows.push_back({state_fields(*brain), Columns(message->mutable_state(), none)});
  }

  std::vector<std::uint32_t> words;
  auto next = snapshot.memory.begin();
  for (const std::uint32_t brain : snapshot.entities.brain) {
    const auto end = next + std::ssize(snapshot.brains[brain].brain->first_memory);
    words.assign(std::exchange(next, end), end);
    rows[brain].write(words);
  }
  for (const auto& [index, standing] : snapshot.orders) {
    auto* order = out.add_orders();
    order->set_index(index);
    order->set_order(message_bytes(standing.order));
    order->set_brain(place_of[standing.brain]);
    order->set_is_reported(standing.is_reported);
    order->set_state(message_bytes(standing.state));
    put_all(standing.queue, order->mutable_queue());
    rows[order->brain()].write(words = standing.memory);
  }
}

Result<References> take_brains(const stored::Snapshot& message, Snapshot& snapshot) {
  PROWL_TRY(check_count(message.brains().size(), kMaxBrains + kBuiltInCount));
  std::vector<Renumbering> renumberings;
  BrainFiles files;
  for (const stored::Brain& brain : message.brains())
    files[brain.name()] = std::make_shared<File>(File{brain.file_name(), brain.source()});
  const FindBase find_base = base_among(std::move(files));
  for (const stored::Brain& brain : message.brains()) {
    snapshot.brains.push_back(PROWL_TRY(compile(brain, snapshot, find_base)));
    renumberings.emplace_back(brain, *snapshot.brains.back().brain);
  }
  References references;
  for (const stored::Label& label : message.labels()) {
    if (label.owner() < snapshot.brains.size()) {
      const auto& brain = snapshot.brains[label.owner()].brain;
      const NodeId node = renumberings[label.owner()].node(label.node());
      if (const Label* own = label_of(*brain, node, label.role())) {
        references.labels.emplace_back(brain, own);
        continue;
      }
    }
    references.labels.push_back(std::make_shared<const Label>(take(label)));
  }
  return references;
}

Status take_minds(const stored::Snapshot& message, Snapshot& snapshot, std::size_t max_bytes) {
  References none;
  std::vector<StateRows> rows;
  std::vector<Renumbering> renumberings;
  for (const stored::Brain& stored_brain : message.brains()) {
    const Brain& brain = *snapshot.brains[rows.size()].brain;
    Columns io = PROWL_TRY(Columns::open(stored_brain.state(), none));
    rows.push_back({state_fields(brain), std::move(io)});
    renumberings.emplace_back(stored_brain, brain);
  }

  std::vector<std::uint64_t> counts(rows.size());
  std::vector<std::uint32_t> acting;  // for each entity, the place of its order's brain or its own
  acting.reserve(snapshot.entities.size());
  const auto read_onto = [&](std::uint32_t place, std::vector<std::uint32_t>& words) -> Status {
    if (place >= rows.size()) return invalid("an entity or an order has none");
    const std::vector<std::uint32_t>& first = snapshot.brains[place].brain->first_memory;
    words.insert(words.end(), first.begin(), first.end());
    rows[place].read(Memory(std::span(words).last(first.size())), renumberings[place]);
    ++counts[place];
    return {};
  };
  for (const std::uint32_t brain : snapshot.entities.brain) {
    PROWL_TRY(read_onto(brain, snapshot.memory));
    PROWL_TRY(check_room(std::span(snapshot.memory).size_bytes(), max_bytes));
    acting.push_back(brain);
  }
  for (const auto& order : message.orders()) {
    if (order.index() >= acting.size()) return invalid("an order is for no entity");
    StandingOrder standing{.is_reported = order.is_reported()};
    standing.order = PROWL_TRY(read_message<Order>(order.order()));
    standing.order.id = snapshot.entities.id[order.index()];
    if (!order.state().empty()) standing.state = PROWL_TRY(read_message<OrderState>(order.state()));
    PROWL_TRY(check_count(order.queue().size(), kMaxQueuedOrders).at("queued orders"));
    PROWL_TRY(take_all(order.queue(), standing.queue));
    for (Order& next : standing.queue) next.id = standing.order.id;
    if (order.brain() < rows.size() && !snapshot.brains[order.brain()].built_in) {
      return invalid("an order's is not built in");
    }
    PROWL_TRY(read_onto(order.brain(), standing.memory));
    standing.brain = snapshot.brains[order.brain()].brain.get();
    snapshot.orders.push_back({order.index(), std::move(standing)});
    std::uint32_t& brain = acting[order.index()];
    if (!has_obey(*snapshot.brains[brain].brain)) brain = order.brain();
  }
  for (std::size_t i = 0; i < acting.size(); ++i) {
    NodeId& mover = snapshot.entities.senses[i].moved_by;
    mover = renumberings[acting[i]].node(mover);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    PROWL_TRY(rows[i].io.status());
    if (counts[i] != message.brains(static_cast<int>(i)).state().rows()) {
      return invalid("{} has state for others than its NPCs",
                     quote(snapshot.brains[i].brain->name));
    }
  }
  return {};
}

}  // namespace prowl
