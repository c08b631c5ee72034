#pragma once

#include <string>

#include "base/random.h"

namespace prowl {

/// Changes one value at any depth of an encoded protobuf message, and keeps the lengths around it
/// right. It needs no schema, so it suits the stored messages, which have no reflection.
void change_encoded(std::string& bytes, Random& random);

}  // namespace prowl
