#include "cpp/map_files.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <map>
#include <regex>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "cpp/make.h"

namespace prowl::make {
namespace {

using Attributes = std::map<std::string, std::string, std::less<>>;

/// A project is looked for in the map's folder, and then in so many above it.
constexpr int kFoldersAbove = 4;

std::string ending_of(const std::filesystem::path& name) {
  std::string ending = name.extension().string();
  for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return ending;
}

bool is_tiled_map(const std::filesystem::path& name) {
  const std::string ending = ending_of(name);
  return ending == ".tmx" || ending == ".tmj" || ending == ".json" || ending == ".world";
}

/// A folder above the map may be closed to this user, and then has none.
std::vector<std::string> names_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder / ".", error), end; entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

/// `map` and the results are relative to `folder`.
std::vector<std::filesystem::path> projects_for(const std::filesystem::path& folder,
                                                const std::filesystem::path& map) {
  std::vector<std::filesystem::path> projects;
  std::filesystem::path up = map.parent_path();
  for (int above = 0; above <= kFoldersAbove && projects.empty(); ++above, up /= "..") {
    for (const std::string& name : names_in(folder / up)) {
      if (ending_of(name) == ".tiled-project") projects.push_back((up / name).lexically_normal());
    }
  }
  return projects;
}

std::vector<std::string> maps_that_fit(const std::string& pattern,
                                       const std::filesystem::path& folder) try {
  const std::regex expression(pattern);
  std::vector<std::string> names = names_in(folder);
  std::erase_if(names, [&](const std::string& name) {
    return !is_tiled_map(name) || !std::regex_search(name, expression);
  });
  return names;
} catch (const std::regex_error&) {
  return {};  // The server says what is wrong with it.
}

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

std::vector<std::string> references_in_json(const std::string& text,
                                            const std::filesystem::path& path) {
  const bool is_world = ending_of(path) == ".world";
  using Json = nlohmann::json;
  std::vector<std::string> found;
  const auto note = [&](int, Json::parse_event_t event, const Json& value) {
    if (event != Json::parse_event_t::object_end) return true;
    const auto text_of = [&](const char* key) {
      const auto member = value.find(key);
      return member != value.end() && member->is_string() ? member->get<std::string>() : "";
    };
    const auto keep = [&](std::string name) {
      if (!name.empty()) found.push_back(std::move(name));
    };
    keep(text_of(value.contains("firstgid") ? "source" : "template"));
    keep(text_of(is_world ? "fileName" : "externalRelPath"));
    if (const std::string pattern = text_of("regexp"); is_world && !pattern.empty()) {
      std::ranges::for_each(maps_that_fit(pattern, path.parent_path()), keep);
    }
    return true;
  };
  // The server says what is wrong with a file that does not parse, and where.
  if (Json::parse(text, note, false).is_discarded()) found.clear();
  return found;
}

std::vector<std::string> references_in(const v1::File& file, const std::filesystem::path& path) {
  const std::string ending = ending_of(path);
  if (ending == ".tmx" || ending == ".tsx" || ending == ".tx") {
    return references_in_xml(file.data());
  }
  if (ending == ".tmj" || ending == ".tsj" || ending == ".tj" || ending == ".json" ||
      ending == ".ldtk" || ending == ".world") {
    return references_in_json(file.data(), path);
  }
  return {};
}

Result<v1::MapFiles> gather(const std::filesystem::path& folder,
                            const std::vector<std::filesystem::path>& maps) {
  std::vector<std::filesystem::path> names;
  const auto want = [&](const std::filesystem::path& name) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  };
  std::ranges::for_each(maps, want);
  for (const auto& map : maps) {
    if (is_tiled_map(map)) std::ranges::for_each(projects_for(folder, map), want);
  }
  v1::MapFiles upload;
  while (std::cmp_less(upload.files_size(), names.size())) {
    const std::string name = names[upload.files_size()].generic_string();
    std::string content = PROWL_TRY(content_of(folder / name));
    const v1::File& read = *upload.add_files() = file(name, std::move(content));
    for (std::string& reference : references_in(read, folder / name)) {
      // A name that starts with a colon is one of Tiled's own resources.
      if (reference.empty() || reference.starts_with(':')) continue;
      std::ranges::replace(reference, '\\', '/');
      want((std::filesystem::path(name).parent_path() / reference).lexically_normal());
    }
  }
  return upload;
}

}  // namespace

Result<v1::File> read_file(const std::string& path) {
  std::string content = PROWL_TRY(content_of(path));
  return file(std::filesystem::path(path).filename().string(), std::move(content));
}

Result<v1::MapFiles> read_map(const std::string& path) {
  const std::filesystem::path map(path);
  return gather(map.parent_path(), {map.filename()});
}

Result<v1::MapFiles> read_levels(const std::vector<std::string>& paths) {
  if (paths.empty()) return invalid("a world needs at least one level");
  const std::filesystem::path here = std::filesystem::current_path();
  const std::filesystem::path folder = (here / paths.front()).lexically_normal().parent_path();
  std::vector<std::filesystem::path> maps;
  maps.reserve(paths.size());
  for (const std::string& path : paths) {
    maps.push_back((here / path).lexically_normal().lexically_relative(folder));
  }
  v1::MapFiles upload = PROWL_TRY(gather(folder, maps));
  for (const auto& map : maps) upload.add_levels()->set_file(map.generic_string());
  return upload;
}

}  // namespace prowl::make
