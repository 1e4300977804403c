// SPDX-License-Identifier: Apache-2.0
//
// Look-ups by offset. The tables are filled once, and then answer by a binary search.
#ifndef UMBER_SRC_SYNTAX_PLACES_H_
#define UMBER_SRC_SYNTAX_PLACES_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "src/base/arena.h"
#include "src/base/source_map.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "umber/diagnostic.h"

namespace umber::syntax {

// Lines and columns. It keeps a position every few bytes, so a long line costs no more than others.
class PositionTable {
 public:
  PositionTable(Arena& arena, const SourceMap& sources) : sources_(sources), marks_(arena) {}

  void Fill();
  // Line 0 for a span that is in no file.
  Range RangeOf(Span span) const { return {PositionOf(span.begin), PositionOf(span.end)}; }

 private:
  struct Mark {
    uint32_t offset;  // In the source map.
    Position position;
  };

  Position PositionOf(uint32_t offset) const;

  const SourceMap& sources_;
  Vector<Mark> marks_;
};

// Finds the innermost of many nested spans. Of equal spans, that with the greater id is inside.
class SpanTable {
 public:
  explicit SpanTable(Arena& arena) : items_(arena) {}

  void Add(Span span, uint32_t id) { items_.Push({span, id}); }
  void Finish();
  std::optional<uint32_t> Find(uint32_t offset) const;

 private:
  struct Item {
    Span span;
    uint32_t id;
    const Item* outer = nullptr;
  };

  static const Item* FirstThatHolds(const Item* item, uint32_t offset);

  Vector<Item> items_;
};

// Where `token` first stands in the text of `within`, outside comments. This places the few
// keywords and names for which the compiler's tree has no span.
std::optional<Span> FindToken(const SourceMap& sources, Span within, std::string_view token);

}  // namespace umber::syntax

#endif  // UMBER_SRC_SYNTAX_PLACES_H_
