// SPDX-License-Identifier: Apache-2.0
//
// Prints calls as the builtin table and the writers spell them: see `Printer::Spell`.

#include <algorithm>

#include "src/base/inlining.h"
#include "src/writer/text/printer.h"

namespace umber::writer::text {
namespace {

// A pattern with a space outside all brackets has an operator there.
Precedence PrecedenceOfPattern(std::string_view pattern) {
  int depth = 0;
  for (const char c : pattern) {
    if (c == ' ' && depth == 0) return Precedence::kAny;
    depth += static_cast<int>(c == '(' || c == '[') - static_cast<int>(c == ')' || c == ']');
  }
  const bool prefixed = std::string_view("(-!~*&").find(pattern[0]) != std::string_view::npos;
  return prefixed ? Precedence::kUnary : Precedence::kPostfix;
}

// Of the operand whose `$` is at `at`.
Precedence ContextInPattern(std::string_view pattern, size_t at) {
  const char next = at + 2 < pattern.size() ? pattern[at + 2] : '\0';
  if (next == '.' || next == '[') return Precedence::kPostfix;
  const char previous = at > 0 ? pattern[at - 1] : '\0';
  const bool opens =
      previous == '(' || previous == '[' || (previous == ' ' && at > 1 && pattern[at - 2] == ',');
  if (opens && (next == ')' || next == ']' || next == ',' || next == '\0')) return Precedence::kAny;
  return previous == '-' ? Precedence::kLiteral : Precedence::kUnary;
}

}  // namespace

UMBER_FLATTEN UMBER_NOINLINE void Printer::PrintSpelledCall(const ast::Call& call,
                                                            Precedence context) {
  const std::string_view spelling = call.op == ast::Op::kIntrinsic
                                        ? ast::CalleeOf(call).name
                                        : builtin::SpellingOf(call.op, dialect_.language);
  if (spelling.size() < 2) job_.arena.InternalError("a builtin has no spelling");
  Spell(spelling, call.arguments, call.type, context);
}

void Printer::Spell(std::string_view pattern, ast::Expressions operands, const ast::Type* type,
                    Precedence context) {
  if (pattern.find('$') != std::string_view::npos)
    return SpellPattern(pattern, operands, type, context);
  out_ << pattern << '(';
  for (size_t i = 0; i < operands.size(); ++i) {
    if (i != 0) out_ << ", ";
    PrintOperand(operands[i], Precedence::kAny);
  }
  out_ << ')';
}

UMBER_NOINLINE void Printer::SpellPattern(std::string_view pattern, ast::Expressions operands,
                                          const ast::Type* type, Precedence context) {
  const bool opened = context != Precedence::kAny && Open(PrecedenceOfPattern(pattern), context);
  for (size_t done = 0; done < pattern.size();) {
    const size_t at =
        pattern[done] == '$' ? done : std::min(pattern.find('$', done), pattern.size());
    if (at != done) out_ << pattern.substr(done, at - done);
    if (at == pattern.size()) break;
    if (const char which = pattern[at + 1]; which == 'T') {
      PrintType(*type);
    } else {
      PrintOperand(operands[static_cast<size_t>(which - '0')], ContextInPattern(pattern, at));
    }
    done = at + 2;
  }
  Close(opened);
}

}  // namespace umber::writer::text
