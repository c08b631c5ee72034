#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/hash.h"
#include "runtime/limits/capacity.h"
#include "runtime/persistence/replay.h"
#include "store/archive.h"

namespace prowl {

struct ImportSpec {
  std::string id;
  std::optional<Tick> until_tick;
  std::optional<bool> paused;
  std::string request_id;
};

/// Replays an archive as it arrives, so that it holds a world and one record however long the
/// recording is, beside the part of it that the world's past keeps. Not thread-safe.
class Import {
 public:
  Import(ImportSpec spec, const ReplayHost& host, Capacity& capacity, std::shared_ptr<Past> past);

  /// Takes as long as the ticks in these bytes, unless it is cancelled.
  Status add(std::string_view bytes, const std::function<bool()>& is_cancelled);
  /// Call it once, after the last bytes.
  Result<Replay> finish();

  const ImportSpec& spec() const { return spec_; }
  RequestKey key() const { return {spec_.request_id, fingerprint_.value()}; }
  Tick first_tick() const { return first_tick_; }

 private:
  Status read_world(std::string_view record);
  Status read_page(std::string_view record, const std::function<bool()>& is_cancelled);
  bool has_arrived();

  const ImportSpec spec_;
  const ReplayHost host_;
  Capacity& capacity_;
  std::shared_ptr<Past> past_;
  ArchiveReader reader_;
  Hasher fingerprint_;
  std::optional<Replay> replay_;
  Tick first_tick_ = 0;
};

}  // namespace prowl
