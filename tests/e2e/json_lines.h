#pragma once

#include <vector>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "support/program.h"

namespace prowl {

using Json = nlohmann::json;

/// Runs a command that must succeed with `--json`, and parses each line that it prints.
inline std::vector<Json> run_json(Words arguments) {
  arguments.emplace_back("--json");
  const Exit exit = run(arguments);
  EXPECT_EQ(exit.code, 0) << exit.err;
  std::vector<Json> lines;
  for (const std::string_view line : split(exit.out, "\n")) lines.push_back(Json::parse(line));
  return lines;
}

}  // namespace prowl
