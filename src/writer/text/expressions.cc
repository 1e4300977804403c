// SPDX-License-Identifier: Apache-2.0
//
// The printer's expressions and literals.

#include <algorithm>
#include <array>
#include <limits>

#include "src/base/inlining.h"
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

// Whether it may be words of a uniform buffer or of the immediates.
bool HoldsWords(const ast::Expression& place) {
  return (place.space == ast::AddressSpace::kUniform ||
          place.space == ast::AddressSpace::kImmediate) &&
         place.type->scalar == ast::TypeKind::kU32;
}

}  // namespace

void Printer::VisitConstant(const ast::Constant& constant, Precedence context) {
  const ast::Type* type = constant.type;
  if (type == ast::kU32Type || type == ast::kI32Type) return PrintInteger(constant, context);
  if (type != ast::kF32Type) return PrintValue(*constant.value, context);
  PrintScalar(ast::TypeKind::kF32, constant.value->lanes[0], context);
}

UMBER_NOINLINE void Printer::PrintInteger(const ast::Constant& constant, Precedence context) {
  if ((constant.height != 0 || constant.written != nullptr) && PrintAsHexadecimal(constant)) return;
  const ast::Lane lane = constant.value->lanes[0];
  if (constant.type == ast::kI32Type) return PrintScalar(ast::TypeKind::kI32, lane, context);
  const bool opened = Open(Precedence::kLiteral, context);
  out_ << static_cast<uint32_t>(lane.bits) << 'u';
  Close(opened);
}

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
  const std::string_view use = {out_.view().data() + start, out_.size() - start};
  VariableText& text = variables_[variable.id];
  text.use = Snippet::Copy(job_.arena, use);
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
  PrintEach(call.arguments);
  out_ << ')';
}

void Printer::PrintScalar(ast::TypeKind scalar, ast::Lane lane, Precedence context) {
  if (scalar == ast::TypeKind::kBool) {
    out_ << (lane.AsBool() ? "true" : "false");
    return;
  }
  if (scalar >= ast::TypeKind::kI64) return Print64BitScalar(scalar, lane);
  // Integers and floats alike keep their sign in the top bit.
  const bool negative = lane.AsInt() < 0;
  const bool opened = Open(negative ? Precedence::kUnary : Precedence::kLiteral, context);
  if (scalar == ast::TypeKind::kF32) {
    out_ << static_cast<float>(lane.AsFloat());
    if (dialect_.has_f32_suffix) out_ << 'f';
  } else if (scalar == ast::TypeKind::kF16) {
    out_ << static_cast<float>(lane.AsFloat()) << dialect_.f16_suffix;
  } else if (scalar == ast::TypeKind::kU32) {
    out_ << static_cast<uint32_t>(lane.bits) << 'u';
  } else if (lane.AsInt() == std::numeric_limits<int32_t>::min()) {
    out_ << "(-2147483647 - 1)";  // 2147483648 is not an int.
  } else if (negative) {
    out_ << '-' << static_cast<uint32_t>(-lane.AsInt());
  } else {
    out_ << static_cast<uint32_t>(lane.bits);
  }
  Close(opened);
}

// It goes in a constructor, which has the writer check that the target has the type.
UMBER_NOINLINE void Printer::Print64BitScalar(ast::TypeKind scalar, ast::Lane lane) {
  PrintType(*ast::Shaped(scalar));
  out_ << '(';
  // DXC cuts a literal with one L to 32 bits.
  const std::string_view suffix = dialect_.language == builtin::Language::kHlsl ? "LL" : "L";
  if (scalar == ast::TypeKind::kF64) {
    out_ << lane.AsFloat() << dialect_.f64_suffix;
  } else if (scalar == ast::TypeKind::kU64) {
    out_ << lane.bits << 'U' << suffix;
  } else if (lane.AsInt() == std::numeric_limits<int64_t>::min()) {
    out_ << "-9223372036854775807" << suffix << " - 1";
  } else {
    out_ << (lane.AsInt() < 0 ? "-" : "") << (lane.AsInt() < 0 ? 0 - lane.bits : lane.bits)
         << suffix;
  }
  out_ << ')';
}

void Printer::PrintParts(const ast::Value& value) {
  const ast::Type& type = *value.type;
  const size_t count = CountParts(type);
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) out_ << ", ";
    if (type.Is(ast::TypeKind::kVector)) {
      PrintScalar(type.scalar, value.lanes[i]);
    } else {
      PrintValue(*ast::ElementOf(job_.arena, &value, i), Precedence::kAny);
    }
  }
}

void Printer::PrintValue(const ast::Value& value, Precedence context) {
  const ast::Type& type = *value.type;
  if (type.IsScalar()) return PrintScalar(type.kind, value.lanes[0], context);
  PrintType(type);
  out_ << '(';
  if (type.Is(ast::TypeKind::kVector) && ast::IsSplat(value)) {
    PrintScalar(type.scalar, value.lanes[0]);
  } else {
    PrintParts(value);
  }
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
  const ast::Expression* words =
      object->op == Op::kLoad ? object->As<ast::Unary>().operand : nullptr;
  if (words != nullptr && !HoldsWords(*words)) words = nullptr;
  words != nullptr ? PrintLoad(*words, Precedence::kPostfix) : Print(object, Precedence::kPostfix);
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

UMBER_FLATTEN UMBER_NOINLINE void Printer::PrintSpelledCall(const ast::Call& call,
                                                            Precedence context) {
  const std::string_view spelling = call.op == Op::kIntrinsic
                                        ? ast::CalleeOf(call).name
                                        : builtin::SpellingOf(call.op, dialect_.language);
  if (spelling.size() < 2) job_.arena.InternalError("a builtin has no spelling");
  Spell(spelling, call.arguments, call.type, context);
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
    if (const char which = pattern[at + 1]; which == 'T' || which == 'S') {
      PrintType(which == 'T' ? *type : *ast::ScalarOf(type));
    } else {
      PrintOperand(operands[static_cast<size_t>(which - '0')], ContextInPattern(pattern, at));
    }
    done = at + 2;
  }
  Close(opened);
}

}  // namespace umber::writer::text
