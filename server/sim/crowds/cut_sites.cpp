#include "sim/crowds/cut_sites.h"

#include <algorithm>

namespace prowl {

// Gives the lowest number that is one move from its subtree.
int CutSites::visit(Site site) {
  Node& node = nodes_[site];
  int lowest = node.number = ++size_;
  for (const Site next : moves_[site]) {
    const bool is_child = !has(next);
    const int reached = is_child ? visit(next) : nodes_[next].number;
    if (is_child && reached >= node.number) nodes_[next].hangs_on = site;
    lowest = std::min(lowest, reached);
  }
  node.size = size_ + 1 - node.number;
  return lowest;
}

CutSites::Part CutSites::part_with(Site site, Site cut) const {
  const int number = nodes_[site].number;
  Part rest{cut, size_ - 1};
  for (const Site next : moves_[cut]) {
    const Node& top = nodes_[next];
    if (top.hangs_on != cut) continue;
    if (number >= top.number && number < top.number + top.size) return {next, top.size};
    rest.size -= top.size;
  }
  return rest;
}

}  // namespace prowl
