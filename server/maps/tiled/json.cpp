#include <algorithm>
#include <iterator>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "maps/tiled/element.h"

namespace prowl::tiled {
namespace {

/// Feeds the parser and counts the lines that it has taken, which it does not tell.
struct CountingIterator : std::iterator_traits<std::istreambuf_iterator<char>> {
  const char* at = nullptr;
  int* line = nullptr;

  char operator*() const { return *at; }
  CountingIterator& operator++() {
    if (*at++ == '\n') ++*line;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return at == other.at; }
};

/// Makes an element of each object, tagged with its key, and an attribute of each plain value. It
/// takes the parser's events, since a document would spend 16 bytes on every tile and has no
/// limits.
class Builder {
 public:
  bool is_plain = false;
  int line = 1;
  Element top;
  Status status;

  bool null() { return value(""); }
  bool boolean(bool truth) { return value(truth ? "true" : "false"); }
  bool number_integer(std::int64_t number) { return value(std::to_string(number)); }
  bool number_unsigned(std::uint64_t number) {
    if (skipped_ > 0) {
      if (at_tile_position_)
        open_.back().element->gids.push_back(static_cast<std::uint32_t>(number));
      return true;
    }
    if (!in_tile_data() || number > UINT32_MAX) return value(std::to_string(number));
    open_.back().element->gids.push_back(static_cast<std::uint32_t>(number));
    return true;
  }
  bool number_float(double /*number*/, const std::string& text) { return value(text); }
  bool string(std::string& text) { return value(std::move(text)); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool key(std::string& name) {
    at_tile_position_ = skipped_ > 0 && name == "px" && open_.back().key == "gridTiles";
    if (skipped_ == 0) open_.back().key = name.substr(0, kMaxNameBytes);
    return true;
  }

  bool start_object(std::size_t /*size*/) {
    if (skips()) return true;
    const Open& parent = open_.back();
    parent.element->children.push_back(
        {.tag = parent.key, .line = line, .in_list = parent.is_list});
    open_.push_back({&parent.element->children.back()});
    ++elements_;
    return fits();
  }

  bool start_array(std::size_t /*size*/) {
    if (skips()) return true;
    open_.push_back({open_.back().element, open_.back().key, true});
    return fits();
  }

  bool end_object() { return end_array(); }
  bool end_array() {
    if (skipped_ > 0) {
      --skipped_;
    } else {
      open_.pop_back();
    }
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const std::exception& error) {
    std::string_view cause = error.what();
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) {
      cause.remove_prefix(dash + 3);
    }
    status = invalid("the JSON is damaged or cut short: {}", printable(cause));
    return false;
  }

 private:
  struct Open {
    Element* element;
    std::string key;
    bool is_list = false;
  };

  /// Takes in an object or a list that starts, if it is to be left out.
  bool skips() {
    const std::string& key = open_.back().key;
    if (skipped_ > 0 || (is_plain && (key == "autoLayerTiles" || key == "gridTiles" ||
                                      key == "autoRuleGroups" || key == "tilesets"))) {
      ++skipped_;
    }
    return skipped_ > 0;
  }

  bool in_tile_data() const {
    const Open& open = open_.back();
    if (is_plain) return open.is_list && open.key == "intGridCsv";
    return open.is_list && open.key == "data" &&
           (open.element->tag == "layers" || open.element->tag == "chunks");
  }

  bool value(std::string text) {
    if (skipped_ > 0) return true;
    if (in_tile_data()) {
      status = invalid("{}: {} is not a tile id", open_.back().key, quote(text));
      return false;
    }
    const Open& open = open_.back();
    if (!open.is_list || is_plain) open.element->attributes.push_back({open.key, std::move(text)});
    ++values_;
    return fits();
  }

  bool fits() {
    status = check_tree(open_.size() - 1, elements_, values_);
    return status.ok();
  }

  std::vector<Open> open_ = {{&top}};
  std::size_t elements_ = 0;
  std::size_t values_ = 0;
  std::size_t skipped_ = 0;  // how deep it is in what is left out
  bool at_tile_position_ = false;
};

/// The file's top object, or an element with no tag if it is anything else.
Result<Element> build_tree(const File& file, bool is_plain) {
  Builder builder;
  builder.is_plain = is_plain;
  const CountingIterator begin{{}, file.content.data(), &builder.line};
  const CountingIterator end{{}, begin.at + file.content.size()};
  if (!nlohmann::json::sax_parse(begin, end, &builder)) {
    return builder.status.error().at(fmt::format("{}:{}", printable(file.name), builder.line));
  }
  if (builder.top.children.empty() || builder.top.children.front().in_list) {
    return Element{.line = 1};
  }
  return std::move(builder.top.children.front());
}

/// Properties are a list of names and values, or before Tiled 1.2 a single object.
void take_properties(Element& from, Properties& properties) {
  if (!from.in_list) {
    std::ranges::move(members_of(from), std::back_inserter(properties));
  } else if (from.get("type") == "list") {
    properties.push_back({std::string(from.get("name")), from.join_values()});
  } else if (Element* value = from.child("value")) {
    Properties members = members_of(*value);
    members.push_back({"", std::string(from.get("propertytype"))});
    for (Property& member : members) member.make_member_of(from.get("name"));
    std::ranges::move(members, std::back_inserter(properties));
  } else {
    properties.push_back(plain_property(from, from.get("value")));
  }
}

/// Before Tiled 1.2, tiles and their properties were in objects keyed by the tile's id.
void list_keyed_tiles(Element& tileset) {
  std::vector<Element> tiles;
  for (Element& group : tileset.children) {
    if (group.in_list || (group.tag != "tiles" && group.tag != "tileproperties")) continue;
    for (Element& tile : group.children) {
      if (group.tag == "tileproperties") tile.properties = std::exchange(tile.attributes, {});
      tile.attributes.push_back({"id", std::exchange(tile.tag, "tile")});
      tiles.push_back(std::move(tile));
    }
    group = {};
  }
  std::ranges::move(tiles, std::back_inserter(tileset.children));
}

void take_encoded_data(Element& from, Element& to) {
  const auto data = std::ranges::find(from.attributes, "data", &Property::name);
  if (data != from.attributes.end()) to.text = std::move(data->value);
}

void wrap_tile_data(Element& layer) {
  Element data{.tag = "data", .line = layer.line};
  for (const char* name : {"encoding", "compression"}) {
    data.attributes.push_back({name, std::string(layer.get(name))});
  }
  take_encoded_data(layer, data);
  data.gids = std::move(layer.gids);
  data.children = std::exchange(layer.children, {});
  layer.children.push_back(std::move(data));
}

/// In TMX, an object's shape is a child.
void wrap_shape(Element& object) {
  Element path;
  std::string points;
  for (const Element& child : object.children) {
    if (child.tag != "polygon" && child.tag != "polyline") continue;
    path.tag = child.tag;
    points += fmt::format("{},{} ", child.get("x"), child.get("y"));
  }
  if (!points.empty()) {
    path.attributes.push_back({"points", std::move(points)});
    object.children = {std::move(path)};
  }
  for (const char* shape : {"point", "ellipse", "capsule"}) {
    if (object.get(shape) == "true") object.children.push_back({.tag = shape});
  }
}

void reword_as_tmx(Element& element) {
  std::string& tag = element.tag;
  if (tag == "layers") {
    tag = lower_case(element.find("type").value_or("tilelayer"));
    std::erase_if(element.attributes, [](const Property& each) { return each.name == "type"; });
  } else if (tag == "tilesets" || tag == "tiles" || tag == "objects" || tag == "chunks") {
    tag.pop_back();
  }
  if (tag == "tileset") list_keyed_tiles(element);
  for (Element& child : element.children) {
    if (child.tag == "properties") {
      take_properties(child, element.properties);
    } else {
      reword_as_tmx(child);
    }
  }
  if (tag == "chunk") take_encoded_data(element, element);
  if (tag == "object") wrap_shape(element);
  if (tag == "tilelayer") {
    tag = "layer";
    wrap_tile_data(element);
  }
}

/// What a file holds. Older ones do not say.
std::string kind_of(Element& root) {
  if (const auto type = root.find("type")) return lower_case(*type);
  if (root.find("orientation") || root.child("layers") != nullptr) return "map";
  if (root.child("object") != nullptr) return "template";
  const bool has_tiles = root.find("tilewidth") || root.child("tiles") != nullptr;
  return has_tiles ? "tileset" : "";
}

}  // namespace

Properties members_of(Element& object) {
  Properties members = std::move(object.attributes);
  for (Element& inner : object.children) {
    for (Property& member : members_of(inner)) {
      member.make_member_of(inner.tag);
      members.push_back(std::move(member));
    }
  }
  return members;
}

Result<Element> parse_plain_json(const File& file) { return build_tree(file, true); }

Result<Element> parse_json(const File& file) {
  Element root = PROWL_TRY(build_tree(file, false));
  root.tag = kind_of(root);
  reword_as_tmx(root);
  return root;
}

}  // namespace prowl::tiled
