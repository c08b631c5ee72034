#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/cell.h"
#include "base/result.h"
#include "cpp/credentials.h"
#include "prowl/v1/archive_service.pb.h"
#include "prowl/v1/debug_service.pb.h"
#include "prowl/v1/frame_service.pb.h"
#include "prowl/v1/path_service.pb.h"
#include "prowl/v1/world_service.pb.h"

namespace grpc {
class Channel;
}

namespace prowl {

// prowl.h brings these in.
class WorldFollower;
class WorldStepper;
struct FollowOptions;
struct FoundPath;
struct MapPlace;
struct RetryOptions;

/// The messages that a streaming call brings. Destroying it cancels the call.
template <class Response>
class Reader {
 public:
  virtual ~Reader() = default;

  /// Waits for the next message. False means that there are no more, and `finish` says why.
  virtual bool read(Response& response) = 0;
  virtual Status finish() = 0;
  /// Ends the call from any thread.
  virtual void cancel() = 0;
};

/// A streaming call in both directions. One thread may write while another reads.
template <class Request, class Response>
class Duplex : public Reader<Response> {
 public:
  /// False means that the call has ended; read on to learn why.
  virtual bool write(const Request& request) = 0;
  virtual void close_writes() = 0;
};

/// A call that takes many requests and gives one response. Destroying it cancels the call.
template <class Request, class Response>
class Writer {
 public:
  virtual ~Writer() = default;

  /// False means that the call has ended, and `finish` says why.
  virtual bool write(const Request& request) = 0;
  virtual Result<Response> finish() = 0;
  /// Ends the call from any thread.
  virtual void cancel() = 0;
};

/// Prowl's API as blocking calls. It is cheap to copy, and thread-safe.
class Client {
 public:
  /// Connects on first use, to HOST:PORT. Each such client has a connection of its own.
  explicit Client(const std::string& address, const Credentials& credentials = {});
  explicit Client(const std::shared_ptr<grpc::Channel>& channel, const std::string& key = "");

  /// The same client, but each `call` fails with `deadline_exceeded` after this long, as does each
  /// batch of paths and each attempt at a step. Streams have no deadline.
  Client with_timeout(std::chrono::milliseconds timeout) const;
  /// The same client, but each `call` is sent again for this long while the server is out of reach.
  /// It gets a `request_id`, so that it applies only once. A step is left for a stepper to repeat.
  Client with_patience(std::chrono::milliseconds patience) const;

  /// Whether it has a `renew_key`.
  bool renews_key() const;

  /// Succeeds once the server says that it is serving, and fails if it has not within `timeout`.
  Status await_health(std::chrono::milliseconds timeout) const;

  /// Keeps a replica of a world, or of an area of it, through lost connections and restarts.
  WorldFollower follow(std::string world_id) const;
  WorldFollower follow(std::string world_id, FollowOptions options) const;

  /// Runs the ticks of a stepped or paused world, from the one that it is at now.
  Result<WorldStepper> stepper(std::string world_id) const;
  Result<WorldStepper> stepper(std::string world_id, RetryOptions retry) const;

  Result<FoundPath> find_path(const std::string& world_id, Cell start, Cell goal) const;
  Result<FoundPath> find_path(const std::string& world_id, const v1::PathQuery& query) const;
  /// Answers any number of queries, in order. A bad one fails alone.
  Result<std::vector<Result<FoundPath>>> find_paths(const std::string& world_id,
                                                    std::span<const v1::PathQuery> queries) const;

  /// All that the map's author named, in the map's order.
  Result<std::vector<MapPlace>> places(const std::string& world_id) const;
  /// Whether two cells of the level `z` have a line of sight.
  Result<bool> sees(const std::string& world_id, Cell from, Cell to, int z = 0) const;
  /// The cells within `range` steps to which `from` has a line of sight.
  Result<std::vector<Cell>> field_of_view(const std::string& world_id, Cell from,
                                          std::uint32_t range, int z = 0) const;

  Result<v1::CreateWorldResponse> call(const v1::CreateWorldRequest& request) const;
  Result<v1::ListWorldsResponse> call(const v1::ListWorldsRequest& request) const;
  Result<v1::GetWorldResponse> call(const v1::GetWorldRequest& request) const;
  Result<v1::UpdateWorldResponse> call(const v1::UpdateWorldRequest& request) const;
  Result<v1::DeleteWorldResponse> call(const v1::DeleteWorldRequest& request) const;
  Result<v1::ListPlacesResponse> call(const v1::ListPlacesRequest& request) const;
  Result<v1::ListSpawnersResponse> call(const v1::ListSpawnersRequest& request) const;
  Result<v1::EditGridResponse> call(const v1::EditGridRequest& request) const;
  Result<v1::LoadBrainResponse> call(const v1::LoadBrainRequest& request) const;
  Result<v1::GetBrainResponse> call(const v1::GetBrainRequest& request) const;
  Result<v1::SendInputsResponse> call(const v1::SendInputsRequest& request) const;
  Result<v1::ListEntitiesResponse> call(const v1::ListEntitiesRequest& request) const;
  Result<v1::ExplainEntityResponse> call(const v1::ExplainEntityRequest& request) const;
  Result<v1::StepResponse> call(const v1::StepRequest& request) const;
  Result<v1::MoveAreasResponse> call(const v1::MoveAreasRequest& request) const;
  Result<v1::FindPathResponse> call(const v1::FindPathRequest& request) const;
  Result<v1::FindPathsResponse> call(const v1::FindPathsRequest& request) const;
  Result<v1::QueryGridResponse> call(const v1::QueryGridRequest& request) const;
  Result<v1::GetTimelineResponse> call(const v1::GetTimelineRequest& request) const;
  Result<v1::ListMomentsResponse> call(const v1::ListMomentsRequest& request) const;
  Result<v1::SetBreakpointsResponse> call(const v1::SetBreakpointsRequest& request) const;
  Result<v1::GetSpawnResponse> call(const v1::GetSpawnRequest& request) const;
  /// Joins the parts into one response.
  Result<v1::GetGridResponse> call(const v1::GetGridRequest& request) const;

  std::unique_ptr<Reader<v1::SubscribeResponse>> subscribe(
      const v1::SubscribeRequest& request) const;
  std::unique_ptr<Duplex<v1::DriveRequest, v1::DriveResponse>> drive() const;
  std::unique_ptr<Duplex<v1::StreamPathsRequest, v1::StreamPathsResponse>> stream_paths() const;
  std::unique_ptr<Reader<v1::ExportWorldResponse>> export_world(
      const v1::ExportWorldRequest& request) const;
  std::unique_ptr<Writer<v1::ImportWorldRequest, v1::ImportWorldResponse>> import_world() const;
  /// A replica takes the frame of each response.
  std::unique_ptr<Reader<v1::GetPastFrameResponse>> past_frame(
      const v1::GetPastFrameRequest& request) const;

 private:
  struct Stubs;

  std::shared_ptr<Stubs> stubs_;
  std::optional<std::chrono::milliseconds> timeout_;
  std::chrono::milliseconds patience_{};
};

}  // namespace prowl
