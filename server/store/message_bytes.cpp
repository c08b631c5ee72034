#include "store/message_bytes.h"

#include <boost/endian/conversion.hpp>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include "store/messages.h"
#include "store/world_bytes.h"

namespace prowl {
namespace {

using google::protobuf::internal::WireFormatLite;

void append_tag(std::string& bytes, int number, WireFormatLite::WireType type) {
  append_varint(bytes, WireFormatLite::MakeTag(number, type));
}

/// Reads what follows a tag.
bool read_entry(google::protobuf::io::CodedInputStream& stream, std::uint32_t tag,
                std::string_view all, MessageReader::Entry& entry) {
  entry.number = WireFormatLite::GetTagFieldNumber(tag);
  int size = 0;
  switch (WireFormatLite::GetTagWireType(tag)) {
    case WireFormatLite::WIRETYPE_VARINT: return stream.ReadVarint64(&entry.bits);
    case WireFormatLite::WIRETYPE_FIXED64: return stream.ReadLittleEndian64(&entry.bits);
    case WireFormatLite::WIRETYPE_LENGTH_DELIMITED:
      if (!stream.ReadVarintSizeAsInt(&size)) return false;
      entry.bytes = all.substr(stream.CurrentPosition(), size);
      return stream.Skip(size);
    default: return false;
  }
}

/// The inputs of a batch, in the order in which they apply.
struct Batch {
  static constexpr MessageField kField = {1, ""};

  std::vector<Input> inputs;

  static void describe_message(auto& self, auto& field) { field(kField, self.inputs); }
};

}  // namespace

void MessageWriter::write(const Input& input) {
  const auto put_entity = [this]<class Kind>(const Kind& kind) {
    if constexpr (AboutEntity<Kind>) (*this)(kInputEntity, kind.id);
  };
  std::visit(put_entity, input);
  one_of(input, kInputKinds);
}

void MessageWriter::put_count(int number, std::uint64_t value, bool must_show) {
  if (value == 0 && !must_show) return;
  append_tag(bytes_, number, WireFormatLite::WIRETYPE_VARINT);
  append_varint(bytes_, value);
}

void MessageWriter::put_whole(int number, std::int64_t value, bool must_show) {
  put_count(number, WireFormatLite::ZigZagEncode64(value), must_show);
}

void MessageWriter::put_real(int number, double value, bool must_show) {
  const auto bits = boost::endian::native_to_little(std::bit_cast<std::uint64_t>(value));
  if (bits == 0 && !must_show) return;
  append_tag(bytes_, number, WireFormatLite::WIRETYPE_FIXED64);
  bytes_.append(reinterpret_cast<const char*>(&bits), sizeof bits);
}

void MessageWriter::put_bytes(int number, std::string_view value) {
  append_tag(bytes_, number, WireFormatLite::WIRETYPE_LENGTH_DELIMITED);
  append_varint(bytes_, value.size());
  bytes_ += value;
}

void MessageWriter::put_message(const MessageWriter& inner) {
  if (inner.is_bare_) {
    bytes_ += inner.bytes_;
  } else {
    put_bytes(inner.number_, inner.bytes_);
  }
}

void MessageReader::read(Input& input) {
  one_of(input, kInputKinds);
  const auto take_entity = [this]<class Kind>(Kind& kind) {
    if constexpr (AboutEntity<Kind>) (*this)(kInputEntity, kind.id);
  };
  std::visit(take_entity, input);
}

std::int64_t MessageReader::whole_of(std::uint64_t bits) {
  return WireFormatLite::ZigZagDecode64(bits);
}

const std::vector<MessageReader::Entry>& MessageReader::entries() {
  if (entries_) return *entries_;
  entries_.emplace();
  const auto size = static_cast<int>(std::min<std::size_t>(whole_.bytes.size(), INT32_MAX));
  google::protobuf::io::CodedInputStream stream(
      reinterpret_cast<const std::uint8_t*>(whole_.bytes.data()), size);
  while (std::cmp_less(stream.CurrentPosition(), whole_.bytes.size())) {
    const std::uint32_t tag = stream.ReadTag();
    if (tag == 0 || !read_entry(stream, tag, whole_.bytes, entries_->emplace_back())) {
      refuse("it is cut short or garbled");
      entries_->clear();
      break;
    }
  }
  return *entries_;
}

const MessageReader::Entry* MessageReader::find(std::span<const MessageField> fields) {
  const Entry* last = nullptr;
  for (const Entry& entry : entries()) {
    if (std::ranges::count(fields, entry.number, &MessageField::number) > 0) last = &entry;
  }
  return last;
}

void MessageReader::refuse(std::string_view why) {
  if (status_) status_ = invalid("{}", why);
}

std::string to_bytes(std::span<const Input> inputs) {
  MessageWriter writer;
  for (const Input& input : inputs) writer(Batch::kField, input);
  return std::move(writer).bytes();
}

Result<std::vector<Input>> read_inputs(std::string_view bytes) {
  return PROWL_TRY(or_damaged(read_message<Batch>(bytes), "a list of inputs")).inputs;
}

}  // namespace prowl
