#include <gmock/gmock.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include "app/config.h"
#include "base/text.h"
#include "rpc/access/gate.h"
#include "rpc/access/player_token.h"
#include "support/corpus.h"
#include "support/results.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kFirst = "first-0123456789abcdefghijklmnopqrstuv";
constexpr const char* kSecond = "second-0123456789abcdefghijklmnopqrstuv";
constexpr WallTime kNow{1'000'000s};

std::string base64url(std::string_view bytes) {
  std::string text((bytes.size() + 3) * 2, '\0');
  text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                              reinterpret_cast<const unsigned char*>(bytes.data()),
                              static_cast<int>(bytes.size())));
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  std::erase(text, '=');
  return text;
}

/// A token as a backend would make it, without the server's library.
std::string sign(const std::string& claims, std::string_view secret = kFirst,
                 const std::string& header = R"({"alg":"HS256","typ":"JWT"})",
                 const EVP_MD* hash = EVP_sha256()) {
  const std::string body = base64url(header) + "." + base64url(claims);
  std::array<unsigned char, EVP_MAX_MD_SIZE> mac{};
  unsigned size = 0;
  HMAC(hash, secret.data(), static_cast<int>(secret.size()),
       reinterpret_cast<const unsigned char*>(body.data()), body.size(), mac.data(), &size);
  return body + "." + base64url({reinterpret_cast<const char*>(mac.data()), size});
}

Result<Caller> verify(const std::string& token) {
  const std::vector<TokenSecret> secrets = {{"new", kFirst, {"*"}}, {"old", kSecond, {"a-*"}}};
  return verify_token(token, secrets, kNow, 600s);
}

constexpr const char* kClaims = R"({"world":"w","sub":"7","exp":1000060})";

TEST(Token, CarriesAnyIdAndAnyWorldExactly) {
  const Caller minted =
      must(verify(mint_token("wörld*", {EntityId{UINT64_MAX}, 5}, kNow, 600s, kFirst)));
  EXPECT_EQ(number(minted.sight->entity), UINT64_MAX);
  EXPECT_EQ(minted.sight->radius, 5U);
  EXPECT_EQ(minted.expires, kNow + 600s);
  EXPECT_TRUE(minted.may_use("wörld*"));
  EXPECT_FALSE(minted.may_use("wörld2"));

  const Caller plain = must(verify(sign(kClaims)));
  EXPECT_EQ(plain.role, Role::player);
  EXPECT_EQ(plain.sight->radius, kDefaultPlayerRadius);
  EXPECT_TRUE(verify(sign(R"({"world":"w","sub":"7","exp":1000060.5,"aud":["x","prowl"]})")));
}

TEST(Token, EachSecretSignsOnlyForItsWorlds) {
  EXPECT_TRUE(verify(sign(R"({"world":"a-1","sub":"7","exp":1000060})", kSecond)));
  EXPECT_THAT(message_of(verify(sign(kClaims, kSecond))), HasSubstr("does not sign for"));
}

TEST(Token, OnlyHS256ByAKnownSecretPasses) {
  const std::string good = sign(kClaims);
  const std::string none = sign(kClaims, kFirst, R"({"alg":"none"})");
  for (const std::string& token :
       {sign(kClaims, "another"), sign(kClaims, ""), none, none.substr(0, none.rfind('.') + 1),
        sign(kClaims, kFirst, R"({"alg":"HS512"})", EVP_sha512()),
        sign(kClaims, kFirst, R"({"alg":"RS256"})"), sign(kClaims, kFirst, R"({"alg":"what"})"),
        sign(kClaims, kFirst, R"({"alg":1})"), sign(kClaims, kFirst, "[]"),
        sign(kClaims, kFirst, R"({"alg":"HS256","crit":["x"]})"), sign("[1]"), sign("7"), sign(""),
        good + ".", good + "A", std::string(".."), std::string("\xff.\xff.\xff")}) {
    EXPECT_THAT(message_of(verify(token)), testing::StartsWith("token: ")) << token;
  }
  for (std::size_t i = 0; i < good.size(); ++i) {
    std::string changed = good;
    changed[i] = changed[i] == 'A' ? 'B' : 'A';
    EXPECT_FALSE(verify(changed)) << i;
    EXPECT_FALSE(verify(good.substr(0, i))) << i;
  }
}

TEST(Token, ABadClaimIsNamed) {
  const std::map<std::string, std::string> cases = {
      {R"("sub":"7")", "exp: this claim is required"},
      {R"("sub":"7","exp":1000000)", "expired"},
      {R"("sub":"7","exp":"soon")", "exp: expected seconds"},
      {R"("sub":"7","exp":1000631)", "max_token_lifetime"},
      {R"("sub":"7","exp":1e300,"iat":1e300)", "max_token_lifetime"},
      {R"("sub":"7","exp":1000060,"iat":999459)", "max_token_lifetime"},
      {R"("sub":"7","exp":1000060,"nbf":1000031)", "nbf"},
      {R"("sub":7,"exp":1000060)", "sub: expected"},
      {R"("sub":"18446744073709551616","exp":1000060)", "sub: expected"},
      {R"("sub":"7","exp":1000060,"radius":-1)", "radius"},
      {R"("sub":"7","exp":1000060,"aud":"shop")", "aud"}};
  for (const auto& [claims, why] : cases) {
    EXPECT_THAT(message_of(verify(sign(R"({"world":"w",)" + claims + "}"))), HasSubstr(why));
  }
  EXPECT_TRUE(verify(sign(R"({"world":"w","sub":"7","exp":1000060,"iat":999460})")));
  EXPECT_THAT(message_of(verify(sign(R"({"sub":"7","exp":1000060})"))), HasSubstr("world: "));
}

TEST(Keyring, FindsTheHolderOfAWholeKeyAndNothingElse) {
  Keyring keyring;
  must(keyring.read({"k.yaml", fmt::format("keys:\n- name: a\n  role: Game_Server\n  worlds: "
                                           "[lobby, arena-*]\n  key: {}\ntoken_secrets:\n- name: "
                                           "b\n  worlds: lobby\n  secret: {}\n",
                                           kFirst, kSecond)}));
  const Caller* caller = keyring.find(kFirst);
  ASSERT_NE(caller, nullptr);
  EXPECT_EQ(caller->role, Role::game_server);
  for (const char* world : {"lobby", "arena-", "arena-9"}) EXPECT_TRUE(caller->may_use(world));
  for (const char* world : {"lobby2", "arena", "", "*"}) EXPECT_FALSE(caller->may_use(world));
  for (const std::string& wrong :
       {std::string(kFirst, 37), std::string(kFirst) + "x", std::string(kSecond), std::string()}) {
    EXPECT_EQ(keyring.find(wrong), nullptr);
  }
}

TEST(Keyring, AnErrorNamesTheLineAndNeverTheKey) {
  const std::map<std::string, std::string> cases = {
      {"", "k.yaml: there is no entry"},
      {"@", "k.yaml:1:1: expected YAML"},
      {"@: admin", "k.yaml:1: expected only the fields"},
      {"keys: {@: 1, @: 2}", "expected YAML"},
      {"keys: @", "k.yaml:1: keys: expected a list"},
      {"keys:\n- @", "k.yaml:2: expected only the fields"},
      {"keys:\n- {name: a, role: @, worlds: w, key: admin}", "k.yaml:2: role: expected"},
      {"keys:\n- {name: a, role: player, worlds: w, key: @}", "role: expected"},
      {"keys:\n- {name: a, role: admin, key: @}", "worlds: expected"},
      {"keys:\n- {name: a, role: admin, worlds: ['a*b'], key: @}", "worlds: expected"},
      {"keys:\n- {name: a, role: admin, worlds: *, key: @}", "needs quotes"},
      {"keys:\n- {name: a, role: admin, worlds: w, key: @ @}", "no spaces"},
      {"keys:\n- {name: a, role: admin, worlds: w, key: 0123456789abcdef0123456789abcde}", "32 to"},
      {"token_secrets:\n- {name: a, worlds: w, secret: " + std::string(64, 'a') + "}", "different"},
      {"keys: [{name: a, role: admin, worlds: w, key: @}]\n"
       "token_secrets: [{name: b, worlds: w, secret: @}]",
       "k.yaml:2: an earlier entry has the same key"}};
  for (const auto& [pattern, why] : cases) {
    std::string text;
    for (const char c : pattern) text += c == '@' ? kFirst : std::string(1, c);
    const std::string message = message_of(Keyring().read({"k.yaml", text}));
    EXPECT_THAT(message, HasSubstr(why)) << pattern;
    EXPECT_THAT(message, Not(HasSubstr("0123456789")));
  }
}

Result<Config> configure(const std::string& file,
                         const std::map<std::string, std::string>& environment = {}) {
  return load_config({File{"c.yaml", file}, [&](const char* name) {
                        return environment.contains(name) ? environment.at(name).c_str() : nullptr;
                      }});
}

TEST(AccessSettings, AnAddressOtherThanLoopbackNeedsCredentials) {
  const std::string open = "listen: 0.0.0.0:1";
  EXPECT_THAT(message_of(configure(open)), HasSubstr("keys_file"));
  EXPECT_TRUE(configure(open, {{"PROWL_ADMIN_KEY", kFirst}}));
  EXPECT_TRUE(configure(open, {{"PROWL_TOKEN_SECRET", kFirst}}));
  EXPECT_TRUE(configure(
      open, {{"PROWL_KEYS",
              fmt::format("keys: [{{name: a, role: admin, worlds: w, key: {}}}]", kFirst)}}));
}

TEST(AccessSettings, AKeyThatIsEmptyOrMisplacedStopsTheServer) {
  for (const char* name : {"PROWL_ADMIN_KEY", "PROWL_TOKEN_SECRET", "PROWL_KEYS"}) {
    EXPECT_THAT(message_of(configure("", {{name, ""}})), HasSubstr(name));
  }
  for (const char* name : {"PROWL_KEYS_FILE", "PROWL_TLS_CLIENT_CA", "PROWL_DATA"}) {
    EXPECT_THAT(message_of(configure("", {{name, ""}})), HasSubstr("leave the setting out"));
  }
  EXPECT_EQ(message_of(configure("", {{"PROWL_KEYS_FILE", kFirst}})),
            "keys_file: expected the name of a file, not what is in it");
}

TEST(AccessSettings, TheSampleHasTheDefaults) {
  const ServerOptions sample = must(configure(load("config/prowl.yaml").content)).server;
  const ServerOptions usual;
  EXPECT_EQ(sample.limits, usual.limits);
  EXPECT_EQ(std::tie(sample.keepalive_time, sample.keepalive_timeout, sample.max_network_memory),
            std::tie(usual.keepalive_time, usual.keepalive_timeout, usual.max_network_memory));
}

TEST(Account, RequestsComeBackAtTheRateAndAreNotSavedUp) {
  const CallerLimits limits{.max_request_rate = {4}};
  Account account(limits, false);
  const auto admitted_at = [&](std::chrono::milliseconds time) {
    int count = 0;
    while (count < 100 && account.count_request(SteadyTime(time))) ++count;
    return count;
  };
  EXPECT_EQ(admitted_at(1s), 4);
  EXPECT_EQ(admitted_at(1'500ms), 2);
  EXPECT_EQ(admitted_at(1h), 4);
}

TEST(Account, WorkThatIsOverdrawnIsPaidBack) {
  const CallerLimits limits;
  Account account(limits, true);
  EXPECT_TRUE(account.check_work(SteadyTime(1s)));
  account.count_work(99ms);
  EXPECT_TRUE(account.check_work(SteadyTime(1s)));
  account.count_work(201ms);
  EXPECT_THAT(message_of(account.check_work(SteadyTime(2'900ms))), HasSubstr("max_player_time"));
  EXPECT_TRUE(account.check_work(SteadyTime(3'100ms)));
}

Caller player(std::uint64_t id, WallTime expires) {
  return {Role::player, "", {"w"}, PlayerSight{EntityId{id}}, expires};
}

TEST(Accounts, APlayerIsForgottenOnlyOnceItsTokensHaveExpiredAndItsCallsEnded) {
  const CallerLimits limits{.max_players = 2};
  Accounts accounts(limits);
  const auto busy = must(accounts.of(player(1, kNow + 5s), kNow));
  must(accounts.of(player(2, kNow + 10s), kNow));
  EXPECT_THAT(message_of(accounts.of(player(3, kNow + 1h), kNow + 9s)), HasSubstr("max_players"));
  EXPECT_TRUE(accounts.of(player(3, kNow + 1h), kNow + 10s));
  EXPECT_EQ(must(accounts.of(player(1, kNow + 1h), kNow + 10s)), busy);
}

TEST(Gate, APlayerHasSoManyCallsAtOnce) {
  Gate gate({.limits = {.max_player_calls = 2}});
  const auto enter = [&] { return gate.enter(kRights[1], false, player(1, WallTime::max())); };
  const Pass first = must(enter());
  must(enter());
  EXPECT_THAT(message_of(enter()), HasSubstr("limit of 2 calls at once (max_player_calls)"));
  gate.leave(&first, {});
  EXPECT_TRUE(enter());
}

}  // namespace
}  // namespace prowl
