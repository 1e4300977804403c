// SPDX-License-Identifier: Apache-2.0
//
// The checks that keep a wrong call from spoiling the caller's whole encoder.
#ifndef UMBER_SRC_HOST_RUNTIME_CHECKS_H_
#define UMBER_SRC_HOST_RUNTIME_CHECKS_H_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "src/host/runtime/device.h"

namespace umber_runtime {

// What a call asks of a buffer.
struct Need {
  WGPUBufferUsage usage;
  const char* usage_name;
  std::uint64_t bytes;
  std::uint64_t offset_step = 4;
  std::uint64_t size_step = 4;
};

// Gives the range its size, and checks that it lies in the buffer and meets the need.
inline bool Settle(const char* name, Buffer& range, const Need& need, Verdict& verdict) {
  if (range.buffer == nullptr) return verdict.Fail(Error::kNullResource, "'", name, "' is null");
  if ((wgpuBufferGetUsage(range.buffer) & need.usage) == 0) {
    return verdict.Fail(Error::kWrongUsage, "'", name, "' lacks the usage ", need.usage_name);
  }
  const std::uint64_t whole = wgpuBufferGetSize(range.buffer);
  const std::uint64_t rest = whole - std::min(whole, range.offset);
  if (range.size == WGPU_WHOLE_SIZE) range.size = rest - rest % need.size_step;
  if (range.offset > whole || range.size > rest) {
    return verdict.Fail(Error::kBufferTooSmall, "'", name, "' passes the end of its buffer of ",
                        whole, " bytes");
  }
  if (range.size < need.bytes) {
    return verdict.Fail(Error::kBufferTooSmall, "'", name, "' has ", range.size,
                        " bytes, and needs ", need.bytes);
  }
  return (range.offset % need.offset_step == 0 && range.size % need.size_step == 0) ||
         verdict.Fail(Error::kMisaligned, "'", name, "' needs an offset that is a multiple of ",
                      need.offset_step, ", and a size that is one of ", need.size_step);
}

inline Need StorageNeed(const WGPULimits& limits, std::uint64_t bytes) {
  return {WGPUBufferUsage_Storage, "Storage", bytes, limits.minStorageBufferOffsetAlignment};
}

inline void CheckBindingLimits(const Shaders& shaders, const WGPULimits& limits, Verdict& verdict) {
  std::uint32_t dynamic_uniforms = 0;
  for (const Binding& binding : shaders.bindings) {
    verdict.AtMost(binding.group + std::uint64_t{1}, limits.maxBindGroups, "maxBindGroups");
    verdict.AtMost(binding.layout.binding + std::uint64_t{1}, limits.maxBindingsPerBindGroup,
                   "maxBindingsPerBindGroup");
    if (binding.layout.buffer.type != WGPUBufferBindingType_Uniform) continue;
    verdict.AtMost(binding.layout.buffer.minBindingSize, limits.maxUniformBufferBindingSize,
                   "maxUniformBufferBindingSize");
    ++dynamic_uniforms;
  }
  verdict.AtMost(dynamic_uniforms, limits.maxDynamicUniformBuffersPerPipelineLayout,
                 "maxDynamicUniformBuffersPerPipelineLayout");

  for (const WGPUShaderStage stage :
       {WGPUShaderStage_Vertex, WGPUShaderStage_Fragment, WGPUShaderStage_Compute}) {
    std::uint32_t buffers = 0, samplers = 0, textures = 0, images = 0;
    for (const Binding& binding : shaders.bindings) {
      if ((binding.layout.visibility & stage) == 0) continue;
      buffers += binding.IsWritten() || binding.IsReadOnlyStorage();
      samplers += binding.layout.sampler.type != 0;
      textures += binding.layout.texture.sampleType != 0;
      images += binding.layout.storageTexture.access != 0;
    }
    verdict.AtMost(buffers, limits.maxStorageBuffersPerShaderStage,
                   "maxStorageBuffersPerShaderStage");
    verdict.AtMost(samplers, limits.maxSamplersPerShaderStage, "maxSamplersPerShaderStage");
    verdict.AtMost(textures, limits.maxSampledTexturesPerShaderStage,
                   "maxSampledTexturesPerShaderStage");
    verdict.AtMost(images, limits.maxStorageTexturesPerShaderStage,
                   "maxStorageTexturesPerShaderStage");
  }
}

inline void CheckWorkgroup(const Workgroup& workgroup, const WGPULimits& limits, Verdict& verdict) {
  const auto& size = workgroup.size;
  verdict.AtMost(size[0], limits.maxComputeWorkgroupSizeX, "maxComputeWorkgroupSizeX");
  verdict.AtMost(size[1], limits.maxComputeWorkgroupSizeY, "maxComputeWorkgroupSizeY");
  verdict.AtMost(size[2], limits.maxComputeWorkgroupSizeZ, "maxComputeWorkgroupSizeZ");
  verdict.AtMost(std::uint64_t{size[0]} * size[1] * size[2],
                 limits.maxComputeInvocationsPerWorkgroup, "maxComputeInvocationsPerWorkgroup");
  verdict.AtMost(workgroup.bytes, limits.maxComputeWorkgroupStorageSize,
                 "maxComputeWorkgroupStorageSize");
}

// Settles the arguments' ranges. `read` holds the call's vertex, index and indirect buffers.
inline void CheckArguments(const Shaders& shaders, std::vector<Argument>& arguments,
                           const std::vector<Buffer>& read, const WGPULimits& limits,
                           Verdict& verdict) {
  for (const Binding& binding : shaders.bindings) {
    Argument& argument = arguments[binding.argument];
    if (!binding.IsCallersBuffer()) {
      if (argument.data || argument.view || argument.sampler) continue;
      verdict.Fail(Error::kNullResource, "'", binding.name, "' is null");
      return;
    }
    Buffer& range = argument.range;
    const std::uint64_t least = std::max<std::uint64_t>(binding.layout.buffer.minBindingSize, 4);
    if (!Settle(binding.name, range, StorageNeed(limits, least), verdict)) return;
    verdict.AtMost(range.size, limits.maxStorageBufferBindingSize, "maxStorageBufferBindingSize");

    for (const Buffer& other : read) {
      if (!binding.IsWritten() || other.buffer != range.buffer) continue;
      verdict.Fail(
          Error::kAliased, "'", binding.name,
          "' is written, and its buffer also holds the call's counts, indices or vertices");
    }
    for (const Binding* earlier = shaders.bindings.begin(); earlier != &binding; ++earlier) {
      const Buffer& other = arguments[earlier->argument].range;
      if (other.buffer != range.buffer) continue;
      const bool overlap =
          other.offset < range.offset + range.size && range.offset < other.offset + other.size;
      if (binding.IsWritten() != earlier->IsWritten() || (binding.IsWritten() && overlap)) {
        verdict.Fail(Error::kAliased, "'", earlier->name, "' and '", binding.name,
                     "' share a buffer that is written");
      }
    }
  }
}

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_CHECKS_H_
