#include "scenario/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include <fmt/format.h>

#include "base/text.h"
#include "maps/map.h"

namespace prowl {

Result<std::string> read_shipped(const std::string& path) {
  const auto files = shipped_files();
  const auto file = std::ranges::find(files, path, &ShippedFile::path);
  if (file == files.end()) return failure(Code::not_found, "{} is not shipped", quote(path));
  return std::string(file->content);
}

std::vector<std::string> list_shipped(const std::string& folder) {
  const std::filesystem::path wanted = std::filesystem::path(folder) / "";
  std::vector<std::string> names;
  for (const ShippedFile& file : shipped_files()) {
    const std::filesystem::path path(file.path);
    if (path.parent_path() / "" == wanted) names.push_back(path.filename());
  }
  std::ranges::sort(names);
  return names;
}

Result<std::string> read_from_disk(const std::string& path) {
  const auto unreadable = [&] {
    const std::string cause = std::generic_category().message(errno);
    return failure(Code::not_found, "cannot read {}: {}", quote(path), cause);
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (file == nullptr) return unreadable();
  std::string content;
  std::array<char, 65'536> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
    content.append(block.data(), size);
    if (content.size() > kMaxMapBytes) {
      return failure(Code::resource_exhausted, "{} is past the limit of {} MiB", quote(path),
                     kMaxMapBytes >> 20U);
    }
  }
  if (std::ferror(file.get()) != 0) return unreadable();
  return content;
}

Result<File> load_file(const std::string& path) {
  std::string content = PROWL_TRY(read_from_disk(path));
  return File{path, std::move(content)};
}

std::vector<std::string> list_on_disk(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
       entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    if (entry->is_regular_file(error)) names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> shipped_scenario_names() {
  std::vector<std::string> names;
  for (const ShippedFile& file : shipped_files()) {
    if (file.path.starts_with("scenarios/")) {
      names.push_back(std::filesystem::path(file.path).stem());
    }
  }
  return names;
}

Result<Scenario> find_scenario(const std::string& path_or_name) {
  std::error_code ignored;
  const auto status = std::filesystem::status(path_or_name, ignored);
  if (exists(status) && !is_directory(status)) {
    return load_scenario(path_or_name, read_from_disk, list_on_disk);
  }
  const std::string shipped = fmt::format("scenarios/{}.yaml", path_or_name);
  if (read_shipped(shipped)) return load_scenario(shipped, read_shipped, list_shipped);
  return failure(Code::not_found, "{} is neither a file nor a shipped scenario ({})",
                 quote(path_or_name), fmt::join(shipped_scenario_names(), ", "));
}

}  // namespace prowl
