// SPDX-License-Identifier: Apache-2.0
#include "test/harness/vulkan/device.h"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "spirv/unified1/spirv.hpp"
#include "test/support/paths.h"

// Lavapipe and its LLVM leak a little for each pipeline. No code of ours runs beneath them.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libLLVM\nleak:libvulkan_lvp\n";
}

namespace umber::test {
namespace {

// SPIR-V extensions that Vulkan 1.3 does not include, each with the one that brings it.
struct OptionalExtension {
  const char* spirv;  // Null for one that no module names.
  const char* vulkan;
  VkStructureType features;  // A struct of VkBool32s, or kNoFeatures.
};

constexpr VkStructureType kNoFeatures = VK_STRUCTURE_TYPE_MAX_ENUM;

constexpr OptionalExtension kOptionalExtensions[] = {
    {"SPV_EXT_shader_image_int64", "VK_EXT_shader_image_atomic_int64",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT},
    {"SPV_KHR_fragment_shader_barycentric", "VK_KHR_fragment_shader_barycentric",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR},
    {"SPV_KHR_ray_query", "VK_KHR_ray_query",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR},
    {nullptr, "VK_KHR_acceleration_structure",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR},
    {nullptr, "VK_KHR_deferred_host_operations", kNoFeatures},
    {"SPV_KHR_subgroup_uniform_control_flow", "VK_KHR_shader_subgroup_uniform_control_flow",
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR},
    // Newer than Debian's headers.
    {"SPV_KHR_maximal_reconvergence", "VK_KHR_shader_maximal_reconvergence",
     static_cast<VkStructureType>(1000434000)},
    {"SPV_KHR_cooperative_matrix", "VK_KHR_cooperative_matrix",
     static_cast<VkStructureType>(1000506000)},
    {nullptr, "VK_NV_cooperative_matrix2", static_cast<VkStructureType>(1000593000)},
    {nullptr, "VK_KHR_dynamic_rendering_local_read", static_cast<VkStructureType>(1000232000)},
};

struct FeatureList {
  VkStructureType type;
  void* next;
  VkBool32 enabled[8];  // As many as any of them has.
};

void PrepareDriver() {
  // Lavapipe's memory comes from malloc: if it were zero by luck, missing stores would go unseen.
  mallopt(M_PERTURB, 165);
  const std::string newer = CachePath("conda/env/share/vulkan/icd.d/lvp_icd.x86_64.json");
  if (std::getenv("VK_DRIVER_FILES") == nullptr && access(newer.c_str(), R_OK) == 0) {
    setenv("VK_ICD_FILENAMES", newer.c_str(), /*overwrite=*/0);
  }
}

// Calls one of Vulkan's functions that take a count and an array.
template <typename T, typename Function, typename... Arguments>
std::vector<T> Enumerate(Function function, Arguments... arguments) {
  uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<T> items(count);
  function(arguments..., &count, items.data());
  return items;
}

}  // namespace

void Check(VkResult result, const char* call) {
  if (result != VK_SUCCESS) {
    throw std::runtime_error(std::string(call) + " gave VkResult " + std::to_string(result));
  }
}

const VulkanDevice& VulkanDevice::Get() {
  // Never closed: drivers do not all survive that while the process exits.
  static const VulkanDevice* const device = new VulkanDevice(/*robust=*/false);
  return *device;
}

const VulkanDevice& VulkanDevice::GetRobust() {
  static const VulkanDevice* const device = new VulkanDevice(/*robust=*/true);
  return *device;
}

VulkanDevice::VulkanDevice(bool robust) {
  PrepareDriver();
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
  Check(vkCreateInstance(&info, nullptr, &instance_), "vkCreateInstance");
  ChoosePhysicalDevice();
  Open(robust);
}

// Prefers lavapipe where there is a choice, so that results do not depend on the machine.
void VulkanDevice::ChoosePhysicalDevice() {
  for (VkPhysicalDevice each : Enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_)) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(each, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_3) continue;
    if (!physical_ || properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) physical_ = each;
  }
  if (!physical_) throw std::runtime_error("there is no Vulkan 1.3 device");

  const auto families =
      Enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, physical_);
  const auto family = std::ranges::find_if(
      families, [](const auto& each) { return (each.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0; });
  queue_family_ = family == families.end() ? 0 : static_cast<uint32_t>(family - families.begin());

  VkPhysicalDeviceVulkan13Properties v13 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
  VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v13};
  vkGetPhysicalDeviceProperties2(physical_, &properties);
  properties_ = properties.properties;
  is_old_lavapipe_ = properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU &&
                     VK_API_VERSION_MAJOR(properties_.driverVersion) < 23;
  min_subgroup_size_ = v13.minSubgroupSize;
  max_subgroup_size_ = v13.maxSubgroupSize;
}

void VulkanDevice::Open(bool robust) {
  const auto offered =
      Enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical_, nullptr);
  std::vector<const char*> extensions;
  FeatureList optional_features[std::size(kOptionalExtensions)];
  void* chain = nullptr;
  for (const OptionalExtension& extension : kOptionalExtensions) {
    const std::string_view name = extension.vulkan;
    if (std::ranges::any_of(offered, [&](const auto& has) { return has.extensionName == name; })) {
      if (extension.features != kNoFeatures)
        chain = &(optional_features[extensions.size()] = {extension.features, chain, {}});
      extensions.push_back(extension.vulkan);
    } else if (extension.spirv != nullptr) {
      missing_extensions_.emplace(extension.spirv, name);
    }
  }

  VkPhysicalDeviceVulkan13Features v13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                          chain};
  VkPhysicalDeviceVulkan12Features v12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                          &v13};
  VkPhysicalDeviceVulkan11Features v11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                          &v12};
  VkPhysicalDeviceFeatures2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v11};
  vkGetPhysicalDeviceFeatures2(physical_, &all);
  // The device's own guards would hide a missing bounds check.
  all.features.robustBufferAccess = robust ? VK_TRUE : VK_FALSE;
  v13.robustImageAccess = VK_FALSE;

  const auto note = [this](spv::Capability capability, VkBool32 has, const char* feature) {
    if (!has) missing_capabilities_.emplace(capability, feature);
  };
  note(spv::CapabilityFloat16, v12.shaderFloat16, "shaderFloat16");
  note(spv::CapabilityInputAttachment,
       std::ranges::count(extensions, std::string_view("VK_KHR_dynamic_rendering_local_read")) != 0,
       "dynamicRenderingLocalRead");
  note(spv::CapabilityRuntimeDescriptorArray, v12.runtimeDescriptorArray, "runtimeDescriptorArray");
  note(spv::CapabilityShaderNonUniform, v12.descriptorIndexing, "descriptorIndexing");
  note(spv::CapabilityInt64Atomics, v12.shaderBufferInt64Atomics, "shaderBufferInt64Atomics");
  note(spv::CapabilityStorageInputOutput16, v11.storageInputOutput16, "storageInputOutput16");
  note(spv::CapabilityStoragePushConstant16, v11.storagePushConstant16, "storagePushConstant16");
  note(spv::CapabilityVulkanMemoryModel, v12.vulkanMemoryModel, "vulkanMemoryModel");

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = queue_family_,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &all,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  Check(vkCreateDevice(physical_, &info, nullptr, &device_), "vkCreateDevice");
  vkGetDeviceQueue(device_, queue_family_, 0, &queue_);
}

uint32_t VulkanDevice::MemoryType(uint32_t allowed, VkMemoryPropertyFlags properties) const {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  for (uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
    if ((allowed >> i & 1) && (memory.memoryTypes[i].propertyFlags & properties) == properties) {
      return i;
    }
  }
  throw std::runtime_error("the device has no suitable memory type");
}

std::optional<std::string> VulkanDevice::Lacks(std::span<const uint32_t> module) const {
  constexpr size_t kHeaderWords = 5;
  for (size_t i = kHeaderWords; i + 1 < module.size(); i += module[i] >> spv::WordCountShift) {
    const uint32_t op = module[i] & spv::OpCodeMask;
    if (op == spv::OpCapability) {
      const auto found = missing_capabilities_.find(module[i + 1]);
      if (found != missing_capabilities_.end()) return found->second;
    } else if (op == spv::OpExtension) {
      const auto found = missing_extensions_.find(reinterpret_cast<const char*>(&module[i + 1]));
      if (found != missing_extensions_.end()) return found->second;
    } else {
      break;
    }
  }
  return std::nullopt;
}

bool VulkanDevice::HasSubgroupSize(uint32_t size) const {
  return min_subgroup_size_ <= size && size <= max_subgroup_size_;
}

}  // namespace umber::test
