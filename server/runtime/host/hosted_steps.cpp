// How a hosted world runs the ticks that a caller steps it by.
#include "runtime/host/hosted_world.h"
#include "runtime/host/work_timer.h"
#include "store/world_bytes.h"

namespace prowl {
namespace {

/// The deltas before a step's last share one reply with a part of that.
constexpr std::size_t kMaxEarlierBytes = std::size_t{2} << 20U;

/// No less than it takes in a reply.
std::size_t most_bytes_of(const PublishedFrame& frame) {
  constexpr std::size_t kHeadBytes = 128;
  std::size_t bytes = kHeadBytes + frame.bytes();
  for (const DecisionChange& change : frame.decisions) {
    const Label& label = *change.decision.label;
    bytes += label.action.size() + label.reason.size() + label.brain.size();
  }
  for (const AppliedEdit& applied : frame.edits) {
    const Input edit = applied.edit;
    bytes += 2 * to_bytes({&edit, 1}).size();
  }
  return bytes;
}

}  // namespace

Status HostedWorld::check_step(const StepCommand& command) const {
  if (schedule_) {
    return failure(Code::failed_precondition,
                   "the world runs in real time; pause it, or create it with the stepped clock");
  }
  const Tick next = world_.current_tick() + 1;
  if (command.tick != 0 && command.tick != next) {
    return failure(Code::failed_precondition, "tick: the next is {}, not {}", next, command.tick);
  }
  const std::size_t entities = world_.ids().size();
  if (command.ticks > 1 && command.ticks * entities > kMaxStepWork) {
    return failure(Code::resource_exhausted,
                   "ticks: a step of a world of {} entities can run at most {}, not {}", entities,
                   std::max<std::size_t>(kMaxStepWork / entities, 1), command.ticks);
  }
  return log_writer_ ? log_writer_->check_room(true) : Status();
}

Stepped HostedWorld::as_keyframe(Outcome outcome, Tick first) {
  const Tick last = world_.current_tick();
  return {std::move(outcome), current_keyframe(), {}, events_->recap({epoch_, first - 1}, last)};
}

Result<Stepped> HostedWorld::repeat_step(const StepCommand& command) {
  if (command.fingerprint != state_.step.fingerprint) {
    return failure(Code::failed_precondition, "tick: {} has already run, with other inputs",
                   command.tick);
  }
  if (command.ticks == 1) return Stepped{state_.step.outcome, state_.step_frame};
  if (!long_step_) long_step_ = as_keyframe(state_.step.outcome, command.tick);
  return *long_step_;
}

Result<Stepped> HostedWorld::perform(StepCommand command) {
  if (state_.step_frame != nullptr && command.last_tick() == world_.current_tick())
    return repeat_step(command);
  PROWL_TRY(check_step(command));

  const WorkTimer timer(log_writer_);
  views_.note_upheaval();
  Outcome outcome = apply(std::move(command.inputs));
  const Tick first = world_.current_tick() + 1;
  std::vector<FramePtr> earlier;
  std::size_t bytes = 0;
  for (std::uint32_t left = command.ticks; left > 1; --left) {
    const FramePtr frame = run_tick();
    note(Ticked{frame->tick, frame->hash});
    if (!is_open()) return *closed_;
    if (bytes <= kMaxEarlierBytes) bytes += most_bytes_of(*frame);
    if (bytes <= kMaxEarlierBytes) earlier.push_back(frame);
  }
  const FramePtr frame = run_tick();
  state_.step = {command.fingerprint, stamped(std::move(outcome))};
  state_.step_frame = frame;
  note(Ticked{frame->tick, frame->hash, state_.step});
  if (command.ticks == 1) return Stepped{state_.step.outcome, frame};

  // A world whose backlog has grown too long makes a keyframe, which has no place among deltas.
  const bool are_deltas = bytes <= kMaxEarlierBytes && !earlier.front()->is_keyframe();
  long_step_ = are_deltas ? Stepped{state_.step.outcome, frame, std::move(earlier)}
                          : as_keyframe(state_.step.outcome, first);
  return *long_step_;
}

}  // namespace prowl
