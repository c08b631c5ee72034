// What is stored of a hosted world, in a database and in an archive alike: a snapshot, and pages of
// the log that follows it. Each is one zstd frame with a checksum, around a message of log.proto.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/file.h"
#include "sim/state/frame.h"
#include "store/event_records.h"
#include "store/outcome.h"

namespace prowl {

struct Snapshot;

/// Unpacked. It is the most that SQLite takes in a row.
inline constexpr std::size_t kMaxRecordBytes = 1'000'000'000;

enum class Clock : std::uint8_t { real_time, stepped };

/// How a step was answered, apart from its frame.
struct StepReceipt {
  std::uint64_t fingerprint = 0;
  Outcome outcome;
};

/// Requests whose receipts are gone, and which must still not apply again.
struct SpentRun {
  std::chrono::seconds left{};
  std::shared_ptr<const std::vector<std::uint64_t>> digests;  ///< Sorted.
};

struct SavedWorld {
  std::shared_ptr<Snapshot> snapshot;
  Clock clock = Clock::real_time;
  bool paused = false;
  std::vector<ReceiptPtr> receipts;  ///< Oldest first.
  StepReceipt step;
  std::shared_ptr<const Frame> step_frame;  ///< Null unless a step ran the latest tick.
  double time_scale = 1;
  std::vector<Act> acts;
  std::vector<SpentRun> spent_requests;
  std::vector<TokenUse> tokens;
  std::vector<EntityId> removed_entities;  ///< Of those that `tokens` are for.
  std::optional<Handover> handover;        ///< Only after a clean stop.
};

inline constexpr double kMinTimeScale = 0.01;
inline constexpr double kMaxTimeScale = 100;

/// Changes those of a real-time world's settings that it has.
struct SetTimer {
  std::optional<bool> paused;
  std::optional<double> time_scale;
};

struct Ticked {
  Tick tick = 0;
  std::uint64_t hash = 0;
  std::optional<StepReceipt> step;
};

/// One thing that happened to a world: inputs that it accepted, a brain that it loaded, a change
/// to its timer, a tick, the answer to a request, or the first use of a token.
using LogEntry = std::variant<std::vector<Input>, File, SetTimer, Ticked, ReceiptPtr, TokenUse>;
using LogEntryPtr = std::shared_ptr<const LogEntry>;

/// About how many bytes it takes.
std::size_t memory_of(const Input& input);
std::size_t memory_of(const LogEntry& entry);

/// Fails for a world that would be too large to read back.
Result<std::string> pack(const SavedWorld& world);
std::string pack(std::span<const LogEntryPtr> page);
std::string pack(const Receipt& receipt);

// These take any bytes at all, and fail with `data_loss` on those that make no sense.

/// How much memory unpacking will take, at the least.
Result<std::size_t> unpacked_size(std::string_view bytes);
/// Fails with `resource_exhausted` if its entities would take more than `max_bytes`.
Result<SavedWorld> unpack_world(std::string_view bytes, std::size_t max_bytes = SIZE_MAX);
Result<std::vector<LogEntry>> unpack_page(std::string_view bytes);
Result<ReceiptPtr> unpack_receipt(std::string_view bytes);

}  // namespace prowl
