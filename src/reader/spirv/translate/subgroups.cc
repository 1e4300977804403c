// SPDX-License-Identifier: Apache-2.0
//
// The operations on subgroups and quads.
#include <algorithm>

#include "src/reader/spirv/translate/translator.h"

namespace umber::reader::spirv {

// WGSL has these for numbers only, so booleans go through u32.
void Translator::SubgroupCall(Instruction in, Op op, uint32_t operand, Node* second,
                              std::optional<TypeKind> fixed) {
  const ast::Type* shape = Numeric(operand).type->shape;
  const TypeKind scalar = fixed.value_or(shape->IsBool() ? TypeKind::kU32 : shape->scalar);
  Node* arguments[] = {As(operand, scalar), second};
  Node* call = NewNode(Node::kBuiltin, op, {arguments, second != nullptr ? 2U : 1U});
  SetResult(in, WithEffects(call, Node::kCollective), scalar);
}

// Each step combines the values of two halves of a part of the cluster. An inactive invocation has
// no value to give, so this is exact only if all of a cluster are active, as kernels keep them.
void Translator::ClusteredReduction(Instruction in) {
  WarnOnce("a clustered operation takes all invocations of its cluster to be active");
  constexpr Op kOps[] = {Op::kAdd, Op::kAdd, Op::kMultiply, Op::kMultiply, Op::kMin, Op::kMin,
                         Op::kMin, Op::kMax, Op::kMax,      Op::kMax,      Op::kAnd, Op::kOr,
                         Op::kXor, Op::kAnd, Op::kOr,       Op::kXor};
  const uint32_t code = in.op();
  const Op op = kOps[code - spv::OpGroupNonUniformIAdd];
  const ast::Type* shape = Numeric(in[5]).type->shape;
  TypeKind scalar = shape->IsBool() ? TypeKind::kU32 : shape->scalar;
  if (code == spv::OpGroupNonUniformSMin || code == spv::OpGroupNonUniformSMax)
    scalar = TypeKind::kI32;
  if (code == spv::OpGroupNonUniformUMin || code == spv::OpGroupNonUniformUMax)
    scalar = TypeKind::kU32;
  Form* form = forms_.OfValue(WithScalar(shape, scalar));
  Node* value = Let(As(in[5], scalar), form);
  const uint32_t size = std::min(specialization_.Evaluate(in[6]), 128U);
  for (uint32_t step = 1; step < size; step *= 2) {
    Node* other = Builtin(Op::kSubgroupShuffleXor, {value, Unsigned(step)}, Node::kCollective);
    const Node::Kind kind = op == Op::kMin || op == Op::kMax ? Node::kBuiltin : Node::kBinary;
    value = Let(NewNode(kind, op, {value, other}), form);
  }
  SetResult(in, value, scalar);
}

void Translator::SubgroupReduction(Instruction in) {
  const uint32_t operation = in[4];
  if (operation == spv::GroupOperationClusteredReduce) return ClusteredReduction(in);
  if (operation > spv::GroupOperationExclusiveScan) module_.Refuse("partitioned subgroups");
  if (in.op() <= spv::OpGroupNonUniformFMul) {
    constexpr Op kSums[] = {Op::kSubgroupAdd, Op::kSubgroupInclusiveAdd, Op::kSubgroupExclusiveAdd};
    constexpr Op kProducts[] = {Op::kSubgroupMul, Op::kSubgroupInclusiveMul,
                                Op::kSubgroupExclusiveMul};
    return SubgroupCall(in, (in.op() <= spv::OpGroupNonUniformFAdd ? kSums : kProducts)[operation],
                        in[5]);
  }
  if (operation != spv::GroupOperationReduce)
    module_.Refuse("subgroup scans other than sums and products");
  if (in.op() <= spv::OpGroupNonUniformFMax) {
    constexpr std::optional<TypeKind> kScalars[] = {TypeKind::kI32, TypeKind::kU32, std::nullopt};
    const uint32_t index = in.op() - spv::OpGroupNonUniformSMin;
    return SubgroupCall(in, index < 3 ? Op::kSubgroupMin : Op::kSubgroupMax, in[5], nullptr,
                        kScalars[index % 3]);
  }
  constexpr Op kBitwise[] = {Op::kSubgroupAnd, Op::kSubgroupOr, Op::kSubgroupXor};
  SubgroupCall(in, kBitwise[(in.op() - spv::OpGroupNonUniformBitwiseAnd) % 3], in[5]);
}

void Translator::Subgroup(Instruction in) {
  if (specialization_.Evaluate(in[3]) != spv::ScopeSubgroup)
    module_.Refuse("group operations on other than subgroups");
  draft_.extensions.Add(Extension::kSubgroups);
  instance_->effects |= Node::kCollective;
  RefuseWide(types_[in[1]]);
  const auto collective = [&](Op op, Nodes operands) {
    return Builtin(op, operands, Node::kCollective);
  };
  const auto lane = [&] { return Within(As(in[5], TypeKind::kU32), 0, 127); };
  const auto own_lane = [&] {
    return LoadBuiltin(spv::BuiltInSubgroupLocalInvocationId, ast::kU32Type);
  };
  const auto test_bit = [&](Node* index) {
    Node* word = Index(As(in[4], TypeKind::kU32), Binary(Op::kDivide, index, Unsigned(32)));
    Node* bit =
        Builtin(Op::kExtractBits, {word, Binary(Op::kRemainder, index, Unsigned(32)), Unsigned(1)});
    SetResult(in, Binary(Op::kNotEqual, bit, Unsigned(0)));
  };
  switch (in.op()) {
    case spv::OpGroupNonUniformElect: return SetResult(in, collective(Op::kSubgroupElect, {}));
    case spv::OpGroupNonUniformAll:
      return SetResult(in, collective(Op::kSubgroupAll, {Numeric(in[4]).node}));
    case spv::OpGroupNonUniformAny:
      return SetResult(in, collective(Op::kSubgroupAny, {Numeric(in[4]).node}));
    case spv::OpGroupNonUniformAllEqual: {
      const ast::Type* shape = Numeric(in[4]).type->shape;
      Node* value = As(in[4], shape->IsBool() ? TypeKind::kU32 : shape->scalar);
      Node* is_same = Binary(Op::kEqual, value, collective(Op::kSubgroupBroadcastFirst, {value}));
      return SetResult(in, collective(Op::kSubgroupAll, {Builtin(Op::kAll, {is_same})}));
    }
    case spv::OpGroupNonUniformBallot:
      return SetResult(in, collective(Op::kSubgroupBallot, {Numeric(in[4]).node}), TypeKind::kU32);
    case spv::OpGroupNonUniformInverseBallot: return test_bit(own_lane());
    case spv::OpGroupNonUniformBallotBitExtract: return test_bit(Keep(lane(), ast::kU32Type));
    case spv::OpGroupNonUniformBallotBitCount: {
      Node* end = in[4] == spv::GroupOperationReduce
                      ? LoadBuiltin(spv::BuiltInSubgroupSize, ast::kU32Type)
                      : own_lane();
      if (in[4] == spv::GroupOperationInclusiveScan) end = Binary(Op::kAdd, end, Unsigned(1));
      return SetResult(
          in, CallHelper(HelperKind::kBallotCount, ast::kU32Type, {As(in[5], TypeKind::kU32), end}),
          TypeKind::kU32);
    }
    case spv::OpGroupNonUniformBallotFindLSB:
      return SetResult(
          in, CallHelper(HelperKind::kBallotFirst, ast::kU32Type, {As(in[4], TypeKind::kU32)}),
          TypeKind::kU32);
    case spv::OpGroupNonUniformBallotFindMSB: {
      Node* end = LoadBuiltin(spv::BuiltInSubgroupSize, ast::kU32Type);
      return SetResult(
          in, CallHelper(HelperKind::kBallotLast, ast::kU32Type, {As(in[4], TypeKind::kU32), end}),
          TypeKind::kU32);
    }
    case spv::OpGroupNonUniformBroadcastFirst:
      return SubgroupCall(in, Op::kSubgroupBroadcastFirst, in[4]);
    case spv::OpGroupNonUniformBroadcast: {
      Node* id = lane();
      return SubgroupCall(
          in, id->kind == Node::kLiteral ? Op::kSubgroupBroadcast : Op::kSubgroupShuffle, in[4],
          id);
    }
    case spv::OpGroupNonUniformShuffle:
      return SubgroupCall(in, Op::kSubgroupShuffle, in[4], lane());
    case spv::OpGroupNonUniformShuffleXor:
      return SubgroupCall(in, Op::kSubgroupShuffleXor, in[4], lane());
    case spv::OpGroupNonUniformShuffleUp:
      return SubgroupCall(in, Op::kSubgroupShuffleUp, in[4], lane());
    case spv::OpGroupNonUniformShuffleDown:
      return SubgroupCall(in, Op::kSubgroupShuffleDown, in[4], lane());
    case spv::OpGroupNonUniformQuadBroadcast: {
      Node* id = Within(As(in[5], TypeKind::kU32), 0, 3);
      if (id->kind == Node::kLiteral) return SubgroupCall(in, Op::kQuadBroadcast, in[4], id);
      return SubgroupCall(in, Op::kSubgroupShuffle, in[4],
                          Binary(Op::kOr, Binary(Op::kAnd, own_lane(), Unsigned(~3U)), id));
    }
    case spv::OpGroupNonUniformQuadSwap: {
      constexpr Op kSwaps[] = {Op::kQuadSwapX, Op::kQuadSwapY, Op::kQuadSwapDiagonal};
      return SubgroupCall(in, kSwaps[specialization_.Evaluate(in[5]) % 3], in[4]);
    }
    default: return SubgroupReduction(in);
  }
}

}  // namespace umber::reader::spirv
