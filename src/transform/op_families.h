// SPDX-License-Identifier: Apache-2.0
//
// Runs of neighboring rows in the builtin table. This is the one place that leans on its order, and
// a test holds each run to the table.
#ifndef UMBER_SRC_TRANSFORM_OP_FAMILIES_H_
#define UMBER_SRC_TRANSFORM_OP_FAMILIES_H_

#include "src/ast/op.h"

namespace umber::transform {

struct OpFamily {
  ast::Op first;
  ast::Op last;

  constexpr bool Has(ast::Op op) const { return op >= first && op <= last; }
};

inline constexpr OpFamily kOperators = {ast::Op::kNegate, ast::Op::kGreaterEqual};
inline constexpr OpFamily kOrderings = {ast::Op::kLess, ast::Op::kGreaterEqual};
inline constexpr OpFamily kTextureOps = {ast::Op::kTextureDimensions, ast::Op::kTextureAtomicXor};
inline constexpr OpFamily kTextureWrites = {ast::Op::kTextureStore, ast::Op::kTextureAtomicXor};
inline constexpr OpFamily kTextureAtomics = {ast::Op::kTextureAtomicAdd,
                                             ast::Op::kTextureAtomicXor};
inline constexpr OpFamily kSamplingOps = {ast::Op::kTextureSample,
                                          ast::Op::kTextureSampleBaseClampToEdge};
inline constexpr OpFamily kAtomicOps = {ast::Op::kAtomicLoad, ast::Op::kAtomicStoreMax};
inline constexpr OpFamily kAtomicWrites = {ast::Op::kAtomicStore, ast::Op::kAtomicStoreMax};
inline constexpr OpFamily kPackOps = {ast::Op::kPack4x8snorm, ast::Op::kPack2x16float};
inline constexpr OpFamily kUnpackOps = {ast::Op::kUnpack4x8snorm, ast::Op::kUnpack2x16float};
inline constexpr OpFamily kSubgroupOps = {ast::Op::kSubgroupAdd, ast::Op::kQuadSwapY};
inline constexpr OpFamily kMatrixOps = {ast::Op::kSubgroupMatrixLoad,
                                        ast::Op::kSubgroupMatrixScalarMultiply};
inline constexpr OpFamily kRayQueryOps = {ast::Op::kRayQueryInitialize,
                                          ast::Op::kRayQueryGetCommittedIntersection};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_OP_FAMILIES_H_
