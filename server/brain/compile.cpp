#include "brain/compile.h"

#include "brain/read/reader.h"

namespace prowl {

Result<std::shared_ptr<const Brain>> compile_brain(const File& file, int tick_rate,
                                                   const Places& places) {
  const auto brain = std::make_shared<Brain>();
  brain->source = file;
  brain->tick_rate = tick_rate;
  brain->places = places;
  PROWL_TRY(BrainReader(*brain).read(PROWL_TRY(Node::parse(file, kMaxBrainBytes))));
  brain->tables = lay_out(brain->nodes);
  brain->undecided = {"idle", "it has not decided yet", brain->name};
  brain->aimless = {"idle", "no action applies", brain->name};
  brain->stunned = {"stunned", "the game stunned it", brain->name};
  brain->dormant = {"dormant", "no player is near", brain->name};
  return std::shared_ptr<const Brain>(brain);
}

}  // namespace prowl
