#include "runtime/limits/capacity.h"

#include "base/text.h"
#include "runtime/limits/process_memory.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kBytesPerWorld = std::size_t{256} << 10U;
/// What parsing and compiling make of a byte.
constexpr std::size_t kBytesPerSourceByte = 8;
/// A queue this short is let in however little memory is left.
constexpr std::size_t kShortQueue = 4;

std::size_t mebibytes(std::size_t bytes) { return (bytes + (1U << 20U) - 1) >> 20U; }

/// True for one caller in each `period`.
bool take_turn(std::atomic<std::chrono::steady_clock::time_point>& next,
               std::chrono::milliseconds period) {
  const auto now = std::chrono::steady_clock::now();
  auto due = next.load();
  return now >= due && next.compare_exchange_strong(due, now + period);
}

}  // namespace

Capacity::Capacity(const RuntimeOptions& options, Caches caches)
    : monitor_(options.monitor != nullptr ? options.monitor : &nobody_),
      limits_{options.max_worlds,
              options.max_cells,
              options.max_entities,
              options.max_batch_inputs,
              options.max_batch_queries,
              options.max_query_work,
              options.max_player_query_work,
              options.max_batch_work,
              options.max_queued_queries,
              options.max_queued_commands,
              options.max_memory > 0 ? options.max_memory : usable_bytes()},
      shedder_(std::move(caches), held_frames_, *monitor_) {}

Error Capacity::refuse(Limit limit, std::string_view what) const {
  monitor_->note_refusal(limit);
  return failure(Code::resource_exhausted, "{} ({})", what, name_of(limit, kLimitNames));
}

Status Capacity::check(Limit limit, std::size_t count) const {
  const Status status = check_count(count, of(limit));
  return status ? status : refuse(limit, status.error().message);
}

Status Capacity::check_vacancy(std::size_t worlds) const {
  if (worlds < of(Limit::worlds)) return {};
  return refuse(Limit::worlds, fmt::format("the server is at its limit of {}", of(Limit::worlds)));
}

void Capacity::note(const Error& error) const {
  if (error.code != Code::resource_exhausted) return;
  if (error.message.ends_with("(max_entities)")) monitor_->note_refusal(Limit::entities);
}

Result<Reservation> Capacity::admit_world(std::size_t cells, std::size_t entities,
                                          std::size_t bytes) {
  PROWL_TRY(check(Limit::cells, cells).at("cells"));
  PROWL_TRY(check(Limit::entities, entities).at("entities"));
  return reserve(kBytesPerWorld + (cells * kBytesPerCell) + (entities * kBytesPerEntity) +
                 (bytes * kBytesPerSourceByte));
}

Result<Reservation> Capacity::reserve(std::size_t bytes) { return set_aside(bytes, tight_bytes()); }
Result<Reservation> Capacity::borrow(std::size_t bytes) { return set_aside(bytes, full_bytes()); }

Reservation Capacity::reserve_for_cache(std::size_t bytes) {
  const std::size_t promised = reserved_ + (reserved_for_caches_ += bytes);
  Reservation reservation(this, [bytes](Capacity* self) { self->reserved_for_caches_ -= bytes; });
  if (measure(promised) + promised > tight_bytes() || !can_map(promised)) return nullptr;
  return reservation;
}

/// Also gives what is in use or promised to others.
std::pair<Reservation, std::size_t> Capacity::promise(std::size_t bytes) {
  const std::size_t promised = reserved_ += bytes;
  Reservation reservation(this, [bytes](Capacity* self) { self->reserved_ -= bytes; });
  return {std::move(reservation), measure(promised) + promised - bytes};
}

Status Capacity::check_mappable(std::size_t bytes) {
  if (can_map(bytes)) return {};
  shedder_.make_room(0, 1);  // everything, since no size of the resident memory would be enough
  if (can_map(bytes)) return {};
  return refuse(
      Limit::memory,
      fmt::format("this needs about {} MiB, which is too near the cap that `ulimit -d` sets",
                  mebibytes(bytes)));
}

Result<Reservation> Capacity::set_aside(std::size_t bytes, std::size_t ceiling) {
  if (bytes == 0) return Reservation();
  PROWL_TRY(check_mappable(bytes));
  if (const auto [reservation, used] = promise(bytes); used + bytes <= ceiling) return reservation;
  shedder_.make_room(reserved_ + bytes, ceiling);
  const auto [reservation, used] = promise(bytes);
  if (used + bytes <= ceiling) return reservation;
  return refuse(Limit::memory,
                fmt::format("this needs about {} MiB, and {} are in use; such calls are refused "
                            "past {} of the server's {} MiB",
                            mebibytes(bytes), mebibytes(used), mebibytes(ceiling),
                            mebibytes(of(Limit::memory))));
}

Result<Reservation> Capacity::admit_command(QueueLength& queue, std::size_t bytes) {
  return join(Limit::queued_commands, queue, PROWL_TRY(reserve(bytes)));
}

Result<Reservation> Capacity::join(Limit limit, QueueLength& queue, Reservation memory) {
  std::size_t length = queue;
  do {
    if (length >= of(limit)) {
      return refuse(limit, fmt::format("the queue is at its limit of {} calls", of(limit)));
    }
    if (length >= kShortQueue) PROWL_TRY(check_memory());
  } while (!queue.compare_exchange_weak(length, length + 1));
  return Reservation(&queue, [memory = std::move(memory)](QueueLength* joined) { --*joined; });
}

void Capacity::note_freed_world(std::size_t cells, std::size_t entities) {
  constexpr std::size_t kWorthReturning = std::size_t{8} << 20U;
  freed_ += kBytesPerWorld + (cells * kBytesPerCell) + (entities * kBytesPerEntity);
  if (freed_ < kWorthReturning) return;
  freed_ = 0;
  return_free_memory();
}

bool Capacity::is_memory_tight() { return recent_bytes() > tight_bytes(); }

Status Capacity::check_memory() {
  if (!is_memory_full()) return {};
  shedder_.make_room(0, full_bytes());
  const std::size_t used = measure(0);
  if (used <= full_bytes()) return {};
  return refuse(Limit::memory, fmt::format("the server takes {} of its {} MiB", mebibytes(used),
                                           mebibytes(of(Limit::memory))));
}

// The allocator keeps what was freed. Making it let go is slow, so that waits until it matters.
std::size_t Capacity::measure(std::size_t wanted) {
  std::size_t bytes = resident_bytes();
  if (bytes + wanted > tight_bytes() && take_turn(next_return_, 250ms)) {
    return_free_memory();
    bytes = resident_bytes();
  }
  return resident_ = bytes;
}

std::size_t Capacity::recent_bytes() {
  return take_turn(next_measurement_, 5ms) ? measure(0) : resident_.load();
}

}  // namespace prowl
