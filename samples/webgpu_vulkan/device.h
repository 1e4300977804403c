// SPDX-License-Identifier: Apache-2.0
//
// The little of Vulkan that the sample needs, with nothing of Umber in it. Any failure throws.
#ifndef SAMPLES_WEBGPU_VULKAN_DEVICE_H_
#define SAMPLES_WEBGPU_VULKAN_DEVICE_H_

#include <vulkan/vulkan.h>

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace sample {

struct Buffer {
  VkBuffer buffer = VK_NULL_HANDLE;
  std::span<std::byte> bytes;  // Mapped.
};

struct Texture {
  VkImage image = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
};

void Check(VkResult result);

// Owns all that is made through it.
class Device {
 public:
  static constexpr VkFormat kFormat = VK_FORMAT_R8G8B8A8_UNORM;

  Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  VkDevice get() const { return device_; }

  template <typename Handle>
  using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

  template <typename Handle>
  Handle Own(Handle handle, Destroy<Handle> destroy) {
    cleanups_.emplace_back([this, handle, destroy] { destroy(device_, handle, nullptr); });
    return handle;
  }

  template <typename Info, typename Handle>
  Handle Make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              Destroy<Handle> destroy, const std::type_identity_t<Info>& info) {
    Handle handle;
    Check(create(device_, &info, nullptr, &handle));
    return Own(handle, destroy);
  }

  Buffer MakeBuffer(std::span<const std::byte> contents);
  // One row of texels in the general layout, cleared to `color`.
  Texture MakeTexture(uint32_t width, VkClearColorValue color);

  // Runs what `record` records, to its end.
  void Submit(const std::function<void(VkCommandBuffer)>& record);

 private:
  VkDeviceMemory Allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags flags);

  VkInstance instance_ = VK_NULL_HANDLE;
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkDevice device_ = VK_NULL_HANDLE;
  VkQueue queue_ = VK_NULL_HANDLE;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  std::vector<std::function<void()>> cleanups_;
};

}  // namespace sample

#endif  // SAMPLES_WEBGPU_VULKAN_DEVICE_H_
