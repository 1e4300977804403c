// SPDX-License-Identifier: Apache-2.0

#include "src/writer/text/names.h"

#include <algorithm>
#include <charconv>

namespace umber::writer::text {
namespace {

// WebGL refuses names of more than 1,024 characters, and no reader wants them.
constexpr size_t kLongestName = 128;

constexpr bool IsLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool IsLetterOrDigit(char c) { return IsLetter(c) || (c >= '0' && c <= '9'); }

bool HasReservedPrefix(std::string_view name) {
  return name.starts_with("gl_") || name.starts_with("GL_") || name.starts_with("webgl_") ||
         name == "gl" || name == "GL" || name == "webgl";
}

}  // namespace

bool IsPlainName(std::string_view name) {
  if (name.empty() || name.size() > kLongestName || !IsLetter(name[0])) return false;
  char previous = 0;
  for (const char c : name) {
    if (c == '_' ? previous == '_' : !IsLetterOrDigit(c)) return false;
    previous = c;
  }
  return previous != '_' && !HasReservedPrefix(name);
}

bool ListsWord(const WordList& list, std::string_view word) {
  const uint32_t bit = WordList::BitOf(word);
  if ((list.filter[bit / 64] >> bit % 64 & 1) == 0) return false;
  const std::string_view words = list.words;
  for (size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    if (words[at - 1] == ' ' && words[at + word.size()] == ' ') return true;
  }
  return false;
}

// The hash depends on an address, so that a shader cannot choose names that collide.
Names::Spelling*& Names::SpellingOf(std::string_view name) {
  const uint64_t multiplier = Hash(this) | 1;
  uint64_t hash = 0;
  for (const char c : name) hash = (hash + static_cast<uint8_t>(c)) * multiplier;
  return taken_[{hash, name}];
}

std::string_view Names::New(const ast::Declaration& declaration) {
  const std::string_view name = declaration.name;
  // Each copy of a function asks for its names again, so a long one must not be read whole.
  if (strip_ || declaration.generated || name.size() > kLongestName) return NewGenerated(name);
  Spelling*& spelling = SpellingOf(name);
  if (spelling == nullptr) {
    spelling = arena_->New<Spelling>(IsPlainName(name) ? arena_->Concatenate({name, "_"}) : "");
  }
  if (spelling->in_use || spelling->text.empty() || spelling->text == reserved_) {
    return NewGenerated(name);
  }
  spelling->in_use = true;
  if (declaration.IsVariable() && !declaration.module_scope) locals_.Push(spelling);
  return spelling->text;
}

std::string_view Names::NewType(const ast::Struct& type) {
  if (!strip_ && type.declaration != nullptr && IsPlainName(type.name)) {
    // Lowering may make several structures of one. No name of the author's has a space.
    const std::string_view key = arena_->Concatenate({type.name, "_T "});
    const std::string_view text = key.substr(0, key.size() - 1);
    if (Spelling*& spelling = SpellingOf(key); spelling == nullptr && text != reserved_) {
      spelling = arena_->New<Spelling>(text, true);
      return text;
    }
  }
  return Numbered(type.name, "_T");
}

std::string_view Names::Member(std::string_view name, uint32_t index) {
  if (strip_) return Respell("m", "_", index);
  return IsPlainName(name) ? arena_->Concatenate({name, "_"}) : Respell(name, "_", index);
}

std::string_view Names::Numbered(std::string_view hint, std::string_view separator) {
  while (true) {
    const std::string_view name = Respell(strip_ ? "" : hint, separator, next_number_++);
    if (name != reserved_) return name;
  }
}

// Keeps the ASCII words of `hint`. The result starts in lower case, which macros such as M_PI_2 do
// not.
std::string_view Names::Respell(std::string_view hint, std::string_view separator,
                                uint32_t number) {
  constexpr size_t kRoomForAffixes = 16;
  hint = hint.substr(0, kLongestName);
  char* const first = arena_->Uninitialized<char>(hint.size() + kRoomForAffixes) + 1;
  char* end = first;
  for (const char c : hint) {
    if (IsLetterOrDigit(c)) {
      *end++ = c;
    } else if (end != first && end[-1] != '_') {
      *end++ = '_';
    }
  }
  if (end != first && end[-1] == '_') --end;

  char* begin = first;
  if (end != first && IsLetter(*first)) *first |= 0x20;
  if (end == first || !IsLetter(*first) || HasReservedPrefix({first, end})) *--begin = 'v';
  end = std::copy(separator.begin(), separator.end(), end);
  return {begin, std::to_chars(end, end + 10, number).ptr};
}

}  // namespace umber::writer::text
