#include "maps/tiled/load.h"

#include <algorithm>

#include "base/text.h"
#include "grid/spec.h"
#include "maps/tiled/fields.h"

namespace prowl::tiled {
namespace {

std::string place_of(const File& file, const Element& element) {
  return fmt::format("{}:{}", printable(file.name), element.line);
}

bool ends_in(std::string_view name, std::initializer_list<std::string_view> endings) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(endings, [&](auto ending) { return lower.ends_with(ending); });
}

std::size_t bytes_of(const Object& object) {
  std::size_t bytes =
      object.name.size() + object.type.size() + (object.points.size() * sizeof(Vec2));
  for (const Property& property : object.properties) {
    bytes += sizeof(Property) + property.name.size() + property.value.size();
  }
  return bytes;
}

/// References run one way, from map to template to tileset, so there is no cycle to follow.
class Loader {
 public:
  Loader(const File& file, const Open& open, const Classes& classes)
      : file_(file), open_(open), classes_(classes) {}

  Result<Model> load() && {
    if (file_.name.size() > kMaxPathBytes) {
      return invalid("{}: the name is past the limit of {} bytes", printable(file_.name),
                     kMaxPathBytes);
    }
    Element map = PROWL_TRY(parse(file_, "map"));
    const std::string place = place_of(file_, map);
    model_.file = printable(file_.name);
    model_.has_project = classes_.has_project();
    model_.layout = PROWL_TRY(read_layout(map).at(place));
    model_.properties = std::move(map.properties);
    PROWL_TRY(add_defaults(map.get("class"), model_.properties).at(place));
    infinite_ =
        PROWL_TRY(parse_boolean(map.find("infinite").value_or("0")).at(place + ": infinite"));
    if (!infinite_) model_.bounds = PROWL_TRY(read_size(map).at(place));
    model_.tilesets = PROWL_TRY(load_tilesets(file_, map));
    PROWL_TRY(load_layers(map, std::nullopt));
    if (infinite_ && !has_chunks_) model_.bounds = PROWL_TRY(read_size(map).at(place));
    return std::move(model_);
  }

 private:
  Status add_defaults(std::string_view type, Properties& properties, const Tile* tile = nullptr) {
    return classes_.add_defaults(type, tile == nullptr ? nullptr : &tile->properties, properties);
  }

  /// Parses a file that should hold a `kind` of thing: a map, a tileset or a template.
  Result<Element> parse(const File& file, std::string_view kind) {
    const bool is_xml = ends_in(file.name, {".tmx", ".tsx", ".tx", ".xml"});
    Element root = PROWL_TRY(is_xml ? parse_xml(file) : parse_json(file));
    PROWL_TRY(count_.add(root).at(printable(file.name)));
    if (root.tag == kind) return root;
    return invalid("{}: this is not a Tiled {}{}", place_of(file, root), kind,
                   root.tag.empty() ? "" : ", but a " + quote(root.tag));
  }

  /// The name of a file that `from` refers to. Only Tiled's own kinds of file are ever asked for.
  static Result<std::string> name_for(const File& from, std::string_view reference) {
    if (reference.size() > kMaxPathBytes) {
      return invalid("the name is past the limit of {} bytes", kMaxPathBytes);
    }
    if (!ends_in(reference, {".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"})) {
      return invalid("the name must end in .tsx, .tsj, .tx, .tj, .json or .xml");
    }
    return resolve(from.name, reference);
  }

  Result<const Tileset*> keep_tileset(const File& file, Element& element) {
    Tileset tileset = PROWL_TRY(read_tileset(element).at(place_of(file, element)));
    for (auto& [id, tile] : tileset.tiles) {
      PROWL_TRY(add_defaults(tile.type, tile.properties).at(place_of(file, element)));
    }
    return model_.kept.emplace_back(std::make_unique<Tileset>(std::move(tileset))).get();
  }

  Result<const Tileset*> load_tileset(const File& from, Element& element) {
    const auto source = element.find("source");
    if (!source) return keep_tileset(from, element);
    // One of Tiled's own, whose tiles mean something only to its automapping.
    if (source->starts_with(":/"))
      return model_.kept.emplace_back(std::make_unique<Tileset>()).get();
    const std::string place = place_of(from, element) + ": tileset " + quote(*source);
    const std::string name = PROWL_TRY(name_for(from, *source).at(place));
    const File*& file = files_[name];
    if (file == nullptr) file = PROWL_TRY(open_(name).at(place));
    const Tileset*& tileset = tilesets_[file];
    if (tileset == nullptr) {
      Element root = PROWL_TRY(parse(*file, "tileset"));
      tileset = PROWL_TRY(keep_tileset(*file, root));
    }
    return tileset;
  }

  Result<Tilesets> load_tilesets(const File& file, Element& parent) {
    Tilesets tilesets;
    for (Element& child : parent.children) {
      if (child.tag != "tileset") continue;
      const auto first = read_integer(child, "firstgid", 1, kTileBits, 1);
      if (!first) return first.error().at(place_of(file, child));
      tilesets[*first] = PROWL_TRY(load_tileset(file, child));
    }
    return tilesets;
  }

  Result<Object> read_template(const File& file) {
    Element root = PROWL_TRY(parse(file, "template"));
    const Tilesets tilesets = PROWL_TRY(load_tilesets(file, root));
    Element* element = root.child("object");
    if (element == nullptr) return invalid("{}: the template has no object", place_of(file, root));
    const std::string place = place_of(file, *element);
    if (element->find("template")) return invalid("{}: a template cannot use a template", place);
    Object object;
    PROWL_TRY(read_object(*element, tilesets, object).at(place));
    return object;
  }

  Result<Object> copy_template(std::string_view source, const std::string& place) {
    const std::string name = PROWL_TRY(name_for(file_, source).at(place));
    const File*& file = files_[name];
    if (file == nullptr) file = PROWL_TRY(open_(name).at(place));
    std::optional<Object>& object = templates_[file];
    if (!object) object = PROWL_TRY(read_template(*file));
    copied_bytes_ += bytes_of(*object);
    if (copied_bytes_ <= kMaxTemplateBytes) return *object;
    return failure(Code::resource_exhausted,
                   "{}: the copies of templates are past the limit of {} bytes", place,
                   kMaxTemplateBytes);
  }

  Result<Object> load_object(Element& element) {
    const std::string place = model_.place_of(element.line);
    Object object;
    if (const std::string_view source = element.get("template"); !source.empty()) {
      object = PROWL_TRY(copy_template(source, place + ": template " + quote(source)));
    }
    PROWL_TRY(read_object(element, model_.tilesets, object).at(place + ": object"));
    PROWL_TRY(add_defaults(object.type, object.properties, object.tile.tile()).at(place));
    return object;
  }

  /// An infinite map is as large as its chunks, whatever its header says.
  Status take_in(const Rect& area) {
    Rect& bounds = model_.bounds;
    if (!infinite_) return check_inside(bounds, area);
    if (!std::exchange(has_chunks_, true)) bounds = area;
    const Cell first{std::min(bounds.origin.x, area.origin.x),
                     std::min(bounds.origin.y, area.origin.y)};
    const Cell last{std::max(bounds.last().x, area.last().x),
                    std::max(bounds.last().y, area.last().y)};
    bounds = {first, last.x - first.x + 1, last.y - first.y + 1};
    return check_size(bounds.width, bounds.height);
  }

  Status add_chunk(const Element& sized, Element& data, Encoding encoding, MapLayer& layer) {
    Rect area = infinite_ || sized.find("width") ? PROWL_TRY(read_size(sized)) : model_.bounds;
    if (sized.tag == "chunk") {
      constexpr std::int64_t kFar = kMaxOrigin + kMaxSide;
      area.origin.x = static_cast<std::int32_t>(PROWL_TRY(read_integer(sized, "x", -kFar, kFar)));
      area.origin.y = static_cast<std::int32_t>(PROWL_TRY(read_integer(sized, "y", -kFar, kFar)));
    }
    PROWL_TRY(take_in(area));
    if (trim(data.text).empty()) encoding = Encoding::list;
    layer.chunks.push_back({area, data.line, encoding, std::move(data.text), std::move(data.gids)});
    return {};
  }

  Status load_chunks(Element& element, MapLayer& layer) {
    const auto place = [&](const Element& part) {
      return model_.place_of(part.line) + ": layer " + quote(layer.name);
    };
    Element* data = element.child("data");
    if (data == nullptr) return invalid("{}: the data is missing", place(element));
    const Encoding encoding = PROWL_TRY(read_encoding(*data).at(place(*data)));
    for (Element& chunk : data->children) {
      if (chunk.tag != "chunk") continue;
      const Status added = add_chunk(chunk, chunk, encoding, layer);
      if (!added) return added.error().at(place(chunk));
    }
    const bool blank = trim(data->text).empty() && data->gids.empty();
    if (blank && (infinite_ || !layer.chunks.empty())) return {};
    return add_chunk(element, *data, encoding, layer).at(place(*data));
  }

  Result<MapLayer> load_layer(Element& element, std::optional<std::size_t> group) {
    MapLayer layer{.name = std::string(element.get("name").substr(0, kMaxPathBytes)),
                   .type = std::string(class_of(element)),
                   .group = group,
                   .properties = std::move(element.properties)};
    PROWL_TRY(add_defaults(layer.type, layer.properties).at(place_of(file_, element)));
    layer.path = layer.name;
    layer.offset =
        PROWL_TRY(read_point(element, "offsetx", "offsety").at(place_of(file_, element)));
    if (group) {
      layer.path = (model_.layers[*group].path + '/' + layer.name).substr(0, kMaxPathBytes);
      layer.offset = layer.offset + model_.layers[*group].offset;
    }
    if (element.tag == "layer") PROWL_TRY(load_chunks(element, layer));
    for (Element& child : element.children) {
      if (child.tag == "object") layer.objects.push_back(PROWL_TRY(load_object(child)));
    }
    return layer;
  }

  Status load_layers(Element& parent, std::optional<std::size_t> group) {
    for (Element& child : parent.children) {
      if (child.tag != "layer" && child.tag != "objectgroup" && child.tag != "group") continue;
      if (model_.layers.size() == kMaxLayers) {
        return failure(Code::resource_exhausted, "{}: the map is past the limit of {} layers",
                       place_of(file_, child), kMaxLayers);
      }
      model_.layers.push_back(PROWL_TRY(load_layer(child, group)));
      if (child.tag == "group") PROWL_TRY(load_layers(child, model_.layers.size() - 1));
    }
    return {};
  }

  const File& file_;
  const Open& open_;
  const Classes& classes_;
  Model model_;
  bool infinite_ = false;
  bool has_chunks_ = false;
  std::map<std::string, const File*> files_;
  // By file and not by name, so that no spelling gets a file parsed twice.
  std::map<const File*, const Tileset*> tilesets_;
  std::map<const File*, std::optional<Object>> templates_;
  std::size_t copied_bytes_ = 0;
  TreeCount count_;
};

}  // namespace

Result<Model> load(const File& file, const Open& open, const Classes& classes) {
  return Loader(file, open, classes).load();
}

}  // namespace prowl::tiled
