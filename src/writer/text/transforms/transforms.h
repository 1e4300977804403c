// SPDX-License-Identifier: Apache-2.0
//
// The transforms that the text targets share. Each back end lists them in its own order.
#ifndef UMBER_SRC_WRITER_TEXT_TRANSFORMS_TRANSFORMS_H_
#define UMBER_SRC_WRITER_TEXT_TRANSFORMS_TRANSFORMS_H_

#include <cstdint>

#include "src/transform/order.h"

namespace umber::writer::text {

transform::AddTransform AddSwitchContinues, AddContinuingBlocks;

// How a language writes a constant array or structure.
struct ConstantRules {
  uint64_t largest_inline;   // In bytes. A larger one gets a name.
  bool has_literals = true;  // Else one can be spelled only as an initializer.
  bool has_zero = true;      // Else a zero value has no short form, and lists all its parts.
};

void AddNamedConstantsWith(transform::Context& context, ConstantRules rules);

template <ConstantRules kRules>
void AddNamedConstants(transform::Context& context) {
  AddNamedConstantsWith(context, kRules);
}

// These two keep code within the depth that the next compiler takes. They come after every
// transform that adds to an expression or a loop.
void AddDeepExpressionsWith(transform::Context& context, uint32_t limit);
void AddElseIfChainsWith(transform::Context& context, uint32_t limit);

// `kHeight` is the most nodes on a path down an expression.
template <uint32_t kHeight>
void AddDeepExpressions(transform::Context& context) {
  AddDeepExpressionsWith(context, kHeight);
}

// `kClauses` is the most clauses of one chain.
template <uint32_t kClauses>
void AddElseIfChains(transform::Context& context) {
  AddElseIfChainsWith(context, kClauses);
}

// For HLSL and GLSL.
void AddWideBitcasts(transform::Context& context);

}  // namespace umber::writer::text

#endif  // UMBER_SRC_WRITER_TEXT_TRANSFORMS_TRANSFORMS_H_
