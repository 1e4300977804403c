// SPDX-License-Identifier: Apache-2.0

#include "src/host/runtime.h"

namespace umber::host {

const char kHostInterface[] = R"(
#include <memory>

#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#ifndef UMBER_HOST_CLASS_TYPES
#define UMBER_HOST_CLASS_TYPES
namespace umber_host {

// After an error, nothing has been recorded.
enum class [[nodiscard]] Error {
  kNone,
  kNullResource,
  kWrongUsage,      // A buffer lacks the Storage or Indirect usage.
  kMisaligned,      // A buffer's offset or size.
  kBufferTooSmall,
  kAliased,         // A buffer that the kernel writes is also used in a way that WebGPU forbids.
  kPastLimits,      // The dispatch, a binding or the kernel is too large for the device.
};

// A range of a buffer; by default all of it.
struct Buffer {
  Buffer(WGPUBuffer whole = nullptr, std::uint64_t start = 0, std::uint64_t bytes = WGPU_WHOLE_SIZE)
      : buffer(whole), offset(start), size(bytes) {}

  WGPUBuffer buffer;
  std::uint64_t offset;
  std::uint64_t size;
};

// Each is rounded up to whole workgroups.
struct Threads {
  Threads(std::uint64_t width, std::uint64_t height = 1, std::uint64_t depth = 1)
      : count{width, height, depth} {}

  std::uint64_t count[3];
};

enum class Scalar : std::uint32_t { kU32, kI32, kF32 };
enum class Transposed { kNone, kLeft, kRight };

struct Config {
  std::uint32_t uniform_bytes = 1 << 20;  // A buffer that has filled up is replaced.
  std::uint32_t bind_groups = 256;        // The least recently used one makes room.
};

}  // namespace umber_host
#endif  // UMBER_HOST_CLASS_TYPES

)";

const char kHostRuntime[] = R"(
using umber_host::Buffer;
using umber_host::Error;
using umber_host::Threads;

// Owns one reference to a WebGPU object.
using Owned = std::shared_ptr<void>;

struct Binding {
  std::size_t argument;
  std::uint32_t group;
  WGPUBindGroupLayoutEntry layout;
};

template <typename Layout>
constexpr Binding Bind(std::size_t argument, std::uint32_t group, std::uint32_t binding,
                       Layout WGPUBindGroupLayoutEntry::*field, Layout layout) {
  WGPUBindGroupLayoutEntry entry = {};
  entry.binding = binding;
  entry.visibility = WGPUShaderStage_Compute;
  entry.*field = layout;
  return {argument, group, entry};
}

struct Constant {
  const char* key;
  double value;
};

struct Module {
  const char* source;
  const Constant* constants;
  std::size_t constant_count;
};

struct Kernel {
  const Module* module;
  const char* name;
  std::uint32_t size[3];
  std::uint64_t workgroup_bytes;
  const Binding* bindings;  // By group, then by binding.
  std::size_t binding_count;
};

struct Argument {
  Argument(Buffer value) : range(value) {}
  Argument(WGPUTextureView value) : view(value) {}
  Argument(WGPUSampler value) : sampler(value) {}
  Argument(const void* value) : data(value) {}

  Buffer range;
  WGPUTextureView view = nullptr;
  WGPUSampler sampler = nullptr;
  const void* data = nullptr;
};

class Runtime {
 public:
  Runtime(WGPUDevice device, umber_host::Config config)
      : device_(device), queue_(wgpuDeviceGetQueue(device)), config_(config) {
    wgpuDeviceAddRef(device);
    objects_.emplace_back(device_, wgpuDeviceRelease);
    objects_.emplace_back(queue_, wgpuQueueRelease);
    wgpuDeviceGetLimits(device, &limits_);
  }

  Error Run(WGPUCommandEncoder encoder, const Kernel& kernel, std::vector<Argument> arguments,
            Threads threads, const Buffer* indirect = nullptr) {
    if (encoder == nullptr) return Error::kNullResource;
    if (!Fits(kernel)) return Error::kPastLimits;
    std::uint32_t groups[3];
    for (int axis = 0; axis < 3; ++axis) {
      const std::uint64_t size = kernel.size[axis];
      const std::uint64_t count = threads.count[axis];
      if (count > size * limits_.maxComputeWorkgroupsPerDimension) return Error::kPastLimits;
      groups[axis] = static_cast<std::uint32_t>((count + size - 1) / size);
    }
    if (const Error error = Check(kernel, arguments, indirect); error != Error::kNone) return error;
    if (groups[0] == 0 || groups[1] == 0 || groups[2] == 0) return Error::kNone;

    const Pipeline& pipeline = PipelineOf(kernel);
    ReserveUniforms(kernel);
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, nullptr);
    const Owned owned(pass, wgpuComputePassEncoderRelease);
    wgpuComputePassEncoderSetPipeline(pass, pipeline.pipeline);
    for (std::uint32_t group = 0; group < pipeline.layouts.size(); ++group) {
      SetGroup(pass, kernel, group, pipeline.layouts[group], arguments);
    }
    if (indirect != nullptr) {
      wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass, indirect->buffer, indirect->offset);
    } else {
      wgpuComputePassEncoderDispatchWorkgroups(pass, groups[0], groups[1], groups[2]);
    }
    wgpuComputePassEncoderEnd(pass);
    return Error::kNone;
  }

  // Narrows a storage buffer to its first `count` words.
  Error Narrow(Buffer& range, std::uint64_t count) const {
    if (count > UINT32_MAX / 2) return Error::kPastLimits;
    const Error error = Settle(range, WGPUBufferUsage_Storage, 4 * count);
    range.size = 4 * count;
    return error != Error::kNone ? error : CheckStorage(range);
  }

  // Working memory for the service kernels, kept from one call to the next.
  Buffer Scratch(std::size_t index, std::uint64_t words) {
    Owned& scratch = scratch_[index];
    if (!scratch || wgpuBufferGetSize(BufferOf(scratch)) < 4 * words) {
      scratch = NewBuffer(WGPUBufferUsage_Storage, 4 * words);
    }
    return {BufferOf(scratch), 0, 4 * words};
  }

  std::size_t cached_bind_groups() const { return cache_.size(); }
  void Trim() {
    cache_.clear();
    scratch_.clear();
  }

 private:
  struct Pipeline {
    WGPUComputePipeline pipeline = nullptr;
    std::vector<WGPUBindGroupLayout> layouts;
  };

  struct CachedGroup {
    WGPUBindGroup group = nullptr;
    // With its resources, so that no new one takes the address of one of them.
    std::vector<Owned> objects;
    std::uint64_t last_use = 0;
  };

  static WGPUBuffer BufferOf(const Owned& owned) { return static_cast<WGPUBuffer>(owned.get()); }
  static std::uint64_t Address(const void* object) {
    return reinterpret_cast<std::uintptr_t>(object);
  }
  static std::uint64_t RoundUp(std::uint64_t size, std::uint64_t step) {
    return (size + step - 1) / step * step;
  }
  static bool IsUniform(const Binding& binding) { return binding.layout.buffer.hasDynamicOffset; }
  static bool IsWritten(const Binding& binding) {
    return binding.layout.buffer.type == WGPUBufferBindingType_Storage;
  }
  static bool IsStorage(const Binding& binding) {
    return IsWritten(binding) || binding.layout.buffer.type == WGPUBufferBindingType_ReadOnlyStorage;
  }

  Owned NewBuffer(WGPUBufferUsage usage, std::uint64_t size) const {
    WGPUBufferDescriptor descriptor = {};
    descriptor.usage = usage;
    descriptor.size = size;
    return Owned(wgpuDeviceCreateBuffer(device_, &descriptor), wgpuBufferRelease);
  }

  bool Fits(const Kernel& kernel) const {
    std::uint32_t uniforms = 0, buffers = 0, samplers = 0, textures = 0, images = 0;
    for (std::size_t i = 0; i < kernel.binding_count; ++i) {
      const Binding& binding = kernel.bindings[i];
      const WGPUBindGroupLayoutEntry& layout = binding.layout;
      if (binding.group >= limits_.maxBindGroups ||
          layout.binding >= limits_.maxBindingsPerBindGroup ||
          (IsUniform(binding) &&
           layout.buffer.minBindingSize > limits_.maxUniformBufferBindingSize)) {
        return false;
      }
      uniforms += IsUniform(binding);
      buffers += IsStorage(binding);
      samplers += layout.sampler.type != 0;
      textures += layout.texture.sampleType != 0;
      images += layout.storageTexture.access != 0;
    }
    return uniforms <= limits_.maxDynamicUniformBuffersPerPipelineLayout &&
           buffers <= limits_.maxStorageBuffersPerShaderStage &&
           samplers <= limits_.maxSamplersPerShaderStage &&
           textures <= limits_.maxSampledTexturesPerShaderStage &&
           images <= limits_.maxStorageTexturesPerShaderStage &&
           kernel.size[0] <= limits_.maxComputeWorkgroupSizeX &&
           kernel.size[1] <= limits_.maxComputeWorkgroupSizeY &&
           kernel.size[2] <= limits_.maxComputeWorkgroupSizeZ &&
           kernel.size[0] * kernel.size[1] * kernel.size[2] <=
               limits_.maxComputeInvocationsPerWorkgroup &&
           kernel.workgroup_bytes <= limits_.maxComputeWorkgroupStorageSize;
  }

  // Gives the range its size, and checks that it is in the buffer.
  static Error Settle(Buffer& range, WGPUBufferUsage usage, std::uint64_t least) {
    if (range.buffer == nullptr) return Error::kNullResource;
    if ((wgpuBufferGetUsage(range.buffer) & usage) == 0) return Error::kWrongUsage;
    const std::uint64_t whole = wgpuBufferGetSize(range.buffer);
    if (range.offset > whole) return Error::kBufferTooSmall;
    if (range.size == WGPU_WHOLE_SIZE) range.size = (whole - range.offset) / 4 * 4;
    if (range.size > whole - range.offset || range.size < least) return Error::kBufferTooSmall;
    return range.offset % 4 == 0 && range.size % 4 == 0 ? Error::kNone : Error::kMisaligned;
  }

  Error CheckStorage(const Buffer& range) const {
    if (range.offset % limits_.minStorageBufferOffsetAlignment != 0) return Error::kMisaligned;
    return range.size > limits_.maxStorageBufferBindingSize ? Error::kPastLimits : Error::kNone;
  }

  Error Check(const Kernel& kernel, std::vector<Argument>& arguments,
              const Buffer* indirect) const {
    Buffer counts = indirect != nullptr ? *indirect : Buffer();
    Error error = indirect != nullptr ? Settle(counts, WGPUBufferUsage_Indirect, 12) : Error::kNone;
    for (std::size_t i = 0; i < kernel.binding_count && error == Error::kNone; ++i) {
      const Binding& binding = kernel.bindings[i];
      Argument& argument = arguments[binding.argument];
      if (!IsStorage(binding)) {
        if (!argument.data && !argument.view && !argument.sampler) return Error::kNullResource;
        continue;
      }
      Buffer& range = argument.range;
      error = Settle(range, WGPUBufferUsage_Storage,
                     std::max<std::uint64_t>(binding.layout.buffer.minBindingSize, 4));
      if (error == Error::kNone) error = CheckStorage(range);
      if (error != Error::kNone) break;
      if (IsWritten(binding) && range.buffer == counts.buffer) return Error::kAliased;
      for (std::size_t j = 0; j < i; ++j) {
        const Buffer& other = arguments[kernel.bindings[j].argument].range;
        if (other.buffer != range.buffer) continue;
        const bool overlap =
            other.offset < range.offset + range.size && range.offset < other.offset + other.size;
        if (IsWritten(binding) != IsWritten(kernel.bindings[j]) || (IsWritten(binding) && overlap)) {
          return Error::kAliased;
        }
      }
    }
    return error;
  }

  WGPUShaderModule ShaderOf(const Module& module) {
    WGPUShaderModule& shader = shaders_[&module];
    if (shader != nullptr) return shader;
    WGPUShaderSourceWGSL source = {};
    source.chain.sType = WGPUSType_ShaderSourceWGSL;
    source.code = {module.source, WGPU_STRLEN};
    WGPUShaderModuleDescriptor descriptor = {};
    descriptor.nextInChain = &source.chain;
    shader = wgpuDeviceCreateShaderModule(device_, &descriptor);
    objects_.emplace_back(shader, wgpuShaderModuleRelease);
    return shader;
  }

  const Pipeline& PipelineOf(const Kernel& kernel) {
    Pipeline& made = pipelines_[&kernel];
    if (made.pipeline != nullptr) return made;
    for (std::size_t next = 0; next < kernel.binding_count;) {
      std::vector<WGPUBindGroupLayoutEntry> entries;
      while (next < kernel.binding_count && kernel.bindings[next].group == made.layouts.size()) {
        entries.push_back(kernel.bindings[next++].layout);
      }
      WGPUBindGroupLayoutDescriptor group = {};
      group.entryCount = entries.size();
      group.entries = entries.data();
      made.layouts.push_back(wgpuDeviceCreateBindGroupLayout(device_, &group));
      objects_.emplace_back(made.layouts.back(), wgpuBindGroupLayoutRelease);
    }
    WGPUPipelineLayoutDescriptor layout = {};
    layout.bindGroupLayoutCount = made.layouts.size();
    layout.bindGroupLayouts = made.layouts.data();

    std::vector<WGPUConstantEntry> constants(kernel.module->constant_count);
    for (std::size_t i = 0; i < constants.size(); ++i) {
      constants[i].key = {kernel.module->constants[i].key, WGPU_STRLEN};
      constants[i].value = kernel.module->constants[i].value;
    }
    WGPUComputePipelineDescriptor descriptor = {};
    descriptor.label = descriptor.compute.entryPoint = {kernel.name, WGPU_STRLEN};
    descriptor.layout = wgpuDeviceCreatePipelineLayout(device_, &layout);
    objects_.emplace_back(descriptor.layout, wgpuPipelineLayoutRelease);
    descriptor.compute.module = ShaderOf(*kernel.module);
    descriptor.compute.constantCount = constants.size();
    descriptor.compute.constants = constants.data();
    made.pipeline = wgpuDeviceCreateComputePipeline(device_, &descriptor);
    objects_.emplace_back(made.pipeline, wgpuComputePipelineRelease);
    return made;
  }

  // No byte is written twice, since commands that read it may not have been submitted yet. Those
  // keep an old buffer alive for as long as they need it.
  void ReserveUniforms(const Kernel& kernel) {
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < kernel.binding_count; ++i) {
      if (!IsUniform(kernel.bindings[i])) continue;
      bytes += RoundUp(kernel.bindings[i].layout.buffer.minBindingSize,
                       limits_.minUniformBufferOffsetAlignment);
    }
    if (uniform_offset_ + bytes <= uniform_size_) return;
    if (uniforms_) cache_.clear();
    uniform_offset_ = 0;
    uniform_size_ = std::max(bytes, RoundUp(config_.uniform_bytes, 4));
    uniforms_ = NewBuffer(WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst, uniform_size_);
  }

  std::uint32_t WriteUniform(const void* data, std::size_t size) {
    std::vector<char> words(RoundUp(size, 4));
    std::memcpy(words.data(), data, size);
    const std::uint64_t offset = uniform_offset_;
    wgpuQueueWriteBuffer(queue_, BufferOf(uniforms_), offset, words.data(), words.size());
    uniform_offset_ += RoundUp(size, limits_.minUniformBufferOffsetAlignment);
    return static_cast<std::uint32_t>(offset);
  }

  void SetGroup(WGPUComputePassEncoder pass, const Kernel& kernel, std::uint32_t group,
                WGPUBindGroupLayout layout, const std::vector<Argument>& arguments) {
    std::vector<WGPUBindGroupEntry> entries;
    std::vector<std::uint32_t> offsets;
    std::vector<std::uint64_t> key = {Address(&kernel), group};
    for (std::size_t i = 0; i < kernel.binding_count; ++i) {
      const Binding& binding = kernel.bindings[i];
      if (binding.group != group) continue;
      const Argument& argument = arguments[binding.argument];
      Buffer range = argument.range;
      if (IsUniform(binding)) {
        const std::uint64_t size = binding.layout.buffer.minBindingSize;
        offsets.push_back(WriteUniform(argument.data, size));
        range = {BufferOf(uniforms_), 0, RoundUp(size, 4)};
      }
      WGPUBindGroupEntry& entry = entries.emplace_back();
      entry.binding = binding.layout.binding;
      entry.buffer = range.buffer;
      entry.offset = range.offset;
      entry.size = range.size;
      entry.textureView = argument.view;
      entry.sampler = argument.sampler;
      key.insert(key.end(), {Address(range.buffer), range.offset, range.size,
                             Address(argument.view), Address(argument.sampler)});
    }
    auto found = cache_.find(key);
    if (found == cache_.end()) found = cache_.emplace(key, NewGroup(layout, entries)).first;
    found->second.last_use = ++clock_;
    wgpuComputePassEncoderSetBindGroup(pass, group, found->second.group, offsets.size(),
                                       offsets.data());
    // A dispatch's groups all stay until its pass has ended.
    while (cache_.size() > std::max<std::size_t>(config_.bind_groups, group + 1)) {
      cache_.erase(std::min_element(cache_.begin(), cache_.end(), [](auto& a, auto& b) {
        return a.second.last_use < b.second.last_use;
      }));
    }
  }

  CachedGroup NewGroup(WGPUBindGroupLayout layout,
                       const std::vector<WGPUBindGroupEntry>& entries) const {
    WGPUBindGroupDescriptor descriptor = {};
    descriptor.layout = layout;
    descriptor.entryCount = entries.size();
    descriptor.entries = entries.data();
    CachedGroup made;
    made.group = wgpuDeviceCreateBindGroup(device_, &descriptor);
    made.objects.emplace_back(made.group, wgpuBindGroupRelease);
    for (const WGPUBindGroupEntry& entry : entries) {
      if (entry.buffer != nullptr) {
        wgpuBufferAddRef(entry.buffer);
        made.objects.emplace_back(entry.buffer, wgpuBufferRelease);
      } else if (entry.textureView != nullptr) {
        wgpuTextureViewAddRef(entry.textureView);
        made.objects.emplace_back(entry.textureView, wgpuTextureViewRelease);
      } else {
        wgpuSamplerAddRef(entry.sampler);
        made.objects.emplace_back(entry.sampler, wgpuSamplerRelease);
      }
    }
    return made;
  }

  WGPUDevice device_;
  WGPUQueue queue_;
  umber_host::Config config_;
  WGPULimits limits_ = {};
  std::vector<Owned> objects_;
  std::map<const Module*, WGPUShaderModule> shaders_;
  std::map<const Kernel*, Pipeline> pipelines_;
  std::map<std::size_t, Owned> scratch_;
  Owned uniforms_;
  std::uint64_t uniform_size_ = 0;
  std::uint64_t uniform_offset_ = 0;
  std::map<std::vector<std::uint64_t>, CachedGroup> cache_;
  std::uint64_t clock_ = 0;
};

)";

}  // namespace umber::host
