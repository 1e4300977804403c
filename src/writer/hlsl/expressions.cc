// SPDX-License-Identifier: Apache-2.0
//
// HLSL's values, operators, calls and buffer accesses.

#include "src/base/inlining.h"
#include "src/writer/hlsl/printer.h"

namespace umber::writer::hlsl {
namespace {

using ast::Op;
using ast::TypeKind;

// Starts the call of `asfloat`, `asint` or `asuint`.
void OpenBitcast(const ast::Type& to, text::Buffer& out) {
  if (to.IsFloat()) {
    out << "asfloat(";
  } else if (to.IsSigned()) {
    out << "asint(";
  } else {
    out << "asuint(";
  }
}

bool IsIntLiteral(const ast::Expression* expression) {
  return expression->type == ast::kI32Type && ast::ValueOf(expression) != nullptr;
}

}  // namespace

void Printer::PrintValue(const ast::Value& value, Precedence context) {
  const ast::Type& type = *value.type;
  if (type.IsScalar()) {
    if (type.Is(TypeKind::kF16)) RequireF16();
    return PrintScalar(type.kind, value.lanes[0], context);
  }
  if (type.HasLanes() && !ast::IsSplat(value)) return text::Printer::PrintValue(value, context);
  if (type.IsAggregate() && !ast::IsZero(value)) job_.arena.InternalError("a constant has no name");
  // What is left is one scalar throughout, which a cast spreads.
  const bool opened = Open(Precedence::kUnary, context);
  out_ << '(';
  PrintType(type);
  out_ << ')';
  PrintScalar(type.HasLanes() ? type.scalar : TypeKind::kI32,
              type.HasLanes() ? value.lanes[0] : ast::Lane());
  Close(opened);
}

// Braces make an array or structure, but only in a declaration. The transforms `constructors` and
// `named-constants` have left none elsewhere.
void Printer::PrintInitializer(const ast::Expression* initializer) {
  if (const ast::Value* value = ast::ValueOf(initializer)) return PrintInitializer(*value);
  const ast::Type& type = *initializer->type;
  if (initializer->op != Op::kConstruct || !type.IsAggregate()) return Print(initializer);
  const ast::Expressions parts = initializer->As<ast::Call>().arguments;
  if (IsUnwrapped(type)) return PrintInitializer(parts[0]);
  for (size_t i = 0; i < parts.size(); ++i) {
    out_ << (i == 0 ? "{" : ", ");
    PrintInitializer(parts[i]);
  }
  out_ << '}';
}

void Printer::PrintInitializer(const ast::Value& value) {
  const ast::Type& type = *value.type;
  if (!type.IsAggregate() || ast::IsZero(value)) return PrintValue(value, Precedence::kAny);
  if (IsUnwrapped(type)) return PrintInitializer(*value.elements[0]);
  for (size_t i = 0; i < CountParts(type); ++i) {
    out_ << (i == 0 ? "{" : ", ");
    PrintInitializer(*value.elements[i]);
  }
  out_ << '}';
}

void Printer::PrintConstruct(const ast::Call& call, Precedence context) {
  if (call.type->IsAggregate()) job_.arena.InternalError("a constructor was not lowered");
  if (call.arguments.size() == 1 && call.arguments[0]->type->IsScalar()) {
    return Spell("($T)$0", call.arguments, call.type, context);
  }
  PrintAs(*call.type, call.arguments);
}

void Printer::PrintVariable(const ast::Variable& variable) {
  if (variable.space == ast::AddressSpace::kInput) {
    out_ << "umber_in.";
  } else if (variable.space == ast::AddressSpace::kOutput &&
             variable.io->builtin != ast::BuiltinValue::kClipDistances &&
             variable.io->builtin != ast::BuiltinValue::kPointSize) {
    out_ << "umber_out.";
  }
  out_ << NameOf(variable);
  if (IsBoxed(variable)) out_ << "[0]";
}

void Printer::PrintLoad(const ast::Expression& place, Precedence context) {
  place.op == Op::kAtOffset ? PrintBufferLoad(place.As<ast::Call>(), *place.type)
                            : Print(&place, context);
}

void Printer::PrintAssign(const ast::Assign& assign) {
  if (assign.target->op != Op::kAtOffset) return text::Printer::PrintAssign(assign);
  PrintBufferStore(assign.target->As<ast::Call>(), assign.value);
}

// `buffer.Load3(offset`, or the same for a store, of one to four words.
void Printer::OpenBufferAccess(const ast::Call& place, bool is_store) {
  Print(place.arguments[0], Precedence::kPostfix);
  is_store ? out_ << ".Store" : out_ << ".Load";
  if (place.type->rows > 1) out_ << static_cast<char>('0' + place.type->rows);
  out_ << '(';
  Print(place.arguments[1]);
}

// Its words, as the scalar of `as`.
UMBER_NOINLINE void Printer::PrintBufferLoad(const ast::Call& place, const ast::Type& as) {
  const ast::Type& type = *place.type;
  if (!IsEverywhere(type)) return Spell("$0.Load<$T>($1)", place.arguments, &type);
  const bool cast = as.scalar != TypeKind::kU32;
  if (cast) OpenBitcast(as, out_);
  OpenBufferAccess(place, /*is_store=*/false);
  out_ << ')';
  Close(cast);
}

UMBER_NOINLINE void Printer::PrintBufferStore(const ast::Call& place,
                                              const ast::Expression* value) {
  const ast::Type& type = *value->type;
  if (!IsEverywhere(type)) {
    return Spell("$0.Store<$T>($1, $2)", {place.arguments[0], place.arguments[1], value}, &type);
  }
  OpenBufferAccess(place, /*is_store=*/true);
  out_ << ", ";
  // A bitcast here would only be undone.
  if (value->op == Op::kBitcast) value = value->As<ast::Call>().arguments[0];
  value->type->scalar == TypeKind::kU32 ? Print(value) : PrintBitcast(*ast::kU32Type, value);
  out_ << ')';
}

// To the scalar of `type`, in the shape of `value`.
UMBER_NOINLINE void Printer::PrintBitcast(const ast::Type& type, const ast::Expression* value) {
  const ast::Expression* place = value->op == Op::kLoad ? value->As<ast::Unary>().operand : value;
  if (place->op == Op::kAtOffset && IsEverywhere(*place->type))
    return PrintBufferLoad(place->As<ast::Call>(), type);
  OpenBitcast(type, out_);
  PrintOperand(value, Precedence::kAny);
  out_ << ')';
}

void Printer::PrintBinary(const ast::Binary& binary, Precedence context) {
  const bool is_common = (binary.left->type->columns | binary.right->type->columns) == 1 &&
                         binary.op != Op::kShiftLeft && binary.op != Op::kShiftRight;
  is_common ? text::Printer::PrintBinary(binary, context) : PrintOtherBinary(binary, context);
}

UMBER_NOINLINE void Printer::PrintOtherBinary(const ast::Binary& binary, Precedence context) {
  if (binary.op == Op::kMultiply) {
    const ast::Type& left = *binary.left->type;
    const ast::Type& right = *binary.right->type;
    if ((left.columns > 1 || right.columns > 1) && !left.IsScalar() && !right.IsScalar()) {
      return Spell("mul", {binary.right, binary.left});
    }
  } else if ((binary.op == Op::kShiftLeft || binary.op == Op::kShiftRight) &&
             IsIntLiteral(binary.left)) {
    return Spell(binary.op == Op::kShiftLeft ? "$0 << $1" : "$0 >> $1", {binary.left, binary.right},
                 binary.type, context);
  }
  text::Printer::PrintBinary(binary, context);
}

void Printer::PrintIndex(const ast::Index& index, Precedence context) {
  if (IsUnwrapped(*index.object->type)) return Print(index.object, context);
  if (index.object->type->Is(TypeKind::kBindingArray)) return PrintBindingElement(index);
  text::Printer::PrintIndex(index, context);
}

void Printer::PrintCall(const ast::Call& call, Precedence context) {
  switch (call.op) {
    case Op::kCall: return fxc_ ? PrintUserCall(call) : text::Printer::PrintCall(call, context);
    case Op::kBitcast: return PrintBitcast(*call.type, call.arguments[0]);
    case Op::kConstruct: return PrintConstruct(call, context);
    case Op::kConvert: return text::Printer::PrintCall(call, context);
    case Op::kRayField: return PrintRayField(call);
    case Op::kAtomicStoreMin:
    case Op::kAtomicStoreMax: return PrintWideAtomic(call);
    default: return PrintBuiltin(call, context);
  }
}

void Printer::PrintUserCall(const ast::Call& call) {
  out_ << NameOf(ast::CalleeOf(call)) << '(';
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    if (i != 0) out_ << ", ";
    const ast::Variable* variable = ast::VariableOf(call.arguments[i]);
    if (variable != nullptr && IsBoxed(*variable)) {
      out_ << NameOf(*variable);  // The parameter is boxed too.
    } else {
      Print(call.arguments[i]);
    }
  }
  out_ << ')';
}

// An integer literal has no type in HLSL until it meets one, and is otherwise 64 bits wide.
void Printer::PrintOperand(const ast::Expression* operand, Precedence context) {
  IsIntLiteral(operand) ? PrintIntLiteral(operand) : Print(operand, context);
}

UMBER_NOINLINE void Printer::PrintIntLiteral(const ast::Expression* literal) {
  PrintAs(*ast::kI32Type, {&literal, 1});
}

void Printer::PrintBuiltin(const ast::Call& call, Precedence context) {
  if (call.op == Op::kSelect) {
    // FXC has no `select`. In HLSL 2021, `?:` takes no vector condition, and skips an operand.
    if (!fxc_ && (!call.arguments[2]->type->IsScalar() || call.Has(ast::kCollective))) {
      return Spell("select($2, $1, $0)", call.arguments);
    }
    return PrintConditional(call, context);
  }
  if (call.type->Has(ast::kHasF16)) RequireF16();
  text::Printer::PrintCall(call, context);
}

void Printer::PrintWideAtomic(const ast::Call& call) {
  Require({6, 6}, "64-bit atomics");
  NeedFeature("Int64ShaderOps");
  const ast::Expressions place = call.arguments[0]->As<ast::Call>().arguments;
  Print(place[0]);
  out_ << (call.op == Op::kAtomicStoreMin ? ".InterlockedMin64" : ".InterlockedMax64");
  Spell("($0, (uint64_t($1.y) << 32) | $1.x)", {place[1], call.arguments[1]});
}

}  // namespace umber::writer::hlsl
