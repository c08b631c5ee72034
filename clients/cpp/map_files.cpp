#include "cpp/map_files.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <map>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "cpp/make.h"

namespace prowl::make {
namespace {

using Attributes = std::map<std::string, std::string, std::less<>>;

Result<std::string> content_of(const std::filesystem::path& path) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) return failure(Code::not_found, "{}: {}", path.string(), error.message());
  std::string content(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (stream.read(content.data(), static_cast<std::streamsize>(size))) return content;
  return failure(Code::permission_denied, "{}: the file cannot be read", path.string());
}

/// Takes the text before `end` off `text`, and `end` with it. With no `end`, it takes all.
std::string_view take_until(std::string_view& text, std::string_view end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + end.size(), text.size()));
  return taken;
}

/// Tiled escapes only these in a file's name.
std::string unescaped(std::string_view value) {
  constexpr std::array<std::string_view, 5> kNames = {"amp", "lt", "gt", "quot", "apos"};
  constexpr std::string_view kMeanings = "&<>\"'";
  std::string text(take_until(value, "&"));
  while (!value.empty()) {
    const auto* name = std::ranges::find(kNames, take_until(value, ";"));
    text += name == kNames.end() ? '?' : kMeanings[name - kNames.begin()];
    text += take_until(value, "&");
  }
  return text;
}

/// `tag` is what follows an element's name.
Attributes attributes_of(std::string_view tag) {
  Attributes attributes;
  while (tag.find_first_of("=>") != std::string_view::npos && tag[tag.find_first_of("=>")] == '=') {
    std::string name(take_until(tag, "="));
    std::erase_if(name, [](unsigned char c) { return std::isspace(c) != 0; });
    const std::size_t opening = tag.find_first_of("\"'");
    if (opening == std::string_view::npos) break;
    const std::string_view quote = tag.substr(opening, 1);
    tag.remove_prefix(opening + 1);
    attributes[name] = unescaped(take_until(tag, quote));
  }
  return attributes;
}

std::vector<std::string> references_in_xml(std::string_view text) {
  std::vector<std::string> found;
  for (take_until(text, "<"); !text.empty(); take_until(text, "<")) {
    if (text.starts_with("!--")) {
      take_until(text, "-->");
    } else if (text.starts_with("![CDATA[")) {
      take_until(text, "]]>");
    } else if (const auto name = text.substr(0, text.find_first_of(" \t\r\n>"));
               name == "tileset" || name == "object") {
      Attributes attributes = attributes_of(text.substr(name.size()));
      found.push_back(attributes[attributes.contains("firstgid") ? "source" : "template"]);
    }
  }
  return found;
}

std::vector<std::string> references_in_json(const std::string& text) {
  using Json = nlohmann::json;
  std::vector<std::string> found;
  const auto note = [&](int, Json::parse_event_t event, const Json& value) {
    if (event != Json::parse_event_t::object_end) return true;
    const auto name = value.find(value.contains("firstgid") ? "source" : "template");
    if (name != value.end() && name->is_string()) found.push_back(name->get<std::string>());
    return true;
  };
  // The server says what is wrong with a file that does not parse, and where.
  if (Json::parse(text, note, false).is_discarded()) found.clear();
  return found;
}

std::vector<std::string> references_in(const v1::File& file) {
  std::string ending = std::filesystem::path(file.name()).extension().string();
  for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (ending == ".tmx" || ending == ".tsx" || ending == ".tx") {
    return references_in_xml(file.data());
  }
  if (ending == ".tmj" || ending == ".tsj" || ending == ".tj" || ending == ".json") {
    return references_in_json(file.data());
  }
  return {};
}

}  // namespace

Result<v1::File> read_file(const std::string& path) {
  std::string content = PROWL_TRY(content_of(path));
  return file(std::filesystem::path(path).filename().string(), std::move(content));
}

Result<v1::MapFiles> read_map(const std::string& path) {
  const std::filesystem::path map_path(path);
  std::vector<std::filesystem::path> names = {map_path.filename()};
  v1::MapFiles map;
  for (std::size_t next = 0; next < names.size(); ++next) {
    std::string content = PROWL_TRY(content_of(map_path.parent_path() / names[next]));
    const v1::File& read = *map.add_files() = file(names[next].string(), std::move(content));
    for (std::string& reference : references_in(read)) {
      // A name that starts with a colon is one of Tiled's own resources.
      if (reference.empty() || reference.starts_with(':')) continue;
      std::ranges::replace(reference, '\\', '/');
      auto name = (names[next].parent_path() / reference).lexically_normal();
      if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
    }
  }
  return map;
}

}  // namespace prowl::make
