#pragma once

#include <ostream>
#include <stdexcept>
#include <string>

#include "base/cell.h"
#include "base/result.h"

namespace prowl {

inline std::ostream& operator<<(std::ostream& out, Cell cell) {
  return out << fmt::format("{}", cell);
}

/// The value of a result. An error fails the test.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error("unexpected error: " + result.error().message);
  return *std::move(result);
}

/// The message of an error, to compare with what a user should read.
template <class T>
std::string message_of(const Result<T>& result) {
  return result ? "(no error)" : result.error().message;
}

}  // namespace prowl
