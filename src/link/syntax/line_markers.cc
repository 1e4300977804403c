// SPDX-License-Identifier: Apache-2.0

#include "src/link/syntax/line_markers.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>

#include "src/base/vector.h"
#include "src/reader/text.h"

namespace umber::link {
namespace {

struct Marker {
  uint32_t line = 0;
  std::string_view name;  // Empty to stay in the same file.
};

std::string_view SkipBlanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r"), text.size()));
}

// `text` follows the opening quote, and is left with what follows the closing one. The preprocessor
// escapes `\`, `"` and, in octal, other bytes.
std::optional<std::string_view> Unquote(std::string_view& text, Arena& arena) {
  const auto is_octal = [](char c) { return c >= '0' && c <= '7'; };
  Vector<char> name(arena);
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      text.remove_prefix(at + 1);
      return std::string_view(name.data(), name.size());
    }
    const std::string_view escape = text[at] == '\\' ? text.substr(at + 1, 3) : "";
    if (escape.size() == 3 && escape != "000" && std::ranges::all_of(escape, is_octal)) {
      name.Push(static_cast<char>((escape[0] & 3) << 6 | (escape[1] & 7) << 3 | (escape[2] & 7)));
      at += 3;
    } else {
      // Any other backslash is one of a Windows path that was written as it is.
      if (escape.starts_with('\\') || escape.starts_with('"')) ++at;
      name.Push(text[at]);
    }
  }
  return std::nullopt;
}

std::optional<Marker> ReadMarker(std::string_view line, Arena& arena) {
  line = SkipBlanks(line);
  if (!line.starts_with('#')) return std::nullopt;
  line = SkipBlanks(line.substr(1));
  if (line.starts_with("line")) line = SkipBlanks(line.substr(4));
  Marker marker;
  const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), marker.line);
  if (error != std::errc() || marker.line > INT32_MAX) return std::nullopt;
  marker.line = std::max(marker.line, 1U);  // cpp starts with markers for line 0.
  line = SkipBlanks(line.substr(end - line.data()));
  if (line.starts_with('"')) {
    line.remove_prefix(1);
    const std::optional<std::string_view> name = Unquote(line, arena);
    if (!name) return std::nullopt;
    marker.name = *name;
  }
  // Numbers may follow: cpp's flags, or GLSL's number of a file.
  line.remove_prefix(std::min(line.find_first_not_of("0123456789 \t\r"), line.size()));
  return line.empty() || line.starts_with("//") ? std::optional(marker) : std::nullopt;
}

}  // namespace

std::optional<SourceMap::File> LoadWithLineMarkers(SourceFile file, SourceMap& sources,
                                                   Arena& arena, Diagnostics& diagnostics) {
  std::optional<SourceMap::File> whole =
      reader::LoadFile(file, kNowhere, sources, arena, diagnostics);
  if (!whole) return std::nullopt;
  const std::span<char> copy =
      arena.Copy(List<char>(whole->text.data(), whole->text.size() + reader::kSourcePadding));
  const std::string_view text = whole->text = {copy.data(), whole->text.size()};

  // The last byte of a marker's line is the offset that `sources` leaves between two files.
  sources = SourceMap(arena);
  Marker current = {1, whole->name};
  size_t begin = 0;
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find_first_of("\r\n", at), text.size());
    if (text.substr(end).starts_with("\r\n")) ++end;
    const std::optional<Marker> marker = ReadMarker(text.substr(at, end - at), arena);
    if (!marker) continue;
    std::ranges::fill(copy.subspan(at, end - at), ' ');
    if (end == text.size()) break;
    sources.Add(current.name, text.substr(begin, end - begin), kNowhere, current.line);
    current = {marker->line, marker->name.empty() ? current.name : marker->name};
    begin = end + 1;
  }
  sources.Add(current.name, text.substr(begin), kNowhere, current.line);
  return whole;
}

}  // namespace umber::link
