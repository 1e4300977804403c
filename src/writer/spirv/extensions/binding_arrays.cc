// SPDX-License-Identifier: Apache-2.0
//
// The elements of binding arrays. Any index that is not a constant may differ between invocations,
// and Vulkan must be told so on the operand that reaches the resource.

#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {
namespace {

spv::Capability NonUniformIndexingOf(const ast::Expression& element) {
  if (element.space == ast::AddressSpace::kUniform)
    return spv::CapabilityUniformBufferArrayNonUniformIndexing;
  if (element.space == ast::AddressSpace::kStorage)
    return spv::CapabilityStorageBufferArrayNonUniformIndexing;
  if (element.type == ast::kAccelerationStructureType) return spv::CapabilityShaderNonUniform;
  return element.type->texture == ast::TextureKind::kStorage
             ? spv::CapabilityStorageImageArrayNonUniformIndexing
             : spv::CapabilitySampledImageArrayNonUniformIndexing;
}

}  // namespace

// Does nothing unless `element` is one, at an index that is not a constant.
void ModuleWriter::MarkNonUniform(const ast::Expression* element, Id id) {
  if (!transform::IsBindingElement(element) || ValueOf(element->As<ast::Index>().index) != nullptr)
    return;
  out_.Require(spv::CapabilityShaderNonUniform, "SPV_EXT_descriptor_indexing");
  out_.Require(NonUniformIndexingOf(*element));
  out_.annotations.Emit(spv::OpDecorate, {id, spv::DecorationNonUniform});
}

Id ModuleWriter::HandlePointer(const ast::Expression* handle) {
  const Id variable = variables_[transform::RootOf(handle).id].id;
  const auto* element = handle->If<ast::Index>();
  if (element == nullptr) return variable;
  const Id pointer = out_.Compute(
      spv::OpAccessChain, {definitions_.Pointer(handle->type, ast::AddressSpace::kHandle), variable,
                           Value(element->index)});
  MarkNonUniform(element, pointer);
  return pointer;
}

Id ModuleWriter::HandleElement(const ast::Expression* element) {
  const Id handle = out_.Compute(spv::OpLoad, {Type(element->type), HandlePointer(element)});
  MarkNonUniform(element, handle);
  return handle;
}

// A pointer to a part of a buffer in a binding array, or 0 for any other place.
Id ModuleWriter::ElementPlace(const ast::Expression* place) {
  const ast::Expression* element = place;
  while (element != nullptr && !transform::IsBindingElement(element))
    element = transform::ParentOf(element);
  if (element == nullptr) return 0;
  const size_t mark = stack_.size();
  PushSteps(place);
  // Each element has its own wrapper, so the step into that comes after the element's index.
  if (variables_[transform::RootOf(element).id].wrapped)
    std::swap(stack_[mark + 1], stack_[mark + 2]);
  const Id pointer =
      ComputeFromStack(spv::OpAccessChain, definitions_.Pointer(place->type, place->space), mark);
  MarkNonUniform(element, pointer);
  return pointer;
}

Id ModuleWriter::ElementArrayLength(const ast::Member& array) {
  const auto& element = array.object->As<ast::Index>();
  const Id type =
      definitions_.Pointer(definitions_.Block(element.type), spv::StorageClassStorageBuffer);
  const Id buffer =
      out_.Compute(spv::OpAccessChain,
                   {type, variables_[transform::RootOf(&element).id].id, Value(element.index)});
  MarkNonUniform(&element, buffer);
  return out_.Compute(spv::OpArrayLength, {Type(ast::kU32Type), buffer, array.index});
}

}  // namespace umber::writer::spirv
