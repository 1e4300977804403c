// SPDX-License-Identifier: Apache-2.0
//
// Turns a batch of WGSL's tokens into WESL's. Neither a path nor a condition holds a semicolon, so
// each lies within one batch.
#include <algorithm>
#include <string_view>

#include "src/base/limits.h"
#include "src/link/syntax/wesl_parser.h"
#include "src/reader/text.h"

namespace umber::link {
namespace {

using enum reader::TokenKind;

// Whether the name after such a token is a new one, or that of a member.
bool ForbidsPath(reader::TokenKind kind) {
  return kind == kPeriod || kind == kLet || kind == kVar || kind == kConst || kind == kOverride ||
         kind == kFn || kind == kStruct || kind == kAlias || kind == kTemplateEnd || kind == kAt ||
         kind == kPathSeparator;
}

// True of most tokens outside attributes, but never of the last of a batch.
bool NeedsNoChange(const reader::Token* token) {
  const reader::TokenKind kind = token->kind;
  return kind != kAt && kind != kReserved && kind != kInvalid && kind != kSemicolon &&
         kind != kEnd && token[1].kind != kPathSeparator;
}

}  // namespace

bool WeslParser::IsSegment(const Token& token) const {
  if (token.kind != kReserved) return token.kind == kIdentifier;
  const std::string_view text = TextOf(token.span);
  return text != "as" && text != "import" && text != "package" && text != "public" &&
         text != "self" && text != "super";
}

// Makes one token of each `::`. Returns the batch's new end.
reader::Token* WeslParser::JoinSeparators() {
  Token* out = token_;
  for (const Token* in = token_; in != batch_end_; ++in, ++out) {
    *out = *in;
    if (in->kind == kColon && in[1].kind == kColon && in[1].span.begin == in->span.end) {
      out->kind = kPathSeparator;
      out->span.end = (++in)->span.end;
    }
  }
  return out;
}

void WeslParser::AdaptBatch() {
  const Token* const end = JoinSeparators();
  Token* out = token_;
  // The run of attributes that was met last, and how many of its parentheses are open.
  Token* run_begin = nullptr;
  const Token* run_end = nullptr;
  uint32_t open = 0;
  bool in_import = false;
  for (const Token* in = token_; in != end;) {
    if (open == 0 && out != run_end && out[-1].kind != kAt) {
      while (NeedsNoChange(in)) *out++ = *in++;
    }
    Token token = *in;
    if (token.kind == kAt && out != run_end) run_begin = out;
    if (token.kind == kAt && StartsCondition(in)) {
      token = ReadCondition(in);
      if (run_begin != out && run_begin->kind == kCondition) {
        diagnostics_.Error(token.span, "invalid-condition",
                           "there can be only one condition here; join them with '&&'");
        continue;
      }
      // From here on, the token covers the attributes before it too.
      if (run_begin != out) token.span.begin = run_begin->span.begin;
      std::move_backward(run_begin, out, out + 1);
      *run_begin = token;
      run_end = ++out;
      continue;
    }
    if (token.kind == kReserved && IsWord(token, "import")) in_import = true;
    if (token.kind == kSemicolon) in_import = false;
    const bool may_be_path = !in_import && IsName(token) && in[1].kind == kPathSeparator;
    in = may_be_path ? JoinPath(in, out[-1], token) : in + 1;
    // The lexer has reported this literal, such as `1lu`, but a branch that is off may hold it.
    if (token.kind == kInvalid && reader::IsDigit(TextOf(token.span)[0])) token.kind = kTrue;

    const bool ends_attribute = out[-1].kind == kAt || (token.kind == kRightParen && open == 1);
    if (token.kind == kLeftParen && (open != 0 || out == run_end)) ++open;
    if (token.kind == kRightParen && open != 0) --open;
    *out++ = token;
    if (ends_attribute) run_end = out;
  }
  batch_end_ = out;
}

// Makes `path` stand for all of the path at `first`, if one may stand there. Returns what follows.
const reader::Token* WeslParser::JoinPath(const Token* first, const Token& before, Token& path) {
  bool is_super = IsWord(*first, "super");
  if (ForbidsPath(before.kind) || !(is_super || IsSegment(*first) || IsWord(*first, "package"))) {
    return first + 1;
  }
  path_text_.Clear();
  path_text_.Append(TextOf(first->span));
  const Token* last = first;
  for (; last[1].kind == kPathSeparator; last += 2) {
    is_super = is_super && IsWord(last[2], "super");
    if (!is_super && !IsSegment(last[2])) break;
    path_text_.Append(std::string_view("::"));
    path_text_.Append(TextOf(last[2].span));
  }
  // A colon follows a member or a parameter, unless it ends the selectors of a `case`.
  const bool is_declared =
      last[1].kind == kColon && last[2].kind != kLeftBrace && last[2].kind != kAt;
  if (last == first || is_declared || IsWord(*last, "super")) return first + 1;
  const ast::Symbol symbol = builder_.Intern({path_text_.data(), path_text_.size()});
  path = {kIdentifier, IndexOf(symbol), {first->span.begin, last->span.end}};
  return last + 1;
}

bool WeslParser::StartsCondition(const Token* token) const {
  return token[1].kind == kIf || token[1].kind == kElse || IsWord(token[1], "elif");
}

// `token` is the `@`, and moves past the attribute.
reader::Token WeslParser::ReadCondition(const Token*& token) {
  const uint32_t begin = token->span.begin;
  Condition condition = {token[1].kind == kIf     ? Condition::kIf
                         : token[1].kind == kElse ? Condition::kElse
                                                  : Condition::kElif};
  token += 2;
  if (condition.kind != Condition::kElse) {
    const Token* const open = token;
    terms_.Clear();
    const bool has_terms = token->kind == kLeftParen && ReadTerms(++token, 0);
    if (has_terms && token->kind == kComma && token[1].kind == kRightParen) ++token;
    if (has_terms && token->kind == kRightParen) {
      condition.terms = terms_.Take(0);
    } else {
      const bool mixes = has_terms && (token->kind == kAndAnd || token->kind == kOrOr);
      diagnostics_.Error(token->span, "invalid-condition",
                         mixes ? "'&&' and '||' cannot be mixed without parentheses"
                               : "a condition is in parentheses, and holds only features, 'true', "
                                 "'false', '!', '&&' and '||'");
    }
    token = open;
    for (int depth = 0; token->kind != kSemicolon && token->kind != kEnd; ++token) {
      if (depth == 0 && (token != open || token->kind != kLeftParen)) break;
      depth += token->kind == kLeftParen ? 1 : token->kind == kRightParen ? -1 : 0;
    }
  }
  condition.span = {begin, token[-1].span.end};
  read_conditions_.Push(condition);
  return {kCondition, static_cast<uint32_t>(read_conditions_.size() - 1), condition.span};
}

// These two return false at a token that does not belong in a condition.
bool WeslParser::ReadTerms(const Token*& token, uint32_t depth) {
  if (!ReadOperand(token, depth)) return false;
  const reader::TokenKind joint = token->kind;
  while (token->kind == joint && (joint == kAndAnd || joint == kOrOr)) {
    if (!ReadOperand(++token, depth)) return false;
    terms_.Push({joint == kAndAnd ? Term::kAnd : Term::kOr});
  }
  return true;
}

bool WeslParser::ReadOperand(const Token*& token, uint32_t depth) {
  if (depth > limits::kExpressionNesting) {
    builder_.PassLimit(token->span, "expression-nesting", "nested parentheses and unary operators",
                       limits::kExpressionNesting);
  }
  if (token->kind == kBang) {
    if (!ReadOperand(++token, depth + 1)) return false;
    terms_.Push({Term::kNot});
    return true;
  }
  if (token->kind == kLeftParen) {
    if (!ReadTerms(++token, depth + 1) || token->kind != kRightParen) return false;
  } else if (token->kind == kTrue || token->kind == kFalse) {
    terms_.Push({token->kind == kTrue ? Term::kTrue : Term::kFalse});
  } else if (IsName(*token)) {
    terms_.Push({Term::kFeature, SymbolOf(*token), token->span});
  } else {
    return false;
  }
  ++token;
  return true;
}

}  // namespace umber::link
