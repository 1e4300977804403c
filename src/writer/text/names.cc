// SPDX-License-Identifier: Apache-2.0

#include "src/writer/text/names.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "src/ast/names/symbol.h"
#include "src/base/inlining.h"

namespace umber::writer::text {
namespace {

// WebGL refuses names of more than 1,024 characters, and no reader wants them.
constexpr size_t kLongestName = 128;

constexpr bool IsLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool IsLetterOrDigit(char c) { return IsLetter(c) || (c >= '0' && c <= '9'); }

// A plain name is a letter, then letters and digits, with single underscores between. This is what
// the last byte so far was.
enum NameState : uint8_t { kNoByte, kLetterOrDigit, kUnderscore, kNotPlain };

// By the next byte, and then by the state before it.
constexpr auto kNextNameState = [] {
  std::array<std::array<NameState, 4>, 256> table = {};
  for (size_t byte = 0; byte < table.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    const NameState within = IsLetterOrDigit(c) ? kLetterOrDigit : kNotPlain;
    table[byte] = {IsLetter(c) ? kLetterOrDigit : kNotPlain, c == '_' ? kUnderscore : within,
                   within, kNotPlain};
  }
  return table;
}();

UMBER_NOINLINE bool IsReservedWordOfGl(std::string_view name) {
  const std::string_view word = name.substr(0, name.find('_'));
  return word == "gl" || word == "GL" || word == "webgl";
}

// `name` must not be empty.
bool HasReservedPrefix(std::string_view name) {
  const bool may_have = name.size() > 1 && ((name[1] | 0x20) == 'l' || name[0] == 'w');
  return may_have && IsReservedWordOfGl(name);
}

// Calls `visit` with each byte, since most callers copy the name too.
template <typename Visit>
bool ScanPlainName(std::string_view name, Visit visit) {
  size_t state = kNoByte;
  for (const char c : name) {
    state = kNextNameState[static_cast<uint8_t>(c)][state];
    visit(c);
  }
  return state == kLetterOrDigit && !HasReservedPrefix(name);
}

// Keeps the ASCII words of `hint`, after a `v` if they could not start a name.
UMBER_NOINLINE char* CopyWords(std::string_view hint, char* const start) {
  char* const first = start + 1;
  char* end = first;
  for (const char c : hint) {
    if (IsLetterOrDigit(c)) {
      *end++ = c;
    } else if (end != first && end[-1] != '_') {
      *end++ = '_';
    }
  }
  if (end != first && end[-1] == '_') --end;
  if (end != first && IsLetter(*first)) {
    *first |= 0x20;
    if (!HasReservedPrefix({first, end})) return std::copy(first, end, start);
  }
  *start = 'v';
  return end;
}

char* AppendSeparator(char* end, bool is_type) {
  *end++ = '_';
  if (is_type) *end++ = 'T';
  return end;
}

}  // namespace

bool IsPlainName(std::string_view name) {
  return name.size() <= kLongestName && ScanPlainName(name, [](char) {});
}

bool ListsWord(const WordList& list, std::string_view word) {
  uint32_t slot = WordList::FirstSlotOf(word);
  for (uint32_t tried = 0; tried < WordList::kSlots && list.starts[slot] != 0; ++tried) {
    const std::string_view rest = list.words.substr(list.starts[slot]);
    if (rest.size() > word.size() && rest[word.size()] == ' ' && rest.starts_with(word))
      return true;
    slot = (slot + 1) % WordList::kSlots;
  }
  return false;
}

UMBER_INLINE Names::Taken& Names::TakenOf(const ast::Declaration& declaration) {
  const uint32_t symbol = IndexOf(declaration.symbol);
  return symbol < kMostListed ? taken_[symbol] : Unlisted(symbol);
}

UMBER_NOINLINE Names::Taken& Names::Unlisted(uint32_t symbol) {
  Taken*& taken = others_[symbol];
  if (taken == nullptr) taken = arena_->New<Taken>();
  return *taken;
}

Snippet Names::New(const ast::Declaration& declaration) {
  if (strip_ || declaration.generated) return NewGenerated(declaration.name);
  Taken& taken = TakenOf(declaration);
  const Snippet text = taken.name ? Snippet() : Suffixed(declaration.name, /*is_type=*/false);
  if (text.empty() || IsReserved(text)) return NewGenerated(declaration.name);
  taken.name = true;
  if (declaration.IsVariable() && !declaration.module_scope) locals_.Push(&taken);
  return text;
}

Snippet Names::NewType(const ast::Struct& type) {
  if (!strip_ && type.declaration != nullptr) {
    // Lowering may make several structures of one.
    Taken& taken = TakenOf(*type.declaration);
    const Snippet text = Suffixed(type.name, /*is_type=*/true);
    if (!taken.type_name && !text.empty() && !IsReserved(text)) {
      taken.type_name = true;
      return text;
    }
  }
  return Numbered(type.name, /*is_type=*/true);
}

Snippet Names::Member(std::string_view name, uint32_t index) {
  if (strip_) return Respell("m", /*is_type=*/false, index);
  const Snippet text = Suffixed(name, /*is_type=*/false);
  return !text.empty() ? text : Respell(name, /*is_type=*/false, index);
}

UMBER_INLINE Snippet Names::Suffixed(std::string_view name, bool is_type) {
  // Each copy of a function asks for its names again, so a long one must not be read whole.
  if (name.size() > kLongestName) return {};
  char* const start = arena_->Uninitialized<char>(name.size() + Snippet::kPadded);
  char* end = start;
  if (!ScanPlainName(name, [&](char c) { *end++ = c; })) return {};
  return {{start, AppendSeparator(end, is_type)}};
}

UMBER_NOINLINE Snippet Names::Numbered(std::string_view hint, bool is_type) {
  while (true) {
    const Snippet name = Respell(strip_ ? "" : hint, is_type, next_number_++);
    if (!IsReserved(name)) return name;
  }
}

// The result starts in lower case, which macros such as M_PI_2 do not.
Snippet Names::Respell(std::string_view hint, bool is_type, uint32_t number) {
  hint = hint.substr(0, kLongestName);
  char* const start = arena_->Uninitialized<char>(hint.size() + Snippet::kPadded);
  char* end = start;
  if (!ScanPlainName(hint, [&](char c) { *end++ = c; }) || hint[0] < 'a')
    end = CopyWords(hint, start);
  end = AppendSeparator(end, is_type);
  return {{start, std::to_chars(end, end + 10, number).ptr}};
}

}  // namespace umber::writer::text
