// SPDX-License-Identifier: Apache-2.0
//
// The parts of a scene in GL's terms, for OpenGL and WebGL alike.
#ifndef UMBER_TEST_HARNESS_GL_TRANSLATION_H_
#define UMBER_TEST_HARNESS_GL_TRANSLATION_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "test/harness/gl/context.h"
#include "test/harness/oracle.h"

namespace umber::test {

struct GlFormat {
  GLenum internal;
  GLenum channels;
  GLenum type;
};

// GL has no BGRA storage: such texels go in and out as the bytes that they are.
GlFormat ToGl(Format format);
void SwapRedAndBlue(Bytes& pixels);

GLenum TargetOf(const Texture& texture);

// Pairs of a name and a value.
std::vector<std::array<GLenum, 2>> ParametersOf(const Sampler& sampler);

struct GlAttribute {
  GLuint location;
  GLint count;
  GLenum type;  // Bytes are normalized.
  GLsizei stride;
  size_t offset;
  GLuint divisor;
  const Bytes* data;
};

struct GlVertices {
  std::vector<GlAttribute> attributes;
  std::vector<uint32_t> indices;
};

// What to draw with the vertex shader `shader`.
GlVertices VerticesOf(const Draw& draw, const Shader& shader);

// GL reads the bottom row first, which is the top one only if the vertex shader flips y.
void PutTopRowFirst(const Job& job, Readback& readback);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_GL_TRANSLATION_H_
