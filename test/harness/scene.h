// SPDX-License-Identifier: Apache-2.0
//
// The inputs of one dispatch or draw, in WebGPU's terms, so that every target can run it.
//
// Resources are named by their WGSL binding points; Output::slots says where each goes in the
// generated code. As in WebGPU, clip-space +y is up, depth runs from 0 to 1, the first row of an
// image is its top, and counter-clockwise triangles face front. Nothing is culled.
#ifndef UMBER_TEST_HARNESS_SCENE_H_
#define UMBER_TEST_HARNESS_SCENE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "umber/generate.h"

namespace umber::test {

using Bytes = std::vector<uint8_t>;

// A uniform or storage buffer.
struct Buffer {
  BindingPoint point;
  Bytes data;
  uint32_t offset = 0;           // Of the bound range.
  std::optional<uint32_t> size;  // Of the bound range; by default all the rest.
  uint32_t dynamic_offset = 0;   // Into the bound range, for HiddenKind::kBufferOffset.

  uint32_t BoundSize() const { return size.value_or(static_cast<uint32_t>(data.size()) - offset); }
};

enum class Format : uint8_t {
  kRgba8Unorm,
  kBgra8Unorm,
  kR32Float,
  kR32Uint,
  kR32Sint,
  kRgba32Float,
  kRgba32Uint,
  kRgba32Sint,
  kDepth32Float,
  kR64Uint,
};

uint32_t TexelSize(Format format);

enum class Dimension : uint8_t { k1d, k2d, k2dArray, k3d, kCube, kCubeArray };

// A sampled, depth or storage texture, or one plane of an external texture.
struct Texture {
  BindingPoint point;
  Format format = Format::kRgba32Float;
  Dimension dimension = Dimension::k2d;
  std::array<uint32_t, 3> size = {1, 1, 1};  // The third is the depth or the layers, 6 to a cube.
  uint32_t levels = 1;
  uint32_t samples = 1;  // 1 or 4.
  uint32_t plane = 0;    // Of an external texture, whose parameters are the Buffer at `point`.
  // Tightly packed: by level, then layer or slice, then row. A multisampled texture has a single
  // 32-bit-per-channel texel here, to which all its samples are cleared.
  Bytes data;

  std::array<uint32_t, 3> LevelSize(uint32_t level) const;
  uint32_t LevelBytes(uint32_t level) const;
};

struct Sampler {
  BindingPoint point;
  bool linear = false;        // Within a level; between levels the nearest is taken.
  bool repeat = false;        // Otherwise clamps to the edge.
  bool compare_less = false;  // Makes it a comparison sampler: 1 if the reference is less.
};

// Attribute formats are float32, uint32, sint32, their x2, x3 and x4, and unorm8x4. With vertex
// pulling they may be any, and the buffer is bound at the SlotKind::kVertexBuffer whose
// `source.binding` is `layout.slot`.
struct VertexData {
  VertexBuffer layout;
  Bytes data;
};

// One draw into cleared attachments.
struct Draw {
  uint32_t width = 4;
  uint32_t height = 4;
  uint32_t samples = 1;  // 1 or 4. Four samples are averaged when read back.
  std::vector<Format> colors = {Format::kRgba32Float};  // By location; cleared to zero.
  bool depth = false;  // A kDepth32Float attachment, cleared to 1, whose test always passes.
  std::array<float, 2> depth_range = {0, 1};
  bool dual_source = false;  // Blends to the product of the two sources.

  bool points = false;  // Otherwise a triangle list.
  std::vector<VertexData> vertex_buffers;
  uint32_t vertex_count = 3;
  uint32_t instance_count = 1;
  uint32_t first_vertex = 0;
  uint32_t first_instance = 0;

  // A runner without multi-draws makes only the last of them.
  uint32_t draw_count = 1;
  // These are Vulkan's alone. Each view is a layer of what is read back.
  uint32_t views = 1;
  std::array<float, 4> clear_color = {};
  // Where the vertex stage writes what stands in for barycentrics: see vulkan/barycentrics.h.
  std::optional<uint32_t> barycentric_location;

  bool needs_fine_derivatives = false;  // GLSL ES leaves their kind to the driver.
};

// An instance of an acceleration structure, with its one geometry.
struct RayTarget {
  std::vector<float> triangles;  // Nine numbers for each.
  std::vector<float> boxes;      // Or else the least and the greatest corner of each.
  bool opaque = true;
  std::array<float, 3> translation = {};
  uint32_t custom_data = 0;
  uint32_t mask = 0xff;
  uint32_t record_offset = 0;
};

// Resources in a row that have one binding point are the elements of a binding array.
struct Scene {
  std::vector<Buffer> buffers;
  std::vector<Texture> textures;
  std::vector<Sampler> samplers;
  Bytes immediates;  // The value of the shader's var<immediate>.

  std::vector<RayTarget> ray_targets;  // Every acceleration structure has them all.

  // For SPIR-V with `Options::spec_constants`: the id and the 32 bits of each one that is set.
  std::vector<std::array<uint32_t, 2>> spec_constants;

  std::array<uint32_t, 3> workgroups = {1, 1, 1};
  std::optional<Draw> draw;  // Absent for a dispatch.

  // What Debian 12's lavapipe gets wrong in this scene, if anything. It is then skipped there.
  const char* old_lavapipe_fault = nullptr;

  // Null where there is none.
  const Buffer* FindBuffer(BindingPoint point) const;
  const Texture* FindTexture(BindingPoint point, uint32_t plane = 0) const;
  const Sampler* FindSampler(BindingPoint point) const;
  // The resources that are bound there: more than one only for a binding array.
  uint32_t CountAt(BindingPoint point) const;
};

// The immediate block that `output` expects: the scene's immediates at `options.immediate_offset`,
// and each of the hidden values. It has `output.immediate_size` bytes.
Bytes ImmediateBlock(const Scene& scene, const Options& options, const Output& output);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_SCENE_H_
