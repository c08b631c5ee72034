#include <algorithm>

#include <pugixml.hpp>

#include "base/text.h"
#include "maps/tiled/element.h"

namespace prowl::tiled {
namespace {

/// Turns pugixml's tree into ours, in the order of the file.
class Converter {
 public:
  explicit Converter(const File& file) : file_(file) {}

  /// `file:line` for an offset, which is not before the last one asked for.
  std::string place_of(std::ptrdiff_t offset) {
    return fmt::format("{}:{}", printable(file_.name), line_at(offset));
  }

  Result<Element> convert(pugi::xml_node node, std::size_t depth) {
    Element element{.tag = node.name(), .line = line_at(node.offset_debug())};
    for (const pugi::xml_attribute attribute : node.attributes()) {
      element.attributes.push_back({attribute.name(), attribute.value()});
    }
    if (const Status size = check_tree(depth, ++elements_, 0); !size) {
      return size.error().at(place_of(node.offset_debug()));
    }
    const bool holds_tiles = element.tag == "data" || element.tag == "chunk";
    for (const pugi::xml_node child : node.children()) {
      if (child.type() != pugi::node_element) {
        element.text += child.value();
      } else if (holds_tiles && std::string_view(child.name()) == "tile") {
        const auto gid = parse_integer(child.attribute("gid").as_string("0"), 0, UINT32_MAX);
        if (!gid) return gid.error().at(place_of(child.offset_debug()) + ": gid");
        element.gids.push_back(static_cast<std::uint32_t>(*gid));
      } else {
        adopt(element, PROWL_TRY(convert(child, depth + 1)));
      }
    }
    return element;
  }

 private:
  /// Properties rise through the elements that wrap them, to the one that they describe.
  static void adopt(Element& parent, Element child) {
    if (child.tag != "properties" && child.tag != "property") {
      parent.children.push_back(std::move(child));
      return;
    }
    if (child.tag == "property" && child.get("type") == "list") {
      parent.properties.push_back({std::string(child.get("name")), child.join_values()});
    } else if (child.tag == "property" && child.get("type") == "class") {
      child.properties.push_back({"", std::string(child.get("propertytype"))});
      for (Property& member : child.properties) member.make_member_of(child.get("name"));
    } else if (child.tag == "property") {
      parent.properties.push_back(plain_property(child, child.find("value").value_or(child.text)));
    }
    std::ranges::move(child.properties, std::back_inserter(parent.properties));
  }

  int line_at(std::ptrdiff_t offset) {
    const std::string& text = file_.content;
    for (; counted_ < std::min(offset, std::ssize(text)); ++counted_) {
      if (text[counted_] == '\n' || (text[counted_] == '\r' && text[counted_ + 1] != '\n')) ++line_;
    }
    return line_;
  }

  const File& file_;
  std::ptrdiff_t counted_ = 0;
  int line_ = 1;
  std::size_t elements_ = 0;
};

}  // namespace

Result<Element> parse_xml(const File& file) {
  // pugixml takes memory for every tag and attribute, so they are counted before it starts.
  const std::size_t marks =
      std::ranges::count_if(file.content, [](char c) { return c == '<' || c == '='; });
  if (marks > kMaxValues) {
    return failure(Code::resource_exhausted,
                   "{}: the file is past the limit of {} tags and attributes; save its layers as "
                   "CSV or Base64",
                   printable(file.name), kMaxValues);
  }
  Converter converter(file);
  pugi::xml_document document;
  const auto parsed = document.load_buffer(file.content.data(), file.content.size());
  if (!parsed) {
    return invalid("{}: the XML is damaged or cut short: {}", converter.place_of(parsed.offset),
                   lower_case(parsed.description()));
  }
  return converter.convert(document.document_element(), 1);
}

}  // namespace prowl::tiled
