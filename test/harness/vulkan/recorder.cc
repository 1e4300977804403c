// SPDX-License-Identifier: Apache-2.0
#include "test/harness/vulkan/recorder.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace umber::test {
namespace {

constexpr VkAccessFlags kAnyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

VkImageAspectFlags Aspect(const Texture& texture) {
  return texture.format == Format::kDepth32Float ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                 : VK_IMAGE_ASPECT_COLOR_BIT;
}

uint32_t Layers(const Texture& texture) {
  return texture.dimension == Dimension::k3d ? 1 : texture.size[2];
}

VkExtent3D Extent(const Texture& texture, uint32_t level) {
  const auto [width, height, depth] = texture.LevelSize(level);
  return {width, height, texture.dimension == Dimension::k3d ? depth : 1};
}

VkImageType ImageType(Dimension dimension) {
  if (dimension == Dimension::k1d) return VK_IMAGE_TYPE_1D;
  return dimension == Dimension::k3d ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

VkImageViewType ViewType(Dimension dimension) {
  switch (dimension) {
    case Dimension::k1d: return VK_IMAGE_VIEW_TYPE_1D;
    case Dimension::k2d: return VK_IMAGE_VIEW_TYPE_2D;
    case Dimension::k2dArray: return VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    case Dimension::k3d: return VK_IMAGE_VIEW_TYPE_3D;
    case Dimension::kCube: return VK_IMAGE_VIEW_TYPE_CUBE;
    case Dimension::kCubeArray: return VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
  }
  return VK_IMAGE_VIEW_TYPE_2D;
}

VkShaderStageFlagBits StageBit(Stage stage) {
  if (stage == Stage::kCompute) return VK_SHADER_STAGE_COMPUTE_BIT;
  return stage == Stage::kVertex ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT;
}

// Where each level lies in tightly packed data.
struct Packing {
  explicit Packing(const Texture& texture) {
    for (uint32_t level = 0; level < texture.levels; ++level) {
      regions.push_back({.bufferOffset = size,
                         .imageSubresource = {Aspect(texture), level, 0, Layers(texture)},
                         .imageExtent = Extent(texture, level)});
      size += texture.LevelBytes(level);
    }
  }

  std::vector<VkBufferImageCopy> regions;
  size_t size = 0;
};

}  // namespace

VkFormat ToVulkan(Format format) {
  switch (format) {
    case Format::kRgba8Unorm: return VK_FORMAT_R8G8B8A8_UNORM;
    case Format::kBgra8Unorm: return VK_FORMAT_B8G8R8A8_UNORM;
    case Format::kR32Float: return VK_FORMAT_R32_SFLOAT;
    case Format::kR32Uint: return VK_FORMAT_R32_UINT;
    case Format::kR32Sint: return VK_FORMAT_R32_SINT;
    case Format::kRgba32Float: return VK_FORMAT_R32G32B32A32_SFLOAT;
    case Format::kRgba32Uint: return VK_FORMAT_R32G32B32A32_UINT;
    case Format::kRgba32Sint: return VK_FORMAT_R32G32B32A32_SINT;
    case Format::kDepth32Float: return VK_FORMAT_D32_SFLOAT;
    case Format::kR64Uint: return VK_FORMAT_R64_UINT;
  }
  return VK_FORMAT_UNDEFINED;
}

VulkanRecorder::VulkanRecorder(const VulkanDevice& device) : device_(device) {
  const VkCommandBufferAllocateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = UMBER_VK_CREATE(*this, CommandPool, COMMAND_POOL,
                                     .queueFamilyIndex = device.queue_family()),
      .commandBufferCount = 1};
  Check(vkAllocateCommandBuffers(device.handle(), &info, &commands_), "vkAllocateCommandBuffers");
  const VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  Check(vkBeginCommandBuffer(commands_, &begin), "vkBeginCommandBuffer");
}

VulkanRecorder::~VulkanRecorder() {
  for (; !cleanups_.empty(); cleanups_.pop_back()) cleanups_.back()();
}

VkDeviceMemory VulkanRecorder::Allocate(const VkMemoryRequirements& needs,
                                        VkMemoryPropertyFlags properties, bool has_address) {
  const VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                           .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  const VkMemoryAllocateInfo info = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .pNext = has_address ? &flags : nullptr,
      .allocationSize = needs.size,
      .memoryTypeIndex = device_.MemoryType(needs.memoryTypeBits, properties)};
  return Create<VkDeviceMemory>(vkAllocateMemory, vkFreeMemory, "vkAllocateMemory", info);
}

std::pair<VkBuffer, VkDeviceMemory> VulkanRecorder::MakeBoundBuffer(
    size_t size, VkMemoryPropertyFlags properties, VkBufferUsageFlags more_usage) {
  constexpr VkBufferUsageFlags kUsage =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
  VkBuffer buffer = UMBER_VK_CREATE(*this, Buffer, BUFFER, .size = std::max<size_t>(size, 4),
                                    .usage = kUsage | more_usage);
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device(), buffer, &needs);
  VkDeviceMemory memory =
      Allocate(needs, properties, (more_usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) != 0);
  Check(vkBindBufferMemory(device(), buffer, memory, 0), "vkBindBufferMemory");
  return {buffer, memory};
}

VkBuffer VulkanRecorder::MakeDeviceBuffer(size_t size) {
  return MakeBoundBuffer(size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT).first;
}

MappedBuffer VulkanRecorder::MakeBuffer(const Bytes& contents, VkBufferUsageFlags more_usage) {
  const auto [buffer, memory] = MakeBoundBuffer(
      contents.size(), VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
      more_usage);
  void* mapped = nullptr;
  Check(vkMapMemory(device(), memory, 0, VK_WHOLE_SIZE, 0, &mapped), "vkMapMemory");
  const std::span bytes(static_cast<uint8_t*>(mapped), contents.size());
  std::ranges::copy(contents, bytes.begin());
  return {buffer, bytes};
}

Image VulkanRecorder::MakeImage(const Texture& texture, VkImageUsageFlags usage) {
  VkImageCreateFlags flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
  if (texture.dimension == Dimension::kCube || texture.dimension == Dimension::kCubeArray) {
    flags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  }
  // SPIR-V has no BGRA image format: the shader sees RGBA and swizzles.
  const bool as_rgba =
      texture.format == Format::kBgra8Unorm && (usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0;
  const VkFormat format = ToVulkan(as_rgba ? Format::kRgba8Unorm : texture.format);

  Image image = {.shape = texture};
  image.handle = UMBER_VK_CREATE(
      *this, Image, IMAGE, .flags = flags, .imageType = ImageType(texture.dimension),
      .format = format, .extent = Extent(texture, 0), .mipLevels = texture.levels,
      .arrayLayers = Layers(texture),
      .samples = static_cast<VkSampleCountFlagBits>(texture.samples),
      .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device(), image.handle, &needs);
  Check(vkBindImageMemory(device(), image.handle, Allocate(needs, 0), 0), "vkBindImageMemory");

  const VkImageSubresourceRange range = {Aspect(texture), 0, texture.levels, 0, Layers(texture)};
  image.view = UMBER_VK_CREATE(*this, ImageView, IMAGE_VIEW, .image = image.handle,
                               .viewType = ViewType(texture.dimension), .format = format,
                               .subresourceRange = range);
  const VkImageMemoryBarrier to_general = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                           .dstAccessMask = kAnyAccess,
                                           .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .image = image.handle,
                                           .subresourceRange = range};
  vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                       &to_general);
  if (!texture.data.empty()) Fill(image, range);
  return image;
}

void VulkanRecorder::Fill(const Image& image, const VkImageSubresourceRange& range) {
  const Texture& texture = image.shape;
  if (texture.samples == 1) {
    const Packing packing(texture);
    if (texture.data.size() != packing.size) {
      throw std::runtime_error("a texture's data does not fit its size");
    }
    vkCmdCopyBufferToImage(commands_, MakeBuffer(texture.data).handle, image.handle,
                           VK_IMAGE_LAYOUT_GENERAL, Count(packing.regions), packing.regions.data());
    return;
  }
  VkClearValue texel = {};
  std::memcpy(&texel, texture.data.data(), std::min(texture.data.size(), sizeof texel));
  if (texture.format == Format::kDepth32Float) {
    vkCmdClearDepthStencilImage(commands_, image.handle, VK_IMAGE_LAYOUT_GENERAL,
                                &texel.depthStencil, 1, &range);
  } else {
    vkCmdClearColorImage(commands_, image.handle, VK_IMAGE_LAYOUT_GENERAL, &texel.color, 1, &range);
  }
}

VkSampler VulkanRecorder::MakeSampler(const Sampler& sampler) {
  const VkFilter filter = sampler.linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  const VkSamplerAddressMode address =
      sampler.repeat ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  return UMBER_VK_CREATE(*this, Sampler, SAMPLER, .magFilter = filter, .minFilter = filter,
                         .addressModeU = address, .addressModeV = address, .addressModeW = address,
                         .compareEnable = sampler.compare_less, .compareOp = VK_COMPARE_OP_LESS,
                         .maxLod = VK_LOD_CLAMP_NONE);
}

VkPipelineShaderStageCreateInfo VulkanRecorder::MakeStage(const Output& output) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = StageBit(output.stage),
          .module = UMBER_VK_CREATE(*this, ShaderModule, SHADER_MODULE,
                                    .codeSize = output.spirv.size() * sizeof(uint32_t),
                                    .pCode = output.spirv.data()),
          .pName = output.entry_point.c_str()};
}

VkPipeline VulkanRecorder::MakeComputePipeline(const VkPipelineShaderStageCreateInfo& stage,
                                               VkPipelineLayout layout) {
  const VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage, .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  Check(vkCreateComputePipelines(device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        "vkCreateComputePipelines");
  return Own(pipeline, vkDestroyPipeline);
}

std::span<uint8_t> VulkanRecorder::Download(const Image& image) {
  const Packing packing(image.shape);
  const MappedBuffer buffer = MakeBuffer(Bytes(packing.size));
  vkCmdCopyImageToBuffer(commands_, image.handle, VK_IMAGE_LAYOUT_GENERAL, buffer.handle,
                         Count(packing.regions), packing.regions.data());
  return buffer.bytes;
}

void VulkanRecorder::Barrier() {
  const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                   .srcAccessMask = kAnyAccess,
                                   .dstAccessMask = kAnyAccess | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &barrier, 0, nullptr, 0, nullptr);
}

void VulkanRecorder::Submit() {
  Barrier();
  Check(vkEndCommandBuffer(commands_), "vkEndCommandBuffer");
  const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands_};
  Check(vkQueueSubmit(device_.queue(), 1, &submit, VK_NULL_HANDLE), "vkQueueSubmit");
  Check(vkQueueWaitIdle(device_.queue()), "vkQueueWaitIdle");
}

}  // namespace umber::test
