// SPDX-License-Identifier: Apache-2.0
//
// A device of wgpu-native with an open encoder, for the programs that drive host classes.
// wgpu-native calls back at once, and ends the process at any validation error.
#ifndef TEST_HOST_DEVICE_H_
#define TEST_HOST_DEVICE_H_

#include <wgpu.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

class TestDevice {
 public:
  // It has timestamps, and either WebGPU's default limits or the best of the adapter.
  explicit TestDevice(bool best_limits = false) : instance_(wgpuCreateInstance(nullptr)) {
    const auto keep = [](auto, auto* object, WGPUStringView, void* place, void*) {
      *static_cast<decltype(object)*>(place) = object;
      if (object == nullptr) std::exit((std::puts("no WebGPU device"), 1));
    };
    wgpuInstanceRequestAdapter(instance_, nullptr, {{}, kMode, keep, &adapter_, {}});
    WGPULimits limits = {};
    wgpuAdapterGetLimits(adapter_, &limits);
    const WGPUFeatureName feature = WGPUFeatureName_TimestampQuery;
    WGPUDeviceDescriptor descriptor = {};
    descriptor.requiredFeatureCount = 1;
    descriptor.requiredFeatures = &feature;
    if (best_limits) descriptor.requiredLimits = &limits;
    wgpuAdapterRequestDevice(adapter_, &descriptor, {{}, kMode, keep, &device_, {}});
    queue_ = wgpuDeviceGetQueue(device_);
    encoder_ = wgpuDeviceCreateCommandEncoder(device_, nullptr);
  }

  WGPUDevice device() const { return device_; }
  WGPUQueue queue() const { return queue_; }
  WGPUCommandEncoder encoder() const { return encoder_; }

  std::string name() const {
    WGPUAdapterInfo info = {};
    wgpuAdapterGetInfo(adapter_, &info);
    return std::string(info.device.data, info.device.length) + ", " +
           std::string(info.description.data, info.description.length);
  }

  template <typename T = uint32_t>
  WGPUBuffer Upload(const std::vector<T>& values,
                    WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc) {
    const size_t size = sizeof(T) * values.size();
    buffers_.push_back(NewBuffer(usage, size));
    if (size != 0) wgpuQueueWriteBuffer(queue_, buffers_.back(), 0, values.data(), size);
    return buffers_.back();
  }

  // Submits what has been recorded, and opens a new encoder.
  template <typename T = uint32_t>
  std::vector<T> Read(WGPUBuffer buffer) {
    const size_t size = wgpuBufferGetSize(buffer);
    WGPUBuffer staging = NewBuffer(WGPUBufferUsage_MapRead, size);
    wgpuCommandEncoderCopyBufferToBuffer(encoder_, buffer, 0, staging, 0, size);
    Submit();
    wgpuBufferMapAsync(staging, WGPUMapMode_Read, 0, size, {{}, kMode, [](auto...) {}, {}, {}});
    wgpuDevicePoll(device_, true, nullptr);
    std::vector<T> values(size / sizeof(T));
    std::memcpy(values.data(), wgpuBufferGetConstMappedRange(staging, 0, size), size);
    wgpuBufferUnmap(staging);
    wgpuBufferRelease(staging);
    return values;
  }

  void ReleaseBuffers() {
    Submit();
    for (WGPUBuffer buffer : buffers_) wgpuBufferRelease(buffer);
    buffers_.clear();
  }

  // Of the kinds that a host class makes or keeps.
  size_t LiveObjects() const {
    WGPUGlobalReport report;
    wgpuGenerateReport(instance_, &report);
    const WGPUHubReport& hub = report.hub;
    size_t count = 0;
    for (const WGPURegistryReport& kind :
         {hub.buffers, hub.bindGroups, hub.bindGroupLayouts, hub.pipelineLayouts, hub.shaderModules,
          hub.computePipelines, hub.renderPipelines, hub.textureViews, hub.samplers}) {
      count += kind.numKeptFromUser;
    }
    return count;
  }

 private:
  static constexpr WGPUCallbackMode kMode = WGPUCallbackMode_AllowSpontaneous;

  WGPUBuffer NewBuffer(WGPUBufferUsage usage, size_t size) const {
    const WGPUBufferDescriptor descriptor = {{}, {}, usage | WGPUBufferUsage_CopyDst, size, false};
    return wgpuDeviceCreateBuffer(device_, &descriptor);
  }

  void Submit() {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder_, nullptr);
    wgpuQueueSubmit(queue_, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder_);
    encoder_ = wgpuDeviceCreateCommandEncoder(device_, nullptr);
  }

  WGPUInstance instance_;
  WGPUAdapter adapter_ = nullptr;
  WGPUDevice device_ = nullptr;
  WGPUQueue queue_ = nullptr;
  WGPUCommandEncoder encoder_ = nullptr;
  std::vector<WGPUBuffer> buffers_;
};

#endif  // TEST_HOST_DEVICE_H_
