// SPDX-License-Identifier: Apache-2.0
//
// One command buffer and the Vulkan objects that it uses, which all go when the recorder does.
#ifndef UMBER_TEST_HARNESS_VULKAN_RECORDER_H_
#define UMBER_TEST_HARNESS_VULKAN_RECORDER_H_

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "test/harness/scene.h"
#include "test/harness/vulkan/device.h"

namespace umber::test {

// Makes a Vk##Kind from the fields of its create-info struct, and lets `recorder` own it.
#define UMBER_VK_CREATE(recorder, Kind, KIND, ...)       \
  (recorder).Create<Vk##Kind>(                           \
      vkCreate##Kind, vkDestroy##Kind, "vkCreate" #Kind, \
      Vk##Kind##CreateInfo{.sType = VK_STRUCTURE_TYPE_##KIND##_CREATE_INFO, __VA_ARGS__})

VkFormat ToVulkan(Format format);

template <typename Container>
uint32_t Count(const Container& items) {
  return static_cast<uint32_t>(items.size());
}

struct MappedBuffer {
  VkBuffer handle = VK_NULL_HANDLE;
  std::span<uint8_t> bytes;
};

// Always in the general layout.
struct Image {
  VkImage handle = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
  Texture shape;
};

class VulkanRecorder {
 public:
  explicit VulkanRecorder(const VulkanDevice& device);
  VulkanRecorder(const VulkanRecorder&) = delete;
  VulkanRecorder& operator=(const VulkanRecorder&) = delete;
  ~VulkanRecorder();

  VkDevice device() const { return device_.handle(); }
  VkCommandBuffer commands() const { return commands_; }

  template <typename Handle, typename Make, typename Destroy, typename Info>
  Handle Create(Make make, Destroy destroy, const char* call, const Info& info) {
    Handle handle = VK_NULL_HANDLE;
    Check(make(device(), &info, nullptr, &handle), call);
    return Own(handle, destroy);
  }

  template <typename Handle, typename Destroy>
  Handle Own(Handle handle, Destroy destroy) {
    cleanups_.push_back([this, handle, destroy] { destroy(device(), handle, nullptr); });
    return handle;
  }

  // With VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT among `more_usage`, it has an address.
  MappedBuffer MakeBuffer(const Bytes& contents, VkBufferUsageFlags more_usage = 0);
  // In the device's own memory, which the host may not see.
  VkBuffer MakeDeviceBuffer(size_t size);
  // Filled with the texture's data, if it has any.
  Image MakeImage(const Texture& texture, VkImageUsageFlags usage);
  VkSampler MakeSampler(const Sampler& sampler);
  // The result points into `output`.
  VkPipelineShaderStageCreateInfo MakeStage(const Output& output);
  VkPipeline MakeComputePipeline(const VkPipelineShaderStageCreateInfo& stage,
                                 VkPipelineLayout layout);

  // The bytes hold the image once Submit has returned.
  std::span<uint8_t> Download(const Image& image);

  // Makes all that was recorded so far visible to all that follows, the host included.
  void Barrier();

  // Runs the commands to their end.
  void Submit();

 private:
  VkDeviceMemory Allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties,
                          bool has_address = false);
  std::pair<VkBuffer, VkDeviceMemory> MakeBoundBuffer(size_t size, VkMemoryPropertyFlags properties,
                                                      VkBufferUsageFlags more_usage = 0);
  void Fill(const Image& image, const VkImageSubresourceRange& range);

  const VulkanDevice& device_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  std::vector<std::function<void()>> cleanups_;
};

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_VULKAN_RECORDER_H_
