// SPDX-License-Identifier: Apache-2.0

#include "src/reader/spirv/draft/names.h"

#include <algorithm>
#include <charconv>
#include <iterator>

#include "src/reader/text.h"

namespace umber::reader::spirv {
namespace {

constexpr size_t kLongestName = 200;

// "type.Light.1" becomes "type_Light_1", and glslang's "shade(vf3;" becomes "shade".
std::string_view Sanitize(std::string_view wish, char (&letters)[kLongestName + 1]) {
  const bool is_clean = !wish.empty() && wish.size() < kLongestName && wish[0] != '_' &&
                        !IsDigit(wish[0]) && std::ranges::all_of(wish, IsAsciiNameByte);
  if (is_clean) return wish;
  size_t size = 0;
  for (const char letter : wish) {
    if (letter == '(' || size >= kLongestName - 1) break;
    if (size == 0 && IsDigit(letter)) letters[size++] = 'x';
    if (IsAsciiNameByte(letter)) {
      const bool is_reserved = letter == '_' && size == 1 && letters[0] == '_';
      if (!is_reserved) letters[size++] = letter;
    } else if (size != 0 && letters[size - 1] != '_') {
      letters[size++] = '_';
    }
  }
  const std::string_view name(letters, size);
  return name.empty() || name == "_" ? "x" : name;
}

}  // namespace

ast::Symbol Names::Local(std::string_view wish) {
  if (!wish.empty()) return Take(wish, &Claim::scope, scope_);
  for (;;) {
    const uint32_t number = next_temporary_++;
    if (number == temporaries_.size()) temporaries_.Push(Numbered("v", "", number));
    if (TryToTake(temporaries_[number], &Claim::scope, scope_)) return temporaries_[number];
  }
}

ast::Symbol Names::Take(std::string_view wish, uint32_t Claim::* kind, uint32_t scope) {
  char letters[kLongestName + 1];
  const std::string_view stem = Sanitize(wish, letters);
  const ast::Symbol plain = builder_.Intern(stem);
  if (TryToTake(plain, kind, scope)) return plain;
  for (;;) {
    Claim& claim = claims_[IndexOf(plain)];
    if (std::exchange(claim.suffix_scope, scope) != scope) claim.suffix = 0;
    const ast::Symbol symbol = Numbered(stem, "_", ++claim.suffix);
    if (TryToTake(symbol, kind, scope)) return symbol;
  }
}

bool Names::TryToTake(ast::Symbol symbol, uint32_t Claim::* kind, uint32_t scope) {
  uint32_t& claimed = claims_.GrowTo(IndexOf(symbol)).*kind;
  const ast::Predeclared& predeclared = builder_.symbols().PredeclaredOf(symbol);
  if (claimed == scope || claimed == kModuleScope || predeclared.keyword != ast::Keyword::kNone) {
    return false;
  }
  if (kind != &Claim::structure && predeclared.denotes != ast::Denotes::kNothing) return false;
  claimed = scope;
  return true;
}

ast::Symbol Names::Numbered(std::string_view stem, std::string_view separator, uint32_t number) {
  char letters[kLongestName + 16];
  char* end = std::ranges::copy(separator, std::ranges::copy(stem, letters).out).out;
  end = std::to_chars(end, std::end(letters), number).ptr;
  return builder_.Intern({letters, static_cast<size_t>(end - letters)});
}

}  // namespace umber::reader::spirv
