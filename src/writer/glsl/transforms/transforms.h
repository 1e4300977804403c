// SPDX-License-Identifier: Apache-2.0
//
// The transforms that only GLSL needs. backend.cc places them in the chain.
#ifndef UMBER_SRC_WRITER_GLSL_TRANSFORMS_TRANSFORMS_H_
#define UMBER_SRC_WRITER_GLSL_TRANSFORMS_TRANSFORMS_H_

#include "src/transform/transform.h"

namespace umber::writer::glsl {

using ast::Expression;
using ast::Op;
using ast::Type;
using ast::TypeKind;
using transform::Context;
using transform::Transform;

void AddTextureCounts(Context& context);
void AddCombinedSamplers(Context& context);
void AddTextureCalls(Context& context);

void AddWebGlBuiltins(Context& context);
void AddBuiltinCalls(Context& context);

// What the caller says of the texture unit that `resource` stands for, or null.
const CombinedSampler* FindCombinedSampler(const Options& options,
                                           const transform::Resource& resource);

}  // namespace umber::writer::glsl

#endif  // UMBER_SRC_WRITER_GLSL_TRANSFORMS_TRANSFORMS_H_
