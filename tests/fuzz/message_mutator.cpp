#include "fuzz/message_mutator.h"

#include <google/protobuf/message.h>

#include "fuzz/mutator.h"

namespace prowl {
namespace {

using google::protobuf::Reflection;
using Field = MessageMutator::Field;

constexpr int kMaxDepth = 6;
constexpr std::uint32_t kSmall = 12;

}  // namespace

void MessageMutator::fill(Message& message, int depth) {
  const auto& type = *message.GetDescriptor();
  for (int i = 0; i < type.real_oneof_decl_count(); ++i) {
    const auto& choice = *type.oneof_decl(i);
    add(message, *choice.field(static_cast<int>(random_.below(choice.field_count()))), depth);
  }
  for (int i = 0; i < type.field_count(); ++i) {
    const Field& field = *type.field(i);
    if (field.real_containing_oneof() != nullptr) continue;
    const bool is_needed = field.name() == "world_id" || field.name() == "id";
    if (!is_needed && one_in(type.field_count() > 4 || field.has_optional_keyword() ? 2 : 8)) {
      continue;
    }
    do {
      add(message, field, depth);
    } while (field.is_repeated() && one_in(2));
  }
}

void MessageMutator::add(Message& message, const Field& field, int depth) {
  const Reflection& access = *message.GetReflection();
  if (field.message_type() == nullptr) {
    set_scalar(message, field, -1, 24);
  } else if (depth < kMaxDepth) {
    fill(field.is_repeated() ? *access.AddMessage(&message, &field)
                             : *access.MutableMessage(&message, &field),
         depth + 1);
  }
}

void MessageMutator::change(Message& message) {
  const auto& type = *message.GetDescriptor();
  const Reflection& access = *message.GetReflection();
  if (type.field_count() == 0) return;
  std::vector<const Field*> present;
  access.ListFields(message, &present);
  if (present.empty() || one_in(6)) {
    add(message, *type.field(static_cast<int>(random_.below(type.field_count()))), 2);
    return;
  }
  // A message holds many values and a scalar one, so a message gets a second chance to be picked.
  const Field* field = one_of(present, random_);
  if (field->message_type() == nullptr) field = one_of(present, random_);
  const int size = field->is_repeated() ? access.FieldSize(message, field) : 1;
  const auto index = static_cast<int>(random_.below(size));
  if (one_in(16)) {
    if (!field->is_repeated()) return access.ClearField(&message, field);
    access.SwapElements(&message, field, index, size - 1);
    access.RemoveLast(&message, field);
  } else if (field->message_type() == nullptr) {
    set_scalar(message, *field, index, 2);
  } else if (!field->is_repeated()) {
    change(*access.MutableMessage(&message, field));
  } else if (one_in(6)) {
    Message& copy = *access.AddMessage(&message, field);
    copy.CopyFrom(access.GetRepeatedMessage(message, field, index));
    change(copy);
  } else {
    change(*access.MutableRepeatedMessage(&message, field, index));
  }
}

void MessageMutator::set_scalar(Message& message, const Field& field, int index,
                                std::uint32_t edge_odds) {
  using R = Reflection;
  const R& access = *message.GetReflection();
  const auto put = [&](auto set, auto set_item, auto append, const auto& value) {
    if (!field.is_repeated()) return (access.*set)(&message, &field, value);
    if (index < 0) return (access.*append)(&message, &field, value);
    return (access.*set_item)(&message, &field, index, value);
  };
  const bool at_edge = one_in(edge_odds);
  const std::int64_t whole = at_edge ? one_of(kEdgeIntegers, random_) : random_.below(kSmall);
  const double real = at_edge ? one_of(kEdgeReals, random_) : random_.below(4 * kSmall) / 4.0;
  switch (field.cpp_type()) {
    case Field::CPPTYPE_INT32:
      return put(&R::SetInt32, &R::SetRepeatedInt32, &R::AddInt32, static_cast<int>(whole));
    case Field::CPPTYPE_UINT32:
      return put(&R::SetUInt32, &R::SetRepeatedUInt32, &R::AddUInt32, static_cast<unsigned>(whole));
    case Field::CPPTYPE_INT64: return put(&R::SetInt64, &R::SetRepeatedInt64, &R::AddInt64, whole);
    case Field::CPPTYPE_UINT64:
      return put(&R::SetUInt64, &R::SetRepeatedUInt64, &R::AddUInt64, whole);
    case Field::CPPTYPE_DOUBLE:
      return put(&R::SetDouble, &R::SetRepeatedDouble, &R::AddDouble, real);
    case Field::CPPTYPE_FLOAT:
      return put(&R::SetFloat, &R::SetRepeatedFloat, &R::AddFloat, static_cast<float>(real));
    case Field::CPPTYPE_BOOL: return put(&R::SetBool, &R::SetRepeatedBool, &R::AddBool, one_in(2));
    case Field::CPPTYPE_ENUM:
      return put(&R::SetEnumValue, &R::SetRepeatedEnumValue, &R::AddEnumValue,
                 static_cast<int>(at_edge ? whole : whole % field.enum_type()->value_count()));
    case Field::CPPTYPE_STRING: {
      std::string old;
      if (!field.is_repeated()) old = access.GetString(message, &field);
      if (field.is_repeated() && index >= 0) old = access.GetRepeatedString(message, &field, index);
      return put(&R::SetString, &R::SetRepeatedString, &R::AddString,
                 draw_string(field, std::move(old), at_edge));
    }
    case Field::CPPTYPE_MESSAGE: break;
  }
}

std::string MessageMutator::draw_string(const Field& field, std::string old, bool at_edge) {
  if (at_edge && one_in(4)) return one_in(2) ? std::string(300, 'x') : "\n\"\u202E{}%s";
  if (at_edge || (field.type() == Field::TYPE_BYTES && !old.empty())) {
    change_bytes(old, random_);
    return old;
  }
  const auto known = strings_.find(field.name());
  return one_of(known == strings_.end() ? strings_.at("") : known->second, random_);
}

}  // namespace prowl
