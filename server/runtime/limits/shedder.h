#pragma once

#include <cstddef>
#include <functional>
#include <mutex>

#include "runtime/limits/held_frames.h"
#include "runtime/monitor.h"

namespace prowl {

/// The memory that a server keeps only to be quicker, or to be looked into. No tick reads any of
/// it, so dropping it changes nothing that an NPC decides. Each function gives a number of bytes.
struct Caches {
  std::function<std::size_t()> bytes;
  std::function<std::size_t()> shed_frames;
  std::function<std::size_t()> shed_layers;
  std::function<std::size_t()> shed_past;
};

/// Frees memory in the order of `Shedding`, and stops as soon as there is enough. Thread-safe.
///
/// A caller may wait some tenths of a second, so never call it from a world's strand.
class Shedder {
 public:
  Shedder(Caches caches, HeldFrames& held_frames, Monitor& monitor)
      : caches_(std::move(caches)), held_frames_(held_frames), monitor_(monitor) {}

  /// Tries to bring the process's resident size down to `ceiling`, less the bytes that are
  /// `wanted` for new work. Nothing is shed for work that would not fit even then.
  void make_room(std::size_t wanted, std::size_t ceiling);

 private:
  std::size_t shed(Shedding what);

  const Caches caches_;
  HeldFrames& held_frames_;
  Monitor& monitor_;

  std::mutex mutex_;
  TimePoint rests_until_;
  TimePoint returns_after_;
};

}  // namespace prowl
