// SPDX-License-Identifier: Apache-2.0
//
// Builtin functions, other than those on textures.
#include "src/builtin/builtin.h"
#include "src/writer/spirv/instructions.h"
#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {
namespace {

using ast::Op;

spv::GroupOperation ScanOf(Op op) {
  switch (op) {
    case Op::kSubgroupInclusiveAdd:
    case Op::kSubgroupInclusiveMul: return spv::GroupOperationInclusiveScan;
    case Op::kSubgroupExclusiveAdd:
    case Op::kSubgroupExclusiveMul: return spv::GroupOperationExclusiveScan;
    default: return spv::GroupOperationReduce;
  }
}

Word SwapDirectionOf(Op op) {
  if (op == Op::kQuadSwapX) return 0;
  return op == Op::kQuadSwapY ? 1 : 2;
}

}  // namespace

Id ModuleWriter::Builtin(const ast::Call& call) {
  switch (call.op) {
    case Op::kSelect: return Select(call);
    case Op::kMix: return Mix(call);
    case Op::kQuantizeToF16: return call.type->IsScalar() ? Simple(call) : Quantize(call);
    case Op::kDot4I8Packed:
    case Op::kDot4U8Packed: return PackedDot(call);
    case Op::kArrayLength: return ArrayLength(call.arguments[0]);
    case Op::kRayField: return RayQuery(call);
    case Op::kStorageBarrier:
    case Op::kTextureBarrier:
    case Op::kWorkgroupBarrier: Barrier(call.op); return 0;
    default: break;
  }
  const uint16_t flags = builtin::FlagsOf(call.op);
  if ((flags & builtin::kAtomic) != 0) return Atomic(call);
  if ((flags & builtin::kMatrix) != 0) return SubgroupMatrix(call);
  if ((flags & builtin::kRayQuery) != 0) return RayQuery(call);
  return (flags & builtin::kSubgroup) != 0 ? Subgroup(call) : Simple(call);
}

Id ModuleWriter::Select(const ast::Call& call) {
  const Id if_false = Value(call.arguments[0]);
  const Id if_true = Value(call.arguments[1]);
  return out_.Compute(spv::OpSelect, {Type(call.type), Widen(call.arguments[2], call.type->rows),
                                      if_true, if_false});
}

Id ModuleWriter::Mix(const ast::Call& call) {
  const ast::Expressions arguments = call.arguments;
  return out_.Compute(spv::OpExtInst, {Type(call.type), out_.GlslInstructions(),
                                       InstructionFor(call.op, call.type).code, Value(arguments[0]),
                                       Value(arguments[1]), Widen(arguments[2], call.type->rows)});
}

// One instruction, with the arguments in order.
Id ModuleWriter::Simple(const ast::Call& call) {
  const Instruction instruction = InstructionFor(call.op, call.arguments[0]->type);
  if (instruction.code == 0) job_.arena.InternalError("a builtin that SPIR-V lacks");
  Word operands[6];  // Two for an extended instruction, and at most four arguments.
  Word* end = operands;
  if (instruction.extended) {
    *end++ = out_.GlslInstructions();
    *end++ = instruction.code;
  } else if (builtin::Has(call.op, builtin::kDerivative)) {
    out_.Require(CapabilityFor(instruction.op()));
  }
  for (const ast::Expression* argument : call.arguments) *end++ = Value(argument);
  return out_.Compute(instruction.extended ? spv::OpExtInst : instruction.op(), Type(call.type),
                      {operands, end});
}

// One component at a time, since the vector form crashes some of NVIDIA's drivers.
Id ModuleWriter::Quantize(const ast::Call& call) {
  const Id vector = Value(call.arguments[0]);
  const Id scalar = Type(ast::kF32Type);
  const size_t mark = stack_.size();
  for (Word i = 0; i < call.type->rows; ++i) {
    const Id component = out_.Compute(spv::OpCompositeExtract, {scalar, vector, i});
    stack_.Push(out_.Compute(spv::OpQuantizeToF16, {scalar, component}));
  }
  return ComputeFromStack(spv::OpCompositeConstruct, Type(call.type), mark);
}

Id ModuleWriter::PackedDot(const ast::Call& call) {
  out_.Require(spv::CapabilityDotProduct, "SPV_KHR_integer_dot_product");
  out_.Require(spv::CapabilityDotProductInput4x8BitPacked);
  return out_.Compute(InstructionFor(call.op, call.type).op(),
                      {Type(call.type), Value(call.arguments[0]), Value(call.arguments[1]),
                       spv::PackedVectorFormatPackedVectorFormat4x8Bit});
}

// The array is a member of the variable's Block: its own, or the one that wraps it.
Id ModuleWriter::ArrayLength(const ast::Expression* place) {
  const auto* member = place->If<ast::Member>();
  if (member != nullptr && transform::IsBindingElement(member->object))
    return ElementArrayLength(*member);
  return out_.Compute(spv::OpArrayLength,
                      {Type(ast::kU32Type), variables_[transform::RootOf(place).id].id,
                       member != nullptr ? Word{member->index} : 0});
}

Id ModuleWriter::Atomic(const ast::Call& call) {
  const ast::Expression* place = call.arguments[0];
  const ast::Type* held =
      place->type->Is(ast::TypeKind::kAtomic) ? place->type->element : place->type;
  const spv::Op op = InstructionFor(call.op, held).op();
  const spv::Scope device = vulkan_memory_model_ ? spv::ScopeQueueFamily : spv::ScopeDevice;
  const Id pointer = Place(place);
  const Id scope =
      U32(place->space == ast::AddressSpace::kWorkgroup ? spv::ScopeWorkgroup : device);
  const Id relaxed = U32(spv::MemorySemanticsMaskNone);
  const Id type = Type(place->type);
  if (held->size == 8) {
    out_.Require(spv::CapabilityInt64Atomics);
    const bool is_shared = place->space == ast::AddressSpace::kWorkgroup;
    AddDeviceFeature(job_.output,
                     is_shared ? "shaderSharedInt64Atomics" : "shaderBufferInt64Atomics");
  }
  if (op == spv::OpAtomicLoad) return out_.Compute(op, {type, pointer, scope, relaxed});

  Id value = Value(call.arguments[1]);
  if (op == spv::OpAtomicStore) {
    out_.code.Emit(op, {pointer, scope, relaxed, value});
    return 0;
  }
  if (op == spv::OpAtomicCompareExchange) {
    const Id old =
        out_.Compute(op, {type, pointer, scope, relaxed, relaxed, Value(call.arguments[2]), value});
    const bool by_less = Needs(transform::Workaround::kZeroTestByLess) && value == U32(0);
    const Id exchanged = out_.Compute(by_less ? spv::OpULessThan : spv::OpIEqual,
                                      {Type(ast::kBoolType), old, by_less ? U32(1) : value});
    return out_.Compute(spv::OpCompositeConstruct, {Type(call.type), old, exchanged});
  }
  if (!held->IsScalar()) value = out_.Compute(spv::OpBitcast, {type, value});
  return out_.Compute(op, {type, pointer, scope, relaxed, value});
}

void ModuleWriter::Barrier(Op op) {
  Word semantics = spv::MemorySemanticsAcquireReleaseMask;
  if (op == Op::kStorageBarrier) {
    semantics |= spv::MemorySemanticsUniformMemoryMask;
    has_storage_barrier_ = true;
  } else if (op == Op::kTextureBarrier) {
    semantics |= spv::MemorySemanticsImageMemoryMask;
    has_texture_barrier_ = true;
  } else {
    semantics |= spv::MemorySemanticsWorkgroupMemoryMask;
  }
  if (vulkan_memory_model_) {
    semantics |= spv::MemorySemanticsMakeAvailableMask | spv::MemorySemanticsMakeVisibleMask;
  }
  const Id workgroup = U32(spv::ScopeWorkgroup);
  out_.code.Emit(spv::OpControlBarrier, {workgroup, workgroup, U32(semantics)});
}

Id ModuleWriter::Subgroup(const ast::Call& call) {
  const Instruction instruction = InstructionFor(call.op, call.type);
  const spv::Capability capability = CapabilityFor(instruction.op());
  out_.Require(capability);
  const size_t mark = stack_.size();
  stack_.Push(U32(spv::ScopeSubgroup));
  if (capability == spv::CapabilityGroupNonUniformArithmetic) {
    stack_.Push(ScanOf(call.op));
  }
  if (!call.arguments.empty()) stack_.Push(Value(call.arguments[0]));
  if (instruction.op() == spv::OpGroupNonUniformQuadSwap) {
    stack_.Push(U32(SwapDirectionOf(call.op)));
  } else if (call.arguments.size() > 1) {
    // The invocation's id is unsigned, and a broadcast's must stay a constant.
    const ast::Value* constant = ast::ValueOf(call.arguments[1]);
    stack_.Push(constant != nullptr ? U32(static_cast<Word>(constant->lanes[0].bits))
                                    : Convert(call.arguments[1], ast::kU32Type));
  }
  return ComputeFromStack(instruction.op(), Type(call.type), mark);
}

}  // namespace umber::writer::spirv
