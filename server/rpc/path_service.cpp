#include <atomic>

#include "prowl/v1/path_service.pb.h"
#include "rpc/access/player_view.h"
#include "rpc/answers.h"
#include "rpc/gated_service.h"
#include "rpc/on_worker.h"
#include "rpc/path_stream.h"
#include "rpc/services.h"

namespace prowl {
namespace {

using Unary = grpc::ServerUnaryReactor;

constexpr std::size_t kQueriesPerTask = 4;

class PathService final : public GatedService {
 public:
  explicit PathService(const ServiceParts& parts)
      : GatedService("prowl.v1.PathService", parts.gate),
        runtime_(parts.runtime),
        streams_(parts.streams) {
    serve("FindPath", &PathService::find_path);
    serve("FindPaths", &PathService::find_paths);
    serve("QueryGrid", &PathService::query_grid);
    serve("StreamPaths", &PathService::stream_paths);
  }

  Unary* find_path(const Call& call, const v1::FindPathRequest* request,
                   v1::FindPathResponse* response) {
    return on_worker(call, request, response, 1, [=](const WorldView& world, SearchBudget& budget) {
      return call.pass().metered([&] {
        return answer(world, budget, request->query(), *response->mutable_path()).at("query");
      });
    });
  }

  Unary* find_paths(const Call& call, const v1::FindPathsRequest* request,
                    v1::FindPathsResponse* response) {
    return answer_batch(call, request, response);
  }

  Unary* query_grid(const Call& call, const v1::QueryGridRequest* request,
                    v1::QueryGridResponse* response) {
    return answer_batch(call, request, response);
  }

  PathReactor* stream_paths(const AdmissionPtr& admission) {
    return open_path_stream(admission, runtime_, streams_);
  }

 private:
  /// Takes the world as it stands now, and hands it to `work` on a worker.
  template <class Request, class Response, class Work>
  Unary* on_worker(const Call& call, const Request* request, Response* response, int queries,
                   const Work& work) {
    return call.start([&]() -> Status {
      const auto world = view_for(call.caller(), *PROWL_TRY(runtime_.find(request->world_id())));
      PROWL_TRY(runtime_.capacity().check(Limit::batch_queries, queries).at("queries"));
      response->set_revision(world->grid()->revision());
      return finish_on_worker(runtime_, call, [=, this] {
        SearchBudget budget(runtime_.capacity(), call.caller().role == Role::player,
                            [&] { return call.is_cancelled(); });
        return work(*world, budget);
      });
    });
  }

  /// Answers a batch on all the workers. Once the reply is full, the rest fail without being run.
  template <class Request, class Response>
  Unary* answer_batch(const Call& call, const Request* request, Response* response) {
    const auto answer_all = [=, this](const WorldView& world, SearchBudget& budget) -> Status {
      auto& results = *response->mutable_results();
      while (results.size() < request->queries_size()) results.Add();

      const Error full = failure(Code::resource_exhausted, "the reply is full (3 MiB); ask again");
      std::atomic<std::size_t> bytes = 0;
      const auto answer_range = [&](std::size_t begin, std::size_t end) {
        for (auto i = static_cast<int>(begin); i < static_cast<int>(end); ++i) {
          if (call.is_cancelled()) return;
          if (bytes <= kMaxAnswerBytes)
            answer_for(call.pass(), world, budget, request->queries(i), results[i]);
          const std::size_t used = bytes += results[i].ByteSizeLong();
          if (used > kMaxAnswerBytes) encode(full, *results[i].mutable_error());
        }
      };
      runtime_.queries().run(results.size(), kQueriesPerTask, answer_range);
      return {};
    };
    return on_worker(call, request, response, request->queries_size(), answer_all);
  }

  Runtime& runtime_;
  OpenStreams& streams_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_path_service(const ServiceParts& parts) {
  return std::make_unique<PathService>(parts);
}

}  // namespace prowl
