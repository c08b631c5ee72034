#include <mutex>
#include <set>

#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/sync_stream.h>

#include "base/text.h"
#include "prowl/v1/archive_service.pb.h"
#include "rpc/access/guarded.h"
#include "rpc/access/rights.h"
#include "rpc/server.h"

namespace prowl {
namespace {

namespace pb = google::protobuf;
using testing::HasSubstr;
using Names = std::set<std::string>;

/// Sends bytes to an RPC of any kind, and gives OK if a reply comes.
grpc::Status send(const std::string& address, const std::string& path, const std::string& header,
                  const std::string& bytes,
                  grpc_compression_algorithm compression = GRPC_COMPRESS_NONE) {
  const auto channel = grpc::CreateChannel(address, grpc::InsecureChannelCredentials());
  grpc::ClientContext context;
  context.set_compression_algorithm(compression);
  if (!header.empty()) context.AddMetadata("authorization", header);
  using Bytes = grpc::ByteBuffer;
  const std::unique_ptr<grpc::ClientReaderWriter<Bytes, Bytes>> stream(
      grpc::internal::ClientReaderWriterFactory<Bytes, Bytes>::Create(
          channel.get(), {path.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING}, &context));
  const grpc::Slice slice(bytes);
  stream->WriteLast(Bytes(&slice, 1), {});
  Bytes reply;
  if (!stream->Read(&reply)) return stream->Finish();
  context.TryCancel();
  stream->Finish();
  return grpc::Status::OK;
}

/// Sets the request's `world_id`, or that of its first field.
bool name_world(pb::Message& request, const std::string& world) {
  const pb::Descriptor& type = *request.GetDescriptor();
  if (const auto* field = type.FindFieldByName("world_id")) {
    request.GetReflection()->SetString(&request, field, world);
    return true;
  }
  return type.field(0)->message_type() != nullptr &&
         name_world(*request.GetReflection()->MutableMessage(&request, type.field(0)), world);
}

std::vector<const pb::MethodDescriptor*> every_rpc() {
  v1::ExportWorldRequest::descriptor();  // links its file in
  std::vector<const pb::MethodDescriptor*> methods;
  for (const auto& entry : std::filesystem::directory_iterator("proto/prowl/v1")) {
    const std::string name = "prowl/v1/" + entry.path().filename().string();
    const pb::FileDescriptor* file = pb::DescriptorPool::generated_pool()->FindFileByName(name);
    if (file == nullptr) throw std::runtime_error(name + " is not linked into this test");
    for (int s = 0; s < file->service_count(); ++s) {
      const pb::ServiceDescriptor& service = *file->service(s);
      for (int m = 0; m < service.method_count(); ++m) methods.push_back(service.method(m));
    }
  }
  return methods;
}

bool is_meant_for(Role role, const std::string& rpc) {
  const Names everyone = {"ListWorlds",   "GetWorld",    "GetGrid",   "ListPlaces",
                          "ListEntities", "Subscribe",   "MoveAreas", "FindPath",
                          "FindPaths",    "StreamPaths", "QueryGrid"};
  const Names insights = {"ExplainEntity", "GetBrain", "GetTimeline", "ListMoments",
                          "GetPastFrame",  "GetSpawn", "ListSpawners"};
  switch (role) {
    case Role::admin: return true;
    case Role::game_server: return rpc != "DeleteWorld";
    case Role::observer: return everyone.contains(rpc) || insights.contains(rpc);
    default: return everyone.contains(rpc) || rpc == "SendInputs" || rpc == "Drive";
  }
}

using Gatekeeping = Guarded;

TEST_F(Gatekeeping, EveryRpcTreatsEveryCallerAsItsRowSays) {
  start({"--max-player-streams", "100"});
  create("..", "", "arena-1");
  const std::string bearer = "Bearer ";
  std::uint32_t tokens = 0;
  const auto methods = every_rpc();
  EXPECT_EQ(methods.size(), kRights.size());
  for (const pb::MethodDescriptor* method : methods) {
    const std::string path = fmt::format("/{}/{}", method->service()->full_name(), method->name());
    SCOPED_TRACE(path);
    ASSERT_NE(find_right(path), nullptr);
    const std::unique_ptr<pb::Message> request(
        pb::MessageFactory::generated_factory()->GetPrototype(method->input_type())->New());
    const auto code = [&](const std::string& header, const std::string& world) {
      if (!ask<v1::GetWorldRequest>(*admin)) create("..");
      EXPECT_NE(name_world(*request, world), method->name() == "ListWorlds");
      return send(address, path, header, request->SerializeAsString()).error_code();
    };
    for (const std::string& wrong :
         {std::string(), bearer + "x", std::string(kAdminKey), bearer + kAdminKey + "0",
          bearer + kSecret, bearer + token_of(1, 3, -1), bearer + token_of(1) + "A"}) {
      EXPECT_EQ(code(wrong, "w"), grpc::UNAUTHENTICATED) << wrong;
    }
    // The token is a new one, since the world may have been deleted and made again.
    const std::map<Role, std::string> keys = {{Role::admin, kAdminKey},
                                              {Role::game_server, kGameKey},
                                              {Role::observer, kObserverKey},
                                              {Role::player, token_of(1, ++tokens)}};
    for (const auto& [role, key] : keys) {
      SCOPED_TRACE(name_of(role, kRoleNames));
      const grpc::StatusCode own = code(bearer + key, "w");
      if (is_meant_for(role, method->name())) {
        EXPECT_THAT(own, testing::AnyOf(grpc::OK, grpc::INVALID_ARGUMENT, grpc::NOT_FOUND,
                                        grpc::ALREADY_EXISTS));
      } else {
        EXPECT_EQ(own, grpc::PERMISSION_DENIED);
      }
      if (method->name() == "ListWorlds") continue;
      EXPECT_EQ(code(bearer + key, "absent"), grpc::PERMISSION_DENIED);
      if (role == Role::admin) continue;
      EXPECT_EQ(code(bearer + key, "arena-1"), grpc::PERMISSION_DENIED);
    }
  }
}

TEST_F(Gatekeeping, AListHasOnlyTheCallersWorldsOnEveryPage) {
  start();
  for (const char* id : {"arena-1", "arena-2", "arena-3", "w"}) create(".", "", id);
  const auto listed = [&](const std::string& key) {
    std::string ids;
    auto request = parse<v1::ListWorldsRequest>("page_size: 1");
    do {
      const auto page = must(as(key).call(request));
      for (const v1::World& world : page.worlds()) ids += world.id();
      ids += ";";
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return ids;
  };
  EXPECT_EQ(listed(kAdminKey), "arena-1;arena-2;arena-3;w;");
  EXPECT_EQ(listed(kObserverKey), "arena-2;w;");
  EXPECT_EQ(listed(token_of(1, 3, 600, "arena-1")), "arena-1;");
}

TEST_F(Gatekeeping, OnlyHealthIsOpenAndNothingIsParsedOrInflatedForAStranger) {
  start();
  EXPECT_THAT(run({"health", "--server", address}), exits_with(0));
  EXPECT_EQ(send(address, "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", "", "")
                .error_code(),
            grpc::UNIMPLEMENTED);
  const std::string path = "/prowl.v1.WorldService/ListWorlds";
  const std::string header = std::string("bearer ") + kGameKey;
  EXPECT_EQ(send(address, path, "", "\xff").error_code(), grpc::UNAUTHENTICATED);
  EXPECT_EQ(send(address, path, header, "\xff").error_code(), grpc::INVALID_ARGUMENT);
  const std::string large = "\x12\x7f" + std::string(127, 'a');
  EXPECT_TRUE(send(address, path, header, large).ok());
  EXPECT_FALSE(send(address, path, header, large, GRPC_COMPRESS_GZIP).ok());
  EXPECT_EQ(code_of(as("two\nlines").call(v1::ListWorldsRequest())), Code::unauthenticated);
}

template <class T>
void expect_limit(const Result<T>& result, const std::string& setting) {
  EXPECT_EQ(code_of(result), Code::resource_exhausted);
  EXPECT_THAT(message_of(result), HasSubstr("(" + setting + ")"));
}

using Frames = std::unique_ptr<Reader<v1::SubscribeResponse>>;

Result<Frames> follow(const Client& client) {
  Frames stream = client.subscribe(parse<v1::SubscribeRequest>("world_id: 'w'"));
  v1::SubscribeResponse first;
  if (!stream->read(first)) PROWL_TRY(stream->finish());
  return stream;
}

using CallerLimit = Guarded;

TEST_F(CallerLimit, RequestsCountOverAllConnectionsTokensAndStreamMessages) {
  start({"--max-request-rate", "4/h", "--max-player-request-rate", "3/h"});
  create("..");
  for (int i = 0; i < 4; ++i) must(ask<v1::GetWorldRequest>(as(kGameKey)));
  expect_limit(ask<v1::GetWorldRequest>(as(kGameKey)), "max_request_rate");
  for (int i = 0; i < 3; ++i) must(ask<v1::GetWorldRequest>(as(token_of(1, i))));
  expect_limit(ask<v1::GetWorldRequest>(as(token_of(1, 9))), "max_player_request_rate");

  const Client other = as(token_of(2));
  const auto stream = other.stream_paths();
  const auto batch = parse<v1::StreamPathsRequest>("world_id: 'w' queries {}");
  v1::StreamPathsResponse response;
  for (int i = 0; i < 2; ++i) ASSERT_TRUE(stream->write(batch) && stream->read(response));
  stream->write(batch);
  expect_limit(end_of(*stream), "max_player_request_rate");
}

TEST_F(CallerLimit, StreamsCountForEachCallerUntilTheyEnd) {
  start({"--max-streams", "3", "--max-player-streams", "2"});
  create("..");
  const auto fill = [&](const std::string& key, std::size_t limit, const char* setting) {
    std::vector<Frames> streams(limit);
    for (Frames& stream : streams) stream = must(follow(as(key)));
    expect_limit(follow(as(key)), setting);
    expect_limit(ask<v1::GetGridRequest>(as(key)), setting);
    expect_limit(end_of(*as(key).drive()), setting);
    EXPECT_TRUE(ask<v1::GetWorldRequest>(as(key)));
    EXPECT_TRUE(follow(*admin));
    streams.pop_back();
    EXPECT_TRUE(eventually([&] { return follow(as(key)).ok(); }));
  };
  fill(kGameKey, 3, "max_streams");
  fill(token_of(1), 2, "max_player_streams");
}

TEST_F(CallerLimit, APlayersRequestsAreSmallAndPlayersAreCounted) {
  start({"--max-player-batch", "2", "--max-player-request-size", "100B", "--max-players", "2"});
  create("..");
  const Client player = as(token_of(1));
  must(ask<v1::FindPathsRequest>(player, "queries: [{}, {}]"));
  expect_limit(ask<v1::FindPathsRequest>(player, "queries: [{}, {}, {}]"), "max_player_batch");
  expect_limit(ask<v1::QueryGridRequest>(player, "queries: [{}, {}, {}]"), "max_player_batch");
  expect_limit(ask<v1::SendInputsRequest>(player, "inputs: [{}, {}, {}]"), "max_player_batch");
  expect_limit(ask<v1::MoveAreasRequest>(player, "moves: [{}, {}, {}]"), "max_player_batch");
  must(ask<v1::FindPathsRequest>(*admin, "queries: [{}, {}, {}]"));
  const auto drive = player.drive();
  drive->write(parse<v1::DriveRequest>("subscribe {world_id: 'w'}"));
  drive->write(parse<v1::DriveRequest>("inputs {inputs: [{}, {}, {}]}"));
  expect_limit(end_of(*drive), "max_player_batch");

  v1::ListWorldsRequest list;
  list.set_page_token(std::string(98, 'a'));
  ASSERT_EQ(list.ByteSizeLong(), 100U);
  must(player.call(list));
  list.mutable_page_token()->push_back('a');
  expect_limit(player.call(list), "max_player_request_size");
  const auto paths = player.stream_paths();
  paths->write(parse<v1::StreamPathsRequest>("world_id: '" + std::string(99, 'a') + "'"));
  expect_limit(end_of(*paths), "max_player_request_size");

  must(ask<v1::GetWorldRequest>(as(token_of(2))));
  expect_limit(ask<v1::GetWorldRequest>(as(token_of(3))), "max_players");
  must(ask<v1::GetWorldRequest>(player));
}

TEST_F(CallerLimit, APlayerThatSpendsItsShareOfWorkLeavesOthersTheirs) {
  start({"--max-player-time", "0.001ms"});
  std::string rows;
  for (int y = 0; y < 200; ++y) rows += std::string(200, '.') + "/";
  create(rows);
  const std::string query = "{start {} goals {cell {x: 199 y: 199}} algorithm: ALGORITHM_DIJKSTRA}";
  const Client greedy = as(token_of(1));
  must(ask<v1::FindPathRequest>(greedy, "query " + query));
  expect_limit(ask<v1::FindPathRequest>(greedy, "query " + query), "max_player_time");
  expect_limit(ask<v1::GetGridRequest>(greedy), "max_player_time");
  expect_limit(follow(greedy), "max_player_time");
  EXPECT_THAT(must(ask<v1::FindPathsRequest>(greedy, "queries " + query)).DebugString(),
              HasSubstr("max_player_time"));
  must(ask<v1::FindPathRequest>(as(token_of(2)), "query " + query));
  for (int i = 0; i < 2; ++i) must(ask<v1::FindPathRequest>(*admin, "query " + query));
}

TEST_F(CallerLimit, APlayersSearchIsStoppedLongBeforeAnothersWouldBe) {
  start({"--max-player-query-work", "100"});
  create(std::string(200, '.'));
  const auto query = [](int x) {
    return fmt::format(
        "query {{start {{}} goals {{cell {{x: {}}}}} algorithm: ALGORITHM_DIJKSTRA}}", x);
  };
  must(ask<v1::FindPathRequest>(as(token_of(1)), query(20)));
  expect_limit(ask<v1::FindPathRequest>(as(token_of(1)), query(199)), "max_player_query_work");
  must(ask<v1::FindPathRequest>(as(kGameKey), query(199)));
}

TEST_F(CallerLimit, APeerThatStopsAnsweringIsDropped) {
  start({"--max-streams", "1", "--keepalive-time", "200ms", "--keepalive-timeout", "2s"});
  create("..");
  Program watcher({"watch", "w", "--json", "--server", address},
                  {std::string("PROWL_KEY=") + kObserverKey});
  watcher.await("\"tick\"");
  watcher.signal(SIGSTOP);
  EXPECT_TRUE(eventually([&] { return follow(as(kObserverKey)).ok(); }));
}

TEST(Hooks, HearOfEveryCallAndEveryStream) {
  std::mutex mutex;
  std::vector<std::string> heard;
  const auto note = [&](std::string_view method, const char* what, int value) {
    const std::scoped_lock lock(mutex);
    heard.push_back(fmt::format("{} {} {}", method, what, value));
  };
  ServerOptions options;
  must(options.keyring.add_key(kAdminKey, {Role::admin, "ops", {"*"}}));
  options.on_call = [&](const CallReport& report) { note(report.method, "code", report.code); };
  options.on_stream = [&](std::string_view method, int change) { note(method, "open", change); };
  const auto server = must(Server::start({.workers = 1}, "", options));
  const Client client(server->channel(), kAdminKey);
  must(client.call(v1::ListWorldsRequest()));
  EXPECT_FALSE(follow(client));
  EXPECT_FALSE(follow(Client(server->channel())));
  const std::scoped_lock lock(mutex);
  EXPECT_THAT(heard,
              testing::ElementsAre("ListWorlds code 0", "Subscribe open 1", "Subscribe open -1",
                                   "Subscribe code 5", "Subscribe code 16"));
}

}  // namespace
}  // namespace prowl
