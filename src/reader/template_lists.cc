// SPDX-License-Identifier: Apache-2.0

#include "src/reader/template_lists.h"

#include "src/ast/op.h"

namespace umber::reader {
namespace {

using enum TokenKind;

bool AreAdjacentColons(const Token& first, const Token& second) {
  return first.kind == kColon && second.kind == kColon && first.span.end == second.span.begin;
}

// Whether no template list can hold the token. One may hold WESL's `::`, which WGSL has nowhere.
bool EndsAllCandidates(const Token* token) {
  switch (token->kind) {
    case kSemicolon:
    case kLeftBrace:
    case kEqual: return true;
    case kCompoundAssign: return static_cast<ast::Op>(token->payload) != ast::Op::kShiftRight;
    case kColon:
      return !AreAdjacentColons(token[-1], *token) && !AreAdjacentColons(*token, token[1]);
    default: return false;
  }
}

}  // namespace

void TemplateLists::DropCandidatesAtThisDepth() {
  while (!candidates_.empty() && candidates_.back().depth >= depth_) candidates_.Pop();
}

// Catches up from the last token that matters, so it sees no token more than twice.
bool TemplateLists::EndsComplexList(std::span<Token> before) {
  size_t next = before.size();
  while (next > seen_ && !EndsAllCandidates(&before[next - 1])) --next;
  if (next > seen_) candidates_.Clear();
  for (; next < before.size(); ++next) {
    const TokenKind kind = before[next].kind;
    if (IsWord(kind)) continue;
    if (MayStartList(&before[next])) {
      candidates_.Push({static_cast<uint32_t>(next), depth_});
    } else if (kind == kLeftParen || kind == kLeftBracket) {
      ++depth_;
    } else if (kind == kRightParen || kind == kRightBracket) {
      DropCandidatesAtThisDepth();
      --depth_;
    } else if (kind == kAndAnd || kind == kOrOr) {
      DropCandidatesAtThisDepth();
    }
  }
  seen_ = next;
  if (candidates_.empty() || candidates_.back().depth != depth_) return false;
  before[candidates_.Pop().token].kind = kTemplateStart;
  return true;
}

}  // namespace umber::reader
