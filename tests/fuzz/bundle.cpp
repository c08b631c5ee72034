#include "fuzz/bundle.h"

#include "base/text.h"
#include "scenario/files.h"

namespace prowl {
namespace {

constexpr std::string_view kSeparator = "\n==";

/// Removes what comes before `end`, and `end` too.
std::string_view take_until(std::string_view& text, std::string_view end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
  return taken;
}

}  // namespace

std::string bundle(const std::vector<File>& files) {
  std::string input;
  for (const File& file : files) input += fmt::format("\n=={}\n{}", file.name, file.content);
  return input.substr(1);
}

std::vector<File> unbundle(std::string_view input) {
  if (input.starts_with("==")) input.remove_prefix(2);
  std::vector<File> files;
  do {
    std::string_view content = take_until(input, kSeparator);
    const std::string_view name = take_until(content, "\n");
    files.push_back({std::string(name), std::string(content)});
  } while (!input.empty());
  return files;
}

MapSource unbundle_map(std::string_view input) {
  MapSource source{.files = unbundle(input)};
  if (source.files.size() > 1 && source.files.back().name == "rule") {
    const auto terms = split(source.files.back().content, "\n");
    source.options.collision = {terms.begin(), terms.end()};
    source.files.pop_back();
  }
  return source;
}

std::vector<File> shipped_under(std::string_view folder) {
  std::vector<File> files;
  for (const auto& [path, content] : shipped_files()) {
    if (path.starts_with(folder)) files.push_back({std::string(path), std::string(content)});
  }
  return files;
}

}  // namespace prowl
