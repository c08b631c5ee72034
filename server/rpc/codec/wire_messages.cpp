#include "rpc/codec/wire_messages.h"

#include <algorithm>
#include <stdexcept>

#include "base/text.h"
#include "rpc/codec/wire_entities.h"
#include "sim/spatial/plane.h"

namespace prowl {
namespace {

/// Such as "`cell`, `place` or `position`".
std::string choices_of(const google::protobuf::OneofDescriptor& oneof) {
  std::string text;
  for (int i = 0; i < oneof.field_count(); ++i) {
    if (i > 0) text += i + 1 == oneof.field_count() ? " or " : ", ";
    text += fmt::format("`{}`", oneof.field(i)->name());
  }
  return text;
}

// A message has so few fields that this is quicker than the descriptor's own table.
const WireField* find_field(const WireMessage& message, std::string_view name) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    if (type.field(i)->name() == name) return type.field(i);
  }
  return nullptr;
}

}  // namespace

const WireField& field_named(const WireMessage& message, std::string_view name) {
  if (const WireField* field = find_field(message, name)) return *field;
  throw std::logic_error(fmt::format("{} has no field {}", message.GetTypeName(), name));
}

Status WireReader::read(Input& input) && {
  const auto [index, field] = find_given(kInputKinds);
  if (field == nullptr) {
    return invalid("the input is empty, or of a kind that this server does not know");
  }
  emplace_at(input, index);
  const WireMessage& inner = fields_.GetMessage(message_, field);
  return std::visit([&](auto& kind) { return WireReader(inner, levels_).read(kind); }, input);
}

Status WireReader::read(Cell& cell) && {
  cell = PROWL_TRY(decode_in_grid(dynamic_cast<const v1::Cell&>(message_), levels_));
  return {};
}

Status WireReader::read(Rect& rect) && { return take_shape(message_, rect); }

void WireReader::take_cells(const WireField& field, std::vector<Cell>& cells) {
  Result<std::vector<Cell>> decoded =
      decode_in_grid(dynamic_cast<const v1::Cells&>(fields_.GetMessage(message_, &field)), levels_);
  if (!decoded) return note(decoded.error(), field);
  cells = *std::move(decoded);
}

// A point that only gives a direction is on the level of the one before it.
Status WireReader::take_shape(const WireMessage& message, Vec2& point) {
  const auto& given = dynamic_cast<const v1::Point&>(message);
  point = {given.x(), given.y()};
  if (!may_be_off_map_) {
    point = PROWL_TRY(levels_.in_grid(point, given.z()));
    z_ = given.z();
  } else if (given.z() != 0 && given.z() != z_) {
    return invalid("it is on level {}, and must be on level {}", given.z(), z_);
  } else {
    point = point + as_point(levels_.shift(z_));
  }
  return {};
}

Status WireReader::take_shape(const WireMessage& message, Rect& rect) const {
  const LevelRect given = decode(dynamic_cast<const v1::Rect&>(message));
  if (may_be_off_map_) rect = PROWL_TRY(levels_.part_in_grid(given));
  if (!may_be_off_map_ || rect.width == 0) rect = PROWL_TRY(levels_.in_grid(given));
  return {};
}

void WireReader::require(std::string_view name, bool is_needed, std::string_view advice) {
  if (!is_needed || !status_) return;
  if (const WireField* field = find_field(message_, name)) {
    if (fields_.HasField(message_, field)) return;
    status_ = advice.empty() ? missing(name) : invalid("{}: {}", name, advice);
    return;
  }
  const auto& oneof = *message_.GetDescriptor()->FindOneofByName(std::string(name));
  const WireField* given = fields_.GetOneofFieldDescriptor(message_, &oneof);
  const bool is_blank = given == nullptr || (given->cpp_type() == WireField::CPPTYPE_STRING &&
                                             fields_.GetString(message_, given).empty());
  if (is_blank) status_ = invalid("{}: give {}", name, choices_of(oneof));
}

void WireReader::take_all(const WireField& field, std::vector<std::string>& items) {
  items.resize(fields_.FieldSize(message_, &field));
  for (int i = 0; i < std::ssize(items); ++i)
    items[i] = fields_.GetRepeatedString(message_, &field, i);
}

void WireReader::take_all(const WireField& field, std::vector<EntityId>& ids) {
  ids.resize(fields_.FieldSize(message_, &field));
  for (int i = 0; i < std::ssize(ids); ++i)
    ids[i] = EntityId{fields_.GetRepeatedUInt64(message_, &field, i)};
}

// By name, since a map has no order and the first error should not vary.
void WireReader::take_all(const WireField& field, std::vector<NamedValue>& values) {
  std::vector<std::pair<std::string, const WireMessage*>> entries(
      fields_.FieldSize(message_, &field));
  for (int i = 0; i < std::ssize(entries); ++i) {
    const WireMessage& entry = fields_.GetRepeatedMessage(message_, &field, i);
    const google::protobuf::Reflection& parts = *entry.GetReflection();
    entries[i] = {parts.GetString(entry, field.message_type()->map_key()),
                  &parts.GetMessage(entry, field.message_type()->map_value())};
  }
  std::ranges::sort(entries);
  for (auto& [name, message] : entries) {
    Result<Value> value = decode_value(dynamic_cast<const v1::Value&>(*message), levels_);
    if (!value) return note(value.error().at(quote(name)), field);
    values.push_back({std::move(name), *std::move(value)});
  }
}

std::uint64_t WireReader::count_in(const WireField& field) const {
  return field.cpp_type() == WireField::CPPTYPE_UINT64 ? fields_.GetUInt64(message_, &field)
                                                       : fields_.GetUInt32(message_, &field);
}

std::optional<int> WireReader::enum_in(const WireField& field, std::size_t count) {
  const int value = fields_.GetEnumValue(message_, &field);
  if (value > 0 && std::cmp_less_equal(value, count)) return value - 1;
  if (value != 0) note(invalid("{} is not a value that this server knows", value), field);
  return std::nullopt;
}

std::pair<std::size_t, const WireField*> WireReader::find_given(
    std::span<const MessageField> kinds) const {
  const auto* oneof = field_named(message_, kinds.front().name).containing_oneof();
  const WireField* given = fields_.GetOneofFieldDescriptor(message_, oneof);
  for (std::size_t i = 0; given != nullptr && i < kinds.size(); ++i) {
    if (kinds[i].name == given->name()) return {i, given};
  }
  return {};
}

void WireReader::note(const Status& status, const WireField& field, int item) {
  if (status || !status_) return;
  status_ = status.error().at(item < 0 ? field.name() : fmt::format("{}[{}]", field.name(), item));
}

void WireWriter::write(const Input& input) { one_of(input, kInputKinds); }
void WireWriter::write(Cell cell) { encode(cell, levels_, dynamic_cast<v1::Cell&>(message_)); }
void WireWriter::write(Vec2 point) { encode(point, levels_, dynamic_cast<v1::Point&>(message_)); }
void WireWriter::write(const Rect& rect) {
  encode(rect, levels_, dynamic_cast<v1::Rect&>(message_));
}

void WireWriter::put_cells(const WireField& field, const std::vector<Cell>& cells) {
  encode(cells, levels_, dynamic_cast<v1::Cells&>(*fields_.MutableMessage(&message_, &field)));
}

void WireWriter::add(const WireField& field, const std::string& item) {
  fields_.AddString(&message_, &field, item);
}

void WireWriter::add(const WireField& field, EntityId id) {
  fields_.AddUInt64(&message_, &field, number(id));
}

void WireWriter::add(const WireField& field, const NamedValue& named) {
  WireMessage& entry = *fields_.AddMessage(&message_, &field);
  const google::protobuf::Reflection& parts = *entry.GetReflection();
  parts.SetString(&entry, field.message_type()->map_key(), named.name);
  encode(
      named.value, levels_,
      dynamic_cast<v1::Value&>(*parts.MutableMessage(&entry, field.message_type()->map_value())));
}

void WireWriter::put_count(const WireField& field, std::uint64_t value) {
  if (field.cpp_type() == WireField::CPPTYPE_UINT64) {
    fields_.SetUInt64(&message_, &field, value);
  } else if (field.cpp_type() == WireField::CPPTYPE_INT32) {
    fields_.SetInt32(&message_, &field, static_cast<std::int32_t>(value));
  } else {
    fields_.SetUInt32(&message_, &field, static_cast<std::uint32_t>(value));
  }
}

}  // namespace prowl
