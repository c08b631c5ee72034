// Scenario files, which may name the shipped maps and brains, and then the worlds that they make.
#include <algorithm>

#include "base/document.h"
#include "fuzz/bundle.h"
#include "fuzz/claims.h"
#include "fuzz/target.h"
#include "scenario/files.h"

namespace prowl {
namespace {

/// Whether it asks for a crowd or a map that is legal, but takes minutes under sanitizers.
bool is_large(const Node& node) {
  const bool is_side = node.key() == "width" || node.key() == "height";
  if (is_side && node.read(parse_integer, 100, 4'096)) return true;
  if (node.key() == "count" && node.read(parse_integer, 100, WorldSettings().max_entities)) {
    return true;
  }
  return std::ranges::any_of(node.is_list() ? *node.items() : node.entries(), is_large);
}

bool is_large_file(const File& file) {
  const Result<Node> root = Node::parse(file, std::size_t{1} << 20U);
  return root && is_large(*root);
}

bool run(std::string_view input) {
  const File file{"scenarios/a.yaml", std::string(input)};
  if (is_large_file(file)) return false;
  const auto read = [&](const std::string& path) {
    return path == file.name ? file.content : read_shipped(path);
  };
  const Result<Scenario> scenario = load_scenario(file.name, read, list_shipped);
  if (!accepted(scenario)) return false;
  World world = sure(make_world(*scenario));
  claim(world.ids().size() == scenario->spawns.size(), "every spawn is in the world");
  claim_runs(world, 6);
  return true;
}

}  // namespace

FuzzTarget fuzz_target() {
  FuzzTarget target{
      "scenario", {}, "square isometric staggered never always one-wall blocked", run};
  for (const File& file : shipped_under("scenarios/")) {
    if (!is_large_file(file)) target.seeds.push_back(file.content);
  }
  return target;
}

}  // namespace prowl
