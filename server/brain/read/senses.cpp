// A brain's senses and its speed. Each number may be an expression over its parameters.
#include <algorithm>

#include "base/duration.h"
#include "brain/knowledge/tuning.h"
#include "brain/read/factions.h"
#include "brain/read/parse_expression.h"
#include "brain/read/reader.h"

namespace prowl {
namespace {

using Tuned = TunedSetting::Which;

constexpr int kDefaultRememberSeconds = 3;
constexpr std::size_t kMaxEnemyFactions = 16;

Result<std::int64_t> parse_hidden_range(std::string_view text) {
  if (auto steps = parse_integer(text, 0, kMaxSight); steps || !parse_boolean(text)) return steps;
  return *parse_boolean(text) ? kFarAway : 0;
}

Result<double> parse_margin(std::string_view text) {
  constexpr double kMost = 10;
  if (!text.ends_with('%')) {
    if (PROWL_TRY(parse_number(text, 0, 100 * kMost)) <= 1) return parse_number(text, 0, 1);
    return invalid("write it as a percentage, such as {}%", text);
  }
  return PROWL_TRY(parse_number(text.substr(0, text.size() - 1), 0, 100 * kMost)) / 100;
}

Result<double> parse_cone(std::string_view text) {
  return cosine_of_cone(PROWL_TRY(parse_number(text, 1, 360)));
}

bool rests_on_parameters_alone(const Expression& expression, const Brain& brain) {
  const auto is_allowed = [&](const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    if (opcode != Opcode::slot) {
      return opcode == Opcode::constant ||
             (opcode >= Opcode::negate && opcode != Opcode::distance && !asks_world(opcode));
    }
    return std::ranges::any_of(brain.variables, [&](const Variable& variable) {
      return variable.is_parameter && variable.slot.word == instruction.index;
    });
  };
  return !draws_lots(expression) && std::ranges::all_of(expression.code, is_allowed);
}

}  // namespace

template <class T, class Parse, class... Args>
Status BrainReader::read_tunable(const Node* node, Tuned which, T& value, Parse parser,
                                 const Args&... args) {
  if (node == nullptr) return {};
  const auto literal = node->read(parser, args...);
  if (literal) {
    value = *literal;
    return {};
  }
  if (!is_meant_as_expression(*node)) return literal.error();
  const bool is_time = which == Tuned::remember || which == Tuned::every;
  Expression read = PROWL_TRY(expression(*node, is_time ? Type::duration : Type::number));
  if (!rests_on_parameters_alone(read, brain_))
    return node->error("this can read only `parameters`, since it is worked out when those change");
  brain_.tuned.push_back({which, std::move(read)});
  apply_tuning(brain_, Memory(brain_.first_memory), brain_.perception, brain_.speed);
  return {};
}

Status BrainReader::read_speed(const Node* speed) {
  return read_tunable(speed, Tuned::speed, brain_.speed, parse_number, kMinSpeed, kMaxSpeed);
}

Status BrainReader::read_senses(const Section& senses) {
  PROWL_TRY(senses.allow_keys({"sight", "lose_sight", "cone", "hearing", "remember", "every",
                               "choose", "enemies", "dormant_beyond", "sees_hidden", "threat",
                               "where", "spare_allies"}));
  Perception& own = brain_.perception;
  const int rate = brain_.tick_rate;
  for (const char* key : {"lose_sight", "cone", "every"}) {
    const Node* node = senses.find(key);
    if (node != nullptr && senses.find("sight") == nullptr)
      return node->error("this needs `sight`");
  }
  PROWL_TRY(
      read_tunable(senses.find("sight"), Tuned::sight, own.sight, parse_integer, 1, kMaxSight));
  own.lose_sight = own.sight;
  const Node* lose_sight = senses.find("lose_sight");
  PROWL_TRY(read_tunable(lose_sight == nullptr ? senses.find("sight") : lose_sight,
                         Tuned::lose_sight, own.lose_sight, parse_integer, own.sight, kMaxSight));
  PROWL_TRY(read_tunable(senses.find("cone"), Tuned::cone, own.cone_cosine, parse_cone));
  PROWL_TRY(read_tunable(senses.find("hearing"), Tuned::hearing, own.hearing, parse_number, 0,
                         kMaxHearing));
  own.remember = kDefaultRememberSeconds * rate;
  PROWL_TRY(read_tunable(senses.find("remember"), Tuned::remember, own.remember,
                         parse_ticks_from_zero, rate));
  PROWL_TRY(read_tunable(senses.find("every"), Tuned::every, own.every, parse_ticks, rate));
  PROWL_TRY(read_tunable(senses.find("dormant_beyond"), Tuned::dormant_beyond, own.dormant_beyond,
                         parse_integer, std::max(1, own.lose_sight), kMaxDormantDistance));
  PROWL_TRY(read_tunable(senses.find("sees_hidden"), Tuned::sees_hidden, own.sees_hidden,
                         parse_hidden_range));
  if (const Node* choose = senses.find("choose"))
    own.preference = PROWL_TRY(choose->read(parse_enum<Preference>, kPreferenceNames));
  if (const Node* threat = senses.find("threat")) {
    PROWL_TRY(threat->allow_keys({"half_life", "margin"}));
    PROWL_TRY(threat->read_into(own.threat_half_life, "half_life", parse_ticks, rate));
    PROWL_TRY(threat->read_into(own.threat_margin, "margin", parse_margin));
  }
  if (const Node* enemies = senses.find("enemies")) PROWL_TRY(read_enemies(*enemies));
  if (const Node* spares = senses.find("spare_allies"))
    brain_.spares_allies = PROWL_TRY(spares->read(parse_boolean));
  const Node* where = senses.find("where");
  return where == nullptr ? Status() : read_target_filter(*where);
}

Status BrainReader::read_enemies(const Node& list) {
  std::vector<std::string>& enemies = brain_.perception.enemies;
  PROWL_TRY(check_count(one_or_more(list).size(), kMaxEnemyFactions).at(list.place()));
  enemies.clear();
  const auto hunt = [&](const std::string& faction) {
    if (std::ranges::count(enemies, faction) == 0) enemies.push_back(faction);
  };
  for (const Node& item : one_or_more(list)) {
    const std::string faction = PROWL_TRY(item.name());
    hunt(faction);
    // A game never names the players' faction, so any spelling of it means them.
    if (lower_case(faction) == kPlayerFaction) {
      hunt(std::string(kPlayerFaction));
    } else if (is_nearly_players(faction)) {
      warn(item, fmt::format("{} is not the faction of players, which is \"{}\"", quote(faction),
                             kPlayerFaction));
    }
  }
  return {};
}

// An NPC meets its enemies in no fixed order, so the filter may rest on nothing that changes
// meanwhile.
Status BrainReader::read_target_filter(const Node& where) {
  it_ = Type::entity;
  Expression filter = PROWL_TRY(expression(where, Type::boolean));
  it_.reset();
  if (std::ranges::any_of(filter.code, rests_on_target, &Instruction::opcode))
    return where.error("this decides who can be the target, so it reads `it` in place of `target`");
  if (draws_lots(filter)) return where.error("this cannot use `chance` or `random`");
  brain_.target_filter = std::move(filter);
  brain_.perception.filters_targets = true;
  return {};
}

}  // namespace prowl
