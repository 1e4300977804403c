// SPDX-License-Identifier: Apache-2.0

#include "src/writer/wgsl/expressions.h"

#include <cstdint>
#include <string_view>
#include <utility>

#include "src/builtin/builtin.h"

namespace umber::writer::wgsl {
namespace {

using ast::ExpressionKind;
using ast::Op;

// The rules of the spec's grammar, from the one that binds least.
enum class Level : uint8_t {
  kShortCircuit,
  kBitwise,
  kRelational,
  kShift,
  kAdditive,
  kMultiplicative,
  kUnary,
  kSingular,
};

Level LevelOf(const ast::Expression& written) {
  // A literal may be negative, and a point after one would be read as part of it.
  if (written.kind == ExpressionKind::kUnary || written.kind == ExpressionKind::kConstant) {
    return Level::kUnary;
  }
  if (written.kind != ExpressionKind::kBinary) return Level::kSingular;
  switch (written.op) {
    case Op::kLogicalAnd:
    case Op::kLogicalOr: return Level::kShortCircuit;
    case Op::kAnd:
    case Op::kOr:
    case Op::kXor: return Level::kBitwise;
    case Op::kShiftLeft:
    case Op::kShiftRight: return Level::kShift;
    case Op::kAdd:
    case Op::kSubtract: return Level::kAdditive;
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kRemainder: return Level::kMultiplicative;
    default: return Level::kRelational;
  }
}

// Whether `operand` can stand beside the operator of `binary` without parentheses. WGSL gives some
// pairs of operators, such as `&` and `+`, no precedence at all.
bool MayStandBare(const ast::Binary& binary, const ast::Expression& operand, bool is_left) {
  const Level level = LevelOf(operand);
  const bool repeats = is_left && operand.op == binary.op;
  switch (const Level outer = LevelOf(binary)) {
    case Level::kShortCircuit: return repeats || level >= Level::kRelational;
    case Level::kBitwise: return repeats || level >= Level::kUnary;
    case Level::kShift: return level >= Level::kUnary;
    case Level::kRelational: return level > outer;
    default: return is_left ? level >= outer : level > outer;
  }
}

bool StartsWithRightAngle(Op op) {
  return op == Op::kGreater || op == Op::kGreaterEqual || op == Op::kShiftRight;
}

std::string_view UnaryOperator(Op op) {
  return op == Op::kAddressOf ? "&" : op == Op::kIndirection ? "*" : builtin::NameOf(op);
}

}  // namespace

void ExpressionPrinter::PrintWhole(const ast::Expression* expression) {
  const bool was_open = std::exchange(angle_is_open_, false);
  PrintBare(*ast::AsWritten(expression));
  angle_is_open_ = was_open;
}

void ExpressionPrinter::PrintList(ast::Expressions items, bool is_template_list) {
  const bool was_open = std::exchange(angle_is_open_, is_template_list);
  for (const ast::Expression* const& item : items) {
    if (&item != items.data()) PutThenSpace(",");
    if (item == nullptr) {
      Put("default");
      continue;
    }
    // A `<` would take the list's closing '>' for its own, and `&&` or `||` cancels a list.
    const ast::Expression& written = *ast::AsWritten(item);
    const bool breaks_list = written.op == Op::kLess || LevelOf(written) == Level::kShortCircuit;
    PrintPart(written, is_template_list && breaks_list);
  }
  angle_is_open_ = was_open;
}

void ExpressionPrinter::PrintArguments(ast::Expressions arguments) {
  out_ << '(';
  PrintList(arguments);
  out_ << ')';
}

void ExpressionPrinter::PrintTemplateList(ast::Expressions arguments) {
  out_ << '<';
  PrintList(arguments, true);
  out_ << '>';
}

void ExpressionPrinter::PrintPart(const ast::Expression& written, bool needs_parentheses) {
  needs_parentheses |= angle_is_open_ && StartsWithRightAngle(written.op);
  if (!needs_parentheses && (compact_ || !written.parenthesized)) return PrintBare(written);
  out_ << '(';
  PrintWhole(&written);
  out_ << ')';
}

void ExpressionPrinter::PrintBare(const ast::Expression& written) {
  switch (written.kind) {
    case ExpressionKind::kConstant: return PutLiteral(written.As<ast::Literal>());
    case ExpressionKind::kIdentifier:
      return Put(symbols_.TextOf(written.As<ast::Identifier>().symbol));
    case ExpressionKind::kTemplated:
      Put(symbols_.TextOf(written.As<ast::Templated>().symbol));
      return PrintTemplateList(written.As<ast::Templated>().arguments);
    case ExpressionKind::kUnary: {
      const ast::Expression& operand = *ast::AsWritten(written.As<ast::Unary>().operand);
      Put(UnaryOperator(written.op));
      return PrintPart(operand, LevelOf(operand) < Level::kUnary);
    }
    case ExpressionKind::kBinary: return PrintBinary(written.As<ast::Binary>());
    case ExpressionKind::kIndex:
      PrintObject(written.As<ast::Index>().object);
      out_ << '[';
      PrintWhole(written.As<ast::Index>().index);
      return Put("]");
    case ExpressionKind::kMember:
      PrintObject(written.As<ast::Member>().object);
      out_ << '.' << symbols_.TextOf(written.As<ast::Member>().symbol);
      return;
    case ExpressionKind::kCall:
      PrintBare(*written.As<ast::Call>().callee);
      return PrintArguments(written.As<ast::Call>().arguments);
    default: return;  // The other kinds belong to the lowered form.
  }
}

void ExpressionPrinter::PrintBinary(const ast::Binary& binary) {
  const ast::Expression& left = *ast::AsWritten(binary.left);
  const ast::Expression& right = *ast::AsWritten(binary.right);
  PrintPart(left, !MayStandBare(binary, left, true));
  if (binary.op == Op::kLess) angle_is_open_ |= EndsInWord();
  if (LevelOf(binary) == Level::kShortCircuit) angle_is_open_ = false;
  PutSpaced(builtin::NameOf(binary.op));
  PrintPart(right, !MayStandBare(binary, right, false));
}

void ExpressionPrinter::PrintObject(const ast::Expression* object) {
  const ast::Expression& written = *ast::AsWritten(object);
  PrintPart(written, LevelOf(written) != Level::kSingular);
}

}  // namespace umber::writer::wgsl
