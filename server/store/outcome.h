#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/ids.h"
#include "base/result.h"

namespace prowl {

struct Rejection {
  std::uint32_t index = 0;
  Code code = Code::unknown;

  friend bool operator==(const Rejection&, const Rejection&) = default;
};

/// Where a world stood once a command was done.
struct Outcome {
  Tick tick = 0;
  Revision revision = 0;
  std::uint64_t accepted_inputs = 0;
  std::vector<Rejection> rejections;
  std::vector<std::string> messages;  ///< For the first few rejections.
  std::vector<std::string> warnings;

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// What tells a retry from a new request.
struct RequestKey {
  std::string id;                 ///< Chosen by the caller. An empty one is never a retry.
  std::uint64_t fingerprint = 0;  ///< Of what is asked.
};

/// A player's token that has opened a world.
struct TokenUse {
  std::uint64_t digest = 0;
  EntityId entity{};
  std::int64_t expires = 0;  ///< In seconds since 1970.
};

/// How a request with an id was answered, or what a deletion leaves behind.
struct Receipt {
  std::uint64_t scope = 0;  ///< Requests of different scopes may use the same id.
  RequestKey key;
  Result<Outcome> outcome = Outcome();
  std::string epoch;  ///< Of the world that it made, if any.
  std::string world;  ///< The world that it deleted, if `tokens` had opened that.
  std::vector<TokenUse> tokens;

  /// About how much memory it takes.
  std::size_t bytes() const {
    std::size_t total = sizeof(Receipt) + epoch.size() + (tokens.size() * sizeof(TokenUse));
    if (!outcome) return total + outcome.error().message.size();
    for (const std::string& text : outcome->messages) total += sizeof(std::string) + text.size();
    for (const std::string& text : outcome->warnings) total += sizeof(std::string) + text.size();
    return total + (outcome->rejections.size() * sizeof(Rejection));
  }
};

using ReceiptPtr = std::shared_ptr<const Receipt>;

}  // namespace prowl
