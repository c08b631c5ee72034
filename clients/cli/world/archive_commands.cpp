// The commands that write and read archives: `world export`, `world import`, `record` and `replay`.
#include <atomic>
#include <filesystem>
#include <fstream>

#include "app/stop_signal.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/connection/connection.h"
#include "cli/requests.h"
#include "cli/terminal/output.h"
#include "cli/world/explanation_views.h"
#include "cli/world/world_views.h"

namespace prowl::cli {
namespace {

constexpr std::size_t kUploadBytes = std::size_t{512} << 10U;
/// The server replays a recording before it answers.
constexpr std::chrono::minutes kUsualUploadTimeout{10};

Error file_error(std::string_view verb, const std::string& path) {
  return failure(Code::failed_precondition, "cannot {} {}: {}", verb, quote(path),
                 std::generic_category().message(errno));
}

/// A file that always holds a whole archive. One that is there stays until the world has arrived.
class ArchiveFile {
 public:
  explicit ArchiveFile(std::string path) : path_(std::move(path)) {}

  Status add(const v1::ExportWorldResponse& part) {
    unwritten_ += part.data();
    if (!part.has_tick()) return {};
    if (!file_.is_open()) {
      first_tick_ = part.tick();
      // A pipe must be opened only once.
      if (!std::filesystem::is_other(path_)) {
        PROWL_TRY(save(path_, unwritten_));
        bytes_ = std::exchange(unwritten_, {}).size();
      }
      file_.open(path_, std::ios::binary | std::ios::app);
    }
    file_ << unwritten_;
    if (!file_.flush()) return file_error("write", path_);
    bytes_ += std::exchange(unwritten_, {}).size();
    tick_ = part.tick();
    return {};
  }

  bool has_world() const { return file_.is_open(); }

  std::string report(const Options& options) const {
    if (options.json) {
      return fmt::format(
          "{{\"id\": {}, \"file\": {}, \"first_tick\": {}, \"tick\": {}, \"bytes\": {}}}\n",
          json_string(options.world), json_string(path_), first_tick_, tick_, bytes_);
    }
    return fmt::format("{}: saved {} as {}, {} bytes\n", options.world,
                       tick_ == first_tick_ ? fmt::format("tick {}", tick_)
                                            : fmt::format("ticks {} to {}", first_tick_, tick_),
                       printable(path_), bytes_);
  }

 private:
  std::string path_;
  std::ofstream file_;
  std::string unwritten_;
  std::uint64_t first_tick_ = 0;
  std::uint64_t tick_ = 0;
  std::size_t bytes_ = 0;
};

Status download(const Options& options, v1::ExportWorldRequest request) {
  request.set_world_id(options.world);
  const auto connection = PROWL_TRY(Connection::open(options));
  auto parts = connection->client().export_world(request);
  auto stream = request.record() ? connection->timed_feed(std::move(parts))
                                 : connection->timed(std::move(parts));
  std::atomic<bool> interrupted = false;
  const StopSignal signal([&] {
    interrupted = true;
    stream.cancel();
  });

  ArchiveFile file(options.file);
  for (v1::ExportWorldResponse part; stream.read(part);) {
    const bool had_world = file.has_world();
    PROWL_TRY(file.add(part));
    if (request.record() && !had_world && file.has_world()) {
      fmt::print(stderr, "recording from tick {}; Ctrl-C stops\n", part.tick());
    }
  }
  Status status = stream.finish();
  if (!file.has_world()) return status;
  show(file.report(options));
  return interrupted ? Status() : status;
}

Result<v1::ImportWorldResponse> upload(const Client& client, const Options& options,
                                       v1::ImportOptions how) {
  if (options.until) how.set_until_tick(PROWL_TRY(parse_unsigned(*options.until).at("--until")));
  std::ifstream file(options.file, std::ios::binary);
  if (!file) return file_error("read", options.file);

  const Timeout timeout = PROWL_TRY(timeout_of(options, kUsualUploadTimeout));
  Timed stream(client.import_world(), options.server ? timeout : Timeout());
  v1::ImportWorldRequest request;
  *request.mutable_options() = std::move(how);
  for (bool is_open = true; is_open && file; request.clear_options()) {
    std::string& data = *request.mutable_data();
    data.resize(kUploadBytes);
    data.resize(file.read(data.data(), std::ssize(data)).gcount());
    if (file.bad()) return file_error("read", options.file);
    is_open = stream.write(request);
  }
  auto imported = stream.finish();
  if (imported && imported->checked_ticks() < imported->world().tick() - imported->first_tick()) {
    fmt::print(stderr,
               "prowl: warning: it was recorded by another version of the simulation, so "
               "its NPCs may have acted otherwise, and no hash was checked\n");
  }
  return std::move(imported).at(printable(options.file));
}

}  // namespace

Status run_world_export(const Options& options) { return download(options, {}); }

Status run_record(const Options& options) {
  v1::ExportWorldRequest request;
  request.set_record(true);
  request.set_ticks(PROWL_TRY(tick_count(options, 0)));
  return download(options, std::move(request));
}

Status run_world_import(const Options& options) {
  v1::ImportOptions how;
  how.set_world_id(options.world);
  if (options.paused) how.set_paused(true);
  const auto connection = PROWL_TRY(Connection::open(options));
  show(world_line(PROWL_TRY(upload(connection->client(), options, how)).world(), options.json));
  return {};
}

Status run_replay(const Options& options) {
  v1::ExplainEntityRequest question;
  const bool explains = !options.npc.empty();
  if (explains) question.set_entity_id(PROWL_TRY(parse_unsigned(options.npc).at("--explain")));
  const auto connection = PROWL_TRY(Connection::open(options));
  v1::ImportOptions how;
  how.set_world_id(connection->claim_scratch_name("replay"));
  how.set_paused(true);
  const v1::ImportWorldResponse replayed = PROWL_TRY(upload(connection->client(), options, how));
  PROWL_TRY(connection->hold_scratch_world());

  show(options.json
           ? fmt::format("{{\"first_tick\": {}, \"tick\": {}, \"hash\": \"{:016x}\", "
                         "\"checked_ticks\": {}}}\n",
                         replayed.first_tick(), replayed.world().tick(), replayed.hash(),
                         replayed.checked_ticks())
           : fmt::format("replayed from tick {} to {}: {} hashes match, and the last is {:016x}\n",
                         replayed.first_tick(), replayed.world().tick(), replayed.checked_ticks(),
                         replayed.hash()));
  if (!explains) return {};
  question.set_world_id(how.world_id());
  const v1::Explanation explanation = PROWL_TRY(connection->client().call(question)).explanation();
  show(options.json ? explanation_json(explanation)
                    : explanation_text(explanation, Terminal::measure(), options.state));
  return {};
}

}  // namespace prowl::cli
