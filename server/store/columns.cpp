#include "store/columns.h"

#include <array>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include "base/text.h"
#include "store/messages.h"

namespace prowl {
namespace {

using Column = stored::Table::Column;
using google::protobuf::internal::WireFormatLite;

std::uint64_t to_varint(Column::Form form, std::uint64_t value) {
  if (form == Column::FORM_REAL) return __builtin_bswap64(value);
  if (form != Column::FORM_WHOLE) return value;
  return WireFormatLite::ZigZagEncode64(static_cast<std::int64_t>(value));
}

std::uint64_t from_varint(Column::Form form, std::uint64_t varint) {
  if (form != Column::FORM_WHOLE) return to_varint(form, varint);
  return static_cast<std::uint64_t>(WireFormatLite::ZigZagDecode64(varint));
}

bool consume(std::string_view& bytes, std::uint64_t& varint) {
  google::protobuf::io::CodedInputStream stream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                                static_cast<int>(bytes.size()));
  const bool is_read = stream.ReadVarint64(&varint);
  bytes.remove_prefix(is_read ? stream.CurrentPosition() : bytes.size());
  return is_read;
}

}  // namespace

Result<Columns> Columns::open(const stored::Table& table, References& references) {
  if (table.rows() > (table.columns().empty() ? 0 : table.columns(0).values().size())) {
    return invalid("it has fewer rows than it claims");
  }
  Columns io(nullptr, references);
  for (const Column& column : table.columns()) io.in_[column.name()] = &column;
  return io;
}

void Columns::begin_row() {
  next_ = 0;
  if (out_ != nullptr) out_->set_rows(out_->rows() + 1);
}

Status Columns::status() const {
  if (spoiled_) return invalid("a value of {} makes no sense", quote(*spoiled_));
  return {};
}

void Columns::spoil(std::string_view name) {
  if (!spoiled_) spoiled_ = path_.to(name);
}

Columns::Cursor Columns::make_cursor(Form form, std::string_view name, std::string_view suffix) {
  const std::string whole = path_.to(name).append(suffix);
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
  for (; cursor.repeats > 0; --cursor.repeats) append_varint(*cursor.written, cursor.last);
  append_varint(*cursor.written, cursor.last = varint);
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

std::shared_ptr<const Label> Columns::pass_shared(std::string_view name,
                                                  const std::shared_ptr<const Label>& label) {
  auto& labels = references_->labels;
  if (out_ != nullptr) {
    const auto [known, is_new] = references_->label_places.try_emplace(label.get(), labels.size());
    if (is_new) labels.push_back(label);
    pass_scalar(name, known->second);
    return nullptr;
  }
  const auto place = pass_scalar<std::uint32_t>(name, 0);
  if (place < labels.size()) return labels[place];
  spoil(name);
  return nullptr;
}

std::shared_ptr<const Grid> Columns::pass_shared(std::string_view name,
                                                 const std::shared_ptr<const Grid>& grid) {
  const Revision revision = pass_scalar(name, grid != nullptr ? grid->revision() : 0);
  const auto& known = references_->grids.try_emplace(revision, grid).first->second;
  return out_ != nullptr ? nullptr : known;
}

}  // namespace prowl
