// SPDX-License-Identifier: Apache-2.0

#include "src/base/formatter.h"

#include <charconv>
#include <iterator>

#include "src/base/float_text.h"
#include "src/base/utf8.h"

namespace umber {

void Formatter::Fill(std::string_view format, std::initializer_list<Piece> pieces) {
  for (const Piece& piece : pieces) {
    const size_t hole = format.find("{}");
    if (hole == std::string_view::npos) break;
    *this << format.substr(0, hole);
    format.remove_prefix(hole + 2);
    if (depth_++ == 0) piece_size_ = 0;
    piece.write(piece.value, *this);
    --depth_;
  }
  *this << format;
}

Formatter& Formatter::operator<<(std::string_view text) {
  if (depth_ == 0) {
    Append(text);
  } else if (piece_size_ <= longest_piece_) {
    size_t room = longest_piece_ - piece_size_;
    piece_size_ += text.size();
    while (room > 0 && room < text.size() && IsContinuationByte(text[room])) --room;
    Append(text.substr(0, room));
    if (room < text.size()) Append("...");
    has_cut_a_piece_ |= room < text.size();
  }
  return *this;
}

Formatter& Formatter::operator<<(int64_t number) {
  const auto bits = static_cast<uint64_t>(number);
  return number < 0 ? *this << '-' << 0 - bits : *this << bits;
}

Formatter& Formatter::operator<<(uint64_t number) {
  char digits[20];
  return *this << std::string_view(digits, std::to_chars(digits, std::end(digits), number).ptr);
}

Formatter& Formatter::operator<<(double number) {
  FloatText text;
  return *this << SpellRounded(number, 10, text);
}

void Formatter::Append(std::string_view text) {
  if (in_arena_ != nullptr) return in_arena_->Append(text);
  on_heap_->append(text);
}

}  // namespace umber
