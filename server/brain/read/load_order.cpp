#include "brain/read/load_order.h"

#include <algorithm>
#include <map>

#include "base/document.h"
#include "brain/compile.h"

namespace prowl {
namespace {

std::string text_under(const Result<Node>& root, std::string_view key) {
  const Node* node = root ? root->find(key) : nullptr;
  return node != nullptr && node->is_scalar() ? *node->text() : "";
}

}  // namespace

std::vector<const File*> bases_first(std::span<const File> brains) {
  std::map<std::string, std::size_t> by_name;
  std::vector<std::string> bases;
  for (const File& file : brains) {
    const Result<Node> root = Node::parse(file, kMaxBrainBytes);
    if (std::string name = text_under(root, "name"); !name.empty())
      by_name.emplace(std::move(name), bases.size());
    bases.push_back(text_under(root, "extends"));
  }
  std::vector<const File*> ordered;
  std::vector<bool> is_taken(brains.size());
  for (std::size_t first = 0; first < brains.size(); ++first) {
    const auto end = std::ssize(ordered);
    for (std::size_t i = first; !is_taken[i];) {
      is_taken[i] = true;
      ordered.push_back(&brains[i]);
      if (const auto base = by_name.find(bases[i]); base != by_name.end()) i = base->second;
    }
    std::reverse(ordered.begin() + end, ordered.end());
  }
  return ordered;
}

}  // namespace prowl
