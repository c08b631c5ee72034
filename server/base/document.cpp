#include "base/document.h"

#include <algorithm>
#include <array>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include "base/near_miss.h"

namespace prowl {

namespace {

constexpr std::string_view kTagRemedy =
    "YAML takes `!` for the start of a tag; write `not` to negate, or put text in quotes";

/// Those of YAML's own tags that say no more than the reader of a value knows already.
bool is_harmless_tag(std::string_view tag) {
  constexpr std::string_view kPrefix = "tag:yaml.org,2002:";
  constexpr std::array<std::string_view, 7> kTypes = {"str", "int", "float", "bool",
                                                      "seq", "map", "merge"};
  if (!tag.starts_with(kPrefix)) return tag.empty() || tag == "?";
  return std::ranges::count(kTypes, tag.substr(kPrefix.size())) > 0;
}

/// Notes where a document starts and whether it holds anything, and throws at a tag.
struct Skimmer final : YAML::EventHandler {
  using Mark = YAML::Mark;
  using Text = const std::string&;
  using Style = YAML::EmitterStyle::value;

  explicit Skimmer(std::string_view text) : lines(text) {}

  void OnDocumentStart(const Mark& mark) override { start = mark; }
  void OnDocumentEnd() override {}
  void OnNull(const Mark&, YAML::anchor_t) override {}
  void OnAlias(const Mark&, YAML::anchor_t) override {}
  void OnScalar(const Mark& mark, Text tag, YAML::anchor_t, Text) override {
    // Text in quotes has the same tag as `! text`.
    note(mark, tag == "!" && !starts_with_tag(mark) ? "" : tag);
  }
  void OnSequenceStart(const Mark& mark, Text tag, YAML::anchor_t, Style) override {
    note(mark, tag);
  }
  void OnSequenceEnd() override {}
  void OnMapStart(const Mark& mark, Text tag, YAML::anchor_t, Style) override { note(mark, tag); }
  void OnMapEnd() override {}

  void note(const Mark& mark, Text tag) {
    is_empty = false;
    if (!is_harmless_tag(tag)) throw YAML::Exception(mark, std::string(kTagRemedy));
  }

  bool starts_with_tag(const Mark& mark) {
    while (lines.number() <= mark.line) {
      const auto next = lines.next();
      if (!next) return false;
      line = *next;
    }
    std::string_view rest = line.substr(std::min<std::size_t>(mark.column, line.size()));
    if (rest.starts_with('&')) rest = trim(rest.substr(std::min(rest.find(' '), rest.size())));
    return rest.starts_with('!');
  }

  Lines lines;
  std::string_view line;
  Mark start;
  bool is_empty = true;
};

/// `YAML::Load` ignores all that follows the first document, and `LoadAll` never returns from a
/// stray comma, in which it finds one empty document after another. Throws as they do.
YAML::Node load_only_document(std::string text) {
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  int last_start = -1;
  std::string narrow = text;  // The parser takes UTF-16 too, and counts columns as in UTF-8.
  if (std::erase(narrow, '\0') > 0) narrow.erase(0, narrow.find_first_not_of("\xFE\xFF"));
  for (Skimmer document(narrow); parser.HandleNextDocument(document); document.is_empty = true) {
    if (document.start.pos == last_start) {
      throw YAML::Exception(document.start, "a stray character");
    }
    if (last_start >= 0 && !document.is_empty) {
      throw YAML::Exception(document.start, "a file holds one document, not several");
    }
    last_start = document.start.pos;
  }
  return YAML::Load(text);
}

constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr std::string_view kNoBreakRemedy = "a no-break space (U+00A0); type an ordinary space";

bool has_bare_bang(std::string_view code) {
  constexpr std::array<std::string_view, 4> kStarts = {": !", "- !", ", !", "[!"};
  return std::ranges::any_of(
      kStarts, [&](auto start) { return code.find(start) != std::string_view::npos; });
}

/// What is likely to be behind a syntax error: a `!` on its line, or the nearest blank at or before
/// it that looks like a space and is none to YAML.
std::string likely_cause(std::string_view text, int error_line) {
  std::string cause;
  bool is_json = false;  // where tabs are fine
  for (Lines lines(text); const auto line = lines.next_filled();) {
    if (lines.number() > error_line) break;
    const std::string_view code = line->substr(0, line->find('#'));
    const std::size_t indent = code.find_first_not_of(" \t");
    if (indent == std::string_view::npos) continue;
    is_json = is_json || code.starts_with('{');
    if (code.find(kNoBreakSpace) != std::string_view::npos) {
      cause = fmt::format("; line {} has {}", lines.number(), kNoBreakRemedy);
    } else if (!is_json && code.find('\t') < indent) {
      cause = fmt::format("; line {} is indented with a tab; use spaces", lines.number());
    } else if (lines.number() == error_line && has_bare_bang(code)) {
      cause = fmt::format("; {}", kTagRemedy);
    }
  }
  return cause;
}

/// Unquoted, one is nearly always indentation or a separator that came from a web page.
bool has_bare_no_break_space(const YAML::Node& yaml) {
  return yaml.Scalar().find(kNoBreakSpace) != std::string::npos && yaml.Tag() == "?";
}

}  // namespace

/// Copies yaml-cpp's graph into a tree, within limits that aliases cannot get round.
class NodeBuilder {
 public:
  NodeBuilder(std::string_view file, std::size_t max_values)
      : file_(std::make_shared<std::string>(printable(file))), max_values_(max_values) {}

  Node blank(const YAML::Mark& mark, const std::string& key) const {
    Node node;
    node.file_ = file_;
    node.line_ = std::max(mark.line, 0) + 1;
    node.column_ = std::max(mark.column, 0) + 1;
    node.key_ = lower_case(key);
    if (node.key_ != key) node.written_key_ = key;
    return node;
  }

  Result<Node> build(const YAML::Node& yaml, Node node, int depth) {
    if (depth > kMaxDepth) return node.error(fmt::format("nested over {} deep", kMaxDepth));
    values_ += 1 + ((node.key_.size() + yaml.Scalar().size()) / kBytesPerValue);
    if (values_ > max_values_) {
      return node.error(fmt::format("the file is past the limit of {} values", max_values_));
    }
    if (has_bare_no_break_space(yaml)) return no_break_error(node);
    if (yaml.IsScalar()) {
      node.kind_ = Node::Kind::scalar;
      node.scalar_ = yaml.Scalar();
    } else if (yaml.IsSequence()) {
      node.kind_ = Node::Kind::list;
      for (const auto& item : yaml) {
        node.children_.push_back(PROWL_TRY(build(item, blank(item.Mark(), node.key_), depth + 1)));
      }
    } else if (yaml.IsMap()) {
      node.kind_ = Node::Kind::map;
      std::set<std::string> keys;
      for (const auto& entry : yaml) {
        Node child = blank(entry.first.Mark(), entry.first.Scalar());
        if (has_bare_no_break_space(entry.first)) return no_break_error(child);
        if (!keys.insert(child.key_).second) return child.error("this key is given twice");
        node.children_.push_back(PROWL_TRY(build(entry.second, std::move(child), depth + 1)));
      }
      if (keys.contains(kMergeKey)) PROWL_TRY(merge(node, keys));
    }
    return node;
  }

 private:
  static constexpr int kMaxDepth = 64;
  static constexpr std::size_t kBytesPerValue = 128;
  static constexpr const char* kMergeKey = "<<";

  /// Puts in place of `<<` the entries of its maps, unless `keys` or an earlier map has them.
  static Status merge(Node& node, std::set<std::string>& keys) {
    std::vector<Node> entries;
    for (Node& entry : node.children_) {
      if (entry.key_ != kMergeKey) {
        entries.push_back(std::move(entry));
        continue;
      }
      for (Node& source : entry.is_list() ? std::span(entry.children_) : std::span(&entry, 1)) {
        if (!source.is_map()) return source.error("expected a map to merge, as in <<: *guard");
        for (Node& merged : source.children_) {
          if (keys.insert(merged.key_).second) entries.push_back(std::move(merged));
        }
      }
    }
    node.children_ = std::move(entries);
    return {};
  }

  static Error no_break_error(const Node& node) {
    return node.error(fmt::format("this has {}", kNoBreakRemedy));
  }

  std::shared_ptr<const std::string> file_;
  std::size_t max_values_;
  std::size_t values_ = 0;
};

Result<Node> Node::parse(const File& file, std::size_t max_bytes) {
  if (file.content.size() > max_bytes) {
    return failure(Code::resource_exhausted, "{}: {} bytes are past the limit of {}",
                   printable(file.name), file.content.size(), max_bytes);
  }
  NodeBuilder builder(file.name, max_bytes / 4);
  YAML::Node top;
  try {
    top.reset(load_only_document(file.content));
  } catch (const YAML::Exception& exception) {
    const Node place = builder.blank(exception.mark, "");
    if (exception.msg == kTagRemedy) return place.error(kTagRemedy);
    return place.error("not valid YAML: " + printable(exception.msg) +
                       likely_cause(file.content, place.line()));
  }
  Node root = PROWL_TRY(builder.build(top, builder.blank(top.Mark(), ""), 0));
  if (!root.is_map() && !root.is_null()) return root.error("expected lines of `key: value`");
  if (const Node* version = root.find("version")) {
    if (!version->read(parse_number, 1, 1)) return version->error("this Prowl reads version 1");
  }
  return root;
}

const Node* Node::find(std::string_view key) const {
  const auto all = entries();
  const auto match = std::ranges::find(all, key, &Node::key_);
  return match == all.end() ? nullptr : &*match;
}

Result<const Node*> Node::require(std::string_view key) const {
  if (const Node* node = find(key)) return node;
  return error(fmt::format("`{}` is missing", key));
}

Status Node::allow_keys(std::span<const std::string_view> keys) const {
  if (!is_map() && !is_null()) {
    return error(fmt::format("expected a map, with keys among: {}", fmt::join(keys, ", ")));
  }
  for (const Node& entry : children_) {
    if (std::ranges::find(keys, entry.key_) == keys.end()) {
      return entry.error(fmt::format("unknown key; expected one of: {}{}", fmt::join(keys, ", "),
                                     near_miss(entry.key_, keys)));
    }
  }
  return {};
}

std::span<const Node> Node::entries() const {
  return is_map() ? std::span(children_) : std::span<const Node>();
}

Result<std::span<const Node>> Node::items() const {
  if (!is_list() && !is_null()) return error("expected a list, as in [a, b]");
  return std::span(children_);
}

Result<std::string> Node::text() const {
  if (is_null()) return error("the value is missing");
  if (!is_scalar()) return error("expected a single value, not a list or a map");
  return scalar_;
}

Result<std::string> Node::name() const {
  std::string value = PROWL_TRY(text());
  PROWL_TRY(check_name(value).at(place()));
  return value;
}

Result<Cell> Node::cell(const Levels& levels) const {
  if (!is_list() || children_.size() < 2 || children_.size() > 3) {
    return error("expected a cell, as in [3, 4]");
  }
  const auto x = PROWL_TRY(children_[0].read(parse_integer, INT32_MIN, INT32_MAX));
  const auto y = PROWL_TRY(children_[1].read(parse_integer, INT32_MIN, INT32_MAX));
  LevelCell own{{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)}};
  if (children_.size() == 3) {
    own.z = PROWL_TRY(children_[2].read([&](std::string_view name) { return levels.find(name); }));
  }
  const Result<Cell> found = levels.in_grid(own);
  return found ? found : found.error().at(place());
}

Result<std::vector<Cell>> Node::cells(const Levels& levels) const {
  std::vector<Cell> result;
  for (const Node& item : PROWL_TRY(items())) result.push_back(PROWL_TRY(item.cell(levels)));
  return result;
}

Node Node::emptied() const {
  Node empty = *this;
  empty.kind_ = Kind::null;
  empty.children_.clear();
  return empty;
}

std::string Node::place() const {
  return fmt::format("{}:{}:{}{}{}", *file_, line_, column_, key_.empty() ? "" : ": ",
                     printable(key_));
}

}  // namespace prowl
