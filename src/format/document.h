// SPDX-License-Identifier: Apache-2.0
//
// Text with the places where a line may end, and the printer that chooses among them.
//
// A break indents from the line on which its group began. Each choice takes constant time, since
// the width of any stretch is the difference of two sums.
#ifndef UMBER_SRC_FORMAT_DOCUMENT_H_
#define UMBER_SRC_FORMAT_DOCUMENT_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "umber/format.h"

namespace umber::format {

// When a break is taken. Any is taken where a comment ends the line.
enum class When : uint8_t {
  kNever,
  kAlways,
  kGroupIsLong,  // Its group does not fit on the line, or holds a break that is always taken.
  kNextIsLong,   // What follows, up to the next break of its group, does not fit.
  // The rest of its group fits on a line of its own, but not on this one; or not even its first
  // piece fits here.
  kItHelps,
  kWrapped,  // The line is indented further than the one on which its group began.
};

struct Item {
  enum Kind : uint8_t { kText, kComment, kBreak, kTrailingComma, kBegin, kEnd };

  Kind kind = kText;
  When when = When::kNever;
  bool indents = false;      // Of a break: the new line is one level in.
  bool aligns = false;       // Of a group: if it starts a line, its breaks do not indent.
  bool after_blank = false;  // If it starts a line, a blank line comes first.
  bool starts_line = false;  // Of a comment.
  bool ends_line = false;    // Of a comment.
  uint32_t spaces = 0;       // Before it, unless it starts a line.
  uint32_t padding = 0;      // Before it, if it starts a line.
  // Of a break before a binary operator: one more than the number of brackets around it.
  uint32_t operator_depth = 0;
  uint32_t end = 0;  // The index of a group's end, or of the next break or end in a break's group.
  std::string_view text = {};
};

// In code points.
size_t WidthOf(std::string_view text);

// `items` is one group, whose texts point into `source`. Sets each `Item::end`.
std::string Print(std::vector<Item>& items, std::string_view source, const FormatStyle& style);

}  // namespace umber::format

#endif  // UMBER_SRC_FORMAT_DOCUMENT_H_
