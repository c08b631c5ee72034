#include "rpc/codec/wire.h"

#include "sim/spatial/plane.h"

namespace prowl {

void encode(LevelCell cell, v1::Cell& message) {
  message.set_x(cell.cell.x);
  message.set_y(cell.cell.y);
  message.set_z(cell.z);
}

void encode(const LevelRect& area, v1::Rect& message) {
  message.set_x(area.rect.origin.x);
  message.set_y(area.rect.origin.y);
  message.set_z(area.z);
  message.set_width(area.rect.width);
  message.set_height(area.rect.height);
}

void encode(const File& file, v1::File& message) {
  message.set_name(file.name);
  message.set_data(file.content);
}

void encode(const Error& error, v1::Error& message) {
  message.set_code(static_cast<int>(error.code));
  message.set_message(error.message);
}

LevelCell decode(const v1::Cell& message) { return {{message.x(), message.y()}, message.z()}; }

LevelRect decode(const v1::Rect& message) {
  return {{{message.x(), message.y()}, message.width(), message.height()}, message.z()};
}

File decode(const v1::File& message) {
  return {message.name(), message.has_text() ? message.text() : message.data()};
}

Error decode(const v1::Error& message) {
  return {static_cast<Code>(message.code()), message.message()};
}

std::vector<LevelCell> decode(const v1::Cells& message) {
  std::vector<LevelCell> cells(std::min(message.x_size(), message.y_size()));
  for (int i = 0; i < std::ssize(cells); ++i) {
    cells[i] = {{message.x(i), message.y(i)}, i < message.z_size() ? message.z(i) : 0};
  }
  return cells;
}

void encode(Cell cell, const Levels& levels, v1::Cell& message) {
  encode(levels.own(cell), message);
}

void encode(Vec2 point, const Levels& levels, v1::Point& message) {
  const int z = levels.are_several() ? levels.z_of(cell_under(point)) : 0;
  message.set_x(point.x - levels.shift(z).x);
  message.set_y(point.y - levels.shift(z).y);
  message.set_z(z);
}

void encode(const Rect& rect, const Levels& levels, v1::Rect& message) {
  encode(rect.width == 0 ? LevelRect{rect} : levels.own(rect), message);
}

void encode(const std::vector<Cell>& cells, const Levels& levels, v1::Cells& message) {
  message.mutable_x()->Reserve(static_cast<int>(cells.size()));
  message.mutable_y()->Reserve(static_cast<int>(cells.size()));
  if (levels.are_several()) {
    for (const Cell cell : cells) append(cell, levels, message);
    return;
  }
  for (const Cell cell : cells) {
    message.add_x(cell.x);
    message.add_y(cell.y);
  }
}

void append(Cell cell, const Levels& levels, v1::Cells& message) {
  const auto [own, z] = levels.own(cell);
  message.add_x(own.x);
  message.add_y(own.y);
  if (levels.are_several()) message.add_z(z);
}

Result<Cell> decode_in_grid(const v1::Cell& message, const Levels& levels) {
  return levels.in_grid(decode(message));
}

Result<Rect> decode_in_grid(const v1::Rect& message, const Levels& levels) {
  return levels.in_grid(decode(message));
}

Result<std::vector<Cell>> decode_in_grid(const v1::Cells& message, const Levels& levels) {
  if (message.x_size() != message.y_size() ||
      (message.z_size() != 0 && message.z_size() != message.x_size())) {
    return invalid("x, y and z have {}, {} and {} numbers; give one of each for each cell, or no z",
                   message.x_size(), message.y_size(), message.z_size());
  }
  std::vector<Cell> cells;
  cells.reserve(message.x_size());
  for (const LevelCell cell : decode(message)) cells.push_back(PROWL_TRY(levels.in_grid(cell)));
  return cells;
}

}  // namespace prowl
