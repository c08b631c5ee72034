#pragma once

#include "base/result.h"
#include "cli/options.h"

namespace prowl::cli {

// server_commands.cpp
Status run_serve(const Options& options);
Status run_health(const Options& options);

// credentials.cpp
Status run_key(const Options& options);
Status run_token(const Options& options);

// world_commands.cpp
Status run_world_create(const Options& options);
Status run_world_list(const Options& options);
Status run_world_show(const Options& options);
Status run_world_pause(const Options& options);
Status run_world_resume(const Options& options);
Status run_world_export_map(const Options& options);
Status run_world_delete(const Options& options);
Status run_brain_load(const Options& options);
Status run_explain(const Options& options);

// archive_commands.cpp
Status run_world_export(const Options& options);
Status run_world_import(const Options& options);
Status run_record(const Options& options);
Status run_replay(const Options& options);

// live_commands.cpp
Status run_watch(const Options& options);
Status run_demo(const Options& options);

// brain_commands.cpp
Status run_brain_check(const Options& options);
Status run_brain_graph(const Options& options);

// One file each.
Status run_bench_brains(const Options& options);
Status run_bench_crowd(const Options& options);
Status run_sim(const Options& options);
Status run_path(const Options& options);
Status run_map_inspect(const Options& options);
Status run_bench_paths(const Options& options);

}  // namespace prowl::cli
