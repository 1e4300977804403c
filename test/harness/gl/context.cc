// SPDX-License-Identifier: Apache-2.0
//
// Opens llvmpipe through EGL, with no window, and compiles shaders in it.
#include "test/harness/gl/context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "test/harness/vulkan/device.h"

namespace umber::test {
namespace {

constexpr GLsizei kLogSize = 4096;

EGLDisplay OpenDisplay() {
  // A newer lavapipe brings newer system libraries, which must be loaded before llvmpipe's.
  VulkanDevice::Get();
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", /*overwrite=*/0);
  setenv("GALLIVM_PERF", "nopt", /*overwrite=*/0);  // Each shader runs once.
  // Older llvmpipe compiles GLSL 4.60, but does not say so.
  setenv("MESA_GL_VERSION_OVERRIDE", "4.6", /*overwrite=*/0);
  setenv("MESA_GLSL_VERSION_OVERRIDE", "460", /*overwrite=*/0);
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  eglInitialize(display, nullptr, nullptr);
  return display;
}

EGLContext CreateContext(EGLDisplay display, EGLint major, EGLint minor) {
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor,
                               EGL_NONE};
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

EGLContext EsContext(EGLDisplay display) {
  eglBindAPI(EGL_OPENGL_ES_API);
  static EGLContext context = CreateContext(display, 3, 2);
  return context;
}

EGLContext DesktopContext(EGLDisplay display) {
  eglBindAPI(EGL_OPENGL_API);
  static EGLContext context = CreateContext(display, 4, 5);
  return context;
}

bool HasExtension(const std::string& name) {
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  for (GLuint i = 0; i < static_cast<GLuint>(count); ++i) {
    if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i))) return true;
  }
  return false;
}

GLenum ShaderType(Stage stage) {
  if (stage == Stage::kVertex) return GL_VERTEX_SHADER;
  return stage == Stage::kFragment ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER;
}

}  // namespace

Verdict UseGlContextFor(std::string_view glsl) {
  static EGLDisplay display = OpenDisplay();
  const bool es = glsl.substr(0, glsl.find('\n')).ends_with(" es");
  EGLContext context = es ? EsContext(display) : DesktopContext(display);
  if (context == EGL_NO_CONTEXT ||
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
    return Verdict::Failed("EGL gives no headless context: is Mesa's llvmpipe installed?");
  }
  return Verdict::Passed();
}

std::optional<std::string> MissingGlExtension(std::string_view glsl) {
  const std::string text(glsl);
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    line = absl::StripLeadingAsciiWhitespace(line);
    if (!absl::ConsumePrefix(&line, "#extension ")) continue;
    std::string name(line.substr(0, line.find_first_of(" :")));
    if (!HasExtension(name)) return name;
  }
  return std::nullopt;
}

GlProgram::GlProgram(std::span<const Shader> shaders) {
  for (const Shader& shader : shaders) {
    verdict_ = Attach(shader.output);
    if (!verdict_.passed()) return;
  }
  if (shaders.size() == 1) glProgramParameteri(name_, GL_PROGRAM_SEPARABLE, GL_TRUE);
  verdict_ = Link();
}

Verdict GlProgram::Attach(const Output& output) const {
  const GLuint shader = glCreateShader(ShaderType(output.stage));
  const char* text = output.text.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  char log[kLogSize] = "";
  glGetShaderInfoLog(shader, kLogSize, nullptr, log);
  glAttachShader(name_, shader);
  glDeleteShader(shader);
  return compiled == GL_TRUE ? Verdict::Passed() : Verdict::Failed(std::string("Mesa: ") + log);
}

Verdict GlProgram::Link() const {
  glLinkProgram(name_);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return Verdict::Passed();
  char log[kLogSize] = "";
  glGetProgramInfoLog(name_, kLogSize, nullptr, log);
  return Verdict::Failed(std::string("Mesa's linker: ") + log);
}

}  // namespace umber::test
