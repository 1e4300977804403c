// SPDX-License-Identifier: Apache-2.0
//
// Mesa's GLSL compiler, reached through a headless OpenGL or OpenGL ES context.
#ifndef UMBER_TEST_HARNESS_GL_CONTEXT_H_
#define UMBER_TEST_HARNESS_GL_CONTEXT_H_

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "test/harness/oracle.h"

namespace umber::test {

// Makes current a context of the dialect that `glsl` is written in. Contexts are made on first use
// and stay open.
Verdict UseGlContextFor(std::string_view glsl);

// The first extension that `glsl` asks for and the current context lacks.
std::optional<std::string> MissingGlExtension(std::string_view glsl);

// Shaders compiled and linked in the current context. A lone stage is linked as separable.
class GlProgram {
 public:
  explicit GlProgram(std::span<const Shader> shaders);
  GlProgram(const GlProgram&) = delete;
  GlProgram& operator=(const GlProgram&) = delete;
  ~GlProgram() { glDeleteProgram(name_); }

  GLuint name() const { return name_; }
  const Verdict& verdict() const { return verdict_; }

 private:
  Verdict Attach(const Output& output) const;
  Verdict Link() const;

  GLuint name_ = glCreateProgram();
  Verdict verdict_;
};

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_GL_CONTEXT_H_
