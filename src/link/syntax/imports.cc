// SPDX-License-Identifier: Apache-2.0
//
// Import statements, which are flattened as they are read:
//
//   import a::{b, c::{d as e, *}};   =>   a::b, a::c::d as e, a::c::*
#include "src/link/limits.h"
#include "src/link/syntax/wesl_parser.h"

namespace umber::link {

using enum reader::TokenKind;

// The current token is `import`.
void WeslParser::ParseImport(Import statement) {
  EnterSection(Section::kImports, "an import");
  if (statement.attributes.size() > kMostImportAttributes) {
    builder_.PassLimit(token_->span, "link-limit", "attributes of an import",
                       kMostImportAttributes);
  }
  for (const ast::Attribute& attribute : statement.attributes) {
    if (attribute.control != nullptr) continue;
    diagnostics_.Error(attribute.span, "misplaced-attribute",
                       "an import can have only a condition and '@diagnostic'");
  }
  ++token_;
  segments_.Clear();
  const bool is_package = IsWord(*token_, "package");
  while (is_package ? segments_.empty() : IsWord(*token_, "super")) {
    TakeSegment();
    Expect(kPathSeparator, "'::'");
  }
  const size_t first = syntax_.imports.size();
  ParseImportTree(statement, 0);
  ExpectSemicolon();
  for (size_t i = first; i < syntax_.imports.size(); ++i) {
    syntax_.imports[i].statement.end = token_[-1].span.end;
  }
  flawed_ = false;
}

void WeslParser::TakeSegment() {
  if (segments_.size() == kMostPathSegments) {
    builder_.PassLimit(token_->span, "link-limit", "segments in a path", kMostPathSegments);
  }
  if (TextOf(token_->span).size() > kMostPathBytes) {
    builder_.PassLimit(token_->span, "link-limit", "bytes in a path", kMostPathBytes);
  }
  segments_.Push({TextOf(token_->span), token_->span});
  ++token_;
}

// `segments_` holds the path so far. `depth` counts braces, and each needs a segment before it, so
// the limit on paths bounds the recursion.
void WeslParser::ParseImportTree(const Import& statement, uint32_t depth) {
  const size_t mark = segments_.size();
  while (IsSegment(*token_) && token_[1].kind == kPathSeparator) {
    TakeSegment();
    ++token_;
  }
  Import import = statement;
  import.span = token_->span;
  if ((depth == 0 || segments_.size() > mark) && Accept(kLeftBrace)) {
    do {
      ParseImportTree(statement, depth + 1);
    } while (Accept(kComma) && !At(kRightBrace));
    Expect(kRightBrace, "',' or '}'");
  } else if (!segments_.empty() && Accept(kStar)) {
    import.path = arena_.Copy(segments_.list());
    syntax_.imports.Push(import);
  } else if (IsSegment(*token_)) {
    TakeSegment();
    if (IsWord(*token_, "as") && IsSegment(token_[1])) token_ += 2;
    import.name = SymbolOf(token_[-1]);
    import.span = token_[-1].span;
    import.path = arena_.Copy(segments_.list());
    syntax_.imports.Push(import);
  } else if (!halted()) {
    diagnostics_.Error(token_->span, "syntax", "expected the name of a module or an item");
    Halt();
  }
  segments_.Truncate(mark);
}

}  // namespace umber::link
