#include "base/result.h"

#include <fmt/format.h>

namespace prowl {

Error Error::at(std::string_view place) const {
  return {code, fmt::format("{}: {}", place, message)};
}

Error format_error(Code code, fmt::string_view format, fmt::format_args args) {
  return {code, fmt::vformat(format, args)};
}

ErrorBox::ErrorBox(const Error& error) : error_(new Error(error)) {}

ErrorBox::ErrorBox(const ErrorBox& other)
    : error_(other.error_ == nullptr ? nullptr : new Error(*other.error_)) {}

const Error& ErrorBox::operator*() const {
  if (error_ == nullptr) throw std::bad_optional_access();
  return *error_;
}

void ErrorBox::locate(std::string_view place) {
  if (error_ != nullptr) *error_ = error_->at(place);
}

void ErrorBox::destroy() noexcept { delete error_; }

}  // namespace prowl
