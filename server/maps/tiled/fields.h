// Reads the parts of the model that stand alone in one element. The caller adds the file and line.
#pragma once

#include "maps/tiled/model.h"

namespace prowl::tiled {

/// A whole number in an attribute, which is required unless there is a `fallback`.
Result<std::int64_t> read_integer(const Element& element, std::string_view name, std::int64_t min,
                                  std::int64_t max, std::optional<std::int64_t> fallback = {});

/// Two attributes in pixels. Each is that of `fallback` if absent.
Result<Vec2> read_point(const Element& element, std::string_view x, std::string_view y,
                        Vec2 fallback = {});

/// The `width` and `height` in cells, checked against the limits of a grid.
Result<Rect> read_size(const Element& element);

/// What Tiled calls a class, and before 1.9 a type.
std::string_view class_of(const Element& element);

Result<Layout> read_layout(const Element& map);
Result<Encoding> read_encoding(const Element& data);
Result<Tileset> read_tileset(Element& element);

/// Lays what the element says over `object`, which is blank or a template's.
Status read_object(Element& element, const Tilesets& tilesets, Object& object);

}  // namespace prowl::tiled
