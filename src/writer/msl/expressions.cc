// SPDX-License-Identifier: Apache-2.0
//
// The expressions and assignments that Metal spells differently from C.

#include <algorithm>

#include "src/writer/msl/printer.h"

namespace umber::writer::msl {

using ast::Op;
using ast::TypeKind;

// In bytes. A larger one is spelled out once, at program scope, however often it is used.
constexpr uint64_t kLargestInlineConstant = 256;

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

// Members are named where there are padding members to step over.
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
  if (type.Is(TypeKind::kMatrix) && ast::IsZero(value)) {
    Spell(type.Has(ast::kHasF16) ? "$T(0.0h)" : "$T(0.0f)", {}, &type);
  } else if (!type.IsAggregate()) {
    text::Printer::PrintValue(value, context);
  } else if (value.elements == nullptr) {
    Spell("$T{}", {}, &type);
  } else if (type.size > kLargestInlineConstant) {
    const std::string_view name = DeclareConstant(value, "table");
    out_ << name;
  } else {
    PrintElements(value);
  }
}

void Printer::PrintElements(const ast::Value& value) {
  PrintBraced(*value.type, [&](uint32_t i) { PrintValue(*value.elements[i], Precedence::kAny); });
}

// Returns an expression. Metal refuses a matrix at program scope, which would need a global
// constructor, so a value that holds one comes from a function.
std::string_view Printer::DeclareConstant(const ast::Value& value, std::string_view hint) {
  if (const std::string_view* known = constants_.Find(&value)) return *known;
  std::string_view name = names_.NewGenerated(hint);
  const bool called = HoldsMatrix(*value.type);
  if (called) name = job_.arena.Concatenate({name, "()"});
  TopLevel([&] {
    out_ << (called ? "" : "constant ");
    PrintDeclarator(*value.type, name);
    out_ << (called ? " { return " : " = ");
    PrintElements(value);
    out_ << (called ? "; }" : ";");
  });
  return constants_[&value] = name;
}

void Printer::PrintUnary(const ast::Unary& unary, Precedence context) {
  if (unary.op != Op::kLoad) return text::Printer::PrintUnary(unary, context);
  if (IsPacked(*unary.operand)) return Spell("$T($0)", {unary.operand}, unary.type);
  Print(unary.operand, context);
}

void Printer::PrintBinary(const ast::Binary& binary, Precedence context) {
  if (binary.op == Op::kRemainder && binary.type->IsFloat()) {
    return Spell("fmod", {binary.left, binary.right});
  }
  // C++ makes an int of these. A chain of them is converted once.
  if (binary.type == ast::kBoolType && (binary.op == Op::kAnd || binary.op == Op::kOr) &&
      context != Precedence::kBitwise) {
    out_ << "bool(";
    text::Printer::PrintBinary(binary, Precedence::kAny);
    out_ << ')';
    return;
  }
  text::Printer::PrintBinary(binary, context);
}

// A table goes to program scope, or each use would build it anew.
void Printer::PrintIndex(const ast::Index& index, Precedence context) {
  const auto* table = index.object->If<ast::Constant>();
  if (table == nullptr || !table->type->Is(TypeKind::kArray) || ast::IsZero(*table->value)) {
    return text::Printer::PrintIndex(index, context);
  }
  const ast::Variable* named =
      table->written != nullptr ? ast::VariableOf(table->written) : nullptr;
  const std::string_view name =
      DeclareConstant(*table->value, named != nullptr ? named->name : "table");
  out_ << name << '[';
  Print(index.index);
  out_ << ']';
}

void Printer::PrintMember(const ast::Member& member, Precedence context) {
  if (member.IsPlace() || !IsPacked(member)) return text::Printer::PrintMember(member, context);
  Spell("$T(", {}, member.type);
  text::Printer::PrintMember(member, Precedence::kAny);
  out_ << ')';
}

void Printer::RequireVersion(Version version, const ast::Call& call) {
  job_.output.version = std::max(job_.output.version, version);
  if (job_.options.msl_version >= version) return;
  job_.diagnostics.Error(call.span, "unsupported", "'{}' needs MSL {}.{}", builtin::NameOf(call.op),
                         version.major, version.minor);
}

void Printer::PrintCall(const ast::Call& call, Precedence context) {
  const auto barrier = [&](std::string_view memory) {
    out_ << "threadgroup_barrier(mem_flags::mem_" << memory << ')';
  };
  switch (call.op) {
    case Op::kCall: return PrintUserCall(call);
    case Op::kConstruct:
      if (!call.type->IsAggregate()) break;
      return PrintBraced(*call.type, [&](uint32_t i) { Print(call.arguments[i]); });
    case Op::kStorageBarrier: return barrier("device");
    case Op::kTextureBarrier: return barrier("texture");
    case Op::kWorkgroupBarrier: return barrier("threadgroup");
    case Op::kAtomicStoreMin:
    case Op::kAtomicStoreMax: RequireVersion({2, 4}, call); break;
    default: break;
  }
  text::Printer::PrintCall(call, context);
}

}  // namespace umber::writer::msl
