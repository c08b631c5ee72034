#pragma once

#include "runtime/host/hosted_world.h"

namespace prowl {

// `work` takes the reply. The call keeps its place in the queue until it is answered.
template <class T, class Work>
void HostedWorld::on_strand(Reply<T> reply, std::size_t growth, Work work) {
  Result<Reservation> turn = capacity_.admit_command(queued_, growth);
  if (!turn) return reply(turn.error());
  Reply<T> done = [self = shared_from_this(), turn = *std::move(turn),
                   reply = std::move(reply)](Result<T> result) mutable {
    turn.reset();
    reply(std::move(result));
  };
  strand_.post(
      [self = shared_from_this(), done = std::move(done), work = std::move(work)]() mutable {
        self->is_open() ? work(std::move(done)) : done(*self->closed_);
      });
}

}  // namespace prowl
