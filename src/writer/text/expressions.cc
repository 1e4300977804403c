// SPDX-License-Identifier: Apache-2.0
//
// The printer's expressions and literals.

#include <limits>

#include "src/writer/text/printer.h"

namespace umber::writer::text {
namespace {

using ast::Op;

struct Infix {
  std::string_view spelling;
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

// Of an operand that stands between two pieces of a pattern.
Precedence ContextInPattern(std::string_view before, std::string_view after) {
  const char next = after.empty() ? '\0' : after[0];
  if (next == '.' || next == '[') return Precedence::kPostfix;
  const char previous = before.empty() ? '\0' : before.back();
  const bool opens = previous == '(' || previous == '[' || before.ends_with(", ");
  if (opens && (next == ')' || next == ']' || next == ',' || next == '\0')) return Precedence::kAny;
  return previous == '-' ? Precedence::kLiteral : Precedence::kUnary;
}

// Whether it may be a load of words from a uniform buffer or from the immediates.
bool LoadsWords(const ast::Expression& expression) {
  if (expression.op != Op::kLoad || expression.type->scalar != ast::TypeKind::kU32) return false;
  const ast::AddressSpace space = expression.As<ast::Unary>().operand->space;
  return space == ast::AddressSpace::kUniform || space == ast::AddressSpace::kImmediate;
}

}  // namespace

void Printer::Print(const ast::Expression* expression, Precedence context) {
  using enum ast::ExpressionKind;
  switch (expression->kind) {
    case kConstant: {
      const auto& constant = expression->As<ast::Constant>();
      const bool is_integer = constant.type == ast::kU32Type || constant.type == ast::kI32Type;
      if (is_integer && (constant.height != 0 || constant.written != nullptr) &&
          PrintAsHexadecimal(constant))
        return;
      return PrintValue(*constant.value, context);
    }
    case kIdentifier: {
      const ast::Declaration* declaration = expression->As<ast::Identifier>().declaration;
      return PrintVariable(declaration->As<ast::Variable>(), context);
    }
    case kUnary:
      PrintUnary(expression->As<ast::Unary>(), context);
      if (LoadsWords(*expression)) AnnotateLoad(*expression->As<ast::Unary>().operand, 0);
      return;
    case kBinary: return PrintBinary(expression->As<ast::Binary>(), context);
    case kIndex: return PrintIndex(expression->As<ast::Index>(), context);
    case kMember: return PrintMember(expression->As<ast::Member>(), context);
    case kCall: return PrintCall(expression->As<ast::Call>(), context);
    case kTexture: return PrintTexture(expression->As<ast::TextureCall>(), context);
    case kTemplated:
    case kInput: job_.arena.InternalError("an expression was not lowered");
  }
}

void Printer::PrintList(ast::Expressions expressions) {
  for (size_t i = 0; i < expressions.size(); ++i) {
    if (i != 0) out_ << ", ";
    Print(expressions[i]);
  }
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
  if (scalar == ast::TypeKind::kU32) {
    out_ << lane.bits << 'u';
  } else if (scalar != ast::TypeKind::kI32) {
    out_ << static_cast<float>(lane.AsFloat())
         << (scalar == ast::TypeKind::kF16 ? dialect_.f16_suffix : dialect_.f32_suffix);
  } else if (lane.AsInt() == std::numeric_limits<int32_t>::min()) {
    out_ << "(-2147483647 - 1)";  // 2147483648 is not an int.
  } else if (negative) {
    out_ << '-' << static_cast<uint32_t>(-lane.AsInt());
  } else {
    out_ << lane.bits;
  }
  Close(opened);
}

// It goes in a constructor, which has the writer check that the target has the type.
void Printer::Print64BitScalar(ast::TypeKind scalar, ast::Lane lane) {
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
  if (unary.op == Op::kLoad) return Print(unary.operand, context);
  const bool opened = Open(Precedence::kUnary, context);
  out_ << (unary.op == Op::kNegate ? '-' : unary.op == Op::kNot ? '!' : '~');
  Print(unary.operand, Precedence::kLiteral);  // Or two negations would read as `--`.
  Close(opened);
}

void Printer::PrintBinary(const ast::Binary& binary, Precedence context) {
  const Infix infix = InfixOf(binary.op);
  const bool chains = binary.left->op == binary.op && infix.own <= Precedence::kBitwise;
  const bool opened = Open(infix.own, context);
  Print(binary.left, chains ? infix.own : infix.left);
  out_ << infix.spelling;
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
  // The comment on a load belongs after the lanes that are taken from it.
  const auto* load = member.op == Op::kSwizzle && LoadsWords(*member.object)
                         ? &member.object->As<ast::Unary>()
                         : nullptr;
  if (load != nullptr) {
    PrintUnary(*load, Precedence::kPostfix);
  } else {
    Print(member.object, Precedence::kPostfix);
  }
  out_ << '.';
  if (member.op == Op::kMember) {
    out_ << NameOf(member.object->type->AsStruct(), member.index);
    return;
  }
  for (uint32_t i = 0; i < member.swizzle.count; ++i) out_ << "xyzw"[member.swizzle[i]];
  if (load != nullptr) AnnotateLoad(*load->operand, member.swizzle[0]);
}

void Printer::PrintCall(const ast::Call& call, Precedence context) {
  switch (call.op) {
    case Op::kCall: out_ << NameOf(ast::CalleeOf(call)); break;
    case Op::kConstruct:
    case Op::kConvert: PrintType(*call.type); break;
    case Op::kIntrinsic: return Spell(ast::CalleeOf(call).name, call.arguments, call.type, context);
    default:
      return Spell(builtin::SpellingOf(call.op, dialect_.language), call.arguments, call.type,
                   context);
  }
  out_ << '(';
  PrintList(call.arguments);
  out_ << ')';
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
  if (pattern.empty() || pattern == "*") job_.arena.InternalError("a builtin has no spelling");
  size_t dollar = pattern.find('$');
  if (dollar == std::string_view::npos) {
    out_ << pattern << '(';
    for (size_t i = 0; i < operands.size(); ++i) {
      if (i != 0) out_ << ", ";
      PrintOperand(operands[i], Precedence::kAny);
    }
    out_ << ')';
    return;
  }
  const bool opened = context != Precedence::kAny && Open(PrecedenceOfPattern(pattern), context);
  for (; dollar != std::string_view::npos; dollar = pattern.find('$')) {
    const std::string_view before = pattern.substr(0, dollar);
    const char which = pattern[dollar + 1];
    pattern.remove_prefix(dollar + 2);
    out_ << before;
    if (which == 'T' || which == 'S') {
      PrintType(which == 'T' ? *type : *ast::ScalarOf(type));
    } else {
      PrintOperand(operands[static_cast<size_t>(which - '0')], ContextInPattern(before, pattern));
    }
  }
  out_ << pattern;
  Close(opened);
}

}  // namespace umber::writer::text
