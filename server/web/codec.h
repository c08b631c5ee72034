// The API as its descriptors give it, and its messages and errors as the Connect protocol writes
// them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace google::protobuf {
class MethodDescriptor;
}

namespace prowl {

inline constexpr Code kUnimplemented{12};

enum class Encoding : std::uint8_t { json, binary };

/// One RPC of the API.
class Procedure {
 public:
  /// `path` is such as `/prowl.v1.PathService/FindPath`.
  static Result<Procedure> find(std::string_view path);

  std::string path() const;
  bool takes_many() const;
  bool is_stream() const;
  bool needs_key() const;

  /// Gives the request as gRPC takes it.
  Result<std::string> read_request(std::string body, Encoding encoding) const;
  /// Takes the response as gRPC gives it.
  Result<std::string> write_response(std::string bytes, Encoding encoding) const;

 private:
  explicit Procedure(const google::protobuf::MethodDescriptor* method) : method_(method) {}

  const google::protobuf::MethodDescriptor* method_;
};

unsigned http_status_of(Code code);
/// `{"code": "not_found", "message": "…"}`.
std::string error_json(const Error& error);
/// What ends a stream: `{}`, or `{"error": …}`.
std::string ending_json(const Status& status);

/// A message of a streaming call, after its flags and its length.
std::string enveloped(std::string_view message, bool is_ending = false);
/// The messages of a streaming call's body.
Result<std::vector<std::string_view>> open_envelopes(std::string_view body);

}  // namespace prowl
