#include "rpc/calls/request_size.h"

#include <map>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message.h>
#include <google/protobuf/wire_format_lite.h>
#include <grpcpp/support/proto_buffer_reader.h>

namespace prowl {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using WireFormat = google::protobuf::internal::WireFormatLite;

constexpr std::size_t kSmallRequest = 16'384;
constexpr std::size_t kBytesPerItem = 32;  // the allocator's header, and a place in a list
constexpr std::size_t kBytesPerText = 64;
constexpr std::size_t kBytesPerMapEntry = 96;

/// Walks a message on the wire, and adds up what its parts will take.
class ParsedSize {
 public:
  explicit ParsedSize(google::protobuf::io::CodedInputStream& wire) : wire_(wire) {}

  std::size_t bytes() const { return bytes_; }

  /// False if it is malformed.
  bool add_message(const Descriptor& type) {
    bytes_ += size_of(type);
    while (const std::uint32_t tag = wire_.ReadTag()) {
      if (!add_field(type.FindFieldByNumber(WireFormat::GetTagFieldNumber(tag)), tag)) return false;
    }
    return wire_.ConsumedEntireMessage();
  }

 private:
  bool add_field(const FieldDescriptor* field, std::uint32_t tag) {
    const WireFormat::WireType form = WireFormat::GetTagWireType(tag);
    const bool is_message = field != nullptr && field->message_type() != nullptr;
    const bool is_text = field != nullptr && field->cpp_type() == FieldDescriptor::CPPTYPE_STRING;
    if (form != WireFormat::WIRETYPE_LENGTH_DELIMITED) {
      // One that the schema does not expect is kept as an unknown field.
      const bool is_expected = field != nullptr && !field->is_repeated() &&
                               form == WireFormat::WireTypeForFieldType(
                                           static_cast<WireFormat::FieldType>(field->type()));
      if (!is_expected) bytes_ += kBytesPerItem;
      return form != WireFormat::WIRETYPE_START_GROUP && WireFormat::SkipField(&wire_, tag);
    }
    int length = 0;
    if (!wire_.ReadVarintSizeAsInt(&length)) return false;
    if (!is_message) {
      const std::size_t per_byte = field == nullptr || is_text ? 1 : 2 * sizeof(std::uint64_t);
      bytes_ += kBytesPerText + (per_byte * length);
      return wire_.Skip(length);
    }
    const auto [outer, depth_left] = wire_.IncrementRecursionDepthAndPushLimit(length);
    return depth_left >= 0 && add_message(*field->message_type()) &&
           wire_.DecrementRecursionDepthAndPopLimit(outer);
  }

  std::size_t size_of(const Descriptor& type) {
    if (type.map_key() != nullptr) return kBytesPerMapEntry;
    std::size_t& size = sizes_[&type];
    if (size == 0) {
      auto& factory = *google::protobuf::MessageFactory::generated_factory();
      size = kBytesPerItem + factory.GetPrototype(&type)->SpaceUsedLong();
    }
    return size;
  }

  google::protobuf::io::CodedInputStream& wire_;
  std::map<const Descriptor*, std::size_t> sizes_;
  std::size_t bytes_ = 0;
};

}  // namespace

Result<Reservation> admit_request(Capacity& capacity, grpc::ByteBuffer& bytes,
                                  const Descriptor& type) {
  if (bytes.Length() <= kSmallRequest) return Reservation();
  grpc::ProtoBufferReader reader(&bytes);
  google::protobuf::io::CodedInputStream wire(&reader);
  ParsedSize parsed(wire);
  if (!parsed.add_message(type)) return invalid("the request is not a valid {}", type.full_name());
  return capacity.borrow(parsed.bytes());
}

}  // namespace prowl
