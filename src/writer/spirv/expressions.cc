// SPDX-License-Identifier: Apache-2.0
//
// Places, operators, constructors and conversions.
#include "spirv/unified1/GLSL.std.450.h"
#include "src/base/inlining.h"
#include "src/transform/traits.h"
#include "src/writer/spirv/instructions.h"
#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {
namespace {

using ast::ExpressionKind;
using ast::Op;
using ast::TypeKind;

constexpr size_t kMaxChainIndices = 255;

// Whether it is safe, and cheaper than a branch, to evaluate this when its value is not needed.
bool IsTrivial(const ast::Expression* expression, int depth = 3) {
  if (depth-- == 0) return false;
  switch (expression->kind) {
    case ExpressionKind::kConstant:
    case ExpressionKind::kIdentifier:
      return !expression->IsPlace() || transform::IsInvocationSpace(expression->space);
    case ExpressionKind::kUnary: return IsTrivial(expression->As<ast::Unary>().operand, depth + 1);
    case ExpressionKind::kMember: return IsTrivial(expression->As<ast::Member>().object, depth + 1);
    case ExpressionKind::kBinary: {
      const auto& binary = expression->As<ast::Binary>();
      return binary.op != Op::kDivide && binary.op != Op::kRemainder &&
             IsTrivial(binary.left, depth) && IsTrivial(binary.right, depth);
    }
    default: return false;
  }
}

Word StepOf(const ast::Member& member) {
  return member.op == Op::kSwizzle ? member.swizzle[0] : member.index;
}

spv::Op ConversionOf(const ast::Type* from, const ast::Type* to) {
  if (from->IsFloat()) {
    if (to->IsFloat()) return spv::OpFConvert;
    return to->IsSigned() ? spv::OpConvertFToS : spv::OpConvertFToU;
  }
  if (to->IsFloat()) return from->IsSigned() ? spv::OpConvertSToF : spv::OpConvertUToF;
  if (from->Has(ast::kHas64Bits) == to->Has(ast::kHas64Bits)) return spv::OpBitcast;
  return from->IsSigned() ? spv::OpSConvert : spv::OpUConvert;
}

}  // namespace

Id ModuleWriter::Name(const ast::Identifier& name) {
  return name.type->IsHandle() ? LoadHandle(name) : variables_[name.declaration->id].id;
}

UMBER_NOINLINE Id ModuleWriter::LoadHandle(const ast::Identifier& name) {
  return out_.Compute(spv::OpLoad, {Type(name.type), variables_[name.declaration->id].id});
}

UMBER_FLATTEN Id ModuleWriter::Unary(const ast::Unary& unary) {
  if (unary.op == Op::kLoad) return Load(unary.operand);
  return out_.Compute(InstructionFor(unary.op, unary.operand->type).op(),
                      {Type(unary.type), Value(unary.operand)});
}

Id ModuleWriter::ComputeFromStack(spv::Op op, Id type, size_t mark) {
  const List<Word> operands = {stack_.begin() + mark, stack_.end()};
  stack_.Truncate(mark);
  return out_.Compute(op, type, operands);
}

Id ModuleWriter::Place(const ast::Expression* place) {
  if (const auto* name = place->If<ast::Identifier>()) {
    const VariableSlot variable = variables_[name->declaration->id];
    if (!variable.wrapped) return variable.id;
  }
  return AccessChain(place);
}

UMBER_NOINLINE Id ModuleWriter::AccessChain(const ast::Expression* place) {
  if (has_binding_arrays_) [[unlikely]] {
    if (const Id pointer = ElementPlace(place)) return pointer;
  }
  // Most are one member or component of a variable.
  if (const auto* member = place->If<ast::Member>();
      member != nullptr && member->object->kind == ExpressionKind::kIdentifier) {
    const VariableSlot root = variables_[member->object->As<ast::Identifier>().declaration->id];
    if (!root.wrapped) {
      const Id step = U32(StepOf(*member));
      return out_.Compute(spv::OpAccessChain,
                          {definitions_.Pointer(place->type, place->space), root.id, step});
    }
  }
  const size_t mark = stack_.size();
  PushSteps(place);
  // The step into a wrapper is one more than the deepest type leaves room for.
  if (stack_.size() - mark > 1 + kMaxChainIndices) [[unlikely]] {
    const Id last = stack_.Pop();
    const Id parent = definitions_.Pointer(transform::ParentOf(place)->type, place->space);
    stack_.Push(ComputeFromStack(spv::OpAccessChain, parent, mark));
    stack_.Push(last);
  }
  return ComputeFromStack(spv::OpAccessChain, definitions_.Pointer(place->type, place->space),
                          mark);
}

// The root, then each index.
void ModuleWriter::PushSteps(const ast::Expression* place) {
  if (const auto* index = place->If<ast::Index>()) {
    PushSteps(index->object);
    stack_.Push(Value(index->index));
  } else if (const auto* member = place->If<ast::Member>()) {
    PushSteps(member->object);
    stack_.Push(U32(StepOf(*member)));
  } else {
    const VariableSlot variable = variables_[place->As<ast::Identifier>().declaration->id];
    stack_.Push(variable.id);
    if (variable.wrapped) stack_.Push(U32(0));
  }
}

// Under Vulkan's memory model, barriers order only the accesses that ask for it.
bool ModuleWriter::NeedsNonPrivate(const ast::Expression* place) const {
  return vulkan_memory_model_ &&
         (place->space == ast::AddressSpace::kWorkgroup ||
          (place->space == ast::AddressSpace::kStorage && ast::CanWrite(place->access)));
}

// Under per-sample shading, devices differ on where they interpolate an input that is just loaded.
UMBER_NOINLINE Id ModuleWriter::LoadAtPixelCenter(const ast::Expression* input) {
  out_.Require(spv::CapabilityInterpolationFunction);
  const Id no_offset = definitions_.Splat(ast::Shaped(TypeKind::kF32, 2), {});
  return out_.Compute(spv::OpExtInst, {Type(input->type), out_.GlslInstructions(),
                                       GLSLstd450InterpolateAtOffset, Place(input), no_offset});
}

// A uniform buffer never changes, and a driver's time grows with each load that it must merge.
UMBER_NOINLINE Id ModuleWriter::LoadUniformMember(const ast::Member& member) {
  constexpr size_t kMostRemembered = 16;
  const uint32_t variable = member.object->As<ast::Identifier>().declaration->id;
  const uint32_t index = StepOf(member);
  for (const LoadedMember& each : loaded_) {
    if (each.index == index && each.variable == variable) return each.value;
  }
  const Id pointer = AccessChain(&member);
  const Id value = out_.Compute(spv::OpLoad, {Type(member.type), pointer});
  if (loaded_.size() < kMostRemembered) loaded_.Push({variable, index, value});
  return value;
}

Id ModuleWriter::Load(const ast::Expression* place) {
  if (place->space == ast::AddressSpace::kUniform) {
    const auto* member = place->If<ast::Member>();
    if (member != nullptr && member->object->kind == ExpressionKind::kIdentifier)
      return LoadUniformMember(*member);
  }
  if (place->space == ast::AddressSpace::kInput && options_.pixel_center_location &&
      lowered_.stage == Stage::kFragment &&
      transform::RootOf(place).io->location == options_.pixel_center_location) {
    return LoadAtPixelCenter(place);
  }
  const Id pointer = Place(place);
  const Id type = Type(place->type);
  if (!NeedsNonPrivate(place)) return out_.Compute(spv::OpLoad, {type, pointer});
  return out_.Compute(spv::OpLoad, {type, pointer, spv::MemoryAccessNonPrivatePointerMask});
}

UMBER_FLATTEN void ModuleWriter::Store(const ast::Expression* place, const ast::Expression* value) {
  const Id pointer = Place(place);
  const Id object = Value(value);
  if (!NeedsNonPrivate(place)) return out_.code.Emit(spv::OpStore, {pointer, object});
  out_.code.Emit(spv::OpStore, {pointer, object, spv::MemoryAccessNonPrivatePointerMask});
}

Id ModuleWriter::Widen(const ast::Expression* value, uint32_t rows) {
  if (value->type->rows == rows) return Value(value);
  const ast::Type* vector = ast::Shaped(value->type->scalar, rows);
  if (const ast::Value* constant = ast::ValueOf(value)) {
    return definitions_.Splat(vector, constant->lanes[0]);
  }
  const Id scalar = Value(value);
  const size_t mark = stack_.size();
  for (uint32_t i = 0; i < rows; ++i) stack_.Push(scalar);
  return ComputeFromStack(spv::OpCompositeConstruct, Type(vector), mark);
}

UMBER_FLATTEN Id ModuleWriter::Binary(const ast::Binary& binary) {
  const ast::Type* operands = binary.left->type;
  if (operands != binary.right->type || operands->Is(TypeKind::kMatrix) || operands->IsBool()) {
    return MixedBinary(binary);
  }
  return out_.Compute(InstructionFor(binary.op, operands).op(),
                      {Type(binary.type), Value(binary.left), Value(binary.right)});
}

// One that may take more than a lane-by-lane instruction on its operands as they are.
UMBER_NOINLINE Id ModuleWriter::MixedBinary(const ast::Binary& binary) {
  const ast::Type* left = binary.left->type;
  const spv::Op op = InstructionFor(binary.op, left).op();
  if ((binary.op == Op::kLogicalAnd || binary.op == Op::kLogicalOr) && !IsTrivial(binary.right)) {
    return ShortCircuit(binary);
  }
  const bool is_matrix = left->Is(TypeKind::kMatrix);
  if (op == spv::OpFMul && (is_matrix || left != binary.right->type)) return Multiply(binary);
  if (is_matrix) return ByColumn(op, binary.type, binary.left, binary.right);
  const uint32_t rows = binary.type->rows;
  return out_.Compute(op, {Type(binary.type), Widen(binary.left, rows), Widen(binary.right, rows)});
}

Id ModuleWriter::ShortCircuit(const ast::Binary& binary) {
  const Id left = Value(binary.left);
  LeaveLoopHeader();
  const Id left_block = block_;
  const Id more = out_.NewId();
  Target merge = {out_.NewId()};
  const bool is_and = binary.op == Op::kLogicalAnd;
  out_.code.Emit(spv::OpSelectionMerge, {merge.label, spv::SelectionControlMaskNone});
  out_.code.Emit(spv::OpBranchConditional,
                 {left, is_and ? more : merge.label, is_and ? merge.label : more});
  Begin(more);
  const size_t mark = loaded_.size();
  const Id right = Value(binary.right);
  loaded_.Truncate(mark);
  const Id right_block = block_;
  Branch(merge);
  Begin(merge.label);
  return out_.Compute(spv::OpPhi, {Type(binary.type), left, left_block, right, right_block});
}

// Of floats that are not simply multiplied lane by lane.
Id ModuleWriter::Multiply(const ast::Binary& binary) {
  const TypeKind left_kind = binary.left->type->kind;
  const TypeKind right_kind = binary.right->type->kind;
  const Id left = Value(binary.left);
  const Id right = Value(binary.right);
  const Id type = Type(binary.type);
  const spv::Op scale =
      binary.type->Is(TypeKind::kMatrix) ? spv::OpMatrixTimesScalar : spv::OpVectorTimesScalar;
  if (binary.left->type->IsScalar()) return out_.Compute(scale, {type, right, left});
  if (binary.right->type->IsScalar()) return out_.Compute(scale, {type, left, right});
  spv::Op op = spv::OpMatrixTimesMatrix;
  if (left_kind == TypeKind::kVector) op = spv::OpVectorTimesMatrix;
  if (right_kind == TypeKind::kVector) op = spv::OpMatrixTimesVector;
  return out_.Compute(op, {type, left, right});
}

// Applies an instruction that takes no matrices to each column. `right` may be null.
Id ModuleWriter::ByColumn(spv::Op op, const ast::Type* result, const ast::Expression* left,
                          const ast::Expression* right) {
  const Id matrices[] = {Value(left), right != nullptr ? Value(right) : 0};
  const Id column = Type(left->type->element);
  const size_t mark = stack_.size();
  for (Word i = 0; i < result->columns; ++i) {
    const size_t operands = stack_.size();
    for (const Id matrix : matrices) {
      if (matrix != 0) stack_.Push(out_.Compute(spv::OpCompositeExtract, {column, matrix, i}));
    }
    stack_.Push(ComputeFromStack(op, Type(result->element), operands));
  }
  return ComputeFromStack(spv::OpCompositeConstruct, Type(result), mark);
}

Id ModuleWriter::Index(const ast::Index& index) {
  if (index.type->IsHandle()) return HandleElement(&index);
  const Id object = Value(index.object);
  const Id type = Type(index.type);
  if (const ast::Value* constant = ast::ValueOf(index.index)) {
    return out_.Compute(spv::OpCompositeExtract,
                        {type, object, static_cast<Word>(constant->lanes[0].bits)});
  }
  return out_.Compute(spv::OpVectorExtractDynamic, {type, object, Value(index.index)});
}

UMBER_FLATTEN Id ModuleWriter::Member(const ast::Member& member) {
  const Id object = Value(member.object);
  const Id type = Type(member.type);
  const ast::Swizzle swizzle = member.swizzle;
  if (member.op != Op::kSwizzle || swizzle.count == 1) {
    return out_.Compute(spv::OpCompositeExtract, {type, object, StepOf(member)});
  }
  Word* out = out_.code.Start(spv::OpVectorShuffle, 4 + size_t{swizzle.count});
  out[0] = type;
  out[2] = out[3] = object;
  for (uint32_t i = 0; i < swizzle.count; ++i) out[4 + i] = swizzle[i];
  return out[1] = out_.NewId();
}

Id ModuleWriter::Call(const ast::Call& call) {
  switch (call.op) {
    case Op::kCall: return FunctionCall(call);
    case Op::kConstruct: return Construct(call);
    case Op::kConvert: return Convert(call.arguments[0], call.type);
    case Op::kBitcast: return Bitcast(call);
    default: return Builtin(call);
  }
}

UMBER_NOINLINE Id ModuleWriter::Bitcast(const ast::Call& call) {
  return out_.Compute(spv::OpBitcast, {Type(call.type), Value(call.arguments[0])});
}

UMBER_NOINLINE Id ModuleWriter::FunctionCall(const ast::Call& call) {
  const size_t mark = stack_.size();
  stack_.Push(functions_[ast::CalleeOf(call).id]);
  for (const ast::Expression* argument : call.arguments) {
    stack_.Push(argument->IsPlace() ? Place(argument) : Value(argument));
  }
  return ComputeFromStack(spv::OpFunctionCall, Type(call.type), mark);
}

Id ModuleWriter::Construct(const ast::Call& call) {
  const ast::Type* type = call.type;
  if (type->Is(TypeKind::kSubgroupMatrix)) return FillMatrix(type, call.arguments[0]);
  if (type->HasLanes() && call.arguments.size() == 1) return Widen(call.arguments[0], type->rows);
  if (type->Is(TypeKind::kVector)) {
    Id parts[4];
    Id* end = parts;
    for (const ast::Expression* argument : call.arguments) *end++ = Value(argument);
    return out_.Compute(spv::OpCompositeConstruct, Type(type), {parts, end});
  }
  const bool from_scalars = type->Is(TypeKind::kMatrix) && call.arguments[0]->type->IsScalar();
  const size_t mark = stack_.size();
  size_t column = mark;
  for (const ast::Expression* argument : call.arguments) {
    stack_.Push(Value(argument));
    if (from_scalars && stack_.size() == column + type->rows) {
      stack_.Push(ComputeFromStack(spv::OpCompositeConstruct, Type(type->element), column++));
    }
  }
  return ComputeFromStack(spv::OpCompositeConstruct, Type(type), mark);
}

Id ModuleWriter::Convert(const ast::Expression* value, const ast::Type* to) {
  const ast::Type* from = value->type;
  if (from == to) return Value(value);
  if (from->Is(TypeKind::kMatrix)) return ByColumn(spv::OpFConvert, to, value, nullptr);
  const Id operand = Value(value);
  const Id type = Type(to);
  if (to->IsBool()) {
    return out_.Compute(InstructionFor(Op::kNotEqual, from).op(),
                        {type, operand, definitions_.Splat(from, {})});
  }
  if (from->IsBool()) {
    const ast::Lane one = to->IsFloat() ? ast::Lane::Float(1) : ast::Lane::Int(1);
    return out_.Compute(spv::OpSelect,
                        {type, operand, definitions_.Splat(to, one), definitions_.Splat(to, {})});
  }
  const spv::Op op = ConversionOf(from, to);
  if (op != spv::OpUConvert || !to->IsSigned()) return out_.Compute(op, {type, operand});
  // That instruction gives only unsigned integers.
  const Id bits = out_.Compute(op, {Type(WithScalar(to, UnsignedOf(to->scalar))), operand});
  return out_.Compute(spv::OpBitcast, {type, bits});
}

}  // namespace umber::writer::spirv
