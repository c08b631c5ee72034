// Tiled saves one structure in two syntaxes. Each front end turns a file into a tree of elements in
// the words of TMX, so that everything after them is written once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "base/result.h"

namespace prowl::tiled {

/// For a map with its tilesets and templates. Tile data does not count.
inline constexpr std::size_t kMaxDepth = 64;
inline constexpr std::size_t kMaxElements = 1'000'000;
inline constexpr std::size_t kMaxValues = 4'000'000;

/// Joins the name of a property of a class type to that of its member.
inline constexpr char kMemberMark = '\x1F';

struct Property {
  std::string name;
  std::string value;

  /// Whether it stands for a whole property of a class type, which `value` names.
  bool is_class() const { return name.ends_with(kMemberMark); }
  /// The `cost` and the `item` of a member `item.cost`. A plain property has no owner.
  std::string_view own_name() const {
    return std::string_view(name).substr(name.rfind(kMemberMark) + 1);
  }
  std::string_view owner() const {
    return std::string_view(name).substr(0, name.size() - own_name().size());
  }

  void make_member_of(std::string_view parent) {
    constexpr std::size_t kLongest = 256;
    if (name.size() < kLongest) name = std::string(parent.substr(0, kLongest)) + kMemberMark + name;
  }
};

using Properties = std::vector<Property>;

struct Element {
  std::string tag;
  int line = 0;
  bool in_list = false;  ///< Whether it was a member of a JSON array.
  Properties attributes;
  Properties properties;  ///< The user's own, with the members of classes.
  std::vector<Element> children;
  std::string text;                 ///< Tile data that is encoded,
  std::vector<std::uint32_t> gids;  ///< or that was listed tile by tile.

  std::optional<std::string_view> find(std::string_view attribute) const {
    for (const Property& candidate : attributes) {
      if (candidate.name == attribute) return candidate.value;
    }
    return std::nullopt;
  }

  std::string_view get(std::string_view attribute) const { return find(attribute).value_or(""); }

  /// The items of a property that is a list, with commas between them.
  std::string join_values() const {
    std::string joined;
    for (const Element& item : children) {
      if (!joined.empty()) joined += ',';
      joined += item.get("value");
    }
    return joined;
  }

  const Element* child(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &Element::tag);
    return found == children.end() ? nullptr : &*found;
  }
  Element* child(std::string_view name) {
    for (Element& candidate : children) {
      if (candidate.tag == name) return &candidate;
    }
    return nullptr;
  }
};

/// From its element, in either syntax. A bool with no value is false.
inline Property plain_property(const Element& element, std::string_view value) {
  const bool is_unset = value.empty() && element.get("type") == "bool";
  return {std::string(element.get("name")), std::string(is_unset ? "false" : value)};
}

inline Status check_tree(std::size_t depth, std::size_t elements, std::size_t values) {
  if (depth <= kMaxDepth && elements <= kMaxElements && values <= kMaxValues) return {};
  return failure(Code::resource_exhausted,
                 "the map is past the limit of {} levels of nesting, {} elements and {} values",
                 kMaxDepth, kMaxElements, kMaxValues);
}

/// Holds several files together to the limits.
struct TreeCount {
  std::size_t elements = 0;
  std::size_t values = 0;

  Status add(const Element& element) {
    ++elements;
    values += element.attributes.size() + element.properties.size();
    for (const Element& child : element.children) PROWL_TRY(add(child));
    return check_tree(0, elements, values);
  }
};

Result<Element> parse_xml(const File& file);
Result<Element> parse_json(const File& file);

/// Any other JSON, in its own words. Each item of a list is an attribute or a child with the list's
/// key. Of LDtk's long lists, `intGridCsv` and the `px` of `gridTiles` become `gids`, and the tiles
/// of auto-layers are left out.
Result<Element> parse_plain_json(const File& file);

/// The plain values in a JSON object and in those inside it, as the members of a property.
Properties members_of(Element& object);

}  // namespace prowl::tiled
