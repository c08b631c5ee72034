#include <spdlog/spdlog.h>

#include "base/text.h"
#include "prowl/v1/archive_service.pb.h"
#include "rpc/calls/gated_service.h"
#include "rpc/codec/wire.h"
#include "rpc/codec/wire_worlds.h"
#include "rpc/services/services.h"
#include "rpc/streams/stream.h"

namespace prowl {
namespace {

class ExportStream final
    : public Stream<grpc::ServerWriteReactor<v1::ExportWorldResponse>, v1::ExportWorldResponse> {
 public:
  using Stream::Stream;

  Status begin(Runtime& runtime, const v1::ExportWorldRequest& request) {
    if (request.ticks() > 0 && !request.record()) return invalid("ticks: set `record` too");
    const bool is_endless = request.record() && request.ticks() == 0;
    feed_ = PROWL_TRY(runtime.export_world(request.world_id(),
                                           is_endless ? UINT64_MAX : request.ticks(),
                                           if_set(request.has_from_tick(), request.from_tick())));
    return {};
  }

 private:
  bool fill(v1::ExportWorldResponse& response) override {
    if (part_) {
      response.set_data(std::move(part_->data));
      if (part_->tick) response.set_tick(*part_->tick);
      part_.reset();
      return true;
    }
    if (is_ending() || std::exchange(asked_, true)) return false;
    feed_->next([self = share(this)](Result<ArchivePart> part) {
      self->update([&] { self->take(std::move(part)); });
    });
    return false;
  }

  void take(Result<ArchivePart> part) {
    asked_ = false;
    if (!part) return end(part.error());
    if (part->data.empty()) return end({});
    part_ = *std::move(part);
  }

  void release() override { feed_.reset(); }

  std::shared_ptr<ArchiveFeed> feed_;
  std::optional<ArchivePart> part_;
  bool asked_ = false;
};

/// Reads a request only once a query thread is done with the last.
class ImportCall final : public grpc::ServerReadReactor<grpc::ByteBuffer> {
 public:
  ImportCall(AdmissionPtr admission, Runtime& runtime, v1::ImportWorldResponse& response)
      : admission_(std::move(admission)), runtime_(runtime), response_(response) {
    StartRead(&bytes_);
  }

  void OnReadDone(bool has_more) override {
    runtime_.queries().post([this, has_more] {
      const Status status = has_more ? take_request() : make_world();
      if (status && has_more) return StartRead(&bytes_);
      import_.reset();
      Finish(admission_->end(to_grpc(status)));
    });
  }

  void OnDone() override { delete this; }

 private:
  bool is_cancelled() const { return admission_->context()->IsCancelled(); }

  Status take_request() {
    const auto request = PROWL_TRY(admission_->take<v1::ImportWorldRequest>(bytes_));
    bytes_.Clear();
    if (request.has_options() != (import_ == nullptr)) {
      return invalid("options: the first request must have them, and no other");
    }
    if (const v1::ImportOptions& how = request.options(); request.has_options()) {
      PROWL_TRY(admission_->pass().check_world(how.world_id()));
      import_ = PROWL_TRY(
          runtime_.begin_import({how.world_id(), if_set(how.has_until_tick(), how.until_tick()),
                                 if_set(how.has_paused(), how.paused()), how.request_id()}));
    }
    return import_->add(request.data(), [this] { return is_cancelled(); });
  }

  Status make_world() {
    // A recording that was cut off between two records would pass for a shorter one.
    if (is_cancelled()) return failure(Code::cancelled, "the import was cancelled");
    if (import_ == nullptr) return missing("options");
    const ImportedWorld world = PROWL_TRY(runtime_.import_world(*import_));
    spdlog::info("imported world {} at tick {}", quote(world.id), world.tick);
    encode(world, *response_.mutable_world());
    response_.set_first_tick(world.first_tick);
    response_.set_checked_ticks(world.checked_ticks);
    response_.set_hash(world.hash);
    return {};
  }

  AdmissionPtr admission_;
  Runtime& runtime_;
  v1::ImportWorldResponse& response_;
  grpc::ByteBuffer bytes_;
  std::unique_ptr<Import> import_;
};

class ArchiveService final : public GatedService {
 public:
  explicit ArchiveService(const ServiceParts& parts)
      : GatedService("prowl.v1.ArchiveService", parts),
        runtime_(parts.runtime),
        streams_(parts.streams) {
    serve("ExportWorld", &ArchiveService::export_world);
    serve("ImportWorld", &ArchiveService::import_world);
  }

  grpc::ServerWriteReactor<v1::ExportWorldResponse>* export_world(
      const AdmissionPtr& admission, const v1::ExportWorldRequest& request) {
    return ExportStream::open<ExportStream>(admission, streams_, runtime_, request);
  }

  grpc::ServerReadReactor<Bytes>* import_world(const AdmissionPtr& admission,
                                               v1::ImportWorldResponse* response) {
    return new ImportCall(admission, runtime_, *response);
  }

 private:
  Runtime& runtime_;
  OpenStreams& streams_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_archive_service(const ServiceParts& parts) {
  return std::make_unique<ArchiveService>(parts);
}

}  // namespace prowl
