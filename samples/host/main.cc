// SPDX-License-Identifier: Apache-2.0
// Histogram, scan, scatter and sort through a generated host class. docs/host.md builds it.
#include <wgpu.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

#include "buckets.h"

int main() {
  const auto keep = [](auto, auto* object, WGPUStringView, void* place, void*) {
    *static_cast<decltype(object)*>(place) = object;  // wgpu-native calls back at once.
  };
  WGPUAdapter adapter = nullptr;
  WGPUDevice device = nullptr;
  const WGPUCallbackMode mode = WGPUCallbackMode_AllowSpontaneous;
  wgpuInstanceRequestAdapter(wgpuCreateInstance(nullptr), nullptr, {{}, mode, keep, &adapter, {}});
  if (adapter) wgpuAdapterRequestDevice(adapter, nullptr, {{}, mode, keep, &device, {}});
  if (!device) return std::puts("no WebGPU device"), 1;

  std::vector<uint32_t> keys(100'003);
  std::generate(keys.begin(), keys.end(), std::mt19937());
  const auto make = [&](WGPUBufferUsage usage, uint64_t size) {
    const WGPUBufferDescriptor descriptor = {{}, {}, usage | WGPUBufferUsage_CopyDst, size, false};
    return wgpuDeviceCreateBuffer(device, &descriptor);
  };
  const uint32_t count = keys.size(), bytes = 4 * count;
  const WGPUBufferUsage storage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc;
  WGPUBuffer input = make(storage, bytes), output = make(storage, bytes);
  WGPUBuffer buckets = make(storage, 4 * 256), result = make(WGPUBufferUsage_MapRead, bytes);
  WGPUQueue queue = wgpuDeviceGetQueue(device);
  wgpuQueueWriteBuffer(queue, input, 0, keys.data(), bytes);

  buckets_wgsl::Kernels kernels(device);
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
  const buckets_wgsl::Params params = {count, 24};
  for (const umber_host::Error error :
       {kernels.HistogramCmd(encoder, input, buckets, params, count),
        kernels.ExclusiveScanCmd(encoder, buckets, 256),
        kernels.ScatterCmd(encoder, input, buckets, output, params, count),
        kernels.SortCmd(encoder, output, count)}) {
    if (error != umber_host::Error::kNone) return std::puts("a call was refused"), 1;
  }
  wgpuCommandEncoderCopyBufferToBuffer(encoder, output, 0, result, 0, bytes);
  WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
  wgpuQueueSubmit(queue, 1, &commands);

  wgpuBufferMapAsync(result, WGPUMapMode_Read, 0, bytes, {{}, mode, [](auto...) {}, {}, {}});
  wgpuDevicePoll(device, true, nullptr);
  const auto* got = static_cast<const uint32_t*>(wgpuBufferGetConstMappedRange(result, 0, bytes));
  std::sort(keys.begin(), keys.end());
  const bool same = std::equal(keys.begin(), keys.end(), got);
  std::printf("%u keys: %s\n", count, same ? "as on the CPU" : "WRONG");
  return same ? 0 : 1;
}
