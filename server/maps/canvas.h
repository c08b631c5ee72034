#pragma once

#include <span>

#include "maps/image.h"
#include "maps/layout.h"

namespace prowl {

/// `from`, taken a `share` of the way to `to`.
Color mix(Color from, Color to, double share);

// These draw with smooth edges, and leave out what is off the image.

/// A line with round ends. With both ends the same, it is a disc.
void draw_line(Image& image, Vec2 from, Vec2 to, double width, Color color);
void draw_lines(Image& image, std::span<const Vec2> points, double width, Color color);

}  // namespace prowl
