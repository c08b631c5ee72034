#include "cpp/world_stepper.h"

#include <algorithm>
#include <utility>

#include "cpp/backoff.h"

namespace prowl {
namespace {

/// Moves the events of all the parts to the last, each with its tick if that is an earlier one.
void gather_events(std::vector<v1::Frame>& parts) {
  google::protobuf::RepeatedPtrField<v1::Event> events;
  for (v1::Frame& part : parts) {
    for (v1::Event& event : *part.mutable_events()) {
      if (part.tick() != parts.back().tick()) event.set_tick(part.tick());
      events.Add(std::move(event));
    }
    part.clear_events();
  }
  parts.back().mutable_events()->Swap(&events);
}

}  // namespace

WorldStepper::WorldStepper(Client client, std::string world_id, RetryOptions retry)
    : client_(std::move(client)), world_id_(std::move(world_id)), retry_(std::move(retry)) {}

Result<v1::Outcome> WorldStepper::step(std::vector<v1::Input> inputs) {
  return step(std::move(inputs), 1);
}

Result<v1::Outcome> WorldStepper::step(std::vector<v1::Input> inputs, std::uint32_t ticks,
                                       const OnTick& on_tick) {
  v1::StepRequest request;
  request.set_ticks(ticks);
  request.set_world_id(world_id_);
  request.set_tick(replica_.tick() + 1);
  for (v1::Input& input : inputs) *request.add_inputs() = std::move(input);
  return persist(retry_.patience, retry_.on_retry, [&] { return attempt(request, on_tick); });
}

Result<v1::Outcome> WorldStepper::attempt(v1::StepRequest& request, const OnTick& on_tick) {
  v1::StepResponse response;
  std::vector<v1::Frame> parts;
  std::uint32_t next_part = 0;
  do {
    request.set_part(next_part++);
    response = PROWL_TRY(client_.call(request));
    for (v1::Frame& earlier : *response.mutable_earlier_frames())
      parts.push_back(std::move(earlier));
    parts.push_back(std::move(*response.mutable_frame()));
  } while (parts.back().more());

  const auto follows_on = [&](const v1::Frame& part) { return part.epoch() == replica_.epoch(); };
  const bool is_restored = !std::ranges::all_of(parts, follows_on);
  if (is_restored || !on_tick) gather_events(parts);
  if (is_restored) {
    // The world was restored. A new subscription gets no events, and the game must have this
    // step's.
    std::vector<v1::Frame> keyframe = PROWL_TRY(read_keyframe());
    keyframe.back().mutable_events()->MergeFrom(parts.back().events());
    for (v1::Frame& part : keyframe) part.set_keyframe(v1::KEYFRAME_NEW_EPOCH);
    parts = std::move(keyframe);
  }
  PROWL_TRY(apply(std::move(parts), on_tick));
  return std::move(*response.mutable_outcome());
}

Result<std::vector<v1::Frame>> WorldStepper::read_keyframe() const {
  auto parts = subscribe_once();
  const bool awaits_key =
      !parts && parts.error().code == Code::unauthenticated && client_.renews_key();
  return awaits_key ? subscribe_once() : std::move(parts);
}

Result<std::vector<v1::Frame>> WorldStepper::subscribe_once() const {
  v1::SubscribeRequest request;
  request.set_world_id(world_id_);
  const auto stream = client_.subscribe(request);
  std::vector<v1::Frame> parts;
  for (v1::SubscribeResponse response; stream->read(response);) {
    if (!response.has_frame()) continue;
    parts.push_back(std::move(*response.mutable_frame()));
    if (!parts.back().more()) return parts;
  }
  PROWL_TRY(stream->finish());
  return failure(Code::unavailable, "the server ended the subscription");
}

Status WorldStepper::apply(std::vector<v1::Frame> parts, const OnTick& on_tick) {
  for (v1::Frame& part : parts) {
    const bool is_whole = PROWL_TRY(replica_.apply(std::move(part)));
    if (is_whole && on_tick) on_tick(replica_);
  }
  return {};
}

Result<WorldStepper> Client::stepper(std::string world_id) const {
  return stepper(std::move(world_id), {});
}

Result<WorldStepper> Client::stepper(std::string world_id, RetryOptions retry) const {
  WorldStepper made(*this, std::move(world_id), std::move(retry));
  // Without patience, so that a wrong address is noticed.
  auto keyframe = PROWL_TRY(made.read_keyframe());
  PROWL_TRY(made.apply(std::move(keyframe)));
  return made;
}

}  // namespace prowl
