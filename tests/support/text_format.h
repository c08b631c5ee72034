#pragma once

#include <stdexcept>
#include <string>

#include <google/protobuf/text_format.h>

namespace prowl {

/// A message from protobuf's text format.
template <class Message>
Message parse(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) {
    throw std::runtime_error(text);
  }
  return message;
}

}  // namespace prowl
