#include "app/config.h"

#include <gmock/gmock.h>

#include "support/corpus.h"
#include "support/results.h"

namespace prowl {
namespace {

using testing::HasSubstr;
using Texts = std::map<std::string, std::string>;

Result<Config> configure(const std::string& file, const Texts& environment = {},
                         const Texts& flags = {}) {
  const auto lookup = [&](const char* name) {
    return environment.contains(name) ? environment.at(name).c_str() : nullptr;
  };
  return load_config({File{"c.yaml", file}, lookup, flags});
}

TEST(Config, AFlagBeatsAVariableWhichBeatsTheFile) {
  const Config config = must(configure("workers: 1\nmax_worlds: 1\nmax_entities: 1",
                                       {{"PROWL_MAX_WORLDS", "2"}, {"PROWL_MAX_ENTITIES", "2"}},
                                       {{"max_entities", "3"}}));
  EXPECT_EQ(config.runtime.workers, 1);
  EXPECT_EQ(config.runtime.max_worlds, 2U);
  EXPECT_EQ(config.runtime.max_entities, 3U);
}

TEST(Config, TheSampleHasEverySettingAtItsDefault) {
  const std::string sample = load("config/prowl.yaml").content;
  for (const Setting& setting : settings()) {
    // A file or a URL has no default, so it is there as a comment.
    const bool is_path = setting.value_name == "FILE" || setting.value_name == "URL";
    EXPECT_THAT(sample, HasSubstr(fmt::format("\n{}{}:", is_path ? "# " : "", setting.key)));
  }
  const auto fields = [](const Config& c) {
    return std::tuple(c.listen, c.insecure, c.log_level, c.shutdown_grace, c.runtime.workers,
                      c.runtime.history_ticks, c.runtime.max_worlds, c.runtime.max_entities,
                      c.log_format, c.metrics, c.public_metrics, c.runtime.query_niceness,
                      c.runtime.max_cells, c.runtime.max_batch_inputs, c.runtime.max_batch_queries,
                      c.runtime.max_query_work, c.runtime.max_batch_work,
                      c.runtime.max_queued_queries, c.runtime.max_queued_commands,
                      c.runtime.max_memory, c.runtime.max_request_size, c.http,
                      c.gateway.allowed_origins, c.gateway.allowed_hosts, c.gateway.max_connections,
                      c.data, c.health_timeout, c.runtime.rewind, c.runtime.max_rewind_memory);
  };
  EXPECT_EQ(fields(must(configure(sample))), fields(must(configure(""))));
}

TEST(Config, ASizeHasAUnit) {
  EXPECT_EQ(must(configure("max_memory: 3GiB")).runtime.max_memory, 3UL << 30U);
  EXPECT_EQ(must(configure("max_memory: 64MiB")).runtime.max_memory, 64UL << 20U);
  for (const std::string size : {"63MiB", "4096", "4GB", "-1GiB", "MiB", "99999999999GiB"}) {
    EXPECT_THAT(message_of(configure("max_memory: " + size)), HasSubstr("a size from 64MiB"));
  }
}

TEST(Config, MetricsLeaveLoopbackOnlyWhenTold) {
  EXPECT_TRUE(configure("metrics: 127.0.0.1:1"));
  EXPECT_THAT(message_of(configure("metrics: 0.0.0.0:1")), HasSubstr("--public-metrics"));
  EXPECT_TRUE(configure("metrics: 0.0.0.0:1\npublic_metrics: true"));
}

TEST(Config, TheGatewayLeavesLoopbackOnlyAsGrpcDoes) {
  EXPECT_EQ(must(configure("http: auto")).http, std::nullopt);
  EXPECT_EQ(must(configure("http: off")).http, "");
  EXPECT_THAT(message_of(configure("http: 0.0.0.0:1")),
              testing::StartsWith("http: 0.0.0.0:1 is not loopback"));
  EXPECT_TRUE(configure("http: 0.0.0.0:1\ninsecure: true"));
}

TEST(Config, OriginsAreAListOrALineAndAreKeptAsABrowserSendsThem) {
  for (const std::string origins :
       {"[HTTPS://A.example:443/, 'http://[::1]:5173']", "https://a.example, http://[::1]:5173"}) {
    EXPECT_THAT(must(configure("allowed_origins: " + origins)).gateway.allowed_origins,
                testing::ElementsAre("https://a.example", "http://[::1]:5173"));
  }
  for (const std::string origin :
       {"a.example", "null", "https://a.example/play", "https://*.example"}) {
    EXPECT_THAT(message_of(configure("", {}, {{"allowed_origins", origin}})),
                HasSubstr("is not an origin"));
  }
  EXPECT_THAT(message_of(configure("allowed_hosts: [a, 'b:80']")), HasSubstr("no scheme or port"));
}

TEST(Config, AnErrorNamesWhereTheValueCameFrom) {
  EXPECT_THAT(message_of(configure("\nworkers: many")),
              HasSubstr("c.yaml:2:1: workers: \"many\" is not"));
  EXPECT_THAT(message_of(configure("wokers: 2")), HasSubstr("c.yaml:1:1: wokers: unknown key"));
  EXPECT_THAT(message_of(configure("", {{"PROWL_LOG_LEVEL", "loud"}})),
              HasSubstr("PROWL_LOG_LEVEL: "));
  EXPECT_THAT(message_of(configure("", {}, {{"listen", "50051"}})),
              HasSubstr("--listen: \"50051\" is not HOST:PORT"));
}

TEST(Config, OnlyLoopbackIsServedWithoutInsecure) {
  for (const char* address : {"127.0.0.1:1", "127.9.9.9:1", "[::1]:1", "localhost:1"}) {
    EXPECT_TRUE(configure("", {}, {{"listen", address}})) << address;
  }
  for (const char* address : {"0.0.0.0:1", "[::]:1", "127.0.0.1.example:1"}) {
    EXPECT_THAT(message_of(configure("", {}, {{"listen", address}})), HasSubstr("--insecure"));
    EXPECT_TRUE(configure("insecure: true", {}, {{"listen", address}})) << address;
  }
}

}  // namespace
}  // namespace prowl
