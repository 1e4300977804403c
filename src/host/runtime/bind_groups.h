// SPDX-License-Identifier: Apache-2.0
//
// Turns a call's arguments into bind groups, which later calls with the same resources share.
#ifndef UMBER_SRC_HOST_RUNTIME_BIND_GROUPS_H_
#define UMBER_SRC_HOST_RUNTIME_BIND_GROUPS_H_

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <vector>

#include "src/host/runtime/device.h"

namespace umber_runtime {

using GroupLayouts = std::vector<Owned<WGPUBindGroupLayout>>;

class BindGroups {
 public:
  BindGroups(const Device& device, umber_host::Config config) : device_(device), config_(config) {}

  // `set` is the SetBindGroup of that kind of pass.
  template <typename Pass, typename SetBindGroup>
  void Set(Pass pass, SetBindGroup set, const Shaders& shaders, const GroupLayouts& layouts,
           const std::vector<Argument>& arguments) {
    ReserveData(shaders);
    const Binding* next = shaders.bindings.begin();
    for (std::uint32_t group = 0; group < layouts.size(); ++group) {
      std::vector<WGPUBindGroupEntry> entries;
      std::vector<std::uint32_t> offsets;
      for (; next != shaders.bindings.end() && next->group == group; ++next) {
        const Argument& argument = arguments[next->argument];
        Buffer range = argument.range;
        if (next->IsData()) {
          const std::uint64_t size = next->layout.buffer.minBindingSize;
          offsets.push_back(WriteData(argument.data, static_cast<std::size_t>(size)));
          range = {data_.get(), 0, RoundUp(size, 4)};
        }
        entries.push_back({nullptr, next->layout.binding, range.buffer, range.offset, range.size,
                           argument.sampler, argument.view});
      }
      set(pass, group, Find(shaders, layouts[group], entries), offsets.size(), offsets.data());
    }
    // The pass holds its own references to the groups that it was given.
    while (cache_.size() > config_.bind_groups) {
      cache_.erase(std::min_element(cache_.begin(), cache_.end(), [](auto& a, auto& b) {
        return a.second.last_use < b.second.last_use;
      }));
    }
  }

  std::size_t size() const { return cache_.size(); }
  void Clear() { cache_.clear(); }

 private:
  struct Cached {
    Owned<WGPUBindGroup> group;
    // What its key names, so that no new object takes the address of one of them.
    Owned<WGPUBindGroupLayout> layout;
    std::vector<std::shared_ptr<void>> resources;
    std::uint64_t last_use = 0;
  };

  std::uint64_t Spaced(std::uint64_t size) const {
    return RoundUp(size, std::max(device_.limits().minUniformBufferOffsetAlignment,
                                  device_.limits().minStorageBufferOffsetAlignment));
  }

  // No byte is written twice, since commands that read it may not have been submitted yet. Those
  // keep an old buffer alive for as long as they need it.
  void ReserveData(const Shaders& shaders) {
    std::uint64_t bytes = 0;
    for (const Binding& binding : shaders.bindings) {
      if (binding.IsData()) bytes += Spaced(binding.layout.buffer.minBindingSize);
    }
    if (data_offset_ + bytes <= data_size_) return;
    if (data_size_ != 0) cache_.clear();
    data_offset_ = 0;
    data_size_ = std::max(bytes, RoundUp(config_.uniform_bytes, 4));
    data_ = device_.NewBuffer(
        "uniform data", WGPUBufferUsage_Uniform | WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst,
        data_size_);
  }

  std::uint32_t WriteData(const void* data, std::size_t size) {
    std::vector<char> words(static_cast<std::size_t>(RoundUp(size, 4)));
    std::memcpy(words.data(), data, size);
    const std::uint64_t offset = data_offset_;
    wgpuQueueWriteBuffer(device_.queue(), data_.get(), offset, words.data(), words.size());
    data_offset_ += Spaced(size);
    return static_cast<std::uint32_t>(offset);
  }

  WGPUBindGroup Find(const Shaders& shaders, const Owned<WGPUBindGroupLayout>& layout,
                     const std::vector<WGPUBindGroupEntry>& entries) {
    std::vector<std::uint64_t> key = {Address(layout.get())};
    for (const WGPUBindGroupEntry& entry : entries) {
      key.insert(key.end(), {Address(entry.buffer), entry.offset, entry.size,
                             Address(entry.textureView), Address(entry.sampler)});
    }
    Cached& cached = cache_[key];
    cached.last_use = ++clock_;
    if (cached.group.get() != nullptr) return cached.group.get();

    WGPUBindGroupDescriptor descriptor = {};
    descriptor.label = View(shaders.entry_point);
    descriptor.layout = layout.get();
    descriptor.entryCount = entries.size();
    descriptor.entries = entries.data();
    cached.group = {wgpuDeviceCreateBindGroup(device_.get(), &descriptor), wgpuBindGroupRelease};
    cached.layout = layout;
    for (const WGPUBindGroupEntry& entry : entries) {
      if (entry.buffer != nullptr) {
        wgpuBufferAddRef(entry.buffer);
        cached.resources.emplace_back(entry.buffer, wgpuBufferRelease);
      } else if (entry.textureView != nullptr) {
        wgpuTextureViewAddRef(entry.textureView);
        cached.resources.emplace_back(entry.textureView, wgpuTextureViewRelease);
      } else {
        wgpuSamplerAddRef(entry.sampler);
        cached.resources.emplace_back(entry.sampler, wgpuSamplerRelease);
      }
    }
    return cached.group.get();
  }

  const Device& device_;
  umber_host::Config config_;
  Owned<WGPUBuffer> data_;
  std::uint64_t data_size_ = 0;
  std::uint64_t data_offset_ = 0;
  std::map<std::vector<std::uint64_t>, Cached> cache_;
  std::uint64_t clock_ = 0;
};

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_BIND_GROUPS_H_
