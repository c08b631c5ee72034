#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rpc/access/keyring.h"

namespace prowl {

inline constexpr std::uint32_t kDefaultPlayerRadius = 16;

/// A JWT, signed with HS256. An `id` tells it from others with the same claims.
std::string mint_token(const std::string& world, const PlayerSight& sight, WallTime now,
                       std::chrono::seconds lifetime, const std::string& secret,
                       const std::string& id = "");

/// The player that a token stands for. Nothing of a token is parsed until its signature is proven.
Result<Caller> verify_token(std::string_view token, std::span<const TokenSecret> secrets,
                            WallTime now, std::chrono::seconds max_lifetime);

}  // namespace prowl
