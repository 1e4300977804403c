// SPDX-License-Identifier: Apache-2.0

#include "src/syntax/places.h"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "src/base/line_break.h"
#include "src/base/locate.h"

namespace umber::syntax {
namespace {

constexpr uint32_t kBytesPerMark = 64;

// The bytes of the comment that `text` starts with, or 0.
size_t CommentLength(std::string_view text) {
  size_t length = 0;
  if (text.starts_with("//")) {
    while (length < text.size() && LineBreakLength(text.substr(length)) == 0) ++length;
  } else if (text.starts_with("/*")) {
    length = 2;
    for (size_t depth = 1; depth != 0 && length < text.size();) {
      const bool opens = text.substr(length).starts_with("/*");
      const bool closes = text.substr(length).starts_with("*/");
      if (opens) ++depth;
      if (closes) --depth;
      length += opens || closes ? 2 : 1;
    }
  }
  return length;
}

// Most of a source is printable ASCII, in which each byte is one column.
void SkipPrintable(std::string_view text, Position& position) {
  uint32_t end = position.offset;
  while (end < text.size() && text[end] >= ' ' && text[end] <= '~') ++end;
  const uint32_t count = end - position.offset;
  position.offset = end;
  position.column += count;
  position.utf16_column += count;
  position.utf16_offset += count;
}

}  // namespace

void PositionTable::Fill() {
  for (const SourceMap::File& file : sources_.files()) {
    Position position = {.line = 1, .column = 1, .utf16_column = 1};
    do {
      marks_.Push({file.begin + position.offset, position});
      const size_t next = std::min<size_t>(position.offset + kBytesPerMark, file.text.size());
      while (position.offset < next) {
        SkipPrintable(file.text.substr(0, next), position);
        if (position.offset < next) Advance(file.text, position);
      }
    } while (position.offset < file.text.size());
  }
}

Position PositionTable::PositionOf(uint32_t offset) const {
  const SourceMap::File* file = sources_.Find(offset);
  if (file == nullptr) return {};
  Position position = std::ranges::upper_bound(marks_, offset, {}, &Mark::offset)[-1].position;
  while (file->begin + position.offset < offset) Advance(file->text, position);
  return position;
}

void SpanTable::Finish() {
  std::ranges::sort(items_, [](const Item& a, const Item& b) {
    return std::tie(a.span.begin, b.span.end, a.id) < std::tie(b.span.begin, a.span.end, b.id);
  });
  const Item* previous = nullptr;
  for (Item& item : items_) {
    item.outer = FirstThatHolds(previous, item.span.begin);
    previous = &item;
  }
}

std::optional<uint32_t> SpanTable::Find(uint32_t offset) const {
  const Item* after = std::ranges::upper_bound(items_, offset, {},
                                               [](const Item& item) { return item.span.begin; });
  const Item* found = after != items_.begin() ? FirstThatHolds(after - 1, offset) : nullptr;
  return found != nullptr ? std::optional(found->id) : std::nullopt;
}

const SpanTable::Item* SpanTable::FirstThatHolds(const Item* item, uint32_t offset) {
  while (item != nullptr && item->span.end <= offset) item = item->outer;
  return item;
}

std::optional<Span> FindToken(const SourceMap& sources, Span within, std::string_view token) {
  if (within.begin >= within.end) return std::nullopt;
  const std::string_view text = sources.TextOf(within);
  for (size_t at = 0; at < text.size(); at += std::max<size_t>(CommentLength(text.substr(at)), 1)) {
    if (!text.substr(at).starts_with(token)) continue;
    const uint32_t begin = within.begin + static_cast<uint32_t>(at);
    return Span{begin, begin + static_cast<uint32_t>(token.size())};
  }
  return std::nullopt;
}

}  // namespace umber::syntax
