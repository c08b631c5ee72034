#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "cli/world/explanation_views.h"
#include "rpc/codec/wire.h"

namespace prowl::cli {
namespace {

using Wire = v1::Explanation;
/// A line of a section, in columns. An empty column takes no room.
using Row = std::array<std::string, 3>;
using Rows = std::vector<Row>;

/// A longer entry pushes its own line out, and not every line.
constexpr std::size_t kMaxColumnWidth = 56;
constexpr std::size_t kCellsShown = 8;

std::string text_of(const v1::Value& value) {
  if (value.has_flag()) return value.flag() ? "true" : "false";
  if (value.has_number()) {
    const double number = value.number();
    return fmt::format("{:.{}g}", number, number == std::floor(number) ? 16 : 6);
  }
  return value.has_cell() ? fmt::format("{}", decode(value.cell())) : value.text();
}

std::string text_of(const v1::Decision& decision) {
  if (!decision.has_target_id()) return decision.action();
  return fmt::format("{}, target {}", decision.action(), decision.target_id());
}

std::string line_of(std::uint32_t line) { return line == 0 ? "" : fmt::format("line {}", line); }

const char* pointer(bool is_chosen) { return is_chosen ? "> " : "  "; }

Row row_of(const Wire::ActiveNode& node) {
  const std::string indent(2 * std::size_t{node.depth()}, ' ');
  return {indent + node.kind() + (node.detail().empty() ? "" : " ") + node.detail(),
          line_of(node.line())};
}

Row row_of(const Wire::Condition& condition) {
  std::vector<std::string> terms;
  for (const Wire::Term& term : condition.terms()) {
    if (term.name() != condition.text())
      terms.push_back(term.name() + " = " + text_of(term.value()));
  }
  return {(condition.holds() ? "yes  " : "no   ") + condition.text(), line_of(condition.line()),
          fmt::format("{}", fmt::join(terms, ", "))};
}

Row row_of(const Wire::Transition& transition) { return {transition.text()}; }

Row row_of(const Wire::Score& score) {
  return {pointer(score.chosen()) + score.option(), fmt::format("{:.3f}", score.score()),
          score.allowed() ? "" : "not allowed"};
}

Row row_of(const Wire::Plan& plan) {
  if (plan.actions().empty()) return {pointer(plan.pursued()) + plan.goal(), plan.verdict()};
  return {pointer(plan.pursued()) + plan.goal(),
          fmt::format("{} (cost {:g})", fmt::join(plan.actions(), ", "), plan.cost()),
          plan.verdict()};
}

Row row_of(const Wire::Candidate& candidate) {
  constexpr std::uint32_t kMostOnOneLevel = 131'072;
  const std::uint32_t steps = candidate.distance();
  return {
      pointer(candidate.chosen()) + std::to_string(candidate.id()),
      steps > kMostOnOneLevel ? "" : fmt::format("{} step{} away", steps, steps == 1 ? "" : "s"),
      candidate.verdict()};
}

Row row_of(const Wire::Pick::Option& option) {
  const std::string name = option.has_id() ? std::to_string(option.id()) : option.place();
  return {fmt::format("{}{}{}{}", pointer(option.chosen()), name, name.empty() ? "" : " at ",
                      decode(option.cell())),
          option.has_score() ? fmt::format("{:.6g}", option.score()) : "", option.verdict()};
}

Row row_of(const Wire::Claim& claim) {
  return {claim.variable(), claim.what(),
          fmt::format("{} of {} claimed", claim.taken(), claim.slots())};
}

Row row_of(const Wire::Term& variable) { return {variable.name(), text_of(variable.value())}; }

Row row_of(const Wire::Change& change) {
  return {fmt::format("tick {}", change.tick()), text_of(change.decision()),
          change.decision().reason()};
}

template <class Item>
Rows rows_of(const Repeated<Item>& items) {
  Rows rows;
  for (const Item& item : items) rows.push_back(row_of(item));
  return rows;
}

Rows path_rows(const std::vector<LevelCell>& cells) {
  if (cells.empty()) return {};
  if (cells.size() <= kCellsShown) return {{fmt::format("{}", fmt::join(cells, " "))}};
  return {{fmt::format("{} ... {}, {} cells in all",
                       fmt::join(cells.begin(), cells.begin() + kCellsShown - 1, " "), cells.back(),
                       cells.size())}};
}

std::string section(std::string_view title, const Rows& rows, const Terminal& terminal) {
  if (rows.empty()) return "";
  std::array<std::size_t, 3> widths{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(row[i].size(), kMaxColumnWidth));
    }
  }
  std::string text = "\n" + terminal.styled("1", title) + "\n";
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] > 0) text += fmt::format("  {:<{}}", row[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string pick_sections(const Wire& explanation, const Terminal& terminal) {
  std::string text;
  for (const Wire::Pick& pick : explanation.picks()) {
    Rows rows = rows_of(pick.options());
    if (rows.empty()) rows.push_back({"  there is none within its range"});
    if (pick.count() > rows.size())
      rows.push_back({fmt::format("  and {} more", pick.count() - rows.size())});
    text += section(fmt::format("Would now pick {}, {}", pick.text(), line_of(pick.line())), rows,
                    terminal);
  }
  return text + section("Claims", rows_of(explanation.claims()), terminal);
}

std::string heading(const Wire& explanation, const Terminal& terminal) {
  const v1::Entity& entity = explanation.entity();
  const v1::Decision& decision = entity.decision();
  const std::string place =
      entity.has_position()
          ? fmt::format("({:.2f},{:.2f})", entity.position().x(), entity.position().y())
          : fmt::format("{}", decode(entity.cell()));
  std::string text = fmt::format(
      "{} {} at {}, tick {}: {}\n", decision.brain().empty() ? "player" : decision.brain(),
      entity.id(), place, explanation.tick(), terminal.styled("1", text_of(decision)));
  if (!decision.reason().empty()) text += "  " + decision.reason() + "\n";
  for (const std::string& note : explanation.notes()) {
    text += "  " + terminal.styled("1;33", "! " + note) + "\n";
  }
  return text;
}

}  // namespace

std::string explanation_text(const Wire& explanation, const Terminal& terminal, bool with_state) {
  Rows targets = rows_of(explanation.candidates());
  if (explanation.has_last_known()) {
    targets.push_back({"", fmt::format("last known at {}", decode(explanation.last_known()))});
  }
  return heading(explanation, terminal) +
         section("Running", rows_of(explanation.active()), terminal) +
         section("Transitions", rows_of(explanation.transitions()), terminal) +
         section("Conditions", rows_of(explanation.conditions()), terminal) +
         section("Scores", rows_of(explanation.scores()), terminal) +
         section("Goals", rows_of(explanation.plans()), terminal) +
         pick_sections(explanation, terminal) + section("Target", targets, terminal) +
         section("Path", path_rows(decode(explanation.path())), terminal) +
         section("Variables", rows_of(explanation.variables()), terminal) +
         section("Recent changes", rows_of(explanation.changes()), terminal) +
         section("State", with_state ? rows_of(explanation.state()) : Rows(), terminal) +
         (explanation.truncated() ? "\nSome of this was left out, as too long to send.\n" : "");
}

}  // namespace prowl::cli
