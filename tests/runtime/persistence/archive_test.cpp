#include "store/archive.h"

#include <gmock/gmock.h>

#include "runtime/hosting.h"
#include "support/corpus.h"
#include "support/drawing.h"

namespace prowl {
namespace {

using testing::HasSubstr;

Result<ArchivePart> next_part(ArchiveFeed& feed) {
  return later<ArchivePart>([&](const auto& reply) { feed.next(reply); }).get();
}

/// A world that was recorded from tick 5 to tick 25.
class Recorded : public testing::Test, public Site {
 protected:
  void SetUp() override {
    must(runtime->create_world({.id = "w",
                                .map = {Drawing("......../......../........").spec},
                                .clock = Clock::stepped,
                                .brains = {load("config/brains/easy.yaml")},
                                .spawns = {{EntityId{1}, EntityKind::npc, {7, 2}, "easy"}}}));
    std::shared_ptr<ArchiveFeed> feed;
    for (Tick tick = 1; tick <= 30; ++tick) {
      if (tick == 6) feed = must(runtime->export_world("w", 20));
      if (tick == 10) must(send(Inputs{player(100)}, "join").get());
      hashes[tick] = must(step().get()).frame->hash;
    }
    for (ArchivePart part; !(part = must(next_part(*feed))).data.empty();) archive += part.data;
  }

  Result<ImportedWorld> load_archive(std::string_view bytes, const ImportSpec& spec = {"copy"},
                                     std::size_t piece = 1'000) {
    const auto import = PROWL_TRY(runtime->begin_import(spec));
    for (std::size_t i = 0; i < bytes.size(); i += piece) {
      PROWL_TRY(import->add(bytes.substr(i, piece), [] { return false; }));
    }
    return runtime->import_world(*import);
  }

  std::map<Tick, std::uint64_t> hashes;
  std::string archive;
};

TEST_F(Recorded, AReplayStopsAtAnyTickAndGoesOnAsTheOriginalDid) {
  for (Tick tick = 5; tick <= 25; ++tick) {
    const ImportedWorld copy = must(load_archive(archive, {"copy", tick}, tick));
    EXPECT_EQ(std::tuple(copy.first_tick, copy.tick, copy.checked_ticks, copy.hash),
              std::tuple(5UL, tick, tick - 5, hashes[tick]));
    if (tick >= 10) must(send(Inputs{player(100)}, "join", "copy").get());
    const std::uint64_t next = must(step({}, "copy").get()).frame->hash;
    EXPECT_EQ(next == hashes[tick + 1], tick != 9) << tick;  // the player joined after tick 9
    must(runtime->delete_world("copy"));
  }
  EXPECT_THAT(message_of(load_archive(archive, {"copy", 4})), HasSubstr("begins at tick 5"));
  EXPECT_THAT(message_of(load_archive(archive, {"copy", 26})), HasSubstr("ends at tick 25"));
}

TEST_F(Recorded, AnImportIsStoredAndCanBeRetriedInOtherPieces) {
  const ImportSpec spec{.id = "copy", .request_id = "once"};
  const std::string epoch = must(load_archive(archive, spec)).epoch;
  EXPECT_NE(epoch, world()->epoch());
  crash();
  start();
  EXPECT_EQ(must(load_archive(archive, spec, 7)).epoch, epoch);
  EXPECT_THAT(message_of(load_archive(archive)), HasSubstr("already exists"));
  EXPECT_EQ(must(step({}, "copy").get()).frame->hash, hashes[26]);
}

TEST_F(Recorded, AnArchiveCannotAskForMoreTicksASecondThanACallCan) {
  must(runtime->create_world({.id = "live", .map = {Drawing("..").spec}}));
  const auto feed = must(runtime->export_world("live", 0));
  archive.clear();
  for (ArchivePart part; !(part = must(next_part(*feed))).data.empty();) archive += part.data;
  const std::vector page = {std::make_shared<const LogEntry>(SetTimer{true, kMaxTimeScale})};
  append_record(pack(page), archive);
  must(load_archive(archive));
  EXPECT_EQ(world("copy")->info().time_scale, 50);  // times 20 a second
}

TEST_F(Recorded, AWrongHashFailsTheReplay) {
  const std::vector page = {std::make_shared<const LogEntry>(Ticked{26, hashes[26] + 1})};
  append_record(pack(page), archive);
  EXPECT_THAT(message_of(load_archive(archive)), HasSubstr("the replay differs: tick 26"));
  EXPECT_FALSE(runtime->find("copy"));
}

TEST_F(Recorded, NoChangedByteGivesAnotherWorld) {
  for (std::size_t i = 0; i < archive.size(); i += 3) {
    std::string damaged = archive;
    damaged[i] ^= 0x10;
    const auto copy = load_archive(damaged);
    if (!copy) continue;
    EXPECT_EQ(copy->hash, hashes[25]) << "byte " << i;
    must(runtime->delete_world("copy"));
  }
}

TEST_F(Recorded, ABadFileIsToldWhatIsWrongWithIt) {
  EXPECT_EQ(message_of(load_archive("")), "the archive is empty");
  EXPECT_THAT(message_of(load_archive("map: arena.txt")), HasSubstr("not an archive"));
  EXPECT_THAT(message_of(load_archive(archive.substr(0, 50))), HasSubstr("end of its world"));
  EXPECT_THAT(message_of(load_archive(archive.substr(0, archive.size() - 1))),
              HasSubstr("cut short; it can be replayed until tick 5"));
  archive[8] = 3;
  EXPECT_THAT(message_of(load_archive(archive)), HasSubstr("format is 3"));
}

TEST_F(Recorded, ACancelledImportStops) {
  const auto import = must(runtime->begin_import({"copy"}));
  EXPECT_EQ(message_of(import->add(archive, [] { return true; })), "the import was cancelled");
}

TEST_F(Recorded, AReaderThatStallsIsEndedAndWhatItHasCanBeReplayed) {
  const auto feed = must(runtime->export_world("w", 1'000));
  const Inputs reports(50'000, SetHealth{EntityId{1}, 1});
  const std::size_t batches = (ArchiveFeed::kMaxLagBytes / memory_of(reports)) + 2;
  for (std::size_t i = 0; i < batches; ++i) must(step({0, reports}).get());

  std::string bytes;
  Result<ArchivePart> part = next_part(*feed);
  for (; part && !part->data.empty(); part = next_part(*feed)) bytes += part->data;
  EXPECT_EQ(message_of(part), "the recording's reader fell 64 MiB behind");
  EXPECT_EQ(must(load_archive(bytes)).checked_ticks, batches - 2);
}

}  // namespace
}  // namespace prowl
