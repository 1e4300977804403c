// SPDX-License-Identifier: Apache-2.0
//
// Checks the encoding, and classifies characters beyond ASCII.
#include "src/reader/text.h"

#include <algorithm>
#include <cstring>
#include <iterator>

#include "src/base/limits.h"
#include "src/base/span.h"
#include "src/base/utf8.h"
#include "src/reader/scan.h"

namespace umber::reader {
namespace {

// For each run of code points: the first, times four, plus the `IdentifierClass` of all.
constexpr uint32_t kIdentifierRuns[] = {
#include "src/reader/identifier_table.inc"
};

// The name of a 16- or 32-bit encoding, judged by a byte order mark or by where zeros fall.
std::string_view WideEncodingOf(std::string_view source) {
  using namespace std::string_view_literals;
  if (source.starts_with("\xFF\xFE\0\0"sv) || source.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) return "UTF-16";
  if (source.size() < 4) return {};
  uint32_t zeros = 0;
  for (size_t i = 0; i < 4; ++i) zeros = zeros << 1 | (source[i] == 0 ? 1 : 0);
  if (zeros == 0b0111 || zeros == 0b1110) return "UTF-32";
  return zeros == 0b0101 || zeros == 0b1010 ? "UTF-16" : "";
}

[[gnu::cold]] void ReportBadByte(const SourceMap::File& file, uint32_t at,
                                 Diagnostics& diagnostics) {
  const std::string_view source = file.text;
  const Span span = {file.begin + at, file.begin + at + 1};
  if (const std::string_view encoding = WideEncodingOf(source); !encoding.empty()) {
    diagnostics.Error({file.begin, file.begin}, "encoding",
                      "the source is encoded as {}; save it as UTF-8", encoding);
  } else if (source[at] == 0) {
    diagnostics.Error(span, "null-character", "the source holds a null character");
  } else {
    diagnostics.Error(span, "encoding",
                      "byte 0x{} is not valid UTF-8; if the source is Latin-1 or Windows-1252, "
                      "save it as UTF-8",
                      Hexadecimal{static_cast<uint8_t>(source[at]), 2});
  }
}

// Copies from `at`, `kBlocks` blocks at a time, while they are plain. Returns where it stops.
template <size_t kBlocks>
size_t CopyPlain(std::string_view source, size_t at, char* copy) {
  constexpr size_t kStep = kBlocks * kBlockBytes;
  for (const size_t end = source.size() - (source.size() - at) % kStep;
       at != end && Scan::IsPlain<kBlocks>(&source[at]); at += kStep) {
    std::memcpy(copy + at, &source[at], kStep);
  }
  return at;
}

// Copies the text, and returns where its first null or invalid byte is, or else its size.
size_t CopyAndCheck(std::string_view source, char* copy) {
  for (size_t at = 0; at < source.size();) {
    at = CopyPlain<1>(source, CopyPlain<8>(source, at, copy), copy);
    for (const size_t end = std::min(at + kBlockBytes, source.size()); at < end;) {
      const Utf8Character character = DecodeUtf8(source.substr(at));
      if (!character.valid || character.code_point == 0) {
        source.copy(copy + at, source.size() - at, at);
        return at;
      }
      copy[at] = source[at];
      if (character.size > 1) std::memcpy(copy + at, &source[at], character.size);
      at += character.size;
    }
  }
  return source.size();
}

}  // namespace

std::optional<SourceMap::File> LoadFile(SourceFile file, Span origin, SourceMap& sources,
                                        Arena& arena, Diagnostics& diagnostics) {
  const std::string_view source = file.text;
  if (uint64_t{sources.next_offset()} + source.size() > limits::kSourceBytes) {
    diagnostics.Error(kNowhere, "source-size", "the source passes the source size limit of {} MiB",
                      limits::kSourceBytes >> 20);
    return std::nullopt;
  }
  char* copy = arena.Uninitialized<char>(source.size() + kSourcePadding);
  const size_t valid_bytes = CopyAndCheck(source, copy);
  std::memset(copy + source.size(), 0, kSourcePadding);
  const std::string_view name = file.name.empty() ? "" : arena.Concatenate({file.name});
  const SourceMap::File added = sources.Add(name, {copy, source.size()}, origin);

  if (source.starts_with("\xEF\xBB\xBF")) {
    const Span mark = {added.begin, added.begin + 3};
    diagnostics.Error(mark, "byte-order-mark", "WGSL cannot start with a byte order mark")
        .Fix(mark, "");
    return std::nullopt;
  }
  if (valid_bytes == source.size()) return added;
  ReportBadByte(added, static_cast<uint32_t>(valid_bytes), diagnostics);
  return std::nullopt;
}

void Hexadecimal::operator()(Formatter& out) const {
  for (uint32_t place = 8; place-- > 0;) {
    const uint32_t leading = value >> (4 * place);
    if (leading != 0 || place < digits) out << "0123456789ABCDEF"[leading & 15];
  }
}

IdentifierClass IdentifierClassOf(char32_t code_point) {
  const uint32_t* after = std::upper_bound(std::begin(kIdentifierRuns), std::end(kIdentifierRuns),
                                           uint32_t{code_point} << 2 | 3);
  return static_cast<IdentifierClass>(after[-1] & 3);
}

}  // namespace umber::reader
