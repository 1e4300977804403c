// SPDX-License-Identifier: Apache-2.0
//
// What several writers ask about types and variables.
#ifndef UMBER_SRC_WRITER_TRAITS_H_
#define UMBER_SRC_WRITER_TRAITS_H_

#include <cstddef>
#include <cstdint>

#include "src/ast/declaration.h"
#include "src/ast/types/type.h"
#include "src/transform/traits.h"
#include "umber/language.h"
#include "umber/options.h"

namespace umber::writer {

using ast::BindingKey;
using transform::CountParts;
using transform::IsBufferSpace;

constexpr bool IsDepthTexture(const ast::Type& texture) {
  return texture.texture == ast::TextureKind::kDepth ||
         texture.texture == ast::TextureKind::kDepthMultisampled;
}

constexpr bool IsMultisampledTexture(const ast::Type& texture) {
  return texture.texture == ast::TextureKind::kMultisampled ||
         texture.texture == ast::TextureKind::kDepthMultisampled;
}

inline bool IsIo(const ast::Variable& variable) {
  return variable.space == ast::AddressSpace::kInput ||
         variable.space == ast::AddressSpace::kOutput;
}

// Whether this input or output of `stage` passes from the vertex to the fragment stage.
inline bool IsVarying(const ast::Variable& variable, Stage stage) {
  return stage == (variable.space == ast::AddressSpace::kInput ? Stage::kFragment : Stage::kVertex);
}

}  // namespace umber::writer

#endif  // UMBER_SRC_WRITER_TRAITS_H_
