#include "store/event_records.h"

#include <unordered_map>

#include "base/text.h"
#include "store/messages.h"
#include "store/schema/log.pb.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxEventNameBytes = 4'200;

// Both wrap, so that any two ids have a step between them.
std::int64_t id_step(EntityId from, EntityId to) {
  return static_cast<std::int64_t>(number(to) - number(from));
}

EntityId id_after(EntityId from, std::int64_t step) {
  return EntityId{number(from) + static_cast<std::uint64_t>(step)};
}

Result<std::vector<Event>> parse_events(std::string_view bytes, std::size_t max_bytes) {
  stored::EventColumns columns;
  PROWL_TRY(parse_stored(bytes, columns));
  const int rows = columns.id_steps_size();
  for (const int size :
       {columns.kinds_size(), columns.x_size(), columns.y_size(), columns.names_size()}) {
    if (size != rows) return invalid("its columns differ in length");
  }
  std::size_t longest = 0;
  for (const std::string& name : columns.distinct_names()) longest = std::max(longest, name.size());
  PROWL_TRY(check_count(longest, kMaxEventNameBytes).at("a name's bytes"));
  PROWL_TRY(check_room(rows * (sizeof(Event) + longest), max_bytes));

  std::vector<Event> events(rows);
  EntityId id{};
  int targets = 0;
  for (int i = 0; i < rows; ++i) {
    const std::uint32_t kind = columns.kinds(i) / 2;
    const bool has_target = columns.kinds(i) % 2 == 1;
    if (kind >= kEnumerators<EventKind>.size() ||
        std::cmp_greater_equal(columns.names(i), columns.distinct_names_size()) ||
        (has_target && targets == columns.target_steps_size())) {
      return invalid("row {} makes no sense", i);
    }
    id = id_after(id, columns.id_steps(i));
    events[i] = {id,
                 static_cast<EventKind>(kind),
                 {columns.x(i), columns.y(i)},
                 columns.distinct_names(static_cast<int>(columns.names(i)))};
    if (has_target) events[i].target = id_after(id, columns.target_steps(targets++));
  }
  for (int k = 0; k < columns.at_rows_size(); ++k) {
    if (columns.at_rows(k) >= events.size() || k >= columns.at_x_size() || k >= columns.at_y_size())
      return invalid("an act's cell has no row");
    events[columns.at_rows(k)].at = Cell{columns.at_x(k), columns.at_y(k)};
  }
  for (const std::uint32_t row : columns.hidden_rows()) {
    if (row >= events.size()) return invalid("row {} is hidden, and is not there", row);
    events[row].is_hidden = true;
  }
  return events;
}

}  // namespace

std::string pack_events(std::span<const Event> events) {
  stored::EventColumns columns;
  std::unordered_map<std::string_view, std::uint32_t> places;  // looked up, never walked
  EntityId last{};
  for (const Event& event : events) {
    const auto [place, is_new] = places.try_emplace(event.name, places.size());
    if (is_new) columns.add_distinct_names(event.name);
    if (event.is_hidden) columns.add_hidden_rows(columns.id_steps_size());
    columns.add_id_steps(id_step(std::exchange(last, event.id), event.id));
    columns.add_kinds((2 * static_cast<std::uint32_t>(event.kind)) + (event.target ? 1 : 0));
    columns.add_x(event.cell.x);
    columns.add_y(event.cell.y);
    columns.add_names(place->second);
    if (event.target) columns.add_target_steps(id_step(event.id, *event.target));
    if (!event.at) continue;
    columns.add_at_rows(columns.kinds_size() - 1);
    columns.add_at_x(event.at->x);
    columns.add_at_y(event.at->y);
  }
  return columns.SerializeAsString();
}

Result<std::vector<Event>> unpack_events(std::string_view bytes, std::size_t max_bytes) {
  return or_damaged(parse_events(bytes, max_bytes), "a list of events");
}

}  // namespace prowl
