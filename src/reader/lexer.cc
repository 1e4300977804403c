// SPDX-License-Identifier: Apache-2.0
//
// The lexer: one dispatch on the first byte of each token, with Unicode and errors out of line.
#include "src/reader/lexer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstddef>
#include <cstring>

#include "src/ast/names/prefix.h"
#include "src/ast/op.h"
#include "src/base/inlining.h"
#include "src/base/utf8.h"
#include "src/reader/scan.h"
#include "src/reader/text.h"

namespace umber::reader {
namespace {

using ast::Op;
using enum TokenKind;

// A batch ends at the first semicolon after this many tokens.
constexpr ptrdiff_t kBatchTokens = 96;

// What to do at a byte that may start a token. They are bits, so that they can form a set.
enum Lead : uint8_t {
  kUnusual = 0,
  kWord = 1 << 0,
  kSingle = 1 << 1,  // It is a token whatever follows.
  kBlank = 1 << 2,
  kOperator = 1 << 3,  // Or `.`. It is a token unless the next byte may continue it.
  kDigit = 1 << 4,
  kBatchEnd = 1 << 5,
  kRightAngle = 1 << 6,
};

struct ByteRule {
  TokenKind alone = kInvalid;
  Lead lead = kUnusual;
  uint8_t continued_by = 0;  // For an operator: a set of leads.
  Op assigned = Op::kNone;   // When `=` follows.
};

constexpr std::array<ByteRule, 256> kByteRules = [] {
  std::array<ByteRule, 256> rules;
  for (uint8_t c = 1; c < 0x80; ++c) {
    if (IsAsciiNameByte(static_cast<char>(c))) rules[c].lead = c <= '9' ? kDigit : kWord;
    if (c == ' ' || (c >= '\t' && c <= '\r')) rules[c].lead = kBlank;
  }
  rules['@'] = {kAt, kSingle};
  rules[','] = {kComma, kSingle};
  rules[':'] = {kColon, kSingle};
  rules['~'] = {kTilde, kSingle};
  rules['?'] = {kQuestion, kSingle};
  rules['('] = {kLeftParen, kSingle};
  rules[')'] = {kRightParen, kSingle};
  rules['['] = {kLeftBracket, kSingle};
  rules[']'] = {kRightBracket, kSingle};
  rules['{'] = {kLeftBrace, kSingle};
  rules['}'] = {kRightBrace, kSingle};
  rules[';'] = {kSemicolon, kBatchEnd};
  rules[0] = {kEnd, kBatchEnd};
  rules['>'] = {kGreater, kRightAngle};
  rules['.'] = {kPeriod, kOperator, kDigit};
  const auto add_operator = [&](uint8_t c, TokenKind alone, Op assigned = Op::kNone) {
    rules[c] = {alone, kOperator, kOperator | kRightAngle, assigned};
  };
  add_operator('=', kEqual);
  add_operator('!', kBang);
  add_operator('<', kLess);
  add_operator('+', kPlus, Op::kAdd);
  add_operator('-', kMinus, Op::kSubtract);
  add_operator('*', kStar, Op::kMultiply);
  add_operator('/', kSlash, Op::kDivide);
  add_operator('%', kPercent, Op::kRemainder);
  add_operator('&', kAnd, Op::kAnd);
  add_operator('|', kOr, Op::kOr);
  add_operator('^', kCaret, Op::kXor);
  return rules;
}();

const ByteRule& RuleOf(char byte) { return kByteRules[static_cast<uint8_t>(byte)]; }

// Item `8 + N` keeps the first N bytes of a word: none if N is negative, and all from 8 on.
constexpr auto kWordMasks = [] {
  std::array<uint64_t, 24> masks = {};
  for (size_t item = 8; item < masks.size(); ++item) {
    std::array<uint8_t, 8> bytes = {};
    std::fill_n(bytes.begin(), std::min(item - 8, bytes.size()), 0xFF);
    masks[item] = std::bit_cast<uint64_t>(bytes);
  }
  return masks;
}();

// `NamePrefix::Of` for a short name in the source, where it is safe to read past the end.
ast::NamePrefix PrefixOf(const char* text, size_t size) {
  uint64_t low = 0;
  uint64_t high = 0;
  std::memcpy(&low, text, 8);
  std::memcpy(&high, text + 8, 8);
  return {low & kWordMasks[8 + size], high & kWordMasks[size]};
}

void SetWord(const ast::SymbolTable::Entry& entry, Token& token) {
  token.kind = static_cast<TokenKind>(entry.keyword);
  token.payload = ast::IndexOf(entry.symbol);
}

void SetCompoundAssign(Op op, Token& token) {
  token.kind = kCompoundAssign;
  token.payload = static_cast<uint32_t>(op);
}

// The token that two bytes make, if it is no compound assignment; else `kInvalid`.
TokenKind PairOf(char first, char second) {
  switch (first) {
    case '=': return second == '=' ? kEqualEqual : kInvalid;
    case '!': return second == '=' ? kBangEqual : kInvalid;
    case '<': return second == '=' ? kLessEqual : second == '<' ? kShiftLeft : kInvalid;
    case '>': return second == '=' ? kGreaterEqual : second == '>' ? kShiftRight : kInvalid;
    case '+': return second == '+' ? kPlusPlus : kInvalid;
    case '-': return second == '-' ? kMinusMinus : second == '>' ? kArrow : kInvalid;
    case '&': return second == '&' ? kAndAnd : kInvalid;
    case '|': return second == '|' ? kOrOr : kInvalid;
    default: return kInvalid;
  }
}

// Takes the longest operator. `token` has the kind of its first byte alone.
const char* ReadOperator(const char* text, Token& token) {
  if (const Op op = RuleOf(*text).assigned; op != Op::kNone && text[1] == '=') {
    SetCompoundAssign(op, token);
    return text + 2;
  }
  const TokenKind pair = PairOf(text[0], text[1]);
  if (pair == kInvalid) return text + 1;
  if ((pair == kShiftLeft || pair == kShiftRight) && text[2] == '=') {
    SetCompoundAssign(pair == kShiftLeft ? Op::kShiftLeft : Op::kShiftRight, token);
    return text + 3;
  }
  token.kind = pair;
  return text + 2;
}

ast::SourceTokenKind KindToKeep(TokenKind kind) {
  using Kept = ast::SourceTokenKind;
  if (kind == kIdentifier) return Kept::kIdentifier;
  if (kind == kNumber || kind == kTrue || kind == kFalse) return Kept::kLiteral;
  if (kind == kTemplateStart || kind == kTemplateEnd) return Kept::kTemplateBracket;
  if (kind == kInvalid || kind == kQuestion) return Kept::kInvalid;
  return IsWord(kind) ? Kept::kKeyword : Kept::kPunctuation;
}

}  // namespace

Lexer::Lexer(ast::SymbolTable& symbols, bool has_placeholders, Vector<ast::SourceToken>* kept,
             Arena& arena, Diagnostics& diagnostics)
    : symbols_(symbols),
      arena_(arena),
      diagnostics_(diagnostics),
      values_(arena, has_placeholders ? 0 : kBatchTokens / 2),
      template_lists_(arena),
      kept_(kept),
      skipped_(arena),
      has_placeholders_(has_placeholders) {
  // A fragment is mostly short, and a rewrite may read thousands.
  const size_t count = has_placeholders ? 16 : 2 * kBatchTokens;
  buffer_ = arena.Uninitialized<Token>(count);
  buffer_end_ = buffer_ + count;
}

void Lexer::Start(const SourceMap::File& file) {
  next_ = file.text.data();
  offsets_ = Offsets(file);
  last_ = {.kind = kSemicolon, .span = {file.begin, file.begin}};
  skipped_text_ = false;
}

inline const char* Lexer::ReadWord(const char* text, Token& token) {
  const size_t size = Scan::NameBytes(text);
  if (size == kBlockBytes || !IsAscii(text[size])) [[unlikely]] {
    return ReadLongWord(text, token);
  }
  SetWord(symbols_.InternShort({text, size}, PrefixOf(text, size)), token);
  return text + size;
}

inline const char* Lexer::ReadGreater(const char* text, Token& token) {
  if (!template_lists_.EndsList(buffer_, &token)) return ReadOperator(text, token);
  token.kind = kTemplateEnd;
  return text + 1;
}

// Tests for the commonest tokens in turn, which takes fewer instructions than a jump table.
std::span<Token> Lexer::NextBatch() {
  values_.Clear();
  template_lists_.StartBatch();
  buffer_[0] = last_;
  Token* token = buffer_ + 1;
  const Offsets offsets = offsets_;
  for (const char* text = next_;;) {
    const ByteRule& rule = RuleOf(*text);
    token->span.begin = offsets.Of(text);
    if (rule.lead == kWord) {
      text = ReadWord(text, *token);
    } else if (token->kind = rule.alone; rule.lead == kSingle) {
      ++text;
    } else if (rule.lead == kOperator && (rule.continued_by & RuleOf(text[1]).lead) == 0) {
      ++text;
    } else if (rule.lead == kBlank) {
      text += 1 + Scan::Spaces(text + 1);
      continue;
    } else if (rule.lead == kBatchEnd) {
      if (rule.alone == kEnd) return EndBatch(token, text);
      ++text;
      if (token - buffer_ >= kBatchTokens) return EndBatch(token, text);
    } else if (rule.lead == kDigit) {
      text = ReadLiteral(text, *token);
    } else if (rule.lead == kRightAngle) {
      text = ReadGreater(text, *token);
    } else {
      text = ReadOther(text, *token);
      if (token->kind == kHalt) continue;
    }
    token->span.end = offsets.Of(text);
    if (++token == buffer_end_) [[unlikely]] {
      token = Grow();
    }
    if (*text == ' ') ++text;
  }
}

UMBER_NOINLINE const char* Lexer::ReadOther(const char* text, Token& token) {
  if (*text == '.') return ReadLiteral(text, token);
  const bool is_comment = *text == '/' && (text[1] == '/' || text[1] == '*');
  if (!is_comment && RuleOf(*text).lead == kOperator) return ReadOperator(text, token);
  token.kind = kHalt;
  const char* end = !is_comment      ? ReadUnusual(text, token)
                    : text[1] == '/' ? EndOfLine(text + 2)
                                     : SkipBlockComment(text);
  if (kept_ != nullptr && token.kind == kHalt) KeepSkipped(text, end);
  return end;
}

UMBER_NOINLINE std::span<Token> Lexer::EndBatch(Token* last, const char* end) {
  const std::span<Token> batch = {buffer_ + 1, last + 1};
  last->span.end = offsets_.Of(end);
  next_ = end;
  last_ = *last;
  if (kept_ != nullptr) Keep(batch);
  return batch;
}

[[gnu::cold]] void Lexer::KeepSkipped(const char* text, const char* end) {
  if (IsWideBlankspace(CharacterAt(text).code_point)) return;
  skipped_.Push({*text == '/' ? ast::SourceTokenKind::kComment : ast::SourceTokenKind::kInvalid,
                 SpanOf(text, end)});
}

// This waits for the end of the batch, because only then is each `<` known for what it is.
[[gnu::cold]] void Lexer::Keep(std::span<Token> batch) {
  const ast::SourceToken* skipped = skipped_.begin();
  for (const Token& token : batch) {
    while (skipped != skipped_.end() && skipped->span.begin < token.span.begin) {
      kept_->Push(*skipped++);
    }
    if (token.kind != kEnd) kept_->Push({KindToKeep(token.kind), token.span});
  }
  skipped_.Clear();
}

// Returns the first free token.
UMBER_NOINLINE Token* Lexer::Grow() {
  const auto count = static_cast<size_t>(buffer_end_ - buffer_);
  Token* tokens = arena_.Uninitialized<Token>(2 * count);
  std::copy_n(buffer_, count, tokens);
  buffer_ = tokens;
  buffer_end_ = tokens + 2 * count;
  return tokens + count;
}

UMBER_NOINLINE const char* Lexer::ReadLongWord(const char* text, Token& token) {
  const char* end = SkipRun<Scan::NameBytes>(text);
  while (!IsAscii(*end)) {
    const Utf8Character character = CharacterAt(end);
    if (IdentifierClassOf(character.code_point) == IdentifierClass::kNone) break;
    end = SkipRun<Scan::NameBytes>(end + character.size);
  }
  SetWord(symbols_.Intern({text, static_cast<size_t>(end - text)}), token);
  return end;
}

UMBER_NOINLINE const char* Lexer::ReadLiteral(const char* text, Token& token) {
  Number number = ReadNumber(text);
  if (number.fault != NumberFault::kNone) [[unlikely]] {
    number = ReportNumber(text, number);
    if (number.type == ast::TypeKind::kError) {
      token.kind = kInvalid;
      return number.end;
    }
  }
  token.kind = kNumber;
  token.payload = static_cast<uint32_t>(values_.size());
  values_.Push(NewScalar(arena_, ast::Shaped(number.type), number.value));
  return number.end;
}

const char* Lexer::ReadPlaceholder(const char* text, Token& token) {
  const char* end = text + 1;
  while (IsDigit(*end)) ++end;
  token.kind = kPlaceholder;
  token.payload = UINT32_MAX;  // It stays so if the number is greater.
  std::from_chars(text + 1, end, token.payload);
  return end;
}

UMBER_NOINLINE const char* Lexer::SkipBlockComment(const char* text) {
  const char* end = text + 2;
  for (size_t depth = 1; depth != 0;) {
    end = SkipRun<Scan::CommentBytes>(end);
    if (*end == 0) {
      diagnostics_.Error(
          SpanOf(text, text + 2), "unterminated-comment",
          "this comment is never closed; each '/*' inside it needs its own '*/' too");
      skipped_text_ = true;
      break;
    }
    const bool opens = end[0] == '/' && end[1] == '*';
    const bool closes = end[0] == '*' && end[1] == '/';
    depth = depth + (opens ? 1 : 0) - (closes ? 1 : 0);
    end += opens || closes ? 2 : 1;
  }
  return end;
}

}  // namespace umber::reader
