// SPDX-License-Identifier: Apache-2.0
//
// The constants and expressions that GLSL spells in its own way.

#include "src/base/inlining.h"
#include "src/writer/glsl/printer.h"

namespace umber::writer::glsl {
namespace {

using ast::AddressSpace;
using ast::Op;
using ast::TypeKind;

std::string_view VectorComparison(Op op) {
  switch (op) {
    case Op::kEqual: return "equal";
    case Op::kNotEqual: return "notEqual";
    case Op::kLess: return "lessThan";
    case Op::kLessEqual: return "lessThanEqual";
    case Op::kGreater: return "greaterThan";
    default: return "greaterThanEqual";
  }
}

// Between a float and an integer.
std::string_view BitcastSpelling(const ast::Type& from, const ast::Type& to) {
  if (from.IsFloat()) return to.IsSigned() ? "floatBitsToInt" : "floatBitsToUint";
  return from.IsSigned() ? "intBitsToFloat" : "uintBitsToFloat";
}

Feature SubgroupFeature(Op op) {
  switch (op) {
    case Op::kSubgroupElect: return Feature::kSubgroups;
    case Op::kSubgroupAll:
    case Op::kSubgroupAny: return Feature::kSubgroupVotes;
    case Op::kSubgroupBallot:
    case Op::kSubgroupBroadcast:
    case Op::kSubgroupBroadcastFirst: return Feature::kSubgroupBallots;
    case Op::kSubgroupShuffle:
    case Op::kSubgroupShuffleXor: return Feature::kSubgroupShuffles;
    case Op::kSubgroupShuffleDown:
    case Op::kSubgroupShuffleUp: return Feature::kSubgroupRelativeShuffles;
    case Op::kQuadBroadcast:
    case Op::kQuadSwapDiagonal:
    case Op::kQuadSwapX:
    case Op::kQuadSwapY: return Feature::kQuads;
    default: return Feature::kSubgroupArithmetic;
  }
}

}  // namespace

void Printer::PrintValue(const ast::Value& value, Precedence context) {
  if (value.type->Is(TypeKind::kMatrix) && ast::IsZero(value)) {
    PrintType(*value.type);
    out_ << '(';
    PrintScalar(value.type->scalar, {});
    out_ << ')';
  } else if (value.type->HasLanes()) {
    if (value.type->Has(ast::kHasF16)) Require(Feature::kF16, span_);
    text::Printer::PrintValue(value, context);
  } else if (IsFlat(*value.type)) {
    PrintFlatConstant(
        ast::Constant{{.kind = ast::ExpressionKind::kConstant, .type = value.type}, &value});
  } else {
    PrintAggregate(*value.type, [&](uint32_t i) {
      PrintValue(*ast::ElementOf(job_.arena, &value, i), Precedence::kAny);
    });
  }
}

void Printer::PrintAggregate(const ast::Type& type, absl::FunctionRef<void(uint32_t)> print_part) {
  const bool wraps = type.Is(TypeKind::kArray) && IsWrapped(*type.element);
  PrintType(type);
  out_ << '(';
  for (uint32_t i = 0; i < CountParts(type); ++i) {
    if (i != 0) out_ << ", ";
    if (wraps) {
      PrintElementType(*type.element, Packing::kNone);
      out_ << '(';
    }
    print_part(i);
    Close(wraps);
  }
  out_ << ')';
}

void Printer::PrintVariable(const ast::Variable& variable) {
  if (variable.space == AddressSpace::kHandle ||
      (variable.space == AddressSpace::kImmediate && job_.options.glsl_plain_uniforms)) {
    out_ << uniform_names_[&variable];
  } else if (MustMoveToPixelCenter(variable)) {
    Require(Feature::kSampleInterpolation, variable.span);
    out_ << "interpolateAtOffset(";
    PrintInterfaceVariable(variable);
    out_ << ", vec2(0.0))";
  } else if (IsIo(variable)) {
    PrintInterfaceVariable(variable);
  } else {
    out_ << NameOf(variable);
    if (IsBufferSpace(variable.space) && !variable.type->Is(TypeKind::kStruct)) out_ << ".value";
  }
}

void Printer::PrintUnary(const ast::Unary& unary, Precedence context) {
  if (unary.op == Op::kNot && !unary.type->IsScalar()) return Spell("not", {unary.operand});
  text::Printer::PrintUnary(unary, context);
}

void Printer::PrintBinary(const ast::Binary& binary, Precedence context) {
  if (binary.type->IsBool() && !binary.type->IsScalar()) return PrintVectorComparison(binary);
  text::Printer::PrintBinary(binary, context);
}

UMBER_NOINLINE void Printer::PrintVectorComparison(const ast::Binary& binary) {
  Spell(VectorComparison(binary.op), {binary.left, binary.right});
}

void Printer::PrintIndex(const ast::Index& index, Precedence context) {
  text::Printer::PrintIndex(index, context);
  if (IsWrapped(*index.type)) out_ << ".value";
}

// Asking for a member's name would declare its structure. One in a buffer may need no declaration,
// since the block or a padded twin stands for it.
void Printer::PrintMember(const ast::Member& member, Precedence context) {
  if (!IsBufferSpace(member.space)) return text::Printer::PrintMember(member, context);
  Print(member.object, Precedence::kPostfix);
  out_ << '.' << MemberNamesOf(member.object->type->AsStruct())[member.index];
}

void Printer::PrintCall(const ast::Call& call, Precedence context) {
  span_ = call.span;
  const bool converts =
      call.op == Op::kConstruct || call.op == Op::kConvert ||
      (call.op == Op::kBitcast && call.type->IsInteger() && call.arguments[0]->type->IsInteger());
  if (converts && call.type->HasLanes()) return PrintAs(*call.type, call.arguments);
  PrintOtherCall(call, context);
}

UMBER_NOINLINE void Printer::PrintOtherCall(const ast::Call& call, Precedence context) {
  const ast::Expressions arguments = call.arguments;
  if (call.type->Has(ast::kHasF16)) Require(Feature::kF16, span_);
  switch (call.op) {
    case Op::kConstruct:
      if (IsFlat(*call.type)) return PrintFlatConstant(call);
      if (!call.type->Is(TypeKind::kArray)) break;
      return PrintAggregate(*call.type, [&](uint32_t i) { Print(arguments[i]); });
    case Op::kSelect: return PrintSelect(call, context);
    case Op::kBitcast:
      return Spell(BitcastSpelling(*arguments[0]->type, *call.type), arguments, call.type);
    case Op::kDpdxCoarse:
    case Op::kDpdxFine:
      if (!language_.Has(kDerivativeControl)) return Spell("dFdx", arguments);
      break;
    case Op::kDpdyCoarse:
    case Op::kDpdyFine:
      if (!language_.Has(kDerivativeControl)) return Spell("dFdy", arguments);
      break;
    case Op::kFwidthCoarse:
    case Op::kFwidthFine:
      if (!language_.Has(kDerivativeControl)) return Spell("fwidth", arguments);
      break;
    case Op::kAtomicStoreMin:
    case Op::kAtomicStoreMax: return;  // Refused with the variable's type.
    default:
      if (!builtin::Has(call.op, builtin::kSubgroup)) break;
      Require(Feature::kSubgroups, call.span);
      Require(SubgroupFeature(call.op), call.span);
      if (call.type->Has(ast::kHasF16)) Require(Feature::kSubgroupF16, call.span);
  }
  text::Printer::PrintCall(call, context);
}

// `?:` evaluates only one side, which will not do for a derivative.
void Printer::PrintSelect(const ast::Call& call, Precedence context) {
  const bool scalar_condition = call.arguments[2]->type->IsScalar();
  if (scalar_condition && !call.Has(ast::kCollective)) return PrintConditional(call, context);
  Spell(scalar_condition ? "mix($0, $1, $T($2))" : "mix", call.arguments,
        ast::WithScalar(call.type, TypeKind::kBool));
}

// The transform `texture-calls` leaves only the one call that needs an extension.
void Printer::PrintTexture(const ast::TextureCall& call, Precedence /*context*/) {
  if (call.op != Op::kTextureSampleCompareLevel) {
    job_.arena.InternalError("a texture call was not lowered");
  }
  Require(Feature::kShadowLod, call.span);
  const ast::TextureOperands& operands = call.operands;
  Spell("textureLod($0, $1, $2, 0.0)",
        {operands.texture, operands.coordinates, operands.depth_reference});
}

}  // namespace umber::writer::glsl
