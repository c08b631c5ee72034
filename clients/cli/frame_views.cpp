#include "cli/frame_views.h"

#include <algorithm>

#include "cli/output.h"
#include "cli/sketch.h"
#include "rpc/wire_grid.h"

namespace prowl::cli {
namespace {

bool is_player(const v1::Entity& entity) { return entity.kind() == v1::ENTITY_KIND_PLAYER; }

std::string_view role_of(const v1::Entity& entity) {
  return is_player(entity) ? std::string_view("player") : entity.decision().brain();
}

Mark mark_of(const v1::Entity& entity) {
  if (is_player(entity)) return {'@', "1;30;103"};
  const std::string& action = entity.decision().action();
  if (action == "chase") return {'C', "1;97;41"};
  if (action == "evade") return {'E', "1;30;102"};
  if (action == "wander") return {'w', "1;30;106"};
  if (action == "patrol") return {'p', "1;97;45"};
  return {action == "idle" ? 'i' : 'n', "1;30;47"};
}

std::string describe(const v1::Entity& entity, const Terminal& terminal) {
  const v1::Decision& decision = entity.decision();
  const Mark mark = mark_of(entity);
  const std::string target = decision.has_target_id() ? std::to_string(decision.target_id()) : "";
  return fmt::format("{} {:>4} {:<8} {:<6} {:<4} {}\n",
                     terminal.styled(mark.style, std::string{mark.symbol, ' '}), entity.id(),
                     role_of(entity), decision.action(), target, decision.reason());
}

}  // namespace

std::string frame_json(const Replica& replica) {
  std::string line = fmt::format(R"({{"tick": {}, "hash": "{:016x}", "entities": [)",
                                 replica.tick(), replica.hash());
  for (const auto& [id, entity] : replica.entities()) {
    const v1::Decision& decision = entity.decision();
    line += fmt::format(R"({}{{"id": {}, "kind": "{}", "x": {}, "y": {}, "action": {}, )",
                        line.ends_with('[') ? "" : ", ", id, is_player(entity) ? "player" : "npc",
                        entity.cell().x(), entity.cell().y(), json_string(decision.action()));
    line += fmt::format(R"("target": {}, "reason": {}}})",
                        decision.has_target_id() ? std::to_string(decision.target_id()) : "null",
                        json_string(decision.reason()));
  }
  return line + "]}\n";
}

Result<std::string> Scene::draw(const Replica& replica, const std::string& title,
                                const Terminal& terminal) {
  if (const auto version = std::pair(replica.epoch(), replica.revision()); version != version_) {
    grid_ = PROWL_TRY(decode_grid(replica.grid()));
    version_ = version;
  }
  std::map<Cell, Mark> marks;
  std::optional<Cell> focus;
  for (const auto& [id, entity] : replica.entities()) {
    const Cell cell = decode(entity.cell());
    if (is_player(entity) || !marks.contains(cell)) marks[cell] = mark_of(entity);
    if (is_player(entity) && !focus) focus = cell;
  }

  std::string text = fmt::format("{}  tick {}\n", terminal.styled("1", title), replica.tick());
  text += sketch(grid_, marks, focus.value_or(grid_.bounds.origin), terminal, terminal.rows - 3);
  auto room = terminal.rows - std::ranges::count(text, '\n');
  for (const auto& [id, entity] : replica.entities()) {
    if (room-- <= 0) break;
    text += describe(entity, terminal);
  }
  return text;
}

void Summary::add(const Replica& replica) {
  ++ticks_;
  for (const auto& [id, entity] : replica.entities()) {
    const Cell cell = decode(entity.cell());
    Tally& tally = tallies_.try_emplace(id, Tally{cell}).first->second;
    if (std::exchange(tally.cell, cell) != cell) ++tally.steps;
    ++tally.ticks_by_action[entity.decision().action()];
  }
}

std::string Summary::text(const Replica& replica) const {
  constexpr std::size_t kListed = 20;
  std::string text = fmt::format("{} ticks, {} entities, final hash {:016x}\n", ticks_,
                                 replica.entities().size(), replica.hash());
  text += fmt::format("{:>6}  {:<10} {:<10} {:>6}  {}\n", "id", "brain", "ends at", "steps",
                      "time spent");
  std::size_t listed = 0;
  for (const auto& [id, entity] : replica.entities()) {
    if (listed++ == kListed) {
      return text + fmt::format("and {} more\n", replica.entities().size() - kListed);
    }
    const auto tally = tallies_.find(id);
    if (tally == tallies_.end()) continue;
    std::string shares;
    for (const auto& [action, ticks] : tally->second.ticks_by_action) {
      shares += fmt::format("{}{} {:.0f}%", shares.empty() ? "" : ", ", action,
                            100.0 * static_cast<double>(ticks) / static_cast<double>(ticks_));
    }
    text += fmt::format("{:>6}  {:<10} {:<10} {:>6}  {}\n", id, role_of(entity),
                        fmt::format("{}", tally->second.cell), tally->second.steps, shares);
  }
  return text;
}

}  // namespace prowl::cli
