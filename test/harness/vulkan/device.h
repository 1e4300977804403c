// SPDX-License-Identifier: Apache-2.0
//
// The Vulkan device that all the tests of a process share.
#ifndef UMBER_TEST_HARNESS_VULKAN_DEVICE_H_
#define UMBER_TEST_HARNESS_VULKAN_DEVICE_H_

#include <vulkan/vulkan.h>

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace umber::test {

// Throws std::runtime_error, naming `call`, unless it succeeded.
void Check(VkResult result, const char* call);

class VulkanDevice {
 public:
  // Opens the device on first use, and throws if there is none.
  static const VulkanDevice& Get();
  // The same with robustBufferAccess, as WebGPU implementations open it. It is for benchmarks.
  static const VulkanDevice& GetRobust();

  VkDevice handle() const { return device_; }
  VkQueue queue() const { return queue_; }
  uint32_t queue_family() const { return queue_family_; }
  const VkPhysicalDeviceProperties& properties() const { return properties_; }

  // The first of the `allowed` memory types that has `properties`.
  uint32_t MemoryType(uint32_t allowed, VkMemoryPropertyFlags properties) const;

  // Names something that the SPIR-V module declares and the device lacks.
  std::optional<std::string> Lacks(std::span<const uint32_t> module) const;
  // Whether it is Debian 12's lavapipe, which has faults that the one of tools/oracles/conda lacks.
  bool is_old_lavapipe() const { return is_old_lavapipe_; }
  bool HasSubgroupSize(uint32_t size) const;
  bool HasExtension(std::string_view spirv) const { return !missing_extensions_.contains(spirv); }

 private:
  explicit VulkanDevice(bool robust);
  void ChoosePhysicalDevice();
  void Open(bool robust);

  VkInstance instance_ = VK_NULL_HANDLE;
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties_ = {};
  VkDevice device_ = VK_NULL_HANDLE;
  VkQueue queue_ = VK_NULL_HANDLE;
  uint32_t queue_family_ = 0;
  bool is_old_lavapipe_ = false;
  uint32_t min_subgroup_size_ = 0;
  uint32_t max_subgroup_size_ = 0;
  std::map<uint32_t, std::string> missing_capabilities_;
  std::map<std::string, std::string, std::less<>> missing_extensions_;  // SPIR-V's to Vulkan's.
};

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_VULKAN_DEVICE_H_
