// SPDX-License-Identifier: Apache-2.0
//
// Draws a lit, textured cube to mesh.ppm. The program makes only its own resources: the shaders,
// layouts, pipeline, bind groups and uniform buffer come from the host class of mesh.wgsl.
// docs/host-class.md builds it.
#include <wgpu.h>

#include <cmath>
#include <cstdio>
#include <fstream>
#include <vector>

#include "mesh.h"

namespace {

constexpr uint32_t kSide = 256;
constexpr WGPUCallbackMode kMode = WGPUCallbackMode_AllowSpontaneous;

WGPUDevice OpenDevice() {
  const auto keep = [](auto, auto* object, WGPUStringView, void* place, void*) {
    *static_cast<decltype(object)*>(place) = object;  // wgpu-native calls back at once.
  };
  WGPUAdapter adapter = nullptr;
  WGPUDevice device = nullptr;
  wgpuInstanceRequestAdapter(wgpuCreateInstance(nullptr), nullptr, {{}, kMode, keep, &adapter, {}});
  if (adapter) wgpuAdapterRequestDevice(adapter, nullptr, {{}, kMode, keep, &device, {}});
  return device;
}

template <typename T>
WGPUBuffer NewBuffer(WGPUDevice device, WGPUBufferUsage usage, const std::vector<T>& data) {
  const size_t size = sizeof(T) * data.size();
  const WGPUBufferDescriptor descriptor = {{}, {}, usage | WGPUBufferUsage_CopyDst, size, false};
  WGPUBuffer buffer = wgpuDeviceCreateBuffer(device, &descriptor);
  wgpuQueueWriteBuffer(wgpuDeviceGetQueue(device), buffer, 0, data.data(), size);
  return buffer;
}

WGPUTexture NewTexture(WGPUDevice device, WGPUTextureFormat format, WGPUTextureUsage usage,
                       uint32_t side) {
  const WGPUTextureDescriptor descriptor = {
      {}, {}, usage, WGPUTextureDimension_2D, {side, side, 1}, format, 1, 1, 0, nullptr};
  return wgpuDeviceCreateTexture(device, &descriptor);
}

WGPUTextureView NewCheckerboard(WGPUDevice device) {
  std::vector<uint32_t> texels(16);
  for (uint32_t i = 0; i < 16; ++i) texels[i] = (i + i / 4) % 2 != 0 ? 0xFFF0F0F0 : 0xFF1464F0;
  WGPUTexture texture = NewTexture(device, WGPUTextureFormat_RGBA8Unorm,
                                   WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst, 4);
  const WGPUTexelCopyTextureInfo to = {texture, 0, {}, WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout = {0, 16, 4};
  const WGPUExtent3D size = {4, 4, 1};
  wgpuQueueWriteTexture(wgpuDeviceGetQueue(device), &to, texels.data(), 64, &layout, &size);
  return wgpuTextureCreateView(texture, nullptr);
}

umber_host::Draw NewCube(WGPUDevice device) {
  std::vector<mesh_wgsl::Vertex> vertices;
  std::vector<uint32_t> indices;
  for (uint32_t face = 0; face < 6; ++face) {
    const uint32_t axis = face % 3;
    for (uint32_t corner = 0; corner < 4; ++corner) {
      mesh_wgsl::Vertex& vertex = vertices.emplace_back();
      vertex.uv = {corner % 2 == 0 ? 0.0F : 1.0F, corner < 2 ? 0.0F : 1.0F};
      vertex.position[axis] = vertex.normal[axis] = face < 3 ? 1 : -1;
      vertex.position[(axis + 1) % 3] = 2 * vertex.uv[0] - 1;
      vertex.position[(axis + 2) % 3] = 2 * vertex.uv[1] - 1;
    }
    for (const uint32_t corner : {0, 1, 2, 2, 1, 3}) indices.push_back(4 * face + corner);
  }
  return {static_cast<uint32_t>(indices.size()),
          {NewBuffer(device, WGPUBufferUsage_Vertex, vertices)},
          NewBuffer(device, WGPUBufferUsage_Index, indices)};
}

// Turned about y, and then tilted about x.
mesh_wgsl::Scene NewScene(float yaw, float pitch) {
  mesh_wgsl::Scene scene;
  const float c = std::cos(pitch);
  const float s = std::sin(pitch);
  scene.rotation = {{{std::cos(yaw), s * std::sin(yaw), -c * std::sin(yaw)},
                     {0, c, s},
                     {std::sin(yaw), -s * std::cos(yaw), c * std::cos(yaw)}}};
  scene.to_light = {0.36F, 0.8F, 0.48F};
  return scene;
}

WGPURenderPassEncoder BeginPass(WGPUDevice device, WGPUCommandEncoder encoder, WGPUTexture image) {
  WGPURenderPassColorAttachment color = {};
  color.view = wgpuTextureCreateView(image, nullptr);
  color.depthSlice = WGPU_DEPTH_SLICE_UNDEFINED;
  color.clearValue = {0, 0, 0.2, 1};
  WGPURenderPassDepthStencilAttachment depth = {};
  depth.view = wgpuTextureCreateView(
      NewTexture(device, WGPUTextureFormat_Depth32Float, WGPUTextureUsage_RenderAttachment, kSide),
      nullptr);
  depth.depthClearValue = 1;
  color.loadOp = depth.depthLoadOp = WGPULoadOp_Clear;
  color.storeOp = depth.depthStoreOp = WGPUStoreOp_Store;
  const WGPURenderPassDescriptor descriptor = {{}, {}, 1, &color, &depth, {}, {}};
  return wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
}

bool SubmitAndSave(WGPUDevice device, WGPUCommandEncoder encoder, WGPUTexture image) {
  constexpr size_t kBytes = size_t{4} * kSide * kSide;
  WGPUBuffer result = NewBuffer(device, WGPUBufferUsage_MapRead, std::vector<char>(kBytes));
  const WGPUTexelCopyTextureInfo from = {image, 0, {}, WGPUTextureAspect_All};
  const WGPUTexelCopyBufferInfo to = {{0, 4 * kSide, kSide}, result};
  const WGPUExtent3D size = {kSide, kSide, 1};
  wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &size);
  WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
  wgpuQueueSubmit(wgpuDeviceGetQueue(device), 1, &commands);
  wgpuBufferMapAsync(result, WGPUMapMode_Read, 0, kBytes, {{}, kMode, [](auto...) {}, {}, {}});
  wgpuDevicePoll(device, true, nullptr);

  const auto* pixels = static_cast<const char*>(wgpuBufferGetConstMappedRange(result, 0, kBytes));
  std::ofstream file("mesh.ppm", std::ios::binary);
  file << "P6 " << kSide << ' ' << kSide << " 255\n";
  for (size_t i = 0; i < kBytes; i += 4) file.write(pixels + i, 3);
  return file.flush().good();
}

}  // namespace

int main() {
  WGPUDevice device = OpenDevice();
  if (!device) return std::puts("no WebGPU device"), 1;
  WGPUTexture image =
      NewTexture(device, WGPUTextureFormat_RGBA8Unorm,
                 WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc, kSide);

  mesh_wgsl::Kernels kernels(device);
  mesh_wgsl::Kernels::Overrides overrides;
  overrides.ambient = 0.2F;
  kernels.SetOverrides(overrides);
  const umber_host::RenderState state({WGPUTextureFormat_RGBA8Unorm},
                                      WGPUTextureFormat_Depth32Float);

  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
  WGPURenderPassEncoder pass = BeginPass(device, encoder, image);
  const umber_host::Error error =
      kernels.DrawProjectShadeCmd(pass, state, NewScene(0.6F, 0.5F), NewCheckerboard(device),
                                  wgpuDeviceCreateSampler(device, nullptr), NewCube(device));
  if (error != umber_host::Error::kNone) return std::puts(kernels.error_text().c_str()), 1;
  wgpuRenderPassEncoderEnd(pass);
  wgpuRenderPassEncoderRelease(pass);
  if (!SubmitAndSave(device, encoder, image)) return std::puts("cannot write mesh.ppm"), 1;
  std::puts("wrote mesh.ppm");
}
