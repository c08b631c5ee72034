#include "fuzz/request_lines.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>
#include <google/protobuf/text_format.h>

#include "base/text.h"
#include "fuzz/claims.h"
#include "fuzz/message_mutator.h"
#include "fuzz/mutator.h"

namespace prowl {
namespace {

using google::protobuf::TextFormat;

const MessageMutator::Strings& likely_strings() {
  static const MessageMutator::Strings strings = {
      {"world_id", {"tiles", "tiles", "tiles", "plane", "plane", "new"}},
      {"request_id", {"", "", "", "r1", "r2"}},
      {"page_token", {"", "", "1", "3", "plane"}},
      {"brain", {"guard", "wolf", "aircraft", "prey"}},
      {"place", {"gate", "pen", "watch", "inn", "gate#1"}},
      {"route_place", {"", "", "watch"}},
      {"faction", {"", "players", "wolves"}},
      {"key", {"leash"}},
      {"act", {"bite", "howl"}},
      {"", {"floor", "wall", "water", "grass", "road", "stairs"}}};
  return strings;
}

const Rpc* find_rpc(std::string_view name) {
  const auto found =
      std::ranges::find_if(all_rpcs(), [&](const Rpc* rpc) { return rpc->name() == name; });
  return found == all_rpcs().end() ? nullptr : *found;
}

std::string as_text(const google::protobuf::Message& message) {
  return message.ByteSizeLong() == 0 ? " " : message.ShortDebugString();
}

std::string random_message(const Rpc& rpc, Random& random) {
  const auto message = new_message(*rpc.input_type());
  MessageMutator(likely_strings(), random).fill(*message);
  return as_text(*message);
}

void mutate_line(std::string& line, Random& random) {
  const auto views = split(line, "\t");
  std::vector<std::string> parts(views.begin(), views.end());
  const Rpc* rpc = parts.size() < 2 ? nullptr : find_rpc(parts.front());
  if (rpc == nullptr) return line.clear();
  std::string& text = parts[1 + random.below(parts.size() - 1)];
  const auto message = new_message(*rpc->input_type());
  if (rpc->client_streaming() && random.below(4) == 0) {
    parts.push_back(random_message(*rpc, random));
  } else if (!TextFormat::ParseFromString(text, message.get())) {
    text = random_message(*rpc, random);
  } else if (random.below(40) == 0) {
    text = message->SerializeAsString();
    change_bytes(text, random);
  } else {
    MessageMutator(likely_strings(), random).change(*message);
    text = as_text(*message);
  }
  line = fmt::to_string(fmt::join(parts, "\t"));
}

}  // namespace

const std::vector<const Rpc*>& all_rpcs() {
  namespace fs = std::filesystem;
  static const std::vector<const Rpc*> rpcs = [] {
    std::vector<const Rpc*> found;
    for (const fs::path& path : std::set<fs::path>(fs::directory_iterator("proto/prowl/v1"), {})) {
      const auto* file = google::protobuf::DescriptorPool::generated_pool()->FindFileByName(
          path.lexically_relative("proto"));
      claim(file != nullptr, "every .proto file is linked in", path.string());
      for (int i = 0; i < file->service_count(); ++i) {
        const auto& service = *file->service(i);
        for (int j = 0; j < service.method_count(); ++j) found.push_back(service.method(j));
      }
    }
    return found;
  }();
  return rpcs;
}

std::unique_ptr<google::protobuf::Message> new_message(const google::protobuf::Descriptor& type) {
  return std::unique_ptr<google::protobuf::Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(&type)->New());
}

RequestLine read_request_line(std::string_view line) {
  const auto parts = split(line, "\t");
  RequestLine request{parts.size() < 2 ? nullptr : find_rpc(parts.front())};
  if (request.rpc == nullptr) return request;
  const std::size_t count = request.rpc->client_streaming() ? parts.size() - 1 : 1;
  for (const std::string_view part : std::span(parts).subspan(1, count)) {
    const auto message = new_message(*request.rpc->input_type());
    std::string& bytes = request.messages.emplace_back(part);
    if (TextFormat::ParseFromString(bytes, message.get())) bytes = message->SerializeAsString();
    if (!message->ParseFromString(bytes)) request.is_well_formed = false;
  }
  return request;
}

std::string random_request_line(const Rpc& rpc, Random& random) {
  return fmt::format("{}\t{}", rpc.name(), random_message(rpc, random));
}

std::string mutate_request_lines(std::string input, Random& random) {
  constexpr std::size_t kMostLines = 8;
  const auto views = split(input, "\n");
  std::vector<std::string> lines(views.begin(), views.end());
  const auto anywhere = [&] { return lines.begin() + random.below(lines.size() + 1); };
  const std::uint32_t choice = lines.empty() ? 0 : random.below(12);
  if (choice == 0) {
    lines.insert(anywhere(), random_request_line(*one_of(all_rpcs(), random), random));
  } else if (choice == 1) {
    lines.insert(anywhere(), std::string(one_of(lines, random)));
  } else if (choice == 2 || lines.size() > kMostLines) {
    lines.erase(lines.begin() + random.below(lines.size()));
  } else {
    mutate_line(lines[random.below(lines.size())], random);
  }
  input = fmt::to_string(fmt::join(lines, "\n"));
  return input;
}

}  // namespace prowl
