// A brain drawn for people. Nodes are numbered as in an explanation.
#pragma once

#include <string>

#include "brain/brain.h"

namespace prowl {

std::string draw_mermaid(const Brain& brain);
std::string draw_dot(const Brain& brain);

/// The compiled ops with their two jumps, and the shortcuts by which each resumes.
std::string list_tables(const Brain& brain);

}  // namespace prowl
