#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/random.h"

namespace google::protobuf {
class FieldDescriptor;
class Message;
}  // namespace google::protobuf

namespace prowl {

/// Makes and changes protobuf messages of any type, through reflection. Most numbers are small,
/// so that they name cells and entities that exist, and the rest lie at the edges of their types.
class MessageMutator {
 public:
  using Message = google::protobuf::Message;
  using Field = google::protobuf::FieldDescriptor;
  /// Likely strings by the name of their field, and under "" for any other field.
  using Strings = std::map<std::string, std::vector<std::string>>;

  MessageMutator(const Strings& strings, Random& random) : strings_(strings), random_(random) {}

  void fill(Message& message, int depth = 0);
  /// Changes, adds or removes one value, at any depth.
  void change(Message& message);

 private:
  void add(Message& message, const Field& field, int depth);
  /// `index` is ignored unless the field is repeated, where -1 appends.
  void set_scalar(Message& message, const Field& field, int index, std::uint32_t edge_odds);
  std::string draw_string(const Field& field, std::string old, bool at_edge);
  bool one_in(std::uint32_t count) { return random_.below(count) == 0; }

  const Strings& strings_;
  Random& random_;
};

}  // namespace prowl
