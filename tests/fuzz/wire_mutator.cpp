#include "fuzz/wire_mutator.h"

#include <algorithm>
#include <bit>
#include <vector>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/unknown_field_set.h>

#include "fuzz/mutator.h"

namespace prowl {
namespace {

using google::protobuf::UnknownField;
using google::protobuf::UnknownFieldSet;
namespace io = google::protobuf::io;

constexpr int kMaxWireDepth = 8;

bool is_text(std::string_view bytes) {
  return bytes.size() > 2 &&
         std::ranges::all_of(bytes, [](char c) { return c >= ' ' || c == '\n'; });
}

/// About how many values there are to change. Text counts for little.
std::uint32_t weight_of(const UnknownField& field, int depth) {
  constexpr std::uint32_t kValue = 8;
  if (field.type() != UnknownField::TYPE_LENGTH_DELIMITED) return kValue;
  if (is_text(field.length_delimited())) return 1;
  UnknownFieldSet inner;
  if (depth == kMaxWireDepth || !inner.ParseFromString(field.length_delimited())) return 3 * kValue;
  std::uint32_t weight = kValue;
  for (int i = 0; i < inner.field_count(); ++i) weight += weight_of(inner.field(i), depth + 1);
  return weight;
}

std::uint64_t real_bits(Random& random) {
  return std::bit_cast<std::uint64_t>(random.below(2) == 0 ? one_of(kEdgeReals, random)
                                                           : random.below(80) / 4.0);
}

std::uint64_t changed_varint(std::uint64_t value, Random& random) {
  const auto edge = static_cast<std::uint64_t>(one_of(kEdgeIntegers, random));
  switch (random.below(8)) {
    case 0: return edge;
    case 1: return edge << 1U;                            // by zigzag
    case 2: return __builtin_bswap64(real_bits(random));  // as in a table's column
    case 3: return value + 1;
    case 4: return value - 1;
    default: return random.below(1U << (1 + random.below(6)));
  }
}

void change_packed(std::string& bytes, Random& random) {
  std::vector<std::uint64_t> values;
  io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                          static_cast<int>(bytes.size()));
  for (std::uint64_t value = 0; in.ReadVarint64(&value);) values.push_back(value);
  if (values.empty() || random.below(4) == 0) values.push_back(values.empty() ? 0 : values.back());
  std::uint64_t& picked = values[random.below(values.size())];
  picked = changed_varint(picked, random);
  bytes.clear();
  io::StringOutputStream sink(&bytes);
  io::CodedOutputStream out(&sink);
  for (const std::uint64_t value : values) out.WriteVarint64(value);
}

int pick_field(const UnknownFieldSet& fields, Random& random) {
  int picked = 0;
  std::uint32_t total = 0;
  for (int i = 0; i < fields.field_count(); ++i) {
    const std::uint32_t weight = weight_of(fields.field(i), 0);
    total += weight;
    if (random.below(total) < weight) picked = i;
  }
  return picked;
}

void change_field(UnknownField& field, Random& random) {
  switch (field.type()) {
    case UnknownField::TYPE_VARINT: return field.set_varint(changed_varint(field.varint(), random));
    case UnknownField::TYPE_FIXED64: return field.set_fixed64(real_bits(random));
    case UnknownField::TYPE_FIXED32: return field.set_fixed32(random.next());
    case UnknownField::TYPE_GROUP: return;
    case UnknownField::TYPE_LENGTH_DELIMITED:
      return change_encoded(*field.mutable_length_delimited(), random);
  }
}

}  // namespace

void change_encoded(std::string& bytes, Random& random) {
  if (is_text(bytes)) return change_bytes(bytes, random);
  UnknownFieldSet fields;
  if (!fields.ParseFromString(bytes)) return change_packed(bytes, random);
  // A field that is 0 is left out, so it can only be changed by adding it.
  if (fields.empty() || random.below(12) == 0) {
    const int last = fields.empty() ? 0 : fields.field(fields.field_count() - 1).number();
    const auto number = static_cast<int>(1 + random.below(std::min(last, 64) + 3));
    random.below(4) == 0 ? fields.AddFixed64(number, real_bits(random))
                         : fields.AddVarint(number, changed_varint(0, random));
  } else if (const int index = pick_field(fields, random); random.below(24) == 0) {
    fields.DeleteSubrange(index, 1);
  } else if (random.below(24) == 0) {
    UnknownFieldSet copy;
    copy.AddField(fields.field(index));
    fields.MergeFrom(copy);
  } else {
    change_field(*fields.mutable_field(index), random);
  }
  fields.SerializeToString(&bytes);
}

}  // namespace prowl
