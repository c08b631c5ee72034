#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "grid/spec.h"

namespace prowl {

/// The names that open limited links. Tags are in lower case, since their case does not count.
struct Passes {
  std::set<std::string> tags;
  std::set<std::string> factions;

  bool empty() const { return tags.empty() && factions.empty(); }
  /// Takes a link that is limited.
  bool open(const Link& link) const;

  friend bool operator==(const Passes&, const Passes&) = default;
};

/// A grid's links, in the order in which they were added. Each has a number that it keeps when
/// others are removed.
class LinkList {
 public:
  explicit LinkList(std::vector<Link> links);
  /// Adds to `changed` the number of each link that the two lists do not have alike.
  Result<LinkList> edited(const Rect& bounds, const GridEdit& edit,
                          std::vector<std::uint32_t>& changed) const;

  std::span<const Link> all() const { return links_; }
  /// Of each link, and so in rising order.
  std::span<const std::uint32_t> numbers() const { return numbers_; }
  /// Null if no link has that number.
  const Link* find(std::uint32_t number) const;
  std::uint64_t content_hash() const { return hash_; }
  /// All that some link is limited to, whether or not that is enabled.
  const Passes& passes() const { return passes_; }

 private:
  std::vector<Link> links_;
  std::vector<std::uint32_t> numbers_;
  std::uint64_t hash_;
  Passes passes_;
};

/// Those that it adds, replaces, removes or switches.
std::set<std::string_view> links_named_in(const GridEdit& edit);

}  // namespace prowl
