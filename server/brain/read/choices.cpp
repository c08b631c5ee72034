// The behaviours that choose among their children by number: random, mix and utility.
#include "brain/run/choices.h"

#include <numeric>

#include "brain/read/reader.h"

namespace prowl {
namespace {

constexpr double kMaxWeight = 1e6;

Result<double> parse_share(std::string_view text) {
  if (text.ends_with('%')) text.remove_suffix(1);
  return parse_number(text, 0, kMaxWeight);
}

}  // namespace

Status BrainReader::read_random(Behavior& node, const Node& list, const Site& site) {
  Options random;
  for (const Node& item : PROWL_TRY(filled_list(list, kMaxOptions))) {
    Expression weight = constant(1);
    if (item.is_map()) PROWL_TRY(read_number(weight, item, "weight", 0, kMaxWeight));
    const NodeId child = PROWL_TRY(behavior(item, site, {"weight"}));
    if (!weight.text.empty()) nodes_[child].role = "weight " + weight.text;
    random.options.push_back({.weight = std::move(weight)});
  }
  node.settings = std::move(random);
  return {};
}

Status BrainReader::read_mix(Behavior& node, const Node& settings, const Site& site) {
  PROWL_TRY(settings.allow_keys({"dwell", "options"}));
  node.amount = constant(brain_.tick_rate, Type::duration);
  PROWL_TRY(read_optional(node.amount, settings, "dwell", Type::duration));
  const Node& list = *PROWL_TRY(settings.require("options"));
  const auto items = PROWL_TRY(list.items());
  PROWL_TRY(check_count(items.size(), kMaxOptions).at(list.place()));
  std::vector<double> shares;
  for (const Node& item : items) {
    shares.push_back(PROWL_TRY(PROWL_TRY(item.require("share"))->read(parse_share)));
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  if (total == 0) return list.error("a mix needs an option with a share above 0");

  Options mix{.fiber = take_slot<std::uint32_t>(),
              .choice = take_slot<std::uint32_t>(),
              .due = take_slot<std::uint32_t>()};
  for (std::size_t i = 0; i < items.size(); ++i) {
    Site within = site;
    within.share *= shares[i] / total;
    within.circumstance = fmt::format(", drawn with a {:.3g}% share", within.share * 100);
    const NodeId child = PROWL_TRY(behavior(items[i], within, {"share"}));
    nodes_[child].role = fmt::format("{:.3g}%", shares[i] / total * 100);
    mix.options.push_back({.weight = constant(shares[i])});
  }
  node.settings = std::move(mix);
  return {};
}

Status BrainReader::read_utility(Behavior& node, const Node& settings, const Site& site) {
  constexpr std::array<std::string_view, 2> kPicks = {"best", "weighted"};
  PROWL_TRY(settings.allow_keys({"pick", "inertia", "every", "learn", "options"}));
  Options utility{.fiber = take_slot<std::uint32_t>(),
                  .choice = take_slot<std::uint32_t>(),
                  .due = take_slot<std::uint32_t>()};
  std::size_t pick = 0;
  PROWL_TRY(settings.read_into(pick, "pick", parse_choice, kPicks));
  utility.draws = pick == 1;
  node.detail = kPicks[pick];
  PROWL_TRY(settings.read_into(utility.inertia, "inertia", parse_number, 0, kMaxWeight));
  PROWL_TRY(settings.read_into(utility.learning_rate, "learn", parse_number, 0, 1));
  if (!utility.draws) node.amount = constant(1, Type::duration);
  PROWL_TRY(read_optional(node.amount, settings, "every", Type::duration));

  const Node& list = *PROWL_TRY(settings.require("options"));
  for (const Node& entry : PROWL_TRY(named_entries(list, kMaxOptions))) {
    PROWL_TRY(entry.allow_keys({"score", "if", "do"}));
    Options::Option option{entry.written_key()};
    std::optional<Slot<double>> success_rate;
    if (utility.learning_rate > 0) success_rate = option.success_rate = take_slot(0.5);
    const Node& score = *PROWL_TRY(entry.require("score"));
    option.weight = PROWL_TRY(expression(score, Type::number, success_rate));
    PROWL_TRY(read_optional(option.allowed, entry, "if", Type::boolean));
    Site within = site;
    within.circumstance = ", having chosen " + option.name;
    nodes_[PROWL_TRY(behavior(*PROWL_TRY(entry.require("do")), within))].role = option.name;
    utility.options.push_back(std::move(option));
  }
  node.settings = std::move(utility);
  return {};
}

}  // namespace prowl
