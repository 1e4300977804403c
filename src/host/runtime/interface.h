// SPDX-License-Identifier: Apache-2.0
//
// The types that the methods of every host class take and return.
#ifndef UMBER_SRC_HOST_RUNTIME_INTERFACE_H_
#define UMBER_SRC_HOST_RUNTIME_INTERFACE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include "src/host/runtime/types.h"

#ifndef UMBER_HOST_CLASS_TYPES
#define UMBER_HOST_CLASS_TYPES
namespace umber_host {

// After an error, nothing has been recorded, and the class's `error_text` names the cause.
enum class [[nodiscard]] Error {
  kNone,
  kNullResource,
  kWrongUsage,  // A buffer lacks the usage that the call needs.
  kMisaligned,  // A buffer's offset or size.
  kBufferTooSmall,
  kAliased,          // A buffer that the kernel writes is also used in a way that WebGPU forbids.
  kPastLimits,       // The dispatch, a binding or the kernel is too large for the device.
  kMissingOverride,  // The shader uses an override that has no value and no default.
  kUnknownSize,      // The overrides give no workgroup size that the class can work out.
  kWrongVertices,    // The vertex layouts, vertex buffers and vertex shader do not agree.
};

constexpr const char* ErrorText(Error error) {
  switch (error) {
    case Error::kNone: return "no error";
    case Error::kNullResource: return "a resource is null";
    case Error::kWrongUsage: return "a buffer lacks a usage";
    case Error::kMisaligned: return "a buffer range is misaligned";
    case Error::kBufferTooSmall: return "a buffer is too small";
    case Error::kAliased: return "a buffer that is written is also used otherwise";
    case Error::kPastLimits: return "the call passes the device's limits";
    case Error::kMissingOverride: return "an override has no value";
    case Error::kUnknownSize: return "the overrides give no known workgroup size";
    case Error::kWrongVertices: return "the vertex buffers do not fit the shader";
  }
  return "an unknown error";
}

// A range of a buffer; by default all of it.
struct Buffer {
  Buffer(WGPUBuffer whole = nullptr, std::uint64_t start = 0, std::uint64_t bytes = WGPU_WHOLE_SIZE)
      : buffer(whole), offset(start), size(bytes) {}

  WGPUBuffer buffer;
  std::uint64_t offset;
  std::uint64_t size;
};

// A float texture that the shader samples. A view cannot be asked for its format, so give that if
// the device may be unable to filter it. The texture's samplers must then be non-filtering.
struct SampledTexture {
  SampledTexture(WGPUTextureView texture = nullptr,
                 WGPUTextureFormat its_format = WGPUTextureFormat_Undefined)
      : view(texture), format(its_format) {}
  template <typename Handle,
            typename = std::enable_if_t<std::is_convertible_v<Handle, WGPUTextureView>>>
  SampledTexture(Handle&& handle) : view(handle), format(WGPUTextureFormat_Undefined) {}

  WGPUTextureView view;
  WGPUTextureFormat format;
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

// What tools see of one call.
struct Marks {
  std::string label = {};  // Of a compute pass, by default the kernel's name; or of a draw.
  // If not null, it gets the times at which the compute pass begins and ends.
  WGPUQuerySet timestamps = nullptr;
  std::uint32_t begin_index = 0;
  std::uint32_t end_index = 1;
};

struct ColorTarget {
  ColorTarget(WGPUTextureFormat its_format, std::optional<WGPUBlendState> blending = std::nullopt,
              WGPUColorWriteMask mask = WGPUColorWriteMask_All)
      : format(its_format), blend(blending), write_mask(mask) {}

  WGPUTextureFormat format;
  std::optional<WGPUBlendState> blend;
  WGPUColorWriteMask write_mask;
};

struct VertexLayout {
  template <typename Attributes = std::vector<VertexAttribute>>
  VertexLayout(std::uint64_t its_stride, const Attributes& list,
               WGPUVertexStepMode mode = WGPUVertexStepMode_Vertex)
      : stride(its_stride), attributes(list.begin(), list.end()), step_mode(mode) {}

  std::uint64_t stride;
  std::vector<VertexAttribute> attributes;
  WGPUVertexStepMode step_mode;
};

// What a render pipeline has beside its shaders. One pipeline is made for each distinct state.
struct RenderState {
  // A list of triangles. With a depth format, the nearest fragment wins.
  RenderState(std::vector<ColorTarget> colors = {},
              WGPUTextureFormat depth_format = WGPUTextureFormat_Undefined)
      : targets(std::move(colors)) {
    primitive.topology = WGPUPrimitiveTopology_TriangleList;
    primitive.frontFace = WGPUFrontFace_CCW;
    primitive.cullMode = WGPUCullMode_None;
    depth_stencil.format = depth_format;
    depth_stencil.depthWriteEnabled = WGPUOptionalBool_True;
    depth_stencil.depthCompare = WGPUCompareFunction_Less;
    depth_stencil.stencilFront =
        depth_stencil.stencilBack = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                     WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    depth_stencil.stencilReadMask = depth_stencil.stencilWriteMask = multisample.mask = UINT32_MAX;
    multisample.count = 1;
  }

  std::vector<ColorTarget> targets;
  WGPUPrimitiveState primitive = {};
  WGPUDepthStencilState depth_stencil = {};  // Unused while its format is undefined.
  WGPUMultisampleState multisample = {};
  // If empty, the attributes come from one buffer of the vertex shader's `Vertex`.
  std::vector<VertexLayout> vertex_layouts;
};

struct Draw {
  std::uint32_t count = 0;            // Of indices, or of vertices if there are none.
  std::vector<Buffer> vertices = {};  // One for each vertex layout.
  Buffer indices = {};
  WGPUIndexFormat index_format = WGPUIndexFormat_Uint32;
  std::uint32_t instances = 1;
  std::uint32_t first = 0;       // The first index or vertex.
  std::int32_t base_vertex = 0;  // Added to each index.
  std::uint32_t first_instance = 0;
  Buffer indirect = {};  // If not null, the counts and the starts are read from it.
};

}  // namespace umber_host
#endif  // UMBER_HOST_CLASS_TYPES

#endif  // UMBER_SRC_HOST_RUNTIME_INTERFACE_H_
