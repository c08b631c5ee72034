#include "cli/commands.h"

namespace prowl::cli {

Status run_brain_check(const Options& /*options*/) { return invalid("not yet"); }
Status run_brain_graph(const Options& /*options*/) { return invalid("not yet"); }
Status run_bench_brains(const Options& /*options*/) { return invalid("not yet"); }
Status run_bench_crowd(const Options& /*options*/) { return invalid("not yet"); }

}  // namespace prowl::cli
