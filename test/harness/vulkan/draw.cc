// SPDX-License-Identifier: Apache-2.0
#include "test/harness/vulkan/draw.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace umber::test {
namespace {

VkFormat AttributeFormat(const std::string& name) {
  constexpr std::pair<std::string_view, VkFormat> kFormats[] = {
      {"float32", VK_FORMAT_R32_SFLOAT},
      {"float32x2", VK_FORMAT_R32G32_SFLOAT},
      {"float32x3", VK_FORMAT_R32G32B32_SFLOAT},
      {"float32x4", VK_FORMAT_R32G32B32A32_SFLOAT},
      {"uint32", VK_FORMAT_R32_UINT},
      {"uint32x2", VK_FORMAT_R32G32_UINT},
      {"uint32x3", VK_FORMAT_R32G32B32_UINT},
      {"uint32x4", VK_FORMAT_R32G32B32A32_UINT},
      {"sint32", VK_FORMAT_R32_SINT},
      {"sint32x2", VK_FORMAT_R32G32_SINT},
      {"sint32x3", VK_FORMAT_R32G32B32_SINT},
      {"sint32x4", VK_FORMAT_R32G32B32A32_SINT},
      {"unorm8x4", VK_FORMAT_R8G8B8A8_UNORM},
  };
  for (const auto& [each, format] : kFormats) {
    if (each == name) return format;
  }
  throw std::runtime_error("the runner has no vertex format " + name);
}

struct VertexInput {
  explicit VertexInput(const Draw& draw) {
    for (const auto& [layout, data] : draw.vertex_buffers) {
      const uint32_t binding = Count(bindings);
      bindings.push_back(
          {binding, layout.stride,
           layout.per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
      for (const VertexAttribute& attribute : layout.attributes) {
        attributes.push_back(
            {attribute.location, binding, AttributeFormat(attribute.format), attribute.offset});
      }
    }
  }

  std::vector<VkVertexInputBindingDescription> bindings;
  std::vector<VkVertexInputAttributeDescription> attributes;
};

uint32_t ViewMask(const Draw& draw) { return draw.views > 1 ? (1U << draw.views) - 1 : 0; }

VkPipeline MakePipeline(VulkanRecorder& recorder, const Draw& draw,
                        std::span<const VkPipelineShaderStageCreateInfo> stages,
                        VkPipelineLayout layout) {
  const VertexInput input(draw);
  const VkPipelineVertexInputStateCreateInfo vertex = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = Count(input.bindings),
      .pVertexBindingDescriptions = input.bindings.data(),
      .vertexAttributeDescriptionCount = Count(input.attributes),
      .pVertexAttributeDescriptions = input.attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology =
          draw.points ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};

  // A negative height makes +y point up, as in WebGPU.
  const auto width = static_cast<float>(draw.width);
  const auto height = static_cast<float>(draw.height);
  const auto [near, far] = draw.depth_range;
  const VkViewport viewport = {0, height, width, -height, near, far};
  const VkRect2D scissor = {.extent = {draw.width, draw.height}};
  const VkPipelineViewportStateCreateInfo viewports = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .pViewports = &viewport,
      .scissorCount = 1,
      .pScissors = &scissor};
  const VkPipelineRasterizationStateCreateInfo rasterization = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = static_cast<VkSampleCountFlagBits>(draw.samples)};
  const VkPipelineDepthStencilStateCreateInfo depth = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = draw.depth,
      .depthWriteEnable = draw.depth,
      .depthCompareOp = VK_COMPARE_OP_ALWAYS};

  const std::vector<VkPipelineColorBlendAttachmentState> blends(
      draw.colors.size(), {.blendEnable = draw.dual_source,
                           .srcColorBlendFactor = VK_BLEND_FACTOR_SRC1_COLOR,
                           .srcAlphaBlendFactor = VK_BLEND_FACTOR_SRC1_ALPHA,
                           .colorWriteMask = 0xf});
  const VkPipelineColorBlendStateCreateInfo blend = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = Count(blends),
      .pAttachments = blends.data()};
  std::vector<VkFormat> formats;
  for (const Format format : draw.colors) formats.push_back(ToVulkan(format));
  const VkPipelineRenderingCreateInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .viewMask = ViewMask(draw),
      .colorAttachmentCount = Count(formats),
      .pColorAttachmentFormats = formats.data(),
      .depthAttachmentFormat = draw.depth ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED};

  const VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = &rendering,
      .stageCount = Count(stages),
      .pStages = stages.data(),
      .pVertexInputState = &vertex,
      .pInputAssemblyState = &assembly,
      .pViewportState = &viewports,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &multisample,
      .pDepthStencilState = &depth,
      .pColorBlendState = &blend,
      .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  Check(vkCreateGraphicsPipelines(recorder.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        "vkCreateGraphicsPipelines");
  return recorder.Own(pipeline, vkDestroyPipeline);
}

Attachment MakeAttachment(VulkanRecorder& recorder, const Draw& draw, Format format) {
  const bool is_depth = format == Format::kDepth32Float;
  const VkImageUsageFlags usage =
      is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
               : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
  Texture shape = {.format = format,
                   .dimension = draw.views > 1 ? Dimension::k2dArray : Dimension::k2d,
                   .size = {draw.width, draw.height, draw.views},
                   .samples = draw.samples};
  Attachment attachment = {.result = recorder.MakeImage(shape, usage)};
  attachment.info = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                     .imageView = attachment.result.view,
                     .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                     .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
  std::ranges::copy(draw.clear_color, attachment.info.clearValue.color.float32);
  if (is_depth) {
    attachment.info.clearValue.depthStencil.depth = 1;
  } else if (draw.samples > 1) {
    shape.samples = 1;
    attachment.result = recorder.MakeImage(shape, usage);
    attachment.info.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
    attachment.info.resolveImageView = attachment.result.view;
    attachment.info.resolveImageLayout = VK_IMAGE_LAYOUT_GENERAL;
  }
  return attachment;
}

void RecordCalls(VulkanRecorder& recorder, const Draw& draw) {
  if (draw.draw_count == 1) {
    return vkCmdDraw(recorder.commands(), draw.vertex_count, draw.instance_count, draw.first_vertex,
                     draw.first_instance);
  }
  const VkDrawIndirectCommand call = {draw.vertex_count, draw.instance_count, draw.first_vertex,
                                      draw.first_instance};
  const MappedBuffer calls = recorder.MakeBuffer(Bytes(draw.draw_count * sizeof call),
                                                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
  for (size_t at = 0; at < calls.bytes.size(); at += sizeof call)
    std::memcpy(&calls.bytes[at], &call, sizeof call);
  vkCmdDrawIndirect(recorder.commands(), calls.handle, 0, draw.draw_count, sizeof call);
}

}  // namespace

std::vector<Attachment> MakeColorAttachments(VulkanRecorder& recorder, const Draw& draw) {
  std::vector<Attachment> colors;
  for (const Format format : draw.colors) colors.push_back(MakeAttachment(recorder, draw, format));
  return colors;
}

DrawnPixels RecordDraw(VulkanRecorder& recorder, const Draw& draw,
                       std::span<const Attachment> colors,
                       std::span<const VkPipelineShaderStageCreateInfo> stages,
                       VkPipelineLayout layout) {
  std::vector<VkRenderingAttachmentInfo> color_infos;
  for (const Attachment& color : colors) color_infos.push_back(color.info);
  const Attachment depth =
      draw.depth ? MakeAttachment(recorder, draw, Format::kDepth32Float) : Attachment{};
  recorder.Barrier();

  VkCommandBuffer commands = recorder.commands();
  const VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                     .renderArea = {.extent = {draw.width, draw.height}},
                                     .layerCount = 1,
                                     .viewMask = ViewMask(draw),
                                     .colorAttachmentCount = Count(color_infos),
                                     .pColorAttachments = color_infos.data(),
                                     .pDepthAttachment = draw.depth ? &depth.info : nullptr};
  vkCmdBeginRendering(commands, &rendering);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                    MakePipeline(recorder, draw, stages, layout));
  for (uint32_t i = 0; i < draw.vertex_buffers.size(); ++i) {
    VkBuffer buffer = recorder.MakeBuffer(draw.vertex_buffers[i].data).handle;
    const VkDeviceSize offset = 0;
    vkCmdBindVertexBuffers(commands, i, 1, &buffer, &offset);
  }
  RecordCalls(recorder, draw);
  vkCmdEndRendering(commands);
  recorder.Barrier();

  DrawnPixels pixels;
  for (const Attachment& color : colors) pixels.colors.push_back(recorder.Download(color.result));
  if (draw.depth && draw.samples == 1) pixels.depth = recorder.Download(depth.result);
  return pixels;
}

}  // namespace umber::test
