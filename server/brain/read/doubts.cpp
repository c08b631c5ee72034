// Warnings of what loads, but is most likely a slip.
#include <algorithm>

#include "base/near_miss.h"
#include "brain/read/reader.h"

namespace prowl {

void BrainReader::warn_of_sure_chances(const Node& at, const Expression& read) {
  for (std::size_t i = 1; i < read.code.size(); ++i) {
    const Instruction& odds = read.code[i - 1];
    if (read.code[i].opcode != Opcode::chance || odds.opcode != Opcode::constant ||
        odds.constant <= 1)
      continue;
    warn(at,
         fmt::format("chance({0:g}) always comes up; did you mean chance({0:g}%)?", odds.constant));
  }
}

void BrainReader::warn_of_variable_as_fact(const Node& at, std::string_view name) {
  if (std::ranges::count(brain_.variables, name, &Variable::name) == 0) return;
  warn(at, fmt::format("`.{0}` reads a fact that the game sets, and not anybody's variable; if "
                       "you mean the fact, write `.fact({0})`",
                       name));
}

void BrainReader::warn_of_blind_pick(const Node& settings, const Pick& pick) {
  const auto is_it = [](const Instruction& instruction) {
    return instruction.opcode == Opcode::it || instruction.opcode == Opcode::it_cost;
  };
  for (const auto& [key, read] :
       {std::pair("where", &pick.where), {"least", &pick.least}, {"most", &pick.most}}) {
    if (read->terms.empty() || draws_lots(*read) || std::ranges::any_of(read->code, is_it))
      continue;
    warn(*settings.find(key),
         "this is the same for every candidate; write `it` for the candidate, as in `it.health`");
  }
}

void BrainReader::warn_of_idle_threat(const Section& senses) {
  const Node* threat = senses.find("threat");
  if (threat == nullptr || brain_.perception.preference == Preference::most_threat) return;
  if (!reads_threat_ || threat->find("margin") != nullptr)
    warn(*threat, "this changes no target without `choose: most_threat`");
}

// A brain that misspells a parameter of its base declares a new one.
void BrainReader::warn_of_unread_parameters(const Node& own) {
  const Node* parameters = own.find("parameters");
  if (brain_.bases.empty() || parameters == nullptr) return;
  std::vector<std::string_view> read;
  for (const Variable& variable : brain_.variables) {
    if (variable.is_parameter && read_slots_.contains(variable.slot.word))
      read.emplace_back(variable.name);
  }
  for (const Node& entry : parameters->entries()) {
    if (std::ranges::count(read, entry.key()) == 0)
      warn(entry, "nothing reads this parameter" + near_miss(entry.key(), read));
  }
}

}  // namespace prowl
