#include <set>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "e2e/served.h"
#include "support/corpus.h"
#include "support/scrape.h"

namespace prowl {
namespace {

using testing::HasSubstr;

/// A server with metrics, which has ticked and answered a query.
class Observed : public testing::Test {
 protected:
  void SetUp() override {
    must(client.call(parse<v1::CreateWorldRequest>(R"(
        world_id: 'secret' tick_rate: 200 map_files {files {name: 'a.txt' text: '....'}}
        spawns {id: 1 kind: ENTITY_KIND_PLAYER cell {}})")));
    must(client.call(
        parse<v1::FindPathRequest>("world_id: 'secret' query {start {} goals {cell {x: 3}}}")));
    eventually([&] { return metrics["prowl_tick_lateness_seconds_count"] > 1; });
  }

  void TearDown() override {
    server.signal(SIGTERM);
    const Exit exit = server.wait();
    EXPECT_EQ(exit.code, 0) << exit.err;
  }

  Program server{{"serve", "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0",
                  "--shutdown-grace", "100ms"}};
  Client client{server.await("listening on ")};
  Scraper metrics{server};
};

std::set<std::string> metrics_named_in(std::string_view text) {
  std::set<std::string> names;
  for (const std::string_view word : split(text, " \n\"`(){}[]/,|")) {
    if (word.starts_with("prowl_")) names.emplace(word);
  }
  return names;
}

TEST_F(Observed, MetricsFollowWhatTheServerDoes) {
  EXPECT_EQ(metrics["prowl_worlds"], 1);
  EXPECT_EQ(metrics["prowl_players"], 1);
  EXPECT_EQ(metrics[R"(prowl_query_seconds_count{kind="path"})"], 1);
  EXPECT_GT(metrics[R"(prowl_tick_phase_seconds_sum{phase="move"})"], 0);
  EXPECT_GT(metrics["prowl_memory_bytes"], 1e6);
  EXPECT_GT(metrics["prowl_memory_limit_bytes"], metrics["prowl_memory_bytes"]);

  auto stream =
      client.subscribe(parse<v1::SubscribeRequest>("world_id: 'secret' resume {epoch: 'old'}"));
  v1::SubscribeResponse response;
  ASSERT_TRUE(stream->read(response));
  EXPECT_EQ(metrics["prowl_subscribers"], 1);
  EXPECT_EQ(metrics[R"(prowl_resyncs_total{reason="new_epoch"})"], 1);
  EXPECT_EQ(metrics[R"(prowl_resyncs_total{reason="new_scope"})"], 0);
  stream.reset();
  eventually([&] { return metrics["prowl_subscribers"] == 0; });

  EXPECT_FALSE(client.call(parse<v1::GetWorldRequest>("world_id: 'secret2'")));
  eventually([&] {
    return metrics.all()[R"(prowl_calls_total{code="NOT_FOUND",method="GetWorld"})"] == 1;
  });
  for (const auto& [series, value] : metrics.all()) EXPECT_THAT(series, Not(HasSubstr("secret")));
}

TEST_F(Observed, TheDashboardShowsEveryMetricAndNoOtherAndTheManualListsThem) {
  std::set<std::string> exported;
  for (const auto& [series, value] : metrics.all()) exported.merge(metrics_named_in(series));

  const auto dashboard = nlohmann::json::parse(load("config/grafana-dashboard.json").content);
  std::set<std::string> shown;
  for (const auto& panel : dashboard.at("panels")) {
    for (const auto& target : panel.at("targets")) {
      shown.merge(metrics_named_in(target.at("expr").get<std::string>()));
    }
  }
  EXPECT_THAT(shown, testing::IsSubsetOf(exported));

  const std::set<std::string> documented = metrics_named_in(load("docs/operation.md").content);
  for (const std::string& name : exported) {
    if (name.ends_with("_sum") || name.ends_with("_count")) continue;
    EXPECT_TRUE(shown.contains(name)) << name;
    EXPECT_TRUE(documented.contains(name.substr(0, name.rfind("_bucket")))) << name;
  }
}

TEST_F(Observed, AMetricsPortInUseStopsASecondServer) {
  const std::string url = server.await("metrics are at http://");
  const std::string taken = url.substr(0, url.find('/'));
  const Exit second = run({"serve", "--listen", "127.0.0.1:0", "--metrics", taken});
  EXPECT_EQ(second.code, 1);
  EXPECT_THAT(second.err, HasSubstr("metrics: cannot listen on " + taken));
}

const std::string hostile_id =
    "a\n2030-01-01T00:00:00.000Z error forged\r\x1b[2J\x7f\u0085\u2028\u2029\u202e\"},\\";

/// The lines that a server logs when it is asked for worlds with hostile ids.
std::vector<std::string> log_of_hostile_ids(const std::string& format) {
  Program server({"serve", "--listen", "127.0.0.1:0", "--log-level", "debug", "--log-format",
                  format, "--shutdown-grace", "100ms"});
  const std::string line = server.await("listening on ");
  const Client client(line.substr(0, line.find('"')));
  // The log has the first 128 bytes of an id, which here is half a character.
  for (const std::string& id :
       {hostile_id, std::string(127, 'b') + "\u00e9", std::string("\xff\n")}) {
    v1::CreateWorldRequest request;
    request.set_world_id(id);
    EXPECT_FALSE(client.call(request));
  }
  server.signal(SIGTERM);
  const std::string log = server.wait().err;
  EXPECT_TRUE(std::ranges::all_of(log, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }))
      << log;
  const auto lines = split(log, "\n");
  return {lines.begin(), lines.end()};
}

TEST(Logs, AUsersTextCannotForgeALineOfText) {
  const std::vector<std::string> lines = log_of_hostile_ids("text");
  EXPECT_THAT(lines, Each(testing::MatchesRegex("[-0-9]+T[:.0-9]+Z (debug|info|warning) .*")));
  EXPECT_THAT(
      lines,
      Contains(HasSubstr(
          R"(world a\n2030-01-01T00:00:00.000Z error forged\r\x1b[2J\x7f\x85\u2028\u2029\u202e)")));
  EXPECT_THAT(lines, Contains(HasSubstr(R"(bbb\xc3: )")));
}

TEST(Logs, EachLineOfJsonIsOneEntryWithTheTextAsItWas) {
  std::vector<std::string> messages;
  const std::vector<std::string> lines = log_of_hostile_ids("json");
  messages.reserve(lines.size());
  for (const std::string& line : lines) {
    const auto entry = nlohmann::json::parse(line);
    EXPECT_EQ(entry.size(), 3U) << line;
    EXPECT_NE(entry.at("level").get<std::string>(), "error");
    EXPECT_TRUE(entry.at("time").get<std::string>().ends_with('Z'));
    messages.push_back(entry.at("message").get<std::string>());
  }
  EXPECT_THAT(messages, Contains(HasSubstr(hostile_id)));
  EXPECT_THAT(messages, Contains(HasSubstr("bbb\ufffd: ")));
  EXPECT_THAT(messages, Contains(HasSubstr("invalid UTF-8")));
}

}  // namespace
}  // namespace prowl
