#include "prowl/v1/path_service.grpc.pb.h"
#include "rpc/batches.h"
#include "rpc/calls.h"
#include "rpc/path_stream.h"
#include "rpc/services.h"

namespace prowl {
namespace {

using Context = grpc::CallbackServerContext;
using Unary = grpc::ServerUnaryReactor;

class PathService final : public v1::PathService::CallbackService {
 public:
  PathService(Runtime& runtime, OpenStreams& streams) : runtime_(runtime), streams_(streams) {}

  Unary* FindPath(Context* context, const v1::FindPathRequest* request,
                  v1::FindPathResponse* response) override {
    return on_worker(Call(context), request, response, [=](const Grid& grid) {
      return answer(grid, request->query(), *response->mutable_path()).at("query");
    });
  }

  Unary* FindPaths(Context* context, const v1::FindPathsRequest* request,
                   v1::FindPathsResponse* response) override {
    const Call call(context);
    return on_worker(call, request, response, [=, this](const Grid& grid) -> Status {
      PROWL_TRY(check_count(request->queries_size(), kMaxQueries).at("queries"));
      return answer_batch(grid, request->queries(), *response->mutable_results(),
                          runtime_.queries(), [&] { return call.is_cancelled(); });
    });
  }

  PathReactor* StreamPaths(Context* /*context*/) override {
    return open_path_stream(runtime_, streams_);
  }

 private:
  /// Takes the world's current revision now, and hands it to `work` on a worker.
  template <class Request, class Response, class Work>
  Unary* on_worker(const Call& call, const Request* request, Response* response, Work work) {
    return call.start([&]() -> Status {
      const auto grid = PROWL_TRY(runtime_.find(request->world_id()))->grid();
      response->set_revision(grid->revision());
      runtime_.queries().post([=] { call.finish(work(*grid)); });
      return {};
    });
  }

  Runtime& runtime_;
  OpenStreams& streams_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_path_service(Runtime& runtime, OpenStreams& streams) {
  return std::make_unique<PathService>(runtime, streams);
}

}  // namespace prowl
