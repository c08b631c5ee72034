// What the gateway reads itself: a path, a Host, an Origin, lists of them, and a body of envelopes.
#include "base/text.h"
#include "fuzz/claims.h"
#include "fuzz/target.h"
#include "prowl/v1/frame_service.pb.h"
#include "web/codec.h"
#include "web/sites.h"

namespace prowl {
namespace {

std::string_view take_line(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(input.size(), line.size() + 1));
  return line;
}

bool run(std::string_view input) {
  const Result<Procedure> procedure = Procedure::find(take_line(input));
  const std::string_view host = take_line(input);
  const std::string_view origin = take_line(input);
  if (accepted(check_site({}, host, origin)) && !origin.empty()) {
    claim(lower_case(origin).ends_with("://" + lower_case(host)), "only its own page may call");
  }
  accepted(parse_hosts(host));
  if (const auto origins = parse_origins(origin); accepted(origins)) {
    for (const std::string& one : *origins)
      claim(one == "*" || one.find("://") != std::string::npos, "an origin has a scheme");
  }

  const auto messages = open_envelopes(input);
  if (!accepted(procedure) || !accepted(messages)) return false;
  std::string again;
  bool is_taken = true;
  for (const std::string_view message : *messages) {
    again += enveloped(message);
    const auto request = procedure->read_request(std::string(message), Encoding::json);
    if (!request) claim(error_json(request.error()).ends_with("\"}"), "any error can be written");
    is_taken = is_taken && request;
  }
  claim(again == input, "the envelopes hold the whole body");
  return is_taken;
}

}  // namespace

FuzzTarget fuzz_target() {
  v1::DriveRequest::descriptor();  // links its service in
  const std::string drive = "/prowl.v1.FrameService/Drive\n";
  const std::string subscribe = enveloped(R"({"subscribe": {"worldId": "w", "omitGrid": true}})");
  const std::string step = enveloped(
      R"({"step": {"tick": "2", "inputs": [{"spawn": {"id": 1, "kind": "ENTITY_KIND_PLAYER", "cell": {"x": -3}}}]}})");
  return {"gateway",
          {drive + "localhost:80\nhttp://localhost:80\n" + subscribe + step,
           drive + "[::1]\nhttps://a.example:443/, *\n" + step},
          "none null 127.0.0.1 /grpc.health.v1.Health/Check",
          run};
}

}  // namespace prowl
