// SPDX-License-Identifier: Apache-2.0
//
// Whether a module variable keeps its type in the generated code. The builder settles that when the
// variable is added, so all transforms have the same answer, wherever they stand in the order.
#ifndef UMBER_SRC_TRANSFORM_REPRESENTATION_H_
#define UMBER_SRC_TRANSFORM_REPRESENTATION_H_

#include "src/ast/declaration.h"
#include "src/base/step_limit.h"
#include "src/transform/capabilities.h"
#include "src/transform/lowered.h"
#include "src/transform/traits.h"
#include "src/transform/type_search.h"

namespace umber::transform {

inline ast::Representation ChooseRepresentation(const ast::ModuleVariable& variable,
                                                const Capabilities& target,
                                                TypeSearch& three_row_matrices) {
  using enum ast::Representation;
  const ast::Type& type = *ResourceOf(variable.type);
  if (variable.space == ast::AddressSpace::kImmediate) return kInImmediates;
  if (variable.space == ast::AddressSpace::kStorage && target.byte_addressed_storage) return kBytes;
  if (type.Is(ast::TypeKind::kBuffer)) return kWords;
  if (variable.space != ast::AddressSpace::kUniform) return kTyped;
  if (type.Is(ast::TypeKind::kArray) && type.element == ast::Shaped(ast::TypeKind::kU32, 4)) {
    return kTyped;  // It is an array of words already.
  }
  if (target.uniform_layout == UniformLayout::kAny) return kTyped;
  if (target.uniform_layout == UniformLayout::kNone || type.Has(ast::kNotStd140)) return kWords;
  // Such a matrix has padding, which spares most types the search.
  const bool avoided = !target.has_three_row_uniforms && type.Has(ast::kHasPadding) &&
                       three_row_matrices.FindsIn(type);
  return avoided ? kWords : kTyped;
}

// Whether it is a workgroup array of vec3. A subgroup matrix may lie in the padding between the
// elements too, which only words can reach.
inline bool IsPaddedWorkgroupArray(const ast::ModuleVariable& variable) {
  const ast::Type& type = *variable.type;
  return variable.space == ast::AddressSpace::kWorkgroup && type.Is(ast::TypeKind::kArray) &&
         type.count != 0 && type.element->Is(ast::TypeKind::kVector) && type.element->rows == 3 &&
         !type.element->IsBool();
}

// Whether a place that has a WGSL type must be reached by its byte offset.
inline bool NeedsWords(const ast::Expression* place, StepLimit& steps) {
  if (!IsBufferSpace(place->space) && place->space != ast::AddressSpace::kWorkgroup) return false;
  while (const ast::Expression* parent = ParentOf(place)) {
    steps.Spend(1);
    if (place->op == ast::Op::kView) return true;
    place = parent;
  }
  const ast::Variable* root = ast::VariableOf(place);
  // Zeroing names the words themselves.
  if (place->space == ast::AddressSpace::kWorkgroup &&
      (root->type == place->type || root->kind != ast::DeclarationKind::kVar)) {
    return false;
  }
  return root->As<ast::ModuleVariable>().representation != ast::Representation::kTyped;
}

inline bool IsByteAddressed(const ast::Variable& variable) {
  return variable.As<ast::ModuleVariable>().representation == ast::Representation::kBytes;
}

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_REPRESENTATION_H_
