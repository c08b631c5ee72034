#pragma once

#include <cstdint>
#include <string>

#include "base/random.h"
#include "cpp/client.h"

namespace prowl {

/// Squads that are ordered across a swamp again and again, each time to a new cell, so that their
/// world keeps making paths and shared fields. A call that fails throws.
class SoakSquads {
 public:
  explicit SoakSquads(const std::string& address);

  void play_round();

  /// What it has done. Throws if nobody marched.
  std::string summary() const;

 private:
  Client client_;
  Random random_{2};
  std::uint64_t round_ = 0;
  std::uint64_t marches_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace prowl
