#include "brain/knowledge/tuning.h"

#include <numbers>

#include "base/duration.h"

namespace prowl {

// By its series, since the library's may differ between machines.
double cosine_of_cone(double degrees) {
  if (degrees >= 360) return -1;
  const double angle = degrees / 2 * std::numbers::pi / 180;
  double sum = 0;
  double term = 1;
  for (int n = 2; n < 40; n += 2) {
    sum += std::exchange(term, -term * angle * angle / (n * (n - 1)));
  }
  return sum;
}

void apply_tuning(const Brain& brain, Memory memory, Perception& perception, double& speed) {
  using Setting = TunedSetting::Which;
  const Surroundings nowhere;
  const Senses none;
  Random unused;
  const Scope scope{nowhere, none, memory, unused};
  for (const TunedSetting& setting : brain.tuned) {
    const auto whole = [&](int min, int max) { return scope.whole(setting.value, min, max); };
    const auto real = [&](double min, double max) {
      const double value = scope.value(setting.value);
      return value > min ? std::min(value, max) : min;
    };
    switch (setting.which) {
      case Setting::speed: speed = real(kMinSpeed, kMaxSpeed); break;
      case Setting::sight: perception.sight = whole(1, kMaxSight); break;
      case Setting::lose_sight: perception.lose_sight = whole(1, kMaxSight); break;
      case Setting::cone: perception.cone_cosine = cosine_of_cone(real(1, 360)); break;
      case Setting::hearing: perception.hearing = real(0, kMaxHearing); break;
      case Setting::remember: perception.remember = whole(0, kMaxTicks); break;
      case Setting::every: perception.every = whole(1, kMaxTicks); break;
      case Setting::dormant_beyond:
        perception.dormant_beyond = whole(1, kMaxDormantDistance);
        break;
      case Setting::sees_hidden: perception.sees_hidden = whole(0, kMaxSight); break;
    }
  }
  perception.lose_sight = std::max(perception.lose_sight, perception.sight);
  if (perception.dormant_beyond > 0)
    perception.dormant_beyond = std::max(perception.dormant_beyond, perception.lose_sight);
}

}  // namespace prowl
