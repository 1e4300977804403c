// SPDX-License-Identifier: Apache-2.0
//
// Dispatches and draws through the small WebGPU of webgpu.h, and checks the results.
#include <cstdio>
#include <cstring>
#include <exception>
#include <numeric>

#include "samples/webgpu_vulkan/webgpu.h"

namespace sample {
namespace {

constexpr char kShader[] = R"(
  override width = 1u;
  @id(9) override gain: f32;

  struct Params { count: u32, tint: vec3f }
  @group(3) @binding(40) var<uniform> params: Params;
  @group(1) @binding(7) var<storage, read_write> data: array<u32>;
  @group(0) @binding(12) var picture: texture_2d<f32>;
  @group(2) @binding(0) var nearest: sampler;

  @compute @workgroup_size(width)
  fn scale(@builtin(global_invocation_id) id: vec3u) {
    if id.x < params.count { data[id.x] *= u32(gain); }
  }

  struct Varyings { @builtin(position) position: vec4f, @location(5) alpha: f32 }

  @vertex
  fn place(@location(4) corner: vec2f, @location(1) alpha: f32) -> Varyings {
    return Varyings(vec4(corner, 0, 1), alpha);
  }

  @fragment
  fn shade(in: Varyings) -> @location(0) vec4f {
    return textureSample(picture, nearest, vec2(0.5)) * vec4(params.tint * gain, in.alpha);
  })";

template <typename T>
Buffer Upload(Device& device, const std::vector<T>& values) {
  return device.MakeBuffer(std::as_bytes(std::span(values)));
}

bool Holds(const Buffer& buffer, const std::vector<uint32_t>& words) {
  return std::memcmp(buffer.bytes.data(), words.data(), buffer.bytes.size()) == 0;
}

// Reflection says how large the struct is, and where its members lie.
Buffer MakeParams(Device& device, const ShaderModule& module, uint32_t count,
                  std::array<float, 3> tint) {
  const umber::TypeInfo& type = module.reflection.types[module.reflection.variables[0].type];
  std::vector<std::byte> bytes(type.size);
  std::memcpy(&bytes[type.members[0].offset], &count, sizeof(count));
  std::memcpy(&bytes[type.members[1].offset], tint.data(), sizeof(tint));
  return device.MakeBuffer(bytes);
}

bool Dispatch(Device& device, const ShaderModule& module) {
  constexpr uint32_t kCount = 21;
  std::vector<uint32_t> values(32);
  std::iota(values.begin(), values.end(), 1);
  const Buffer data = Upload(device, values);
  const Buffer params = MakeParams(device, module, kCount, {});

  Pipeline pipeline(device, module, {"scale"}, {{"width", 8}, {"9", 3}});
  device.Submit([&](VkCommandBuffer commands) {
    pipeline.Bind(commands, {{{3, 40}, {params}}, {{1, 7}, {data}}});
    const uint32_t width = pipeline.workgroup_size()[0];
    vkCmdDispatch(commands, (kCount + width - 1) / width, 1, 1);
  });
  for (uint32_t i = 0; i < kCount; ++i) values[i] *= 3;
  return Holds(data, values);
}

// Covers the left one of two pixels.
bool Draw(Device& device, const ShaderModule& module) {
  const Buffer vertices = Upload<float>(device, {0, -3, 0.8F, 0, 3, 0.8F, -3, 0, 0.8F});
  const Buffer params = MakeParams(device, module, 0, {0.1F, 0.2F, 0.5F});
  const Texture picture = device.MakeTexture(1, {{1, 1, 0.6F, 1}});
  const Texture target = device.MakeTexture(2, {});
  VkSampler sampler =
      device.Make(vkCreateSampler, vkDestroySampler, {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO});

  Pipeline pipeline(device, module, {"place", "shade"}, {{"9", 2}});
  device.Submit([&](VkCommandBuffer commands) {
    const VkRenderingAttachmentInfo attachment = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = target.view,
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    const VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                       .renderArea = {{}, {2, 1}},
                                       .layerCount = 1,
                                       .colorAttachmentCount = 1,
                                       .pColorAttachments = &attachment};
    const VkViewport viewport = {0, 1, 2, -1, 0, 1};  // In WebGPU, +y is up.
    const VkDeviceSize offset = 0;
    vkCmdBeginRendering(commands, &rendering);
    pipeline.Bind(
        commands,
        {{{3, 40}, {params}}, {{0, 12}, {.view = picture.view}}, {{2, 0}, {.sampler = sampler}}});
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &rendering.renderArea);
    vkCmdBindVertexBuffers(commands, 0, 1, &vertices.buffer, &offset);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRendering(commands);
  });

  const Buffer pixels = Upload<uint32_t>(device, {1, 1});
  device.Submit([&](VkCommandBuffer commands) {
    const VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                    .imageExtent = {2, 1, 1}};
    vkCmdCopyImageToBuffer(commands, target.image, VK_IMAGE_LAYOUT_GENERAL, pixels.buffer, 1,
                           &copy);
  });
  return Holds(pixels, {0xCC996633, 0});
}

}  // namespace
}  // namespace sample

int main() try {
  sample::Device device;
  const sample::ShaderModule module(sample::kShader);
  const bool dispatched = sample::Dispatch(device, module);
  const bool drawn = sample::Draw(device, module);
  std::printf("dispatch: %s, draw: %s\n", dispatched ? "right" : "WRONG",
              drawn ? "right" : "WRONG");
  return dispatched && drawn ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
