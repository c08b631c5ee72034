#include "web/codec.h"

#include <array>
#include <memory>

#include <boost/endian/conversion.hpp>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace prowl {
namespace {

namespace pb = google::protobuf;

constexpr std::size_t kPrefixBytes = 5;
constexpr int kMaxJsonDepth = 64;
constexpr std::size_t kMaxEnvelopes = 100'000;
constexpr std::size_t kMaxComplaintBytes = 300;  // protobuf's may repeat the whole input

struct ConnectCode {
  std::string_view name;
  unsigned http_status;
};

/// By gRPC's number.
constexpr std::array<ConnectCode, 17> kConnectCodes = {{{"ok", 200},
                                                        {"canceled", 499},
                                                        {"unknown", 500},
                                                        {"invalid_argument", 400},
                                                        {"deadline_exceeded", 504},
                                                        {"not_found", 404},
                                                        {"already_exists", 409},
                                                        {"permission_denied", 403},
                                                        {"resource_exhausted", 429},
                                                        {"failed_precondition", 400},
                                                        {"aborted", 409},
                                                        {"out_of_range", 400},
                                                        {"unimplemented", 501},
                                                        {"internal", 500},
                                                        {"unavailable", 503},
                                                        {"data_loss", 500},
                                                        {"unauthenticated", 401}}};

const ConnectCode& connect_code(Code code) {
  return kConnectCodes.at(static_cast<std::size_t>(code));
}

/// Protobuf's parser limits only objects, and takes quadratic time over nested arrays.
Status check_depth(std::string_view json) {
  int depth = 0;
  char open_quote = 0;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char letter = json[i];
    if (open_quote != 0) {
      if (letter == '\\') ++i;
      if (letter == open_quote) open_quote = 0;
    } else if (letter == '"' || letter == '\'') {
      open_quote = letter;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if ((letter == '[' || letter == '{') && ++depth > kMaxJsonDepth) {
      return invalid("the request's JSON is nested more than {} deep", kMaxJsonDepth);
    }
  }
  return {};
}

std::unique_ptr<pb::Message> new_message(const pb::Descriptor* type) {
  return std::unique_ptr<pb::Message>(
      pb::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

}  // namespace

Result<Procedure> Procedure::find(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (path.starts_with("/prowl.v1.") || path.starts_with("/grpc.health.v1.")) {
    const auto* service = pb::DescriptorPool::generated_pool()->FindServiceByName(
        std::string(path.substr(1, slash - 1)));
    const auto* method = service == nullptr
                             ? nullptr
                             : service->FindMethodByName(std::string(path.substr(slash + 1)));
    if (method != nullptr) return Procedure(method);
  }
  return failure(kUnimplemented, "no call has the path {}; one is /prowl.v1.PathService/FindPath",
                 quote(path));
}

std::string Procedure::path() const {
  return fmt::format("/{}/{}", method_->service()->full_name(), method_->name());
}

bool Procedure::needs_key() const { return method_->file()->package() == "prowl.v1"; }

bool Procedure::takes_many() const { return method_->client_streaming(); }

bool Procedure::is_stream() const { return takes_many() || method_->server_streaming(); }

Result<std::string> Procedure::read_request(std::string body, Encoding encoding) const {
  if (encoding == Encoding::binary) return body;
  PROWL_TRY(check_depth(body));
  const auto request = new_message(method_->input_type());
  const auto status = pb::util::JsonStringToMessage(body, request.get());
  if (status.ok()) return request->SerializeAsString();
  return invalid("the request is not a {} in JSON: {}", method_->input_type()->name(),
                 trim(status.message().ToString().substr(0, kMaxComplaintBytes)));
}

Result<std::string> Procedure::write_response(std::string bytes, Encoding encoding) const {
  if (encoding == Encoding::binary) return bytes;
  // A frame is joined from pieces that repeat its fields, and only parsing merges those.
  const auto response = new_message(method_->output_type());
  std::string json;
  if (response->ParseFromString(bytes) && pb::util::MessageToJsonString(*response, &json).ok())
    return json;
  return failure(Code::internal, "the response cannot be written as JSON; ask for it in binary");
}

unsigned http_status_of(Code code) { return connect_code(code).http_status; }

std::string error_json(const Error& error) {
  const nlohmann::json json = {{"code", connect_code(error.code).name}, {"message", error.message}};
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string ending_json(const Status& status) {
  return status ? "{}" : fmt::format(R"({{"error":{}}})", error_json(status.error()));
}

std::string enveloped(std::string_view message, bool is_ending) {
  std::array<unsigned char, kPrefixBytes> prefix{};
  if (is_ending) prefix[0] = 2;
  boost::endian::store_big_u32(&prefix[1], message.size());
  return std::string(prefix.begin(), prefix.end()).append(message);
}

Result<std::vector<std::string_view>> open_envelopes(std::string_view body) {
  std::vector<std::string_view> messages;
  while (!body.empty()) {
    if (body[0] == 1) return failure(kUnimplemented, "a request is compressed; send it as it is");
    const auto* prefix = reinterpret_cast<const unsigned char*>(body.data());
    if (body[0] != 0 || body.size() < kPrefixBytes ||
        boost::endian::load_big_u32(prefix + 1) > body.size() - kPrefixBytes) {
      return invalid("request {} is not a zero byte, its length in four bytes, and then that many",
                     messages.size() + 1);
    }
    messages.push_back(body.substr(kPrefixBytes, boost::endian::load_big_u32(prefix + 1)));
    body.remove_prefix(kPrefixBytes + messages.back().size());
    PROWL_TRY(check_count(messages.size(), kMaxEnvelopes).at("requests"));
  }
  return messages;
}

}  // namespace prowl
