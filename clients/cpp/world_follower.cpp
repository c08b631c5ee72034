#include "cpp/world_follower.h"

#include <condition_variable>
#include <mutex>
#include <utility>

#include "cpp/backoff.h"

namespace prowl {

class WorldFollower::Subscription {
 public:
  Subscription(Client client, std::string world_id, FollowOptions options)
      : client_(std::move(client)), world_id_(std::move(world_id)), options_(std::move(options)) {}

  Status next() {
    while (true) {
      const Status read = read_frame();
      if (read) return {};
      const bool is_area_moved = close();
      if (wait_for_stop({})) return failure(Code::cancelled, "the follower was stopped");
      if (is_area_moved) continue;

      const auto delay = delay_after(read.error().code);
      if (!delay) return read.error();
      if (options_.on_retry) options_.on_retry(read.error());
      wait_for_stop(*delay);
    }
  }

  const Replica& replica() const { return replica_; }

  Status move_area(const v1::Area& area) {
    std::unique_lock lock(mutex_);
    const std::string id = id_;
    lock.unlock();
    const bool is_moved = !id.empty() && PROWL_TRY(move_area_of(id, area));

    lock.lock();
    options_.area = area;
    if (!is_moved || id != id_) {
      is_area_moved_ = true;
      if (stream_) stream_->cancel();
    }
    return {};
  }

  void stop() {
    const std::lock_guard lock(mutex_);
    is_stopped_ = true;
    if (stream_) stream_->cancel();
    stopping_.notify_all();
  }

 private:
  // A quiet stream cannot tell a token that ran out from one that is refused. A call can.
  Status check_key() {
    if (!doubts_key_) return {};
    v1::GetWorldRequest request;
    request.set_world_id(world_id_);
    PROWL_TRY(client_.call(request));
    doubts_key_ = false;
    return {};
  }

  Status read_frame() {
    PROWL_TRY(check_key());
    PROWL_TRY(open());
    for (v1::SubscribeResponse response; stream_->read(response);) {
      backoff_ = {};
      if (response.has_subscription_id()) {
        const std::lock_guard lock(mutex_);
        id_ = response.subscription_id();
      }
      if (PROWL_TRY(replica_.apply(std::exchange(response, {})))) return {};
    }
    PROWL_TRY(stream_->finish());
    return failure(Code::unavailable, "the server ended the subscription");
  }

  Status open() {
    std::unique_lock lock(mutex_);
    if (is_stopped_) return Error{Code::cancelled};
    if (stream_) return {};
    v1::SubscribeRequest request = replica_.resume(world_id_);
    request.set_omit_grid(options_.omit_grid);
    if (options_.area) *request.mutable_area() = *options_.area;
    is_area_moved_ = false;

    lock.unlock();  // connecting and renewing a key take time
    auto stream = client_.subscribe(request);
    lock.lock();
    stream_ = std::move(stream);
    if (is_stopped_ || is_area_moved_) stream_->cancel();
    return {};
  }

  /// Says whether the stream was ended in order to ask for another area.
  bool close() {
    const std::lock_guard lock(mutex_);
    stream_.reset();
    id_.clear();
    return is_area_moved_;
  }

  bool wait_for_stop(std::chrono::milliseconds longest) {
    std::unique_lock lock(mutex_);
    return stopping_.wait_for(lock, longest, [&] { return is_stopped_; });
  }

  std::optional<std::chrono::milliseconds> delay_after(Code code) {
    if (code == Code::unauthenticated) {
      if (!client_.renews_key() || std::exchange(doubts_key_, true)) return std::nullopt;
      return backoff_.next_delay();
    }
    if (replica_.epoch().empty()) return std::nullopt;
    // The server counts a lost stream against the caller's limits until it notices the loss.
    return code == Code::resource_exhausted ? backoff_.next_delay() : backoff_.after(code);
  }

  /// False means that the subscription is out of reach, and it takes a new one.
  Result<bool> move_area_of(const std::string& id, const v1::Area& area) const {
    v1::MoveAreasRequest request;
    request.set_world_id(world_id_);
    v1::AreaMove& move = *request.add_moves();
    move.set_subscription_id(id);
    *move.mutable_area() = area;

    const auto response = client_.call(request);
    if (!response && is_interruption(response.error().code)) return false;
    if (!response) return response.error();
    if (response->rejections().empty()) return true;
    const v1::Error& refusal = response->rejections(0).error();
    const auto code = static_cast<Code>(refusal.code());
    if (code == Code::not_found) return false;
    return Error{code, refusal.message()};
  }

  const Client client_;
  const std::string world_id_;
  Replica replica_;
  Backoff backoff_;
  bool doubts_key_ = false;

  std::mutex mutex_;  // for all below; only the reading thread replaces `stream_`
  std::condition_variable stopping_;
  FollowOptions options_;
  std::unique_ptr<Reader<v1::SubscribeResponse>> stream_;
  std::string id_;
  bool is_area_moved_ = false;
  bool is_stopped_ = false;
};

WorldFollower::WorldFollower(Client client, std::string world_id, FollowOptions options)
    : subscription_(std::make_unique<Subscription>(std::move(client), std::move(world_id),
                                                   std::move(options))) {}
WorldFollower::WorldFollower(WorldFollower&&) noexcept = default;
WorldFollower& WorldFollower::operator=(WorldFollower&&) noexcept = default;
WorldFollower::~WorldFollower() = default;

Status WorldFollower::next() { return subscription_->next(); }
const Replica& WorldFollower::replica() const { return subscription_->replica(); }
Status WorldFollower::move_area(const v1::Area& area) { return subscription_->move_area(area); }
void WorldFollower::stop() { subscription_->stop(); }

WorldFollower Client::follow(std::string world_id) const { return follow(std::move(world_id), {}); }

WorldFollower Client::follow(std::string world_id, FollowOptions options) const {
  return {*this, std::move(world_id), std::move(options)};
}

}  // namespace prowl
