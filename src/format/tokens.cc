// SPDX-License-Identifier: Apache-2.0

#include "src/format/tokens.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "src/base/line_break.h"

namespace umber::format {
namespace {

using ast::SourceTokenKind;

uint8_t PrecedenceOf(std::string_view text) {
  constexpr std::pair<std::string_view, uint8_t> kOperators[] = {
      {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<", 3},  {">", 3},  {"<=", 3},
      {">=", 3}, {"|", 4},  {"^", 4},  {"&", 4},  {"<<", 5}, {">>", 5}, {"+", 6},
      {"-", 6},  {"--", 6}, {"*", 7},  {"/", 7},  {"%", 7}};
  for (const auto& [spelling, precedence] : kOperators) {
    if (spelling == text) return precedence;
  }
  return 0;
}

// Other keywords and reserved words, such as `true` and `package`, are laid out as names.
bool StartsConstruct(std::string_view word) {
  constexpr std::string_view kWords[] = {"case",   "const_assert", "else",   "for",  "if",
                                         "import", "return",       "switch", "while"};
  return std::ranges::count(kWords, word) != 0;
}

Class ClassOf(SourceTokenKind kind, std::string_view text, const Token& before) {
  if (kind == SourceTokenKind::kLiteral) return Class::kLiteral;
  if (kind == SourceTokenKind::kIdentifier || kind == SourceTokenKind::kKeyword) {
    return StartsConstruct(text) && !before.Is("@") ? Class::kKeyword : Class::kName;
  }
  if (kind == SourceTokenKind::kTemplateBracket) return text == "<" ? Class::kOpen : Class::kClose;
  if (text == "(" || text == "[" || text == "{") return Class::kOpen;
  if (text == ")" || text == "]" || text == "}") return Class::kClose;
  if (text == "++") return Class::kPostfix;
  if (text == "!" || text == "~") return Class::kPrefix;
  if (PrecedenceOf(text) == 0) return text.ends_with('=') ? Class::kAssign : Class::kOther;
  const bool follows_operand = before.kind == Class::kName || before.kind == Class::kLiteral ||
                               (before.kind == Class::kClose && !before.Is("}"));
  return follows_operand && !before.ends_attribute ? Class::kBinary : Class::kPrefix;
}

Word WordAfter(std::string_view gap, std::string_view text) {
  Word word = {text};
  while (!gap.empty()) {
    const size_t length = LineBreakLength(gap);
    word.line_breaks += length != 0 ? 1 : 0;
    word.spaces = length != 0 ? 0 : word.spaces + 1;
    gap.remove_prefix(std::max<size_t>(length, 1));
  }
  return word;
}

bool IsTrailingComma(const ast::Module& module, size_t position) {
  if (module.sources.TextOf(module.tokens[position].span) != ",") return false;
  for (const ast::SourceToken& next : module.tokens.list().subspan(position + 1)) {
    if (next.kind == SourceTokenKind::kComment) continue;
    return ClassOf(next.kind, module.sources.TextOf(next.span), {}) == Class::kClose;
  }
  return false;
}

}  // namespace

Switch SwitchOf(std::string_view comment) {
  if (comment.starts_with("/*")) comment.remove_suffix(2);
  comment.remove_prefix(2);
  const auto words = absl::StripAsciiWhitespace({comment.data(), comment.size()});
  if (words == "umber-format off") return Switch::kOff;
  return words == "umber-format on" ? Switch::kOn : Switch::kNone;
}

Tokens::Tokens(const ast::Module& module) {
  const std::string_view source = module.sources.files()[0].text;
  std::vector<uint32_t> open;
  tokens.reserve(module.tokens.size() + 1);
  uint32_t end = 0;
  uint32_t carried_breaks = 0;  // Those before a comma that is left out.
  bool starts_line = false;
  bool is_off = false;
  for (size_t i = 0; i < module.tokens.size(); ++i) {
    const auto [kind, span] = module.tokens[i];
    Word word = WordAfter(source.substr(end, span.begin - end), module.sources.TextOf(span));
    word.line_breaks = std::max(word.line_breaks, std::exchange(carried_breaks, 0));
    end = span.end;
    starts_line |= word.line_breaks != 0;
    if (kind == SourceTokenKind::kComment) {
      comments.push_back(word);
      const Switch to = SwitchOf(word.text);
      if (to != Switch::kNone) is_off = to == Switch::kOff;
      continue;
    }
    if (!is_off && IsTrailingComma(module, i)) {
      carried_breaks = word.line_breaks;
      continue;
    }

    const auto position = static_cast<uint32_t>(tokens.size());
    const Token before = tokens.empty() ? Token() : tokens.back();
    Token token = {word, ClassOf(kind, word.text, before), std::exchange(starts_line, false)};
    token.comments_end = static_cast<uint32_t>(comments.size());
    token.ends_attribute = before.Is("@");
    if (token.kind == Class::kBinary) token.precedence = PrecedenceOf(token.text);
    if (before.Is("--") && (token.Is(";") || token.Is(")"))) tokens.back().kind = Class::kPostfix;
    if (token.kind == Class::kOpen) open.push_back(position);
    if (token.kind == Class::kClose && !open.empty()) {
      token.partner = open.back();
      open.pop_back();
      tokens[token.partner].partner = position;
      token.ends_attribute = token.Is(")") && token.partner >= 2 &&
                             tokens[token.partner - 2].Is("@") &&
                             !tokens[token.partner - 1].Is("else");
    }
    tokens.push_back(token);
  }
  Token last = {WordAfter(source.substr(end), "")};
  last.comments_end = static_cast<uint32_t>(comments.size());
  tokens.push_back(last);
}

}  // namespace umber::format
