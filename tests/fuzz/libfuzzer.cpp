// The functions that libFuzzer calls. With PROWL_FUZZ_PREPARE=FOLDER, the program only writes its
// seeds to FOLDER/corpus and its words to FOLDER/dictionary.
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "fuzz/mutator.h"

namespace prowl {
namespace {

const FuzzTarget& the_target() {
  static const FuzzTarget target = fuzz_target();
  return target;
}

const Mutator& the_mutator() {
  static const Mutator mutator(the_target());
  return mutator;
}

void prepare(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder / "corpus");
  int count = 0;
  for (const std::string& seed : the_mutator().seeds()) {
    std::ofstream(folder / "corpus" / fmt::format("seed-{}", ++count)) << seed;
  }
  std::ofstream dictionary(folder / "dictionary");
  dictionary << "\"\\xFF\\xFF\\xFF\\xFF\"\n";  // libFuzzer refuses an empty dictionary
  for (const std::string& word : the_mutator().words()) {
    const std::vector<std::uint8_t> bytes(word.begin(), word.end());
    dictionary << fmt::format("\"\\x{:02X}\"\n", fmt::join(bytes, "\\x"));
  }
}

}  // namespace
}  // namespace prowl

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  prowl::the_mutator();
  if (const char* folder = std::getenv("PROWL_FUZZ_PREPARE")) {
    prowl::prepare(folder);
    std::exit(0);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  prowl::the_target().run({data, size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
  prowl::Random random(seed);
  if (random.below(prowl::the_target().mutate == nullptr ? 3 : 10) == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  return prowl::the_mutator().mutate({data, size}, random).copy(data, max_size);
}
}
// NOLINTEND(readability-identifier-naming)
