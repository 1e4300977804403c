// SPDX-License-Identifier: Apache-2.0
//
// The instructions of SPV_KHR_ray_query.

#include "src/writer/spirv/instructions.h"
#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {

Id ModuleWriter::RayQuery(const ast::Call& call) {
  // Indexed by `ast::RayField`.
  static constexpr spv::Op kFields[] = {
      spv::OpRayQueryGetIntersectionTypeKHR,
      spv::OpRayQueryGetIntersectionTKHR,
      spv::OpRayQueryGetIntersectionInstanceCustomIndexKHR,
      spv::OpRayQueryGetIntersectionInstanceIdKHR,
      spv::OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
      spv::OpRayQueryGetIntersectionGeometryIndexKHR,
      spv::OpRayQueryGetIntersectionPrimitiveIndexKHR,
      spv::OpRayQueryGetIntersectionBarycentricsKHR,
      spv::OpRayQueryGetIntersectionFrontFaceKHR,
      spv::OpRayQueryGetIntersectionObjectToWorldKHR,
      spv::OpRayQueryGetIntersectionWorldToObjectKHR};
  const Id query = Place(call.arguments[0]);
  if (call.op == ast::Op::kRayField) {
    const auto number = [&](size_t i) {
      return static_cast<Word>(ValueOf(call.arguments[i])->lanes[0].bits);
    };
    return out_.Compute(kFields[number(2)], {Type(call.type), query, U32(number(1))});
  }
  const spv::Op op = InstructionFor(call.op, ast::kU32Type).op();
  if (call.op == ast::Op::kRayQueryProceed) return out_.Compute(op, {Type(call.type), query});
  // A ray's flags may skip triangles or boxes. Any device that has ray queries has this too.
  out_.Require(spv::CapabilityRayTraversalPrimitiveCullingKHR);
  const size_t mark = stack_.size();
  for (const ast::Expression* argument : call.arguments.subspan(1)) stack_.Push(Value(argument));
  out_.code.Emit(op, {query}, stack_.list().subspan(mark));
  stack_.Truncate(mark);
  return 0;
}

}  // namespace umber::writer::spirv
