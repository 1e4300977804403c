// SPDX-License-Identifier: Apache-2.0
//
// The constants and expressions that GLSL spells in its own way.

#include <utility>

#include "src/writer/glsl/printer.h"

namespace umber::writer::glsl {
namespace {

using ast::AddressSpace;
using ast::Op;
using ast::TypeKind;

// A larger zero value is filled in by a loop.
constexpr uint64_t kMostSpelledZeroBytes = 64;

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

std::string_view BitcastSpelling(const ast::Type& from, const ast::Type& to) {
  if (from.IsFloat()) return to.IsSigned() ? "floatBitsToInt" : "floatBitsToUint";
  if (to.IsFloat()) return from.IsSigned() ? "intBitsToFloat" : "uintBitsToFloat";
  return "$T($0)";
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

bool Printer::IsLargeZero(const ast::Value& value) {
  return value.type->Has(ast::kHasArray) && value.elements == nullptr &&
         value.type->size > kMostSpelledZeroBytes;
}

void Printer::PrintValue(const ast::Value& value, Precedence context) {
  if (value.type->Is(TypeKind::kMatrix) && ast::IsZero(value)) {
    PrintShapedType(*value.type);
    out_ << '(';
    PrintScalar(value.type->scalar, {});
    out_ << ')';
  } else if (value.type->HasLanes()) {
    if (value.type->Has(ast::kHasF16)) Require(Feature::kF16, span_);
    text::Printer::PrintValue(value, context);
  } else if (IsLargeZero(value) && !in_constant_) {
    const std::string_view function = NameOfZeroFunction(value);
    out_ << function << "()";
  } else if (value.type->size > kMostSpelledZeroBytes) {
    const std::string_view name = NameOfConstant(value);
    out_ << name;
  } else {
    PrintAggregateValue(value);
  }
}

void Printer::PrintAggregateValue(const ast::Value& value) {
  PrintAggregate(*value.type, [&](uint32_t i) {
    PrintValue(*ast::ElementOf(job_.arena, &value, i), Precedence::kAny);
  });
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

// Values share their parts, so naming the large ones keeps the output in proportion to the source.
std::string_view Printer::NameOfConstant(const ast::Value& value) {
  const void* key = value.elements != nullptr ? static_cast<const void*>(&value) : value.type;
  if (const std::string_view* known = constants_.Find(key)) return *known;
  const std::string_view name = names_.NewGenerated("constant");
  const bool outer = std::exchange(in_constant_, true);
  TopLevel([&] {
    out_ << "const ";
    PrintDeclarator(*value.type, name);
    out_ << " = ";
    PrintAggregateValue(value);
    out_ << ';';
  });
  in_constant_ = outer;
  return constants_[key] = name;
}

// Statements that clear `place` where it lies: drivers are slow to compile a large copy. Only one
// level of structure is split, or nesting would multiply the output.
void Printer::PrintZeroing(const ast::Value& zero, std::string_view place, std::string_view loops,
                           bool split_struct) {
  const ast::Type& type = *zero.type;
  Arena& arena = job_.arena;
  if (IsLargeZero(zero) && type.Is(TypeKind::kArray)) {
    const std::string_view i = names_.NewGenerated("i");
    text::Buffer nest(arena, loops.size() + kMostSpelledZeroBytes);
    nest << loops << "for (int " << i << " = 0; " << i << " < " << type.count << "; ++" << i
         << ") ";
    PrintZeroing(*ast::ElementOf(arena, &zero, 0),
                 arena.Concatenate({place, "[", i, IsWrapped(*type.element) ? "].value" : "]"}),
                 nest.view(), split_struct);
  } else if (IsLargeZero(zero) && split_struct) {
    for (uint32_t i = 0; i < type.AsStruct().members.size(); ++i) {
      PrintZeroing(*ast::ElementOf(arena, &zero, i),
                   arena.Concatenate({place, ".", NameOf(type.AsStruct(), i)}), loops, false);
    }
  } else {
    NewLine() << loops << place << " = ";
    PrintValue(zero, Precedence::kAny);
    out_ << ';';
  }
}

std::string_view Printer::NameOfZeroFunction(const ast::Value& zero) {
  const ast::Type& type = *zero.type;
  if (const std::string_view* known = zero_functions_.Find(&type)) return *known;
  const std::string_view name = names_.NewGenerated("zero");
  TopLevel([&] {
    PrintType(type);
    out_ << ' ' << name << "()";
    OpenBrace();
    NewLine();
    PrintDeclarator(type, "zero");
    out_ << ';';
    PrintZeroing(zero, "zero");
    NewLine() << "return zero;";
    CloseBrace();
  });
  return zero_functions_[&type] = name;
}

void Printer::PrintVariable(const ast::Variable& variable, Precedence /*context*/) {
  if (variable.space == AddressSpace::kHandle) {
    out_ << texture_names_[&variable];
  } else if (variable.space == AddressSpace::kInput && EmulatesLinear(variable)) {
    out_ << '(';
    PrintInterfaceVariable(variable);
    out_ << " * gl_FragCoord.w)";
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
  if (binary.type->IsBool() && !binary.type->IsScalar()) {
    return Spell(VectorComparison(binary.op), {binary.left, binary.right});
  }
  text::Printer::PrintBinary(binary, context);
}

void Printer::PrintIndex(const ast::Index& index, Precedence context) {
  text::Printer::PrintIndex(index, context);
  if (IsWrapped(*index.type)) out_ << ".value";
}

// The structure itself may have no declaration: it may be the block, or have a padded twin.
void Printer::PrintMember(const ast::Member& member, Precedence context) {
  if (member.op != Op::kMember || !IsBufferSpace(member.space)) {
    return text::Printer::PrintMember(member, context);
  }
  Print(member.object, Precedence::kPostfix);
  out_ << '.'
       << names_.Member(member.object->type->AsStruct().members[member.index].name, member.index);
}

void Printer::PrintCall(const ast::Call& call, Precedence context) {
  const ast::Expressions arguments = call.arguments;
  span_ = call.span;
  if (call.type->Has(ast::kHasF16)) Require(Feature::kF16, span_);
  switch (call.op) {
    case Op::kConstruct:
      if (!call.type->Is(TypeKind::kArray)) break;
      return PrintAggregate(*call.type, [&](uint32_t i) { Print(arguments[i]); });
    case Op::kSelect: return PrintSelect(call, context);
    case Op::kBitcast:
      return Spell(BitcastSpelling(*arguments[0]->type, *call.type), arguments, call.type);
    case Op::kDpdxCoarse:
    case Op::kDpdxFine:
      if (language_.IsEs()) return Spell("dFdx", arguments);
      break;
    case Op::kDpdyCoarse:
    case Op::kDpdyFine:
      if (language_.IsEs()) return Spell("dFdy", arguments);
      break;
    case Op::kFwidthCoarse:
    case Op::kFwidthFine:
      if (language_.IsEs()) return Spell("fwidth", arguments);
      break;
    case Op::kAtomicStoreMin:
    case Op::kAtomicStoreMax: return;  // Refused with the variable's type.
    case Op::kIntrinsic:
      if (ast::CalleeOf(call).name == "textureLod" &&
          arguments[0]->type->dimension == ast::TextureDimension::kCubeArray &&
          arguments[0]->type->texture == ast::TextureKind::kDepth) {
        Require(Feature::kShadowLod, call.span);
      }
      break;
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

void Printer::PrintTexture(const ast::TextureCall& /*call*/, Precedence /*context*/) {
  job_.arena.InternalError("a texture call was not lowered");
}

}  // namespace umber::writer::glsl
