// SPDX-License-Identifier: Apache-2.0
//
// A small WebGPU on Vulkan: shader modules, pipelines with `layout: "auto"`, and bind groups. All
// that it knows of a shader comes from Umber.
#ifndef SAMPLES_WEBGPU_VULKAN_WEBGPU_H_
#define SAMPLES_WEBGPU_VULKAN_WEBGPU_H_

#include <array>
#include <map>
#include <string_view>
#include <vector>

#include "samples/webgpu_vulkan/device.h"
#include "umber/generate.h"
#include "umber/reflection.h"

namespace sample {

struct ShaderModule {
  explicit ShaderModule(std::string_view source);
  explicit ShaderModule(const umber::Program& checked);

  umber::Program program;
  umber::Reflection reflection;
};

// One of the three is set.
struct Resource {
  Buffer buffer;
  VkImageView view = VK_NULL_HANDLE;
  VkSampler sampler = VK_NULL_HANDLE;
};

class Pipeline {
 public:
  // Takes a compute entry point, or a vertex and a fragment one. Vertex attributes are packed in
  // one buffer, in the order of their declarations.
  Pipeline(Device& device, const ShaderModule& module, const std::vector<std::string_view>& names,
           const std::vector<umber::OverrideValue>& constants);

  // Checks the resources against the layout, and binds them and the pipeline.
  void Bind(VkCommandBuffer commands, const std::map<umber::BindingPoint, Resource>& resources);

  const std::array<uint32_t, 3>& workgroup_size() const { return workgroup_size_; }

 private:
  struct Entry {
    const umber::VariableInfo* variable = nullptr;
    VkDescriptorSetLayoutBinding binding = {};
  };

  void MakeLayout(const umber::Reflection& reflection,
                  const std::vector<const umber::EntryPointInfo*>& entry_points);
  VkPipeline MakeRenderPipeline(const umber::EntryPointInfo& vertex,
                                const std::vector<VkPipelineShaderStageCreateInfo>& stages) const;

  Device& device_;
  std::map<umber::BindingPoint, Entry> entries_;
  VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  VkPipelineBindPoint bind_point_ = VK_PIPELINE_BIND_POINT_COMPUTE;
  std::array<uint32_t, 3> workgroup_size_ = {};
};

}  // namespace sample

#endif  // SAMPLES_WEBGPU_VULKAN_WEBGPU_H_
