#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "cluster/options.h"
#include "runtime/threads/repeater.h"
#include "store/postgres/roster.h"

namespace grpc {
class Channel;
class ChannelCredentials;
}  // namespace grpc

namespace prowl {

using ChannelPtr = std::shared_ptr<grpc::Channel>;

/// Where to send a call about a world.
struct Route {
  ChannelPtr channel;
  bool exists = true;  ///< If the world does not, the channel is to where it would be made.
};

/// Knows which node has which world, and has a channel to each. What it says may be out of date: a
/// node answers `aborted` for a world that it does not have. Thread-safe.
class Directory {
 public:
  struct Question {
    std::string world;
    bool creates = false;
    bool is_repeat = false;  ///< Whether it can wait for the next round.
    TimePoint deadline;
    std::function<void(const Result<Route>&)> answer;  ///< Called on the directory's thread.
  };
  /// The ids of all worlds after one, and a channel to each other node.
  struct Survey {
    std::vector<std::string> worlds;
    std::vector<ChannelPtr> peers;
  };

  Directory(const NodeOptions& options, std::string self, ChannelPtr own,
            const ClusterIdentity& identity);

  /// How long a call may wait for its world to have an owner that answers.
  std::chrono::milliseconds patience() const { return lease_ + std::chrono::seconds(5); }
  const ChannelPtr& own_channel() const { return own_; }

  /// The channel that was last right for a world, if it is connected.
  ChannelPtr recall(const std::string& world);
  void forget(const std::string& world);
  /// Asks the database, until the world's owner can be reached or the deadline has passed.
  void look_up(Question question);
  void survey(std::string after, std::function<void(Result<Survey>)> answer);

 private:
  void run_round();
  Status refresh_members();
  Result<Route> route_to(const Question& question, const std::optional<std::string>& owner);
  ChannelPtr connected(const std::string& node);
  ChannelPtr dial(const std::string& address) const;

  const std::chrono::milliseconds lease_;
  const std::string self_;
  const ChannelPtr own_;
  const std::shared_ptr<grpc::ChannelCredentials> credentials_;

  // The thread's own.
  Roster roster_;
  std::vector<Member> members_;
  TimePoint refreshed_;

  std::mutex mutex_;
  std::map<std::string, ChannelPtr> channels_;           // by node
  std::unordered_map<std::string, std::string> owners_;  // by world
  std::vector<Question> questions_;
  std::vector<Task> surveys_;

  Repeater thread_;
};

}  // namespace prowl
