// The ways to show the answer to a path query.
#pragma once

#include <string>

#include "prowl/v1/path.pb.h"

namespace prowl::cli {

/// The line of `--json`. Keys beyond status, cost and cells are there only when they say something.
std::string path_json(const v1::Path& path, const v1::PathQuery& query);

/// One line for people.
std::string path_headline(const v1::Path& path);

/// The cells, and the trace if there is one.
std::string path_details(const v1::Path& path);

}  // namespace prowl::cli
