#include "cli/sim/frame_views.h"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/compile.h>

#include "base/hash.h"
#include "base/text.h"
#include "cli/terminal/output.h"
#include "grid/level_grids.h"
#include "rpc/codec/wire_grid.h"

namespace prowl::cli {
namespace {

constexpr std::array<std::string_view, 12> kActionStyles = {
    "1;30;48;5;208", "1;97;48;5;27",  "1;30;48;5;213", "1;97;48;5;28",
    "1;97;48;5;93",  "1;30;48;5;180", "1;97;48;5;161", "1;30;48;5;111",
    "1;97;48;5;130", "1;30;48;5;43",  "1;30;48;5;148", "1;97;48;5;60"};

bool is_player(const ReplicaEntity& entity) { return entity.kind == v1::ENTITY_KIND_PLAYER; }

bool is_object(const ReplicaEntity& entity) { return entity.kind == v1::ENTITY_KIND_OBJECT; }

std::string_view kind_of(const ReplicaEntity& entity) {
  if (is_object(entity)) return "object";
  return is_player(entity) ? "player" : "npc";
}

std::string_view role_of(const ReplicaEntity& entity) {
  return is_player(entity) || is_object(entity) ? kind_of(entity) : entity.label->brain();
}

std::string look_or_tags(const ReplicaEntity& entity) {
  const ReplicaTraits& traits = *entity.traits;
  return traits.look.empty() ? fmt::format("{}", fmt::join(traits.tags, ", ")) : traits.look;
}

/// The keys for those that it has.
std::string traits_json(const ReplicaTraits& traits) {
  std::string text = traits.look.empty() ? "" : R"("look": )" + json_string(traits.look) + ", ";
  if (traits.tags.empty()) return text;
  text += R"("tags": [)";
  for (const std::string& tag : traits.tags)
    text += (text.ends_with('[') ? "" : ", ") + json_string(tag);
  return text + "], ";
}

std::string text_of(const std::optional<std::uint64_t>& id, std::string_view none) {
  return id ? std::to_string(*id) : std::string(none);
}

std::string events_json(const Replica& replica, bool has_levels) {
  constexpr std::size_t kPrefix = std::string_view("EVENT_KIND_").size();
  std::string list;
  for (const v1::Event& event : replica.events()) {
    const std::string kind = v1::EventKind_IsValid(event.kind())
                                 ? lower_case(v1::EventKind_Name(event.kind()).substr(kPrefix))
                                 : "unknown";
    list += fmt::format(R"({}{{"id": {}, "kind": "{}", "x": {}, "y": {}, "name": {}, "target": {})",
                        list.empty() ? "" : ", ", event.id(), kind, event.cell().x(),
                        event.cell().y(), json_string(event.name()),
                        text_of(if_set(event.has_target_id(), event.target_id()), "null"));
    if (has_levels) list += fmt::format(R"(, "z": {})", event.cell().z());
    if (event.tick() != 0) list += fmt::format(R"(, "tick": {})", event.tick());
    list += event.inferred() ? R"(, "inferred": true})" : "}";
  }
  return "[" + list + "]";
}

LevelCell cell_of(const ReplicaEntity& entity) { return {entity.cell, entity.z}; }

/// The middle of the area, or else the first player. Among levels, any entity is better than none.
std::optional<LevelCell> focus_of(const Replica& replica) {
  if (const auto [area, z] = decode(replica.latest().area()); area.width > 0) {
    return LevelCell{area.origin + Cell{area.width / 2, area.height / 2}, z};
  }
  for (const auto& [id, entity] : replica.entities()) {
    if (is_player(entity)) return cell_of(entity);
  }
  if (replica.grid().levels().empty() || replica.entities().empty()) return std::nullopt;
  return cell_of(replica.entities().begin()->second);
}

}  // namespace

std::string frame_json(const Replica& replica, bool has_levels) {
  std::string line = fmt::format(R"({{"tick": {}, "hash": "{:016x}", "entities": [)",
                                 replica.tick(), replica.hash());
  std::map<const v1::Label*, std::pair<std::string, std::string>> quoted;
  const auto out = std::back_inserter(line);
  for (const auto& [id, entity] : replica.entities()) {
    auto& [action, reason] = quoted[entity.label.get()];
    if (action.empty()) {
      action = json_string(entity.label->action());
      reason = json_string(entity.label->reason());
    }
    fmt::format_to(out, FMT_COMPILE(R"({}{{"id": {}, "kind": "{}", "x": {}, "y": {}, )"),
                   line.ends_with('[') ? "" : ", ", id, kind_of(entity), entity.cell.x,
                   entity.cell.y);
    if (has_levels) fmt::format_to(out, FMT_COMPILE(R"("z": {}, )"), entity.z);
    if (entity.position) {
      fmt::format_to(out, R"("position": [{},{}], )", json_number(entity.position->x),
                     json_number(entity.position->y));
    }
    if (entity.size > 1) fmt::format_to(out, R"("size": {}, )", entity.size);
    line += traits_json(*entity.traits);
    fmt::format_to(out, FMT_COMPILE(R"("action": {}, "target": {}, "reason": {}}})"), action,
                   text_of(entity.target_id, "null"), reason);
  }
  fmt::format_to(out, R"(], "events": {})", events_json(replica, has_levels));
  if (const auto lost = replica.lost_events()) {
    fmt::format_to(out, R"(, "lost_events": [{},{}])", lost->first(), lost->last());
  }
  if (const v1::Rect& area = replica.latest().area(); replica.latest().has_area()) {
    fmt::format_to(out, R"(, "area": [{},{},{},{}{}])", area.x(), area.y(), area.width(),
                   area.height(), area.z() == 0 ? "" : fmt::format(",{}", area.z()));
  }
  line += "}\n";
  return line;
}

Result<std::string> Scene::draw(const Replica& replica, const std::string& title,
                                const Terminal& terminal) {
  if (const auto version = std::pair(replica.epoch(), replica.revision()); version != version_) {
    world_ = PROWL_TRY(decode_grid(replica.grid()));
    version_ = version;
    z_ = -1;
  }
  const std::optional<LevelCell> followed = focus_of(replica);
  if (const int z = followed ? followed->z : 0; z != z_) {
    grid_ = world_.levels.are_several() ? grid_of_level(world_, z) : std::move(world_);
    z_ = z;
  }
  Terminal room = terminal;
  room.rows -= 3 + static_cast<int>(std::ranges::count(title, '\n'));
  if (const Rect area = decode(replica.latest().area()).rect; area.width > 0) {
    room.columns = std::min(room.columns, (2 * area.width) + 1);
    room.rows = std::min(room.rows, area.height * (grid_.topology.shifts_columns() ? 2 : 1));
  }
  const Cell focus = followed ? followed->cell : grid_.bounds.origin;
  const Rect view = visible_part(grid_, focus, room, room.rows);
  std::map<Cell, Mark> marks;
  for (const auto& [id, entity] : replica.entities()) {
    if (entity.z == z_ && view.contains(entity.cell) && !is_object(entity) &&
        (is_player(entity) || !marks.contains(entity.cell))) {
      marks[entity.cell] = mark_of(entity);
    }
  }
  for (const auto& [id, entity] : replica.entities()) {
    if (entity.z == z_ && view.contains(entity.cell) && is_object(entity))
      marks.try_emplace(entity.cell, mark_of(entity));
  }

  std::string text = fmt::format(
      "{}  tick {}{}\n", terminal.styled("1", title), replica.tick(),
      replica.grid().levels().empty() ? "" : "  level " + replica.grid().levels(z_).name());
  text += sketch(grid_, marks, focus, room, room.rows);
  return text + table(replica, terminal.rows - std::ranges::count(text, '\n'), terminal);
}

// An action takes the first of its letters that no other has, so that `seek`, `sleep` and `swipe`
// differ even without colour.
Mark Scene::mark_of(const ReplicaEntity& entity) {
  if (is_player(entity)) return {'@', "1;30;103"};
  if (is_object(entity)) return {'&', "1;32"};
  const std::string& action = entity.label->action();
  if (const auto known = marks_.find(action); known != marks_.end()) return known->second;
  std::string letters;
  for (const unsigned char letter : action) {
    if (std::isalpha(letter) == 0) continue;
    letters += {static_cast<char>(std::toupper(letter)), static_cast<char>(std::tolower(letter))};
  }
  const auto is_free = [this](char letter) {
    return std::ranges::none_of(marks_,
                                [&](const auto& other) { return other.second.symbol == letter; });
  };
  const auto free = std::ranges::find_if(letters, is_free);
  const char symbol = free != letters.end() ? *free : (letters + 'n').front();
  return marks_[action] = {symbol,
                           kActionStyles[Hasher().add(action).value() % kActionStyles.size()]};
}

// Columns only ever widen, so that the table does not jump from tick to tick.
std::string Scene::table(const Replica& replica, std::int64_t rows, const Terminal& terminal) {
  std::vector<std::pair<std::uint64_t, const ReplicaEntity*>> listed;
  for (const bool objects : {false, true}) {
    for (const auto& [id, entity] : replica.entities()) {
      if (std::ssize(listed) >= rows) break;
      if (is_object(entity) == objects) listed.emplace_back(id, &entity);
    }
  }
  const auto columns_of = [](std::uint64_t id, const ReplicaEntity& entity) {
    return std::array{std::to_string(id), std::string(role_of(entity)),
                      is_object(entity) ? "" : entity.label->action(),
                      text_of(entity.target_id, "")};
  };
  for (const auto& [id, entity] : listed) {
    const auto columns = columns_of(id, *entity);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      widths_[i] = std::max(widths_[i], columns[i].size());
    }
  }
  std::string text;
  for (const auto& [number, entity] : listed) {
    const auto [id, role, action, target] = columns_of(number, *entity);
    const Mark mark = mark_of(*entity);
    // A line that wrapped would scroll the picture.
    text += fmt::format(
        "{} {:.{}}\n", terminal.styled(mark.style, std::string{mark.symbol, ' '}),
        fmt::format("{:>{}} {:<{}} {:<{}} {:<{}} {}", id, widths_[0], role, widths_[1], action,
                    widths_[2], target, widths_[3],
                    is_object(*entity) ? look_or_tags(*entity) : entity->label->reason()),
        std::max(terminal.columns - 4, 1));
  }
  return text;
}

void Summary::add(const Replica& replica) {
  ++ticks_;
  std::size_t counted = 0;
  for (const auto& [id, entity] : replica.entities()) {
    if (counted++ == kCounted) break;
    Tally& tally = tallies_.try_emplace(id, Tally{cell_of(entity)}).first->second;
    if (std::exchange(tally.cell, cell_of(entity)) != cell_of(entity)) ++tally.steps;
    ++tally.ticks_by_action[entity.label->action()];
  }
}

std::string Summary::text(const Replica& replica) const {
  std::string text = fmt::format("{} ticks, {} entities, final hash {:016x}\n", ticks_,
                                 replica.entities().size(), replica.hash());
  const auto begin = replica.entities().begin();
  const auto end = std::next(begin, std::min(kListed, std::ssize(replica.entities())));
  std::size_t width = 10;
  for (auto entry = begin; entry != end; ++entry) {
    width = std::max(width, role_of(entry->second).size());
  }
  text += fmt::format("{:>6}  {:<{}} {:<10} {:>6}  {}\n", "id", "brain", width, "ends at", "steps",
                      "time spent");
  for (auto entry = begin; entry != end; ++entry) {
    const auto tally = tallies_.find(entry->first);
    if (tally == tallies_.end()) continue;
    std::string shares;
    for (const auto& [action, ticks] : tally->second.ticks_by_action) {
      shares += fmt::format("{}{} {:.0f}%", shares.empty() ? "" : ", ", action,
                            100.0 * static_cast<double>(ticks) / static_cast<double>(ticks_));
    }
    text += fmt::format("{:>6}  {:<{}} {:<10} {:>6}  {}\n", entry->first, role_of(entry->second),
                        width, fmt::format("{}", tally->second.cell), tally->second.steps, shares);
  }
  if (end == replica.entities().end()) return text;
  return text + fmt::format("and {} more\n", std::ssize(replica.entities()) - kListed);
}

}  // namespace prowl::cli
