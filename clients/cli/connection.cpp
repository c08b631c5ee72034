#include "cli/connection.h"

#include <random>

#include "base/text.h"
#include "cli/credentials.h"
#include "runtime/temporary_worlds.h"

namespace prowl::cli {
namespace {

/// A client whose first call has been answered. One lost connection is not taken for an absent
/// server: a balancer may drop one, and gRPC 1.51 can misread the `errno` of a good one.
Result<Client> reach(const std::string& address, const Credentials& credentials) {
  v1::ListWorldsRequest probe;
  probe.set_page_size(1);
  for (bool is_first = true;; is_first = false) {
    Client client(address, credentials);  // a new one connects at once, with no backoff
    const auto reply = client.call(probe);
    if (reply) return client;
    if (reply.error().code != Code::unavailable) {
      return reply.error().at("refused by " + printable(address));
    }
    if (!is_first) return reply.error().at("cannot reach a server at " + printable(address));
  }
}

}  // namespace

Connection::Connection(std::unique_ptr<Server> embedded, Client client, std::string address)
    : embedded_(std::move(embedded)), client_(std::move(client)), address_(std::move(address)) {}

Connection::~Connection() {
  if (scratch_world_.empty()) return;
  v1::DeleteWorldRequest request;
  request.set_world_id(scratch_world_);
  std::ignore =
      client_.call(request);  // the server may be gone, and the command has its own result
}

Result<std::unique_ptr<Connection>> Connection::open(const Options& options,
                                                     const std::string& listen) {
  if (options.server) {
    const Credentials credentials = PROWL_TRY(load_client_credentials(options));
    const Client client = PROWL_TRY(reach(*options.server, credentials));
    return std::unique_ptr<Connection>(new Connection(nullptr, client, *options.server));
  }
  RuntimeOptions runtime;
  runtime.workers = static_cast<int>(
      PROWL_TRY(parse_integer(options.workers.value_or("0"), 0, kMaxWorkers).at("--workers")));
  // A command is soon over, and should give the same routes every time.
  if (listen.empty()) runtime.max_index_memory = 0;
  auto server = PROWL_TRY(Server::start(runtime, listen));
  const std::string address = server->address();
  const Client client = listen.empty() ? Client(server->channel()) : Client(address);
  return std::unique_ptr<Connection>(new Connection(std::move(server), client, address));
}

const std::string& Connection::claim_scratch_name(const std::string& name) {
  scratch_world_ = embedded_ != nullptr
                       ? name
                       : fmt::format("{}-{:08x}{}", name, std::random_device()(), kTemporarySuffix);
  return scratch_world_;
}

// The query is empty, and fails alone. What counts is that the stream has named the world.
Status Connection::hold_scratch_world() {
  if (embedded_ != nullptr) return {};
  v1::StreamPathsRequest request;
  request.set_world_id(scratch_world_);
  request.add_queries();
  hold_ = client_.stream_paths();
  hold_->write(request);
  v1::StreamPathsResponse response;
  return hold_->read(response) ? Status() : cut_short(*hold_);
}

Result<v1::CreateWorldResponse> Connection::create_scratch_world(const std::string& name,
                                                                 v1::CreateWorldRequest request) {
  request.set_world_id(claim_scratch_name(name));
  v1::CreateWorldResponse created = PROWL_TRY(client_.call(request));
  PROWL_TRY(hold_scratch_world());
  return created;
}

}  // namespace prowl::cli
