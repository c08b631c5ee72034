#include "app/log.h"

#include <algorithm>

#include <nlohmann/json.hpp>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "app/log_queue.h"

namespace prowl {
namespace {

/// Leaves quotes and backslashes alone, since most call sites have quoted a user's text already.
std::string as_text(std::string_view message) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~'; };
  std::string line;
  for (auto next = message.begin(); next != message.end();) {
    const auto odd = std::find_if_not(next, message.end(), is_plain);
    line.append(next, odd);
    next = std::find_if(odd, message.end(), is_plain);
    const std::string escaped = fmt::format("{:?}", std::string_view(odd, next));
    line.append(escaped, 1, escaped.size() - 2);
  }
  return line;
}

std::string as_json(std::string_view message) {
  constexpr bool kOnlyAscii = true;
  return nlohmann::json(message).dump(-1, ' ', kOnlyAscii,
                                      nlohmann::json::error_handler_t::replace);
}

class EscapedMessage final : public spdlog::custom_flag_formatter {
 public:
  explicit EscapedMessage(LogFormat format) : format_(format) {}

  void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    const std::string_view message(entry.payload.data(), entry.payload.size());
    line.append(format_ == LogFormat::json ? as_json(message) : as_text(message));
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<EscapedMessage>(format_);
  }

 private:
  LogFormat format_;
};

std::unique_ptr<spdlog::formatter> make_log_formatter(LogFormat format) {
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<EscapedMessage>('*', format)
      .set_pattern(format == LogFormat::json
                       ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})"
                       : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %*");
  return formatter;
}

/// In a terminal, the level of a warning is yellow and that of an error is red.
std::string log_line_of(spdlog::formatter& formatter, const spdlog::details::log_msg& entry) {
  static const bool is_terminal = isatty(STDERR_FILENO) == 1;
  spdlog::memory_buf_t buffer;
  formatter.format(entry, buffer);
  std::string line = fmt::to_string(buffer);
  if (is_terminal && entry.level >= spdlog::level::warn && entry.color_range_end > 0) {
    line.insert(entry.color_range_end, "\x1b[m");
    line.insert(entry.color_range_start,
                entry.level == spdlog::level::warn ? "\x1b[1;33m" : "\x1b[1;31m");
  }
  return line;
}

class QueueSink final : public spdlog::sinks::base_sink<std::mutex> {
 public:
  using base_sink::base_sink;

 private:
  void sink_it_(const spdlog::details::log_msg& entry) override {
    LogQueue::instance().push(log_line_of(*formatter_, entry));
  }
  void flush_() override { LogQueue::instance().flush(); }
};

}  // namespace

void set_up_log(const std::string& level, LogFormat format) {
  LogQueue::instance().describe_gaps_with([format](std::uint64_t lines) {
    const std::string message =
        fmt::format("dropped {} lines of the log, since standard error took no more", lines);
    return log_line_of(*make_log_formatter(format), {"prowl", spdlog::level::warn, message});
  });
  auto logger = std::make_shared<spdlog::logger>(
      "prowl", std::make_shared<QueueSink>(make_log_formatter(format)));
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(std::move(logger));
}

}  // namespace prowl
