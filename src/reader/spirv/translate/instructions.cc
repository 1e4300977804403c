// SPDX-License-Identifier: Apache-2.0
//
// Sends each instruction of a block to the code that translates it.
#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {
namespace {

std::string_view FeatureOf(uint32_t op) {
  const auto is_in = [op](uint32_t first, uint32_t last) { return op >= first && op <= last; };
  if (op == spv::OpImageQueryLod) return "queries of the level of detail";
  if (is_in(spv::OpImageSparseSampleImplicitLod, spv::OpImageSparseTexelsResident) ||
      op == spv::OpImageSparseRead) {
    return "sparse residency";
  }
  if (op == spv::OpPtrAccessChain || is_in(spv::OpPtrEqual, spv::OpPtrDiff))
    return "variable pointers";
  if (op == spv::OpConvertUToPtr || op == spv::OpConvertPtrToU) return "buffer device addresses";
  if (is_in(spv::OpRayQueryGetRayTMinKHR, spv::OpRayQueryGetWorldRayOriginKHR))
    return "this part of a ray query";
  if (is_in(spv::OpBeginInvocationInterlockEXT, spv::OpEndInvocationInterlockEXT))
    return "fragment interlock";
  if (op == spv::OpAtomicFAddEXT || is_in(spv::OpAtomicFMinEXT, spv::OpAtomicFMaxEXT))
    return "float atomics";
  if (op == spv::OpReadClockKHR) return "clocks";
  if (op == spv::OpIsHelperInvocationEXT) return "tests for helper invocations";
  if (op == kOpCooperativeMatrixLength) return "the components of a cooperative matrix";
  return "this instruction";
}

bool ComputesMatrix(Instruction in, const Module& module) {
  const uint32_t op = in.op();
  const bool computes = op == spv::OpCompositeConstruct || op == spv::OpCompositeInsert ||
                        (op >= spv::OpConvertFToU && op <= spv::OpMatrixTimesScalar) ||
                        op == kOpCooperativeMatrixMulAdd || op == kOpCompositeConstructReplicate;
  const Instruction type = module.Known(in[1]).definition;
  return computes && type && type.op() == kOpTypeCooperativeMatrix;
}

}  // namespace

void Translator::TranslateInstruction(Instruction in) {
  const uint32_t op = in.op();
  if (module_.has_matrices && ComputesMatrix(in, module_)) return MatrixArithmetic(in);
  switch (op) {
    case spv::OpNop:
    case spv::OpLine:
    case spv::OpNoLine:
    case spv::OpAssumeTrueKHR:
    case kOpExtInstWithForwardRefs: return;
    case spv::OpPhi: PhiOf(in); return;
    case spv::OpUndef: return BindResult(in, {.type = types_[in[1]], .node = Zero(types_[in[1]])});
    case spv::OpCopyObject:
    case spv::OpExpectKHR:
      if (ValueOf(in[3]).pointer != nullptr) return BindResult(in, ValueOf(in[3]));
      CheckType(Data(in[3]).type, types_[in[1]]);
      return SetResult(in, Data(in[3]).node);
    case spv::OpCopyLogical:
      return SetResult(in, CopyLogically(Data(in[3]).node, Data(in[3]).type, types_[in[1]]));
    case spv::OpExtInst: return ExtendedInstruction(in);
    case spv::OpFunctionCall: return TranslateCall(in);

    case spv::OpVariable: return DeclareFunctionVariable(in);
    case spv::OpLoad: return TranslateLoad(in);
    case spv::OpStore:
    case spv::OpCopyMemory: return TranslateStore(in);
    case spv::OpAccessChain:
    case spv::OpInBoundsAccessChain: return AccessChain(in);
    case spv::OpArrayLength: return ArrayLength(in);

    case spv::OpCompositeConstruct: return ConstructComposite(in);
    case kOpCompositeConstructReplicate:
      return SetResult(in, Assemble(types_[in[1]], [&](Node*) { return Data(in[3]).node; }, true));
    case spv::OpCompositeExtract: return Extract(in);
    case spv::OpCompositeInsert: {
      const Value& whole = Data(in[4]);
      CheckType(whole.type, types_[in[1]]);
      if (in.size() == 5) CheckType(Data(in[3]).type, whole.type);
      return SetResult(
          in, Replaced(whole.node, whole.type, {in.words() + 5, in.size() - 5}, Data(in[3]).node));
    }
    case spv::OpVectorShuffle: return Shuffle(in);
    case spv::OpVectorExtractDynamic: {
      const Value& vector = Numeric(in[3]);
      if (!vector.type->IsVector()) module_.Invalid("an operand must be a vector");
      return SetResult(in, PartOf(vector.node, vector.type, IndexOf(Data(in[4]), vector.type)));
    }
    case spv::OpVectorInsertDynamic: return InsertDynamically(in);
    case spv::OpSelect: return Select(in);

    case spv::OpSampledImage:
      return BindResult(in, {.pointer = &PointerOf(in[3]), .sampler = &PointerOf(in[4])});
    case spv::OpImage: return BindResult(in, {.pointer = &PointerOf(in[3])});

    case spv::OpImageTexelPointer: return TexelPointer(in);
    case kOpCooperativeMatrixLoad:
    case kOpCooperativeMatrixStore: return AccessMatrix(in);

    case spv::OpControlBarrier: return ControlBarrier(in);
    case spv::OpMemoryBarrier: return MemoryBarrier(in);
    case spv::OpDemoteToHelperInvocation:
      instance_->effects |= Node::kWrites;
      Add(Step::kDiscard);
      return;
    default: break;
  }
  if (TranslateArithmetic(in)) return;
  if (op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageQuerySamples &&
      op != spv::OpImageQueryLod) {
    return TranslateImageInstruction(in);
  }
  if (op >= spv::OpAtomicLoad && op <= spv::OpAtomicXor) return Atomic(in);
  if (op >= spv::OpGroupNonUniformElect && op <= spv::OpGroupNonUniformQuadSwap)
    return Subgroup(in);
  if (op >= spv::OpDPdx && op <= spv::OpFwidthCoarse) {
    constexpr Op kDerivatives[] = {Op::kDpdx,       Op::kDpdy,       Op::kFwidth,
                                   Op::kDpdxFine,   Op::kDpdyFine,   Op::kFwidthFine,
                                   Op::kDpdxCoarse, Op::kDpdyCoarse, Op::kFwidthCoarse};
    draft_.takes_derivatives = true;
    instance_->effects |= Node::kCollective;
    return SetResult(
        in, Builtin(kDerivatives[op - spv::OpDPdx], {As(in[3], TypeKind::kF32)}, Node::kCollective),
        TypeKind::kF32);
  }
  if (!RayQuery(in)) module_.Refuse(FeatureOf(op));
}

bool Translator::TranslateArithmetic(Instruction in) {
  constexpr TypeKind kSigned = TypeKind::kI32;
  constexpr TypeKind kUnsigned = TypeKind::kU32;
  const auto operand = [&](uint32_t index) { return Numeric(in[index]).node; };
  const auto floats = [&](Op op) { FloatOperation(in, op); };
  const auto own = [&] { return ResultShape(in)->scalar; };
  switch (in.op()) {
    case spv::OpFNegate: SetResult(in, Unary(Op::kNegate, operand(3))); break;
    case spv::OpSNegate: {
      const TypeKind scalar = AsWideAs(ResultShape(in), kSigned);
      SetResult(in, Unary(Op::kNegate, As(in[3], scalar)), scalar);
      break;
    }
    case spv::OpNot: SetResult(in, Unary(Op::kComplement, As(in[3], own())), own()); break;
    case spv::OpLogicalNot: SetResult(in, Not(operand(3))); break;

    case spv::OpFAdd: floats(Op::kAdd); break;
    case spv::OpFSub: floats(Op::kSubtract); break;
    case spv::OpFMul:
    case spv::OpVectorTimesScalar:
    case spv::OpMatrixTimesScalar: floats(Op::kMultiply); break;
    case spv::OpFDiv: floats(Op::kDivide); break;
    case spv::OpFRem: floats(Op::kRemainder); break;
    case spv::OpFMod:
      SetResult(in,
                CallHelper(HelperKind::kFloatModulo, ResultShape(in), {operand(3), operand(4)}));
      break;
    case spv::OpVectorTimesMatrix:
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix: Multiply(in); break;
    case spv::OpOuterProduct: OuterProduct(in); break;
    case spv::OpTranspose: SetResult(in, Builtin(Op::kTranspose, {operand(3)})); break;
    case spv::OpDot: CallBuiltin(in, Op::kDot, 3); break;
    case kOpFma: CallBuiltin(in, Op::kFma, 3); break;
    case spv::OpQuantizeToF16: CallBuiltin(in, Op::kQuantizeToF16, 3); break;
    case spv::OpIsNan:
    case spv::OpIsInf: Classify(in); break;

    case spv::OpIAdd: IntegerOperation(in, Op::kAdd); break;
    case spv::OpISub: IntegerOperation(in, Op::kSubtract); break;
    case spv::OpIMul: IntegerOperation(in, Op::kMultiply); break;
    case spv::OpBitwiseAnd: IntegerOperation(in, Op::kAnd); break;
    case spv::OpBitwiseOr: IntegerOperation(in, Op::kOr); break;
    case spv::OpBitwiseXor: IntegerOperation(in, Op::kXor); break;
    case spv::OpUDiv: Divide(in, Op::kDivide, kUnsigned); break;
    case spv::OpSDiv: Divide(in, Op::kDivide, kSigned); break;
    case spv::OpUMod: Divide(in, Op::kRemainder, kUnsigned); break;
    case spv::OpSRem:
    case spv::OpSMod: Divide(in, Op::kRemainder, kSigned); break;
    case spv::OpShiftLeftLogical: Shift(in, Op::kShiftLeft, {}); break;
    case spv::OpShiftRightLogical: Shift(in, Op::kShiftRight, kUnsigned); break;
    case spv::OpShiftRightArithmetic: Shift(in, Op::kShiftRight, kSigned); break;
    case spv::OpBitFieldInsert:
    case spv::OpBitFieldSExtract:
    case spv::OpBitFieldUExtract: BitField(in); break;
    case spv::OpBitReverse:
      RefuseNarrow(types_[in[1]]);
      CallBuiltin(in, Op::kReverseBits, 3, own());
      break;
    case spv::OpBitCount:
      CallBuiltin(in, Op::kCountOneBits, 3, Numeric(in[3]).type->has_narrow ? kUnsigned : own());
      break;
    case spv::OpIAddCarry:
    case spv::OpISubBorrow:
    case spv::OpUMulExtended:
    case spv::OpSMulExtended: ExtendedArithmetic(in); break;
    case spv::OpSDot:
    case spv::OpUDot:
    case spv::OpSUDot:
    case spv::OpSDotAccSat:
    case spv::OpUDotAccSat:
    case spv::OpSUDotAccSat: IntegerDot(in); break;

    case spv::OpConvertFToU: ConvertNumber(in, {}, kUnsigned); break;
    case spv::OpConvertFToS: ConvertNumber(in, {}, kSigned); break;
    case spv::OpConvertSToF: ConvertNumber(in, kSigned, {}); break;
    case spv::OpConvertUToF: ConvertNumber(in, kUnsigned, {}); break;
    case spv::OpUConvert: ConvertNumber(in, kUnsigned, kUnsigned); break;
    case spv::OpSConvert: ConvertNumber(in, kSigned, kSigned); break;
    case spv::OpFConvert: ConvertNumber(in, {}, {}); break;
    case spv::OpBitcast: Bitcast(in); break;

    case spv::OpAny: SetResult(in, Builtin(Op::kAny, {operand(3)})); break;
    case spv::OpAll: SetResult(in, Builtin(Op::kAll, {operand(3)})); break;
    case spv::OpLogicalAnd: Logical(in, Op::kLogicalAnd, Op::kAnd); break;
    case spv::OpLogicalOr: Logical(in, Op::kLogicalOr, Op::kOr); break;
    case spv::OpLogicalEqual:
    case spv::OpIEqual: Compare(in, Op::kEqual, {}); break;
    case spv::OpLogicalNotEqual:
    case spv::OpINotEqual: Compare(in, Op::kNotEqual, {}); break;
    case spv::OpULessThan: Compare(in, Op::kLess, kUnsigned); break;
    case spv::OpSLessThan: Compare(in, Op::kLess, kSigned); break;
    case spv::OpULessThanEqual: Compare(in, Op::kLessEqual, kUnsigned); break;
    case spv::OpSLessThanEqual: Compare(in, Op::kLessEqual, kSigned); break;
    case spv::OpUGreaterThan: Compare(in, Op::kGreater, kUnsigned); break;
    case spv::OpSGreaterThan: Compare(in, Op::kGreater, kSigned); break;
    case spv::OpUGreaterThanEqual: Compare(in, Op::kGreaterEqual, kUnsigned); break;
    case spv::OpSGreaterThanEqual: Compare(in, Op::kGreaterEqual, kSigned); break;
    case spv::OpFOrdEqual: CompareFloats(in, Op::kEqual, true); break;
    case spv::OpFOrdNotEqual: CompareFloats(in, Op::kNotEqual, true); break;
    case spv::OpFOrdLessThan: CompareFloats(in, Op::kLess, true); break;
    case spv::OpFOrdLessThanEqual: CompareFloats(in, Op::kLessEqual, true); break;
    case spv::OpFOrdGreaterThan: CompareFloats(in, Op::kGreater, true); break;
    case spv::OpFOrdGreaterThanEqual: CompareFloats(in, Op::kGreaterEqual, true); break;
    case spv::OpFUnordEqual: CompareFloats(in, Op::kNotEqual, false); break;
    case spv::OpFUnordNotEqual: CompareFloats(in, Op::kEqual, false); break;
    case spv::OpFUnordLessThan: CompareFloats(in, Op::kGreaterEqual, false); break;
    case spv::OpFUnordLessThanEqual: CompareFloats(in, Op::kGreater, false); break;
    case spv::OpFUnordGreaterThan: CompareFloats(in, Op::kLessEqual, false); break;
    case spv::OpFUnordGreaterThanEqual: CompareFloats(in, Op::kLess, false); break;
    default: return false;
  }
  return true;
}

}  // namespace umber::reader::spirv
