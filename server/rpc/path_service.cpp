#include <atomic>

#include "prowl/v1/path_service.grpc.pb.h"
#include "rpc/answers.h"
#include "rpc/calls.h"
#include "rpc/path_stream.h"
#include "rpc/services.h"

namespace prowl {
namespace {

using Context = grpc::CallbackServerContext;
using Unary = grpc::ServerUnaryReactor;

constexpr std::size_t kQueriesPerTask = 4;

class PathService final : public v1::PathService::CallbackService {
 public:
  PathService(Runtime& runtime, OpenStreams& streams) : runtime_(runtime), streams_(streams) {}

  Unary* FindPath(Context* context, const v1::FindPathRequest* request,
                  v1::FindPathResponse* response) override {
    return on_worker(Call(context), request, response, [=](const WorldView& world) {
      return answer(world, request->query(), *response->mutable_path()).at("query");
    });
  }

  Unary* FindPaths(Context* context, const v1::FindPathsRequest* request,
                   v1::FindPathsResponse* response) override {
    return answer_batch(Call(context), request, response);
  }

  Unary* QueryGrid(Context* context, const v1::QueryGridRequest* request,
                   v1::QueryGridResponse* response) override {
    return answer_batch(Call(context), request, response);
  }

  PathReactor* StreamPaths(Context* /*context*/) override {
    return open_path_stream(runtime_, streams_);
  }

 private:
  /// Takes the world as it stands now, and hands it to `work` on a worker.
  template <class Request, class Response, class Work>
  Unary* on_worker(const Call& call, const Request* request, Response* response, const Work& work) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()))->view();
      response->set_revision(world->grid()->revision());
      runtime_.queries().post([=] { call.finish(call.is_cancelled() ? Status() : work(*world)); });
      return {};
    });
  }

  /// Answers a batch on all the workers. Once the reply is full, the rest fail without being run.
  template <class Request, class Response>
  Unary* answer_batch(const Call& call, const Request* request, Response* response) {
    return on_worker(call, request, response, [=, this](const WorldView& world) -> Status {
      PROWL_TRY(check_count(request->queries_size(), kMaxQueries).at("queries"));
      auto& results = *response->mutable_results();
      while (results.size() < request->queries_size()) results.Add();

      const Error full = failure(Code::resource_exhausted, "the reply is full (3 MiB); ask again");
      std::atomic<std::size_t> bytes = 0;
      const auto answer_range = [&](std::size_t begin, std::size_t end) {
        for (auto i = static_cast<int>(begin); i < static_cast<int>(end); ++i) {
          if (call.is_cancelled()) return;
          if (bytes <= kMaxAnswerBytes) answer(world, request->queries(i), results[i]);
          const std::size_t used = bytes += results[i].ByteSizeLong();
          if (used > kMaxAnswerBytes) encode(full, *results[i].mutable_error());
        }
      };
      runtime_.queries().run(results.size(), kQueriesPerTask, answer_range);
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
