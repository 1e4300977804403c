// SPDX-License-Identifier: Apache-2.0
//
// Records a draw in the caller's render pass.
#ifndef UMBER_SRC_HOST_RUNTIME_RENDER_H_
#define UMBER_SRC_HOST_RUNTIME_RENDER_H_

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "src/host/runtime/runtime.h"
#include "src/host/runtime/vertex_formats.h"

namespace umber_runtime {

class DrawCall {
 public:
  DrawCall(Runtime& runtime, const Shaders& shaders, const umber_host::RenderState& state,
           std::vector<Argument> arguments, umber_host::Draw draw)
      : runtime_(runtime),
        verdict_(runtime.verdict),
        limits_(runtime.device.limits()),
        shaders_(shaders),
        state_(state),
        arguments_(std::move(arguments)),
        draw_(std::move(draw)) {}

  Error Record(WGPURenderPassEncoder pass) {
    const umber_host::Marks marks = runtime_.Begin(shaders_.entry_point, pass);
    runtime_.pipelines.OverridesOf(*shaders_.module).Check(shaders_, verdict_);
    CheckBindingLimits(shaders_, limits_, verdict_);
    DescribeVertices();
    if (verdict_.ok()) CheckBuffers();
    if (!verdict_.ok()) return verdict_.error();

    Pipeline& pipeline = runtime_.pipelines.Find(shaders_, arguments_, StateKey());
    if (pipeline.render.get() == nullptr) MakePipeline(pipeline);
    if (!marks.label.empty()) wgpuRenderPassEncoderPushDebugGroup(pass, View(marks.label.c_str()));
    wgpuRenderPassEncoderSetPipeline(pass, pipeline.render.get());
    runtime_.bind_groups.Set(pass, wgpuRenderPassEncoderSetBindGroup, shaders_, pipeline.groups,
                             arguments_);
    if (is_indirect() || (draw_.count != 0 && draw_.instances != 0)) RecordDraw(pass);
    if (!marks.label.empty()) wgpuRenderPassEncoderPopDebugGroup(pass);
    return Error::kNone;
  }

 private:
  bool is_indexed() const { return draw_.indices.buffer != nullptr; }
  bool is_indirect() const { return draw_.indirect.buffer != nullptr; }

  // Fills `buffers_`, and checks that they feed each input of the shader.
  void DescribeVertices() {
    std::vector<umber_host::VertexLayout> layouts = state_.vertex_layouts;
    if (layouts.empty() && shaders_.attributes.size() != 0) {
      layouts.emplace_back(shaders_.vertex_stride, shaders_.attributes);
    }
    std::vector<std::uint32_t> locations;
    for (const umber_host::VertexLayout& layout : layouts) {
      std::vector<WGPUVertexAttribute>& attributes = attributes_.emplace_back();
      for (const umber_host::VertexAttribute& given : layout.attributes) {
        const std::optional<WGPUVertexFormat> format = FindVertexFormat(given.format);
        if (!format) {
          verdict_.Fail(Error::kWrongVertices, "'", given.format, "' is no vertex format");
          return;
        }
        WGPUVertexAttribute& attribute = attributes.emplace_back();
        attribute.format = *format;
        attribute.offset = given.offset;
        attribute.shaderLocation = locations.emplace_back(given.location);
        verdict_.AtMost(given.location + std::uint64_t{1}, limits_.maxVertexAttributes,
                        "maxVertexAttributes");
      }
      WGPUVertexBufferLayout& buffer = buffers_.emplace_back();
      buffer.stepMode = layout.step_mode;
      buffer.arrayStride = layout.stride;
      buffer.attributeCount = attributes.size();
      buffer.attributes = attributes.data();
      verdict_.AtMost(layout.stride, limits_.maxVertexBufferArrayStride,
                      "maxVertexBufferArrayStride");
    }
    verdict_.AtMost(layouts.size(), limits_.maxVertexBuffers, "maxVertexBuffers");
    for (const umber_host::VertexAttribute& input : shaders_.attributes) {
      if (std::count(locations.begin(), locations.end(), input.location) == 1) continue;
      verdict_.Fail(Error::kWrongVertices, "location ", input.location,
                    " needs exactly one attribute");
    }
    if (draw_.vertices.size() != layouts.size()) {
      verdict_.Fail(Error::kWrongVertices, "the draw has ", draw_.vertices.size(),
                    " vertex buffers, and needs ", layouts.size());
    }
  }

  void CheckBuffers() {
    const std::uint64_t end = is_indirect() ? 0 : std::uint64_t{draw_.first} + draw_.count;
    const std::uint64_t instances =
        is_indirect() ? 0 : std::uint64_t{draw_.first_instance} + draw_.instances;
    for (std::size_t slot = 0; slot < buffers_.size(); ++slot) {
      const bool per_instance = buffers_[slot].stepMode == WGPUVertexStepMode_Instance;
      const std::uint64_t count = per_instance ? instances : is_indexed() ? 0 : end;
      // The last element may end with its last attribute, so only that one's start is certain.
      std::uint64_t last = 0;
      for (const WGPUVertexAttribute& attribute : attributes_[slot]) {
        last = std::max(last, attribute.offset + 1);
      }
      const std::uint64_t bytes = count == 0 ? 0 : (count - 1) * buffers_[slot].arrayStride + last;
      Settle("vertices", draw_.vertices[slot], {WGPUBufferUsage_Vertex, "Vertex", bytes, 4, 1},
             verdict_);
    }
    if (is_indexed()) {
      const std::uint64_t size = draw_.index_format == WGPUIndexFormat_Uint16 ? 2 : 4;
      Settle("indices", draw_.indices, {WGPUBufferUsage_Index, "Index", end * size, size, size},
             verdict_);
    }
    if (is_indirect()) {
      Settle("indirect", draw_.indirect,
             {WGPUBufferUsage_Indirect, "Indirect", is_indexed() ? 20U : 16U}, verdict_);
    }
    std::vector<Buffer> read = draw_.vertices;
    read.insert(read.end(), {draw_.indices, draw_.indirect});
    CheckArguments(shaders_, arguments_, read, limits_, verdict_);
  }

  std::vector<std::uint64_t> StateKey() const {
    std::vector<std::uint64_t> key;
    const auto add = [&](auto... fields) {
      const auto add_one = [&](auto field) {
        std::memcpy(&key.emplace_back(), &field, sizeof(field));
      };
      (add_one(fields), ...);
    };
    const WGPUPrimitiveState& primitive = state_.primitive;
    const WGPUDepthStencilState& depth = state_.depth_stencil;
    const WGPUMultisampleState& samples = state_.multisample;
    add(primitive.topology, primitive.stripIndexFormat, primitive.frontFace, primitive.cullMode,
        primitive.unclippedDepth, samples.count, samples.mask, samples.alphaToCoverageEnabled);
    add(depth.format, depth.depthWriteEnabled, depth.depthCompare, depth.stencilReadMask,
        depth.stencilWriteMask, depth.depthBias, depth.depthBiasSlopeScale, depth.depthBiasClamp);
    for (const WGPUStencilFaceState& face : {depth.stencilFront, depth.stencilBack}) {
      add(face.compare, face.failOp, face.depthFailOp, face.passOp);
    }
    add(state_.targets.size(), buffers_.size());
    for (const umber_host::ColorTarget& target : state_.targets) {
      const WGPUBlendState blend = target.blend.value_or(WGPUBlendState{});
      add(target.format, target.write_mask, target.blend.has_value());
      for (const WGPUBlendComponent& part : {blend.color, blend.alpha}) {
        add(part.operation, part.srcFactor, part.dstFactor);
      }
    }
    for (std::size_t slot = 0; slot < buffers_.size(); ++slot) {
      add(buffers_[slot].stepMode, buffers_[slot].arrayStride, buffers_[slot].attributeCount);
      for (const WGPUVertexAttribute& attribute : attributes_[slot]) {
        add(attribute.format, attribute.offset, attribute.shaderLocation);
      }
    }
    return key;
  }

  void MakePipeline(Pipeline& pipeline) const {
    Pipelines& pipelines = runtime_.pipelines;
    const Module& module = *shaders_.module;
    const std::vector<WGPUConstantEntry> constants = pipelines.OverridesOf(module).Entries();
    WGPURenderPipelineDescriptor descriptor = {};
    descriptor.label = View(shaders_.entry_point);
    descriptor.layout = pipeline.layout.get();
    pipelines.FillStage(module, shaders_.entry_point, constants, descriptor.vertex);
    descriptor.vertex.bufferCount = buffers_.size();
    descriptor.vertex.buffers = buffers_.data();
    descriptor.primitive = state_.primitive;
    descriptor.multisample = state_.multisample;
    if (state_.depth_stencil.format != WGPUTextureFormat_Undefined) {
      descriptor.depthStencil = &state_.depth_stencil;
    }

    std::vector<WGPUColorTargetState> targets;
    for (const umber_host::ColorTarget& target : state_.targets) {
      targets.push_back(
          {nullptr, target.format, target.blend ? &*target.blend : nullptr, target.write_mask});
    }
    WGPUFragmentState fragment = {};
    if (shaders_.fragment != nullptr) {
      pipelines.FillStage(module, shaders_.fragment, constants, fragment);
      fragment.targetCount = targets.size();
      fragment.targets = targets.data();
      descriptor.fragment = &fragment;
    }
    pipeline.render = {wgpuDeviceCreateRenderPipeline(runtime_.device.get(), &descriptor),
                       wgpuRenderPipelineRelease};
  }

  void RecordDraw(WGPURenderPassEncoder pass) const {
    for (std::uint32_t slot = 0; slot < draw_.vertices.size(); ++slot) {
      const Buffer& range = draw_.vertices[slot];
      wgpuRenderPassEncoderSetVertexBuffer(pass, slot, range.buffer, range.offset, range.size);
    }
    if (is_indexed()) {
      wgpuRenderPassEncoderSetIndexBuffer(pass, draw_.indices.buffer, draw_.index_format,
                                          draw_.indices.offset, draw_.indices.size);
    }
    if (is_indirect() && is_indexed()) {
      wgpuRenderPassEncoderDrawIndexedIndirect(pass, draw_.indirect.buffer, draw_.indirect.offset);
    } else if (is_indirect()) {
      wgpuRenderPassEncoderDrawIndirect(pass, draw_.indirect.buffer, draw_.indirect.offset);
    } else if (is_indexed()) {
      wgpuRenderPassEncoderDrawIndexed(pass, draw_.count, draw_.instances, draw_.first,
                                       draw_.base_vertex, draw_.first_instance);
    } else {
      wgpuRenderPassEncoderDraw(pass, draw_.count, draw_.instances, draw_.first,
                                draw_.first_instance);
    }
  }

  Runtime& runtime_;
  Verdict& verdict_;
  const WGPULimits& limits_;
  const Shaders& shaders_;
  const umber_host::RenderState& state_;
  std::vector<Argument> arguments_;
  umber_host::Draw draw_;
  std::vector<std::vector<WGPUVertexAttribute>> attributes_;  // By slot.
  std::vector<WGPUVertexBufferLayout> buffers_;
};

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_RENDER_H_
