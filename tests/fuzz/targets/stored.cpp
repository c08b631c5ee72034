// What is read back from a database or an archive. The input's first byte says which it is: `s` for
// a snapshot, `i` for inputs, `f` for a frame, and `w` and `p` for the records of a world and of a
// page of its log, which this compresses. Whatever is accepted is then used.
#include <google/protobuf/stubs/logging.h>
#include <zstd.h>

#include "fuzz/claims.h"
#include "fuzz/target.h"
#include "fuzz/wire_mutator.h"
#include "scenario/files.h"
#include "sim/snapshot.h"
#include "store/records.h"
#include "store/world_bytes.h"

namespace prowl {
namespace {

constexpr std::size_t kMostEntities = 1'000;
constexpr std::size_t kMostBytes = std::size_t{16} << 20U;

/// A shipped scenario, a few ticks in.
World under_way(const std::string& name, bool continuous) {
  Scenario scenario = sure(find_scenario(name));
  scenario.settings.continuous = continuous;
  scenario.settings.tick_rate = 5;
  World world = sure(make_world(scenario));
  claim_runs(world, 16);
  return world;
}

/// One of each kind, for the scenario `guards`.
std::vector<Input> sample_inputs() {
  const EntityId first{1};
  const EntityId second{2};
  const EntityId third{3};
  const EntityId added{4};
  const EntityId player{100};
  return {Spawn{.id = added,
                .cell = {3, 1},
                .brain = "guard",
                .speed = 3,
                .route = {{3, 1}, {9, 1}},
                .faction = "red",
                .mover = {.terrains = {{"water"}}}},
          Spawn{.id = EntityId{5}, .cell = {5, 1}, .brain = "guard"},
          Remove{EntityId{5}},
          MovePlayer{player, {7, 1}},
          SetBrain{second, "guard"},
          GridEdit{.terrains = {{"mud", 2}},
                   .paints = {{{{10, 1}, 2, 1}, "mud"}},
                   .edges = {{{11, 1}, {12, 1}}},
                   .links = {{"stairs", {1, 1}, {20, 1}}}},
          SetVariables{first, {{"leash", 3.0}}},
          SetHealth{first, 0.5},
          Hit{added, player},
          Noise{{9, 1}, 12, player},
          Signal{first, "alarm"},
          FinishAct{first, "strike"},
          Order{.id = first, .kind = OrderKind::move, .cell = {2, 16}},
          Order{.id = second, .kind = OrderKind::follow, .target = player},
          Teleport{third, {13, 1}},
          KnockBack{third, {14, 1}},
          Afflict{.id = third, .ticks = 3},
          Veto{first},
          Hazard{1, Circle{{4.5, 1.5}}, 9},
          Hazard{2, Projectile{.from = {1.5, 1.5}, .toward = {9.5, 1.5}}, 9}};
}

Result<World> restore(std::string_view bytes) {
  Snapshot snapshot = PROWL_TRY(read_snapshot(bytes, kMostBytes));
  return World::restore(std::move(snapshot), kMostEntities);
}

bool run_snapshot(std::string_view bytes) {
  Result<World> world = restore(bytes);
  if (!accepted(world)) return false;
  claim_runs(*world, 0);
  claim_runs(*world, 4);
  // Or else a server that took it in could not start again.
  World again = sure(restore(to_bytes(world->snapshot())));
  SerialFor serial;
  claim(again.tick(serial).hash == world->tick(serial).hash, "a restored world goes on alike");
  return true;
}

bool run_inputs(std::string_view bytes) {
  const Result<std::vector<Input>> inputs = read_inputs(bytes);
  if (!accepted(inputs)) return false;
  const std::string written = to_bytes(*inputs);
  claim(to_bytes(sure(read_inputs(written))) == written, "inputs read back the same");
  static const std::array starts = {under_way("guards", false).snapshot(),
                                    under_way("guards", true).snapshot()};
  World world = sure(World::restore(starts[bytes.size() % 2], kMostEntities));
  const bool insists = bytes.size() / 2 % 2 == 0;
  for (const Input& input : *inputs) accepted(insists ? world.insist(input) : world.apply(input));
  claim_runs(world, 3);
  sure(restore(to_bytes(world.snapshot())));
  return true;
}

bool run_frame(std::string_view bytes) {
  const Result<Frame> frame = read_frame(bytes, 100'000'000);
  if (!accepted(frame)) return false;
  const std::string written = to_bytes(*frame);
  claim(to_bytes(sure(read_frame(written))) == written, "a frame reads back the same");
  return true;
}

std::string compressed(std::string_view plain) {
  std::string bytes(ZSTD_compressBound(plain.size()), '\0');
  bytes.resize(ZSTD_compress(bytes.data(), bytes.size(), plain.data(), plain.size(), 1));
  return bytes;
}

std::string expanded(std::string_view bytes) {
  std::string plain(sure(unpacked_size(bytes)), '\0');
  plain.resize(ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()));
  return plain;
}

bool run_world_record(std::string_view plain) {
  const Result<SavedWorld> saved = unpack_world(compressed(plain), 100'000'000);
  return accepted(saved) && accepted(World::restore(*saved->snapshot, kMostEntities));
}

std::vector<std::string> sample_records() {
  World world = under_way("guards", false);
  SerialFor serial;
  const auto frame = std::make_shared<const Frame>(world.tick(serial));
  const Outcome outcome{
      .tick = frame->tick, .rejections = {{1, Code::not_found}}, .messages = {"no such entity"}};
  const auto receipt =
      std::make_shared<const Receipt>(Receipt{.key = {"r1", 7}, .outcome = outcome});
  const SavedWorld saved{std::make_shared<Snapshot>(world.snapshot()),
                         Clock::stepped,
                         false,
                         {receipt},
                         {7, outcome},
                         frame};
  const auto entry = [](auto value) { return std::make_shared<const LogEntry>(std::move(value)); };
  const std::array page = {entry(sample_inputs()), entry(File{"a.yaml", "name: a"}),
                           entry(SetTimer{true}), entry(Ticked{9, 1, saved.step}), entry(receipt)};
  return {'w' + expanded(sure(pack(saved))), 'p' + expanded(pack(page))};
}

bool run(std::string_view input) {
  if (input.starts_with('w')) return run_world_record(input.substr(1));
  if (input.starts_with('p')) return accepted(unpack_page(compressed(input.substr(1))));
  if (input.starts_with('s')) return run_snapshot(input.substr(1));
  if (input.starts_with('i')) return run_inputs(input.substr(1));
  return input.starts_with('f') && run_frame(input.substr(1));
}

std::string mutate(std::string input, Random& random) {
  if (input.empty()) return input;
  std::string bytes = input.substr(1);
  change_encoded(bytes, random);
  input.replace(1, std::string::npos, bytes);
  return input;
}

}  // namespace

FuzzTarget fuzz_target() {
  google::protobuf::SetLogHandler(nullptr);
  FuzzTarget target{"stored", sample_records(), "", run, mutate};
  target.seeds.push_back('i' + to_bytes(sample_inputs()));
  for (const char* name : {"aircraft", "commander", "hexes", "village", "villagers", "wolves"}) {
    target.seeds.push_back('s' + to_bytes(under_way(name, false).snapshot()));
  }
  SerialFor serial;
  for (const bool continuous : {false, true}) {
    World world = under_way("guards", continuous);
    for (const Input& input : sample_inputs()) accepted(world.apply(input));
    target.seeds.push_back('s' + to_bytes(world.snapshot()));
    target.seeds.push_back('f' + to_bytes(continuous ? world.keyframe() : world.tick(serial)));
    claim_runs(world, 2);
    target.seeds.push_back('s' + to_bytes(world.snapshot()));
  }
  return target;
}

}  // namespace prowl
