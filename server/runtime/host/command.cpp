#include "runtime/host/command.h"

#include "base/text.h"
#include "brain/explain/explain.h"
#include "sim/world.h"

namespace prowl {

Result<std::uint64_t> LoadBrain::check(const World& world) const {
  PROWL_TRY(world.check_brain(*brain));
  const auto loaded = world.brain(brain->name);
  const std::uint64_t current = loaded ? version_of(**loaded) : 0;
  if (replaces.value_or(current) == current) return current;
  const char* const fact = current == 0     ? "has no brain named"
                           : *replaces == 0 ? "already has a brain named"
                                            : "has another version of the brain";
  return failure(Code::failed_precondition, "expected_version: the world {} {}", fact,
                 quote(brain->name));
}

}  // namespace prowl
