// SPDX-License-Identifier: Apache-2.0
#include "samples/webgpu_vulkan/webgpu.h"

#include <stdexcept>
#include <string>

namespace sample {
namespace {

using Kind = umber::VariableInfo::Kind;

[[noreturn]] void Reject(std::span<const umber::Diagnostic> diagnostics,
                         const umber::Program& program) {
  throw std::runtime_error(umber::FormatDiagnostics(diagnostics, "shader", program.source()));
}

VkShaderStageFlagBits StageBit(umber::Stage stage) {
  if (stage == umber::Stage::kCompute) return VK_SHADER_STAGE_COMPUTE_BIT;
  return stage == umber::Stage::kVertex ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT;
}

VkDescriptorType DescriptorType(Kind kind) {
  switch (kind) {
    case Kind::kUniformBuffer: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case Kind::kStorageBuffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case Kind::kSampler:
    case Kind::kComparisonSampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
    case Kind::kStorageTexture: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    default: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  }
}

// Vulkan lists the 32-bit formats by width, and within a width as uint, sint and float.
VkFormat AttributeFormat(const umber::InterfaceInfo& input) {
  const VkFormat scalar = input.scalar == umber::TypeInfo::Kind::kU32   ? VK_FORMAT_R32_UINT
                          : input.scalar == umber::TypeInfo::Kind::kI32 ? VK_FORMAT_R32_SINT
                                                                        : VK_FORMAT_R32_SFLOAT;
  return static_cast<VkFormat>(scalar + 3 * (input.components - 1));
}

}  // namespace

ShaderModule::ShaderModule(std::string_view source)
    : ShaderModule(umber::Program::Parse(source, {.allowed_extensions = {}})) {}

ShaderModule::ShaderModule(const umber::Program& checked)
    : program(checked), reflection(umber::Reflect(program)) {
  if (!program.ok()) Reject(program.diagnostics(), program);
  if (reflection.too_large) throw std::runtime_error("the shader is too large");
}

Pipeline::Pipeline(Device& device, const ShaderModule& module,
                   const std::vector<std::string_view>& names,
                   const std::vector<umber::OverrideValue>& constants)
    : device_(device) {
  std::vector<const umber::EntryPointInfo*> entry_points;
  for (const std::string_view name : names) {
    entry_points.push_back(module.reflection.FindEntryPoint(name));
    if (entry_points.back() == nullptr) throw std::runtime_error("no such entry point");
  }
  MakeLayout(module.reflection, entry_points);

  umber::Options options = {.entry_point_name = "main", .overrides = constants, .rename_all = true};
  for (const auto& [point, entry] : entries_) {
    options.bindings.push_back({point, {0, entry.binding.binding}});
  }
  std::vector<VkPipelineShaderStageCreateInfo> stages;
  for (const umber::EntryPointInfo* entry_point : entry_points) {
    options.entry_point = entry_point->name;
    const umber::Output output = umber::Generate(module.program, options);
    if (!output.ok) Reject(output.diagnostics, module.program);
    workgroup_size_ = output.workgroup_size;
    stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      .stage = StageBit(output.stage),
                      .module = device.Make(vkCreateShaderModule, vkDestroyShaderModule,
                                            {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = 4 * output.spirv.size(),
                                             .pCode = output.spirv.data()}),
                      .pName = "main"});
  }

  if (entry_points[0]->stage == umber::Stage::kCompute) {
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stages[0],
        .layout = layout_};
    Check(vkCreateComputePipelines(device.get(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
  } else {
    bind_point_ = VK_PIPELINE_BIND_POINT_GRAPHICS;
    pipeline_ = MakeRenderPipeline(*entry_points[0], stages);
  }
  device.Own(pipeline_, vkDestroyPipeline);
}

// Packs the resources of all groups into one descriptor set, with no gaps.
void Pipeline::MakeLayout(const umber::Reflection& reflection,
                          const std::vector<const umber::EntryPointInfo*>& entry_points) {
  for (const umber::EntryPointInfo* entry_point : entry_points) {
    for (const uint32_t index : entry_point->variables) {
      const umber::VariableInfo& variable = reflection.variables[index];
      if (!variable.binding) continue;
      Entry& entry = entries_[*variable.binding];
      entry.variable = &variable;
      entry.binding.descriptorType = DescriptorType(variable.kind);
      entry.binding.descriptorCount = 1;
      entry.binding.stageFlags |= StageBit(entry_point->stage);
    }
  }
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (auto& [point, entry] : entries_) {
    entry.binding.binding = static_cast<uint32_t>(bindings.size());
    bindings.push_back(entry.binding);
  }
  set_layout_ = device_.Make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                             {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                              .bindingCount = static_cast<uint32_t>(bindings.size()),
                              .pBindings = bindings.data()});
  layout_ = device_.Make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                         {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                          .setLayoutCount = 1,
                          .pSetLayouts = &set_layout_});
}

VkPipeline Pipeline::MakeRenderPipeline(
    const umber::EntryPointInfo& vertex,
    const std::vector<VkPipelineShaderStageCreateInfo>& stages) const {
  VkVertexInputBindingDescription buffer = {};
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const umber::InterfaceInfo& input : vertex.inputs) {
    if (!input.location) continue;
    attributes.push_back({*input.location, 0, AttributeFormat(input), buffer.stride});
    buffer.stride += 4 * input.components;
  }
  const VkPipelineVertexInputStateCreateInfo inputs = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = 1,
      .pVertexBindingDescriptions = &buffer,
      .vertexAttributeDescriptionCount = static_cast<uint32_t>(attributes.size()),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo rasterization = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineColorBlendAttachmentState attachment = {.colorWriteMask = 0xF};
  const VkPipelineColorBlendStateCreateInfo blend = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &attachment};
  const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = 2,
      .pDynamicStates = states};
  const VkPipelineRenderingCreateInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = 1,
      .pColorAttachmentFormats = &Device::kFormat};
  const VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = &rendering,
      .stageCount = static_cast<uint32_t>(stages.size()),
      .pStages = stages.data(),
      .pVertexInputState = &inputs,
      .pInputAssemblyState = &assembly,
      .pViewportState = &viewport,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &multisample,
      .pColorBlendState = &blend,
      .pDynamicState = &dynamic,
      .layout = layout_};
  VkPipeline pipeline;
  Check(vkCreateGraphicsPipelines(device_.get(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return pipeline;
}

void Pipeline::Bind(VkCommandBuffer commands,
                    const std::map<umber::BindingPoint, Resource>& resources) {
  std::vector<VkDescriptorPoolSize> sizes;
  for (const auto& [point, entry] : entries_) sizes.push_back({entry.binding.descriptorType, 1});
  const VkDescriptorSetAllocateInfo allocation = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorPool = device_.Make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                     {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                      .maxSets = 1,
                                      .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                                      .pPoolSizes = sizes.data()}),
      .descriptorSetCount = 1,
      .pSetLayouts = &set_layout_};
  VkDescriptorSet set;
  Check(vkAllocateDescriptorSets(device_.get(), &allocation, &set));

  for (const auto& [point, entry] : entries_) {
    const Resource& resource = resources.at(point);
    if (resource.buffer.bytes.size() < entry.variable->min_binding_size) {
      throw std::runtime_error("the buffer for '" + entry.variable->name + "' is too small");
    }
    const VkDescriptorBufferInfo buffer = {resource.buffer.buffer, 0, VK_WHOLE_SIZE};
    const VkDescriptorImageInfo image = {resource.sampler, resource.view, VK_IMAGE_LAYOUT_GENERAL};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set,
                                        .dstBinding = entry.binding.binding,
                                        .descriptorCount = 1,
                                        .descriptorType = entry.binding.descriptorType,
                                        .pImageInfo = &image,
                                        .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(device_.get(), 1, &write, 0, nullptr);
  }
  vkCmdBindPipeline(commands, bind_point_, pipeline_);
  vkCmdBindDescriptorSets(commands, bind_point_, layout_, 0, 1, &set, 0, nullptr);
}

}  // namespace sample
