#include "cli/connection/connection.h"

#include <cstdlib>
#include <random>

#include "base/duration.h"
#include "base/text.h"
#include "cli/connection/credentials.h"
#include "runtime/temporary_worlds.h"

namespace prowl::cli {
namespace {

using std::chrono::milliseconds;

constexpr std::chrono::seconds kUsualTimeout{30};
/// The server deletes a scratch world by itself if this is not enough.
constexpr milliseconds kMostTimeToDelete{5'000};

Result<v1::ListWorldsResponse> probe(const Client& client) {
  v1::ListWorldsRequest request;
  request.set_page_size(1);
  return client.call(request);
}

/// A client whose first call has been answered. One lost connection is not taken for an absent
/// server: a balancer may drop one, and gRPC 1.51 can misread the `errno` of a good one.
Result<Client> reach(const std::string& address, const Credentials& credentials,
                     milliseconds timeout) {
  const TimePoint deadline = TimePoint::clock::now() + timeout;
  for (bool is_first = true;; is_first = false) {
    const Client client(address, credentials);  // a new one connects at once, with no backoff
    const auto reply = probe(
        client.with_timeout(std::chrono::ceil<milliseconds>(deadline - TimePoint::clock::now())));
    if (reply) return client.with_timeout(timeout);
    const Error& error = reply.error();
    if (error.code != Code::unavailable && error.code != Code::deadline_exceeded) {
      return error.at("refused by " + printable(address));
    }
    if (!is_first || error.code == Code::deadline_exceeded) {
      return error.at("cannot reach a server at " + printable(address));
    }
  }
}

}  // namespace

Result<milliseconds> timeout_of(const Options& options, std::chrono::seconds usual) {
  const char* const variable = std::getenv("PROWL_TIMEOUT");
  if (!options.timeout && (variable == nullptr || *variable == '\0')) return milliseconds(usual);
  const char* const source = options.timeout ? "--timeout" : "PROWL_TIMEOUT";
  const std::chrono::duration<double> time(
      PROWL_TRY(parse_seconds(options.timeout ? *options.timeout : variable).at(source)));
  if (time.count() <= 0) return invalid("{}: expected a time of more than 0s", source);
  return std::chrono::ceil<milliseconds>(time);
}

Connection::Connection(std::unique_ptr<Server> embedded, Client client, std::string address,
                       Timeout timeout)
    : embedded_(std::move(embedded)),
      client_(std::move(client)),
      address_(std::move(address)),
      timeout_(timeout) {}

Connection::~Connection() {
  if (scratch_world_.empty()) return;
  v1::DeleteWorldRequest request;
  request.set_world_id(scratch_world_);
  if (timeout_) client_ = client_.with_timeout(std::min(*timeout_, kMostTimeToDelete));
  // The server may be gone, and the command has its own result.
  std::ignore = client_.call(request);
}

bool Connection::is_answering() const {
  const auto reply = probe(client_);
  return reply || reply.error().code != Code::deadline_exceeded;
}

Result<std::unique_ptr<Connection>> Connection::open(const Options& options,
                                                     const std::string& listen) {
  const milliseconds timeout = PROWL_TRY(timeout_of(options, kUsualTimeout));
  if (options.server) {
    const Credentials credentials = PROWL_TRY(load_client_credentials(options));
    const Client client = PROWL_TRY(reach(*options.server, credentials, timeout));
    return std::unique_ptr<Connection>(new Connection(nullptr, client, *options.server, timeout));
  }
  RuntimeOptions runtime;
  runtime.workers = static_cast<int>(
      PROWL_TRY(parse_integer(options.workers.value_or("0"), 0, kMaxWorkers).at("--workers")));
  // A command is soon over, and should give the same routes every time.
  if (listen.empty()) runtime.max_index_memory = 0;
  // Nobody else can reach it, so nobody can ask about its past.
  if (listen.empty()) runtime.rewind = {};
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
  hold_.emplace(client_.stream_paths(), timeout_);
  hold_->write(request);
  v1::StreamPathsResponse response;
  return hold_->read(response) ? Status() : hold_->cut_short();
}

Result<v1::CreateWorldResponse> Connection::create_scratch_world(const std::string& name,
                                                                 v1::CreateWorldRequest request) {
  request.set_world_id(claim_scratch_name(name));
  v1::CreateWorldResponse created = PROWL_TRY(client_.call(request));
  PROWL_TRY(hold_scratch_world());
  return created;
}

}  // namespace prowl::cli
