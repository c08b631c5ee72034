#include "base/levels.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/near_miss.h"
#include "base/text.h"

namespace prowl {
namespace {

constexpr int kMaxLevelSide = 32'768;
constexpr int kMaxLevelOrigin = 100'000'000;
constexpr int kMaxCorner = 65'536;

Status check_level(const PlacedLevel& level) {
  PROWL_TRY(check_name(level.name).at("name"));
  PROWL_TRY(check_range(level.bounds.width, 1, kMaxLevelSide).at("width"));
  PROWL_TRY(check_range(level.bounds.height, 1, kMaxLevelSide).at("height"));
  PROWL_TRY(check_range(level.bounds.origin.x, -kMaxLevelOrigin, kMaxLevelOrigin).at("x"));
  return check_range(level.bounds.origin.y, -kMaxLevelOrigin, kMaxLevelOrigin).at("y");
}

Status check_levels(std::span<const PlacedLevel> levels) {
  PROWL_TRY(check_count(levels.size(), kMaxLevels).at("levels"));
  std::set<std::string> names;
  for (std::size_t z = 0; z < levels.size(); ++z) {
    PROWL_TRY(check_level(levels[z]).at(fmt::format("levels[{}]", z)));
    if (!names.insert(lower_case(levels[z].name)).second) {
      return invalid("levels[{}]: a second level is named {}", z, quote(levels[z].name));
    }
  }
  return {};
}

Error too_many_cells(std::int64_t max_cells) {
  return failure(Code::resource_exhausted,
                 "levels: with the room that each needs round it, they are past the limit of {} "
                 "cells (max_cells)",
                 max_cells);
}

Cell parity_of(const PlacedLevel& level) {
  return {level.bounds.origin.x & 1, level.bounds.origin.y & 1};
}

template <class Where>
Error off_level(const Where& where, const PlacedLevel& level) {
  return invalid("{} is off the level {}, which runs from {} to {}", where, quote(level.name),
                 level.bounds.origin, level.bounds.last());
}

}  // namespace

int Levels::blocks_for(int corner, int side) {
  return ((corner + side + kGap - 1) >> kBlockBits) - (corner >> kBlockBits) + 1;
}

// They go on shelves, the tallest first. Of a few widths, the one that wastes least wins.
Result<Levels> Levels::lay_out(std::vector<PlacedLevel> levels, std::int64_t max_cells) {
  PROWL_TRY(check_levels(levels));
  std::vector<Cell> sizes;  // in blocks
  std::int64_t area = 0;
  int widest = 0;
  for (const PlacedLevel& level : levels) {
    const Cell parity = parity_of(level);
    sizes.push_back(
        {blocks_for(parity.x, level.bounds.width), blocks_for(parity.y, level.bounds.height)});
    area += std::int64_t{sizes.back().x} * sizes.back().y;
    widest = std::max(widest, sizes.back().x);
  }
  if (area << (2 * kBlockBits) > 2 * max_cells) return too_many_cells(max_cells);
  std::vector<std::size_t> order(levels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t z) { return sizes[z].y; });

  const auto shelve = [&](int width) {
    Cell next;
    Cell end;
    for (const std::size_t z : order) {
      if (next.x + sizes[z].x > width) next = {0, end.y};
      levels[z].corner = Cell{next.x << kBlockBits, next.y << kBlockBits} + parity_of(levels[z]);
      next.x += sizes[z].x;
      end = {std::max(end.x, next.x), std::max(end.y, next.y + sizes[z].y)};
    }
    return std::int64_t{end.x} * end.y;
  };
  const int square = std::max(widest, static_cast<int>(std::sqrt(static_cast<double>(area))));
  int best = square;
  for (int width = square + 1; width <= 2 * square; width += 1 + (square / 16)) {
    if (shelve(width) < shelve(best)) best = width;
  }
  shelve(best);
  return create(std::move(levels), max_cells);
}

Result<Levels> Levels::create(std::vector<PlacedLevel> levels, std::int64_t max_cells) {
  PROWL_TRY(check_levels(levels));
  if (levels.size() < 2) return Levels();
  auto table = std::make_shared<Table>();
  Rect& extent = table->extent;
  for (const PlacedLevel& level : levels) {
    if (!Rect{{}, kMaxCorner, kMaxCorner}.contains(level.corner)) return too_many_cells(max_cells);
    extent.width = std::max(extent.width, level.corner.x + level.bounds.width);
    extent.height = std::max(extent.height, level.corner.y + level.bounds.height);
    table->gap_cells -= level.bounds.area();
  }
  if (extent.area() > max_cells) return too_many_cells(max_cells);
  table->gap_cells += extent.area();

  constexpr std::uint16_t kFree = UINT16_MAX;
  const Rect blocks{{}, blocks_for(0, extent.width), blocks_for(0, extent.height)};
  table->across = blocks.width;
  table->blocks.assign(blocks.area(), kFree);
  for (std::size_t z = 0; z < levels.size(); ++z) {
    const auto [corner, width, height] = levels[z].area();
    bool is_sound = Cell{corner.x & 1, corner.y & 1} == parity_of(levels[z]);
    const Rect taken{{corner.x >> kBlockBits, corner.y >> kBlockBits},
                     blocks_for(corner.x, width),
                     blocks_for(corner.y, height)};
    taken.for_each([&](Cell block) {
      std::uint16_t& owner = table->blocks[blocks.number_of(block)];
      is_sound &= std::exchange(owner, static_cast<std::uint16_t>(z)) == kFree;
    });
    if (!is_sound) return invalid("levels[{}]: it is out of place", z);
  }
  std::ranges::replace(table->blocks, kFree, std::uint16_t{0});
  table->levels = std::move(levels);
  Levels made;
  made.table_ = std::move(table);
  return made;
}

Result<int> Levels::find(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const PlacedLevel& level : all()) {
    if (lower_case(level.name) == lower_case(name)) return static_cast<int>(names.size());
    names.emplace_back(level.name);
  }
  if (const auto z = parse_integer(name, INT32_MIN, INT32_MAX)) {
    PROWL_TRY(check_z(static_cast<int>(*z)));
    return static_cast<int>(*z);
  }
  if (names.empty()) return invalid("there is no level {}; the world has only one", quote(name));
  return invalid("there is no level {}{}", quote(name), near_miss(name, names));
}

Status Levels::check_z(int z) const {
  if (z == 0 || (z > 0 && z < std::ssize(all()))) return {};
  if (!table_) return invalid("there is no level {}; the world has only one, so leave z out", z);
  return invalid("there is no level {}; z is from 0 to {}", z, all().size() - 1);
}

Result<Cell> Levels::in_grid(LevelCell cell) const {
  PROWL_TRY(check_z(cell.z));
  if (table_ && !all()[cell.z].bounds.contains(cell.cell)) return off_level(cell, all()[cell.z]);
  return cell.cell + shift(cell.z);
}

Result<Rect> Levels::in_grid(const LevelRect& area) const {
  const auto [origin, width, height] = area.rect;
  const Rect moved{PROWL_TRY(in_grid(LevelCell{origin, area.z})), width, height};
  if (!table_) return moved;
  const Cell room = all()[area.z].bounds.last() - origin + Cell{1, 1};
  if (width >= 1 && height >= 1 && width <= room.x && height <= room.y) return moved;
  return invalid("an area at {} can be from 1x1 to {}x{} on the level {}, not {}x{}",
                 LevelCell{origin, area.z}, room.x, room.y, quote(all()[area.z].name), width,
                 height);
}

Result<Vec2> Levels::in_grid(Vec2 point, int z) const {
  PROWL_TRY(check_z(z));
  if (!table_) return point;
  const Rect& bounds = all()[z].bounds;
  const Cell end = bounds.last() + Cell{1, 1};
  const bool is_inside = point.x >= bounds.origin.x && point.x < end.x &&
                         point.y >= bounds.origin.y && point.y < end.y;
  if (!is_inside) return off_level(fmt::format("({},{})", point.x, point.y), all()[z]);
  // The sum may round up, and must not reach the next cell.
  const auto moved = [](double value, int by) {
    return std::min(value + by, std::nextafter(std::floor(value) + by + 1, 0.0));
  };
  return Vec2{moved(point.x, shift(z).x), moved(point.y, shift(z).y)};
}

Result<Rect> Levels::part_in_grid(const LevelRect& area) const {
  PROWL_TRY(check_z(area.z));
  const auto [origin, width, height] = area.rect;
  if (!table_ || width < 1 || height < 1) return area.rect;
  using Wide = std::int64_t;
  const Rect& bounds = all()[area.z].bounds;
  const Cell first{std::max(bounds.origin.x, origin.x), std::max(bounds.origin.y, origin.y)};
  const Wide across = std::min(Wide{bounds.last().x} + 1, Wide{origin.x} + width) - first.x;
  const Wide down = std::min(Wide{bounds.last().y} + 1, Wide{origin.y} + height) - first.y;
  if (across < 1 || down < 1) return Rect{{}, 0, 0};
  return Rect{first + shift(area.z), static_cast<int>(across), static_cast<int>(down)};
}

bool operator==(const Levels& one, const Levels& other) {
  return std::ranges::equal(one.all(), other.all());
}

}  // namespace prowl
