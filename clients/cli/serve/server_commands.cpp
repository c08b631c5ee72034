#include <cstdlib>

#include "app/serve.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/connection/connection.h"
#include "cli/connection/credentials.h"
#include "cli/terminal/output.h"
#include "cpp/client.h"
#include "scenario/files.h"

namespace prowl::cli {

Status run_serve(const Options& options) {
  ConfigSources sources{.environment = std::getenv, .flags = options.settings};
  if (options.config) sources.file = PROWL_TRY(load_file(*options.config));
  return serve(PROWL_TRY(load_config(sources)));
}

Status run_health(const Options& options) {
  const auto timeout = PROWL_TRY(timeout_of(options, std::chrono::seconds(5)));
  const Credentials credentials = PROWL_TRY(load_client_credentials(options));
  PROWL_TRY(Client(*options.server, credentials)
                .await_health(timeout)
                .at("no server is ready at " + printable(*options.server)));
  show(options.json ? "{\"status\": \"serving\"}\n" : "serving\n");
  return {};
}

}  // namespace prowl::cli
