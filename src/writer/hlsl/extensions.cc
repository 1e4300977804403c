// SPDX-License-Identifier: Apache-2.0
//
// How HLSL spells the extensions that native engines have.

#include "src/transform/lowered.h"
#include "src/transform/type_search.h"
#include "src/writer/hlsl/printer.h"

namespace umber::writer::hlsl {

void Printer::PrintNativeType(const ast::Type& type) {
  switch (type.HasLanes() ? type.scalar : type.kind) {
    case ast::TypeKind::kI64:
    case ast::TypeKind::kU64:
    case ast::TypeKind::kF64:
      Require({6, 0}, "64-bit types");
      NeedFeature(type.IsFloat() ? "DoublePrecisionFloatShaderOps" : "Int64ShaderOps");
      return PrintShapedType(type);
    case ast::TypeKind::kAccelerationStructure:
    case ast::TypeKind::kRayQuery:
      Require({6, 5}, "ray queries");
      NeedFeature("RaytracingTier1_1");
      out_ << (type.IsHandle() ? "RaytracingAccelerationStructure" : "RayQuery<RAY_FLAG_NONE>");
      if (type.IsHandle() || std::exchange(has_ray_helper_, true)) return;
      return TopLevel([&] {
        out_ << "RayDesc umber_ray(float3 origin, float tmin, float3 direction, float tmax) {\n"
                "  RayDesc ray = {origin, tmin, direction, tmax};\n"
                "  return ray;\n"
                "}";
      });
    case ast::TypeKind::kSubgroupMatrix: Refuse("HLSL", "subgroup matrices");
    default: job_.arena.InternalError("a type was not lowered");
  }
}

// For 64-bit atomics, which no printed type shows.
void Printer::RequireForResource(const ast::Variable& variable) {
  if (!variable.type->Has(ast::kHas64Bits) || !variable.type->Has(ast::kHasAtomic)) return;
  const auto is_wide_atomic = [](const ast::Type& leaf) {
    return leaf.Is(ast::TypeKind::kAtomic) && leaf.Has(ast::kHas64Bits);
  };
  if (!transform::TypeSearch(job_.arena, is_wide_atomic).FindsIn(*ResourceOf(variable.type)))
    return;
  Require({6, 6}, "64-bit atomics");
  NeedFeature("Int64ShaderOps");
  if (variable.space == ast::AddressSpace::kWorkgroup)
    NeedFeature("AtomicInt64OnGroupSharedSupported");
}

// All but the register.
void Printer::PrintBindingArray(const transform::Resource& resource) {
  const ast::ModuleVariable& variable = *resource.variable;
  const ast::Type& element = *variable.type->element;
  Require({5, 1}, "binding arrays");
  if (variable.space == ast::AddressSpace::kHandle) {
    PrintType(element);
  } else if (variable.space == ast::AddressSpace::kStorage) {
    out_ << (ast::CanWrite(variable.access) ? "RWByteAddressBuffer" : "ByteAddressBuffer");
  } else {
    const std::string_view block = names_.NewGenerated("block");
    DeclareStruct(block, [&] {
      NewLine();
      PrintAggregateDeclarator(element, "words");
      out_ << ';';
    });
    out_ << "ConstantBuffer<" << block << '>';
  }
  out_ << ' ' << NameOf(variable) << '[';
  if (variable.type->count != 0) out_ << variable.type->count;
  out_ << ']';
}

void Printer::PrintBindingElement(const ast::Index& element) {
  const bool is_uniform = element.space == ast::AddressSpace::kUniform;
  // DXC crashes if the marked index of a constant buffer folds early. It folds `max` only later.
  Spell(ValueOf(element.index) != nullptr ? "$0[$1]"
        : is_uniform                      ? "$0[NonUniformResourceIndex(max($1, 0u))]"
                                          : "$0[NonUniformResourceIndex($1)]",
        {element.object, element.index});
  if (is_uniform) out_ << ".words";
}

void Printer::PrintTexelAtomic(const ast::TextureCall& call) {
  out_ << builtin::SpellingOf(call.op, builtin::Language::kHlsl) << '(';
  Print(call.operands.texture);
  out_ << '[';
  PrintCoordinates(ast::TypeKind::kU32, call.operands);
  Spell("], $0)", {call.operands.value});
}

void Printer::PrintRayField(const ast::Call& call) {
  // Indexed by `ast::RayField`. Each follows "Candidate" or "Committed".
  static constexpr std::string_view kFields[] = {"Status",
                                                 "RayT",
                                                 "InstanceID",
                                                 "InstanceIndex",
                                                 "InstanceContributionToHitGroupIndex",
                                                 "GeometryIndex",
                                                 "PrimitiveIndex",
                                                 "TriangleBarycentrics",
                                                 "TriangleFrontFace",
                                                 "ObjectToWorld4x3",
                                                 "WorldToObject4x3"};
  const bool committed = ValueOf(call.arguments[1])->lanes[0].AsBool();
  const auto field = static_cast<ast::RayField>(ValueOf(call.arguments[2])->lanes[0].bits);
  std::string_view name = ast::NameOf(kFields, field);
  if (!committed && field == ast::RayField::kKind) name = "Type";
  if (!committed && field == ast::RayField::kT) name = "TriangleRayT";
  Print(call.arguments[0]);
  out_ << (committed ? ".Committed" : ".Candidate") << name << "()";
}

}  // namespace umber::writer::hlsl
