// The behaviours that choose among their children by number: random, mix and utility.
#include "brain/run/choices.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "brain/explain/retrace.h"
#include "brain/run/brain_runner.h"

namespace prowl {
namespace {

using Scores = std::array<double, kMaxOptions>;

std::span<double> score_all(const Options& options, const Scope& scope, Scores& scores) {
  for (std::size_t i = 0; i < options.options.size(); ++i) {
    scores[i] = score_of(options, i, scope);
    if (scope.retrace != nullptr) scope.retrace->note_score(options.options[i], scores[i]);
  }
  return {scores.data(), options.options.size()};
}

std::size_t best_among(std::span<const double> scores) {
  const auto best = std::ranges::max_element(scores);
  return *best > 0 ? best - scores.begin() : scores.size();
}

}  // namespace

double score_of(const Options& options, std::size_t option, const Scope& scope) {
  if (!scope.allows(options.options[option].allowed)) return 0;
  const double score = scope.value(options.options[option].weight);
  if (!(score > 0)) return 0;
  const bool is_current = options.inertia > 0 && scope.memory.get(options.choice) == option + 1;
  return std::min(score, Variable::kMaxNumber) + (is_current ? options.inertia : 0);
}

std::size_t draw_among(std::span<const double> weights, Random& random) {
  double left = std::accumulate(weights.begin(), weights.end(), 0.0) * random.fraction();
  std::size_t drawn = weights.size();
  for (std::size_t i = 0; i < weights.size() && left >= 0; ++i) {
    if (weights[i] > 0) drawn = i;
    left -= weights[i];
  }
  return drawn;
}

std::size_t BrainRunner::draw(const Options& options) {
  Scores scores;
  return draw_among(score_all(options, scope(), scores), scope().random);
}

// Shares are of time, so a mix keeps to its option for the whole dwell, however often that ends.
Verdict BrainRunner::run_mix(const Behavior& node, bool is_resumed) {
  const auto& mix = node.as<Options>();
  if (!is_resumed) claim(pass_);
  if (!is_resumed || scope().is_past(memory().get(mix.due))) {
    const std::size_t choice = draw(mix) + 1;
    if (choice != memory().get(mix.choice)) halt(mix.fiber);
    memory().set(mix.choice, choice);
    memory().set(mix.due, scope().now() + scope().ticks(node.amount));
  }
  run_on(mix.fiber, node.children[memory().get(mix.choice) - 1]);
  return Verdict::running;
}

Verdict BrainRunner::run_utility(const Behavior& node, bool is_resumed) {
  const auto& utility = node.as<Options>();
  std::optional<std::size_t> failed;
  if (is_resumed && (node.amount.empty() || !scope().is_past(memory().get(utility.due)))) {
    const std::size_t current = memory().get(utility.choice) - 1;
    const Verdict verdict = try_option(node, current);
    if (verdict != Verdict::failure) return verdict;
    failed = current;
  }

  Scores storage;
  const std::span<double> scores = score_all(utility, scope(), storage);
  if (failed) scores[*failed] = 0;
  if (!node.amount.empty()) memory().set(utility.due, scope().now() + scope().ticks(node.amount));
  Verdict verdict = Verdict::failure;
  while (verdict == Verdict::failure) {
    const std::size_t option =
        utility.draws ? draw_among(scores, scope().random) : best_among(scores);
    if (option == scores.size()) break;
    scores[option] = 0;
    verdict = try_option(node, option);
  }
  if (verdict != Verdict::running) halt(utility.fiber);
  return verdict;
}

Verdict BrainRunner::try_option(const Behavior& node, std::size_t option) {
  const auto& utility = node.as<Options>();
  const Verdict verdict = run(utility.fiber, node.children[option]);
  if (verdict != Verdict::failure) memory().set(utility.choice, option + 1);
  if (verdict != Verdict::running && utility.learning_rate > 0) {
    const Slot<double> slot = utility.options[option].success_rate;
    const double error = (verdict == Verdict::success ? 1 : 0) - memory().get(slot);
    memory().set(slot, memory().get(slot) + (utility.learning_rate * error));
  }
  return verdict;
}

}  // namespace prowl
