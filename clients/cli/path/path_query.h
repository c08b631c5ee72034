#pragma once

#include <span>

#include "base/levels.h"
#include "base/place.h"
#include "cli/options.h"
#include "prowl/v1/path.pb.h"

namespace prowl::cli {

/// The query that the options describe, with no start. Its one goal has a range but no target.
Result<v1::PathQuery> query_template(const Options& options);

/// The whole query, with `--from`, and `--to` or `--flee`.
Result<v1::PathQuery> single_query(const Options& options, std::span<const Place> places,
                                   const Levels& levels);

}  // namespace prowl::cli
