#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace prowl {

enum class LogFormat : std::uint8_t { text, json };

inline constexpr std::array<std::string_view, 2> kLogFormatNames = {"text", "json"};

/// Sends the log to standard error, through the `LogQueue`, which must be flushed before the
/// process exits. An entry is always one line of valid UTF-8 with no control characters, whatever
/// its message holds.
void set_up_log(const std::string& level, LogFormat format = LogFormat::text);

}  // namespace prowl
