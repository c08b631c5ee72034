#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cell.h"
#include "base/file.h"
#include "base/levels.h"
#include "base/result.h"
#include "base/text.h"

namespace prowl {

/// One value of a YAML or JSON document: a brain, a scenario or a config. It knows where it was
/// written, so every error that it makes starts with `file:line:column: key:`.
class Node {
 public:
  /// Reads a document whose top level is a map, and checks its `version`. Aliases and merge keys
  /// are expanded, to no more than `max_bytes` could spell out. A tag such as `!x` is refused.
  static Result<Node> parse(const File& file, std::size_t max_bytes);

  bool is_null() const { return kind_ == Kind::null; }
  bool is_scalar() const { return kind_ == Kind::scalar; }
  bool is_list() const { return kind_ == Kind::list; }
  bool is_map() const { return kind_ == Kind::map; }

  /// The key that this value stands under, in lower case. Items of a list have the list's key.
  const std::string& key() const { return key_; }
  /// The same as it was written, for a key that is a name of the user's choosing.
  const std::string& written_key() const { return written_key_.empty() ? key_ : written_key_; }

  /// The value under `key`, or null if there is none.
  const Node* find(std::string_view key) const;
  Result<const Node*> require(std::string_view key) const;

  /// Checks that this is a map, or empty, with no keys but these.
  Status allow_keys(std::span<const std::string_view> keys) const;
  Status allow_keys(std::initializer_list<std::string_view> keys) const {
    return allow_keys(std::span(keys.begin(), keys.size()));
  }

  /// The values of a map, in the order written.
  std::span<const Node> entries() const;
  /// The items of a list. An empty value is an empty list.
  Result<std::span<const Node>> items() const;

  Result<std::string> text() const;
  Result<std::string> name() const;
  /// Reads `[x, y]` or `[x, y, z]` as a cell of the grid. A level's name may stand for z.
  Result<Cell> cell(const Levels& levels = {}) const;
  Result<std::vector<Cell>> cells(const Levels& levels = {}) const;

  /// Reads a scalar with one of the `parse_` functions, which gets `args` after the text.
  template <class Parse, class... Args>
  auto read(Parse parser, const Args&... args) const -> decltype(parser("", args...)) {
    const std::string scalar = PROWL_TRY(text());
    return parser(scalar, args...).at(place());
  }

  /// The same for the value under `key`, if there is one, into `value`.
  template <class T, class Parse, class... Args>
  Status read_into(T& value, std::string_view key, Parse parser, const Args&... args) const {
    if (const Node* node = find(key)) value = PROWL_TRY(node->read(parser, args...));
    return {};
  }

  /// An empty value at the same place.
  Node emptied() const;

  int line() const { return line_; }
  std::string place() const;
  Error error(std::string_view message) const { return invalid("{}: {}", place(), message); }

 private:
  friend class NodeBuilder;
  enum class Kind : std::uint8_t { null, scalar, list, map };

  Kind kind_ = Kind::null;
  int line_ = 1;
  int column_ = 1;
  std::shared_ptr<const std::string> file_;
  std::string key_;
  std::string written_key_;  // if it differs
  std::string scalar_;
  std::vector<Node> children_;
};

}  // namespace prowl
