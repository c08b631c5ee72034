#include "rpc/access/player_token.h"

#include <cctype>

#include <jwt/jwt.hpp>
#include <openssl/crypto.h>

#include "base/hash.h"
#include "base/text.h"
#include "grid/distance.h"

namespace prowl {
namespace {

using Json = nlohmann::json;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t kMaxTokenBytes = 4'096;
/// How far ahead of this server's clock a backend's may be.
constexpr double kSkewSeconds = 30;
constexpr const char* kAudience = "prowl";

Error refusal(std::string_view why) { return failure(Code::unauthenticated, "token: {}", why); }

bool is_well_formed(std::string_view token) {
  return token.size() <= kMaxTokenBytes && std::ranges::count(token, '.') == 2 &&
         std::ranges::all_of(token, [](unsigned char c) {
           return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
         });
}

// The library's own check parses the token first, and its comparison stops at the first difference.
bool is_signed_by(std::string_view token, const std::string& secret) {
  const std::size_t dot = token.rfind('.');
  const auto [mac, error] = jwt::HMACSign<jwt::algo::HS256>::sign(secret, token.substr(0, dot));
  if (error) return false;
  std::string expected = jwt::base64_encode(mac.data(), mac.size());
  expected.resize(jwt::base64_uri_encode(expected.data(), expected.size()));
  const std::string_view given = token.substr(dot + 1);
  return given.size() == expected.size() &&
         CRYPTO_memcmp(given.data(), expected.data(), given.size()) == 0;
}

Json json_of(std::string_view part) {
  constexpr bool kThrows = false;
  return Json::parse(jwt::base64_uri_decode(part.data(), part.size()), nullptr, kThrows);
}

// The library's own reader takes no `typ` but JWT. A `typ` is a media type, so its case does not
// count, and `application/` may be left out.
Result<Json> claims_of(std::string_view token) {
  const std::size_t dot = token.find('.');
  const Json header = json_of(token.substr(0, dot));
  Json claims = json_of(token.substr(dot + 1, token.rfind('.') - dot - 1));
  if (!header.is_object() || !claims.is_object()) {
    return refusal("its header or its claims are not those of a JWT");
  }
  const auto text = [&](const char* name) {
    const auto found = header.find(name);
    return found != header.end() && found->is_string() ? lower_case(found->get<std::string>()) : "";
  };
  if (text("alg") != "hs256") return refusal("alg: only HS256 is taken");
  if (header.contains("crit")) return refusal("crit: no extension is known");
  constexpr std::array<std::string_view, 4> kTypes = {"jwt", "application/jwt", "at+jwt",
                                                      "application/at+jwt"};
  if (header.contains("typ") && std::ranges::count(kTypes, text("typ")) == 0) {
    return refusal("typ: expected JWT, at+jwt or application/jwt, or none");
  }
  return claims;
}

/// The claim, or null. Claims are not copied, since that recurses as deep as they nest.
const Json& claim(const Json& claims, const char* name) {
  static const Json none;
  const auto found = claims.find(name);
  return found == claims.end() ? none : *found;
}

Result<WallTime> expiry_of(const Json& claims, WallTime now, std::chrono::seconds max_lifetime) {
  const double present = Seconds(now.time_since_epoch()).count();
  const auto time = [&](const char* name) -> Result<double> {
    const Json& value = claim(claims, name);
    if (value.is_number()) return value.get<double>();
    if (value.is_null()) return present;
    return refusal(fmt::format("{}: expected seconds since 1970, as a number", name));
  };
  if (claim(claims, "exp").is_null()) return refusal("exp: this claim is required");
  const double expiry = PROWL_TRY(time("exp"));
  if (expiry <= present) return refusal("it has expired");
  if (PROWL_TRY(time("nbf")) > present + kSkewSeconds) return refusal("nbf: it is not valid yet");
  const double issued = std::min(PROWL_TRY(time("iat")), present + kSkewSeconds);
  const double skew = claim(claims, "iat").is_null() ? kSkewSeconds : 0;
  if (expiry - issued > Seconds(max_lifetime).count() + skew) {
    return refusal(fmt::format("exp: it lives longer than the limit of {}s (max_token_lifetime)",
                               max_lifetime.count()));
  }
  return WallTime(std::chrono::duration_cast<WallTime::duration>(Seconds(expiry)));
}

Result<PlayerSight> sight_of(const Json& claims) {
  const Json& subject = claim(claims, "sub");
  const auto id = parse_unsigned(subject.is_string() ? subject.get<std::string>() : "");
  if (!id) return refusal("sub: expected the entity's id as a string of digits, as in \"17\"");
  const Json& radius = claim(claims, "radius");
  const Json& see_all = claim(claims, "see_all");
  if (!see_all.is_null() && !see_all.is_boolean())
    return refusal("see_all: expected true or false");
  const bool sees_all = see_all.is_boolean() && see_all.get<bool>();
  if (radius.is_null()) return PlayerSight{EntityId{*id}, kDefaultPlayerRadius, sees_all};
  if (!radius.is_number() || !check_range(radius.get<double>(), 0, kMaxStepsApart)) {
    return refusal(fmt::format("radius: expected a number from 0 to {}", kMaxStepsApart));
  }
  return PlayerSight{EntityId{*id}, radius.get<std::uint32_t>(), sees_all};
}

bool is_for_prowl(const Json& audience) {
  const auto is_prowl = [](const Json& one) { return one == kAudience; };
  return audience.is_null() || std::any_of(audience.begin(), audience.end(), is_prowl);
}

}  // namespace

std::string mint_token(const std::string& world, const PlayerSight& sight, WallTime now,
                       std::chrono::seconds lifetime, const std::string& secret,
                       const std::string& id) {
  jwt::jwt_object token{jwt::params::algorithm("HS256"), jwt::params::secret(secret)};
  token.add_claim("aud", kAudience)
      .add_claim("world", world)
      .add_claim("sub", std::to_string(number(sight.entity)))
      .add_claim("radius", sight.radius)
      .add_claim("iat", now)
      .add_claim("exp", now + lifetime);
  if (sight.sees_all) token.add_claim("see_all", true);
  if (!id.empty()) token.add_claim("jti", id);
  return token.signature();
}

Result<Caller> verify_token(std::string_view token, std::span<const TokenSecret> secrets,
                            WallTime now, std::chrono::seconds max_lifetime) {
  if (!is_well_formed(token)) return refusal("it is not a JWT of up to 4,096 bytes");
  const auto signer = std::ranges::find_if(
      secrets, [&](const TokenSecret& known) { return is_signed_by(token, known.secret); });
  if (signer == secrets.end()) return refusal("it is not signed with HS256 and a known secret");

  const Json claims = PROWL_TRY(claims_of(token));
  Caller caller{.role = Role::player, .name = signer->name};
  caller.expires = PROWL_TRY(expiry_of(claims, now, max_lifetime));
  caller.sight = PROWL_TRY(sight_of(claims));
  caller.token_digest = Hasher().add(token).value();
  if (!is_for_prowl(claim(claims, "aud"))) return refusal("aud: expected \"prowl\", or none");
  const Json& world = claim(claims, "world");
  if (!world.is_string() || !check_name(world.get<std::string>())) {
    return refusal("world: expected a world's id, as a string");
  }
  caller.worlds = {world.get<std::string>()};
  if (!matches_any(signer->worlds, caller.worlds.front())) {
    return refusal("world: its secret does not sign for that world");
  }
  return caller;
}

}  // namespace prowl
