#include "store/records.h"

#include <algorithm>

#include <zstd.h>

#include "base/text.h"
#include "sim/snapshot.h"
#include "store/handover_message.h"
#include "store/schema/log.pb.h"
#include "store/world_bytes.h"

namespace prowl {
namespace {

Error nonsense(std::string_view what) { return failure(Code::data_loss, "{} is not valid", what); }

std::string compress(const google::protobuf::MessageLite& message) {
  const std::string plain = message.SerializeAsString();
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(plain.size()), '\0');
  packed.resize(
      ZSTD_compress2(context.get(), packed.data(), packed.size(), plain.data(), plain.size()));
  packed.shrink_to_fit();
  return packed;
}

template <class Message>
Result<Message> decompress(std::string_view bytes) {
  std::string plain(PROWL_TRY(unpacked_size(bytes)), '\0');
  const std::size_t size = ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size());
  if (size != plain.size()) {
    return failure(Code::data_loss, "its bytes have changed ({})", ZSTD_getErrorName(size));
  }
  Message message;
  if (!message.ParseFromString(plain)) return nonsense("its message");
  return message;
}

Result<Code> decode_code(std::uint32_t code) {
  if (code == 0 || code > static_cast<std::uint32_t>(Code::unauthenticated)) {
    return nonsense("an error's code");
  }
  return static_cast<Code>(code);
}

void encode(const Outcome& outcome, stored::CommandOutcome& message) {
  message.set_tick(outcome.tick);
  message.set_revision(outcome.revision);
  message.set_accepted_inputs(outcome.accepted_inputs);
  for (const Rejection& rejection : outcome.rejections) {
    message.add_rejected_indices(rejection.index);
    message.add_rejected_codes(static_cast<std::uint32_t>(rejection.code));
  }
  message.mutable_messages()->Add(outcome.messages.begin(), outcome.messages.end());
  message.mutable_warnings()->Add(outcome.warnings.begin(), outcome.warnings.end());
}

Result<Outcome> decode(const stored::CommandOutcome& message) {
  const int count = message.rejected_indices_size();
  if (message.rejected_codes_size() != count || message.messages_size() > count) {
    return nonsense("an outcome");
  }
  Outcome outcome{message.tick(), message.revision(), message.accepted_inputs()};
  outcome.rejections.reserve(count);
  for (int i = 0; i < count; ++i) {
    const Code code = PROWL_TRY(decode_code(message.rejected_codes(i)));
    outcome.rejections.push_back({message.rejected_indices(i), code});
  }
  outcome.messages.assign(message.messages().begin(), message.messages().end());
  outcome.warnings.assign(message.warnings().begin(), message.warnings().end());
  return outcome;
}

void encode(const StepReceipt& step, stored::RequestReceipt& message) {
  message.set_fingerprint(step.fingerprint);
  encode(step.outcome, *message.mutable_outcome());
}

Result<StepReceipt> decode_step(const stored::RequestReceipt& message) {
  Outcome outcome = PROWL_TRY(decode(message.outcome()));
  return StepReceipt{message.fingerprint(), std::move(outcome)};
}

void encode(const TokenUse& use, stored::UsedToken& message) {
  message.set_digest(use.digest);
  message.set_entity(number(use.entity));
  message.set_expires(use.expires);
}

TokenUse decode(const stored::UsedToken& message) {
  return {message.digest(), EntityId{message.entity()}, message.expires()};
}

void encode(const Receipt& receipt, stored::RequestReceipt& message) {
  message.set_world(receipt.world);
  for (const TokenUse& use : receipt.tokens) encode(use, *message.add_tokens());
  message.set_scope(receipt.scope);
  message.set_request_id(receipt.key.id);
  message.set_fingerprint(receipt.key.fingerprint);
  message.set_epoch(receipt.epoch);
  if (receipt.outcome) return encode(*receipt.outcome, *message.mutable_outcome());
  message.set_error_code(static_cast<std::uint32_t>(receipt.outcome.error().code));
  message.set_error_message(receipt.outcome.error().message);
}

Result<ReceiptPtr> decode(const stored::RequestReceipt& message) {
  const bool needs_id = message.tokens().empty() || !message.request_id().empty();
  if (needs_id && !check_name(message.request_id())) return nonsense("a request's id");
  Receipt receipt{.scope = message.scope(),
                  .key = {message.request_id(), message.fingerprint()},
                  .epoch = message.epoch(),
                  .world = message.world()};
  for (const stored::UsedToken& use : message.tokens()) receipt.tokens.push_back(decode(use));
  if (message.error_code() == 0) {
    receipt.outcome = PROWL_TRY(decode(message.outcome()));
  } else {
    const Code code = PROWL_TRY(decode_code(message.error_code()));
    receipt.outcome = Error{code, message.error_message()};
  }
  return std::make_shared<const Receipt>(std::move(receipt));
}

void encode(const LogEntry& entry, stored::LoggedChange& message) {
  if (const auto* inputs = std::get_if<std::vector<Input>>(&entry)) {
    message.set_inputs(to_bytes(*inputs));
  } else if (const auto* brain = std::get_if<File>(&entry)) {
    message.mutable_brain()->set_name(brain->name);
    message.mutable_brain()->set_source(brain->content);
  } else if (const auto* timer = std::get_if<SetTimer>(&entry)) {
    stored::LoggedTimer& logged = *message.mutable_timer();
    if (timer->paused) logged.set_paused(*timer->paused);
    if (timer->time_scale) logged.set_time_scale(*timer->time_scale);
  } else if (const auto* ticked = std::get_if<Ticked>(&entry)) {
    message.mutable_tick()->set_tick(ticked->tick);
    message.mutable_tick()->set_hash(ticked->hash);
    if (ticked->step) encode(*ticked->step, *message.mutable_tick()->mutable_step());
  } else if (const auto* use = std::get_if<TokenUse>(&entry)) {
    encode(*use, *message.mutable_token());
  } else {
    encode(*std::get<ReceiptPtr>(entry), *message.mutable_receipt());
  }
}

template <class Message>
Result<SetTimer> decode_timer(const Message& message) {
  SetTimer timer;
  if (message.has_paused()) timer.paused = message.paused();
  if (!message.has_time_scale()) return timer;
  timer.time_scale = message.time_scale();
  if (*timer.time_scale >= kMinTimeScale && *timer.time_scale <= kMaxTimeScale) return timer;
  return nonsense("its time scale");
}

Result<LogEntry> decode(const stored::LoggedChange& message) {
  if (message.has_inputs()) return LogEntry(PROWL_TRY(read_inputs(message.inputs())));
  if (message.has_brain()) return LogEntry(File{message.brain().name(), message.brain().source()});
  if (message.has_timer()) return LogEntry(PROWL_TRY(decode_timer(message.timer())));
  if (message.has_receipt()) return LogEntry(PROWL_TRY(decode(message.receipt())));
  if (message.has_token()) return LogEntry(decode(message.token()));
  if (!message.has_tick()) return nonsense("an entry of its log");
  Ticked ticked{message.tick().tick(), message.tick().hash()};
  if (message.tick().has_step()) ticked.step = PROWL_TRY(decode_step(message.tick().step()));
  return LogEntry(std::move(ticked));
}

void encode_acts(const std::vector<Act>& acts, stored::HostedSnapshot& message) {
  std::vector<Event> starts;
  starts.reserve(acts.size());
  for (const Act& act : acts) {
    starts.push_back(act.start);
    message.add_act_ticks(act.started_at);
  }
  message.set_acts(pack_events(starts));
}

Result<std::vector<Act>> decode_acts(const stored::HostedSnapshot& message, std::size_t max_bytes) {
  std::vector<Event> starts = PROWL_TRY(unpack_events(message.acts(), max_bytes));
  if (std::ssize(starts) != message.act_ticks_size()) return nonsense("its list of acts");
  std::vector<Act> acts;
  acts.reserve(starts.size());
  for (const Tick tick : message.act_ticks())
    acts.push_back({tick, std::move(starts[acts.size()])});
  return acts;
}

Result<SpentRun> decode(const stored::SpentRequestRun& message) {
  if (!std::ranges::is_sorted(message.digests())) return nonsense("its list of past requests");
  return SpentRun{std::chrono::seconds(message.seconds_left()),
                  std::make_shared<std::vector<std::uint64_t>>(message.digests().begin(),
                                                               message.digests().end())};
}

}  // namespace

std::size_t memory_of(const Input& input) {
  constexpr std::size_t kPerChange = 100;
  const auto* edit = std::get_if<GridEdit>(&input);
  const auto* spawn = std::get_if<Spawn>(&input);
  return sizeof(Input) + (edit != nullptr ? edit->size() * kPerChange : 0) +
         (spawn != nullptr ? std::span(spawn->route).size_bytes() : 0);
}

std::size_t memory_of(const LogEntry& entry) {
  std::size_t total = sizeof(LogEntry);
  if (const auto* inputs = std::get_if<std::vector<Input>>(&entry)) {
    for (const Input& input : *inputs) total += memory_of(input);
  }
  if (const auto* brain = std::get_if<File>(&entry)) total += brain->content.size();
  if (const auto* receipt = std::get_if<ReceiptPtr>(&entry)) total += (*receipt)->bytes();
  return total;
}

Result<std::string> pack(const SavedWorld& world) {
  stored::HostedSnapshot message;
  message.set_world(to_bytes(*world.snapshot));
  message.set_stepped(world.clock == Clock::stepped);
  message.set_paused(world.paused);
  message.set_time_scale(world.time_scale);
  for (const ReceiptPtr& receipt : world.receipts) encode(*receipt, *message.add_receipts());
  if (world.step_frame != nullptr) {
    encode(world.step, *message.mutable_step());
    message.set_step_frame(to_bytes(*world.step_frame));
  }
  encode_acts(world.acts, message);
  for (const auto& [left, digests] : world.spent_requests) {
    stored::SpentRequestRun& run = *message.add_spent_requests();
    run.set_seconds_left(left.count());
    run.mutable_digests()->Add(digests->begin(), digests->end());
  }
  for (const TokenUse& use : world.tokens) encode(use, *message.add_tokens());
  for (const EntityId id : world.removed_entities) message.add_removed_entities(number(id));
  if (world.handover) put(*world.handover, message.mutable_handover());
  // Protobuf gives no bytes at all for a message past 2 GiB.
  if (message.world().empty() || message.ByteSizeLong() > kMaxRecordBytes) {
    return failure(Code::resource_exhausted, "its snapshot is past the limit of {} bytes",
                   kMaxRecordBytes);
  }
  return compress(message);
}

std::string pack(std::span<const LogEntryPtr> page) {
  stored::LogPage message;
  for (const LogEntryPtr& entry : page) encode(*entry, *message.add_changes());
  return compress(message);
}

std::string pack(const Receipt& receipt) {
  stored::RequestReceipt message;
  encode(receipt, message);
  return compress(message);
}

Result<std::size_t> unpacked_size(std::string_view bytes) {
  // zstd's codes for an error and for an unknown size are past the limit too.
  const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > kMaxRecordBytes) return nonsense("its header");
  return static_cast<std::size_t>(size);
}

Result<SavedWorld> unpack_world(std::string_view bytes, std::size_t max_bytes) {
  const auto message = PROWL_TRY(decompress<stored::HostedSnapshot>(bytes));
  SavedWorld world;
  world.snapshot = std::make_shared<Snapshot>(PROWL_TRY(read_snapshot(message.world(), max_bytes)));
  world.clock = message.stepped() ? Clock::stepped : Clock::real_time;
  world.paused = message.paused() && !message.stepped();
  world.time_scale = PROWL_TRY(decode_timer(message)).time_scale.value_or(1);
  for (const auto& receipt : message.receipts()) {
    world.receipts.push_back(PROWL_TRY(decode(receipt)));
  }
  if (message.has_step()) {
    world.step = PROWL_TRY(decode_step(message.step()));
    world.step_frame =
        std::make_shared<const Frame>(PROWL_TRY(read_frame(message.step_frame(), max_bytes)));
  }
  world.acts = PROWL_TRY(decode_acts(message, max_bytes));
  for (const auto& run : message.spent_requests()) {
    world.spent_requests.push_back(PROWL_TRY(decode(run)));
  }
  for (const stored::UsedToken& use : message.tokens()) world.tokens.push_back(decode(use));
  for (const std::uint64_t id : message.removed_entities()) {
    world.removed_entities.push_back(EntityId{id});
  }
  if (message.has_handover()) world.handover = PROWL_TRY(take(message.handover(), max_bytes));
  return world;
}

Result<std::vector<LogEntry>> unpack_page(std::string_view bytes) {
  const auto message = PROWL_TRY(decompress<stored::LogPage>(bytes));
  std::vector<LogEntry> entries;
  entries.reserve(message.changes_size());
  for (const auto& change : message.changes()) entries.push_back(PROWL_TRY(decode(change)));
  return entries;
}

Result<ReceiptPtr> unpack_receipt(std::string_view bytes) {
  return decode(PROWL_TRY(decompress<stored::RequestReceipt>(bytes)));
}

}  // namespace prowl
