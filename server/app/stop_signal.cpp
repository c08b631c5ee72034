#include "app/stop_signal.h"

#include <csignal>

#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>

namespace prowl {

struct StopSignal::State {
  boost::asio::thread_pool thread{1};
  boost::asio::signal_set signals{thread, SIGINT, SIGTERM};
};

StopSignal::StopSignal(std::function<void()> on_stop) : state_(std::make_unique<State>()) {
  // SIGHUP stays ignored under nohup.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) state_->signals.add(SIGHUP);
  state_->signals.async_wait(
      [on_stop = std::move(on_stop)](const boost::system::error_code& error, int /*signal*/) {
        if (!error) on_stop();
      });
}

StopSignal::~StopSignal() {
  state_->thread.stop();
  state_->thread.join();
}

}  // namespace prowl
