// SPDX-License-Identifier: Apache-2.0
//
// The type-generator `binding_array`. Chromium's extension has arrays of sampled textures with a
// size, and wgpu's has those of any resource, with or without one.

#include "src/resolver/resolver.h"

namespace umber::resolver {

const ast::Type* Resolver::ResolveBindingArrayType(const ast::Identifier& name) {
  using ast::TextureKind;
  using ast::TypeKind;
  const auto arguments = MutableItems(TemplateArguments(name, 1, 2, "<texture_2d<f32>, 4>"));
  if (arguments.empty()) return ast::kErrorType;
  const Type* element = ResolveType(*arguments[0]);
  std::optional<uint32_t> count = 0;
  if (arguments.size() == 2) {
    const Role role = {"the size of a binding array"};
    count = ResolveCount(arguments[1], role);
    if (IsError(RequireStage(arguments[1], ast::EvaluationStage::kConst, role))) count.reset();
  }
  if (IsError(element) || !count) return ast::kErrorType;

  const bool is_resource = element->Is(TypeKind::kStruct) ||
                           (element->IsHandle() && !element->Is(TypeKind::kBindingArray));
  if (!is_resource || element->texture == TextureKind::kExternal) {
    diagnostics_.Error(arguments[0]->span, "invalid-component-type",
                       "a binding array cannot hold '{}': {}", element,
                       is_resource ? "an external texture takes several bindings"
                                   : "it holds textures, samplers, acceleration structures, or "
                                     "the structures of buffers");
    return ast::kErrorType;
  }
  if (*count > limits::kBindingArraySize) {
    diagnostics_.Error(arguments[1]->span, "invalid-count",
                       "a binding array has at most {} elements", limits::kBindingArraySize);
    return ast::kErrorType;
  }
  if (*count == 0 || !element->Is(TypeKind::kTexture) ||
      element->texture != TextureKind::kSampled) {
    Require(Extension::kWgpuBindingArray, name.span, TextOf(name.span));
  }
  Require(Extension::kSizedBindingArray, name.span, "binding_array");
  return module_.types.BindingArray(element, *count);
}

}  // namespace umber::resolver
