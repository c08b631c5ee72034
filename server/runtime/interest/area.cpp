#include "runtime/interest/area.h"

#include "base/text.h"
#include "grid/distance.h"

namespace prowl {

Status check_area(const Area& area) {
  if (const auto* around = std::get_if<Around>(&area)) {
    return check_range(around->radius, 0, kMaxStepsApart).at("radius");
  }
  const Rect& rect = std::get<Rect>(area);
  if (rect.width >= 1 && rect.height >= 1) return {};
  return invalid("rect: the width and height must be at least 1, not {} and {}", rect.width,
                 rect.height);
}

Rect cut_to(const Rect& bounds, const Rect& rect) {
  using Wide = std::int64_t;
  const Cell first{std::max(bounds.origin.x, rect.origin.x),
                   std::max(bounds.origin.y, rect.origin.y)};
  const Wide width =
      std::min(Wide{bounds.last().x} + 1, Wide{rect.origin.x} + rect.width) - first.x;
  const Wide height =
      std::min(Wide{bounds.last().y} + 1, Wide{rect.origin.y} + rect.height) - first.y;
  if (width < 1 || height < 1) return kNoCells;
  return {first, static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
}

}  // namespace prowl
