// SPDX-License-Identifier: Apache-2.0
//
// Parses, lays out, prints, and then parses the result to see that it says the same.
#include "umber/format.h"

#include <algorithm>
#include <utility>

#include "src/base/out_of_memory.h"
#include "src/format/document.h"
#include "src/format/layout.h"
#include "src/format/tokens.h"
#include "src/link/syntax/parsed_file.h"

namespace umber {
namespace {

constexpr uint32_t kMostIndent = 16;

Formatted Refusal(Diagnostic diagnostic) { return {.diagnostics = {std::move(diagnostic)}}; }

std::vector<Diagnostic> ErrorsOf(const link::ParsedFile& parsed) {
  std::vector<Diagnostic> errors;
  for (Diagnostic diagnostic : parsed.diagnostics) {
    if (diagnostic.severity != Severity::kError) continue;
    diagnostic.file = parsed.name;
    for (Note& note : diagnostic.notes) note.file = parsed.name;
    if (diagnostic.fix) diagnostic.fix->file = parsed.name;
    errors.push_back(std::move(diagnostic));
  }
  return errors;
}

bool SaysTheSame(const format::Tokens& before, const format::Tokens& after) {
  const auto same_token = [](const format::Token& a, const format::Token& b) {
    return a.text == b.text && a.kind == b.kind && a.comments_end == b.comments_end;
  };
  return std::ranges::equal(before.tokens, after.tokens, same_token) &&
         std::ranges::equal(before.comments, after.comments, {}, &format::Word::text,
                            &format::Word::text);
}

Formatted FormatFile(SourceFile file, const FormatStyle& style) {
  if (style.width == 0 || style.indent == 0 || style.indent > kMostIndent) {
    return Refusal({Severity::kError, "invalid-option",
                    "the width must be at least 1, and the indent from 1 to 16"});
  }
  const ProjectOptions options = {
      .parse = {.allowed_extensions = ExtensionSet::All(), .keep_syntax = true}};
  const link::ParsedFile parsed(file, options);
  if (!parsed.parses) return {.diagnostics = ErrorsOf(parsed)};

  const std::string_view source = parsed.module.sources.files()[0].text;
  const format::Tokens tokens(parsed.module);
  std::vector<format::Item> items = format::LayOut(tokens);
  std::string text = format::Print(items, source, style);

  const link::ParsedFile reparsed({file.name, text}, options);
  if (!reparsed.parses || !SaysTheSame(tokens, format::Tokens(reparsed.module))) {
    for (const Diagnostic& error : reparsed.diagnostics) {
      if (error.code == "source-size" || error.code == "out-of-memory") return Refusal(error);
    }
    return Refusal({Severity::kError, "internal-error",
                    "formatting would change the meaning of this file, so it is left alone"});
  }
  // What the parser skipped is the byte order mark.
  text.insert(0, file.text.substr(0, file.text.size() - source.size()));
  return {.ok = true, .text = std::move(text)};
}

}  // namespace

Formatted FormatSource(SourceFile file, const FormatStyle& style) {
  return GuardMemory([&] { return FormatFile(file, style); }, OutOfMemoryResult<Formatted>);
}

}  // namespace umber
