// SPDX-License-Identifier: Apache-2.0
//
// Times naga's front end, through wgpu-native's createShaderModule.
//
// Usage: umber-time-naga FILE...
// Prints a line for each file: its least time in microseconds, or "refused".

#include <webgpu.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <string>

#include "test/harness/system.h"

namespace {

constexpr int kRuns = 30;

// wgpu-native answers both requests before it returns.
WGPUDevice OpenDevice(bool& refused) {
  WGPUAdapter adapter = nullptr;
  WGPURequestAdapterCallbackInfo adapter_request = {.userdata1 = &adapter};
  adapter_request.callback = [](WGPURequestAdapterStatus, WGPUAdapter found, WGPUStringView,
                                void* result,
                                void*) { *static_cast<WGPUAdapter*>(result) = found; };
  wgpuInstanceRequestAdapter(wgpuCreateInstance(nullptr), nullptr, adapter_request);
  if (adapter == nullptr) return nullptr;

  WGPUDeviceDescriptor descriptor = {};
  descriptor.uncapturedErrorCallbackInfo.userdata1 = &refused;
  descriptor.uncapturedErrorCallbackInfo.callback = [](const WGPUDevice*, WGPUErrorType,
                                                       WGPUStringView, void* flag,
                                                       void*) { *static_cast<bool*>(flag) = true; };
  WGPUDevice device = nullptr;
  WGPURequestDeviceCallbackInfo device_request = {.userdata1 = &device};
  device_request.callback = [](WGPURequestDeviceStatus, WGPUDevice found, WGPUStringView,
                               void* result, void*) { *static_cast<WGPUDevice*>(result) = found; };
  wgpuAdapterRequestDevice(adapter, &descriptor, device_request);
  return device;
}

double LeastMicroseconds(WGPUDevice device, const std::string& source) {
  const WGPUShaderSourceWGSL wgsl = {.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                     .code = {source.data(), source.size()}};
  const WGPUShaderModuleDescriptor descriptor = {.nextInChain = &wgsl.chain};
  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < kRuns; ++run) {
    const auto start = std::chrono::steady_clock::now();
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(device, &descriptor);
    least = std::min(
        least, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                   .count());
    wgpuShaderModuleRelease(module);
  }
  return least;
}

}  // namespace

int main(int argc, char** argv) {
  bool refused = false;
  WGPUDevice device = OpenDevice(refused);
  if (device == nullptr) {
    std::fputs("wgpu-native found no device\n", stderr);
    return 1;
  }
  for (int i = 1; i < argc; ++i) {
    refused = false;
    const double time = LeastMicroseconds(device, umber::test::ReadFile(argv[i]).value());
    std::puts(refused ? "refused" : std::to_string(time).c_str());
  }
  return 0;
}
