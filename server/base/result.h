#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include <fmt/core.h>

namespace prowl {

/// The kind of an error. The numbers are gRPC's canonical codes.
enum class Code : std::uint8_t {
  cancelled = 1,
  unknown = 2,
  invalid_argument = 3,
  deadline_exceeded = 4,
  not_found = 5,
  already_exists = 6,
  permission_denied = 7,
  resource_exhausted = 8,
  failed_precondition = 9,
  aborted = 10,  ///< Within a cluster: the world is not on this node, and nothing was done.
  internal = 13,
  unavailable = 14,
  data_loss = 15,
  unauthenticated = 16,
};

/// Why something was refused. The message names the place, the value and the limit or remedy.
struct [[nodiscard]] Error {
  Code code = Code::unknown;
  std::string message;

  /// The same error, as seen from an enclosing file or field.
  [[gnu::cold]] Error at(std::string_view place) const;
};

[[gnu::cold]] Error format_error(Code code, fmt::string_view format, fmt::format_args args);

template <class... Args>
Error failure(Code code, fmt::format_string<Args...> format, Args&&... args) {
  return format_error(code, format, fmt::make_format_args(args...));
}

template <class... Args>
Error invalid(fmt::format_string<Args...> format, Args&&... args) {
  return format_error(Code::invalid_argument, format, fmt::make_format_args(args...));
}

/// An error on the heap, or none. Thousands of places pass an error on, so the code that copies one
/// is kept out of line: with a `std::variant`, it is a large share of the build's time.
class ErrorBox {
 public:
  ErrorBox() = default;
  [[gnu::cold]] explicit ErrorBox(const Error& error);
  ErrorBox(const ErrorBox& other);
  ErrorBox(ErrorBox&& other) noexcept : error_(std::exchange(other.error_, nullptr)) {}
  ErrorBox& operator=(ErrorBox other) noexcept {
    std::swap(error_, other.error_);
    return *this;
  }
  ~ErrorBox() {
    if (error_ != nullptr) destroy();
  }

  const Error& operator*() const;
  /// Puts `place` before the message, if there is an error.
  void locate(std::string_view place);

 private:
  [[gnu::cold]] void destroy() noexcept;

  Error* error_ = nullptr;
};

/// A value, or the error that stands in its place.
template <class T>
class [[nodiscard]] Result {
 public:
  Result()
    requires std::same_as<T, std::monostate>
      : value_(T()) {}
  Result(T value) : value_(std::move(value)) {}
  Result(const Error& error) : error_(error) {}

  bool ok() const { return value_.has_value(); }
  explicit operator bool() const { return ok(); }

  const T& operator*() const& { return value_.value(); }
  T& operator*() & { return value_.value(); }
  T&& operator*() && { return std::move(value_).value(); }
  const T* operator->() const { return &**this; }
  T* operator->() { return &**this; }
  const Error& error() const { return *error_; }

  /// This result, with `place` put before the message if it is an error.
  Result at(std::string_view place) && {
    if (!ok()) error_.locate(place);
    return std::move(*this);
  }

 private:
  std::optional<T> value_;
  ErrorBox error_;
};

/// Success, written `return {};`, or an error.
using Status = Result<std::monostate>;

}  // namespace prowl

/// Yields a result's value, or returns its error from the enclosing function. Keep it out of braced
/// initialisers, where GCC would skip the destructors of the members already built.
#define PROWL_TRY(...) PROWL_TRY_NUMBERED(__COUNTER__, __VA_ARGS__)
#define PROWL_TRY_NUMBERED(number, ...) PROWL_TRY_INTO(number, __VA_ARGS__)
#define PROWL_TRY_INTO(number, ...)                   \
  __extension__({                                     \
    auto tried##number = (__VA_ARGS__);               \
    if (!tried##number) return tried##number.error(); \
    *std::move(tried##number);                        \
  })
