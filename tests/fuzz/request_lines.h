// Calls as text. Each line is the name of an RPC, and then each of its messages after a tab, in
// protobuf's text format. A message that is not in that format is sent as it stands.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <google/protobuf/message.h>

#include "base/random.h"

namespace prowl {

using Rpc = google::protobuf::MethodDescriptor;

/// Those of every file in `proto/prowl/v1`.
const std::vector<const Rpc*>& all_rpcs();

std::unique_ptr<google::protobuf::Message> new_message(const google::protobuf::Descriptor& type);

struct RequestLine {
  const Rpc* rpc = nullptr;           ///< Null if the line names none.
  std::vector<std::string> messages;  ///< As they are sent.
  bool is_well_formed = true;         ///< Whether each is a message of the RPC's type.
};

RequestLine read_request_line(std::string_view line);
std::string random_request_line(const Rpc& rpc, Random& random);
std::string mutate_request_lines(std::string input, Random& random);

}  // namespace prowl
