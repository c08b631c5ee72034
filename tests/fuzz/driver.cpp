// Runs a target without libFuzzer, and so with any compiler.
//
//   fuzz_NAME            its seeds, the inputs that once broke it, and mutations of the seeds
//   fuzz_NAME FILE...    those inputs
//
// PROWL_TEST_SEED and PROWL_TEST_SCALE choose the mutations and multiply their number.
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/text.h"
#include "fuzz/claims.h"
#include "fuzz/mutator.h"
#include "scenario/files.h"

namespace prowl {
namespace {

constexpr std::uint64_t kMutations = 300;

std::uint64_t from_environment(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? 1 : sure(parse_unsigned(text).at(name));
}

/// An input that ends the program is left in the file `last`.
void run_mutations(const FuzzTarget& target, const std::string& last) {
  fmt::print(stderr, "If this fails, the input is in {}\n", last);
  const auto run = [&](const std::string& input) {
    std::filesystem::remove(last);  // overwriting would wait for the disk
    std::ofstream(last) << input;
    return target.run(input);
  };
  const Mutator mutator(target);
  const std::vector<std::string>& seeds = mutator.seeds();
  for (const std::string& seed : seeds) claim(run(seed), "a seed is valid", seed);
  for (const std::string& fault : faults_of(target)) run(fault);
  Random random(from_environment("PROWL_TEST_SEED"));
  const std::uint64_t count = kMutations * from_environment("PROWL_TEST_SCALE");
  std::uint64_t taken = 0;
  for (std::uint64_t i = 0; i < count; ++i) {
    taken += run(mutator.mutate(seeds[i % seeds.size()], random)) ? 1 : 0;
  }
  fmt::print("{}: {} seeds; {} of {} mutations accepted\n", target.name, seeds.size(), taken,
             count);
  claim(taken > 0 && taken < count, "some mutations are accepted, and some refused");
  std::filesystem::remove(last);
}

}  // namespace
}  // namespace prowl

int main(int argc, char** argv) try {
  using namespace prowl;
  const FuzzTarget target = fuzz_target();
  if (argc == 1) run_mutations(target, std::string(argv[0]) + ".input");
  for (const char* path : std::span(argv, argc).subspan(1)) {
    fmt::print("{}: {}\n", path, target.run(sure(read_from_disk(path))) ? "accepted" : "refused");
  }
  return 0;
} catch (const std::exception& exception) {
  std::fprintf(stderr, "%s\n", exception.what());
  return 1;
}
