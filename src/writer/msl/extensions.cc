// SPDX-License-Identifier: Apache-2.0
//
// How Metal spells the extensions that native engines have.

#include "src/writer/msl/printer.h"

namespace umber::writer::msl {
namespace {

// From the flags of a ray, which have the values of Vulkan's.
constexpr std::string_view kRayParameters =
    R"(static raytracing::intersection_params umber_ray_parameters(uint flags) {
  using namespace raytracing;
  intersection_params p;
  if ((flags & 0x1u) != 0u) p.force_opacity(forced_opacity::opaque);
  if ((flags & 0x2u) != 0u) p.force_opacity(forced_opacity::non_opaque);
  p.accept_any_intersection((flags & 0x4u) != 0u);
  if ((flags & 0x10u) != 0u) p.set_triangle_cull_mode(triangle_cull_mode::back);
  if ((flags & 0x20u) != 0u) p.set_triangle_cull_mode(triangle_cull_mode::front);
  if ((flags & 0x40u) != 0u) p.set_opacity_cull_mode(opacity_cull_mode::opaque);
  if ((flags & 0x80u) != 0u) p.set_opacity_cull_mode(opacity_cull_mode::non_opaque);
  if ((flags & 0x100u) != 0u) p.set_geometry_cull_mode(geometry_cull_mode::triangle);
  if ((flags & 0x200u) != 0u) p.set_geometry_cull_mode(geometry_cull_mode::bounding_box);
  return p;
})";

}  // namespace

void Printer::PrintNativeType(const ast::Type& type) {
  switch (type.kind) {
    case ast::TypeKind::kAccelerationStructure:
    case ast::TypeKind::kRayQuery:
      RequireVersion({2, 4}, span_, "ray_query");
      NeedFeature(lowered_.stage == Stage::kCompute ? "supportsRaytracing"
                                                    : "supportsRaytracingFromRender");
      if (type.IsHandle()) {
        out_ << "raytracing::instance_acceleration_structure";
        return;
      }
      if (!std::exchange(has_ray_helper_, true)) TopLevel([&] { out_ << kRayParameters; });
      out_ << "raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data>";
      return;
    case ast::TypeKind::kSubgroupMatrix:
      if (!type.element->IsFloat()) Refuse("MSL", "subgroup matrices of integers");
      if (type.count != 8 || type.matrix_rows != 8)
        Refuse("MSL", "subgroup matrices but those of 8 by 8");
      NeedFeature("MTLGPUFamilyApple7");
      out_ << "simdgroup_" << ast::InfoOf(type.element->kind).msl << "8x8";
      return;
    default: job_.arena.InternalError("a type was not lowered");
  }
}

// With no `filling`, it is all zeros.
void Printer::PrintMatrixValue(const ast::Type& type, const ast::Expression* filling) {
  const size_t start = out_.size();
  PrintType(type);  // Only for its checks.
  out_.Truncate(start);
  Spell("make_filled_simdgroup_matrix<$T, 8, 8>(", {}, type.element);
  filling != nullptr ? Print(filling) : PrintScalar(type.element->kind, {});
  out_ << ')';
}

// The only 64-bit atomics are a minimum and a maximum with no result, so they are statements.
void Printer::PrintEvaluate(const ast::Expression& call) {
  const bool is_extreme = call.op == ast::Op::kAtomicMin || call.op == ast::Op::kAtomicMax;
  if (!is_extreme || call.type != ast::kU64Type ||
      call.As<ast::Call>().arguments[0]->space != ast::AddressSpace::kStorage) {
    return text::Printer::PrintEvaluate(call);
  }
  RequireVersion({2, 4}, call.span, builtin::NameOf(call.op));
  NeedFeature("MTLGPUFamilyApple8");
  out_ << (call.op == ast::Op::kAtomicMin ? "atomic_min" : "atomic_max");
  Spell("_explicit(&$0, $1, memory_order_relaxed)", call.As<ast::Call>().arguments);
}

void Printer::PrintTexelAtomic(const ast::TextureCall& call) {
  const ast::TextureOperands& o = call.operands;
  RequireVersion({3, 1}, call.span, builtin::NameOf(call.op));
  const bool is_wide = o.value->type->Has(ast::kHas64Bits);
  NeedFeature(is_wide ? "MTLGPUFamilyApple8" : "MTLGPUFamilyApple6");
  Print(o.texture);
  out_ << '.';
  if (is_wide) {
    out_ << (call.op == ast::Op::kTextureAtomicMin ? "atomic_min(" : "atomic_max(");
  } else {
    out_ << builtin::SpellingOf(call.op, builtin::Language::kMsl) << '(';
  }
  for (const ast::Expression* part : {o.coordinates, o.array_index}) {
    if (part == nullptr) continue;
    PrintConverted(ast::TypeKind::kU32, part);
    out_ << ", ";
  }
  Spell("$T($0))", {o.value}, ast::Shaped(o.value->type->scalar, 4));
}

void Printer::PrintRayField(const ast::Call& call) {
  // Indexed by `ast::RayField`, for a candidate and then for what is committed. Metal has no shader
  // binding table, and its kinds of intersection start with none.
  static constexpr std::string_view kFields[][2] = {
      {"(uint($0.get_candidate_intersection_type()) - 1u)",
       "uint($0.get_committed_intersection_type())"},
      {"$0.get_candidate_triangle_distance()", "$0.get_committed_distance()"},
      {"$0.get_candidate_user_instance_id()", "$0.get_committed_user_instance_id()"},
      {"$0.get_candidate_instance_id()", "$0.get_committed_instance_id()"},
      {"$T(0)", "$T(0)"},
      {"$0.get_candidate_geometry_id()", "$0.get_committed_geometry_id()"},
      {"$0.get_candidate_primitive_id()", "$0.get_committed_primitive_id()"},
      {"$0.get_candidate_triangle_barycentric_coord()",
       "$0.get_committed_triangle_barycentric_coord()"},
      {"$0.is_candidate_triangle_front_facing()", "$0.is_committed_triangle_front_facing()"},
      {"$0.get_candidate_object_to_world_transform()",
       "$0.get_committed_object_to_world_transform()"},
      {"$0.get_candidate_world_to_object_transform()",
       "$0.get_committed_world_to_object_transform()"}};
  const auto number = [&](size_t i) { return ValueOf(call.arguments[i])->lanes[0].bits; };
  Spell(kFields[number(2)][number(1)], call.arguments, call.type);
}

}  // namespace umber::writer::msl
