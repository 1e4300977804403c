// SPDX-License-Identifier: Apache-2.0
//
// Subgroup matrices, as the cooperative matrices of SPV_KHR_cooperative_matrix.

#include "src/builtin/matrix_access.h"
#include "src/writer/spirv/instructions.h"
#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {

// A shader's scalar as a component. Lowering has clamped it to the range of an 8-bit one.
Id ModuleWriter::Component(const ast::Type* matrix, const ast::Expression* scalar) {
  const Id value = Value(scalar);
  if (matrix->element->IsScalar()) return value;
  return out_.Compute(scalar->type->IsSigned() ? spv::OpSConvert : spv::OpUConvert,
                      {Type(matrix->element), value});
}

Id ModuleWriter::FillMatrix(const ast::Type* type, const ast::Expression* scalar) {
  return out_.Compute(spv::OpCompositeConstruct, {Type(type), Component(type, scalar)});
}

Id ModuleWriter::AccessMatrix(const ast::Call& call) {
  const auto access = builtin::MatrixAccess::OfLowered(call);
  const ast::Expression* array = call.arguments[0];
  const ast::Type* unit = access.array->element;
  Id pointer = out_.Compute(spv::OpAccessChain, {definitions_.Pointer(unit, array->space),
                                                 Place(array), Value(access.offset)});
  Id stride = Value(access.stride);
  // The stride counts what is pointed to, with no regard to the padding of a vec3.
  if (unit->rows == 3) {
    pointer = out_.Compute(spv::OpAccessChain,
                           {definitions_.Pointer(unit->element, array->space), pointer, U32(0)});
    stride = out_.Compute(spv::OpIMul, {Type(ast::kU32Type), stride, U32(4)});
  }
  for (const ast::Expression* part = array; part != nullptr; part = transform::ParentOf(part))
    MarkNonUniform(part, pointer);
  const Id layout = U32(access.is_column_major ? 1 : 0);
  const Word memory =
      NeedsNonPrivate(array) ? spv::MemoryAccessNonPrivatePointerMask : spv::MemoryAccessMaskNone;
  if (call.op == ast::Op::kSubgroupMatrixLoad) {
    return out_.Compute(kOpCooperativeMatrixLoad,
                        {Type(call.type), pointer, layout, stride, memory});
  }
  out_.code.Emit(kOpCooperativeMatrixStore,
                 {pointer, Value(call.arguments.back()), layout, stride, memory});
  return 0;
}

Id ModuleWriter::SubgroupMatrix(const ast::Call& call) {
  using ast::Op;
  if (call.op == Op::kSubgroupMatrixLoad || call.op == Op::kSubgroupMatrixStore)
    return AccessMatrix(call);
  const ast::Expressions arguments = call.arguments;
  const Id type = Type(call.type);
  const Id first = Value(arguments[0]);
  if (call.op == Op::kSubgroupMatrixScalarMultiply) {
    return out_.Compute(spv::OpMatrixTimesScalar,
                        {type, first, Component(call.type, arguments[1])});
  }
  if (arguments[1]->type->IsScalar()) {
    return out_.Compute(InstructionFor(call.op, arguments[1]->type).op(),
                        {type, first, FillMatrix(call.type, arguments[1])});
  }
  // A bit each says whether the left, the right, the addend and the result are signed.
  const Word signs = (ShaderScalarOf(*arguments[0]->type)->IsSigned() ? 0x3U : 0U) |
                     (ShaderScalarOf(*call.type)->IsSigned() ? 0xCU : 0U);
  return out_.Compute(
      kOpCooperativeMatrixMulAdd,
      {type, first, Value(arguments[1]),
       arguments.size() == 3 ? Value(arguments[2]) : definitions_.Null(type), signs});
}

}  // namespace umber::writer::spirv
