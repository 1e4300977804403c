// SPDX-License-Identifier: Apache-2.0
//
// The transforms that only GLSL needs. backend.cc places them in the order.
#ifndef UMBER_SRC_WRITER_GLSL_TRANSFORMS_TRANSFORMS_H_
#define UMBER_SRC_WRITER_GLSL_TRANSFORMS_TRANSFORMS_H_

#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::writer::glsl {

using ast::Expression;
using ast::Op;
using ast::Type;
using ast::TypeKind;
using transform::Context;
using transform::Transform;

transform::AddTransform AddLinearInterpolation;
transform::AddTransform AddTextureCounts, AddCombinedSamplers, AddTextureCalls;
transform::AddTransform AddHalfPacking, AddTopExponents, AddNewerBuiltins, AddBuiltinCalls;
transform::AddTransform AddRecedingCounters;
transform::AddTransform AddMatrixAccess, AddFlatUniforms, AddFlatTypes;

// What the caller says of the texture unit that `resource` stands for, or null.
const CombinedSampler* FindCombinedSampler(const Options& options,
                                           const transform::Resource& resource);

}  // namespace umber::writer::glsl

#endif  // UMBER_SRC_WRITER_GLSL_TRANSFORMS_TRANSFORMS_H_
