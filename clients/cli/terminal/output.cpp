#include "cli/terminal/output.h"

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <fmt/compile.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "base/text.h"

namespace prowl::cli {

std::string json_string(std::string_view text) { return nlohmann::json(text).dump(); }

std::string json_number(double value) {
  return nlohmann::json(std::round(value * 1e9) / 1e9).dump();
}

std::string json_cell(Cell cell) { return fmt::format(FMT_COMPILE("[{},{}]"), cell.x, cell.y); }

std::string json_cell(LevelCell cell) {
  return cell.z == 0 ? json_cell(cell.cell)
                     : fmt::format("[{},{},{}]", cell.cell.x, cell.cell.y, cell.z);
}

std::string json_cells(std::span<const LevelCell> cells) {
  std::string text = "[";
  for (const LevelCell cell : cells)
    text.append(text.size() > 1 ? "," : "").append(json_cell(cell));
  return text + "]";
}

std::string_view wire_name(int value, std::span<const std::string_view> names) {
  return value >= 1 && value <= std::ssize(names) ? names[value - 1] : "unknown";
}

void show(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  }
}

Status save(const std::string& path, std::string_view content) {
  namespace fs = std::filesystem;
  std::error_code error;
  // A device, a pipe or a link is written through.
  const bool is_plain = !fs::exists(fs::symlink_status(path, error)) ||
                        fs::is_regular_file(fs::symlink_status(path, error));
  const std::string draft = is_plain ? fmt::format("{}.{}.part", path, getpid()) : path;
  std::ofstream file(draft, std::ios::binary);
  file << content;
  file.close();
  error = {file ? 0 : errno, std::generic_category()};
  if (!error) fs::rename(draft, path, error);
  if (!error) return {};
  if (is_plain) std::remove(draft.c_str());
  return failure(Code::failed_precondition, "cannot write {}: {}", quote(path), error.message());
}

}  // namespace prowl::cli
