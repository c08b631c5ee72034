// A game's kind of world on a real `prowl serve`: a Tiled map with marsh, stairs and doors, and
// NPCs of two sizes that hunt and travel. Run it from the repository's root.
//
//   town_bench MAP.tmx
#include "base/random.h"
#include "bench/path_cases.h"
#include "cpp/client.h"
#include "maps/map.h"
#include "path/pathfinder.h"
#include "support/corpus.h"
#include "support/program.h"
#include "support/results.h"
#include "support/scrape.h"
#include "support/text_format.h"

namespace prowl {
namespace {

constexpr int kNpcs = 300;
constexpr int kPlayers = 10;
constexpr int kDoors = 20;
constexpr int kWarmUp = 100;
constexpr int kTicks = 1'000;
constexpr int kTicksPerOrder = 150;

std::string text_of(Cell cell) { return fmt::format("{{x: {} y: {}}}", cell.x, cell.y); }

std::string text_of(const Paint& paint) {
  return fmt::format("paints {{area {{x: {} y: {} width: 1 height: 1}} terrain: '{}'}}",
                     paint.area.origin.x, paint.area.origin.y, paint.terrain);
}

struct Town {
  explicit Town(const std::string& path)
      : files(must(gather_map_files(
            path,
            [](const std::string& name) { return Result<std::string>(load(name).content); }))),
        bare(std::make_shared<const Grid>(must(Grid::create(must(read_map(files)).grid)))) {
    const MoverLayer large(bare, {.size = 2});
    std::map<RegionId, std::vector<Cell>> regions;
    bare->bounds().for_each([&](Cell cell) {
      if (cell.x % 2 == 0 && cell.y % 2 == 0 && large.mover().fits(cell))
        regions[bare->region(cell)].push_back(cell);
    });
    for (auto& [region, cells] : regions) {
      if (cells.size() > spots.size()) spots = cells;
    }
    for (std::size_t i = 0; i < spots.size(); ++i)
      std::swap(spots[i], spots[i + random.below(spots.size() - i)]);
    for (int i = 0; i < 12; ++i) {
      Rect{spot(), 8, 8}.for_each([&](Cell cell) {
        if (bare->bounds().contains(cell) && bare->is_open(cell))
          edit.paints.push_back({{cell}, "marsh"});
      });
    }
    for (int i = 0; i < 6; ++i)
      edit.links.push_back({fmt::format("stair{}", i), spot(), spot(), 3});
  }

  Cell spot() { return spots[random.below(spots.size())]; }

  std::vector<File> files;
  std::shared_ptr<const Grid> bare;
  Random random{1};
  std::vector<Cell> spots;  ///< Where a large body fits, with no two overlapping.
  GridEdit edit{.terrains = {{"marsh", 3}, {"doorway"}, {.name = "door", .blocks_movement = true}}};
};

/// Half of the NPCs hunt the players, and the rest wait for orders. Every fourth pair is large.
void create_town(const Client& client, Town& town) {
  std::string text =
      "world_id: 'town' clock: CLOCK_STEPPED seed: 1 brains {text: 'name: traveller\\nbehavior: "
      "idle'}";
  for (int i = 0; i < kNpcs; ++i) {
    text += fmt::format(" spawns {{id: {} cell {} brain: '{}' mover {{size: {}}}}}", i,
                        text_of(town.spots.at(i)), i % 2 == 0 ? "harrier" : "traveller",
                        i % 8 < 2 ? 2 : 1);
  }
  for (int i = kNpcs; i < kNpcs + kPlayers; ++i) {
    text += fmt::format(
        " spawns {{id: {} kind: ENTITY_KIND_PLAYER cell {} speed: 5 route {} route {}}}", i,
        text_of(town.spots.at(i)), text_of(town.spot()), text_of(town.spot()));
  }
  auto request = parse<v1::CreateWorldRequest>(text);
  request.add_brains()->set_text(load("config/brains/harrier.yaml").content);
  for (const File& file : town.files) {
    v1::File& sent = *request.mutable_map_files()->add_files();
    sent.set_name(file.name);
    sent.set_data(file.content);
  }
  must(client.call(request));

  text = "world_id: 'town' edit {";
  for (const Terrain& terrain : town.edit.terrains) {
    text += fmt::format("terrains {{name: '{}' cost: {} blocks_movement: {}}}", terrain.name,
                        terrain.cost, terrain.blocks_movement);
  }
  for (const Paint& paint : town.edit.paints) text += text_of(paint);
  for (const Link& link : town.edit.links) {
    text += fmt::format("links {{name: '{}' from {} to {} cost: {}}}", link.name,
                        text_of(link.from), text_of(link.to), link.cost);
  }
  must(client.call(parse<v1::EditGridRequest>(text + "}")));
}

void report(std::string_view name, const std::vector<double>& seconds) {
  const double median = median_of(seconds);
  const double most = std::ranges::max(seconds);
  fmt::print("{}: median {:.2f} ms, most {:.2f} ms, which is {:.1f} times\n", name, median * 1e3,
             most * 1e3, most / median);
}

/// In every tick one door opens or shuts, and one traveller is sent somewhere else.
void time_ticks(Town& town) {
  Program server({"serve", "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--data", "off"});
  const Scraper metrics(server);
  const Client client(server.await("listening on "));
  create_town(client, town);
  std::vector<double> steps;
  std::vector<double> ticks;
  double ticked = 0;
  int moves = 0;
  for (int tick = 0; tick < kWarmUp + kTicks; ++tick) {
    const bool is_shut = (tick + (tick / kDoors)) % 2 == 0;
    const Paint door{{town.spots.at(kNpcs + kPlayers + (tick % kDoors))},
                     is_shut ? "door" : "doorway"};
    const auto request = parse<v1::StepRequest>(fmt::format(
        "world_id: 'town' inputs {{edit_grid {{{}}}}} inputs {{order {{id: {} move_to {}}}}}",
        text_of(door), (2 * (tick % kTicksPerOrder)) + 1, text_of(town.spot())));
    const double before = cpu_seconds(server.pid());
    const v1::StepResponse response = must(client.call(request));
    const double step = cpu_seconds(server.pid()) - before;
    const double earlier = std::exchange(ticked, metrics["prowl_tick_seconds_sum"]);
    if (tick < kWarmUp) continue;
    steps.push_back(step);
    ticks.push_back(ticked - earlier);
    moves += response.frame().moves().id_size();
  }
  fmt::print("{} NPCs began {} steps in {} ticks\n", kNpcs, moves, kTicks);
  report("The server's CPU time for a Step", steps);
  report("The tick alone, by the clock", ticks);
}

/// Beside plain queries on the map as its file has it.
void time_ranges(Town& town) {
  std::vector<PathQuery> plain(2'000);
  for (PathQuery& query : plain)
    query = {town.spot(), {{town.spot()}}, Algorithm::automatic, Output::turning_points};
  const auto times = [&](const std::shared_ptr<const Grid>& grid, int range) {
    std::vector<PathQuery> queries = plain;
    for (PathQuery& query : queries) query.goals[0].range = range;
    const MoverLayer feet(grid, {});
    const FittedIndex index(index_of(grid), feet.mover());
    std::array<std::vector<Cost>, 2> costs;
    const std::array micros = {time_queries(feet.mover(), queries, nullptr, costs[0]),
                               time_queries(feet.mover(), queries, &index, costs[1])};
    if (costs[0] != costs[1]) throw std::runtime_error("the index gives other costs");
    return micros;
  };
  const auto marshy = std::make_shared<const Grid>(must(town.bare->edited(town.edit)));
  for (const auto& grid : {town.bare, marshy}) {
    for (const int range : {0, 1, 8}) {
      const auto [searched, looked_up] = times(grid, range);
      fmt::print("{}, range {}: {:.1f} µs with no index, {:.1f} with it\n",
                 grid == marshy ? "With marsh and stairs" : "As drawn", range, searched, looked_up);
    }
  }
}

}  // namespace
}  // namespace prowl

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("name one map");
  prowl::Town town(argv[1]);
  prowl::time_ticks(town);
  prowl::time_ranges(town);
} catch (const std::exception& error) {
  std::fprintf(stderr, "town_bench: %s\n", error.what());
  return 1;
}
