#include "brain/compile.h"

#include <deque>

#include "base/near_miss.h"
#include "brain/read/reader.h"

namespace prowl {
namespace {

/// A brain's own document, and then that of each brain that it extends.
Result<std::deque<Node>> read_lineage(Brain& brain, const FindBase& find_base) {
  std::deque<Node> roots;
  roots.push_back(PROWL_TRY(Node::parse(brain.source, kMaxBrainBytes)));
  while (const Node* extends = roots.back().find("extends")) {
    const std::string name = PROWL_TRY(extends->name());
    if (!find_base(name) &&
        (name.ends_with(".yaml") || name.ends_with(".yml") || name.ends_with(".json")))
      return extends->error("this takes the `name` of a brain, and not its file");
    const std::string own = PROWL_TRY(PROWL_TRY(roots.front().require("name"))->name());
    if (name == own || std::ranges::count(brain.bases, name) > 0)
      return extends->error(quote(name) + " would extend itself");
    PROWL_TRY(check_count(brain.bases.size() + 1, kMaxBases).at(extends->place()));
    const File base = PROWL_TRY(find_base(name).at(extends->place()));
    brain.bases.push_back(name);
    roots.push_back(PROWL_TRY(Node::parse(base, kMaxBrainBytes)));
  }
  return roots;
}

}  // namespace

FindBase base_among(BrainFiles files) {
  return [files = std::move(files)](const std::string& name) -> Result<File> {
    if (const auto found = files.find(name); found != files.end()) return *found->second;
    std::vector<std::string_view> names;
    names.reserve(files.size());
    for (const auto& [known, file] : files) names.emplace_back(known);
    const std::string hint = near_miss(name.substr(0, name.rfind('.')), names);
    return failure(Code::not_found, "no brain is named {}{}", quote(name),
                   hint.empty() ? "; load it first" : hint);
  };
}

Result<std::shared_ptr<const Brain>> compile_brain(const File& file, int tick_rate,
                                                   const Places& places, const FindBase& find_base,
                                                   const Levels& levels) {
  const auto brain = std::make_shared<Brain>();
  brain->source = file;
  brain->tick_rate = tick_rate;
  brain->places = places;
  brain->levels = levels;
  const std::deque<Node> roots = PROWL_TRY(read_lineage(*brain, find_base));
  std::vector<const Node*> layers;
  for (const Node& root : roots) layers.insert(layers.begin(), &root);
  PROWL_TRY(BrainReader(*brain).read(Section(std::move(layers))));
  brain->tables = lay_out(brain->nodes);
  brain->undecided = {"idle", "it has not decided yet", brain->name};
  brain->aimless = {"idle", "no action applies", brain->name};
  brain->stunned = {"stunned", "the game stunned it", brain->name};
  brain->dormant = {"dormant", "no player is near", brain->name};
  const auto pick = std::ranges::find(brain->nodes, &pick_action, &Behavior::action_type);
  if (pick != brain->nodes.end()) brain->picking = &pick->as<Action>().label(Verdict::running);
  return std::shared_ptr<const Brain>(brain);
}

}  // namespace prowl
