// SPDX-License-Identifier: Apache-2.0
//
// Template list discovery: decides whether a `>` ends a list, and which `<` starts it.
//
// The spec's algorithm follows every token. But a `>` is a rare token, and mostly ends a
// list of plain names, so this one does nothing until it meets a `>`, and then looks back.
#ifndef UMBER_SRC_READER_TEMPLATE_LISTS_H_
#define UMBER_SRC_READER_TEMPLATE_LISTS_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "src/base/arena.h"
#include "src/base/inlining.h"
#include "src/base/vector.h"
#include "src/reader/token.h"

namespace umber::reader {

class TemplateLists {
 public:
  explicit TemplateLists(Arena& arena) : candidates_(arena, 4) {}

  // No list spans the end of a batch.
  void StartBatch() { seen_ = 0; }

  // `greater` is a `>` of the batch, whose tokens lie from `batch[1]` on, after a semicolon. If it
  // ends a list, marks the start of that list and returns true.
  bool EndsList(Token* batch, Token* greater) {
    Token* before = greater - 1;
    while (IsWord(before->kind) || before->kind == TokenKind::kNumber ||
           before->kind == TokenKind::kComma)
      --before;
    if (!MayStartList(before)) [[unlikely]] {
      return EndsComplexList({batch, greater});
    }
    before->kind = TokenKind::kTemplateStart;
    return true;
  }

 private:
  // A `<` that may turn out to start a template list.
  struct Candidate {
    uint32_t token;
    int32_t depth;
  };

  static bool MayStartList(const Token* token) {
    if (token->kind != TokenKind::kLess) return false;
    const TokenKind before = token[-1].kind;
    return IsWord(before) && before != TokenKind::kTrue && before != TokenKind::kFalse;
  }
  UMBER_NOINLINE bool EndsComplexList(std::span<Token> before);
  void DropCandidatesAtThisDepth();

  // The state of the spec's algorithm after the first `seen_` tokens.
  size_t seen_ = 0;
  Vector<Candidate> candidates_;
  int32_t depth_ = 0;  // Of parentheses and brackets. Only differences matter.
};

}  // namespace umber::reader

#endif  // UMBER_SRC_READER_TEMPLATE_LISTS_H_
