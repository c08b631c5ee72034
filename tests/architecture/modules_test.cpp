#include <algorithm>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include "base/text.h"
#include "support/corpus.h"

namespace prowl {
namespace {

using Names = std::set<std::string>;

/// What each folder of `server/` may use, and through those whatever they may. Of the folders
/// inside those, only the ones of `sim` have an order.
const std::map<std::string, Names> may_use = {
    {"base", {}},
    {"grid", {"base"}},
    {"maps", {"grid"}},
    {"path", {"grid"}},
    {"brain", {"base"}},
    {"sim/inputs", {"grid", "brain"}},
    {"sim/spatial", {"path"}},
    {"sim/state", {"sim/inputs", "sim/spatial"}},
    {"sim/navigation", {"sim/state"}},
    {"sim/hazards", {"sim/navigation"}},
    {"sim/crowds", {"sim/navigation"}},
    {"sim/tiles", {"sim/hazards", "sim/crowds"}},
    {"sim/continuous", {"sim/hazards", "sim/crowds"}},
    {"sim/motion", {"sim/tiles", "sim/continuous"}},
    {"sim/perception", {"sim/motion"}},
    {"sim/orders", {"sim/motion"}},
    {"sim/spawning", {"sim/motion"}},
    {"sim/knowledge", {"sim/perception"}},
    {"sim", {"sim/spawning", "sim/orders", "sim/knowledge"}},
    {"scenario", {"sim", "maps"}},
    {"store", {"sim"}},
    {"runtime", {"store", "maps"}},
    {"rpc", {"runtime"}},
    {"cluster", {"runtime"}},
    {"web", {"base"}},
    {"app", {"rpc", "cluster", "scenario", "web"}},
};

bool can_reach(const std::string& from, const std::string& to) {
  return from == to || std::ranges::any_of(may_use.at(from),
                                           [&](const auto& next) { return can_reach(next, to); });
}

/// Takes a path from `server/`.
std::string folder_of(const std::filesystem::path& path) {
  const std::string top = *path.begin();
  return top == "sim" ? path.parent_path().string() : top;
}

/// Calls `check(file, folder, line)` for each line of the server's source.
template <class Check>
void for_each_line(Check check) {
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("server")) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() != ".h" && path.extension() != ".cpp") continue;
    const std::string folder = folder_of(path.lexically_relative("server"));
    ASSERT_TRUE(may_use.contains(folder)) << path;
    const File file = load(path);
    for (Lines lines(file.content); const auto line = lines.next();)
      check(file.name, folder, *line);
    ++files;
  }
  EXPECT_GT(files, 50);
}

TEST(Modules, NoIncludeGoesUpward) {
  for_each_line([](const std::string& file, const std::string& folder, std::string_view line) {
    if (!line.starts_with("#include \"")) return;
    const std::string used = folder_of(split(line, "\"")[1]);
    const bool is_generated = used == "prowl" || used == "grpc";
    const bool is_allowed =
        is_generated ? can_reach(folder, "rpc") || folder == "cluster" : can_reach(folder, used);
    EXPECT_TRUE(is_allowed) << file << ": " << line;
  });
}

TEST(Modules, NoFolderHasMoreFilesThanOneCanTakeIn) {
  constexpr int kMostFiles = 32;
  std::map<std::filesystem::path, int> files;
  for (const char* top : {"server", "clients/cli", "clients/cpp"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
      if (entry.is_regular_file()) ++files[entry.path().parent_path()];
    }
  }
  for (const auto& [folder, count] : files) EXPECT_LE(count, kMostFiles) << folder;
}

// The linker would silently merge the members of two such types.
TEST(Modules, NoTwoHeadersDefineATypeOfOneName) {
  Names defined;
  for_each_line([&](const std::string& file, const std::string&, std::string_view line) {
    const bool defines =
        (line.starts_with("struct ") || line.starts_with("class ")) && !line.ends_with(';');
    if (!defines || !file.ends_with(".h")) return;
    const auto words = split(line, " ");
    EXPECT_TRUE(defined.emplace(words[words[1].starts_with('[') ? 2 : 1]).second)
        << file << ": " << line;
  });
}

// It would keep only one of their values.
TEST(Modules, NoTwoHeadersDefineAConstantOfOneName) {
  Names defined;
  for_each_line([&](const std::string& file, const std::string&, std::string_view line) {
    if (!line.starts_with("inline const")) return;
    const auto words = split(line.substr(0, line.find_first_of("={")), " ");
    EXPECT_TRUE(defined.emplace(words.back()).second) << file << ": " << line;
  });
}

TEST(Modules, TheCoreHasNoTransportThreadsClockFilesOrChance) {
  const Names core = {"base", "grid", "maps", "path", "brain", "sim"};
  const Names banned = {"<grpc",     "<google/", "<boost/asio", "<spdlog",  "<thread>",
                        "<mutex>",   "<atomic>", "<future>",    "<chrono>", "<ctime>",
                        "<fstream>", "<cstdio>", "<iostream>",  "<random>", "thread_local"};
  for_each_line([&](const std::string& file, const std::string& folder, std::string_view line) {
    if (!core.contains(folder.substr(0, folder.find('/')))) return;
    for (const std::string& word : banned) {
      EXPECT_EQ(line.find(word), std::string_view::npos) << file << ": " << line;
    }
  });
}

}  // namespace
}  // namespace prowl
