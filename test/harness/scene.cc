// SPDX-License-Identifier: Apache-2.0
#include "test/harness/scene.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace umber::test {
namespace {

std::vector<uint32_t> HiddenWords(const Scene& scene, const HiddenValue& value) {
  const Draw draw = scene.draw.value_or(Draw{});
  const Buffer* buffer = scene.FindBuffer(value.resource);
  const Texture* texture = scene.FindTexture(value.resource);
  switch (value.kind) {
    case HiddenKind::kFirstVertex: return {draw.first_vertex};
    case HiddenKind::kFirstInstance: return {draw.first_instance};
    case HiddenKind::kNumWorkgroups: return {scene.workgroups.begin(), scene.workgroups.end()};
    case HiddenKind::kDepthRange:
      return {std::bit_cast<uint32_t>(draw.depth_range[0]),
              std::bit_cast<uint32_t>(draw.depth_range[1])};
    case HiddenKind::kBufferSize:
      return {buffer ? buffer->BoundSize() - buffer->dynamic_offset : 0};
    case HiddenKind::kBufferOffset: return {buffer ? buffer->dynamic_offset : 0};
    case HiddenKind::kTextureLevels: return {texture ? texture->levels : 0};
    case HiddenKind::kTextureSamples: return {texture ? texture->samples : 0};
    case HiddenKind::kZero: return {0};
    case HiddenKind::kBindingCount: return {scene.CountAt(value.resource)};
    case HiddenKind::kDrawIndex: return {draw.draw_count - 1};
    case HiddenKind::kFramebufferHeight: return {draw.height};
    case HiddenKind::kVertexBufferSize:
      for (const VertexData& vertices : draw.vertex_buffers) {
        if (vertices.layout.slot == value.resource.binding) {
          return {static_cast<uint32_t>(vertices.data.size())};
        }
      }
      return {0};
  }
  return {};
}

// Copies as much as fits.
void Put(Bytes& block, size_t offset, const void* data, size_t size) {
  if (size == 0 || offset >= block.size()) return;
  std::memcpy(&block[offset], data, std::min(size, block.size() - offset));
}

}  // namespace

uint32_t TexelSize(Format format) {
  if (format == Format::kR64Uint) return 8;
  const bool wide = format == Format::kRgba32Float || format == Format::kRgba32Uint ||
                    format == Format::kRgba32Sint;
  return wide ? 16 : 4;
}

std::array<uint32_t, 3> Texture::LevelSize(uint32_t level) const {
  const auto shrink = [level](uint32_t extent) { return std::max(extent >> level, 1u); };
  return {shrink(size[0]), shrink(size[1]),
          dimension == Dimension::k3d ? shrink(size[2]) : size[2]};
}

uint32_t Texture::LevelBytes(uint32_t level) const {
  const auto [width, height, depth] = LevelSize(level);
  return width * height * depth * TexelSize(format);
}

const Buffer* Scene::FindBuffer(BindingPoint point) const {
  const auto found = std::ranges::find(buffers, point, &Buffer::point);
  return found == buffers.end() ? nullptr : &*found;
}

const Texture* Scene::FindTexture(BindingPoint point, uint32_t plane) const {
  for (const Texture& texture : textures) {
    if (texture.point == point && texture.plane == plane) return &texture;
  }
  return nullptr;
}

const Sampler* Scene::FindSampler(BindingPoint point) const {
  const auto found = std::ranges::find(samplers, point, &Sampler::point);
  return found == samplers.end() ? nullptr : &*found;
}

uint32_t Scene::CountAt(BindingPoint point) const {
  if (FindTexture(point, 1) != nullptr) return 1;
  return static_cast<uint32_t>(std::max({std::ranges::count(buffers, point, &Buffer::point),
                                         std::ranges::count(textures, point, &Texture::point),
                                         std::ranges::count(samplers, point, &Sampler::point)}));
}

Bytes ImmediateBlock(const Scene& scene, const Options& options, const Output& output) {
  Bytes block(output.immediate_size);
  Put(block, options.immediate_offset, scene.immediates.data(), scene.immediates.size());
  for (const HiddenValue& value : output.hidden_values) {
    const std::vector<uint32_t> words = HiddenWords(scene, value);
    Put(block, value.offset, words.data(), words.size() * sizeof(uint32_t));
  }
  return block;
}

}  // namespace umber::test
