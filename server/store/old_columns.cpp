#include "store/old_columns.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace prowl {
namespace {

/// The first simulation version with today's names.
constexpr std::uint32_t kRenamedIn = 3;
/// The first that does not store what follows from other columns.
constexpr std::uint32_t kThinnedIn = 4;

/// A name that ends in a dot stands for all that begin so.
struct Renaming {
  std::string_view before;
  std::string_view now;
};

void rename(stored::Table& table, std::initializer_list<Renaming> renamings) {
  for (stored::Table::Column& column : *table.mutable_columns()) {
    std::string& name = *column.mutable_name();
    for (const auto& [before, now] : renamings) {
      if (before.ends_with('.') ? !name.starts_with(before) : name != before) continue;
      name.replace(0, before.size(), now);
      break;
    }
  }
}

void drop(stored::Table& table, std::initializer_list<std::string_view> names) {
  auto& columns = *table.mutable_columns();
  const auto is_named = [&](const stored::Table::Column& column) {
    return std::ranges::count(names, column.name()) > 0;
  };
  columns.erase(std::remove_if(columns.begin(), columns.end(), is_named), columns.end());
}

void rename_all(stored::Snapshot& snapshot) {
  rename(*snapshot.mutable_entities(), {{"novelty", "dirty"},
                                        {"speed?", "own_speed?"},
                                        {"speed", "own_speed"},
                                        {"faction?", "own_faction?"},
                                        {"faction", "own_faction"},
                                        {"motive.target", "move_request.target_index"},
                                        {"attention.", "target_memory."},
                                        {"wakefulness.", "sleep."},
                                        {"target.", "senses.target."},
                                        {"headway.", "senses.move_status."},
                                        {"motive.", "move_request."}});
  rename(*snapshot.mutable_bodies(), {{"stride.", "last_move."},
                                      {"effects.held", "move_flags.held"},
                                      {"effects.slowed", "move_flags.slowed"},
                                      {"effects.pending", "move_flags.pending"},
                                      {"effects.quiet", "move_flags.quiet"},
                                      {"headway.", "move_status."},
                                      {"news.", "dirty."},
                                      {"errand.has_trip", "move_goal.has_corridor"},
                                      {"errand.", "move_goal."},
                                      {"jostle.", "blocked."}});
  rename(*snapshot.mutable_calls(), {{"attention.", "target_memory."}});
}

}  // namespace

void rename_old_columns(stored::Snapshot& snapshot) {
  if (snapshot.simulation_version() < kRenamedIn) rename_all(snapshot);
  if (snapshot.simulation_version() >= kThinnedIn) return;
  // These follow from a body's last move, from `target_memory.known_at` and from `move_goal`.
  drop(*snapshot.mutable_entities(), {"senses.cell.x", "senses.cell.y", "senses.target.unseen"});
  drop(*snapshot.mutable_bodies(), {"move_flags.quiet"});
  // A body that was stepping round another finds those few steps again.
  drop(*snapshot.mutable_bodies(),
       {"blocked.detour", "blocked.detour_goal.x", "blocked.detour_goal.y"});
}

}  // namespace prowl
