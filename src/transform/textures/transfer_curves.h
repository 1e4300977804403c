// SPDX-License-Identifier: Apache-2.0
//
// The curves between the signal of an external texture and linear light. docs/targets.md gives
// their formulas, and the layout of their terms.
#ifndef UMBER_SRC_TRANSFORM_TEXTURES_TRANSFER_CURVES_H_
#define UMBER_SRC_TRANSFORM_TEXTURES_TRANSFER_CURVES_H_

#include "src/transform/builder.h"

namespace umber::transform {

// Each takes a vec3f and a curve, which is a mat2x4f.
const Expression* DecodeToLight(Builder& b, Pair signal_and_curve);
const Expression* EncodeLight(Builder& b, Pair light_and_curve);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_TEXTURES_TRANSFER_CURVES_H_
