#include "cluster/lease_keeper.h"

#include <spdlog/spdlog.h>

#include "base/text.h"
#include "cluster/placement.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;

constexpr auto kRenewPause = 250ms;
constexpr auto kWatchPause = 50ms;
constexpr auto kKeepPause = 150ms;
/// A node counts on this many sixths of its lease, from before it asked.
constexpr int kTrustedSixths = 5;
constexpr std::size_t kWorldsPerHandover = 32;

}  // namespace

LeaseKeeper::LeaseKeeper(const NodeOptions& options, Member self, Runtime& runtime,
                         std::function<void(bool)> on_health)
    : lease_time_(options.lease),
      runtime_(runtime),
      on_health_(std::move(on_health)),
      self_(std::move(self)),
      renewals_(options.store, self_.id, options.lease),
      roster_(options.store, self_.id, options.lease) {}

Status LeaseKeeper::begin() {
  PROWL_TRY(renew());
  watch();
  renewer_.emplace(kRenewPause, [this] {
    const Status status = renew();
    const std::string cause = status ? "" : status.error().message;
    if (std::exchange(renewal_failure_, cause) == cause) return;
    status ? spdlog::info("this node renews its lease again")
           : spdlog::error("this node cannot renew its lease: {}", cause);
  });
  watcher_.emplace(kWatchPause, [this] { watch(); });
  keeper_.emplace(kKeepPause, [this] {
    const Status status = keep();
    if (std::exchange(is_keeping_up_, status.ok()) == status.ok()) return;
    status ? spdlog::info("the database answers again")
           : spdlog::error("{}", status.error().message);
  });
  return {};
}

Status LeaseKeeper::renew() {
  const WorldCounts counts = runtime_.counts();
  self_.worlds = counts.worlds;
  self_.load = (counts.worlds * kLoadOfWorld) + counts.npcs;
  Capacity& capacity = runtime_.capacity();
  self_.is_open =
      !is_leaving_ && counts.worlds < capacity.of(Limit::worlds) && !capacity.is_memory_tight();

  const TimePoint asked = TimePoint::clock::now();
  Status status = renewals_.renew(self_);
  const std::scoped_lock lock(mutex_);
  const TimePoint end = asked + lease_time_ * kTrustedSixths / 6;
  if (!status) {
    connected_since_ = TimePoint::max();
  } else if (lease_->extend(end)) {
    connected_since_ = std::min(connected_since_.load(), asked);
  } else {
    lease_ = std::make_shared<Lease>(end);
    runtime_.set_lease(lease_);
    connected_since_ = TimePoint::clock::now();
  }
  return status;
}

void LeaseKeeper::watch() {
  const std::scoped_lock lock(mutex_);
  const bool is_healthy = lease_->is_held() && !is_leaving_;
  if (!lease_->is_held()) runtime_.drop_lapsed();
  if (std::exchange(is_healthy_, is_healthy) != is_healthy) on_health_(is_healthy);
}

Status LeaseKeeper::keep() {
  // After an outage of the database, the others get a whole lease to come back in.
  if (connected_since_.load() < TimePoint::clock::now() - lease_time_) {
    const std::vector<std::string> evicted = PROWL_TRY(roster_.evict());
    for (const std::string& node : evicted) spdlog::warn("node {} has lost its lease", quote(node));
  }
  std::vector<std::string> orphans = PROWL_TRY(roster_.orphans());
  std::vector<Transfer> transfers;
  transfers.reserve(orphans.size());
  for (std::string& world : orphans) transfers.push_back({std::move(world)});
  PROWL_TRY(place(std::move(transfers)));
  return runtime_.follow_store();
}

Status LeaseKeeper::place(std::vector<Transfer> transfers) {
  if (transfers.empty()) return {};
  std::vector<Member> members = PROWL_TRY(roster_.members());
  if (is_leaving_)
    std::erase_if(members, [&](const Member& member) { return member.id == self_.id; });
  for (Transfer& transfer : transfers) {
    if (const Member* member = place_world(members)) transfer.to = member->id;
  }
  return roster_.transfer(transfers);
}

Status LeaseKeeper::hand_over(std::span<const ReleasedWorld> worlds) {
  std::vector<Transfer> transfers;
  transfers.reserve(worlds.size());
  for (const ReleasedWorld& world : worlds) transfers.push_back({world.id, "", world.epoch});
  return place(std::move(transfers));
}

// Whatever is not handed over here has no owner once this node has resigned, or its lease ends.
Status LeaseKeeper::end() {
  const std::size_t held = runtime_.world_count();
  is_leaving_ = true;
  watch();
  renewer_->wake();
  keeper_.reset();
  Status status;
  std::size_t count = 0;
  std::size_t released = 0;
  std::size_t unsaved = 0;
  for (auto worlds = runtime_.release(kWorldsPerHandover); !worlds.empty();
       worlds = runtime_.release(kWorldsPerHandover)) {
    released += worlds.size();
    unsaved += std::ranges::count_if(
        worlds, [](const ReleasedWorld& world) { return world.has_run && world.epoch.empty(); });
    if (status) status = hand_over(worlds);
    if (status) count += worlds.size();
  }
  renewer_.reset();
  watcher_.reset();
  if (status) status = roster_.resign();
  spdlog::info("handed over {} worlds", count);
  if (!status)
    spdlog::error("the rest wait for this node's lease to end: {}", status.error().message);
  // The worlds that were dropped when the lease ended never came to be released.
  if (!lease_->is_held() && !status) unsaved += held - std::min(held, released);
  return check_saved(unsaved);
}

}  // namespace prowl
