#include "store/columns.h"

#include <array>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include "base/text.h"

namespace prowl {
namespace {

using Column = stored::Table::Column;
using google::protobuf::internal::WireFormatLite;

constexpr std::size_t kMaxVarintBytes = 10;

std::uint64_t to_varint(Column::Form form, std::uint64_t value) {
  if (form == Column::FORM_REAL) return __builtin_bswap64(value);
  if (form != Column::FORM_WHOLE) return value;
  return WireFormatLite::ZigZagEncode64(static_cast<std::int64_t>(value));
}

std::uint64_t from_varint(Column::Form form, std::uint64_t varint) {
  if (form != Column::FORM_WHOLE) return to_varint(form, varint);
  return static_cast<std::uint64_t>(WireFormatLite::ZigZagDecode64(varint));
}

void append(std::string& bytes, std::uint64_t varint) {
  std::array<std::uint8_t, kMaxVarintBytes> buffer;
  const std::uint8_t* end =
      google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(varint, buffer.data());
  for (const std::uint8_t* byte = buffer.data(); byte != end; ++byte)
    bytes += static_cast<char>(*byte);
}

bool consume(std::string_view& bytes, std::uint64_t& varint) {
  google::protobuf::io::CodedInputStream stream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                                static_cast<int>(bytes.size()));
  const bool is_read = stream.ReadVarint64(&varint);
  bytes.remove_prefix(is_read ? stream.CurrentPosition() : bytes.size());
  return is_read;
}

}  // namespace

Result<Columns> Columns::open(const stored::Table& table, LabelList& labels) {
  if (table.rows() > (table.columns().empty() ? 0 : table.columns(0).values().size())) {
    return invalid("it has fewer rows than it claims");
  }
  Columns io(nullptr, labels);
  for (const Column& column : table.columns()) io.in_[column.name()] = &column;
  return io;
}

void Columns::begin_row() {
  next_ = 0;
  prefix_ = {};
  if (out_ != nullptr) out_->set_rows(out_->rows() + 1);
}

Status Columns::status() const {
  if (spoiled_) return invalid("a value of {} makes no sense", quote(*spoiled_));
  return {};
}

void Columns::spoil(std::string_view name) {
  if (!spoiled_) spoiled_ = name;
}

Columns::Cursor Columns::make_cursor(Form form, std::string_view name, std::string_view suffix) {
  const std::string whole = fmt::format("{}{}{}", prefix_, name, suffix);
  if (out_ != nullptr) {
    Column* column = out_->add_columns();
    column->set_name(whole);
    column->set_form(form);
    return {.written = column->mutable_values()};
  }
  const auto found = in_.find(whole);
  if (found == in_.end() || found->second->form() != form) return {.is_missing = true};
  return {.unread = found->second->values()};
}

void Columns::write(Cursor& cursor, std::uint64_t varint) {
  if (varint == cursor.last && !cursor.written->empty() && &cursor != cursors_.data()) {
    ++cursor.repeats;
    return;
  }
  for (; cursor.repeats > 0; --cursor.repeats) append(*cursor.written, cursor.last);
  append(*cursor.written, cursor.last = varint);
}

std::uint64_t Columns::pass(Form form, std::string_view name, std::string_view suffix,
                            std::uint64_t value) {
  if (next_ == cursors_.size()) cursors_.push_back(make_cursor(form, name, suffix));
  Cursor& cursor = cursors_[next_++];
  if (out_ != nullptr) write(cursor, to_varint(form, value));
  if (out_ != nullptr || cursor.is_missing) return value;
  if (!cursor.unread.empty() && !consume(cursor.unread, cursor.last)) spoil(name);
  return from_varint(form, cursor.last);
}

void Columns::operator()(std::string_view name, Random& random) {
  random = std::bit_cast<Random>(pass(Column::FORM_COUNT, name, {}, random.state()));
}

void Columns::operator()(std::string_view name, Decision& decision) {
  std::uint32_t place = 0;
  if (out_ != nullptr) {
    const auto [known, is_new] =
        labels_->places.try_emplace(decision.label.get(), labels_->all.size());
    if (is_new) labels_->all.push_back(decision.label);
    place = known->second;
  }
  (*this)(name, place, ".label");
  if (place >= labels_->all.size()) {
    spoil(name);
  } else if (out_ == nullptr) {
    decision.label = labels_->all[place];
  }
  bool has_target = decision.target.has_value();
  EntityId target = decision.target.value_or(EntityId{});
  (*this)(name, has_target, ".target?");
  (*this)(name, target, ".target");
  decision.target = has_target ? std::optional(target) : std::nullopt;
}

}  // namespace prowl
