// The ways to show why an NPC did what it did.
#pragma once

#include <string>

#include "cli/terminal/terminal.h"
#include "prowl/v1/explanation.pb.h"

namespace prowl::cli {

/// A section for each part that has something to say.
std::string explanation_text(const v1::Explanation& explanation, const Terminal& terminal,
                             bool with_state);
/// One line, with every key.
std::string explanation_json(const v1::Explanation& explanation);

}  // namespace prowl::cli
