// SPDX-License-Identifier: Apache-2.0
//
// Names for generated code. Each carries a suffix that no keyword, macro or library name of any
// target ends with, so there is no list of those to keep up:
//
//   count_       the author's `count`
//   count_7      another `count` while the first is in scope, a generated name, or a name that had
//                to be respelled (not ASCII, very long, stray underscores, a reserved prefix)
//   Light_T      the author's structure `Light`; others end in _T7
//
// So nothing is ever shadowed, and a writer is free to use any fixed name that starts with `umber`
// and has none of these endings.
#ifndef UMBER_SRC_WRITER_TEXT_NAMES_H_
#define UMBER_SRC_WRITER_TEXT_NAMES_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "src/ast/declaration.h"
#include "src/base/arena.h"
#include "src/base/map.h"
#include "src/base/vector.h"
#include "src/writer/text/buffer.h"

namespace umber::writer::text {

// Whether every target takes `name` as it is, keywords and library aside.
bool IsPlainName(std::string_view name);

// Words in one string, each with a space on both sides, and a hash table of where they start.
struct WordList {
  static constexpr uint32_t kSlots = 512;
  static constexpr uint32_t FirstSlotOf(std::string_view word) {
    uint32_t hash = 0;
    for (const char c : word) hash = hash * 31 + static_cast<uint8_t>(c);
    return hash % kSlots;
  }

  consteval WordList(std::string_view spaced)  // NOLINT(google-explicit-constructor)
      : words(spaced) {
    for (size_t begin = 1; begin < words.size();) {
      const size_t end = words.find(' ', begin);
      uint32_t slot = FirstSlotOf(words.substr(begin, end - begin));
      while (starts[slot] != 0) slot = (slot + 1) % kSlots;
      starts[slot] = static_cast<uint16_t>(begin);
      begin = end + 1;
    }
  }

  std::string_view words;
  uint16_t starts[kSlots] = {};
};

// `word` must not be empty.
bool ListsWord(const WordList& list, std::string_view word);

class Names {
 public:
  // The module has `symbol_count` symbols. With `strip`, nothing of the author's names is left.
  Names(Arena& arena, uint32_t symbol_count, bool strip)
      : arena_(&arena),
        strip_(strip),
        taken_(arena.NewArray<Taken>(std::min(symbol_count, kMostListed))),
        others_(arena),
        locals_(arena, 32) {}

  // Each call gives a name that nothing in scope has.
  Snippet New(const ast::Declaration& declaration);
  Snippet NewType(const ast::Struct& type);
  Snippet NewGenerated(std::string_view hint) { return Numbered(hint, /*is_type=*/false); }
  // Unique within its structure only.
  Snippet Member(std::string_view name, uint32_t index);

  // Keeps one name, the entry point's, from being given out.
  void Reserve(std::string_view name) { reserved_ = name; }

  // The names of locals are free again once their scope is left.
  size_t EnterScope() const { return locals_.size(); }
  void LeaveScope(size_t scope) {
    for (Taken* local : locals_.list().subspan(scope)) local->name = false;
    locals_.Truncate(scope);
  }

 private:
  // Which of a symbol's spellings are in use.
  struct Taken {
    bool name : 1;
    bool type_name : 1;
  };

  // Each entry point clears the list, so it must not grow with the whole module.
  static constexpr uint32_t kMostListed = 1024;

  Taken& TakenOf(const ast::Declaration& declaration);
  Taken& Unlisted(uint32_t symbol);
  // Empty unless `name` is plain.
  Snippet Suffixed(std::string_view name, bool is_type);
  Snippet Numbered(std::string_view hint, bool is_type);
  Snippet Respell(std::string_view hint, bool is_type, uint32_t number);
  bool IsReserved(std::string_view name) const {
    return name.size() == reserved_.size() && name.back() == reserved_.back() && name == reserved_;
  }

  Arena* arena_;
  bool strip_;
  std::string_view reserved_;
  uint32_t next_number_ = 1;
  std::span<Taken> taken_;  // By symbol.
  Map<uint64_t, Taken*> others_;
  Vector<Taken*> locals_;
};

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_NAMES_H_
