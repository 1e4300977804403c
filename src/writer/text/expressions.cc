// SPDX-License-Identifier: Apache-2.0
//
// The printer's names, operators, parts and calls.

#include <array>

#include "src/base/inlining.h"
#include "src/transform/traits.h"
#include "src/writer/text/printer.h"

namespace umber::writer::text {
namespace {

using ast::Op;

struct Infix {
  char spelling[4 + 1];
  Precedence own;
  Precedence left;
  Precedence right;
};

// Operands get parentheses wherever WGSL would ask for them, which is wherever C surprises.
constexpr Infix InfixOf(Op op) {
  using enum Precedence;
  switch (op) {
    case Op::kMultiply: return {" * ", kMultiplicative, kMultiplicative, kUnary};
    case Op::kDivide: return {" / ", kMultiplicative, kMultiplicative, kUnary};
    case Op::kRemainder: return {" % ", kMultiplicative, kMultiplicative, kUnary};
    case Op::kAdd: return {" + ", kAdditive, kAdditive, kMultiplicative};
    case Op::kSubtract: return {" - ", kAdditive, kAdditive, kMultiplicative};
    case Op::kShiftLeft: return {" << ", kShift, kUnary, kUnary};
    case Op::kShiftRight: return {" >> ", kShift, kUnary, kUnary};
    case Op::kEqual: return {" == ", kComparison, kShift, kShift};
    case Op::kNotEqual: return {" != ", kComparison, kShift, kShift};
    case Op::kLess: return {" < ", kComparison, kShift, kShift};
    case Op::kLessEqual: return {" <= ", kComparison, kShift, kShift};
    case Op::kGreater: return {" > ", kComparison, kShift, kShift};
    case Op::kGreaterEqual: return {" >= ", kComparison, kShift, kShift};
    case Op::kAnd: return {" & ", kBitwise, kUnary, kUnary};
    case Op::kOr: return {" | ", kBitwise, kUnary, kUnary};
    case Op::kXor: return {" ^ ", kBitwise, kUnary, kUnary};
    case Op::kLogicalAnd: return {" && ", kLogical, kComparison, kComparison};
    default: return {" || ", kLogical, kComparison, kComparison};
  }
}

constexpr auto kInfixes = [] {
  std::array<Infix, static_cast<size_t>(Op::kGreaterEqual) + 1 - ast::kFirstBuiltinOp> all = {};
  for (size_t i = 0; i < all.size(); ++i)
    all[i] = InfixOf(static_cast<Op>(ast::kFirstBuiltinOp + i));
  return all;
}();

// A dot and four letters, by `Swizzle::packed`.
constexpr auto kSwizzles = [] {
  struct Letters {
    char text[8];
  };
  std::array<Letters, 256> all = {};
  for (size_t packed = 0; packed < all.size(); ++packed) {
    all[packed].text[0] = '.';
    for (size_t i = 0; i < 4; ++i) all[packed].text[1 + i] = "xyzw"[packed >> 2 * i & 3];
  }
  return all;
}();

// Whether it may be words of a uniform buffer or of the immediates.
bool HoldsWords(const ast::Expression& place) {
  return (place.space == ast::AddressSpace::kUniform ||
          place.space == ast::AddressSpace::kImmediate) &&
         place.type->scalar == ast::TypeKind::kU32;
}

// As the helper of `whole-vector-loads` does.
bool ReturnsItsArgument(const ast::Function& function) {
  if (!function.generated || function.parameters.size() != 1) return false;
  const ast::Statements body = function.body->statements;
  const auto* only = body.size() == 1 ? body[0]->If<ast::Return>() : nullptr;
  return only != nullptr && only->value != nullptr &&
         ast::VariableOf(only->value) == function.parameters[0];
}

// The place that `value` is loaded from, if that may be such words, or null.
const ast::Expression* WordsLoadedBy(const ast::Expression* value) {
  if (value->op == Op::kCall) {
    const auto& call = value->As<ast::Call>();
    if (!ReturnsItsArgument(ast::CalleeOf(call))) return nullptr;
    value = call.arguments[0];
  }
  if (value->op != Op::kLoad) return nullptr;
  const ast::Expression* place = value->As<ast::Unary>().operand;
  return HoldsWords(*place) ? place : nullptr;
}

}  // namespace

void Printer::VisitName(const ast::Identifier& name, Precedence /*context*/) {
  const Snippet use = variables_[name.declaration->id].use;
  if (use.empty()) [[unlikely]] {
    return PrintFirstUse(name.declaration->As<ast::Variable>());
  }
  out_ << use;
}

UMBER_NOINLINE void Printer::PrintFirstUse(const ast::Variable& variable) {
  const size_t start = out_.size();
  PrintVariable(variable);
  variables_[variable.id].use = Snippet::Copy(job_.arena, out_.view().substr(start));
}

void Printer::VisitUnary(const ast::Unary& unary, Precedence context) {
  if (unary.op != Op::kLoad) return PrintUnary(unary, context);
  const ast::Expression& place = *unary.operand;
  if (place.kind == ast::ExpressionKind::kIdentifier && transform::IsInvocationSpace(place.space))
    return VisitName(place.As<ast::Identifier>(), context);
  HoldsWords(place) ? PrintAnnotatedLoad(place, context) : PrintLoad(place, context);
}

UMBER_NOINLINE void Printer::PrintAnnotatedLoad(const ast::Expression& place, Precedence context) {
  PrintLoad(place, context);
  AnnotateLoad(place, 0);
}

void Printer::VisitMember(const ast::Member& member, Precedence context) {
  member.op == Op::kSwizzle ? PrintSwizzle(member) : PrintMember(member, context);
}

UMBER_INLINE void Printer::PrintEach(ast::Expressions expressions) {
  if (expressions.empty()) return;
  Print(expressions[0]);
  for (const ast::Expression* expression : expressions.subspan(1)) {
    out_ << ", ";
    Print(expression);
  }
}

void Printer::PrintList(ast::Expressions expressions) { PrintEach(expressions); }

UMBER_NOINLINE void Printer::PrintAs(const ast::Type& type, ast::Expressions arguments) {
  PrintType(type);
  out_ << '(';
  PrintEach(arguments);
  out_ << ')';
}

UMBER_NOINLINE void Printer::PrintFunctionCall(const ast::Call& call) {
  out_ << NameOf(ast::CalleeOf(call)) << '(';
  // A comment here could not know which lane will be taken.
  const ast::Expression* words = WordsLoadedBy(&call);
  words != nullptr ? PrintLoad(*words, Precedence::kAny) : PrintEach(call.arguments);
  out_ << ')';
}

void Printer::PrintUnary(const ast::Unary& unary, Precedence context) {
  const bool opened = Open(Precedence::kUnary, context);
  out_ << (unary.op == Op::kNegate ? '-' : unary.op == Op::kNot ? '!' : '~');
  Print(unary.operand, Precedence::kLiteral);  // Or two negations would read as `--`.
  Close(opened);
}

void Printer::PrintBinary(const ast::Binary& binary, Precedence context) {
  const Infix& infix = kInfixes[static_cast<size_t>(binary.op) - ast::kFirstBuiltinOp];
  const bool opened = Open(infix.own, context);
  const bool chains = infix.own <= Precedence::kBitwise && binary.left->op == binary.op;
  Print(binary.left, chains ? infix.own : infix.left);
  out_.AppendPrefix(infix.spelling, infix.spelling[3] == '\0' ? 3 : 4);
  Print(binary.right, infix.right);
  Close(opened);
}

void Printer::PrintIndex(const ast::Index& index, Precedence /*context*/) {
  Print(index.object, Precedence::kPostfix);
  out_ << '[';
  Print(index.index);
  out_ << ']';
}

void Printer::PrintMember(const ast::Member& member, Precedence /*context*/) {
  Print(member.object, Precedence::kPostfix);
  out_ << '.' << NameOf(member.object->type->AsStruct(), member.index);
}

UMBER_NOINLINE void Printer::PrintSwizzle(const ast::Member& member) {
  // The comment on a load belongs after the lanes that are taken from it.
  const ast::Expression* object = member.object;
  const ast::Expression* words = WordsLoadedBy(object);
  words != nullptr && object->op == Op::kLoad ? PrintLoad(*words, Precedence::kPostfix)
                                              : Print(object, Precedence::kPostfix);
  out_.AppendPrefix(kSwizzles[member.swizzle.packed].text, 1U + member.swizzle.count);
  if (words != nullptr) AnnotateLoad(*words, member.swizzle[0]);
}

void Printer::PrintCall(const ast::Call& call, Precedence context) {
  switch (call.op) {
    case Op::kCall: return PrintFunctionCall(call);
    case Op::kConstruct:
    case Op::kConvert: return PrintAs(*call.type, call.arguments);
    default: return PrintSpelledCall(call, context);
  }
}

void Printer::PrintConditional(const ast::Call& select, Precedence context) {
  const bool opened = Open(Precedence::kConditional, context);
  Print(select.arguments[2], Precedence::kLogical);
  out_ << " ? ";
  PrintOperand(select.arguments[1], Precedence::kLogical);
  out_ << " : ";
  PrintOperand(select.arguments[0], Precedence::kLogical);
  Close(opened);
}

}  // namespace umber::writer::text
