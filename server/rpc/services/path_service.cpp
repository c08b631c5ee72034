#include "prowl/v1/path_service.pb.h"
#include "rpc/access/player_view.h"
#include "rpc/calls/gated_service.h"
#include "rpc/services/batch_answers.h"
#include "rpc/services/on_worker.h"
#include "rpc/services/path_stream.h"
#include "rpc/services/services.h"
#include "rpc/streams/subscription.h"

namespace prowl {
namespace {

using Unary = grpc::ServerUnaryReactor;

/// A search this short takes less time than handing it to a worker, so gRPC's own thread tries
/// first.
constexpr std::int64_t kBriefSteps = 512;

/// Whether all that a query takes beside its steps is little: no long lists, and no large scratch.
bool may_be_brief(const Grid& grid, const v1::PathQuery& query) {
  constexpr std::int64_t kMostCells = std::int64_t{512} * 512;
  return grid.bounds().area() <= kMostCells && query.goals_size() == 1 &&
         query.goals(0).has_cell() && query.avoid().empty() && !query.has_mover() &&
         !query.has_flee() && !query.trace();
}

class PathService final : public GatedService {
 public:
  explicit PathService(const ServiceParts& parts)
      : GatedService("prowl.v1.PathService", parts),
        runtime_(parts.runtime),
        streams_(parts.streams) {
    serve("FindPath", &PathService::find_path);
    serve("FindPaths", &PathService::find_paths);
    serve("QueryGrid", &PathService::query_grid);
    serve("StreamPaths", &PathService::stream_paths);
  }

  Unary* find_path(const Call& call, const v1::FindPathRequest* request,
                   v1::FindPathResponse* response) {
    const auto search = [=](const WorldView& world, SearchBudget& budget) {
      return answer(world, budget, request->query(), *response->mutable_path()).at("query");
    };
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(take_world(call, *request, *response));
      if (may_be_brief(*world->grid(), request->query())) {
        // This try is free, or it could use up the share that the whole search then needs.
        PROWL_TRY(call.pass().check_share());
        SearchBudget budget = budget_for(call);
        budget.keep_brief(kBriefSteps);
        const Status status = search(*world, budget);
        if (!budget.has_given_up()) {
          call.finish(status);
          return {};
        }
      }
      return on_worker(call, world, [=](const WorldView& view, SearchBudget& budget) {
        return call.pass().metered([&] { return search(view, budget); });
      });
    });
  }

  Unary* find_paths(const Call& call, const v1::FindPathsRequest* request, Bytes* response) {
    return answer_batch<v1::FindPathsResponse>(call, request, response);
  }

  Unary* query_grid(const Call& call, const v1::QueryGridRequest* request, Bytes* response) {
    return answer_batch<v1::QueryGridResponse>(call, request, response);
  }

  PathReactor* stream_paths(const AdmissionPtr& admission) {
    return open_path_stream(admission, runtime_, streams_);
  }

 private:
  /// The world as it stands now.
  template <class Request, class Response>
  Result<std::shared_ptr<const WorldView>> take_world(const Call& call, const Request& request,
                                                      Response& response) {
    auto world = view_for(call.caller(), *PROWL_TRY(runtime_.find(request.world_id())));
    response.set_revision(world->grid()->revision());
    return world;
  }

  /// It must not outlive the call.
  SearchBudget budget_for(const Call& call) {
    return {runtime_.capacity(), call.caller().role == Role::player,
            [&call] { return call.is_cancelled(); }};
  }

  template <class Work>
  Status on_worker(const Call& call, const std::shared_ptr<const WorldView>& world,
                   const Work& work) {
    return finish_on_worker(runtime_, call, [=, this] {
      SearchBudget budget = budget_for(call);
      return work(*world, budget);
    });
  }

  template <class Response, class Request>
  Unary* answer_batch(const Call& call, const Request* request, Bytes* response) {
    return call.start([&]() -> Status {
      Response head;
      const auto world = PROWL_TRY(take_world(call, *request, head));
      PROWL_TRY(
          runtime_.capacity().check(Limit::batch_queries, request->queries_size()).at("queries"));
      return on_worker(call, world, [=, this](const WorldView& view, SearchBudget& budget) {
        Rope message;
        head.AppendToString(&message.tail());
        append_answers<Response>(runtime_.queries(), call, view, budget, *request, message.tail());
        hand_over(std::move(message), *response);
        return Status();
      });
    });
  }

  Runtime& runtime_;
  OpenStreams& streams_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_path_service(const ServiceParts& parts) {
  return std::make_unique<PathService>(parts);
}

}  // namespace prowl
