#include "rpc/codec/wire.h"

namespace prowl {

void encode(Cell cell, v1::Cell& message) {
  message.set_x(cell.x);
  message.set_y(cell.y);
}

void encode(Vec2 point, v1::Point& message) {
  message.set_x(point.x);
  message.set_y(point.y);
}

void encode(const Rect& rect, v1::Rect& message) {
  message.set_x(rect.origin.x);
  message.set_y(rect.origin.y);
  message.set_width(rect.width);
  message.set_height(rect.height);
}

void encode(const File& file, v1::File& message) {
  message.set_name(file.name);
  message.set_data(file.content);
}

void encode(const Error& error, v1::Error& message) {
  message.set_code(static_cast<int>(error.code));
  message.set_message(error.message);
}

void encode(const std::vector<Cell>& cells, v1::Cells& message) {
  message.mutable_x()->Reserve(static_cast<int>(cells.size()));
  message.mutable_y()->Reserve(static_cast<int>(cells.size()));
  for (const Cell cell : cells) {
    message.add_x(cell.x);
    message.add_y(cell.y);
  }
}

Cell decode(const v1::Cell& message) { return {message.x(), message.y()}; }

Vec2 decode(const v1::Point& message) { return {message.x(), message.y()}; }

Rect decode(const v1::Rect& message) {
  return {{message.x(), message.y()}, message.width(), message.height()};
}

File decode(const v1::File& message) {
  return {message.name(), message.has_text() ? message.text() : message.data()};
}

Error decode(const v1::Error& message) {
  return {static_cast<Code>(message.code()), message.message()};
}

std::vector<Cell> decode(const v1::Cells& message) {
  std::vector<Cell> cells(std::min(message.x_size(), message.y_size()));
  for (int i = 0; i < std::ssize(cells); ++i) cells[i] = {message.x(i), message.y(i)};
  return cells;
}

}  // namespace prowl
