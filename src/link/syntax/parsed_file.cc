// SPDX-License-Identifier: Apache-2.0

#include "src/link/syntax/parsed_file.h"

#include <algorithm>
#include <optional>

#include "src/ast/builder.h"
#include "src/ast/extensions.h"
#include "src/base/diagnostics.h"
#include "src/link/syntax/line_markers.h"
#include "src/link/syntax/wesl_parser.h"
#include "src/reader/text.h"

namespace umber::link {
namespace {

// The lexer keeps a `::` as two tokens.
void JoinKeptSeparators(ast::Module& module) {
  size_t count = 0;
  for (const ast::SourceToken& token : module.tokens) {
    ast::SourceToken* before = count != 0 ? &module.tokens[count - 1] : nullptr;
    if (before != nullptr && module.sources.TextOf({before->span.begin, token.span.end}) == "::") {
      before->span.end = token.span.end;
    } else {
      module.tokens[count++] = token;
    }
  }
  module.tokens.Truncate(count);
}

}  // namespace

bool FitsGrammar(const Diagnostic& diagnostic) {
  constexpr std::string_view kCodes[] = {"attribute-arguments",
                                         "extension-not-allowed",
                                         "invalid-literal",
                                         "literal-inexact",
                                         "literal-range",
                                         "unknown-attribute",
                                         "unknown-attribute-argument",
                                         "unknown-extension",
                                         "unknown-severity",
                                         "wrong-directive"};
  return diagnostic.severity == Severity::kWarning ||
         std::ranges::count(kCodes, diagnostic.code) != 0;
}

ParsedFile::ParsedFile(SourceFile file, const ProjectOptions& options)
    : arena(options.parse.memory_budget, 4096 + std::min<size_t>(file.text.size(), 1 << 16) * 8),
      module(arena),
      syntax(arena),
      name(file.name) {
  if (file.text.starts_with("\xEF\xBB\xBF")) file.text.remove_prefix(3);
  ast::Configure(module, options.parse.allowed_extensions, options.parse.dialect);
  Diagnostics reports;
  bool is_whole = false;
  const Failure failure = arena.Run([&] {
    const std::optional<SourceMap::File> text =
        options.line_markers ? LoadWithLineMarkers(file, module.sources, arena, reports)
                             : reader::LoadFile(file, kNowhere, module.sources, arena, reports);
    if (!text) return;
    ast::Builder builder(module, file.text.size(), arena, reports);
    WeslParser parser(builder, {.keep_syntax = options.parse.keep_syntax}, syntax);
    parser.Start(*text);
    parser.ParseModule();
    // Only a link can tell whether these are enabled, so their literals are not refused here.
    module.enabled.Add(Extension::kF16).Add(Extension::kShaderInt64).Add(Extension::kShaderF64);
    builder.Finish();
    JoinKeptSeparators(module);
    is_whole = !reports.full();
  });
  reports.AddFailure(failure, arena);

  // Places are worked out by each link. With one file that spans all offsets, they stay as they
  // are.
  Arena scratch;
  SourceMap all(scratch);
  const List<SourceMap::File> parts = module.sources.files();
  if (!parts.empty()) {
    reports.AddFailure(
        scratch.Run([&] { all.Add({}, {parts[0].text.data(), parts.back().end()}); }), scratch);
  }
  diagnostics = reports.Finish(all);
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    const Span span = {diagnostic.range.start.offset, diagnostic.range.end.offset};
    return diagnostic.code == "diagnostic-limit" ||
           (diagnostic.code == "unknown-diagnostic-rule" && IsWeslRule(all.TextOf(span)));
  });
  parses = is_whole && std::ranges::all_of(diagnostics, FitsGrammar);
}

}  // namespace umber::link
