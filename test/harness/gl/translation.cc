// SPDX-License-Identifier: Apache-2.0
#include "test/harness/gl/translation.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

namespace umber::test {
namespace {

GLenum ComponentType(const std::string& vertex_format) {
  if (vertex_format.starts_with("float")) return GL_FLOAT;
  if (vertex_format.starts_with("unorm")) return GL_UNSIGNED_BYTE;
  return vertex_format.starts_with("uint") ? GL_UNSIGNED_INT : GL_INT;
}

GLint ComponentCount(const std::string& vertex_format) {
  if (vertex_format.starts_with("unorm")) return 4;
  return vertex_format[vertex_format.size() - 2] == 'x' ? vertex_format.back() - '0' : 1;
}

}  // namespace

GlFormat ToGl(Format format) {
  switch (format) {
    case Format::kRgba8Unorm:
    case Format::kBgra8Unorm: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case Format::kR32Float: return {GL_R32F, GL_RED, GL_FLOAT};
    case Format::kR32Uint: return {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
    case Format::kR32Sint: return {GL_R32I, GL_RED_INTEGER, GL_INT};
    case Format::kRgba32Float: return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    case Format::kRgba32Uint: return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    case Format::kRgba32Sint: return {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT};
    case Format::kR64Uint:
    case Format::kDepth32Float: break;
  }
  return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
}

GLenum TargetOf(const Texture& texture) {
  switch (texture.dimension) {
    case Dimension::k1d:
    case Dimension::k2d: return texture.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    case Dimension::k2dArray: return GL_TEXTURE_2D_ARRAY;
    case Dimension::k3d: return GL_TEXTURE_3D;
    case Dimension::kCube: return GL_TEXTURE_CUBE_MAP;
    case Dimension::kCubeArray: break;
  }
  return GL_TEXTURE_CUBE_MAP_ARRAY;
}

void SwapRedAndBlue(Bytes& pixels) {
  for (size_t i = 0; i < pixels.size(); i += 4) std::swap(pixels[i], pixels[i + 2]);
}

std::vector<std::array<GLenum, 2>> ParametersOf(const Sampler& sampler) {
  const GLenum wrap = sampler.repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE;
  const GLenum magnify = sampler.linear ? GL_LINEAR : GL_NEAREST;
  const GLenum minify = sampler.linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
  const GLenum compare = sampler.compare_less ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE;
  return {{GL_TEXTURE_MAG_FILTER, magnify},  {GL_TEXTURE_MIN_FILTER, minify},
          {GL_TEXTURE_WRAP_S, wrap},         {GL_TEXTURE_WRAP_T, wrap},
          {GL_TEXTURE_WRAP_R, wrap},         {GL_TEXTURE_COMPARE_MODE, compare},
          {GL_TEXTURE_COMPARE_FUNC, GL_LESS}};
}

// GL's instances always count from zero. Its vertices do if the shader adds the first itself.
GlVertices VerticesOf(const Draw& draw, const Shader& shader) {
  const bool adds_first_vertex = std::ranges::any_of(
      shader.output.hidden_values,
      [](const HiddenValue& value) { return value.kind == HiddenKind::kFirstVertex; });
  const uint32_t skipped_vertices = adds_first_vertex ? draw.first_vertex : 0;
  GlVertices result;
  for (const VertexData& vertices : draw.vertex_buffers) {
    if (!shader.options.vertex_buffers.empty()) break;
    const VertexBuffer& layout = vertices.layout;
    const size_t skipped = layout.per_instance ? draw.first_instance : skipped_vertices;
    for (const VertexAttribute& attribute : layout.attributes) {
      result.attributes.push_back(
          {attribute.location, ComponentCount(attribute.format), ComponentType(attribute.format),
           static_cast<GLsizei>(layout.stride), skipped * layout.stride + attribute.offset,
           layout.per_instance ? 1U : 0U, &vertices.data});
    }
  }
  // GL takes flat values from a triangle's last vertex, and ES has no switch for that.
  std::vector<uint32_t>& indices = result.indices;
  indices.resize(draw.vertex_count);
  std::iota(indices.begin(), indices.end(), draw.first_vertex - skipped_vertices);
  for (size_t i = 0; !draw.points && i + 3 <= indices.size(); i += 3) {
    std::rotate(&indices[i], &indices[i + 1], &indices[i + 2] + 1);
  }
  return result;
}

void PutTopRowFirst(const Job& job, Readback& readback) {
  if (job.shaders.front().options.flip_y.value_or(true)) return;
  const auto reverse_rows = [height = job.scene.draw->height](Bytes& image) {
    const size_t row = image.size() / height;
    for (size_t y = 0; row != 0 && y < height / 2; ++y) {
      std::swap_ranges(&image[y * row], &image[(y + 1) * row], &image[(height - 1 - y) * row]);
    }
  };
  std::ranges::for_each(readback.colors, reverse_rows);
  reverse_rows(readback.depth);
}

}  // namespace umber::test
