// A brain drawn for people. Nodes are numbered as in an explanation.
#pragma once

#include <string>
#include <vector>

#include "brain/brain.h"

namespace prowl {

enum class Figure : std::uint8_t { branch, condition, action, state };

struct BrainGraph {
  struct Box {
    NodeId id;
    Figure figure;
    std::string text;
    int line;
  };
  struct Arrow {
    NodeId from;
    NodeId to;
    std::string text;
    bool is_transition;
  };

  std::vector<Box> boxes;  ///< The root first.
  std::vector<Arrow> arrows;
};

BrainGraph graph_of(const Brain& brain);

std::string draw_mermaid(const Brain& brain);
std::string draw_dot(const Brain& brain);

/// The compiled ops with their two jumps, and the shortcuts by which each resumes.
std::string list_tables(const Brain& brain);

}  // namespace prowl
