// SPDX-License-Identifier: Apache-2.0
//
// The parts of a file, and the nodes that conditions decorate.
#include "src/link/syntax/wesl_parser.h"

#include <algorithm>
#include <utility>

namespace umber::link {

using enum reader::TokenKind;

WeslParser::WeslParser(ast::Builder& builder, reader::ReadOptions options, WeslSyntax& syntax)
    : Parser(builder, options, nullptr),
      syntax_(syntax),
      read_conditions_(arena_),
      terms_(arena_),
      segments_(arena_),
      path_text_(arena_) {
  adapts_batches_ = true;
  builder.AllowRedeclarations();
}

uint32_t WeslParser::OpenCondition() {
  const Token& token = *token_++;
  Condition condition = read_conditions_[token.payload];
  condition.extent = token.span;
  if (condition.kind != Condition::kIf) {
    condition.previous = last_condition_;
    if (token.span.begin != next_sibling_) {
      diagnostics_.Error(condition.span, "invalid-condition",
                         "'@{}' must directly follow a sibling that has '@if' or '@elif'",
                         condition.kind == Condition::kElse ? "else" : "elif");
    }
  }
  syntax_.conditions.Push(condition);
  return static_cast<uint32_t>(syntax_.conditions.size());
}

void WeslParser::CloseCondition(uint32_t number) {
  last_condition_ = number - 1;
  Condition& condition = syntax_.conditions[last_condition_];
  condition.extent.end = std::max(condition.extent.end, token_[-1].span.end);
  next_sibling_ =
      condition.kind == Condition::kElse ? UINT32_MAX : token_[At(kComma) ? 1 : 0].span.begin;
}

ast::Statement* WeslParser::ParseConditionalStatement() {
  const uint32_t condition = OpenCondition();
  if (At(kLeftBrace)) syntax_.open_blocks.Push(token_->span.begin);
  const bool is_tail = At(kContinuing) || (At(kBreak) && token_[1].kind == kIf);
  ast::Statement* statement = is_tail ? ParseConditionalTail() : ParseStatement();
  while (At(kSemicolon)) SkipToken();
  CloseCondition(condition);
  return statement;
}

ast::Statement* WeslParser::ParseConditionalTail() {
  const Token keyword = *token_++;
  ast::Loop tail = {{ast::StatementKind::kLoop}};
  if (keyword.kind == kContinuing) {
    tail.continuing = &kNoLoopBody;  // So that the block may end in `break if`.
    const ast::Attributes attributes = ParseAttributes();
    const size_t scope = builder_.OpenScope();
    tail.continuing = ParseBraces(attributes, &tail);
    builder_.CloseScope(scope);
  } else {
    ++token_;
    tail.break_if = ParseExpression();
    ExpectSemicolon();
  }
  return builder_.NewLoop(keyword.span, ast::LoopForm::kLoop, nullptr, nullptr, &kNoLoopBody,
                          tail.continuing, tail.break_if);
}

void WeslParser::ParseModule() {
  struct OpenBlock {
    uint32_t condition;
    Span brace;
  };
  Vector<OpenBlock> blocks(arena_);
  while (!At(kEnd)) {
    const uint32_t begin = token_->span.begin;
    uint32_t condition = OpenAnyCondition();
    if (condition != 0 && At(kLeftBrace)) {
      blocks.Push({condition, token_++->span});
      builder_.CheckNesting(blocks.back().brace, {.braces = static_cast<uint32_t>(blocks.size())});
      continue;
    }
    if (condition == 0 && At(kRightBrace) && !blocks.empty()) {
      ++token_;
      condition = blocks.Pop().condition;
    } else if (condition != 0 || !At(kSemicolon)) {
      ParseItem(begin);
    }
    while (At(kSemicolon)) SkipToken();
    CloseAnyCondition(condition);
    if (halted() && !RecoverInModule(begin)) break;
  }
  if (!blocks.empty() && !diagnostics_.has_errors()) {
    diagnostics_.Error(blocks.back().brace, "unclosed-brace", "this '{' is never closed");
  }
  while (options_.keep_syntax && !lexer_.at_end()) NextBatch();
}

// An import, a directive or a declaration.
void WeslParser::ParseItem(uint32_t begin) {
  if (At(kEnable) || At(kRequires) || At(kDiagnostic)) return ParseWeslDirective();
  if (At(kAt) && token_[1].kind == kBang) return ParseModuleAttribute();

  const ast::Attributes attributes = ParseAttributes();
  const Visibility visibility = ParseVisibility();
  if (IsWord(*token_, "import")) {
    return ParseImport({.statement = {begin, begin},
                        .attributes = attributes,
                        .is_public = visibility == Visibility::kPublic});
  }
  section_ = Section::kDeclarations;
  if (visibility != Visibility::kPackage && At(kConstAssert)) {
    FailWith(token_[-1].span, "syntax", "'const_assert' declares no name, so it has no visibility");
  }
  // Any declaration may turn off a rule of WESL, even one that takes no attributes in WGSL.
  const bool are_wesl = std::ranges::all_of(attributes, IsWeslControl, &ast::Attribute::control);
  ast::Declaration* declaration =
      ParseDeclaration(begin, are_wesl ? ast::Attributes() : attributes);
  if (declaration != nullptr) {
    declaration->attributes = attributes;
    syntax_.visibilities.Push(visibility);
    declaration->broken = flawed_;
    builder_.Add(*declaration);
  } else {
    builder_.Drop();
  }
  flawed_ = false;
}

void WeslParser::EnterSection(Section section, const char* what) {
  if (section_ > section) {
    diagnostics_.Error(token_->span, "misplaced-directive", "{} must come before all {}", what,
                       section_ == Section::kDirectives ? "directives" : "declarations");
  }
  section_ = std::max(section_, section);
}

void WeslParser::ParseWeslDirective() {
  EnterSection(Section::kDirectives, "a directive");
  const uint32_t begin = token_->span.begin;
  const ExtensionSet& named = At(kEnable) ? module_.enabled : module_.required;
  module_.enabled = module_.required = {};
  ParseDirective();
  syntax_.extensions.Push({SpanFrom(begin), named});
  flawed_ = false;
}

// `@!name;`
void WeslParser::ParseModuleAttribute() {
  EnterSection(Section::kDirectives, "a module attribute");
  const uint32_t begin = token_->span.begin;
  token_ += 2;
  constexpr std::string_view kNames[] = {"wildcardable"};
  const bool is_known = ParseNameIn(kNames, "unknown-attribute", "a module attribute").has_value();
  if (!is_known && Accept(kLeftParen)) ParseArguments(kRightParen);
  ExpectSemicolon();
  if (is_known) syntax_.wildcardable.Push(SpanFrom(begin));
  flawed_ = false;
}

Visibility WeslParser::ParseVisibility() {
  const bool is_public = IsWord(*token_, "public");
  // Anywhere else, `private` is a name.
  const bool is_private =
      IsWord(*token_, "private") && token_[1].kind > kUnderscore && reader::IsWord(token_[1].kind);
  if (!is_public && !is_private) return Visibility::kPackage;
  ++token_;
  return is_public ? Visibility::kPublic : Visibility::kPrivate;
}

}  // namespace umber::link
