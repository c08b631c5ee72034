#pragma once

#include <algorithm>
#include <vector>

#include "base/document.h"

namespace prowl {

/// One map of a brain's file, laid over the same map of each brain that it extends.
class Section {
 public:
  /// The first is the furthest base, and the last is the brain's own.
  explicit Section(std::vector<const Node*> layers = {}) : layers_(std::move(layers)) {}

  bool empty() const { return layers_.empty(); }
  const std::vector<const Node*>& layers() const { return layers_; }

  /// From the last layer that has the key, or null.
  const Node* find(std::string_view key) const {
    const Section values = under(key);
    return values.empty() ? nullptr : values.layers_.back();
  }
  /// The value under a key in each layer that has it.
  Section under(std::string_view key) const {
    std::vector<const Node*> values;
    for (const Node* layer : layers_) {
      if (const Node* value = layer->find(key)) values.push_back(value);
    }
    return Section(std::move(values));
  }
  /// Each key once, in the order in which they first appear.
  std::vector<std::string_view> keys() const {
    std::vector<std::string_view> all;
    for (const Node* layer : layers_) {
      const auto earlier = std::ssize(all);
      for (const Node& entry : layer->entries()) {
        if (std::count(all.begin(), all.begin() + earlier, entry.key()) == 0)
          all.emplace_back(entry.key());
      }
    }
    return all;
  }

  Status allow_keys(std::initializer_list<std::string_view> allowed) const {
    for (const Node* layer : layers_) PROWL_TRY(layer->allow_keys(allowed));
    return {};
  }

 private:
  std::vector<const Node*> layers_;
};

}  // namespace prowl
