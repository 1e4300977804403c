// SPDX-License-Identifier: Apache-2.0
//
// The expressions and assignments that Metal spells differently from C.

#include <algorithm>

#include "src/base/inlining.h"
#include "src/transform/op_families.h"
#include "src/writer/msl/printer.h"

namespace umber::writer::msl {

using ast::Op;
using ast::TypeKind;

// Storing a float3 may write 16 bytes, and WGSL leaves the last four of a buffer's untouched.
void Printer::PrintAssign(const ast::Assign& assign) {
  const ast::Expression& target = *assign.target;
  if (target.space == ast::AddressSpace::kStorage && target.type->lanes() == 3 &&
      !IsPacked(target)) {
    Spell("reinterpret_cast<device packed_$T&>($0) = ", {&target}, target.type);
    return Print(assign.value);
  }
  text::Printer::PrintAssign(assign);
}

// `Type{parts}`, for an array or structure. Its members are named if padding lies between them.
template <typename PrintPart>
void Printer::PrintBraced(const ast::Type& type, PrintPart print_part) {
  const bool is_struct = type.Is(TypeKind::kStruct);
  const bool designated = is_struct && HasPaddingMembers(type.AsStruct());
  const size_t count = CountParts(type);
  PrintType(type);
  out_ << '{';
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) out_ << ", ";
    if (designated) out_ << '.' << NameOf(type.AsStruct(), i) << " = ";
    const bool packed = is_struct && IsPackedMember(type.AsStruct(), i);
    if (packed) Spell("packed_$T(", {}, type.AsStruct().members[i].type);
    print_part(i);
    if (packed) out_ << ')';
  }
  out_ << '}';
}

void Printer::PrintValue(const ast::Value& value, Precedence context) {
  const ast::Type& type = *value.type;
  if (type.Is(TypeKind::kSubgroupMatrix)) {
    PrintMatrixValue(type, nullptr);
  } else if (type.Has(ast::kHasSubgroupMatrix)) {
    // Empty braces would leave such a matrix undefined.
    PrintBraced(
        type, [&](uint32_t i) { PrintValue(*ElementOf(job_.arena, &value, i), Precedence::kAny); });
  } else if (type.Is(TypeKind::kMatrix) && ast::IsZero(value)) {
    Spell(type.Has(ast::kHasF16) ? "$T(0.0h)" : "$T(0.0f)", {}, &type);
  } else if (!type.IsAggregate()) {
    text::Printer::PrintValue(value, context);
  } else if (value.elements == nullptr) {
    PrintType(type);
    out_ << "{}";
  } else {
    PrintBraced(type, [&](uint32_t i) { PrintValue(*value.elements[i], Precedence::kAny); });
  }
}

void Printer::PrintLoad(const ast::Expression& place, Precedence context) {
  IsPacked(place) ? PrintUnpacked(place) : Print(&place, context);
}

// A packed member of a value becomes a plain vector. That of a place does when it is loaded.
void Printer::PrintMember(const ast::Member& member, Precedence context) {
  if (!member.IsPlace() && IsPacked(member)) return PrintUnpacked(member);
  text::Printer::PrintMember(member, context);
}

UMBER_NOINLINE void Printer::PrintUnpacked(const ast::Expression& vector) {
  PrintType(*vector.type);
  out_ << '(';
  const auto* member = vector.If<ast::Member>();
  member != nullptr ? text::Printer::PrintMember(*member, Precedence::kAny) : Print(&vector);
  out_ << ')';
}

void Printer::PrintBinary(const ast::Binary& binary, Precedence context) {
  const bool is_common = binary.op <= Op::kDivide && !binary.type->Has(ast::kHas64Bits);
  is_common ? text::Printer::PrintBinary(binary, context) : PrintOtherBinary(binary, context);
}

UMBER_NOINLINE void Printer::PrintOtherBinary(const ast::Binary& binary, Precedence context) {
  if (binary.op == Op::kRemainder && binary.type->IsFloat()) {
    return Spell("fmod", {binary.left, binary.right});
  }
  // Vectors shift only by vectors whose components are as wide.
  if (binary.type->Has(ast::kHas64Bits) && !binary.right->type->Has(ast::kHas64Bits)) {
    return Spell(binary.op == Op::kShiftLeft ? "$0 << $T($1)" : "$0 >> $T($1)",
                 {binary.left, binary.right}, binary.type, context);
  }
  // On bools, `&` and `|` give an int in C++. In `a & b & c`, only the whole is converted back: the
  // left operand of such a chain is the one thing that is printed in the context `kBitwise`.
  if (binary.type == ast::kBoolType && (binary.op == Op::kAnd || binary.op == Op::kOr) &&
      context != Precedence::kBitwise) {
    out_ << "bool(";
    text::Printer::PrintBinary(binary, Precedence::kAny);
    out_ << ')';
    return;
  }
  text::Printer::PrintBinary(binary, context);
}

// `Output::version` is the least that the shader needs, and the options give the greatest.
void Printer::RequireVersion(Version version, Span span, std::string_view what) {
  job_.output.version = std::max(job_.output.version, version);
  if (job_.options.msl_version >= version) return;
  job_.diagnostics.Error(span, "unsupported", "'{}' needs MSL {}.{}", what, version.major,
                         version.minor);
}

void Printer::PrintCall(const ast::Call& call, Precedence context) {
  if (call.op == Op::kConstruct && call.type->HasLanes())
    return PrintAs(*call.type, call.arguments);
  PrintOtherCall(call, context);
}

UMBER_NOINLINE void Printer::PrintOtherCall(const ast::Call& call, Precedence context) {
  const auto barrier = [&](std::string_view memory) {
    out_ << "threadgroup_barrier(mem_flags::mem_" << memory << ')';
  };
  switch (call.op) {
    case Op::kCall: Qualify(); break;
    case Op::kAtOffset: return PrintAtOffset(call);
    case Op::kConstruct:
      if (call.type->Is(TypeKind::kSubgroupMatrix))
        return PrintMatrixValue(*call.type, call.arguments[0]);
      if (!call.type->IsAggregate()) break;
      return PrintBraced(*call.type, [&](uint32_t i) { Print(call.arguments[i]); });
    case Op::kStorageBarrier: return barrier("device");
    case Op::kTextureBarrier: return barrier("texture");
    case Op::kWorkgroupBarrier: return barrier("threadgroup");
    case Op::kAtomicStoreMin:
    case Op::kAtomicStoreMax:
      RequireVersion({2, 4}, call.span, builtin::NameOf(call.op));
      NeedFeature("MTLGPUFamilyApple8");
      break;
    case Op::kRayField: return PrintRayField(call);
    default:
      if (transform::kAtomicOps.Has(call.op) && call.arguments[0]->type->Has(ast::kHas64Bits)) {
        Refuse("MSL",
               "64-bit atomics, but for 'atomicMin' and 'atomicMax' in 'storage' with no use for "
               "the result");
      }
  }
  text::Printer::PrintCall(call, context);
}

}  // namespace umber::writer::msl
