// An archive is a header, a packed world, and any number of packed pages of its log. The header is
// "PROWLARC" and the format; each record follows its length. Numbers have 4 bytes, lowest first.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

namespace prowl {

std::string archive_header();
void append_record(std::string_view record, std::string& archive);

/// Finds the records in an archive that arrives in pieces of any size.
class ArchiveReader {
 public:
  void add(std::string_view bytes);
  /// The next record, if all of it is here. It is valid until the next `add`.
  Result<std::optional<std::string_view>> next();

  /// How many bytes have arrived that are not part of a whole record yet.
  std::size_t unread() const { return buffer_.size() - read_; }
  bool has_header() const { return has_header_; }

 private:
  std::string buffer_;
  std::size_t read_ = 0;
  bool has_header_ = false;
};

}  // namespace prowl
