// SPDX-License-Identifier: Apache-2.0
#include "samples/lsp/lines.h"

#include <algorithm>

namespace umber::lsp {

Lines::Lines(std::string_view text, Encoding encoding) : text_(text), encoding_(encoding) {
  // ASCII is the same in both, and bytes need no counting.
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; }))
    encoding_ = Encoding::kUtf8;
  for (uint32_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i, 2) != "\r\n"))
      starts_.push_back(i + 1);
  }
}

// The first byte of a code point counts for all of it.
uint32_t Lines::UnitsOf(char byte) const {
  if (encoding_ == Encoding::kUtf8) return 1;
  const auto bits = static_cast<uint8_t>(byte);
  return (bits & 0xC0) == 0x80 ? 0 : bits >= 0xF0 ? 2 : 1;
}

uint32_t Lines::Count(uint32_t begin, uint32_t end) const {
  if (encoding_ == Encoding::kUtf8) return end - begin;
  uint32_t units = 0;
  for (uint32_t i = begin; i < end && i < text_.size(); ++i) units += UnitsOf(text_[i]);
  return units;
}

uint32_t Lines::LineOf(uint32_t offset) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1);
}

uint32_t Lines::OffsetOf(const Json& position) const {
  const auto line = position.at("line").get<uint64_t>();
  const auto column = position.at("character").get<uint64_t>();
  if (line >= starts_.size()) return static_cast<uint32_t>(text_.size());
  uint32_t offset = starts_[line];
  for (uint64_t units = 0; offset < text_.size() && text_[offset] != '\n' && text_[offset] != '\r';
       ++offset) {
    if (units >= column && (text_[offset] & 0xC0) != 0x80) break;
    units += UnitsOf(text_[offset]);
  }
  return offset;
}

}  // namespace umber::lsp
