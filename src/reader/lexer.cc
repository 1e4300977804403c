// SPDX-License-Identifier: Apache-2.0
//
// The lexer: one dispatch on the first byte of each token, with Unicode and errors out of line.
#include "src/reader/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstring>
#include <utility>

#include "src/ast/op.h"
#include "src/base/line_break.h"
#include "src/base/utf8.h"
#include "src/reader/scan.h"
#include "src/reader/text.h"

namespace umber::reader {
namespace {

using ast::Op;
using enum TokenKind;

// A batch ends at the first semicolon after this many tokens.
constexpr ptrdiff_t kBatchTokens = 96;

// What to do at a byte that may start a token.
enum class Lead : uint8_t {
  kUnusual,
  kWord,
  kDigit,
  kBlank,
  kSingle,
  kOpen,
  kClose,
  kBoundary,
  kDot,
  kEquals,
  kLeftAngle,
  kRightAngle,
  kSolidus,
  kOperator,
};

struct ByteRule {
  Lead lead = Lead::kUnusual;
  TokenKind alone = kInvalid;
  TokenKind doubled = kInvalid;  // For `=` and `!`: when `=` follows.
  Op assigned = Op::kNone;       // When `=` follows.
};

constexpr std::array<ByteRule, 256> kByteRules = [] {
  std::array<ByteRule, 256> rules;
  for (uint8_t c = 1; c < 0x80; ++c) {
    if (IsAsciiNameByte(static_cast<char>(c)))
      rules[c].lead = c <= '9' ? Lead::kDigit : Lead::kWord;
    if (c == ' ' || (c >= '\t' && c <= '\r')) rules[c].lead = Lead::kBlank;
  }
  rules[0] = {Lead::kBoundary, kEnd};
  rules['@'] = {Lead::kSingle, kAt};
  rules[','] = {Lead::kSingle, kComma};
  rules['~'] = {Lead::kSingle, kTilde};
  rules['?'] = {Lead::kSingle, kQuestion};
  rules['}'] = {Lead::kSingle, kRightBrace};
  rules['('] = {Lead::kOpen, kLeftParen};
  rules['['] = {Lead::kOpen, kLeftBracket};
  rules[')'] = {Lead::kClose, kRightParen};
  rules[']'] = {Lead::kClose, kRightBracket};
  rules['{'] = {Lead::kBoundary, kLeftBrace};
  rules[':'] = {Lead::kBoundary, kColon};
  rules[';'] = {Lead::kBoundary, kSemicolon};
  rules['.'] = {Lead::kDot, kPeriod};
  rules['='] = {Lead::kEquals, kEqual, kEqualEqual};
  rules['!'] = {Lead::kEquals, kBang, kBangEqual};
  rules['<'] = {Lead::kLeftAngle};
  rules['>'] = {Lead::kRightAngle};
  rules['/'] = {Lead::kSolidus, kSlash, kInvalid, Op::kDivide};
  rules['*'] = {Lead::kOperator, kStar, kInvalid, Op::kMultiply};
  rules['%'] = {Lead::kOperator, kPercent, kInvalid, Op::kRemainder};
  rules['^'] = {Lead::kOperator, kCaret, kInvalid, Op::kXor};
  rules['+'] = {Lead::kOperator, kPlus, kPlusPlus, Op::kAdd};
  rules['-'] = {Lead::kOperator, kMinus, kMinusMinus, Op::kSubtract};
  rules['&'] = {Lead::kOperator, kAnd, kAndAnd, Op::kAnd};
  rules['|'] = {Lead::kOperator, kOr, kOrOr, Op::kOr};
  return rules;
}();

// Row N keeps the first N bytes of a prefix.
constexpr auto kPrefixMasks = [] {
  std::array<std::array<uint8_t, kBlockBytes>, kBlockBytes> masks = {};
  for (size_t count = 0; count < kBlockBytes; ++count)
    std::fill_n(masks[count].begin(), count, 0xFF);
  return masks;
}();

ast::NamePrefix LoadPrefix(const void* bytes) {
  uint64_t words[2];
  std::memcpy(words, bytes, sizeof(words));
  return {words[0], words[1]};
}

void SetWord(const ast::SymbolTable::Entry& entry, Token& token) {
  token.kind = static_cast<TokenKind>(entry.keyword);
  token.payload = ast::IndexOf(entry.symbol);
}

void SetCompoundAssign(Op op, Token& token) {
  token.kind = kCompoundAssign;
  token.payload = static_cast<uint32_t>(op);
}

// The source is padded, and known to be UTF-8.
Utf8Character CharacterAt(const char* text) { return DecodeUtf8({text, 4}); }

const char* EndOfLine(const char* text) {
  for (;; ++text) {
    text = SkipRun<Scan::LineBytes>(text);
    if (*text == '\n' || *text == 0 || LineBreakLength({text, 3}) != 0) return text;
  }
}

const char* ReadOperator(const char* text, const ByteRule& rule, Token& token) {
  if (text[1] == '=') {
    SetCompoundAssign(rule.assigned, token);
  } else if (text[1] == text[0] && rule.doubled != kInvalid) {
    token.kind = rule.doubled;
  } else if (text[1] == '>' && text[0] == '-') {
    token.kind = kArrow;
  } else {
    return text + 1;
  }
  return text + 2;
}

// A template list may hold WESL's `::`, which WGSL has nowhere. `text` is not the first byte.
bool IsInPathSeparator(const char* text) {
  return text[0] == ':' && (text[1] == ':' || text[-1] == ':');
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
      candidates_(arena, 4),
      kept_(kept),
      skipped_(arena),
      has_placeholders_(has_placeholders) {
  // A fragment is mostly short, and a rewrite may read thousands.
  const size_t count = has_placeholders ? 16 : 2 * kBatchTokens;
  buffer_ = {arena.Uninitialized<Token>(count), count};
}

void Lexer::Start(const SourceMap::File& file) {
  source_ = file.text.data();
  base_ = file.begin;
  last_ = {.kind = kSemicolon, .span = {base_, base_}};
  skipped_text_ = false;
}

inline size_t Lexer::ReadWord(const char* text, Token& token) {
  const size_t size = Scan::NameBytes(text);
  if (size == kBlockBytes || !IsAscii(text[size])) [[unlikely]] {
    return static_cast<size_t>(ReadLongWord(text, token) - text);
  }
  const ast::NamePrefix bytes = LoadPrefix(text);
  const ast::NamePrefix mask = LoadPrefix(kPrefixMasks[size].data());
  SetWord(symbols_.InternShort({text, size}, {bytes.low & mask.low, bytes.high & mask.high}),
          token);
  return size;
}

inline void Lexer::DropCandidatesAtThisDepth() {
  while (!candidates_.empty() && candidates_.back().depth >= depth_) candidates_.Pop();
}

[[gnu::always_inline]] inline const char* Lexer::ReadOther(const char* text, Token& token) {
  const ByteRule& rule = kByteRules[static_cast<uint8_t>(*text)];
  switch (rule.lead) {
    case Lead::kDot:
      if (!IsDigit(text[1])) return text + 1;
      [[fallthrough]];
    case Lead::kDigit: return ReadLiteral(text, token);
    case Lead::kEquals:
      if (text[1] == '=') {
        token.kind = rule.doubled;
        return text + 2;
      }
      if (*text == '=') candidates_.Clear();
      return text + 1;
    case Lead::kLeftAngle: return ReadLess(text, token);
    case Lead::kRightAngle: return ReadGreater(text, token);
    case Lead::kSolidus:
      if (text[1] == '/' || text[1] == '*') {
        token.kind = kHalt;
        return text[1] == '/' ? EndOfLine(text + 2) : SkipBlockComment(text);
      }
      [[fallthrough]];
    case Lead::kOperator:
      text = ReadOperator(text, rule, token);
      if (token.kind >= kAndAnd) DropCandidatesAtThisDepth();
      if (token.kind == kCompoundAssign) candidates_.Clear();
      return text;
    default: return ReadUnusual(text, token);
  }
}

// Tests for the commonest tokens in turn, which takes fewer instructions than a jump table.
std::span<Token> Lexer::NextBatch() {
  values_.Clear();
  buffer_[0] = last_;
  Token* token = buffer_.data() + 1;
  Token* limit = buffer_.data() + buffer_.size();
  const char* const source = source_;
  for (size_t at = last_.span.end - base_;;) {
    const ByteRule& rule = kByteRules[static_cast<uint8_t>(source[at])];
    token->span.begin = static_cast<uint32_t>(at);
    if (rule.lead == Lead::kWord) {
      at += ReadWord(source + at, *token);
    } else if (rule.lead == Lead::kBlank) {
      at += 1 + Scan::Spaces(source + at + 1);
      continue;
    } else if (token->kind = rule.alone; rule.lead == Lead::kSingle) {
      ++at;
    } else if (rule.lead == Lead::kOpen) {
      ++depth_;
      ++at;
    } else if (rule.lead == Lead::kClose) {
      DropCandidatesAtThisDepth();
      --depth_;
      ++at;
    } else if (rule.lead == Lead::kBoundary) {
      if (!candidates_.empty() && !IsInPathSeparator(source + at)) [[unlikely]] {
        candidates_.Clear();
      }
      const bool is_full = rule.alone == kSemicolon && token - buffer_.data() >= kBatchTokens;
      if (rule.alone != kEnd) ++at;
      if (is_full || rule.alone == kEnd) {
        token->span.end = static_cast<uint32_t>(at);
        return EndBatch(token);
      }
    } else {
      at = static_cast<size_t>(ReadOther(source + at, *token) - source);
      if (token->kind == kHalt) {
        if (kept_ != nullptr) KeepSkipped(source + token->span.begin, source + at);
        continue;
      }
    }
    token->span.end = static_cast<uint32_t>(at);
    if (++token == limit) [[unlikely]] {
      token = Grow();
      limit = buffer_.data() + buffer_.size();
    }
    while (source[at] == ' ') ++at;
  }
}

[[gnu::noinline]] std::span<Token> Lexer::EndBatch(Token* last) {
  const std::span<Token> batch = {buffer_.data() + 1, last + 1};
  if (base_ != 0) {
    for (Token& token : batch) token.span = {token.span.begin + base_, token.span.end + base_};
  }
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
[[gnu::noinline]] Token* Lexer::Grow() {
  const size_t count = buffer_.size();
  Token* tokens = arena_.Uninitialized<Token>(2 * count);
  std::copy_n(buffer_.data(), count, tokens);
  buffer_ = {tokens, 2 * count};
  return tokens + count;
}

[[gnu::noinline]] const char* Lexer::ReadLongWord(const char* text, Token& token) {
  const char* end = SkipRun<Scan::NameBytes>(text);
  while (!IsAscii(*end)) {
    const Utf8Character character = CharacterAt(end);
    if (IdentifierClassOf(character.code_point) == IdentifierClass::kNone) break;
    end = SkipRun<Scan::NameBytes>(end + character.size);
  }
  SetWord(symbols_.Intern({text, static_cast<size_t>(end - text)}), token);
  return end;
}

[[gnu::noinline]] const char* Lexer::ReadLiteral(const char* text, Token& token) {
  Number number = ReadNumber(text);
  if (number.fault != NumberFault::kNone) [[unlikely]] {
    ReportNumber(text, number);
    if (number.type == ast::TypeKind::kError) {
      token.kind = kInvalid;
      return number.end;
    }
  }
  struct Scalar {
    ast::Value value;
    ast::Lane lane;
  };
  auto* scalar = arena_.Uninitialized<Scalar>(1);
  *scalar = {{ast::Shaped(number.type), &scalar->lane, nullptr}, number.value};
  token.kind = kNumber;
  token.payload = static_cast<uint32_t>(values_.size());
  values_.Push(&scalar->value);
  return number.end;
}

const char* Lexer::ReadLess(const char* text, Token& token) {
  if (text[1] == '<' && text[2] == '=') {
    SetCompoundAssign(Op::kShiftLeft, token);
    candidates_.Clear();
    return text + 3;
  }
  if (text[1] == '<' || text[1] == '=') {
    token.kind = text[1] == '<' ? kShiftLeft : kLessEqual;
    return text + 2;
  }
  token.kind = kLess;
  const TokenKind before = (&token)[-1].kind;
  if (IsWord(before) && before != kTrue && before != kFalse) {
    candidates_.Push({static_cast<uint32_t>(&token - buffer_.data()), depth_});
  }
  return text + 1;
}

const char* Lexer::ReadGreater(const char* text, Token& token) {
  if (!candidates_.empty() && candidates_.back().depth == depth_) {
    buffer_[candidates_.Pop().token].kind = kTemplateStart;
    token.kind = kTemplateEnd;
    return text + 1;
  }
  if (text[1] == '>' && text[2] == '=') {
    SetCompoundAssign(Op::kShiftRight, token);
    return text + 3;
  }
  token.kind = text[1] == '>' ? kShiftRight : text[1] == '=' ? kGreaterEqual : kGreater;
  return text + (token.kind == kGreater ? 1 : 2);
}

const char* Lexer::ReadPlaceholder(const char* text, Token& token) {
  const char* end = text + 1;
  while (IsDigit(*end)) ++end;
  token.kind = kPlaceholder;
  token.payload = UINT32_MAX;  // It stays so if the number is greater.
  std::from_chars(text + 1, end, token.payload);
  return end;
}

[[gnu::noinline]] const char* Lexer::ReadUnusual(const char* text, Token& token) {
  if (has_placeholders_ && *text == '$' && IsDigit(text[1])) return ReadPlaceholder(text, token);
  const Utf8Character character = CharacterAt(text);
  if (IdentifierClassOf(character.code_point) == IdentifierClass::kStart) {
    return ReadLongWord(text, token);
  }
  const char* end = text + character.size;
  token.kind = kHalt;
  if (IsWideBlankspace(character.code_point)) return end;
  if (diagnostics_.full()) {
    skipped_text_ = true;
    return text + std::strlen(text);
  }
  if (*text == '#') return SkipPreprocessorLine(text);

  if (*text == '"' || *text == '\'') {
    while (*end != *text && *end != '\n' && *end != 0) ++end;
    if (*end == *text) ++end;
    diagnostics_.Error(SpanOf(text, end), "invalid-character", "WGSL has no strings or characters");
  } else if (character.code_point > ' ' && character.code_point < 0x7F) {
    diagnostics_.Error(SpanOf(text, end), "invalid-character", "'{}' is not part of WGSL",
                       std::string_view(text, 1));
  } else {
    const bool looks_blank = character.code_point == 0xA0 || character.code_point == 0xFEFF ||
                             (character.code_point >= 0x2000 && character.code_point <= 0x200B);
    Report report = diagnostics_.Error(
        SpanOf(text, end), "invalid-character", "the character U+{} is not {}",
        Hexadecimal{character.code_point, 4},
        looks_blank ? "blankspace in WGSL, though it looks blank" : "valid here");
    if (looks_blank) {
      report.Fix(SpanOf(text, end), " ");
      return end;
    }
  }
  token.kind = kInvalid;
  return end;
}

[[gnu::noinline]] const char* Lexer::SkipBlockComment(const char* text) {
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

const char* Lexer::SkipPreprocessorLine(const char* text) {
  const char* word_end = SkipRun<Scan::NameBytes>(text + 1);
  const std::string_view word(text, static_cast<size_t>(word_end - text));
  std::string_view advice;
  if (word == "#define") advice = "; declare a 'const', an 'override' or a function";
  if (word == "#extension") advice = "; use an 'enable' directive";
  if (word.starts_with("#if")) {
    advice =
        "; test a 'const' or an 'override' with 'if', or write WESL's '@if(NAME)' and give "
        "--wesl, or run cpp and give --line-markers";
  }
  if (word == "#import") advice = "; write WESL's 'import package::file::name;' and give --wesl";
  if (word == "#include") {
    advice = "; write WESL's 'import' and give --wesl, or run cpp and give --line-markers";
  }
  if (word == "#line" || (word == "#" && *word_end == ' ' && IsDigit(word_end[1]))) {
    advice = "; give --line-markers to accept the markers that one leaves";
  }
  diagnostics_.Error(SpanOf(text, word_end), "preprocessor", "WGSL has no preprocessor{}", advice);
  skipped_text_ = true;
  const char* end = EndOfLine(text);
  while (end[-1] == '\\' && *end != 0) end = EndOfLine(end + LineBreakLength({end, 3}));
  return end;
}

// Leaves a stand-in in `number`, or the error type if the text is no literal at all.
[[gnu::cold]] void Lexer::ReportNumber(const char* text, Number& number) {
  const ast::Type* type = ast::Shaped(number.type);
  if (number.fault == NumberFault::kRange || number.fault == NumberFault::kInexact) {
    const Span span = SpanOf(text, number.end);
    if (number.fault == NumberFault::kRange) {
      diagnostics_.Error(span, "literal-range", "this literal is too large for '{}'", type);
    } else {
      diagnostics_.Error(span, "literal-inexact",
                         "'{}' cannot hold this hexadecimal literal exactly", type);
    }
    number.value = type->IsFloat() ? ast::Lane::Float(1) : ast::Lane::Int(1);
    return;
  }
  number.end = SkipRun<Scan::NameBytes>(number.end);
  number.type = ast::TypeKind::kError;
  std::string_view reason = "an integer may end in 'i' or 'u', and a float in 'f' or 'h'";
  if (number.fault == NumberFault::kNoDigits) reason = "'0x' needs a hexadecimal digit";
  if (number.fault == NumberFault::kLeadingZero)
    reason = "it cannot start with a zero, and WGSL has no octal";
  diagnostics_.Error(SpanOf(text, number.end), "invalid-literal", "this is not a number: {}",
                     reason);
}

}  // namespace umber::reader
