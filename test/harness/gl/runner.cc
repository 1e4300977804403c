// SPDX-License-Identifier: Apache-2.0
//
// Turns a scene into GL objects, dispatches or draws, and reads the results back. It keeps to the
// calls that OpenGL 4.5 and OpenGL ES 3.2 share.
#include "test/harness/gl/runner.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "test/harness/gl/context.h"
#include "test/harness/gl/translation.h"

namespace umber::test {
namespace {

bool IsLayered(GLenum target) {
  return target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_3D ||
         target == GL_TEXTURE_CUBE_MAP_ARRAY;
}

GLint Int(size_t value) { return static_cast<GLint>(value); }

// Clears a draw buffer, or the depth buffer, to one texel of 32-bit channels.
void ClearTo(Format format, Bytes texel, GLint draw_buffer = 0) {
  texel.resize(16);
  const GlFormat gl = ToGl(format);
  if (gl.type == GL_UNSIGNED_INT) {
    glClearBufferuiv(GL_COLOR, draw_buffer, reinterpret_cast<const GLuint*>(texel.data()));
  } else if (gl.type == GL_INT) {
    glClearBufferiv(GL_COLOR, draw_buffer, reinterpret_cast<const GLint*>(texel.data()));
  } else {
    glClearBufferfv(format == Format::kDepth32Float ? GL_DEPTH : GL_COLOR, draw_buffer,
                    reinterpret_cast<const GLfloat*>(texel.data()));
  }
}

void AppendPixels(Format format, uint32_t width, uint32_t height, Bytes& pixels) {
  const size_t start = pixels.size();
  pixels.resize(start + size_t{width} * height * TexelSize(format));
  const GlFormat gl = ToGl(format);
  glReadPixels(0, 0, Int(width), Int(height), gl.channels, gl.type, &pixels[start]);
}

void PointAttribute(const GlAttribute& attribute) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer.
  const void* offset = reinterpret_cast<const void*>(attribute.offset);
  if (attribute.type == GL_INT || attribute.type == GL_UNSIGNED_INT) {
    glVertexAttribIPointer(attribute.location, attribute.count, attribute.type, attribute.stride,
                           offset);
  } else {
    glVertexAttribPointer(attribute.location, attribute.count, attribute.type, GL_TRUE,
                          attribute.stride, offset);
  }
  glEnableVertexAttribArray(attribute.location);
  glVertexAttribDivisor(attribute.location, attribute.divisor);
}

// The GL objects of one kind that a run made.
class Objects {
 public:
  using Create = void (*)(GLsizei, GLuint*);
  using Destroy = void (*)(GLsizei, const GLuint*);

  Objects(Create create, Destroy destroy) : create_(create), destroy_(destroy) {}
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;
  ~Objects() { destroy_(Int(names_.size()), names_.data()); }

  GLuint New() {
    create_(1, &names_.emplace_back());
    return names_.back();
  }
  GLuint operator[](ptrdiff_t index) const { return names_[static_cast<size_t>(index)]; }

 private:
  Create create_;
  Destroy destroy_;
  std::vector<GLuint> names_;
};

class Run {
 public:
  Run(const Job& job, GLuint program) : job_(job), scene_(job.scene), program_(program) {}

  Readback Execute() {
    glUseProgram(program_);
    // The scene's objects come first in their lists, in its order.
    for (const Buffer& buffer : scene_.buffers) Upload(buffer.data);
    for (const Texture& texture : scene_.textures) Upload(texture);
    for (const Shader& shader : job_.shaders) {
      for (const Slot& slot : shader.output.slots) {
        if (!Bind(shader, slot)) return Failure("the scene has nothing for " + slot.name);
      }
    }

    Readback result;
    if (scene_.draw) {
      Render(*scene_.draw, result);
    } else {
      glDispatchCompute(scene_.workgroups[0], scene_.workgroups[1], scene_.workgroups[2]);
    }
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    for (const Buffer& buffer : scene_.buffers) result.buffers.push_back(Download(buffer));
    for (const Texture& texture : scene_.textures) result.textures.push_back(Download(texture));
    const GLenum error = glGetError();
    return error == GL_NO_ERROR ? result : Failure(absl::StrCat("GL error 0x", absl::Hex(error)));
  }

 private:
  static Readback Failure(std::string reason) { return {Verdict::Failed(std::move(reason))}; }

  // A uniform block's size is a multiple of 16, and its buffer must be as large.
  static GLsizeiptr BlockSize(size_t size) { return Int((size + 15) / 16 * 16); }

  GLuint NameOf(const Buffer& buffer) const { return buffers_[&buffer - scene_.buffers.data()]; }
  GLuint NameOf(const Texture& texture) const {
    return textures_[&texture - scene_.textures.data()];
  }

  GLuint Upload(const Bytes& data) {
    const GLuint buffer = buffers_.New();
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, BlockSize(data.size()), nullptr, GL_DYNAMIC_READ);
    glBufferSubData(GL_ARRAY_BUFFER, 0, Int(data.size()), data.data());
    return buffer;
  }

  void Upload(const Texture& texture) {
    const GLenum target = TargetOf(texture);
    const GlFormat format = ToGl(texture.format);
    const auto [width, height, depth] = texture.size;
    glBindTexture(target, textures_.New());
    if (texture.samples > 1) {
      glTexStorage2DMultisample(target, Int(texture.samples), format.internal, Int(width),
                                Int(height), GL_TRUE);
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_.New());
      const bool is_depth = texture.format == Format::kDepth32Float;
      glFramebufferTexture2D(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                             target, NameOf(texture), 0);
      ClearTo(texture.format, texture.data);
      return;
    }

    if (IsLayered(target)) {
      glTexStorage3D(target, Int(texture.levels), format.internal, Int(width), Int(height),
                     Int(depth));
    } else {
      glTexStorage2D(target, Int(texture.levels), format.internal, Int(width), Int(height));
    }
    // An integer texture with the default filters is incomplete, even as an image.
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (texture.format == Format::kBgra8Unorm) {
      glTexParameteri(target, GL_TEXTURE_SWIZZLE_R, GL_BLUE);
      glTexParameteri(target, GL_TEXTURE_SWIZZLE_B, GL_RED);
    }
    const uint8_t* texels = texture.data.data();
    for (uint32_t level = 0; level < texture.levels; ++level) {
      UploadLevel(texture, level, texels);
      texels += texture.LevelBytes(level);
    }
  }

  static void UploadLevel(const Texture& texture, uint32_t level, const uint8_t* texels) {
    const GLenum target = TargetOf(texture);
    const GlFormat format = ToGl(texture.format);
    const auto [width, height, depth] = texture.LevelSize(level);
    if (IsLayered(target)) {
      glTexSubImage3D(target, Int(level), 0, 0, 0, Int(width), Int(height), Int(depth),
                      format.channels, format.type, texels);
      return;
    }
    const GLenum first = target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target;
    for (uint32_t face = 0; face < depth; ++face) {
      glTexSubImage2D(first + face, Int(level), 0, 0, Int(width), Int(height), format.channels,
                      format.type, texels + size_t{face} * texture.LevelBytes(level) / depth);
    }
  }

  bool Bind(const Shader& shader, const Slot& slot) {
    if (BindsByName(shader.output)) BindByName(slot);
    switch (slot.kind) {
      case SlotKind::kUniformBuffer:
      case SlotKind::kExternalParameters: return BindBuffer(GL_UNIFORM_BUFFER, slot);
      case SlotKind::kStorageBuffer:
      case SlotKind::kReadOnlyStorageBuffer: return BindBuffer(GL_SHADER_STORAGE_BUFFER, slot);
      case SlotKind::kTexture:
      case SlotKind::kExternalPlane0:
      case SlotKind::kExternalPlane1: return BindTexture(slot);
      case SlotKind::kStorageTexture:
      case SlotKind::kReadOnlyStorageTexture: return BindImage(slot);
      case SlotKind::kImmediates: BindImmediates(shader, slot); return true;
      case SlotKind::kVertexBuffer: return BindPulledVertices(slot);
      case SlotKind::kSampler:
      case SlotKind::kAccelerationStructure:
      case SlotKind::kColorInput:
      case SlotKind::kArgumentBuffer: break;
    }
    return false;
  }

  // These versions have no `binding` qualifier.
  static bool BindsByName(const Output& output) {
    const Version version = output.version;
    return version == Version{3, 0} || (version >= Version{3, 3} && version < Version{4, 2});
  }

  void BindByName(const Slot& slot) const {
    const GLuint block = glGetUniformBlockIndex(program_, slot.name.c_str());
    if (block != GL_INVALID_INDEX) glUniformBlockBinding(program_, block, slot.target.binding);
    if (slot.kind == SlotKind::kImmediates) return;
    glUniform1i(glGetUniformLocation(program_, slot.name.c_str()), Int(slot.target.binding));
  }

  void BindImmediates(const Shader& shader, const Slot& slot) {
    const Bytes block = ImmediateBlock(scene_, shader.options, shader.output);
    if (shader.options.glsl_plain_uniforms) {
      glUniform4uiv(glGetUniformLocation(program_, slot.name.c_str()), Int(block.size() / 16),
                    reinterpret_cast<const GLuint*>(block.data()));
    } else {
      glBindBufferBase(GL_UNIFORM_BUFFER, slot.target.binding, Upload(block));
    }
  }

  bool BindBuffer(GLenum target, const Slot& slot) const {
    const Buffer* buffer = scene_.FindBuffer(slot.source);
    if (buffer == nullptr) return false;
    const uint32_t size = buffer->BoundSize();
    glBindBufferRange(target, slot.target.binding, NameOf(*buffer), buffer->offset,
                      target == GL_UNIFORM_BUFFER ? BlockSize(size) : size);
    return true;
  }

  bool BindPulledVertices(const Slot& slot) {
    for (const VertexData& vertices : scene_.draw->vertex_buffers) {
      if (vertices.layout.slot != slot.source.binding) continue;
      glBindBufferRange(GL_SHADER_STORAGE_BUFFER, slot.target.binding, Upload(vertices.data), 0,
                        Int(vertices.data.size()));
      return true;
    }
    return false;
  }

  bool BindTexture(const Slot& slot) {
    const uint32_t plane = slot.kind == SlotKind::kExternalPlane1 ? 1 : 0;
    const Texture* texture = scene_.FindTexture(slot.source, plane);
    const Sampler placeholder;
    const Sampler* sampler = slot.sampler ? scene_.FindSampler(*slot.sampler) : &placeholder;
    if (texture == nullptr || sampler == nullptr) return false;
    glActiveTexture(GL_TEXTURE0 + slot.target.binding);
    glBindTexture(TargetOf(*texture), NameOf(*texture));
    glBindSampler(slot.target.binding, texture->samples > 1 ? 0 : NewSampler(*sampler));
    return true;
  }

  GLuint NewSampler(const Sampler& sampler) {
    const GLuint name = samplers_.New();
    for (const auto [parameter, value] : ParametersOf(sampler)) {
      glSamplerParameteri(name, parameter, Int(value));
    }
    return name;
  }

  bool BindImage(const Slot& slot) {
    const Texture* texture = scene_.FindTexture(slot.source);
    if (texture == nullptr) return false;
    glBindImageTexture(slot.target.binding, NameOf(*texture), 0, IsLayered(TargetOf(*texture)), 0,
                       GL_READ_WRITE, ToGl(texture->format).internal);
    images_.push_back(texture);
    return true;
  }

  // Leaves the new framebuffer bound, and cleared.
  GLuint NewFramebuffer(const Draw& draw, uint32_t samples) {
    const GLuint framebuffer = framebuffers_.New();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const auto attach = [&](Format format, GLenum attachment) {
      const GLuint renderbuffer = renderbuffers_.New();
      glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
      glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? Int(samples) : 0,
                                       ToGl(format).internal, Int(draw.width), Int(draw.height));
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    };
    std::vector<GLenum> attachments;
    for (const Format format : draw.colors) {
      attachments.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(attachments.size()));
      attach(format, attachments.back());
    }
    if (draw.depth) attach(Format::kDepth32Float, GL_DEPTH_ATTACHMENT);
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, Int(draw.width));
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, Int(draw.height));
    glDrawBuffers(Int(attachments.size()), attachments.data());
    for (size_t i = 0; i < draw.colors.size(); ++i) ClearTo(draw.colors[i], {}, Int(i));
    glClear(GL_DEPTH_BUFFER_BIT);
    return framebuffer;
  }

  void DrawVertices(const Draw& draw) {
    const auto [attributes, indices] = VerticesOf(draw, job_.shaders.front());
    glBindVertexArray(vertex_arrays_.New());
    for (const GlAttribute& attribute : attributes) {
      Upload(*attribute.data);
      PointAttribute(attribute);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_.New());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, Int(indices.size() * sizeof(uint32_t)), indices.data(),
                 GL_STATIC_DRAW);
    glDrawElementsInstanced(draw.points ? GL_POINTS : GL_TRIANGLES, Int(draw.vertex_count),
                            GL_UNSIGNED_INT, nullptr, Int(draw.instance_count));
  }

  void Render(const Draw& draw, Readback& result) {
    const GLuint drawn = NewFramebuffer(draw, draw.samples);
    glViewport(0, 0, Int(draw.width), Int(draw.height));
    glDepthRangef(draw.depth_range[0], draw.depth_range[1]);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glFrontFace(job_.shaders.front().options.flip_y.value_or(true) ? GL_CW : GL_CCW);
    (draw.dual_source ? glEnable : glDisable)(GL_BLEND);
    glBlendFunc(draw.dual_source ? GL_SRC1_COLOR : GL_ONE, GL_ZERO);
    EnableClipDistances();
    DrawVertices(draw);

    for (size_t i = 0; i < draw.colors.size(); ++i) {
      result.colors.push_back(ReadColor(draw, drawn, i));
    }
    if (draw.depth && draw.samples == 1) {
      AppendPixels(Format::kDepth32Float, draw.width, draw.height, result.depth);
    }
    PutTopRowFirst(job_, result);
  }

  void EnableClipDistances() const {
    const std::string& text = job_.shaders.front().output.text;
    bool written = false;
    for (GLenum i = 8; i-- > 0;) {
      written |= text.find(absl::StrCat("gl_ClipDistance[", i + 1, "];")) != std::string::npos;
      (written ? glEnable : glDisable)(GL_CLIP_DISTANCE0 + i);
    }
  }

  Bytes ReadColor(const Draw& draw, GLuint drawn, size_t location) {
    const Format format = draw.colors[location];
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(location));
    if (draw.samples > 1) {
      Draw single = draw;
      single.colors = {format};
      const GLuint resolved = NewFramebuffer(single, 1);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn);
      glBlitFramebuffer(0, 0, Int(draw.width), Int(draw.height), 0, 0, Int(draw.width),
                        Int(draw.height), GL_COLOR_BUFFER_BIT, GL_NEAREST);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    }
    Bytes pixels;
    AppendPixels(format, draw.width, draw.height, pixels);
    if (format == Format::kBgra8Unorm) SwapRedAndBlue(pixels);
    return pixels;
  }

  Bytes Download(const Buffer& buffer) const {
    Bytes data(buffer.data.size());
    glBindBuffer(GL_ARRAY_BUFFER, NameOf(buffer));
    if (const void* mapped =
            glMapBufferRange(GL_ARRAY_BUFFER, 0, Int(data.size()), GL_MAP_READ_BIT)) {
      std::memcpy(data.data(), mapped, data.size());
      glUnmapBuffer(GL_ARRAY_BUFFER);
    }
    return data;
  }

  Bytes Download(const Texture& texture) {
    Bytes texels;
    if (std::ranges::find(images_, &texture) == images_.end()) return texels;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_.New());
    for (uint32_t layer = 0; layer < texture.size[2]; ++layer) {
      if (IsLayered(TargetOf(texture))) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, NameOf(texture), 0,
                                  Int(layer));
      } else {
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, NameOf(texture), 0);
      }
      AppendPixels(texture.format, texture.size[0], texture.size[1], texels);
    }
    return texels;
  }

  const Job& job_;
  const Scene& scene_;
  GLuint program_;
  std::vector<const Texture*> images_;
  Objects buffers_{glGenBuffers, glDeleteBuffers};
  Objects textures_{glGenTextures, glDeleteTextures};
  Objects samplers_{glGenSamplers, glDeleteSamplers};
  Objects renderbuffers_{glGenRenderbuffers, glDeleteRenderbuffers};
  Objects framebuffers_{glGenFramebuffers, glDeleteFramebuffers};
  Objects vertex_arrays_{glGenVertexArrays, glDeleteVertexArrays};
};

Verdict PrepareContext(const Job& job) {
  Verdict verdict = UseGlContextFor(job.shaders.front().output.text);
  if (!verdict.passed()) return verdict;
  for (const Shader& shader : job.shaders) {
    if (const auto missing = MissingGlExtension(shader.output.text)) {
      return Verdict::Skipped("llvmpipe lacks " + *missing);
    }
  }
  return verdict;
}

}  // namespace

Readback RunOnGl(const Job& job) {
  if (const Verdict verdict = PrepareContext(job); !verdict.passed()) return {verdict};
  const GlProgram program(job.shaders);
  if (!program.verdict().passed()) return {program.verdict()};
  return Run(job, program.name()).Execute();
}

}  // namespace umber::test
