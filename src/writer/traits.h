// SPDX-License-Identifier: Apache-2.0
//
// What several writers ask about types and variables.
#ifndef UMBER_SRC_WRITER_TRAITS_H_
#define UMBER_SRC_WRITER_TRAITS_H_

#include <cstddef>
#include <cstdint>

#include "src/ast/declaration.h"
#include "src/ast/type.h"
#include "umber/language.h"
#include "umber/options.h"

namespace umber::writer {

// Its components, columns, elements or members.
inline size_t CountParts(const ast::Type& type) {
  return type.Is(ast::TypeKind::kStruct) ? type.AsStruct().members.size() : type.count;
}

constexpr bool IsDepthTexture(const ast::Type& texture) {
  return texture.texture == ast::TextureKind::kDepth ||
         texture.texture == ast::TextureKind::kDepthMultisampled;
}

constexpr bool IsMultisampledTexture(const ast::Type& texture) {
  return texture.texture == ast::TextureKind::kMultisampled ||
         texture.texture == ast::TextureKind::kDepthMultisampled;
}

// Whether the host fills it, so that its layout matters.
constexpr bool IsBufferSpace(ast::AddressSpace space) {
  return space == ast::AddressSpace::kUniform || space == ast::AddressSpace::kStorage ||
         space == ast::AddressSpace::kImmediate;
}

inline bool IsIo(const ast::Variable& variable) {
  return variable.space == ast::AddressSpace::kInput ||
         variable.space == ast::AddressSpace::kOutput;
}

// Whether this input or output of `stage` passes from the vertex to the fragment stage.
inline bool IsVarying(const ast::Variable& variable, Stage stage) {
  return stage == (variable.space == ast::AddressSpace::kInput ? Stage::kFragment : Stage::kVertex);
}

// For a `Map`.
constexpr uint64_t BindingKey(BindingPoint point) {
  return uint64_t{point.group} << 32 | point.binding;
}

}  // namespace umber::writer

#endif  // UMBER_SRC_WRITER_TRAITS_H_
