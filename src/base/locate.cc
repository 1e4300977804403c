// SPDX-License-Identifier: Apache-2.0

#include "src/base/locate.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "src/base/excerpt.h"
#include "src/base/line_break.h"
#include "src/base/utf8.h"

namespace umber {
namespace {

// Fills in the positions in one pass over the files.
void CountLines(std::vector<Position*>& positions, const SourceMap& sources) {
  std::ranges::sort(positions, {}, &Position::offset);
  const SourceMap::File* file = nullptr;
  Position cursor;
  for (Position* position : positions) {
    if (file == nullptr || position->offset > file->end()) {
      file = sources.Find(position->offset);
      cursor = {.line = file->first_line, .column = 1, .utf16_column = 1};
    }
    while (cursor.offset < position->offset - file->begin) Advance(file->text, cursor);
    *position = cursor;
  }
}

}  // namespace

void Advance(std::string_view source, Position& position) {
  if (const auto length = static_cast<uint32_t>(LineBreakLength(source.substr(position.offset)))) {
    position.utf16_offset += source[position.offset] == '\r' ? length : 1;
    position.offset += length;
    ++position.line;
    position.column = position.utf16_column = 1;
    return;
  }
  const char byte = source[position.offset++];
  if (IsContinuationByte(byte)) return;
  const uint32_t units = static_cast<uint8_t>(byte) >= 0xF0 ? 2 : 1;
  ++position.column;
  position.utf16_column += units;
  position.utf16_offset += units;
}

void Locate(std::span<Diagnostic> diagnostics, const SourceMap& sources) {
  std::vector<Position*> positions;
  const auto place = [&](auto& item) {
    auto& [start, end] = item.range;
    const SourceMap::File* file = sources.Find(start.offset);
    if (file == nullptr) {
      item.range = {};
      return;
    }
    // A node of a rewritten program may have parts from two files.
    end.offset = std::clamp(end.offset, start.offset, file->end());
    positions.insert(positions.end(), {&start, &end});
    item.file = file->name;
    if constexpr (requires { item.excerpt; }) {
      item.excerpt =
          std::make_shared<Excerpt>(Excerpt::Around(file->text, start.offset - file->begin));
    }
  };
  for (Diagnostic& diagnostic : diagnostics) {
    // What has no place is about the whole module.
    if (sources.files().size() == 1) diagnostic.file = sources.files()[0].name;
    place(diagnostic);
    for (Note& note : diagnostic.notes) place(note);
    if (diagnostic.fix) place(*diagnostic.fix);
  }
  CountLines(positions, sources);
}

}  // namespace umber
