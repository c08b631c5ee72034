#include "store/archive.h"

#include <array>
#include <utility>

#include <boost/endian/conversion.hpp>

#include "store/records.h"
#include "store/store.h"

namespace prowl {
namespace {

constexpr std::string_view kMagic = "PROWLARC";
constexpr std::size_t kNumberBytes = 4;

void append_number(std::size_t number, std::string& bytes) {
  std::array<unsigned char, kNumberBytes> digits{};
  boost::endian::store_little_u32(digits.data(), static_cast<std::uint32_t>(number));
  bytes.append(digits.begin(), digits.end());
}

std::uint32_t read_number(std::string_view bytes) {
  return boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(bytes.data()));
}

}  // namespace

std::string archive_header() {
  std::string header(kMagic);
  append_number(kStorageFormat, header);
  return header;
}

void append_record(std::string_view record, std::string& archive) {
  append_number(record.size(), archive);
  archive += record;
}

void ArchiveReader::add(std::string_view bytes) {
  buffer_.erase(0, std::exchange(read_, 0));
  buffer_ += bytes;
}

Result<std::optional<std::string_view>> ArchiveReader::next() {
  const std::optional<std::string_view> none;
  std::string_view rest = std::string_view(buffer_).substr(read_);
  if (!has_header_) {
    if (!kMagic.starts_with(rest.substr(0, kMagic.size()))) {
      return invalid("this is not an archive from `prowl world export` or `prowl record`");
    }
    if (rest.size() < kMagic.size() + kNumberBytes) return none;
    if (const std::uint32_t format = read_number(rest.substr(kMagic.size()));
        format > kStorageFormat) {
      return failure(Code::failed_precondition,
                     "the archive's format is {}, and this Prowl reads up to {}; use a newer Prowl",
                     format, kStorageFormat);
    }
    has_header_ = true;
    read_ = kMagic.size() + kNumberBytes;
    rest.remove_prefix(read_);
  }
  if (rest.size() < kNumberBytes) return none;
  const std::size_t size = read_number(rest);
  if (size > kMaxRecordBytes) {
    return failure(Code::data_loss, "the archive is damaged: a record claims {} bytes", size);
  }
  if (rest.size() < kNumberBytes + size) return none;
  read_ += kNumberBytes + size;
  return std::optional(rest.substr(kNumberBytes, size));
}

}  // namespace prowl
