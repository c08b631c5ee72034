#include "support/property.h"

#include <cstdlib>
#include <sstream>

#include <gtest/gtest-spi.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

namespace prowl {
namespace {

int setting(const char* name, int fallback) {
  const char* value = std::getenv(name);
  return value == nullptr ? fallback : std::stoi(value);
}

/// Runs one case, and hands its first failure to RapidCheck in place of GoogleTest.
void run_case(const std::function<void()>& body) {
  testing::TestPartResultArray failures;
  {
    const testing::ScopedFakeTestPartResultReporter intercept(&failures);
    body();
  }
  for (int i = 0; i < failures.size(); ++i) {
    if (!failures.GetTestPartResult(i).failed()) continue;
    std::ostringstream report;
    report << failures.GetTestPartResult(i);
    RC_FAIL(report.str());
  }
}

}  // namespace

void for_all(int cases, const std::function<void(Random& random, int size)>& property) {
  rc::detail::TestParams params;
  params.seed = setting("PROWL_TEST_SEED", 1);
  params.maxSuccess = cases * setting("PROWL_TEST_SCALE", 1);
  rc::detail::TestListenerAdapter quiet;
  const auto result = rc::detail::checkTestable(
      [&] {
        Random random(
            *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
        const int size = *rc::gen::inRange(0, 101);
        run_case([&] { property(random, size); });
      },
      rc::detail::TestMetadata(), params, quiet);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  ADD_FAILURE() << report.str();
}

}  // namespace prowl
