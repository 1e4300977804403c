// SPDX-License-Identifier: Apache-2.0
//
// Parses the notation of signature.h while the library is compiled.
#ifndef UMBER_SRC_BUILTIN_SIGNATURE_PARSER_H_
#define UMBER_SRC_BUILTIN_SIGNATURE_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "src/builtin/signature.h"

namespace umber::builtin {

// Not constexpr, so a call to it stops the compiler, which then shows the row.
void MalformedSignature();

class SignatureParser {
 public:
  explicit consteval SignatureParser(const char* text) : next_(text) {}

  consteval bool done() const { return *next_ == '\0'; }

  consteval Signature Next() {
    Signature signature;
    signature.templated = Take("<X>");
    Expect("(");
    while (!Take(")")) {
      if (signature.count != 0) Expect(", ");
      signature.parameters[signature.count++] = ParseParameter(signature);
    }
    signature.required = signature.count;
    if (Take(" -> ")) signature.result = ParseType();
    if (Take(" where ")) signature.scalars = ParseScalars();
    if (!done()) Expect(";");

    signature.lanewise =
        signature.result.form == Form::kLanes && signature.result.rows == kExtentOfT;
    for (const Pattern& parameter : List<Pattern>(signature.parameters, signature.count)) {
      if (parameter.rows != kExtentOfT || parameter.component != kScalarS)
        signature.lanewise = false;
    }
    return signature;
  }

 private:
  static consteval bool IsLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
  }

  // A word is taken only whole.
  consteval bool Take(std::string_view text, bool whole = true) {
    const char* after = next_;
    for (const char c : text) {
      if (*after++ != c) return false;
    }
    if (after == next_ || (whole && IsLetter(after[-1]) && IsLetter(*after))) return false;
    next_ = after;
    return true;
  }
  consteval void Expect(std::string_view text) {
    if (!Take(text)) MalformedSignature();
  }

  // The index of the name that comes next, or `kCount`.
  template <size_t kCount>
  consteval uint8_t TakeAny(const std::string_view (&names)[kCount]) {
    uint8_t index = 0;
    while (index < kCount && !Take(names[index])) ++index;
    return index;
  }
  template <size_t kCount>
  consteval uint8_t ExpectAny(const std::string_view (&names)[kCount]) {
    const uint8_t index = TakeAny(names);
    if (index == kCount) MalformedSignature();
    return index;
  }

  consteval ScalarSet ParseScalars() {
    constexpr std::string_view kNames[] = {"integer", "signed", "float", "numeric"};
    constexpr ScalarSet kSets[] = {kIntegerScalars, kNumericScalars & ~kUnsignedScalars,
                                   kFloatScalars & ~k64BitScalars, kNumericScalars};
    ScalarSet set = 0;
    do {
      const uint8_t index = TakeAny(kNames);
      set |= index < std::size(kSets) ? kSets[index] : SetOf(ExpectAny(kComponentNames));
    } while (Take("|"));
    return set;
  }

  consteval uint8_t ParseExtent() {
    const size_t extent = kExtentNames.find(*next_++);
    if (extent == std::string_view::npos) MalformedSignature();
    return static_cast<uint8_t>(extent);
  }

  consteval Pattern ParseLanes() {
    Pattern pattern = {.form = Form::kLanes};
    if (Take("mat", false)) {
      pattern.columns = ParseExtent();
      ++next_;
      pattern.rows = ParseExtent();
    } else if (Take("vec", false) || *next_ == 'T') {
      pattern.rows = ParseExtent();
    } else {
      pattern.component = ExpectAny(kComponentNames);
    }
    if (Take("<")) {
      pattern.component = ExpectAny(kComponentNames);
      Expect(">");
    }
    return pattern;
  }

  consteval Pattern ParseType() {
    const uint8_t form =
        IsLetter(*next_) || *next_ == 'X' || *next_ == 'R' ? TakeAny(kFormNames) : UINT8_MAX;
    if (form >= std::size(kFormNames)) return ParseLanes();
    Pattern pattern;
    if (kFormNames[form].back() == '<') {
      pattern = ParseLanes();
      while (Take(">")) {
      }
    }
    pattern.form = static_cast<Form>(form);
    return pattern;
  }

  consteval void ParseTextures(Signature& signature) {
    Expect("<");
    do {
      signature.textures |=
          static_cast<uint8_t>(Take("storage") ? kReadableTextures | kWritableTextures
                                               : SetOf(ExpectAny(kTextureClassNames)));
    } while (Take("|"));
    if (Take(", ")) {
      do {
        signature.dimensions |= static_cast<uint8_t>(SetOf(ExpectAny(ast::kDimensionNames)));
      } while (Take("|"));
    } else {
      signature.dimensions = UINT8_MAX;
    }
    Expect(">");
  }

  static consteval uint8_t NameIndex(const char* name) {
    return SignatureParser(name).ExpectAny(kParameterNames);
  }

  consteval Pattern ParseParameter(Signature& signature) {
    const char* after = next_;
    while (IsLetter(*after)) ++after;
    uint8_t name = kUnnamed;
    if (*after == ':') {
      name = ExpectAny(kParameterNames);
      Expect(": ");
    } else if (Take("array_index")) {
      return {Form::kLanes, 1, 1, kEitherInteger, NameIndex("array_index"), Presence::kIfArrayed};
    } else if (Take("offset")) {
      Pattern offset = SignatureParser("vecD<i32>").ParseLanes();
      offset.name = NameIndex("offset");
      offset.presence = Presence::kOptionalOffset;
      return offset;
    }
    Pattern pattern = ParseType();
    pattern.name = name;
    if (pattern.form == Form::kTexture) {
      pattern.name = NameIndex("t");
      ParseTextures(signature);
    } else if (pattern.form == Form::kSampler || pattern.form == Form::kComparisonSampler) {
      pattern.name = NameIndex("s");
    }
    return pattern;
  }

  const char* next_;
};

}  // namespace umber::builtin

#endif  // UMBER_SRC_BUILTIN_SIGNATURE_PARSER_H_
