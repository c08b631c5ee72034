#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "base/random.h"
#include "cpp/client.h"

namespace prowl {

/// A light mix of all that games do. Every name and id is new, and all that it makes it later
/// removes, so a server has no reason to grow. A call that fails throws.
class SoakLoad {
 public:
  explicit SoakLoad(std::string address);
  ~SoakLoad();

  /// Meant for ten times a second.
  void play_round();

  /// What it has done. Throws if some part of the load came to nothing.
  std::string summary() const;

 private:
  class Listener;

  v1::CreateWorldRequest world(const std::string& id, bool is_stepped, int npcs);
  void turn_over_worlds();
  void add_inputs(google::protobuf::RepeatedPtrField<v1::Input>& inputs);
  void change_worlds();
  void turn_over_listeners();
  void ask_questions();
  void place(v1::Cell& cell);
  void count(const v1::Outcome& outcome, int inputs);
  std::string request_id() { return fmt::format("request-{}", ++requests_); }

  std::string address_;
  Client client_;
  Random random_{1};
  std::deque<std::unique_ptr<Listener>> listeners_;
  std::deque<std::unique_ptr<Reader<v1::SubscribeResponse>>> stalled_;
  std::unique_ptr<Reader<v1::SubscribeResponse>> stalled_for_good_;

  std::uint64_t round_ = 0;
  std::uint64_t requests_ = 0;
  std::uint64_t inputs_ = 0;
  std::uint64_t rejections_ = 0;
  std::uint64_t subscribers_ = 0;
  std::uint64_t frames_ = 0;
  std::uint64_t paths_ = 0;
};

}  // namespace prowl
